package fortran

import (
	"slices"

	"gangway/internal/directive"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// hostState is what the walk over host code collects.
type hostState struct {
	edits      []edit
	ownModules map[string]*syntax.Unit
	sidesRead  map[string]bool
	// subjects describes what each item of a data clause names.
	subjects map[*ir.Item]subject
	// privatized holds the names in the region's private clauses, and repointed those of its own pointers.
	privatized, repointed map[string]bool
	placed                map[*ir.Label]bool
	flow                  flow
	// startup holds each module's declare directives.
	startup map[*syntax.Unit][]*hostSite
	// declaredIn holds, for each unit, what makes its declare clauses visible.
	declaredIn map[*syntax.Unit][]func()
	respelled  map[syntax.Stmt][]string
	// answered holds the offsets of the inquiries that host_data has overwritten.
	answered map[int]bool
	// copied holds the variables of which some clause has made copies, and those that stand in for an optional dummy.
	copied ir.VarSet
	// leaving remembers which procedures may lead to a directive.
	leaving map[*syntax.Unit]bool
	locator locator
	primer  *primer
	// work counts the items of array constructors, which nest.
	work int
}

func newHostState() hostState {
	return hostState{
		sidesRead: map[string]bool{}, subjects: map[*ir.Item]subject{}, placed: map[*ir.Label]bool{},
		startup: map[*syntax.Unit][]*hostSite{}, declaredIn: map[*syntax.Unit][]func(){},
		respelled: map[syntax.Stmt][]string{}, answered: map[int]bool{}, leaving: map[*syntax.Unit]bool{},
	}
}

func (p *parser) hostUnit(u *syntax.Unit) {
	p.context, p.flow = context{scope: p.scopeOf(u), block: ir.NewBlock(), pos: u.Pos}, flow{unit: u}
	p.announceResult(u)
	p.hostScope(u)
	if ir.Has[*ir.Compute](p.block) {
		p.resolveFlow(p.block)
		p.unit.Hosts = append(p.unit.Hosts, p.block)
	}
}

// hostScope walks a unit's statements, inside the regions that its declare directives open.
func (p *parser) hostScope(u *syntax.Unit) {
	defer p.rules.Visible.Restore(p.rules.Visible.Mark())
	if u.Host != nil && u.Kind != syntax.BlockConstruct {
		p.showDeclared(u.Host)
	}
	primed := func() {}
	if u.Body != nil && slices.ContainsFunc(u.Specification, isDeclare) {
		primed = p.primeAt(u.Body[0].Head().Span.From)
	}
	closings := p.declare(u)
	p.hostStatements(u.Body, false)
	primed()
	end := u.End
	if u.ContainsAt.To > 0 {
		end = u.ContainsAt
	}
	for _, closing := range slices.Backward(closings) {
		p.insert(end.From, closing)
	}
}

// hostStatements walks host code. If inline, it is the one statement of an if statement.
func (p *parser) hostStatements(stmts []syntax.Stmt, inline bool) {
	for len(stmts) > 0 {
		taken := 1
		p.try(func() {
			switch s := stmts[0].(type) {
			case *syntax.Directive:
				p.hostDirective(s, stmts[1:], &taken)
				return
			case *syntax.Assign, *syntax.Call, *syntax.Print, *syntax.Other:
				taken = p.followStatements(stmts, inline)
			}
			for _, s := range stmts[:taken] {
				p.hostStatement(s, inline)
			}
		})
		stmts = stmts[taken:]
	}
}

func (p *parser) hostStatement(s syntax.Stmt, inline bool) {
	p.at(s.Head().Pos)
	p.noteFlow(s)
	p.noteHostCalls(s)
	p.prime(s)
	switch s := s.(type) {
	case *syntax.Do:
		if s.While != nil {
			p.followWhile(s)
		}
		outer, outerEnd := p.inConcurrent, p.loopEnd
		p.inConcurrent = outer || s.Concurrent != nil
		p.loopEnd = s.End.To
		p.block.Add(&ir.While{Cond: unknownTest, Body: p.capture(func() { p.hostStatements(s.Body, false); p.noteReads(s) })})
		p.inConcurrent = outer
		p.loopEnd = outerEnd
	case *syntax.Block:
		p.in(p.enterBlock(s.Unit), func() { p.readSpecification(s.Unit); p.hostScope(s.Unit) })
	case *syntax.Associate:
		p.in(p.associations(s.Associations, nil), func() { p.hostStatements(s.Body, false) })
	case *syntax.SelectType:
		for _, arm := range s.Arms {
			selector := s.Selector
			if selector.Name == "" {
				selector.Name = rootName(selector.Selector)
			}
			p.in(p.associations([]syntax.Association{selector}, arm.Type), func() { p.when(unknownTest, func() { p.hostStatements(arm.Body, false) }) })
		}
	case *syntax.Allocate:
		p.followAllocation(s, inline)
	case *syntax.Call:
		if isAttachRoutine(s.Callee) {
			p.attachByCall(s, inline)
		}
	case *syntax.If:
		p.hostIf(s)
	case *syntax.Where, *syntax.Forall:
		outer := p.inConcurrent
		p.inConcurrent = true
		p.hostArms(s)
		p.inConcurrent = outer
	default:
		p.hostArms(s)
	}
}

func (p *parser) hostArms(s syntax.Stmt) {
	for _, body := range syntax.Bodies(s) {
		p.when(unknownTest, func() { p.hostStatements(body, false) })
	}
}

// associations gives the scope of some associate names, whose types are found only if a directive asks.
func (p *parser) associations(all []syntax.Association, narrowed *syntax.TypeSpec) *scope {
	around := p.scope
	inner := &scope{parent: around, bound: map[string]meaning{}}
	for _, a := range all {
		e := &syntax.Entity{Name: a.Name, Pos: p.pos, Owner: procedureOf(around)}
		inner.bound[a.Name] = meaning{entity: e}
		p.selectors[e] = selector{a.Selector, around, narrowed != nil}
		p.associated[e] = func() (t dataType, rank int) {
			p.in(around, func() {
				var d hostData
				if p.attempt(func() { p.aside(func() *value { d = p.describe(a.Selector); return nil }) }) != nil {
					v := p.aside(func() *value { p.region = nil; return p.expr(a.Selector) })
					d.dataType, d.rank = v.dataType, v.rank()
				}
				if t, rank = d.dataType, d.rank; narrowed != nil {
					t = p.resolve(narrowed)
					t.class = t.derived != nil && (rank == 0 || narrowed.Class)
				}
			})
			return t, rank
		}
	}
	return inner
}

func (p *parser) hostDirective(d *syntax.Directive, rest []syntax.Stmt, taken *int) {
	kind, isEnd := kindOf(d)
	if p.at(d.Pos); isEnd && (kind.HasLoop() || kind == directive.Loop || kind == directive.Atomic) {
		return
	} else if isEnd {
		p.forbid("this 'end " + string(kind) + "' has no directive to end")
	}
	// Whatever goes wrong, a construct's statements are its own.
	var body []syntax.Stmt
	var end *syntax.Directive
	switch {
	case kind.HasLoop() && kind != directive.Loop:
		if body = rest[:min(len(rest), 1)]; isEndOf(rest[len(body):], kind, kind.Construct()) {
			*taken++
		}
		*taken += len(body)
	case kind.Construct() != "" || kind == directive.Data || kind == directive.HostData:
		body, end = p.structuredBlock(kind, rest)
		*taken += len(body) + 1
	}
	g := p.parseDirective(d)
	p.noteReads(d)
	defer p.primeAt(d.Span.From)()
	p.prime(d)
	switch {
	case g == nil:
	case kind.Paces():
		g.PaceOnHost()
	case p.mustBePure() && !g.SuitsDeviceCode():
		p.forbid("the '" + string(kind) + "' directive cannot be in a pure procedure or a 'do concurrent'")
	case kind.Construct() != "":
		p.computeConstruct(g, body, end)
	case kind == directive.Data:
		p.dataConstruct(g, body, end)
	case kind == directive.HostData:
		p.hostDataConstruct(g, body, end)
	case kind == directive.Loop:
		g.LoopOnHost(p.identify(procedureOf(p.scope)))
	case kind == directive.Atomic:
		p.hostAtomic(g, rest)
	case kind == directive.Routine:
		p.routineDirective(g, procedureOf(p.scope))
	case kind == directive.Declare:
		p.forbid("the 'declare' directive must be among the declarations")
	case kind == directive.Cache:
		g.Cache(false)
	default:
		site := p.newSite(g)
		p.insert(d.Span.From, func() []string { return site.call("gw_execute") })
	}
}

// structuredBlock finds the statements of a construct, and its end directive.
func (p *parser) structuredBlock(kind directive.Kind, rest []syntax.Stmt) ([]syntax.Stmt, *syntax.Directive) {
	depth := 0
	for i, s := range rest {
		switch other, isEnd := kindOf(s); {
		case isEnd && other != kind && other.Construct() == kind:
			p.log.Warnf(s.Head().Pos, "this '%s' should be closed by 'end %[1]s'; other compilers may refuse it", kind)
			return rest[:i], s.(*syntax.Directive)
		case other != kind:
		case !isEnd:
			depth++
		case depth > 0:
			depth--
		default:
			return rest[:i], s.(*syntax.Directive)
		}
	}
	p.forbid("this '" + string(kind) + "' has no 'end " + string(kind) + "' in the same block")
	return nil, nil
}

func (p *parser) dataConstruct(g *pragma, body []syntax.Stmt, end *syntax.Directive) {
	defer p.rules.Visible.Restore(p.rules.Visible.Mark())
	site := p.newSite(g)
	site.End = end.Pos
	g.Show(site.Site)
	p.site = nil
	outer := p.enterConstruct(g, body)
	p.insert(g.source.Span.From, site.opening)
	p.hostStatements(body, false)
	p.insert(end.Span.From, site.closing)
	p.around = outer
}

// mustBePure reports whether host code here could not call the runtime.
func (p *parser) mustBePure() bool { return p.inConcurrent || procedureOf(p.scope).Pure }

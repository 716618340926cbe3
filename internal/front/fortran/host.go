package fortran

import (
	"maps"
	"slices"

	"gangway/internal/diag"
	"gangway/internal/directive"
	"gangway/internal/front/clauses"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// hostState is what the walk over host code collects.
type hostState struct {
	edits      []edit
	ownModules map[string]*syntax.Unit
	sidesRead  map[string]bool
	// visible holds the data clauses around, by the text of what they name. An item of nil is a deviceptr.
	visible   map[string][]*ir.Item
	itemTexts map[*ir.Item]string
	// changing and privatized hold the names that the region assigns, and those in its private clauses.
	changing, privatized map[string]bool
	regionLoops          []*clauses.Builder
	placed               map[*ir.Label]bool
	orphans              map[diag.Pos]*syntax.Unit
	flow                 flow
	// startup holds each module's declare directives.
	startup map[*syntax.Unit][]*hostSite
	// declaredIn holds, for each unit, what makes its declare clauses visible.
	declaredIn map[*syntax.Unit][]func()
	respelled  map[syntax.Stmt][]string
	locator    locator
	// work counts the items of array constructors, which nest.
	work int
}

func newHostState() hostState {
	return hostState{
		sidesRead: map[string]bool{}, visible: map[string][]*ir.Item{}, itemTexts: map[*ir.Item]string{}, placed: map[*ir.Label]bool{},
		orphans: map[diag.Pos]*syntax.Unit{}, startup: map[*syntax.Unit][]*hostSite{}, declaredIn: map[*syntax.Unit][]func(){},
		respelled: map[syntax.Stmt][]string{},
	}
}

func (p *parser) hostUnit(u *syntax.Unit) {
	p.context, p.flow = context{scope: p.scopeOf(u), block: ir.NewBlock(), pos: u.Pos}, flow{unit: u}
	p.hostScope(u)
	if ir.Has[*ir.Compute](p.block) {
		p.resolveFlow(p.block)
		p.unit.Hosts = append(p.unit.Hosts, p.block)
	}
}

// hostScope walks a unit's statements, inside the regions that its declare directives open.
func (p *parser) hostScope(u *syntax.Unit) {
	outer := maps.Clone(p.visible)
	if u.Host != nil && u.Kind != syntax.BlockConstruct {
		p.showDeclared(u.Host)
	}
	opened := p.declare(u)
	p.hostStatements(u.Body, false)
	end := u.End
	if u.ContainsAt.To > 0 {
		end = u.ContainsAt
	}
	for _, site := range slices.Backward(opened) {
		p.insert(end.From, site.closing)
	}
	p.visible = outer
}

// hostStatements walks host code. If inline, it is the one statement of an if statement.
func (p *parser) hostStatements(stmts []syntax.Stmt, inline bool) {
	for len(stmts) > 0 {
		taken := 1
		p.try(func() {
			if d, ok := stmts[0].(*syntax.Directive); ok {
				p.hostDirective(d, stmts[1:], &taken)
			} else {
				p.hostStatement(stmts[0], inline)
			}
		})
		stmts = stmts[taken:]
	}
}

func (p *parser) hostStatement(s syntax.Stmt, inline bool) {
	p.at(s.Head().Pos)
	p.noteFlow(s)
	switch s := s.(type) {
	case *syntax.Do:
		p.block.Add(&ir.While{Cond: unknownTest, Body: p.capture(func() { p.hostStatements(s.Body, false); p.noteReads(s) })})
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
		p.attachByCall(s, inline)
	default:
		choice, isIf := s.(*syntax.If)
		for _, body := range syntax.Bodies(s) {
			p.when(unknownTest, func() { p.hostStatements(body, isIf && choice.Inline) })
		}
	}
}

// associations gives the scope of some associate names, whose types are found only if a directive asks.
func (p *parser) associations(all []syntax.Association, narrowed *syntax.TypeSpec) *scope {
	around := p.scope
	inner := &scope{parent: around, bound: map[string]meaning{}}
	for _, a := range all {
		e := &syntax.Entity{Name: a.Name, Pos: p.pos, Owner: procedureOf(around)}
		inner.bound[a.Name] = meaning{entity: e}
		p.associated[e] = func() (t dataType, rank int) {
			p.in(around, func() {
				var d hostData
				if p.attempt(func() { p.aside(func() *value { d = p.describe(a.Selector); return nil }) }) != nil {
					v := p.aside(func() *value { p.region = nil; return p.expr(a.Selector) })
					d.dataType, d.rank = v.dataType, v.rank()
				}
				if t, rank = d.dataType, d.rank; narrowed != nil {
					t = p.resolve(narrowed)
					t.class = t.derived != nil && rank == 0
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
	switch {
	case g == nil:
	case kind.Construct() != "":
		p.computeConstruct(g, body, end)
	case kind == directive.Data:
		p.dataConstruct(g, body, end)
	case kind == directive.HostData:
		p.hostDataConstruct(g, body, end)
	case kind == directive.Loop:
		p.orphans[g.D.Pos] = procedureOf(p.scope)
	case kind == directive.Atomic:
		p.hostAtomic(g, rest)
	case kind == directive.Routine:
		p.routineDirective(g, procedureOf(p.scope))
	case kind == directive.Declare:
		p.forbid("the 'declare' directive must be among the declarations")
	case kind != directive.Cache:
		site := p.newSite(g)
		p.insert(d.Span.From, func() []string { return site.call("gw_execute") })
	}
}

// structuredBlock finds the statements of a construct, and its end directive.
func (p *parser) structuredBlock(kind directive.Kind, rest []syntax.Stmt) ([]syntax.Stmt, *syntax.Directive) {
	depth := 0
	for i, s := range rest {
		switch other, isEnd := kindOf(s); {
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

// show makes a directive's clauses visible, and returns what hides them again.
func (p *parser) show(g *pragma, site *hostSite) (hide func()) {
	var texts []string
	add := func(text string, item *ir.Item) {
		texts, p.visible[text] = append(texts, text), append(slices.Clip(p.visible[text]), item)
	}
	for _, item := range site.Items {
		if item.Action != ir.Snapshot {
			add(p.itemTexts[item], item)
		}
	}
	for _, c := range g.D.Clauses {
		for _, a := range c.Arguments {
			if c.Name != directive.DevicePtr {
				continue
			} else if item := g.Item(a, ir.Present); item != nil {
				add(p.itemTexts[item], nil)
			}
		}
	}
	return func() {
		for _, text := range texts {
			p.visible[text] = p.visible[text][:len(p.visible[text])-1]
		}
	}
}

func (p *parser) dataConstruct(g *pragma, body []syntax.Stmt, end *syntax.Directive) {
	site, inherited := p.newSite(g), p.inherited
	defer p.show(g, site)()
	site.End, p.site, p.inherited = end.Pos, nil, g.Default(inherited)
	p.insert(g.source.Span.From, site.opening)
	p.hostStatements(body, false)
	p.insert(end.Span.From, site.closing)
	p.inherited = inherited
}

func (p *parser) computeConstruct(g *pragma, body []syntax.Stmt, end *syntax.Directive) {
	saved, site := p.context, p.newSite(g)
	r := &ir.Region{Site: site.Site, Visible: map[*ir.Var]*ir.Item{}, DevicePointers: map[*ir.Var]bool{}, Default: g.Default(p.inherited)}
	site.Region, p.region, p.regionLoops = r, r, nil
	p.surveyRegion(g, body)
	p.enterBody(body, 0)
	p.bind() // for the copies that its clauses make
	r.Body = p.capture(func() {
		if g.Region(r); p.block.Stmts != nil {
			p.forbid("the bounds of a private section on a compute construct must be plain")
		}
		if end == nil {
			p.loopConstruct(g, body, new(int))
		} else {
			p.statements(body)
		}
	})
	hide := p.show(g, site)
	p.applyVisible(r)
	hide()
	g.CheckRegion(r, p.regionLoops)
	p.context = saved
	p.block.Add(&ir.Compute{Origin: ir.Origin{Pos: g.D.Pos}, Region: r})
	p.spliceRegion(site, g.source, body, end)
}

// surveyRegion notes the names that a region changes, or has copies of.
func (p *parser) surveyRegion(g *pragma, body []syntax.Stmt) {
	p.changing, p.privatized = assignedIn(body), map[string]bool{}
	eachStmt(append([]syntax.Stmt{g.source}, body...), func(s syntax.Stmt) {
		switch s := s.(type) {
		case *syntax.Call:
			for _, arg := range s.Args {
				p.changing[rootName(arg.Value)] = true
			}
		case *syntax.Directive:
			clause, depth := "", 0
			for _, t := range s.Tokens {
				if depth += map[string]int{"(": 1, ")": -1}[t.Text]; depth == 0 {
					clause = t.Text
				} else if clause == "private" || clause == "firstprivate" || clause == "reduction" {
					p.privatized[t.Text] = p.privatized[t.Text] || depth == 1
				}
			}
		}
	})
}

// applyVisible gives a region the innermost clause on each of its variables. One on a whole variable
// covers its components too, as far as default(none) asks.
func (p *parser) applyVisible(r *ir.Region) {
	named := ir.Free(r.Body)
	for _, reduction := range r.Reductions {
		named.Add(ir.RootOf(reduction.Place))
	}
	for _, v := range named.List {
		h := p.byVar[v]
		if h == nil {
			continue
		}
		if clauses := p.visible[h.text]; len(clauses) > 0 && clauses[len(clauses)-1] == nil {
			r.DevicePointers[v] = true
		} else if len(clauses) > 0 {
			r.Visible[v] = clauses[len(clauses)-1]
		} else if around := p.visible[rootText(h.text)]; len(around) > 0 {
			r.Visible[v] = around[len(around)-1]
		} else if r.Default == ir.DefaultNone {
			for text, parts := range p.visible {
				if len(parts) > 0 && parts[0] != nil && rootText(text) == h.text {
					r.Visible[v] = parts[0]
				}
			}
		}
	}
}

// spliceRegion keeps the region's own code in a dead branch, where gfortran checks it and gives its usual
// warnings.
func (p *parser) spliceRegion(site *hostSite, start *syntax.Directive, body []syntax.Stmt, end *syntax.Directive) {
	call := func() []string { return site.call("gw_compute") }
	if end != nil {
		site.End = end.Pos
		p.insert(start.Span.From, func() []string { return append(call(), "if (.false.) then") })
		p.insert(end.Span.From, lines("end if"))
		return
	}
	do := body[0].(*syntax.Do)
	if site.End = (diag.Pos{Source: p.file.Source, Offset: do.End.From}); !do.SharesEnd {
		p.insert(start.Span.From, func() []string { return append(call(), "if (.false.) then") })
		p.insert(do.End.To, lines("end if"))
		return
	}
	label := 0 // of the statement that ends the loop around it too
	eachStmt(body, func(s syntax.Stmt) {
		if s.Head().Span == do.End {
			label = s.Head().Label
		}
	})
	p.insert(start.Span.From, call)
	p.replace(syntax.Span{From: do.Span.From, To: do.End.To}, lines(labelled(label, "continue")))
}

// hostAtomic puts an atomic construct in host code under the runtime's lock.
func (p *parser) hostAtomic(g *pragma, rest []syntax.Stmt) {
	stmts := p.atomicBody(g, rest)
	if u := procedureOf(p.scope); !u.Pure && !u.Elemental {
		p.insert(g.source.Span.From, lines(inBlock("call gw_lock()")...))
		p.insert(stmts[len(stmts)-1].Head().End.To, lines(inBlock("call gw_unlock()")...))
	}
}

func (p *parser) warnOfIdleLoops() {
	for pos, u := range p.orphans {
		if p.lowered[u] == nil {
			p.log.Warnf(pos, "this loop runs sequentially: it is outside any compute construct, and '%s' has no 'routine' directive", u.Name)
		}
	}
}

package host

import (
	"slices"

	"gangway/internal/directive"
	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/hostcall"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/lower"
	"gangway/internal/front/fortran/rehearsal"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// walker goes through host code, and gives each statement and directive to the part that deals with it.
type walker struct {
	*sema.Source
	code      *build.Builder
	hostVars  *hostvar.Table
	resolver  *hostcall.Resolver
	rehearser *rehearsal.Rehearser
	device    *lower.Lowerer
	editor    *splice.Editor
	outline   *outline
	priming   *priming
	brackets  *brackets
	sites     *sites

	// around is the innermost compute, data or host_data construct.
	around *acc.Construct
	// declaredIn holds, for each unit, what makes its declare clauses visible.
	declaredIn map[*syntax.Unit][]func()
	// answered holds the offsets of the inquiries that host_data has overwritten.
	answered map[int]bool
	// storageUsers lists the units that have been given a use statement for [hostcall.StorageOf].
	storageUsers []*syntax.Unit
	// hasMendedAdvance is set once that has had its warning.
	hasMendedAdvance bool
}

// hostUnit walks the statements of a program unit or a procedure.
func (wk *walker) hostUnit(u *syntax.Unit) {
	wk.Names.Restart(u, func() {
		wk.code.Block = ir.NewBlock()
		wk.outline.flow = flow{unit: u}
		wk.brackets.announceResult(u)
		wk.hostScope(u)
		if ir.Has[*ir.Compute](wk.code.Block) {
			wk.outline.resolveFlow(wk.code.Block)
			wk.Unit.Hosts = append(wk.Unit.Hosts, wk.code.Block)
		}
	})
}

// hostScope walks a unit's statements, inside the regions that its declare directives open.
func (wk *walker) hostScope(u *syntax.Unit) {
	defer wk.Rules.Visible.Restore(wk.Rules.Visible.Mark())
	if u.Host != nil && u.Kind != syntax.BlockConstruct {
		wk.showDeclared(u.Host)
	}
	primed := func() {}
	if u.Body != nil && slices.ContainsFunc(u.Specification, syntax.IsDeclare) {
		primed = wk.priming.primeAt(u.Body[0].Head().Span.From)
	}
	closings := wk.declare(u)
	wk.hostStatements(u.Body, false)
	wk.outline.noteEnd()
	primed()
	end := u.End
	if u.ContainsAt.To > 0 {
		end = u.ContainsAt
	}
	for _, closing := range slices.Backward(closings) {
		wk.editor.Insert(end.From, closing)
	}
}

// hostStatements walks host code. If inline, it is the one statement of an if statement.
func (wk *walker) hostStatements(stmts []syntax.Stmt, inline bool) {
	for len(stmts) > 0 {
		taken := 1
		wk.Try(func() {
			switch s := stmts[0].(type) {
			case *syntax.Directive:
				wk.hostDirective(s, stmts[1:], &taken)
				return
			case *syntax.Do:
				if d := wk.impliedDirective(s); d != nil {
					wk.hostDirective(d, stmts[:1], new(int))
					return
				}
			case *syntax.Assign, *syntax.Call, *syntax.Print, *syntax.Other:
				taken = wk.brackets.followStatements(stmts, inline)
			}
			for _, s := range stmts[:taken] {
				wk.hostStatement(s, inline)
			}
		})
		stmts = stmts[taken:]
	}
}

func (wk *walker) hostStatement(s syntax.Stmt, inline bool) {
	wk.At(s.Head().Pos)
	wk.outline.noteFlow(s)
	wk.noteHostCalls(s)
	wk.passObjectsToAPI(s)
	wk.priming.prime(s)
	switch s := s.(type) {
	case *syntax.Do:
		if s.While != nil {
			wk.brackets.followWhile(s)
		}
		outer := wk.brackets.inConcurrent
		outerEnd := wk.brackets.loopEnd
		wk.brackets.inConcurrent = outer || s.Concurrent != nil
		wk.brackets.loopEnd = s.End.To
		loop := &ir.While{Cond: unknownTest, Body: wk.code.Capture(func() {
			wk.hostStatements(s.Body, false)
			wk.outline.noteTest(s)
		})}
		wk.code.Block.Add(loop)
		wk.noteHostLoop(s, loop)
		wk.brackets.inConcurrent = outer
		wk.brackets.loopEnd = outerEnd
	case *syntax.Block:
		wk.Names.In(wk.Names.EnterBlock(s.Unit), func() {
			wk.readSpecification(s.Unit)
			wk.hostScope(s.Unit)
		})
	case *syntax.Associate:
		wk.Names.In(wk.associations(s.Associations, nil), func() { wk.hostStatements(s.Body, false) })
		wk.outline.noteEnd()
	case *syntax.SelectType:
		for _, arm := range s.Arms {
			selector := s.Selector
			if selector.Name == "" {
				selector.Name = syntax.RootName(selector.Selector)
			}
			wk.Names.In(wk.associations([]syntax.Association{selector}, arm.Type), func() {
				wk.code.When(unknownTest, func() { wk.hostStatements(arm.Body, false) })
			})
		}
	case *syntax.Allocate:
		wk.brackets.followAllocation(s, inline)
	case *syntax.Call:
		if isAttachRoutine(s.Callee) {
			wk.attachByCall(s, inline)
		}
	case *syntax.If:
		wk.hostIf(s)
	case *syntax.Where, *syntax.Forall:
		outer := wk.brackets.inConcurrent
		wk.brackets.inConcurrent = true
		wk.hostArms(s)
		wk.brackets.inConcurrent = outer
	default:
		wk.hostArms(s)
	}
}

func (wk *walker) hostArms(s syntax.Stmt) {
	for _, body := range syntax.Bodies(s) {
		wk.code.When(unknownTest, func() { wk.hostStatements(body, false) })
	}
}

// associations gives the scope of some associate names, whose types are found only if a directive asks.
func (wk *walker) associations(all []syntax.Association, narrowed *syntax.TypeSpec) *sema.Scope {
	around := wk.Names.Scope
	inner := &sema.Scope{Parent: around, Bound: map[string]sema.Meaning{}}
	for _, a := range all {
		e := &syntax.Entity{Name: a.Name, Pos: wk.Pos, Owner: sema.ProcedureOf(around)}
		inner.Bound[a.Name] = sema.Meaning{Entity: e}
		wk.Names.Selectors[e] = sema.Selector{Expr: a.Selector, Scope: around, Narrowed: narrowed != nil}
		wk.Names.Associated[e] = func() (t sema.DataType, rank int) {
			wk.Names.In(around, func() {
				var d hostvar.Data
				if wk.Attempt(func() { wk.hostVars.Aside(func() { d = wk.hostVars.Describe(a.Selector) }) }) != nil {
					var v *sema.Value
					wk.hostVars.OnHost(func() { v = wk.Evaluator.Evaluate(a.Selector) })
					d.DataType = v.DataType
					d.Rank = v.Rank()
				}
				t = d.DataType
				rank = d.Rank
				if narrowed != nil {
					t = wk.Types.Resolve(narrowed)
					t.Class = t.Derived != nil && (rank == 0 || narrowed.Class)
				}
			})
			return t, rank
		}
	}
	return inner
}

func (wk *walker) hostDirective(d *syntax.Directive, rest []syntax.Stmt, taken *int) {
	kind, isEnd := syntax.DirectiveKind(d)
	wk.At(d.Pos)
	if isEnd && (kind.HasLoop() || kind == directive.Loop || kind == directive.Atomic) {
		return
	} else if isEnd {
		wk.Forbid("this 'end " + string(kind) + "' has no directive to end")
	}
	// Whatever goes wrong, a construct's statements are its own.
	var body []syntax.Stmt
	var end *syntax.Directive
	switch {
	case kind.HasLoop() && kind != directive.Loop:
		body = rest[:min(len(rest), 1)]
		if syntax.IsEndOf(rest[len(body):], kind, kind.Construct()) {
			*taken++
		}
		*taken += len(body)
	case kind.Construct() != "" || kind == directive.Data || kind == directive.HostData:
		body, end = wk.structuredBlock(kind, rest)
		*taken += len(body) + 1
	}
	g := wk.device.ParseDirective(d)
	wk.outline.noteDirective(d, g)
	defer wk.priming.primeAt(d.Span.From)()
	wk.priming.prime(d)
	switch {
	case g == nil:
	case kind.Paces():
		g.PaceOnHost()
	case wk.brackets.inConcurrent && !g.SuitsDeviceCode():
		wk.Forbid("the '" + string(kind) + "' directive cannot be in a 'do concurrent'")
	case kind == directive.HostData && wk.Names.IsPure(wk.Names.Scope):
		wk.Forbid("the 'host_data' directive cannot be in a pure procedure")
	case kind.Construct() != "":
		wk.computeConstruct(g, body, end)
	case kind == directive.Data:
		wk.dataConstruct(g, body, end)
	case kind == directive.HostData:
		wk.hostDataConstruct(g, body, end)
		wk.outline.noteEnd()
	case kind == directive.Loop:
		g.LoopOnHost(wk.Procedures.Identify(sema.ProcedureOf(wk.Names.Scope)))
	case kind == directive.Atomic:
		wk.brackets.hostAtomic(g, rest)
	case kind == directive.Routine:
		wk.routineDirective(g, sema.ProcedureOf(wk.Names.Scope))
	case kind == directive.Declare:
		wk.Forbid("the 'declare' directive must be among the declarations")
	case kind == directive.Cache:
		g.Cache(false)
	default:
		site := wk.sites.newSite(g)
		wk.editor.Insert(d.Span.From, func() []string { return site.call("gw_execute") })
	}
}

// structuredBlock finds the statements of a construct, and its end directive.
func (wk *walker) structuredBlock(kind directive.Kind, rest []syntax.Stmt) ([]syntax.Stmt, *syntax.Directive) {
	depth := 0
	for i, s := range rest {
		switch other, isEnd := syntax.DirectiveKind(s); {
		case isEnd && other != kind && other.Construct() == kind:
			wk.Log.Warnf(s.Head().Pos, "this '%s' should be closed by 'end %[1]s'; other compilers may refuse it", kind)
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
	wk.Forbid("this '" + string(kind) + "' has no 'end " + string(kind) + "' in the same block")
	return nil, nil
}

func (wk *walker) dataConstruct(g *lower.Pragma, body []syntax.Stmt, end *syntax.Directive) {
	defer wk.Rules.Visible.Restore(wk.Rules.Visible.Mark())
	site := wk.sites.newSite(g)
	site.End = end.Pos
	g.Show(site.Site)
	wk.hostVars.Naming = nil
	outer := wk.enterConstruct(g, body)
	wk.editor.Insert(g.Source.Span.From, site.opening)
	wk.hostStatements(body, false)
	wk.editor.Insert(end.Span.From, site.closing)
	wk.around = outer
}

// mustBePure reports whether host code here may call only pure procedures.
func (br *brackets) mustBePure() bool { return br.inConcurrent || br.Names.IsPure(br.Names.Scope) }

// noteHostCalls reports the calls in a statement of host code whose procedures are certain.
func (wk *walker) noteHostCalls(s syntax.Stmt) {
	if !wk.Rules.WatchesHostCalls() {
		return
	}
	for _, call := range wk.resolver.Calls(syntax.Exprs(s), s) {
		wk.Attempt(func() {
			if e := wk.resolver.CertainCallee(call); e != nil {
				callee := acc.Procedure{Name: e.Name, Symbol: wk.Procedures.CalleeOf(e).Symbol}
				wk.Rules.CallOnHost(s.Head().Pos, wk.Procedures.Identify(sema.ProcedureOf(wk.Names.Scope)), callee)
			}
		})
	}
}

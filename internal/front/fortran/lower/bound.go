package lower

import (
	"slices"

	"gangway/internal/front/fortran/hostcall"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A bound of a region's loop may hold what only the host can evaluate. The host then does so, ahead of the region:
//
//	do i = 1, this%get_ncol()    becomes    bound = this%get_ncol()  on the host, and  do i = 1, bound

// loopBound lowers the start, the end or the step of a loop. A covered loop is one that a directive makes parallel.
func (st *statements) loopBound(c *syntax.Control, e syntax.Expr, covered bool) (v *sema.Value) {
	if st.hostVars.Region == nil || st.routines.current != nil {
		return st.exprs.scalarOf(e)
	}
	undirected := st.calls.undirected
	var code *ir.Block
	failed := st.Attempt(func() { code = st.code.Capture(func() { v = st.exprs.scalarOf(e) }) })
	isForHost := failed != nil && failed.Unsupported
	if failed == nil {
		isForHost = st.calls.undirected != undirected || callsHostVersion(code)
	}
	if isForHost && st.hoister.HostCanRead(e, st.locals.isLocal) && st.keepsItsValue(c, e, covered) {
		st.Log.Remarkf(e.Position(), "the host evaluates the bound '%s' ahead of the region", syntax.Format(e))
		return sema.Scalar(sema.IndexType, hostvar.HostValue("bound", hostvar.SpellOnHost(e, nil)))
	} else if failed != nil {
		panic(failed)
	}
	st.code.Block.Add(code.Stmts...)
	return v
}

func callsHostVersion(code *ir.Block) (calls bool) {
	ir.Each(code, func(call *ir.Call) {
		f := call.Func
		calls = calls || f.Body == nil && f.Routine == nil && !f.Builtin
	})
	return calls
}

// keepsItsValue reports whether a bound is the same wherever the region comes to its loop as it is ahead of the region.
func (st *statements) keepsItsValue(c *syntax.Control, e syntax.Expr, covered bool) bool {
	names := map[string]bool{}
	syntax.AddNames(names, e)
	// Nothing runs ahead of the first loop, and a parallel nest may not change its own bounds.
	for depth, do := range leadingNest(st.regionBody) {
		if do.Control == c && (depth == 0 || covered) {
			return true
		} else if names[do.Control.Var.Name] {
			return false
		}
	}
	for around := st.jumps; around.outer != nil; around = around.outer {
		if around.again == nil { // a condition may be what makes it safe
			return false
		}
	}
	resolver := hostcall.New(st.Source, st.hostVars)
	if !covered && slices.ContainsFunc(resolver.Calls([]syntax.Expr{e}, nil), mayHaveEffects) {
		return false
	}
	return !st.mayChangeInputs(resolver, names)
}

// leadingNest lists the counted loops with which some statements start, each the first statement of the one before.
func leadingNest(stmts []syntax.Stmt) []*syntax.Do {
	for _, s := range stmts {
		if do, isLoop := s.(*syntax.Do); isLoop && do.Control != nil {
			return append([]*syntax.Do{do}, leadingNest(do.Body)...)
		} else if _, isDirective := s.(*syntax.Directive); !isDirective {
			break
		}
	}
	return nil
}

func mayHaveEffects(call *hostcall.Call) bool {
	return call.Choices == nil || slices.ContainsFunc(call.Choices, func(c hostcall.Choice) bool { return !c.Pure })
}

// mayChangeInputs reports whether the region may change a variable that has one of some names, or that a function
// could reach by itself.
func (st *statements) mayChangeInputs(resolver *hostcall.Resolver, names map[string]bool) (may bool) {
	for name := range names {
		e := st.Names.Lookup(name).Entity
		may = may || e != nil && e.IsProcedure() && (sema.IsInternal(e) || e.Formula != nil)
	}
	for name := range st.hostVars.Assigned {
		e := st.Names.Lookup(name).Entity
		isGlobal := e != nil && (syntax.ModuleOf(e) != "" || e.Has(syntax.InCommon|syntax.Target))
		may = may || names[name] || isGlobal || st.Variables.IsAlias(name)
	}
	syntax.EachStmt(st.regionBody, func(s syntax.Stmt) {
		_, isCall := s.(*syntax.Call)
		_, isLoop := s.(*syntax.Do)
		may = may || isCall || !isLoop && slices.ContainsFunc(resolver.Calls(syntax.Exprs(s), s), mayHaveEffects)
	})
	return may
}

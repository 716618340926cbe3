package lower

import (
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// associate lowers an associate construct in device code. A name stands for the elements that its selector had as
// the construct began, so the selector's subscripts are held. Those that nothing changes are put back afterwards,
// which leaves the loops on either side tightly nested.
func (st *statements) associate(s *syntax.Associate) {
	values := map[string]sema.Meaning{}
	held := st.code.Capture(func() {
		for _, a := range s.Associations {
			values[a.Name] = sema.Meaning{Value: st.exprs.selected(a.Selector, s.Body), IsAlias: true}
		}
	})
	var body *ir.Block
	st.Names.In(&sema.Scope{Parent: st.Names.Scope, Bound: values}, func() { body = st.body(s.Body) })
	if len(held.Stmts) > 0 {
		st.code.Unhold(held, body)
	}
	st.code.Block.Add(held.Stmts...)
	st.code.Block.Add(body.Stmts...)
}

// selected gives what a selector names throughout the statements of its construct.
func (ex *expressions) selected(selector syntax.Expr, body []syntax.Stmt) *sema.Value {
	ex.code.Pinning = true
	v := ex.expr(selector)
	ex.code.Pinning = false
	if !v.IsVariable {
		return ex.code.Stored(v)
	}
	// The pointer may be pointed elsewhere in the construct.
	name := syntax.RootName(selector)
	root := ex.Names.Lookup(name).Entity
	if root != nil && !root.IsProcedure() && (ex.name(name).Repointable || ex.mayRepointPart(selector, body)) {
		return ex.code.PointerTo(v)
	}
	return v
}

// mayRepointPart reports whether some statements, or the procedures of this file that they call, may point a component
// on the way to a designator.
func (ex *expressions) mayRepointPart(designator syntax.Expr, stmts []syntax.Stmt) (may bool) {
	syntax.Walk(designator, func(part syntax.Expr) bool {
		may = may || ex.locals.pointerComponent(part) != nil && ex.locals.routines.reboundBy(&syntax.Unit{Body: stmts})[syntax.LastName(part)]
		return true
	})
	return may
}

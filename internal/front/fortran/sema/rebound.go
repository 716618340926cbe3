package sema

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
)

// To rebind a pointer or an allocatable variable is to give it other storage, or none.

// ReboundIn lists the variables that some statements in the current scope may rebind, other than by an intrinsic
// assignment: themselves, or through a procedure of this file.
func (vs *Variables) ReboundIn(stmts []syntax.Stmt) (names []string) {
	add := func(objects ...syntax.Expr) {
		for _, object := range objects {
			if name := syntax.PointerName(object); name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	syntax.EachStmt(stmts, func(s syntax.Stmt) {
		add(syntax.ReboundBy(s)...)
		if call, ok := s.(*syntax.Call); ok {
			add(vs.reboundByCall(call.Callee, call.Args)...)
		}
	})
	syntax.EachExpr(stmts, func(e syntax.Expr) {
		if call, ok := e.(*syntax.Apply); ok {
			add(vs.reboundByCall(call.X, call.Args)...)
		}
	})
	return names
}

// PointedIn lists the pointers among those, but for any that are only allocated or deallocated.
func (vs *Variables) PointedIn(stmts []syntax.Stmt) []string {
	var others []syntax.Stmt
	syntax.EachStmt(stmts, func(s syntax.Stmt) {
		if _, allocates := s.(*syntax.Allocate); !allocates && syntax.Bodies(s) == nil {
			others = append(others, s)
		}
	})
	return slices.DeleteFunc(vs.ReboundIn(others), func(name string) bool {
		e := vs.Names.Lookup(name).Entity
		return e != nil && !e.Has(syntax.Pointer)
	})
}

func (vs *Variables) reboundByCall(callee syntax.Expr, args []syntax.Arg) (objects []syntax.Expr) {
	name, isName := callee.(*syntax.Name)
	if !isName {
		return nil
	}
	m := vs.Names.Lookup(name.Name)
	for _, e := range append(slices.Clip(m.Specifics), m.Entity) {
		if e == nil || e.Procedure == nil || e.Procedure.IsInterface {
			continue
		}
		for position, dummy := range e.Procedure.Dummies {
			for i, arg := range args {
				_, isWhole := arg.Value.(*syntax.Name)
				matches := dummy != nil && (arg.Keyword == dummy.Name || arg.Keyword == "" && i == position)
				if isWhole && matches && vs.Rebinds(e.Procedure, dummy) {
					objects = append(objects, arg.Value)
				}
			}
		}
	}
	return objects
}

// Rebinds reports whether a procedure may rebind one of its dummies, or its result.
func (vs *Variables) Rebinds(u *syntax.Unit, e *syntax.Entity) bool {
	switch {
	case !e.IsDeferred() || e.IsProcedure() || e.Has(syntax.Optional) || e.IsIntentIn():
		return false
	case e.IsIntentOut() || !e.Has(syntax.Dummy):
		return true
	}
	if _, known := vs.rebound[u]; !known {
		vs.rebound[u] = nil // for a recursive call
		vs.Names.In(vs.Names.ScopeOf(u), func() { vs.rebound[u] = vs.ReboundIn(u.Body) })
	}
	return slices.Contains(vs.rebound[u], e.Name)
}

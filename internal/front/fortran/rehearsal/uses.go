package rehearsal

import (
	"fmt"
	"slices"

	"gangway/internal/front/fortran/syntax"
)

// A rehearsal may not replace storage that the region has already used, so it keeps track of that as it goes.

// numberOf counts the targets from 1, and gives 0 for anything else.
func (r *Plan) numberOf(e syntax.Expr) int {
	text := syntax.Format(e)
	return slices.IndexFunc(r.targets, func(target syntax.Expr) bool { return syntax.Format(target) == text }) + 1
}

// noteUses marks the targets that a statement uses, other than as the left side of the given assignment.
func (rh *Rehearser) noteUses(r *Plan, s syntax.Stmt, assignment *syntax.Assign) {
	for _, whole := range syntax.Exprs(s) {
		syntax.Walk(whole, func(e syntax.Expr) bool {
			_, isApply := e.(*syntax.Apply)
			if !isApply && syntax.RootName(e) != "" && (assignment == nil || e != assignment.Target) {
				rh.noteUse(r, e)
			}
			return true
		})
	}
	if rh.resolver.Calls(syntax.Exprs(s), s) != nil {
		r.add("gw_called = .true.")
	}
}

// noteUse marks the target that a designator is in gw_used, and in gw_shared those that it may be.
func (rh *Rehearser) noteUse(r *Plan, e syntax.Expr) {
	for i, target := range r.targets {
		if r.numberOf(e) == i+1 {
			r.add(fmt.Sprintf("gw_used(%d) = .true.", i+1))
		} else if rh.mayBeSame(e, target) {
			r.add(fmt.Sprintf("gw_shared(%d) = .true.", i+1))
		}
	}
}

// mayBeSame reports whether a designator may lead to the storage of an allocatable one that is spelt otherwise.
func (rh *Rehearser) mayBeSame(e, target syntax.Expr) bool {
	isTarget := rh.throughPointer(target)
	if root := rh.Names.Lookup(syntax.RootName(target)).Entity; root != nil && root.Has(syntax.Target) {
		isTarget = true
	}
	if isTarget && rh.throughPointer(e) || syntax.PathOf(e) == syntax.PathOf(target) {
		return true
	}
	_, isComponent := e.(*syntax.Component)
	return isComponent && syntax.LastName(e) == syntax.LastName(target) &&
		(rh.throughPointer(e) || rh.throughPointer(target))
}

// throughPointer reports whether a designator has a pointer or an associate name on its way, as far as is known.
func (rh *Rehearser) throughPointer(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Apply:
		return rh.throughPointer(e.X)
	case *syntax.Component:
		isPointer := true
		rh.Attempt(func() {
			if parent := rh.Types.DeclaredType(e.X).Derived; parent != nil && parent.Find(e.Name) != nil {
				path := parent.Find(e.Name)
				isPointer = path[len(path)-1].Has(syntax.Pointer)
			}
		})
		return isPointer || rh.throughPointer(e.X)
	}
	return rh.Variables.IsAlias(syntax.RootName(e))
}

package fortran

import (
	"fmt"
	"slices"

	"gangway/internal/front/fortran/syntax"
)

// A rehearsal may not replace storage that the region has already used, so it keeps track of that as it goes.

// numberOf counts the targets from 1, and gives 0 for anything else.
func (r *rehearsal) numberOf(e syntax.Expr) int {
	text := syntax.Format(e)
	return slices.IndexFunc(r.targets, func(target syntax.Expr) bool { return syntax.Format(target) == text }) + 1
}

// noteUses marks the targets that a statement uses, other than as the left side of the given assignment.
func (p *parser) noteUses(r *rehearsal, s syntax.Stmt, assignment *syntax.Assign) {
	for _, whole := range syntax.Exprs(s) {
		syntax.Walk(whole, func(e syntax.Expr) bool {
			_, isApply := e.(*syntax.Apply)
			if !isApply && rootName(e) != "" && (assignment == nil || e != assignment.Target) {
				p.noteUse(r, e)
			}
			return true
		})
	}
	if p.hostCalls(syntax.Exprs(s), s) != nil {
		r.add("gw_called = .true.")
	}
}

// noteUse marks the target that a designator is in gw_used, and in gw_shared those that it may be.
func (p *parser) noteUse(r *rehearsal, e syntax.Expr) {
	for i, target := range r.targets {
		if r.numberOf(e) == i+1 {
			r.add(fmt.Sprintf("gw_used(%d) = .true.", i+1))
		} else if p.mayBeSame(e, target) {
			r.add(fmt.Sprintf("gw_shared(%d) = .true.", i+1))
		}
	}
}

// mayBeSame reports whether a designator may lead to the storage of an allocatable one that is spelt otherwise.
func (p *parser) mayBeSame(e, target syntax.Expr) bool {
	isTarget := p.throughPointer(target)
	if root := p.lookup(rootName(target)).entity; root != nil && root.Attributes&syntax.Target != 0 {
		isTarget = true
	}
	if isTarget && p.throughPointer(e) || pathOf(e) == pathOf(target) {
		return true
	}
	_, isComponent := e.(*syntax.Component)
	return isComponent && lastName(e) == lastName(target) && (p.throughPointer(e) || p.throughPointer(target))
}

// throughPointer reports whether a designator has a pointer or an associate name on its way, as far as is known.
func (p *parser) throughPointer(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Apply:
		return p.throughPointer(e.X)
	case *syntax.Component:
		isPointer := true
		p.attempt(func() {
			if parent := p.declaredType(e.X).derived; parent != nil && parent.find(e.Name) != nil {
				path := parent.find(e.Name)
				isPointer = path[len(path)-1].Attributes&syntax.Pointer != 0
			}
		})
		return isPointer || p.throughPointer(e.X)
	}
	return p.isAlias(rootName(e))
}

package simd

import "gangway/internal/ir"

// A stencil that tests for its edges in every cell gets the same answer in all lanes, except at the ends of a row.
// Two scalar tests show that, and the usual arm then needs no mask:
//
//	if (i > 0)                          if (i > 0 && i + 3 > 0)
//	    s += a[i - 1]                       s += a[i - 1 ...]
//	                                    else
//	                                        s += a[i - 1 ...], where {i, i + 1, i + 2, i + 3} > 0

// agreement holds scalar tests that a condition is true in all lanes, and that it is false in all.
type agreement struct{ always, never ir.Expr }

// branchAtEdge writes a diverging branch with a path for when all lanes take its larger arm. It reports whether the
// branch is of a kind that gains by that.
func (v *vectorizer) branchAtEdge(s *ir.If) bool {
	const mostNodes = 300
	thenSize, elseSize := sizeOfCode(s.Then), sizeOfCode(s.Else)
	if v.mask != nil || mayTrap(s.Cond) || thenSize+elseSize > mostNodes || !v.isSmall() {
		return false
	}
	lanes, isKnown := v.agreementOn(s.Cond)
	usual, test := s.Then, lanes.always
	if elseSize > thenSize {
		usual, test = s.Else, lanes.never
	}
	touchesMemory := false
	eachAccess(usual, func(ir.Expr, bool) { touchesMemory = true })
	if !isKnown || isConstant(test) || !touchesMemory || v.cpu.hasLongLoop(s) {
		return false
	}
	mixed := v.into(ir.NewBlock(), func() { v.conditionally(v.region, func() { v.underMasks(s) }) })
	v.out.Add(&ir.If{Origin: s.Origin, Cond: test, Then: v.nested(usual, v.region), Else: mixed})
	return true
}

// agreementOn follows a condition that is made of comparisons with the index. It fails for any other.
func (v *vectorizer) agreementOn(cond ir.Expr) (lanes agreement, ok bool) {
	if !v.varies(cond) {
		return agreement{ir.Truth(cond), ir.Apply(ir.Not, cond)}, true
	}
	test, isBinary := cond.(*ir.Binary)
	switch {
	case !isBinary:
		return agreement{}, false
	case test.Op.IsComparison():
		return v.agreementOnOrder(test)
	case test.Op != ir.And && test.Op != ir.Or:
		return agreement{}, false
	}
	x, xIsKnown := v.agreementOn(test.X)
	y, yIsKnown := v.agreementOn(test.Y)
	if !xIsKnown || !yIsKnown {
		return agreement{}, false
	} else if test.Op == ir.And {
		return agreement{ir.Logical(ir.And, x.always, y.always), ir.Logical(ir.Or, x.never, y.never)}, true
	}
	return agreement{ir.Logical(ir.Or, x.always, y.always), ir.Logical(ir.And, x.never, y.never)}, true
}

// agreementOnOrder relies on operands that move in even steps: what holds in the first and the last lane holds between.
func (v *vectorizer) agreementOnOrder(test *ir.Binary) (lanes agreement, ok bool) {
	t := test.X.Type()
	if !ir.IsInteger(t) || !ir.IsSigned(t) || v.needsVector(test) ||
		!v.motion.Value(test.X).IsRegular() || !v.motion.Value(test.Y).IsRegular() {
		return agreement{}, false
	}
	x, y, last := v.scalars(test.X), v.scalars(test.Y), v.width.count-1
	throughout := func(op ir.Op) ir.Expr {
		return ir.Logical(ir.And, ir.Compare(op, x(0), y(0)), ir.Compare(op, x(last), y(last)))
	}
	differs, unknown := ir.Logical(ir.Or, throughout(ir.Lt), throughout(ir.Gt)), ir.Number(0, ir.Int)
	switch test.Op {
	case ir.Eq:
		return agreement{unknown, differs}, true
	case ir.Ne:
		return agreement{differs, unknown}, true
	}
	return agreement{throughout(test.Op), throughout(test.Op.Negated())}, true
}

func sizeOfCode(code ir.Stmt) (nodes int) {
	ir.EachExpr(code, func(ir.Expr) { nodes++ })
	return nodes
}

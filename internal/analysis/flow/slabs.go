package flow

import (
	"math/bits"
	"slices"

	"gangway/internal/device"
	"gangway/internal/ir"
)

// markSlabs sets [ir.Param.IsSlabbed] for an array, if the code allows. It looks before routines are inlined, while
// calls still say how far they may go.
func markSlabs(region *ir.Region, array *ir.Var) {
	kernel := region.Kernels[device.Host]
	if !ir.IsArray(array.Type) || !ir.IsArray(ir.ElemOf(array.Type)) || ir.Free(kernel.Setup).Has(array) {
		return
	}
	loop := (&ir.For{Body: kernel.Body}).Nested()
	if loop == nil || ir.Has[*ir.Atomic](loop) || loop.BoundsContain(func(e ir.Expr) bool { return ir.VarOf(e) == array }) {
		return
	}
	s := &slabStudy{array: array}
	ir.Each(loop.Body, s.stmt)
	if s.leaves || s.subscript == nil || !isFixedIn(s.subscript, loop) {
		return
	}
	for _, param := range region.Params {
		param.IsSlabbed = param.IsSlabbed || param.Var == array
	}
}

// slabStudy looks at every mention of an array.
type slabStudy struct {
	array *ir.Var
	// subscript is the outermost one. leaves is set if a mention has another, or may reach past its slab.
	subscript ir.Expr
	leaves    bool
}

func (s *slabStudy) stmt(stmt ir.Stmt) {
	call, isCall := stmt.(*ir.Call)
	if !isCall {
		ir.Slots(stmt, func(slot *ir.Expr) { s.expr(*slot) })
		return
	}
	for i, argument := range call.Args {
		if address, ok := ir.Unconverted(argument).(*ir.AddressOf); ok && keepsToSlab(address.X, call.ReachOf(i)) {
			argument = address.X
		}
		s.expr(argument)
	}
}

// keepsToSlab reports whether a callee that is given a place can change its outermost subscript by no means.
func keepsToSlab(place ir.Expr, reach ir.Reach) bool {
	steps := 0
	for ; ir.Container(place) != nil; place = ir.Container(place) {
		steps++
	}
	return reach.Kind == ir.OneElement || reach.Kind == ir.Section && bits.Len64(reach.Ranges) < steps
}

func (s *slabStudy) expr(e ir.Expr) {
	if element, ok := e.(*ir.Index); ok && ir.VarOf(element.X) == s.array {
		if s.subscript == nil {
			s.subscript = element.I
		}
		s.leaves = s.leaves || !ir.Equal(s.subscript, element.I)
		return
	}
	address, isAddress := e.(*ir.AddressOf)
	s.leaves = s.leaves || ir.VarOf(e) == s.array || isAddress && ir.RootOf(address.X) == s.array
	ir.Operands(e, s.expr)
}

// isFixedIn reports whether a subscript has one value wherever an iteration of a loop uses it. Its variables must be
// set once, by statements that open the body, or not at all.
func isFixedIn(subscript ir.Expr, loop *ir.For) bool {
	opening := 0
	for _, s := range loop.Body.Stmts {
		store, isStore := s.(*ir.Assign)
		_, isDecl := s.(*ir.Decl)
		if !isDecl && (!isStore || ir.VarOf(store.Target) == nil) || readsElements(s) {
			break
		}
		opening++
	}
	rest := ir.NewBlock(loop.Body.Stmts[opening:]...)
	changing := slices.Concat(ir.Varying(rest).List, ir.Addressed(loop.Body).List)
	return !ir.Contains(subscript, func(e ir.Expr) bool {
		v := ir.VarOf(e)
		return ir.IsPlace(e) && (v == nil || v.Storage == ir.Global || slices.Contains(changing, v))
	})
}

func readsElements(s ir.Stmt) (found bool) {
	ir.EachExpr(s, func(e ir.Expr) { _, isElement := e.(*ir.Index); found = found || isElement })
	return found
}

package depend

import (
	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// A fence is the subscripts that hold for all that an inlined routine does through a parameter, as they would for its
// call. After `call scatter(a(:, j))`, the subscript j tells iterations apart wherever in the column the stores go.
type fence struct {
	dims []poly.Poly
	// isPresumed is set for C's rule that a pointer stays in its row. Programs break it, so it is believed only
	// where the subscripts tell nothing.
	isPresumed bool
}

// fenceIn gives a fence to the pointer that a declaration has just set, if that was a parameter.
func (s *Scan) fenceIn(decl *ir.Decl) {
	if decl.Reach == nil || !s.InRegister(decl.Var) {
		return
	}
	argument := decl.Init
	if cast, ok := argument.(*ir.Convert); ok && decl.Reach.Kind == ir.Section && ir.IsPointer(cast.X.Type()) {
		argument = cast.X
	}
	held := s.values[decl.Var]
	from := held.target
	if argument != decl.Init {
		from = s.pointer(argument)
	}
	if from.loose || mayLeaveRow(from, ir.Deref(argument), *decl.Reach) {
		return // it keeps the fence of the pointer that it comes from
	}
	if dims := s.confine(from, ir.Deref(argument), &spread{Reach: *decl.Reach}); len(dims) > 0 {
		held.target.fence = fence{dims, decl.Reach.Kind == ir.WithinRow}
		s.values[decl.Var] = held
	}
}

// mayLeaveRow reports whether a callee can go along a pointer that the code has aimed into a row. What its reach
// says of the pointer's elements then says nothing of that row.
func mayLeaveRow(at location, place ir.Expr, reach ir.Reach) bool {
	steps := 0
	for ; ir.Container(place) != nil; place = ir.Container(place) {
		steps++
	}
	if ir.VarOf(place) != nil || len(at.dims) <= steps+1 || at.base.rows {
		return false
	}
	switch reach.Kind {
	case ir.Section:
		return reach.Ranges>>steps != 0
	case ir.WithinRow:
		return steps == 0 && at.fence.dims != nil
	}
	return false
}

// around gives the subscripts that hold for a routine which is handed a pointer within the fence.
func (f fence) around(far *spread) []poly.Poly {
	if f.isPresumed && far.hasSpan {
		return nil
	}
	return f.dims
}

func (s *Scan) isBounded(a *Access) bool {
	return s.extremes(a.bytes, -1, a.loops) != nil && s.extremes(a.bytes, 1, a.loops) != nil
}

// sureSubscripts gives those that can be trusted when an access is compared with another.
func (a *Access) sureSubscripts(other *Access) []poly.Poly {
	switch {
	case !a.loose:
		return a.dims
	case a.fence.isPresumed && !a.roams && !other.roams:
		return nil
	}
	return a.fence.dims
}

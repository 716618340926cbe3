package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// A routine that is handed the address of one element may go on to others. How far decides which subscripts of the
// argument still tell iterations apart. In
//
//	do j = 1, n
//	  call smooth(a(1, j))
//
// the subscript j does so only if smooth stays within the column.

// span is the bytes from low up to high, counted from where a parameter points, in terms of a routine's parameters
// and globals.
type span struct{ low, high ir.Expr }

// spanOf bounds what a routine touches through a parameter, or gives nil.
func (s *Scan) spanOf(param *ir.Var, params []*ir.Var) *span {
	var all reach
	for _, a := range s.Accesses {
		if a.Base.Root != param || a.Base.Named || a.Base.Loaded {
			continue
		}
		if a.Base.Start == nil || !all.addWithCallee(s, a) {
			return nil
		}
	}
	if all.lows == nil {
		return nil
	}
	whole := &span{s.fold(ir.Min, all.lows), s.fold(ir.Max, all.highs)}
	isUnknownToCaller := func(e ir.Expr) bool {
		v := ir.VarOf(e)
		return v != nil && v.Storage != ir.Global && v.Value == "" && !slices.Contains(params, v)
	}
	if ir.Contains(whole.low, isUnknownToCaller) || ir.Contains(whole.high, isUnknownToCaller) {
		return nil
	}
	return whole
}

// addWithCallee is add, but for an access by a routine whose span is known too.
func (r *reach) addWithCallee(s *Scan, a *Access) bool {
	if !a.Unbounded || !a.hasSpan {
		return r.add(s, a, domain{bytes: a.bytes, loops: a.loops})
	}
	lows := s.extremes(a.bytes.Plus(a.low), -1, a.loops)
	highs := s.extremes(a.bytes.Plus(a.high), 1, a.loops)
	r.lows = outermost(append(r.lows, lows...), -1)
	r.highs = outermost(append(r.highs, highs...), 1)
	return lows != nil && highs != nil && len(r.lows)+len(r.highs) <= 4*maxCorners
}

// spread is how far one call may go from one of its arguments.
type spread struct {
	ir.Reach
	// If hasSpan is set, it stays from low up to high bytes from there.
	hasSpan   bool
	low, high poly.Poly
	// requires lists what must be at least 0 for the access's subscripts to be right.
	requires []poly.Poly
}

func (s *Scan) spreadOf(call *ir.Call, i int, within *span) spread {
	result := spread{Reach: call.ReachOf(i)}
	if within == nil || len(call.Args) != len(call.Func.Params) {
		return result
	}
	arguments := map[*ir.Var]ir.Expr{}
	for at, param := range call.Func.Params {
		arguments[param] = call.Args[at]
	}
	result.low = s.integer(ir.Replace(within.low, ir.Substitute(arguments)))
	result.high = s.integer(ir.Replace(within.high, ir.Substitute(arguments)))
	result.hasSpan = true
	return result
}

// confine leaves a location only those subscripts that hold for all that a routine may touch from there.
func (s *Scan) confine(at location, place ir.Expr, far *spread) []poly.Poly {
	switch {
	case at.loose || mayLeaveRow(at, place, far.Reach):
		return at.fence.around(far)
	case far.Kind == ir.OneElement:
		return at.dims
	case far.Kind == ir.Section:
		return s.withoutRanges(at.dims, far.Ranges)
	}
	// From a fixed row it may walk on in any case.
	kept := max(len(at.dims)-1, 0)
	for kept > 0 && !at.dims[kept-1].Has(s.varies) {
		kept--
	}
	if kept == 0 {
		return nil
	}
	fits, known := s.roomInRow(at, place, len(at.dims)-kept, far)
	if !known && far.Kind == ir.Sequence {
		return nil
	}
	for _, fact := range fits {
		if value, fixed := fact.Constant(); fixed && value < 0 {
			return nil
		}
		if !s.isNatural(fact) {
			far.requires = append(far.requires, fact)
		}
	}
	return at.dims[:kept]
}

// withoutRanges forgets the subscripts that range over a section.
func (s *Scan) withoutRanges(dims []poly.Poly, ranges uint64) []poly.Poly {
	dims = slices.Clone(dims)
	for ; len(dims) > 0 && ranges&1 != 0; ranges >>= 1 {
		dims = dims[:len(dims)-1]
	}
	for d := len(dims) - 1; d >= 0; d-- {
		if ranges&1 != 0 {
			dims[d] = s.unknown()
		}
		ranges >>= 1
	}
	return dims
}

// roomInRow gives the two values that are at least 0 if a routine stays within the row that holds a place, some
// steps further out. It fails unless they are the same in every iteration.
func (s *Scan) roomInRow(at location, place ir.Expr, steps int, far *spread) (facts []poly.Poly, known bool) {
	row := place
	for ; steps > 0 && row != nil; steps-- {
		row = ir.Container(row)
	}
	if !far.hasSpan || row == nil || !ir.IsSized(row.Type()) {
		return nil, false
	}
	offset := at.bytes.Minus(s.locate(row).bytes)
	before := offset.Plus(far.low)
	after := s.integer(ir.Bytes(row.Type())).Minus(offset.Plus(far.high))
	if before.Has(s.varies) || after.Has(s.varies) {
		return nil, false
	}
	return []poly.Poly{before, after}, true
}

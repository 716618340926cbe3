package intrinsic

import (
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// The functions that find an element are loops of plain reductions, so they run on threads and in vectors. Each element
// gets a rank, from its place n in array element order, and the least rank wins:
//
//	k = maxloc(a)    becomes    do: best = max(a(n), best)                   ! a NaN changes nothing
//	                            do: least = min(a(n) == best ? n : size + n, least)
//	                            k = least < 2*size ? least % size + 1 : 0
//
// So an element that is not the best counts only if none is, as when all are NaNs.

// A search looks through an array, or along one of its dimensions for each element of the result.
type search struct {
	array, dim, mask, kind *sema.Value
	// searched holds those dimensions, the first of which has the number from, and size counts their elements.
	searched []sema.Dimension
	from     int
	size     ir.Expr
	isBack   ir.Expr
}

// A finder emits the loops of a search. It gives the place of what they find, or a negative number.
type finder func(s *search, over traversal) ir.Expr

func defineSearches() {
	define("findloc", "array value ?dim mask kind back", func(lb *Library, args []*sema.Value) *sema.Value {
		equals := "=="
		if args[0].Base == syntax.Logical {
			equals = ".eqv."
		}
		matches := lb.code.Binary(equals, args[0], args[1])
		return lb.locate(matches, args[2:], func(s *search, over traversal) ir.Expr {
			return lb.leastRanked(s, over, false, func(index []ir.Expr) ir.Expr { return arith.AsTest(matches.At(index)) })
		})
	})
	for name, op := range map[string]ir.Op{"maxloc": ir.Max, "minloc": ir.Min} {
		define(name, "array ?dim mask kind back", func(lb *Library, args []*sema.Value) *sema.Value {
			return lb.locateExtreme(op, lb.code.Need(args[0], syntax.Integer, syntax.Real), args[1:])
		})
	}
}

// locate takes the arguments dim, mask, kind and back.
func (lb *Library) locate(array *sema.Value, args []*sema.Value, find finder) *sema.Value {
	s := &search{array: array, dim: args[0], mask: args[1], kind: args[2], searched: lb.code.Extents(array)}
	if s.dim != nil {
		s.from = lb.dimensionNumber(s.dim, array.Rank())
		s.searched = s.searched[s.from : s.from+1]
	}
	s.size = lb.code.Share(lb.code.Size(&sema.Value{Dims: s.searched}))
	forward := sema.Scalar(lb.Types.DefaultType(syntax.Logical), lb.code.Logical(ir.Number(0, ir.Int)))
	s.isBack = lb.code.Hold(lb.code.Need(lb.code.OrIfOmitted(args[3], forward), syntax.Logical).Expr())

	t := lb.typed(syntax.Integer, s.kind)
	var subscripts []ir.Expr
	found := lb.fold(t, array, s.dim, s.mask, func(over traversal) ir.Expr {
		subscripts = s.subscriptsOf(lb.code.Hold(find(s, over)))
		return ir.Cast(subscripts[0], lb.Types.IRType(t))
	})
	if s.dim != nil {
		return found
	}
	return lb.vector(subscripts, s.kind)
}

func (s *search) placeOf(index []ir.Expr) ir.Expr {
	return build.OffsetIn(s.searched, index[s.from:s.from+len(s.searched)])
}

// subscriptsOf counts them from 1, and gives zeros for a negative place.
func (s *search) subscriptsOf(place ir.Expr) (subscripts []ir.Expr) {
	rest := place
	for d, dim := range s.searched {
		i := rest
		if d < len(s.searched)-1 {
			i = ir.Arith(ir.Rem, rest, dim.Extent)
			rest = ir.Arith(ir.Div, rest, dim.Extent)
		}
		subscripts = append(subscripts, ir.Choose(arith.Negative(place), arith.Zero, arith.Plus(i, arith.One)))
	}
	return subscripts
}

// leastRanked finds the first element that passes a test, or the last in a backward search. With takesAny, the first
// that fails it is better than none.
func (lb *Library) leastRanked(s *search, over traversal, takesAny bool, passes func([]ir.Expr) ir.Expr) ir.Expr {
	none := arith.Plus(s.size, s.size)
	turned := func(n ir.Expr) ir.Expr {
		return ir.Choose(s.isBack, arith.Minus(arith.Minus(s.size, arith.One), n), n)
	}
	least := lb.code.Accumulator("place", none)
	over(func(index []ir.Expr) {
		n := lb.code.Share(s.placeOf(index))
		otherwise := none
		if takesAny {
			otherwise = arith.Plus(s.size, n)
		}
		lb.code.Set(least, ir.Arith(ir.Min, ir.Choose(passes(index), turned(n), otherwise), least))
	})
	failed := ir.Choose(ir.Compare(ir.Lt, least, none), arith.Minus(least, s.size), ir.LongConst(-1))
	return ir.Choose(ir.Compare(ir.Lt, least, s.size), turned(least), failed)
}

// locateExtreme lowers maxloc or minloc. Its two loops must see the same elements, so those that might come out
// differently are stored first. Where many threads would each store their own, one sequential loop is better.
func (lb *Library) locateExtreme(op ir.Op, array *sema.Value, args []*sema.Value) *sema.Value {
	isRepeatable := lb.isRepeatable(array) && (args[1] == nil || lb.isRepeatable(args[1]))
	isOneOfMany := lb.hostVars.InRoutine || lb.hostVars.InParallelLoop || args[0] != nil && array.Rank() > 1
	if !isRepeatable && isOneOfMany {
		return lb.locate(array, args, func(s *search, over traversal) ir.Expr { return lb.extremeInOrder(op, s, over) })
	}
	if !lb.isRepeatable(array) {
		array = lb.code.Stored(array)
	}
	if args[1] != nil && !lb.isRepeatable(args[1]) {
		args[1] = lb.code.Stored(args[1])
	}
	return lb.locate(array, args, func(s *search, over traversal) ir.Expr {
		t := lb.Types.IRType(array.DataType)
		best := lb.code.Accumulator("best", ir.Identity(op, t.(*ir.Basic)))
		over(func(index []ir.Expr) { lb.code.Set(best, combine(op, best, array.At(index), t)) })
		return lb.leastRanked(s, over, true, func(index []ir.Expr) ir.Expr {
			return ir.Compare(ir.Eq, array.At(index), best)
		})
	})
}

func (lb *Library) extremeInOrder(op ir.Op, s *search, over traversal) ir.Expr {
	beyond := ir.Gt
	if op == ir.Min {
		beyond = ir.Lt
	}
	best := lb.code.Accumulator("best", ir.Number(0, lb.Types.IRType(s.array.DataType)))
	place := lb.code.Accumulator("place", ir.LongConst(-1))
	over(func(index []ir.Expr) {
		x := lb.code.Share(s.array.At(index))
		better := ir.Logical(ir.Or, arith.Negative(place), ir.Compare(beyond, x, best))
		better = ir.Logical(ir.Or, better, ir.Logical(ir.And, s.isBack, ir.Compare(ir.Eq, x, best)))
		if s.array.Base == syntax.Real {
			endsNaNs := ir.Logical(ir.And, ir.Compare(ir.Ne, best, best), ir.Compare(ir.Eq, x, x))
			better = ir.Logical(ir.Or, better, endsNaNs)
		}
		lb.code.When(better, func() {
			lb.code.Set(best, x)
			lb.code.Set(place, s.placeOf(index))
		})
	})
	return place
}

// isRepeatable reports whether a value's elements are the same each time that they are computed. A function may have
// effects, and two copies of a formula may be rounded differently.
func (lb *Library) isRepeatable(v *sema.Value) bool {
	if v.Rank() == 0 {
		return true
	}
	index := slices.Repeat([]ir.Expr{ir.Use(ir.NewTemp("k", ir.Long))}, v.Rank())
	var code *ir.Block
	lb.hostVars.Aside(func() {
		code = lb.code.Capture(func() { lb.code.Accumulator("element", v.At(index)) })
	})
	is := !ir.Has[*ir.Call](code) && !ir.Has[*ir.For](code)
	ir.EachExpr(code, func(e ir.Expr) { is = is && !lb.mayRoundTwoWays(e) })
	return is
}

// mayRoundTwoWays reports whether an operation may be fused with another, or may have a vector form of its own.
func (lb *Library) mayRoundTwoWays(e ir.Expr) bool {
	if ir.IsInteger(e.Type()) {
		return false
	}
	switch e := e.(type) {
	case *ir.Binary:
		return e.Op == ir.Mul || e.Op == ir.Div || lb.Options.Reassociates
	case *ir.Intrinsic:
		return !ir.IsIntrinsic(e, prim.FAbs)
	}
	return false
}

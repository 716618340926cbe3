package simd

import "gangway/internal/ir"

// stride is how far a value, or an address in bytes, moves from one iteration of a loop to the next.
type stride struct {
	size int64
	// guessed is set when the size involves values known only at run time.
	guessed bool
	// irregular is set when the distance is not always the same.
	irregular bool
}

const (
	// typicalSize stands for a length or a trip count that is known only at run time.
	typicalSize = 100
	cacheLine   = 64
)

func (s stride) isZero() bool { return s == stride{} }

func (s stride) is(size int64) bool { return s == stride{size: size} }

// isFar reports whether each iteration is known to reach another cache line.
func (s stride) isFar() bool { return !s.irregular && s.distance() >= cacheLine }

// isShort reports whether iterations move forwards, several to a cache line.
func (s stride) isShort() bool { return !s.guessed && !s.irregular && 0 < s.size && s.size < cacheLine }

func (s stride) distance() int64 { return max(s.size, -s.size) }

func (s stride) plus(other stride) stride {
	sum := stride{s.size + other.size, s.guessed || other.guessed, s.irregular || other.irregular}
	if sum.guessed {
		sum.size = s.distance() + other.distance()
	}
	return sum
}

func (s stride) times(factor ir.Expr) stride {
	const huge = 1 << 30
	if product, ok := ir.Unconverted(factor).(*ir.Binary); ok && product.Op == ir.Mul && !s.isZero() {
		s = s.times(product.X).times(product.Y)
		s.guessed = true
		return s
	}
	value, fixed := ir.ConstOf(factor)
	switch {
	case s.isZero():
	case !fixed || value > huge || value < -huge || s.distance() > huge:
		s.size, s.guessed = min(s.distance(), huge)*typicalSize, true
	default:
		s.size *= value
	}
	return s
}

// motion is how the variables change as one loop runs.
type motion struct {
	loop *ir.For // or nil, for a loop with no index
	// moving holds the variables that change, the index among them.
	moving *ir.VarSet
	// dense collects the run-time strides of arrays that were taken to be 1.
	dense *ir.VarSet
}

func motionOf(s ir.Stmt) motion {
	loop, _ := s.(*ir.For)
	return motion{loop, ir.Varying(s), &ir.VarSet{}}
}

func (m motion) moves(e ir.Expr) bool {
	return ir.Contains(e, func(e ir.Expr) bool { return m.moving.Has(ir.VarOf(e)) })
}

// value gives the stride of an integer or a pointer. Arithmetic that may wrap short of 64 bits is irregular.
func (m motion) value(e ir.Expr) stride {
	if !m.moves(e) {
		return stride{}
	}
	t := e.Type()
	exact := ir.IsPointer(t) || ir.IsInteger(t) && (ir.SizeOf(t) == 8 || t == ir.Int)
	switch e := e.(type) {
	case *ir.Ref:
		if m.loop != nil && e.Var == m.loop.Var && ir.IsInteger(t) {
			return stride{size: 1}.times(m.loop.Step)
		}
	case *ir.AddressOf:
		return m.place(e.X)
	case *ir.Convert:
		if from := e.X.Type(); exact && !ir.IsReal(from) && ir.SizeOf(from) <= ir.SizeOf(t) && (t != ir.Int || from != ir.UInt) {
			return m.value(e.X)
		}
	case *ir.Unary:
		if exact && e.Op == ir.Neg {
			return m.value(e.X).times(ir.LongConst(-1))
		}
	case *ir.Binary:
		switch shift, fixed := ir.ConstOf(e.Y); {
		case !exact:
		case e.Op == ir.Add:
			return m.value(e.X).plus(m.value(e.Y))
		case e.Op == ir.Sub:
			return m.value(e.X).plus(m.value(e.Y).times(ir.LongConst(-1)))
		case e.Op == ir.Mul && !m.moves(e.Y):
			return m.value(e.X).times(e.Y)
		case e.Op == ir.Mul && !m.moves(e.X):
			return m.value(e.Y).times(e.X)
		case e.Op == ir.Shl && fixed && 0 <= shift && shift < 30:
			return m.value(e.X).times(ir.LongConst(1 << shift))
		}
	}
	return stride{irregular: true}
}

// place gives the stride of an address.
func (m motion) place(place ir.Expr) (sum stride) {
	m.terms(place, func(_ ir.Expr, own stride, unit stride) {
		if own.irregular {
			sum.irregular = true
		} else if !own.isZero() {
			sum = sum.plus(own.scaled(unit))
		}
	})
	return sum
}

func (s stride) scaled(unit stride) stride {
	s = s.times(ir.LongConst(unit.size))
	s.guessed = s.guessed || unit.guessed
	return s
}

// terms calls visit with the pointer and each subscript of a place, outermost first: with its stride,
// and with the bytes by which a change of 1 in it moves the place.
func (m motion) terms(place ir.Expr, visit func(term ir.Expr, own, unit stride)) {
	element, isElement := place.(*ir.Index)
	if container := ir.Container(place); container != nil {
		m.terms(container, visit)
	} else if isElement {
		visit(element.X, m.value(element.X), stride{size: 1})
	}
	if !isElement {
		return
	}
	own, unit := m.value(element.I), stride{size: ir.SizeOf(ir.Innermost(place.Type()))}
	if array, ok := element.X.Type().(*ir.Array); ok && array.Stride != nil && !ir.IsArray(array.Elem) {
		if !own.isZero() {
			m.dense.Add(array.Stride)
		}
	} else if unit = unit.times(ir.Step(element.X.Type())); ok && array.Stride != nil {
		for inner := ir.ElemOf(array.Elem); ir.IsArray(inner); inner = ir.ElemOf(inner) {
			unit = unit.times(ir.Use(array.Stride)) // to rank it above the dimensions inside it
		}
	}
	visit(element.I, own, unit)
}

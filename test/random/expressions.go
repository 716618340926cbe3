package random

// A value is an expression with its type and the range that it stays in.
type value struct {
	Expr
	typ       Type
	low, high int
}

// exactLimit is a magnitude up to which even a Float32 holds every whole number.
const exactLimit = 1 << 23

func constant(n int) value { return value{Constant(n), Int32, n, n} }

func (v value) magnitude() int { return max(-v.low, v.high) }

// combine applies Add, Subtract or Multiply, or Remainder by a positive constant.
func combine(op Op, left, right value) value {
	if op == Add && right.Expr == Constant(0) {
		return left
	}
	result := value{Expr: Binary{op, left.Expr, right.Expr}, typ: max(left.typ, right.typ, Int32)}
	switch op {
	case Add:
		result.low, result.high = left.low+right.low, left.high+right.high
	case Subtract:
		result.low, result.high = left.low-right.high, left.high-right.low
	case Multiply:
		a, b, c, d := left.low*right.low, left.low*right.high, left.high*right.low, left.high*right.high
		result.low, result.high = min(a, b, c, d), max(a, b, c, d)
	default:
		result.low, result.high = max(min(left.low, 0), 1-right.high), right.high-1
	}
	return result
}

func scale(v, factor value) value {
	if factor.Expr == Constant(1) {
		return v
	}
	return combine(Multiply, factor, v)
}

func integer(v value) value {
	if !v.typ.isInteger() {
		v.Expr, v.typ = Truncate{v.Expr}, Int32
	}
	return v
}

func mask(v value, bits int) value { return value{Binary{And, v.Expr, Constant(bits)}, v.typ, 0, bits} }

// shrink makes a value small enough to store.
func (g *generator) shrink(v value) value {
	switch {
	case v.magnitude() < small:
		return v
	case g.chance(50):
		return mask(integer(v), small-1)
	default:
		return combine(Remainder, integer(v), constant(1009))
	}
}

// expression returns a value of at most exactLimit.
func (g *generator) expression(s scope, depth int) value {
	if depth == 0 {
		return g.operand(s)
	}
	left, right := g.expression(s, depth-1), g.expression(s, g.IntN(depth))
	switch choice := g.IntN(10); {
	case choice == 0:
		return value{Select{g.condition(s), left.Expr, right.Expr}, max(left.typ, right.typ),
			min(left.low, right.low), max(left.high, right.high)}
	case choice == 1 && len(g.program.Functions) > 0:
		call := Call{pick(g, g.program.Functions...), []Expr{g.shrink(left).Expr, g.shrink(right).Expr}}
		return value{call, Int32, 1 - small, small - 1}
	default:
		op := pick(g, Add, Add, Subtract, Multiply)
		if result := combine(op, left, right); result.magnitude() <= exactLimit {
			return result
		}
		return combine(op, g.shrink(left), g.shrink(right))
	}
}

func (g *generator) operand(s scope) value {
	readable := s.granted(readOnly, writable)
	switch {
	case len(readable) > 0 && g.chance(65):
		access := pick(g, readable...)
		loaded := value{g.element(s, access), access.variable.Type, -small, small}
		if access.variable.wide {
			return g.shrink(loaded)
		}
		return loaded
	case len(s.indices) > 0 && g.chance(70):
		return pick(g, s.indices...)
	default:
		return constant(g.between(-9, 9))
	}
}

func (g *generator) condition(s scope) Compare {
	left := g.operand(s)
	if g.chance(50) {
		left = combine(Remainder, integer(left), constant(g.between(2, 5)))
		return Compare{pick(g, "==", "!="), left.Expr, Constant(g.IntN(2))}
	}
	return Compare{pick(g, "<", "<="), left.Expr, g.operand(s).Expr}
}

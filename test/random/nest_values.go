package random

import (
	"math/bits"
	"slices"
)

const (
	// digit bounds the first values of the arrays of a nest, so that long sums of their products stay exact.
	digit = 9
	// termLimit bounds what is added to a sum, and what most private variables hold.
	termLimit = 1000
)

// capacity is a magnitude that a type holds exactly, with room to spare for one more sum.
func capacity(t Type) int {
	return []int{Int16: 1 << 13, Int32: 1 << 29, Int64: 1 << 29, Float32: 1 << 22, Float64: 1 << 29}[t]
}

type narrowing int

const (
	byClamp narrowing = iota
	byFloor
	byRemainder
)

// A local is a scalar or a small array that is private to an iteration.
type local struct {
	variable *Variable
	bound    int
	owners   int // the parallel loops around it; inside a further one it is only read
}

func (g *nester) anyType() Type {
	if g.sometimes(mixedTypes, 50) {
		return Type(g.IntN(int(Float64) + 1))
	}
	return g.typ
}

func (g *nester) sumType() Type { return max(g.anyType(), Int32) }

func (g *nester) scalar(prefix string, t Type) Element {
	return Element{Variable: &Variable{Name: g.name(prefix), Type: t}}
}

func convert(v value, t Type) value {
	if v.typ != t {
		v.Expr, v.typ = Convert{t, v.Expr}, t
	}
	return v
}

// narrow brings a value within a bound. A program keeps to one way, so that no one operation that is
// hard to vectorise is in them all.
func (g *nester) narrow(v value, bound int) value {
	power := 1 << (bits.Len(uint(bound+1)) - 1)
	switch {
	case v.magnitude() <= bound:
		return v
	case g.narrowing == byRemainder:
		return combine(Remainder, integer(v), constant(bound+1))
	case v.typ.isInteger():
		return mask(v, power-1)
	case g.narrowing == byFloor:
		whole := Intrinsic{"floor", v.typ, []Expr{Binary{Divide, v.Expr, Constant(power)}}}
		return value{Binary{Subtract, v.Expr, Binary{Multiply, Constant(power), whole}}, v.typ, 0, power - 1}
	default:
		above := Intrinsic{"max", v.typ, []Expr{v.Expr, Constant(-bound)}}
		return value{Intrinsic{"min", v.typ, []Expr{above, Constant(bound)}}, v.typ, -bound, bound}
	}
}

// term returns a value of at most termLimit.
func (g *nester) term(s site) value {
	if !s.pure && g.chance(40) {
		return g.narrow(combine(Multiply, g.narrow(g.load(s), 99), g.narrow(g.load(s), digit)), termLimit)
	}
	return g.narrow(g.formula(s, g.between(1, 2)), termLimit)
}

func (g *nester) formula(s site, depth int) value {
	if depth == 0 {
		return g.narrow(g.leaf(s), termLimit)
	}
	left := g.formula(s, depth-1)
	if g.sometimes(maths, 40) {
		return g.maths(left)
	}
	if !s.pure && g.sometimes(nans, 20) {
		t := max(g.typ, Float32)
		arguments := []Expr{g.holey(s, t), convert(left, t).Expr}
		g.Shuffle(2, func(a, b int) { arguments[a], arguments[b] = arguments[b], arguments[a] })
		return value{Intrinsic{pick(g.generator, "fmin", "fmax"), t, arguments}, t, min(left.low, -digit), max(left.high, digit)}
	}
	right := g.formula(s, g.IntN(depth))
	either := value{nil, max(left.typ, right.typ, Int32), min(left.low, right.low), max(left.high, right.high)}
	switch {
	case g.sometimes(branches, 20):
		either.Expr = Select{g.test(s), left.Expr, right.Expr}
	case !either.typ.isInteger() && g.chance(10):
		either.Expr = Intrinsic{pick(g.generator, "min", "max"), either.typ, []Expr{left.Expr, right.Expr}}
	case !s.pure && g.sometimes(calls, 35):
		f := g.function()
		return value{Call{f, []Expr{left.Expr, right.Expr}}, f.Type, -termLimit, termLimit}
	default:
		return g.narrow(combine(pick(g.generator, Add, Add, Subtract, Multiply), left, right), termLimit)
	}
	return either
}

func (g *nester) leaf(s site) value {
	switch choice := g.IntN(12); {
	case choice < 5 && len(s.locals) > 0:
		return g.local(s)
	case choice == 5 && len(s.axes) > 0:
		return pick(g.generator, s.axes...).index
	case choice == 6 && !s.pure:
		return g.size(g.between(-digit, digit))
	default:
		return g.load(s)
	}
}

func (g *nester) local(s site) value { return g.read(s, pick(g.generator, s.locals...)) }

// read chooses an element, if the local is an array.
func (g *nester) read(s site, l *local) value {
	e := Element{Variable: l.variable}
	for _, extent := range l.variable.Extents {
		subscript := constant(g.IntN(extent))
		fitting := slices.DeleteFunc(slices.Clone(s.axes), func(a *axis) bool { return a.index.high >= extent })
		if len(fitting) > 0 && g.chance(80) {
			subscript = fitting[len(fitting)-1].index
		} else if g.chance(20) {
			subscript = mask(g.table(s), extent-1)
		}
		e.Subscripts = append(e.Subscripts, subscript.Expr)
	}
	return value{e, l.variable.Type, -l.bound, l.bound}
}

func (g *nester) test(s site) Compare {
	left, right := g.load(s).Expr, Expr(Constant(g.between(-3, 3)))
	if g.chance(50) {
		right = g.leaf(s).Expr
	}
	if !s.pure && g.sometimes(nans, 50) {
		left = g.holey(s, g.typ)
	} else if len(s.axes) > 0 && g.sometimes(branches, 30) { // as at the edge of a grid
		index := pick(g.generator, s.axes...).index
		left, right = index.Expr, Constant(g.between(index.low, max(index.low, index.high)))
	}
	if g.chance(50) {
		left, right = right, left
	}
	return Compare{pick(g.generator, "<", "<", "<=", "<=", "==", "!="), left, right}
}

// The inexact functions are taken at the first mathsPoints multiples of 1/mathsGrid, and rounded to
// multiples of 1/mathsScale. None is then so near a tie that a few ulp could matter.
const mathsPoints, mathsGrid, mathsScale = 32, 8, 16

var inexact = []string{"sqrt", "exp", "log", "sin", "cos"}

func (g *nester) maths(x value) value {
	if g.chance(25) {
		t := max(x.typ, Int32)
		return value{Intrinsic{"abs", t, []Expr{x.Expr}}, t, 0, x.magnitude()}
	}
	point := convert(combine(Add, mask(integer(x), mathsPoints-1), constant(1)), max(g.typ, Float32))
	exact := Intrinsic{pick(g.generator, inexact...), point.typ, []Expr{Binary{Divide, point.Expr, Constant(mathsGrid)}}}
	halves := Binary{Add, Binary{Multiply, Constant(2 * mathsScale), exact}, Constant(1)}
	return value{Truncate{Binary{Divide, halves, Constant(2)}}, Int32, -termLimit, termLimit}
}

// quotient is defined only if the divisor is not 0.
func (g *nester) quotient(s site, divisor value) value {
	dividend := integer(g.term(s))
	return value{Binary{pick(g.generator, Divide, Remainder), dividend.Expr, divisor.Expr}, max(dividend.typ, divisor.typ, Int32), -termLimit, termLimit}
}

// function returns one of two arguments. Both they and its result are at most termLimit.
func (g *nester) function() *Function {
	f, s := g.routine()
	f.Type = g.sumType()
	f.Body = g.earlyReturns(s, func(result Expr) []Stmt { return []Stmt{Return{result}} })
	f.Result = g.term(s).Expr
	return f
}

// procedure returns one that assigns a third argument, of a given type.
func (g *nester) procedure(t Type) *Function {
	f, s := g.routine()
	result := g.scalar("y", t)
	result.Variable.ByAddress = true
	f.Parameters = append(f.Parameters, result.Variable)
	s.locals = append(s.locals, &local{variable: result.Variable, bound: termLimit})
	f.Body = append(g.earlyReturns(s, func(v Expr) []Stmt {
		return []Stmt{Assign{Target: result, Value: v}, Return{}}[g.IntN(2):]
	}), Assign{Target: result, Value: g.term(s).Expr})
	return f
}

func (g *nester) routine() (*Function, site) {
	f, s := &Function{Name: g.name("f"), Routine: g.chance(80)}, site{pure: true}
	for range 2 {
		x := g.scalar("x", g.sumType()).Variable
		f.Parameters, s.locals = append(f.Parameters, x), append(s.locals, &local{variable: x, bound: termLimit})
	}
	g.program.Functions = append(g.program.Functions, f)
	return f, s
}

func (g *nester) earlyReturns(s site, leave func(Expr) []Stmt) (body []Stmt) {
	maybe := func(s site) []Stmt { return []Stmt{If{Condition: g.test(s), Then: leave(g.term(s).Expr)}} }
	for range g.IntN(3) {
		switch g.IntN(4) {
		case 0:
			body = append(body, g.countedLoop(s, mask(integer(g.local(s)), 3), maybe))
		case 1:
			divisor := integer(g.local(s))
			body = append(body,
				If{Condition: Compare{"==", divisor.Expr, Constant(0)}, Then: leave(g.term(s).Expr)},
				If{Condition: g.test(s), Then: leave(g.quotient(s, divisor).Expr)})
		default:
			body = append(body, maybe(s)...)
		}
	}
	return body
}

package fortran

import (
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

var (
	arithmetic  = map[string]ir.Op{"+": ir.Add, "-": ir.Sub, "*": ir.Mul, "/": ir.Div}
	comparisons = map[string]ir.Op{"==": ir.Eq, "/=": ir.Ne, "<": ir.Lt, "<=": ir.Le, ">": ir.Gt, ">=": ir.Ge}
	connectives = map[string]ir.Op{".and.": ir.And, ".or.": ir.Or, ".eqv.": ir.Eq, ".neqv.": ir.BitXor}
)

// mostProducts is the largest exponent that becomes multiplications.
const mostProducts = 64

// common gives the type in which two numbers meet.
func (p *parser) common(a, b dataType) dataType {
	switch {
	case !a.isNumeric() || !b.isNumeric():
		p.fail("numbers are needed here, not %s and %s", a, b)
	case a.base == syntax.Integer && b.base != syntax.Integer:
		return b
	case b.base == syntax.Integer && a.base != syntax.Integer:
		return a
	}
	return dataType{base: max(a.base, b.base), kind: max(a.kind, b.kind)}
}

func (p *parser) logical(test ir.Expr) ir.Expr {
	return ir.Cast(test, p.irType(p.defaultType(syntax.Logical)))
}

func (p *parser) unary(op string, x *value) *value {
	switch {
	case op == "+" && x.isNumeric():
		return p.converted(x, x.dataType)
	case op == "-" && x.isNumeric():
		return p.elementwise(x.dataType, func(x ...ir.Expr) ir.Expr { return ir.Apply(ir.Neg, x[0]) }, x)
	case op == ".not." && x.base == syntax.Logical:
		return p.elementwise(x.dataType, func(x ...ir.Expr) ir.Expr { return ir.Cast(ir.Apply(ir.Not, asTest(x[0])), x[0].Type()) }, x)
	}
	return p.definedOperator(op, x)
}

// operation lowers a binary operation. Programs rely on gfortran to skip the right side of .and. or .or. once the
// left has settled the answer, though the standard does not promise that:
//
//	present(x) .and. f(x)    becomes    holds = present(x); if (holds) holds = f(x)
func (p *parser) operation(e *syntax.Binary) *value {
	x := p.expr(e.X)
	var y *value
	code := p.capture(func() { y = p.expr(e.Y) })
	op := connectives[e.Op]
	areTruths := x.base == syntax.Logical && y.base == syntax.Logical && x.rank()+y.rank() == 0
	if op != ir.And && op != ir.Or || !areTruths || !p.maySkip(code, e.X) {
		p.block.Add(code.Stmts...)
		return p.binary(e.Op, x, y)
	}
	t := dataType{base: syntax.Logical, kind: max(x.kind, y.kind)}
	holds := p.accumulator("holds", ir.Cast(x.expr(), p.irType(t)))
	unsettled := holds
	if op == ir.Or {
		unsettled = ir.Apply(ir.Not, holds)
	}
	p.when(unsettled, func() {
		p.block.Add(code.Stmts...)
		p.set(holds, y.expr())
	})
	return scalar(t, holds)
}

// maySkip reports whether the statements of a right operand are to run only if it is needed. A few plain reads
// are cheaper than a branch, unless the left operand asks whether their data exists.
func (p *parser) maySkip(right *ir.Block, left syntax.Expr) bool {
	if ir.Has[*ir.Call](right) {
		return p.options.ShortCircuits
	}
	named := map[string]bool{}
	if len(right.Stmts) > 0 {
		addNames(named, left)
	}
	return named["present"] || named["allocated"] || named["associated"]
}

func (p *parser) binary(op string, x, y *value) *value {
	if x.rank() > 0 && y.rank() > 0 && x.rank() != y.rank() {
		return p.definedOperator(op, x, y)
	}
	numbers := x.isNumeric() && y.isNumeric()
	if operation, ok := arithmetic[op]; ok && numbers {
		t := p.common(x.dataType, y.dataType)
		return p.elementwise(t, func(e ...ir.Expr) ir.Expr {
			return ir.Arith(operation, p.operand(e[0], x.dataType, t), p.operand(e[1], y.dataType, t))
		}, x, y)
	} else if operation, ok := comparisons[op]; ok && numbers {
		t := p.common(x.dataType, y.dataType)
		return p.elementwise(p.defaultType(syntax.Logical), func(e ...ir.Expr) ir.Expr {
			return p.logical(ir.Compare(operation, p.convert(e[0], x.dataType, t), p.convert(e[1], y.dataType, t)))
		}, x, y)
	} else if ok && x.base == syntax.Character && y.base == syntax.Character {
		return p.elementwise(p.defaultType(syntax.Logical), func(e ...ir.Expr) ir.Expr { return p.logical(p.compareText(operation, e[0], e[1])) }, x, y)
	} else if operation, ok := connectives[op]; ok && x.base == syntax.Logical && y.base == syntax.Logical {
		t := dataType{base: syntax.Logical, kind: max(x.kind, y.kind)}
		return p.elementwise(t, func(e ...ir.Expr) ir.Expr { return connect(operation, e[0], e[1], p.irType(t)) }, x, y)
	} else if op == "**" && numbers {
		t := p.common(x.dataType, y.dataType)
		return p.elementwise(t, func(e ...ir.Expr) ir.Expr { return p.power(p.convert(e[0], x.dataType, t), e[1], y.dataType, t) }, x, y)
	} else if op == "//" && x.base == syntax.Character && y.base == syntax.Character {
		return p.concatenate(x, y)
	}
	return p.definedOperator(op, x, y)
}

// operand converts one side of an operation. A real beside a complex number stays real, which halves the work.
func (p *parser) operand(e ir.Expr, from, to dataType) ir.Expr {
	if to.base == syntax.Complex && from.base != syntax.Complex {
		to.base = syntax.Real
	}
	return p.convert(e, from, to)
}

func connect(op ir.Op, x, y ir.Expr, t ir.Type) ir.Expr {
	switch op {
	case ir.Eq:
		return ir.Cast(ir.Compare(op, ir.Cast(x, t), ir.Cast(y, t)), t)
	case ir.BitXor:
		return ir.Arith(op, ir.Cast(x, t), ir.Cast(y, t))
	}
	return ir.Cast(ir.Logical(op, asTest(x), asTest(y)), t)
}

func (p *parser) definedOperator(op string, operands ...*value) *value {
	args := make([]actual, len(operands))
	var types []string
	for i, v := range operands {
		args[i].value, types = v, append(types, v.String())
	}
	specific := p.choose(p.lookup("operator("+op+")").specifics, args)
	if specific == nil && operands[0].derived != nil && operands[0].derived.hasProcedures {
		p.refuse("the type-bound operator '%s'", op)
	} else if specific == nil {
		p.fail("'%s' cannot apply to %s", op, strings.Join(types, " and "))
	}
	return p.call(specific, args, true)
}

func (p *parser) power(x, exponent ir.Expr, of, t dataType) ir.Expr {
	if of.base != syntax.Integer {
		return p.maths(prim.Pow, t, x, p.convert(exponent, of, t))
	}
	unit := ir.Number(1, x.Type())
	n, fixed := ir.ConstOf(exponent)
	if base, known := ir.ConstOf(x); known && fixed {
		power := int64(1)
		for i := int64(0); i < min(max(n, -n), mostProducts+n&1); i++ {
			power *= base
		}
		if n < 0 && power*power != 1 {
			power = 0
		}
		return ir.Number(power, x.Type())
	}
	switch {
	case fixed && 0 <= n && n <= mostProducts:
		return p.product(x, n)
	case fixed && -mostProducts <= n && n < 0:
		return ir.Arith(ir.Div, unit, p.product(x, -n))
	case t.base == syntax.Real && t.kind < 16 && of.kind <= 4:
		return p.maths(prim.Powi, t, x, ir.Cast(exponent, ir.Int))
	}
	count := p.hold(ir.Cast(exponent, ir.Long))
	negative := ir.Compare(ir.Lt, count, zero)
	power, square, left := p.accumulator("power", unit), p.accumulator("square", x), p.accumulator("left", ir.Choose(negative, ir.Apply(ir.Neg, count), count))
	if t.base == syntax.Integer { // a negative power is 0, unless of 1 or -1
		p.when(negative, func() { p.set(square, ir.Arith(ir.Div, unit, square)) })
	}
	p.block.Add(&ir.While{Cond: left, Body: p.capture(func() {
		p.when(ir.Arith(ir.BitAnd, left, one), func() { p.set(power, ir.Arith(ir.Mul, power, square)) })
		p.set(left, ir.Arith(ir.Shr, left, one))
		p.when(left, func() { p.set(square, ir.Arith(ir.Mul, square, square)) })
	})})
	if t.base == syntax.Integer {
		return power
	}
	return ir.Choose(negative, ir.Arith(ir.Div, unit, power), power)
}

func (p *parser) product(x ir.Expr, n int64) ir.Expr {
	switch n {
	case 0:
		return ir.Number(1, x.Type())
	case 1:
		return x
	}
	if x = p.share(x); n%2 == 1 {
		return ir.Arith(ir.Mul, p.product(x, n-1), x)
	}
	return p.product(ir.Arith(ir.Mul, x, x), n/2)
}

// maths calls a function of C's library, in its form for one type.
func (p *parser) maths(id prim.ID, t dataType, args ...ir.Expr) ir.Expr {
	p.needLibraryForm(id, t)
	if twin := id.Info().ForComplex; t.base == syntax.Complex && twin != prim.None {
		id = twin
	}
	return ir.Invoke(id, p.irType(t), args...)
}

// needLibraryForm refuses a function of a kind of real that C's library lacks.
func (p *parser) needLibraryForm(id prim.ID, t dataType) {
	if t.kind != 4 && t.kind != 8 && t.kind != 10 {
		p.refuse("'%s' of a %s", id, t)
	}
}

func (p *parser) makeComplex(t dataType, re, im *value) *value {
	part := dataType{base: syntax.Real, kind: t.kind}
	return p.elementwise(t, func(x ...ir.Expr) ir.Expr {
		return ir.Invoke(prim.MakeComplex, p.irType(t), p.convert(x[0], re.dataType, part), p.convert(x[1], im.dataType, part))
	}, re, im)
}

package build

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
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

// Logical makes a default logical of a test.
func (bd *Builder) Logical(test ir.Expr) ir.Expr {
	return ir.Cast(test, bd.Types.IRType(bd.Types.DefaultType(syntax.Logical)))
}

// IntrinsicUnary applies an operator of the language's own, or gives nil if none suits the operand.
func (bd *Builder) IntrinsicUnary(op string, x *sema.Value) *sema.Value {
	switch {
	case op == "+" && x.IsNumeric():
		return bd.Converted(x, x.DataType)
	case op == "-" && x.IsNumeric():
		return bd.Elementwise(x.DataType, func(x ...ir.Expr) ir.Expr { return ir.Apply(ir.Neg, x[0]) }, x)
	case op == ".not." && x.Base == syntax.Logical:
		return bd.Elementwise(x.DataType, func(x ...ir.Expr) ir.Expr {
			return ir.Cast(ir.Apply(ir.Not, arith.AsTest(x[0])), x[0].Type())
		}, x)
	}
	return nil
}

// Binary applies an operator of the language's own, and fails if none suits the operands.
func (bd *Builder) Binary(op string, x, y *sema.Value) *sema.Value {
	result := bd.IntrinsicBinary(op, x, y)
	if result == nil {
		bd.Fail("'%s' cannot apply to %s and %s", op, x, y)
	}
	return result
}

// IntrinsicBinary applies an operator of the language's own, or gives nil if none suits the operands.
func (bd *Builder) IntrinsicBinary(op string, x, y *sema.Value) *sema.Value {
	switch {
	case x.Rank() > 0 && y.Rank() > 0 && x.Rank() != y.Rank():
		return nil
	case x.IsNumeric() && y.IsNumeric():
		return bd.onNumbers(op, x, y)
	case x.Base == syntax.Character && y.Base == syntax.Character:
		return bd.onStrings(op, x, y)
	case IsIEEEClass(x) && IsIEEEClass(y) && (op == "==" || op == "/="):
		return bd.onNumbers(op, bd.NumberOfClass(x), bd.NumberOfClass(y))
	}
	operation, isConnective := connectives[op]
	if !isConnective || x.Base != syntax.Logical || y.Base != syntax.Logical {
		return nil
	}
	t := sema.DataType{Base: syntax.Logical, Kind: max(x.Kind, y.Kind)}
	return bd.Elementwise(t, func(e ...ir.Expr) ir.Expr {
		return Connect(operation, e[0], e[1], bd.Types.IRType(t))
	}, x, y)
}

func (bd *Builder) onNumbers(op string, x, y *sema.Value) *sema.Value {
	t := bd.Types.Common(x.DataType, y.DataType)
	if operation, ok := arithmetic[op]; ok {
		return bd.Elementwise(t, func(e ...ir.Expr) ir.Expr {
			return ir.Arith(operation, bd.operand(e[0], x.DataType, t), bd.operand(e[1], y.DataType, t))
		}, x, y)
	}
	if operation, ok := comparisons[op]; ok {
		return bd.Elementwise(bd.Types.DefaultType(syntax.Logical), func(e ...ir.Expr) ir.Expr {
			return bd.Logical(ir.Compare(operation, bd.Convert(e[0], x.DataType, t), bd.Convert(e[1], y.DataType, t)))
		}, x, y)
	}
	if op == "**" {
		return bd.Elementwise(t, func(e ...ir.Expr) ir.Expr {
			return bd.power(bd.Convert(e[0], x.DataType, t), e[1], y.DataType, t)
		}, x, y)
	}
	return nil
}

func (bd *Builder) onStrings(op string, x, y *sema.Value) *sema.Value {
	if operation, ok := comparisons[op]; ok {
		return bd.Elementwise(bd.Types.DefaultType(syntax.Logical), func(e ...ir.Expr) ir.Expr {
			return bd.Logical(bd.compareText(operation, e[0], e[1]))
		}, x, y)
	}
	if op == "//" {
		return bd.concatenate(x, y)
	}
	return nil
}

// operand converts one side of an operation. A real beside a complex number stays real, which halves the work.
func (bd *Builder) operand(e ir.Expr, from, to sema.DataType) ir.Expr {
	if to.Base == syntax.Complex && from.Base != syntax.Complex {
		to.Base = syntax.Real
	}
	return bd.Convert(e, from, to)
}

// Connect applies a logical operator, where Eq stands for .eqv. and BitXor for .neqv.
func Connect(op ir.Op, x, y ir.Expr, t ir.Type) ir.Expr {
	switch op {
	case ir.Eq:
		return ir.Cast(ir.Compare(op, ir.Cast(x, t), ir.Cast(y, t)), t)
	case ir.BitXor:
		return ir.Arith(op, ir.Cast(x, t), ir.Cast(y, t))
	}
	return ir.Cast(ir.Logical(op, arith.AsTest(x), arith.AsTest(y)), t)
}

func (bd *Builder) power(x, exponent ir.Expr, of, t sema.DataType) ir.Expr {
	if of.Base != syntax.Integer {
		return bd.Maths(prim.Pow, t, x, bd.Convert(exponent, of, t))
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
		return bd.Product(x, n)
	case fixed && -mostProducts <= n && n < 0:
		return ir.Arith(ir.Div, unit, bd.Product(x, -n))
	case t.Base == syntax.Real && t.Kind < 16 && of.Kind <= 4:
		return bd.Maths(prim.Powi, t, x, ir.Cast(exponent, ir.Int))
	}
	count := bd.Hold(ir.Cast(exponent, ir.Long))
	negative := ir.Compare(ir.Lt, count, arith.Zero)
	power := bd.Accumulator("power", unit)
	square := bd.Accumulator("square", x)
	left := bd.Accumulator("left", ir.Choose(negative, ir.Apply(ir.Neg, count), count))
	if t.Base == syntax.Integer { // a negative power is 0, unless of 1 or -1
		bd.When(negative, func() { bd.Set(square, ir.Arith(ir.Div, unit, square)) })
	}
	bd.Block.Add(&ir.While{Cond: left, Body: bd.Capture(func() {
		bd.When(ir.Arith(ir.BitAnd, left, arith.One), func() { bd.Set(power, ir.Arith(ir.Mul, power, square)) })
		bd.Set(left, ir.Arith(ir.Shr, left, arith.One))
		bd.When(left, func() { bd.Set(square, ir.Arith(ir.Mul, square, square)) })
	})})
	if t.Base == syntax.Integer {
		return power
	}
	return ir.Choose(negative, ir.Arith(ir.Div, unit, power), power)
}

// Product raises a number to a power that is not negative, by squaring.
func (bd *Builder) Product(x ir.Expr, n int64) ir.Expr {
	switch n {
	case 0:
		return ir.Number(1, x.Type())
	case 1:
		return x
	}
	x = bd.Share(x)
	if n%2 == 1 {
		return ir.Arith(ir.Mul, bd.Product(x, n-1), x)
	}
	return bd.Product(ir.Arith(ir.Mul, x, x), n/2)
}

// Maths calls a function of C's library, in its form for one type.
func (bd *Builder) Maths(id prim.ID, t sema.DataType, args ...ir.Expr) ir.Expr {
	bd.NeedLibraryForm(id, t)
	if twin := id.Info().ForComplex; t.Base == syntax.Complex && twin != prim.None {
		id = twin
	}
	return ir.Invoke(id, bd.Types.IRType(t), args...)
}

// NeedLibraryForm refuses a function of a kind of real that C's library lacks.
func (bd *Builder) NeedLibraryForm(id prim.ID, t sema.DataType) {
	if t.Kind != 4 && t.Kind != 8 && t.Kind != 10 {
		bd.Refuse("'%s' of a %s", id, t)
	}
}

// MakeComplex joins real and imaginary parts.
func (bd *Builder) MakeComplex(t sema.DataType, re, im *sema.Value) *sema.Value {
	part := sema.DataType{Base: syntax.Real, Kind: t.Kind}
	return bd.Elementwise(t, func(x ...ir.Expr) ir.Expr {
		return ir.Invoke(prim.MakeComplex, bd.Types.IRType(t), bd.Convert(x[0], re.DataType, part),
			bd.Convert(x[1], im.DataType, part))
	}, re, im)
}

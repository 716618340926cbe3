package ir

// Expr is an expression. It has no effects, and is never changed once built.
type Expr interface{ Type() Type }

// IntConst is an integer, or a pointer with a fixed value.
type IntConst struct {
	Value int64 // wrapped to T; the bits of an unsigned 64-bit value
	T     Type
}

// RealConst is a real constant.
type RealConst struct {
	Digits string // a C literal with no suffix, so that no precision is lost
	T      *Basic
}

// String is a constant array of characters, with its terminator.
type String struct {
	Units []uint32
	T     *Array
}

// Ref is a variable, as a place.
type Ref struct{ Var *Var }

// Index is element I of the array X, or the element I places after where the pointer X points.
type Index struct{ X, I Expr }

// Member is a field of a struct.
type Member struct {
	X     Expr
	Field *Field
}

// Part is the real or imaginary part of a complex number.
type Part struct {
	X    Expr
	Imag bool
}

// AddressOf is the address of a place.
type AddressOf struct {
	X Expr
	T *Pointer
}

// Op is an operator.
type Op int

// The operators. And and Or evaluate their right operand only if they need it; Min and Max give the
// right operand unless the left is strictly beyond it.
const (
	Add Op = iota
	Sub
	Mul
	Div
	Rem
	Shl
	Shr
	BitAnd
	BitOr
	BitXor
	Min
	Max
	Eq
	Ne
	Lt
	Le
	Gt
	Ge
	And
	Or
	Neg
	Not
	BitNot
)

func (op Op) String() string {
	return [...]string{"+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^", "min", "max",
		"==", "!=", "<", "<=", ">", ">=", "&&", "||", "-", "!", "~"}[op]
}

// IsComparison reports whether op is one of Eq to Ge.
func (op Op) IsComparison() bool { return Eq <= op && op <= Ge }

// Mirrored gives the comparison that holds with the operands swapped.
func (op Op) Mirrored() Op { return [...]Op{Eq, Ne, Gt, Ge, Lt, Le}[op-Eq] }

// Negated gives the opposite comparison of integers.
func (op Op) Negated() Op { return [...]Op{Ne, Eq, Ge, Gt, Le, Lt}[op-Eq] }

// Unary applies Neg, Not or BitNot.
type Unary struct {
	Op Op
	X  Expr
	T  Type
}

// Binary applies an operator to operands of one type. The exceptions are shifts, And and Or, and a
// real operand beside a complex one.
type Binary struct {
	Op   Op
	X, Y Expr
	T    Type
}

// Convert changes a scalar's type.
type Convert struct {
	X Expr
	T Type
}

// Select evaluates Then if Cond is not zero, and otherwise Else.
type Select struct{ Cond, Then, Else Expr }

// FuncAddress is the address of a function of the lowered program.
type FuncAddress struct{ Func *Func }

// Type implements Expr.
func (e *FuncAddress) Type() Type { return PointerTo(e.Func.Type) }

// Type implements Expr.
func (e *IntConst) Type() Type { return e.T }

// Type implements Expr.
func (e *RealConst) Type() Type { return e.T }

// Type implements Expr.
func (e *String) Type() Type { return e.T }

// Type implements Expr.
func (e *Ref) Type() Type { return e.Var.Type }

// Type implements Expr.
func (e *Index) Type() Type { return ElemOf(e.X.Type()) }

// Type implements Expr.
func (e *Member) Type() Type { return e.Field.Type }

// Type implements Expr.
func (e *Part) Type() Type { return e.X.Type().(*Basic).Part }

// Type implements Expr.
func (e *AddressOf) Type() Type { return e.T }

// Type implements Expr.
func (e *Unary) Type() Type { return e.T }

// Type implements Expr.
func (e *Binary) Type() Type { return e.T }

// Type implements Expr.
func (e *Convert) Type() Type { return e.T }

// Type implements Expr.
func (e *Select) Type() Type { return e.Then.Type() }

// MayTrap reports whether e itself, apart from its operands, can fault.
func MayTrap(e Expr) bool {
	_, loads := e.(*Index)
	b, ok := e.(*Binary)
	if !ok || b.Op != Div && b.Op != Rem {
		return loads
	}
	divisor, fixed := ConstOf(b.Y)
	return !fixed || divisor == 0
}

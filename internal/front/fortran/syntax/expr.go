package syntax

import "gangway/internal/diag"

// Token is a name, a literal or an operator. Names, and operators such as .and., are in lower case.
type Token struct {
	Text string
	Pos  diag.Pos
}

// Expr is an expression, not yet typed. One read from a module file has no position.
type Expr interface{ Position() diag.Pos }

// At is where an expression starts.
type At struct{ Pos diag.Pos }

// Position implements Expr.
func (a At) Position() diag.Pos { return a.Pos }

// Name is a name, in lower case.
type Name struct {
	At
	Name string
}

// Literal is a constant of an intrinsic type.
type Literal struct {
	At
	Base Base
	// Text is an integer's digits, in decimal; a real's digits with any exponent letter in lower case,
	// or from a module file a C literal that may be hexadecimal, "inf" or "nan"; ".true." or ".false.";
	// or the bytes of a string, with no quotes or escapes. Only a module file's numbers have a sign.
	Text string
	Kind Expr // or nil
	BOZ  bool // Text is the decimal value of an unsigned 64-bit pattern
	// Hollerith is set for a string written as 3habc.
	Hollerith bool
}

// ComplexValue is (Re, Im).
type ComplexValue struct {
	At
	Re, Im Expr
}

// Apply is X(Args): a call, a structure constructor, an element, a section or a substring.
type Apply struct {
	At
	X    Expr
	Args []Arg
}

// Arg is one item in parentheses. Its value may be a *Range or a *Star.
type Arg struct {
	Keyword string
	Value   Expr
}

// Range is Low:High:Step, any of which may be nil.
type Range struct {
	At
	Low, High, Step Expr
}

// Star is a lone *.
type Star struct{ At }

// Component is X%Name.
type Component struct {
	At
	X    Expr
	Name string
}

// Unary applies "+", "-", ".not." or a defined operator.
type Unary struct {
	At
	Op string
	X  Expr
}

// Binary applies an operator. Comparisons are always spelt "==", "/=", "<", "<=", ">" and ">=", and .xor.
// is ".neqv.".
type Binary struct {
	At
	Op   string
	X, Y Expr
}

// Paren is an expression in parentheses, which is a value and no longer a variable.
type Paren struct {
	At
	X Expr
}

// Constructor is [Type :: Items].
type Constructor struct {
	At
	Type  *TypeSpec // or nil
	Items []Expr
}

// ImpliedDo is (Items, Control), in a constructor or an output list.
type ImpliedDo struct {
	At
	Items []Expr
	Control
}

// Control is Var = Start, End, Step; or the triplet of a forall or do concurrent.
type Control struct {
	Var              *Name
	Start, End, Step Expr // Step may be nil
}

package ir

import "gangway/internal/diag"

// Storage says where a variable lives.
type Storage int

// The kinds of Storage.
const (
	Local     Storage = iota // automatic, and named by the user
	Temporary                // automatic, and made by the compiler
	Global                   // static in the host program; kernels reach it through an address
	Static                   // declared static in a region, so it lives with the kernels
)

// Var is a variable. A function whose address is taken is a Global of a Signature type.
type Var struct {
	Name     string
	Type     Type
	Pos      diag.Pos
	Storage  Storage
	Quals    Quals
	MinAlign int64
	// Escapes is set when host code takes the address, or names the variable itself in a data clause.
	Escapes bool
	// Declared is set when a declare directive gives a Global a device copy.
	Declared bool
	// Targeting says what Fortran promises of the variable and pointers.
	Targeting Targeting
	// IsMember is set for a pointer to the member of a struct that Name spells. Messages speak of the member.
	IsMember bool
	// Value is set for a value that only host code can compute, such as the argument of num_gangs.
	// A routine that uses one lists it among its Globals, and gets the value itself.
	Value HostExpr
	// Lowers holds the lower bounds of a Fortran array, or of the one that it points at, for messages.
	Lowers []Expr
}

// Targeting is a variable's side in Fortran's rule that a pointer leads only to a target.
type Targeting int

// The sides.
const (
	NoPromise Targeting = iota
	NeverTarget
	LeadsToTargets
)

// NewTemp makes a variable for the compiler's own use.
func NewTemp(name string, t Type) *Var { return &Var{Name: name, Type: t, Storage: Temporary} }

// Twin makes an automatic variable like v.
func (v *Var) Twin() *Var {
	twin := &Var{Name: v.Name, Type: v.Type, Pos: v.Pos, Quals: v.Quals &^ Const, MinAlign: v.MinAlign, Targeting: v.Targeting, Lowers: v.Lowers}
	if v.Storage == Temporary {
		twin.Storage = Temporary
	}
	return twin
}

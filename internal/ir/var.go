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
	// Confined is set when it Escapes only to the device, so that host code has no way to it but its name.
	Confined bool
	// Pointed is set when the file makes a pointer to it that a region might be handed.
	Pointed bool
	// Declared is set when a declare directive gives a Global a device copy.
	Declared bool
	// Identity, if the language gives one, is that of the variable's storage; for a pointer, of its target.
	Identity *StorageID
	// IsMember is set for a pointer to the member of a struct that Name spells. Messages speak of the member.
	IsMember bool
	// Value is set for a value that only host code can compute, such as the argument of num_gangs.
	// A routine that uses one lists it among its Globals, and gets the value itself.
	Value HostExpr
	// Constant, if not nil, is what that Value is known to be.
	Constant *IntConst
	// WholeTarget is set for a pointer whose language promises that it points at just one object of its element
	// type, and so is never indexed beyond that.
	WholeTarget bool
	// Notation is how messages spell its elements; nil is the default.
	Notation *Notation
	// LowerBounds are the first subscripts of this array, or of the one that it points at, as the user declared them,
	// with the fastest dimension first. Only messages need them: the IR counts every dimension from zero.
	LowerBounds []Expr
}

// NewTemp makes a variable for the compiler's own use.
func NewTemp(name string, t Type) *Var { return &Var{Name: name, Type: t, Storage: Temporary} }

// Twin makes an automatic variable like v.
func (v *Var) Twin() *Var {
	twin := &Var{
		Name: v.Name, Type: v.Type, Pos: v.Pos, Quals: v.Quals &^ Const, MinAlign: v.MinAlign, Identity: v.Identity,
	}
	twin.WholeTarget = v.WholeTarget
	twin.Notation = v.Notation
	twin.LowerBounds = v.LowerBounds
	if v.Identity != nil && !IsPointer(v.Type) { // its storage is its own
		twin.Identity = &StorageID{Sharing: min(v.Identity.Sharing, Target), Whole: twin}
	}
	if v.Storage == Temporary {
		twin.Storage = Temporary
	}
	return twin
}

// HasOnlyItsName reports whether host code has no other way to a variable, and none once its function returns.
func (v *Var) HasOnlyItsName() bool {
	sharesAnArea := v.Identity != nil && v.Identity.Area != nil && !IsPointer(v.Type)
	isAnothers := v.Identity != nil && v.Identity.Sharing == Pointed && IsArray(v.Type) // as a Cray pointee is
	return v.Storage <= Temporary && (!v.Escapes || v.Confined) && !sharesAnArea && !isAnothers
}

// KnownValue gives the constant that a variable's host Value is. The variable may be nil.
func (v *Var) KnownValue() (value int64, ok bool) {
	if v == nil || v.Constant == nil {
		return 0, false
	}
	return v.Constant.Value, true
}

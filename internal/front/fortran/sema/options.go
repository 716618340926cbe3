package sema

import "gangway/internal/front/fortran/syntax"

// Options are the facts about a build that change the meaning of Fortran.
type Options struct {
	syntax.Options
	// IntegerKind, RealKind and DoubleKind are the default kinds: 4, 4 and 8 with no flags.
	IntegerKind, RealKind, DoubleKind int
	// Promoted gives the kind that flags such as -freal-4-real-8 put in place of a real one; and
	// PromotedInteger is set by -finteger-4-integer-8.
	Promoted        map[int]int
	PromotedInteger bool
	// ImplicitNone is set by -fimplicit-none, PackDerived by -fpack-derived, and Static by -fno-automatic.
	ImplicitNone, PackDerived, Static bool
	// LeavesCalls is set by a flag under which generated code cannot be compiled. A source with no directive of its
	// own then keeps its calls as they are.
	LeavesCalls bool
	// NoReallocation is set by -fno-realloc-lhs, under which an assignment never allocates.
	NoReallocation bool
	// StackLimit is the size in bytes beyond which -fmax-stack-var-size makes an array static; or 0.
	StackLimit int64
	// NoUnderscore and SecondUnderscore are set by -fno-underscoring and -fsecond-underscore.
	NoUnderscore, SecondUnderscore bool
	// StandardIntrinsicsOnly is set by a -std that hides GNU's, and DECIntrinsics by -fdec-intrinsic-ints.
	StandardIntrinsicsOnly, DECIntrinsics bool
	// DECFormats is set by -fdec-format-defaults.
	DECFormats bool
	// ShortCircuits is set by -ffrontend-optimize, which -O1 and above imply.
	ShortCircuits bool
	// F2C is set by -ff2c, and Reassociates by -ffast-math and its kin.
	F2C, Reassociates bool
	Presets           Presets
	// Concurrent is chosen by -stdpar.
	Concurrent ConcurrentMode
	// LacksLocality is set for a gfortran that cannot read the locality specifiers of do concurrent.
	LacksLocality bool
	// ModuleFolders are searched in order for module files, and for Gangway's own beside them.
	ModuleFolders []string
}

// ConcurrentMode says where a do concurrent runs that is in no compute construct.
type ConcurrentMode int

// The modes.
const (
	ConcurrentInOrder ConcurrentMode = iota
	ConcurrentOnCores
	ConcurrentOnDevice
)

// Presets are the values that gfortran's -finit flags give to local variables. Each is nil if no flag gives one.
type Presets struct {
	Integer *int64
	Real    *float64
	Logical *bool
	// Character is the code of every letter.
	Character *int64
	// Derived extends them to the components that have no default value.
	Derived bool
}

// AreZero reports whether zeroed memory has the value, if any, that variables of a type start with.
func (s Presets) AreZero(base syntax.Base) bool {
	switch base {
	case syntax.Integer:
		return s.Integer == nil || *s.Integer == 0
	case syntax.Real, syntax.Complex:
		return s.Real == nil || *s.Real == 0
	case syntax.Logical:
		return s.Logical == nil || !*s.Logical
	case syntax.Character:
		return s.Character == nil || *s.Character == 0
	}
	return true
}

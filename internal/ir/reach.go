package ir

// This file has what analysis tells the runtime about the data that a region reaches with no clause.

// Span is the bytes from Low up to High, relative to a pointer, which may be touched if When holds.
type Span struct {
	When, Low, High Expr
	Certainty       Certainty
}

// Certainty is how much is known of a Span, in the order of enum gw_certainty.
type Certainty int

// The degrees of Certainty.
const (
	Possible Certainty = iota // nothing outside it is touched
	Certain                   // both ends are touched, so it lies in one object
	Filled                    // every byte is touched
)

// Members is the part of a struct that a region reaches. The zero value says nothing.
type Members struct {
	// From and To are byte offsets, and Size is that of the whole struct.
	From, To, Size int64
	// Several is set when the bytes hold more than one member, which clauses may have mapped apart.
	Several bool
	// Flexible is set when the region may go on into a flexible array member, which starts at To.
	Flexible bool
}

// Calls is what a region or a routine reaches beyond its arguments, on any device.
type Calls struct {
	// Host is set when it may call a function of the program that has no device version.
	Host bool
	// Outside lists the routines that it calls in other files.
	Outside []*Func
	// Uses lists the globals of a routine that other files can call.
	Uses []GlobalUse
}

// GlobalUse is a routine's use of an item of its unit's Globals.
type GlobalUse struct {
	Item    *Item
	Changes bool
}

// IsFlexible reports whether a field is a flexible array member, or GNU C's array of length 0.
func (f *Field) IsFlexible() bool {
	array, ok := f.Type.(*Array)
	return ok && array.Extent == nil && array.Len <= 0
}

// MayBeAbsent reports whether a routine can do without a mapping of a global: it never changes, or may be empty.
func (v *Var) MayBeAbsent() bool {
	return v.Quals&Const != 0 || IsFunction(v.Type) || IsRunTimeSized(v.Type) || IsSized(v.Type) && SizeOf(v.Type) == 0
}

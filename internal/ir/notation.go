package ir

import "cmp"

// Notation is how a source language spells what messages quote. A front end supplies one, so that no later pass
// needs to know the language.
type Notation struct {
	// Sentinel starts a directive, as "#pragma acc " does.
	Sentinel string
	// Selector stands between a struct and its member. PointerSelector does after a pointer; "" if it is no different.
	Selector, PointerSelector string
	// Listed is set when an element is a(i, j): one list, whose first subscript varies fastest, with each counted from
	// its variable's LowerBounds. Otherwise it is a[j][i], counted from 0.
	Listed bool
	// SectionOpen and SectionClose go around n, to make the section of an array's first n elements.
	SectionOpen, SectionClose string
	// Operators has the reduction operators that are not spelt as Op.String does.
	Operators map[Op]string
	// Unaliasing is the word with which a user can rule out that two arrays overlap.
	Unaliasing string
	// ArrayStatements is set when a statement may stand for loops, which then have no index to go by.
	ArrayStatements bool
}

// DefaultNotation is the IR's own, which is also that of C.
var DefaultNotation = Notation{
	Sentinel:        "#pragma acc ",
	Selector:        ".",
	PointerSelector: "->",
	SectionOpen:     "[0:",
	SectionClose:    "]",
	Unaliasing:      "restrict",
}

// NotationOf gives the notation of the first of some variables that has one, or else the default. They may be nil.
func NotationOf(vars ...*Var) *Notation {
	for _, v := range vars {
		if v != nil && v.Notation != nil {
			return v.Notation
		}
	}
	return &DefaultNotation
}

// Selection gives what a member is selected from, as the user wrote it, and the selector that follows that.
func (e *Member) Selection() (whole Expr, selector string) {
	notation := cmp.Or(e.X.Type().(*Struct).Notation, &DefaultNotation)
	target, isElement := e.X.(*Index)
	if isElement && notation.PointerSelector != "" && IsPointer(target.X.Type()) && IsConst(target.I, 0) {
		return target.X, notation.PointerSelector
	}
	return e.X, notation.Selector
}

// Section spells the section of an array's first n elements, without the array's name.
func (n *Notation) Section(length string) string { return n.SectionOpen + length + n.SectionClose }

// Operator spells a reduction's operator as a clause does.
func (n *Notation) Operator(r Reduction) string {
	if r.Logical {
		return ".neqv."
	}
	if name, differs := n.Operators[r.Op]; differs {
		return name
	}
	return r.Op.String()
}

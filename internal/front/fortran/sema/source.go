// Package sema answers questions about a source's declarations. It checks nothing unasked, since gfortran checks the
// source too, and most of that is host code.
//
// A [Source] has four parts, of which each builds on those before:
//
//   - [Names] finds what a name means in a [Scope], and reads module files for that.
//   - [Types] gives a [DataType] for a declaration, evaluates constants, and lays out derived types as gfortran does.
//   - [Procedures] chooses the specific procedure of a generic one, knows the intrinsics' names, and gives link names.
//   - [Variables] tells where a variable is stored, and who else may see it.
//
// A [Value] is a typed expression of any rank; the packages above this one make them. A question that has no answer
// fails through the source's fault.Cursor.
package sema

import (
	"crypto/sha256"
	"fmt"

	"gangway/internal/diag"
	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/fault"
	"gangway/internal/front/fortran/sidefile"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A Source is one parsed file, with the parts that answer questions about its declarations.
type Source struct {
	*fault.Cursor
	Options Options
	File    *syntax.File
	// Unit is the IR that is being made of it.
	Unit *ir.Unit
	// Rules applies OpenACC's own rules to its directives.
	Rules *acc.File
	// Side is what it and the modules that it uses say of devices.
	Side *sidefile.File
	// Evaluator must be set before any type is asked for.
	Evaluator Evaluator

	Names      *Names
	Types      *Types
	Procedures *Procedures
	Variables  *Variables
}

// NewSource prepares to answer questions about a file. Nothing is looked up until it is asked for.
func NewSource(file *syntax.File, options Options, log *diag.Log) *Source {
	unit := &ir.Unit{ID: fmt.Sprintf("%.8x", sha256.Sum256([]byte(file.Text)))}
	unit.QuickComplex = true // Fortran has no Annex G
	source := &Source{
		Cursor:  fault.NewCursor(log),
		Options: options,
		File:    file,
		Unit:    unit,
		Rules:   acc.NewFile(unit, &language, log),
		Side:    sidefile.New(),
	}
	source.Names = newNames(source)
	source.Types = newTypes(source)
	source.Procedures = newProcedures(source)
	source.Variables = newVariables(source)
	return source
}

// An Evaluator reads the expressions that declarations hold, such as kinds and bounds. A constant expression may use
// most of the language, so it is lowered like any other, and the IR folds it. Its statements are thrown away.
type Evaluator interface {
	Evaluate(syntax.Expr) *Value
	// EvaluateScalar fails for an array.
	EvaluateScalar(syntax.Expr) *Value
	// HasIntrinsic reports whether an intrinsic function can be lowered.
	HasIntrinsic(name string) bool
}

// Package acc holds OpenACC's rules, once for every base language: what each directive and clause means in the IR, and
// what is allowed where.
//
// A front end makes one [File] for a source, from a [Language] that describes it. For each directive it gets a
// [Builder], to which it lends [Arguments], the reader of the expressions and variables in clauses. It keeps the
// innermost [Construct] as it walks the code, and calls [File.Finish] once the unit's IR is whole.
package acc

import (
	"gangway/internal/diag"
	"gangway/internal/directive"
	"gangway/internal/ir"
)

// Language is what OpenACC's rules, and the messages about them, need to know of a base language.
type Language struct {
	Notation *ir.Notation

	// These are words for messages.
	Loop         string // the keyword of a loop
	CountedLoop  string // the form of a loop that has a trip count
	Member       string // such as "a member of a struct"
	Procedure    string // such as "function"
	OuterDeclare string // a declare directive outside any procedure
	Linkable     string // what a link clause may name inside a procedure
	// AtomicForms lists the statements that each form of atomic allows.
	AtomicForms map[directive.Name]string

	// SharesTypes is set when the IR's names for types are the language's own, so that messages may quote them.
	SharesTypes bool
	// AtomicIntrinsics is set when an atomic update may apply an intrinsic procedure. The IR of such an update does
	// not show whether the source had a standard form.
	AtomicIntrinsics bool
	// DeviceVariables is set when deviceptr names the data itself, and not a pointer to it.
	DeviceVariables bool
	// SeparateMembers is set when the front end can treat a member as a variable of its own. Then a clause on a member
	// says nothing of the whole, and declare can map whatever it names.
	SeparateMembers bool
}

// Arguments reads the arguments of one directive's clauses, in the scope of that directive. Each method logs its
// own errors, and then returns a zero value.
type Arguments interface {
	// HostInteger and HostCondition read expressions that host code evaluates; a condition is 0 or 1.
	// An integer comes with its value as a Long, if that is a constant.
	HostInteger(directive.Argument) (ir.HostExpr, *ir.IntConst)
	HostCondition(directive.Argument) ir.HostExpr
	// Integer reads an expression that device code evaluates, as a Long.
	Integer(directive.Argument) ir.Expr
	// Item reads an argument of a data clause, and Subject describes what such an item names.
	Item(directive.Argument, ir.Action) *ir.Item
	Subject(*ir.Item) Subject
	// Datum reads an argument of private, firstprivate or reduction.
	Datum(directive.Argument) *ir.Datum
	// Window reads an argument of cache. It has no Lengths unless those are constants, and is nil in host code.
	Window(directive.Argument) *ir.Window
	// Bound finds the function that a bind clause names.
	Bound(directive.Argument) *ir.Func
}

// Name identifies a variable or a part of one. The front end chooses the keys, which must be comparable.
type Name struct {
	// Own stands for the data itself, and Root for its variable. They are equal for a whole variable.
	Own, Root any
}

// IsPart reports whether the name is that of a member or an element.
func (n Name) IsPart() bool { return n.Own != n.Root }

// Subject is what an item of a data clause names, without its sections.
type Subject struct {
	Name
	// Text is how the user spelt that. IsSection is set if the item goes on to a section.
	Text      string
	IsSection bool
	// IsExtern is set for a variable that a procedure declares but does not define, and IsLinkable for one that a
	// link clause may name there.
	IsExtern, IsLinkable bool
}

// Procedure identifies a function or a subroutine.
type Procedure struct {
	Name   string // for messages
	Symbol string // that of its ir.Func
}

// File is the state of OpenACC's rules in one source file.
type File struct {
	Log *diag.Log
	// Visible holds the data clauses that reach the code being read.
	Visible Visibility

	unit     *ir.Unit
	language *Language
	// loops gives the directive from which each loop construct was built.
	loops    map[*ir.LoopDirective]*Builder
	declared map[declaration]bool
	// routines and onDevice are by symbol.
	routines  map[string]*Routine
	onDevice  map[string]bool
	hasNoHost bool
	orphans   []orphanLoop
	hostCalls []hostCall
}

// NewFile starts a source file, and gives its unit the language's notation.
func NewFile(unit *ir.Unit, language *Language, log *diag.Log) *File {
	unit.Notation = *language.Notation
	return &File{
		Log:      log,
		unit:     unit,
		language: language,
		loops:    map[*ir.LoopDirective]*Builder{},
		declared: map[declaration]bool{},
		routines: map[string]*Routine{},
		onDevice: map[string]bool{},
	}
}

// Finish applies the rules that need all of a file's directives and device code.
func (f *File) Finish() {
	f.warnOfIdleLoops()
	if len(f.routines) == 0 {
		return
	}
	f.checkBindings()
	f.checkHostCalls()
	for _, site := range f.unit.Sites {
		if site.Region != nil {
			f.checkDeviceCode(site.Region.Body, devicePlace{inRegion: true})
		}
	}
	for _, routine := range f.unit.Funcs {
		f.checkDeviceCode(routine.Body, devicePlace{routine: f.routines[routine.Symbol]})
	}
}

// Package syntax reads Fortran source, in either form, into a tree.
//
// It resolves no name and reports no fault of the language: gfortran does that. What it cannot read
// becomes an Other statement or an Unreadable entity, which matters only if a region uses it.
package syntax

import "gangway/internal/diag"

// Options are the flags that change how a source reads.
type Options struct {
	Fixed bool
	// LineLength is the last column of fixed form; 0 is no limit.
	LineLength int
	// OpenMP makes `!$ ` lines code. DLines does so for fixed-form lines that start with d.
	OpenMP, DLines, Backslash bool
	// ModulePrivate hides what a module does not make public.
	ModulePrivate bool
	// Include gives the file that an include line in another file names.
	Include func(name, from string) (path string, text []byte, err error)
}

// File is a parsed source.
type File struct {
	// Text is the source as gfortran is to see it, with no byte-order mark. It starts with a line marker,
	// and each include line is replaced by its file between line markers. All offsets are into it.
	Text string
	// Source maps offsets to the user's files and lines.
	Source diag.Source
	Units  []*Unit
	// Directives lists every OpenACC directive, wherever it stands, and Strays those that are in no
	// unit's Specification or Body.
	Directives, Strays []*Directive
	// OpenMP lists the lines of the omp directives.
	OpenMP []Span
	// Included lists the paths of the included files.
	Included []string

	statements *cursor // has the tokens of every statement
}

// Span is some of a file's Text. That of a statement starts at its label, or its first character, and
// ends after its last character: before any semicolon, comment, or text past the last column. That of a
// directive is its whole lines, with the last newline.
type Span struct{ From, To int }

// UnitKind is the kind of a Unit.
type UnitKind int

// The kinds of Unit.
const (
	Program UnitKind = iota
	Module
	Submodule
	Subroutine
	Function
	// SeparateBody is `module procedure NAME`, whose interface its ancestors declare.
	SeparateBody
	BlockData
	BlockConstruct
)

// Unit is a scope with declarations: a program unit, a procedure, an interface body or a block construct.
type Unit struct {
	Kind UnitKind
	Name string
	Pos  diag.Pos
	// Host is the unit around this one, or nil. An interface body has one too.
	Host        *Unit
	IsInterface bool
	// Ancestor and Parent are those of a submodule; Parent may be "".
	Ancestor, Parent string

	Uses []*Use
	// Implicit holds the unit's own rules, by letter from a.
	Implicit     [26]*TypeSpec
	ImplicitNone bool
	// Entities holds each name that the specification part declares, or gives any attribute but public or
	// private. It also has the unit's contained procedures, interface bodies, dummies and result.
	Entities map[string]*Entity
	Types    map[string]*DerivedType
	// Generics gives the specific procedures of each generic interface, as entities that Entities has or
	// that have nothing but a name to look up. The keys are names, or such as "operator(+)" with the
	// spellings of Binary, or "assignment(=)".
	Generics map[string][]*Entity
	// Commons lists the members of each common block in order; "" is the blank one.
	Commons map[string][]*Entity
	// Public holds the names, used ones too, whose access is stated; PrivateByDefault settles the rest.
	Public           map[string]bool
	PrivateByDefault bool
	SavesAll         bool
	// Namelists gives the members of each group in its namelist statements.
	Namelists map[string][]string
	// Data lists the sets of its data statements, and Formats has its format statements by label.
	Data    []DataSet
	Formats map[int]Span

	// The rest is that of a procedure. A nil dummy is an alternate return.
	Dummies                                  []*Entity
	Result                                   *Entity
	Elemental, Pure, Recursive, ModulePrefix bool
	// BindC is set by bind(c), and BindName is its name= or nil.
	BindC    bool
	BindName Expr
	HasEntry bool

	// Specification holds the directives before the first executable statement that are `routine` or
	// `declare`, and those of these two kinds at the top of a contains part. Any other directive starts Body.
	Specification []*Directive
	Body          []Stmt
	Contains      []*Unit

	// Head is the first statement, and is empty for a main program that has none. ContainsAt is empty if
	// there is no such statement.
	Head, ContainsAt, End Span
	EndLabel              int
	// SpecificationEnd is the end of its last declaration, or else Head.To.
	SpecificationEnd int
}

// DataSet is Objects / Values / in a data statement, or in a declaration. Values is nil if they cannot be read.
type DataSet struct {
	Objects []Expr
	Values  []DataValue
}

// DataValue is Repeat * Value, of which Repeat may be nil.
type DataValue struct{ Repeat, Value Expr }

// Use is a use statement.
type Use struct {
	Pos             diag.Pos
	Module          string
	Intrinsic, Only bool
	// Names gives the module's name for each local one that the statement lists.
	Names map[string]string
}

// Base is the family of a type.
type Base int

// The families.
const (
	Integer Base = iota
	Real
	Complex
	Logical
	Character
	Derived
	// Unlimited is class(*) or type(*).
	Unlimited
)

// TypeSpec is a type as declared.
type TypeSpec struct {
	Base Base
	// Kind is nil for the default. That of real*8 or complex*16 is the literal 8.
	Kind Expr
	// Double is set for double precision and double complex.
	Double bool
	// Length is a character's: nil for 1, a *Star for assumed, and a *Range for deferred.
	Length Expr
	// Name is a derived type's, to be looked up. A module file gives Definition instead.
	Name       string
	Definition *DerivedType
	Class      bool
}

// Bounds is one dimension as declared. Lower may be nil. Upper is nil for `:`, and a *Star for `*`.
type Bounds struct{ Lower, Upper Expr }

// Attributes is a set of attributes.
type Attributes uint32

// The attributes. An entity with an initial value, or in a data statement, has Save.
const (
	Allocatable Attributes = 1 << iota
	Pointer
	Target
	Contiguous
	Optional
	Value
	IntentIn
	IntentOut // with IntentIn, inout
	Parameter
	Save
	Volatile
	Dummy
	External // also by a procedure statement or an interface body
	Intrinsic
	AssumedRank
	Equivalenced
	InData
	InCommon
	BindC
	// Unreadable is set for what no region can use: a coarray, a parameterized type's
	// object, or a declaration that could not be read.
	Unreadable
	// Automatic is DEC's opposite of Save.
	Automatic
)

// Entity is a variable, constant, component or procedure.
type Entity struct {
	Name string
	Pos  diag.Pos
	// Owner is the unit in whose scope its expressions are written. From a module file it is nil, Module
	// names the module that defines the entity, and Name is its name there.
	Owner  *Unit
	Module string

	Type *TypeSpec // nil if it is implicit, or has none
	Dims []Bounds
	Attributes
	// Init is the value of a parameter, an initial value, or a component's default. That of an enumerator
	// is filled in. One from a module file has only literals, flat constructors, and structure
	// constructors, which are an Apply of the type's Name to every component in order.
	Init   Expr
	Common string
	// Procedure is its body or its interface, if it is a procedure that has either here. Interface is the
	// name in procedure(NAME).
	Procedure *Unit
	Interface string
	// Passing says how a component that is a procedure pointer takes its object.
	Passing Binding
	// CrayPointer is set for a Cray pointee, to the integer that holds its address.
	CrayPointer *Entity
	// Formula is set for a statement function.
	Formula *Formula
}

// Formula is a statement function.
type Formula struct {
	Dummies []string
	Value   Expr
}

// DerivedType is the definition of a type.
type DerivedType struct {
	Name string
	Pos  diag.Pos
	// Owner and Module are as for an Entity.
	Owner  *Unit
	Module string
	// Extends is the parent type, or nil. Components leaves out those that it inherits.
	Extends    *TypeSpec
	Components []*Entity
	// Bindings names its own type-bound procedures, generic ones too. HasFinal is set if it has a final one.
	Bindings []string
	// Specifics holds its specific bindings, and Generics the names of those that each generic one may mean.
	Specifics  map[string]Binding
	Generics   map[string][]string
	HasFinal   bool
	Unreadable bool
}

// Binding is a specific type-bound procedure.
type Binding struct {
	// Procedure is "" in a module file.
	Procedure string
	// Interface has its dummies, or else has nothing but a name to look up in its Owner.
	Interface *Entity
	// Pass names the dummy that takes the object, and is "" for the first.
	Pass                   string
	NoPass, NonOverridable bool
	Deferred               bool
}

// Package random generates valid OpenACC programs whose answers do not depend on their directives.
//
// The model in this file knows no language. Every value in it is a whole number that its type holds
// exactly, so neither the order of a reduction nor a fused multiply-add can change a result.
//
// Generate draws freely on the directives. GenerateNests writes loop nests as numerical programs have
// them, so that the CPU's optimisations apply. GenerateApplication, in the files named app_*, writes
// what surrounds the loops: aliases, routines with side effects, a second file, data directives and queues.
package random

// Program is a sequence of compute regions, after which it prints a digest of each of its Data.
type Program struct {
	Seed      uint64
	Functions []*Function
	Sizes     []*Variable // integers that the compiler cannot see, and that nothing assigns
	Data      []*Variable
	Scratch   []*Variable // declared outside the regions, but meaningless outside the loop that uses them
	Mapping   Mapping     // how Mapped reaches the device
	Mapped    []*Variable // arrays that stay on the device across all the regions
	Regions   []*Region

	*Application // nil unless it is one
}

// Type is the type of a scalar or of an array's elements.
type Type int

// The types, in the order in which arithmetic widens them.
const (
	Int16 Type = iota
	Int32
	Int64
	Float32
	Float64
)

func (t Type) isInteger() bool { return t <= Int64 }

// Storage says how a compiler sees an array.
type Storage int

// The kinds of storage.
const (
	Named  Storage = iota // a variable of constant shape
	Flat                  // a dummy argument of one dimension, with linearised subscripts
	Shaped                // a dummy argument whose extents are known at run time
)

// Guard says which end of an array touches memory that may be neither read nor written.
type Guard int

// The guards.
const (
	Unguarded Guard = iota
	GuardBefore
	GuardAfter
)

// Variable is a scalar, or an array whose subscripts start at 0.
type Variable struct {
	Name    string
	Type    Type
	Extents []int // slowest first; empty for a scalar
	Storage Storage
	Initial int // a scalar's value, or what an array's values are derived from
	Guard   Guard
	Digits  bool // its first values have one digit, not three
	Holes   bool // those above 4 are NaNs instead; nothing writes it, and it has no digest

	ByAddress bool // is a parameter that its function may assign

	// A Flat array may be a view of part of a Pool, which other views may overlap.
	Pool   *Variable
	Offset int

	*Place // nil unless it is part of an application, other than an index

	wide      bool // may hold a sum of many small values, not just one
	fixed     bool // its extents cannot grow to fit a subscript
	written   bool
	reduced   bool // is in a reduction clause
	irregular bool // no compiler could infer the part that is used
}

// Length is the number of elements.
func (v *Variable) Length() int {
	length := 1
	for _, extent := range v.Extents {
		length *= extent
	}
	return length
}

// limit is the greatest magnitude among an array's first values.
func (v *Variable) limit() int {
	if v.Digits {
		return digit
	}
	return 999
}

// Function has either a Result and no side effects, or a last parameter that is ByAddress. One that
// has a Callee may have any effects.
type Function struct {
	Name       string
	Parameters []*Variable
	Body       []Stmt // comes before Result
	Result     Expr
	Type       Type // of Result
	Routine    bool // has a routine directive

	*Callee // nil unless it is part of an application
}

// Mapping is a way to keep data on the device.
type Mapping int

// The mappings.
const (
	Structured Mapping = iota
	Unstructured
)

// Construct names a compute construct.
type Construct string

// The compute constructs.
const (
	Parallel Construct = "parallel"
	Serial   Construct = "serial"
	Kernels  Construct = "kernels"
)

// Region is a compute construct. A size of nil means that its clause is absent.
type Region struct {
	Construct                    Construct
	Combined                     bool // Body is one loop, whose directive joins the construct's
	Gangs, Workers, VectorLength Expr
	Async                        bool // a wait follows
	Queuing                           // no wait follows
	Copy, CopyIn, Present        []*Variable
	Body                         []Stmt
}

// Schedule is the loop clause that says whether iterations may run at once.
type Schedule string

// The schedules. Unstated means Auto in kernels, and Independent elsewhere.
const (
	Unstated    Schedule = ""
	Independent Schedule = "independent"
	Auto        Schedule = "auto"
	Seq         Schedule = "seq"
)

// Directive is a loop directive.
type Directive struct {
	Schedule   Schedule
	Levels     []string // of "gang", "worker" and "vector"
	Collapse   int      // 0 if absent
	Tile       []int    // 0 stands for "*"
	Private    []*Variable
	Reductions []Reduction
}

// Reduction is one reduction clause.
type Reduction struct {
	Op       Op
	Variable *Variable
}

// Stmt is one of *Loop, While, Declare, Assign, Update, If, Jump, Return and Call, or in an application
// also ArrayAssign, Bind, DataDirective and *Region.
type Stmt interface{ stmt() }

// Loop counts from From towards Limit by a positive Step.
type Loop struct {
	Directive         *Directive // may be nil
	Index             *Variable
	DeclaresIndex     bool // otherwise the index is one of Program.Scratch
	From, Limit, Step Expr
	Down, Inclusive   bool
	Concurrent        bool // is Fortran's do concurrent
	Body              []Stmt

	// The generator has made the iterations independent, and a directive says so.
	claimed bool
}

// While repeats its body as long as a condition holds.
type While struct {
	Condition Compare
	Body      []Stmt
}

// Jump leaves the innermost loop, or goes on to its next iteration.
type Jump struct{ Leaves bool }

// Return leaves a function, with a value if it has a Result.
type Return struct{ Value Expr }

// Declare brings a variable into being until the end of the enclosing body.
type Declare struct{ Variable *Variable }

// Assign stores a value, directly or by passing the target to a procedure.
type Assign struct {
	Target Element
	Value  Expr
	ByCall bool
}

// Update is Target = Target Op Value.
type Update struct {
	Target   Element
	Op       Op
	Value    Expr
	Atomic   bool
	Spelling int  // chooses among a language's ways to write it
	SkipsNaN bool // Op is Max or Min, and a Value that is NaN changes nothing
}

// If is a conditional statement.
type If struct {
	Condition  Compare
	Then, Else []Stmt
	Terse      bool // each branch is one Assign to the same target, so C may use its operator
}

func (*Loop) stmt()   {}
func (Declare) stmt() {}
func (Assign) stmt()  {}
func (Update) stmt()  {}
func (If) stmt()      {}
func (While) stmt()   {}
func (Jump) stmt()    {}
func (Return) stmt()  {}
func (Call) stmt()    {}

// Op is a binary operator, spelt as in a reduction clause of C where it can be one.
type Op string

// The operators. Those from And on take only integers.
const (
	Add       Op = "+"
	Subtract  Op = "-"
	Multiply  Op = "*"
	Divide    Op = "/"
	Max       Op = "max"
	Min       Op = "min"
	And       Op = "&"
	Or        Op = "|"
	Xor       Op = "^"
	Remainder Op = "%"
)

// Expr is one of Constant, Element, Binary, Truncate, Convert, Select, Intrinsic, Call and Section.
type Expr interface{ expr() }

// Constant is an Int32.
type Constant int

// Element is a scalar variable, or one element of an array.
type Element struct {
	Variable   *Variable
	Subscripts []Expr
}

// Binary applies an operator other than Max and Min.
type Binary struct {
	Op          Op
	Left, Right Expr
}

// Truncate converts to Int32.
type Truncate struct{ Operand Expr }

// Convert converts to any type.
type Convert struct {
	Type    Type
	Operand Expr
}

// Intrinsic is a function of the language, whose arguments are converted to the Type of its result.
// Only "abs" takes integers. Of the rest, "fmin" and "fmax" ignore a NaN, and "min" and "max" never see one.
type Intrinsic struct {
	Name      string
	Type      Type
	Arguments []Expr
}

// Select is Then if the condition holds, and otherwise Else.
type Select struct {
	Condition  Compare
	Then, Else Expr
}

// Call is the result of a function, or as a statement the effect of one that has none.
type Call struct {
	Function  *Function
	Arguments []Expr
}

func (Constant) expr()  {}
func (Element) expr()   {}
func (Binary) expr()    {}
func (Truncate) expr()  {}
func (Select) expr()    {}
func (Call) expr()      {}
func (Convert) expr()   {}
func (Intrinsic) expr() {}

// Compare is a condition; Relation is "<", "<=", "==" or "!=".
type Compare struct {
	Relation    string
	Left, Right Expr
}

package random

// Application is the part of a Program that GenerateApplication adds. Such a program has Data, Scratch and
// Functions, and its regions are among its Steps.
type Application struct {
	Aliases []*Variable // second names for parts of the Data, which hold throughout the Steps
	Steps   []Stmt
}

// Place says how a variable of an application is declared. All its arrays start at 0, but for an Associate.
type Place struct {
	Kind    Kind
	Home    Home
	Of      Section     // what a Member or an alias is part of; for a routine's Common, the program's own
	Members []*Variable // of a Record or a Common

	Counter  bool // its values are below shortLength, so that they serve as bounds and subscripts
	Target   bool // pointers and dummies may reach it behind its back, as is always so in C
	Declared bool // is in a declare directive, and so on the device throughout
	Const    bool // is a pointer to const in C, which is cast away wherever it is used
}

// Kind is a way to declare a variable.
type Kind int

// The kinds. Those from Pointer to Equivalent are aliases.
const (
	Plain      Kind = iota
	Heap            // an array that is allocated
	Record          // a struct of two scalars and a short array
	Common          // a common block of as many elements
	Member          // of one of those two
	Tiles           // an array of structs, each of which points to one row
	Pointer         // to a scalar or a section
	Dummy           // of the procedure that holds the steps, whose caller passes a part of a global
	Associate       // a name from an associate construct
	Equivalent      // a name from an equivalence statement
)

// Home says where a variable or a function is declared. A function sees the variables of its own home,
// and of those after it.
type Home int

// The homes.
const (
	Local Home = iota // in a procedure; a function there is an internal one
	ThisFile
	OtherFile
)

// Callee is the part of a Function that only applications have.
type Callee struct {
	Home   Home
	Locals []*Variable // in Fortran its loop indices, and its own declaration of the common block
	// Overlapping says that its arguments may share storage with each other and with globals. In Fortran
	// they are then targets, and arrays have assumed shape.
	Overlapping bool
	External    bool // Fortran's callers see no interface
	Defines     bool // it assigns all of its last parameter before it reads any

	effects *effects
}

// Section is Length elements along an array's last dimension. With a Length of 0 it is First alone, which
// without subscripts is the whole of its variable.
type Section struct {
	First          Element
	Length, Stride int
}

func (Section) expr() {}

// ArrayAssign is Fortran's assignment to a section, which reads all of its value before it stores any.
type ArrayAssign struct {
	Target Section
	Value  Expr
}

// Bind gives an alias its meaning for the length of a body.
type Bind struct {
	Alias *Variable
	Body  []Stmt
}

// Queuing has the async and wait clauses of a directive. Queue 0 stands for none.
type Queuing struct {
	Queue int
	Waits []int
}

// DataDirective is data, enter data, exit data, update or wait. Only the first has a Body.
type DataDirective struct {
	Name     string
	Clauses  []DataClause
	Finalize bool
	Queuing
	Body []Stmt
}

// DataClause is a clause with one variable or section.
type DataClause struct {
	Name string
	Item Section
}

func (ArrayAssign) stmt()   {}
func (Bind) stmt()          {}
func (DataDirective) stmt() {}
func (*Region) stmt()       {}

func whole(v *Variable) Section { return Section{First: Element{Variable: v}} }

// parent is the variable that v is declared as a part of, or nil.
func (v *Variable) parent() *Variable {
	if v.Place == nil {
		return nil
	}
	return v.Of.First.Variable
}

// owner is the variable whose storage v names.
func (v *Variable) owner() *Variable {
	for v.parent() != nil {
		v = v.parent()
	}
	return v
}

func (v *Variable) isAlias() bool { return v.Kind >= Pointer }

func (v *Variable) isScalar() bool { return len(v.Extents) == 0 && len(v.Members) == 0 }

// leaves are the scalars and arrays that a variable consists of.
func (v *Variable) leaves() []*Variable {
	if len(v.Members) > 0 {
		return v.Members
	}
	return []*Variable{v}
}

// holdsSameAs reports whether one variable could stand for an element of the other.
func (v *Variable) holdsSameAs(other *Variable) bool {
	return v.Type == other.Type && v.Counter == other.Counter
}

package ir

import (
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/target/prim"
)

// HostExpr is an integer or an address, in the host's language. Only the front end that wrote it
// reads it. "" is none.
type HostExpr string

// Unit is one source file.
type Unit struct {
	// ID makes the unit's symbols differ from those of any other source.
	ID      string
	Sites   []*Site
	Hosts   []*Block `stored:"-"` // the bodies of the host functions that hold regions
	Flow    Flow     `stored:"-"`
	Funcs   []*Func  // the routines with bodies
	Statics []*StaticInit
	// Classes groups, after analysis, the device types that share the Bodies of all those.
	Classes [][]device.Type
	// Exported lists, after analysis, the globals used by routines that other files may call.
	Exported []*Var
	// Notation is that of the messages about it.
	Notation Notation
	// MixesTypes is set when one piece of memory may be used as different types, which C's rules forbid.
	MixesTypes bool
	// Wraps is set when signed arithmetic wraps around.
	Wraps bool
	// QuickComplex is set when the language lets a complex product or quotient that comes out as NaN stay so.
	QuickComplex bool
	// HasByteStrides is set when some array type is InBytes.
	HasByteStrides bool
	// Globals has, after analysis, the implicit items of those. It is no directive, and not among Sites.
	Globals *Site `stored:"-"`
	// Starts is set when the program must call GlobalsSymbol with -1 as it starts.
	Starts bool
	// IsLinked is set for a unit that package link has made. It only gives new kernels to the sites of a source.
	IsLinked bool
}

// StaticInit defines a Static variable by constant assignments; the rest of it is zero.
type StaticInit struct {
	Var    *Var
	Values []*Assign
}

// Func is a function that device code calls.
type Func struct {
	Name   string
	Symbol string // for the linker
	Type   *Signature
	Pos    diag.Pos
	Params []*Var
	Body   *Block // nil if it is in another file
	// Routine is nil if no routine directive applies.
	Routine *Routine
	// Public is set when other files can call this body as a routine.
	Public bool
	// Builtin is set for a function that every target's prelude or compiler declares.
	Builtin bool
	// Primitive says which, for a function of a prelude. Its row of the table then stands for Type.
	Primitive prim.ID
	// Pure is set for a function with no body that changes only what its arguments lead to.
	Pure bool
	// Library is set for one of the system's. It touches only what its arguments point at, and keeps to their const.
	Library bool
	// IsStatement is set for one that holds a statement which only the host can carry out. Name then describes that.
	IsStatement bool
	// Optional is set for an external function whose address is null if no file defines it.
	Optional bool
	// DeviceOnly is set for a routine in another file whose host version takes its arguments in another way.
	DeviceOnly bool
	// IsFamily is set for a function with no body that stands for routines of any number of files, each of which has
	// its Symbol as MemberOf. A call tries them in turn, and gives 1 as soon as one does; or else 0.
	IsFamily bool
	MemberOf string
	// Source is, for an entry of lowered code or a GPU's import, the Symbol of the routine for which it stands.
	Source string
	// IsWidest is set for a function that only a processor with the widest vectors can run.
	IsWidest bool
	// Outlined is set for a function that must not be inlined, because its address is taken too.
	Outlined bool
	// Bodies holds, after analysis, the planned body for each device type.
	Bodies map[device.Type]*Block
	// Globals lists, after analysis, the globals that the body and its callees use.
	Globals []*Var
	// Calls is set, after analysis, if it is Public.
	Calls *Calls
	// Memory says, in a function lowered for a GPU, where its data is.
	Memory *Memory
}

// Routine is a routine directive.
type Routine struct {
	Levels PerDevice[Levels] // 0 for seq
	// Inferred is set when the directive names no level, which leaves it to the body.
	Inferred bool
	Bind     PerDevice[*Func]
	NoHost   bool
}

// Directive is the kind of a Site, in the order of enum gw_directive.
type Directive int

// The directives that call the runtime.
const (
	Parallel Directive = iota
	Serial
	Kernels
	Data
	EnterData
	ExitData
	Update
	HostData
	Declare
	Wait
	Init
	Shutdown
	Set
)

func (d Directive) String() string {
	return [...]string{"parallel", "serial", "kernels", "data", "enter_data", "exit_data", "update",
		"host_data", "declare", "wait", "init", "shutdown", "set"}[d]
}

// Site is a directive that calls the runtime.
type Site struct {
	Directive Directive
	Pos, End  diag.Pos
	Function  string
	Items     []*Item
	Queues    PerDevice[Queue]
	If, Self  HostExpr
	// DeviceNum, DefaultAsync and DeviceTypes belong to init, shutdown and set.
	DeviceNum, DefaultAsync HostExpr
	DeviceTypes             []device.Type
	Finalize, IfPresent     bool
	Region                  *Region // of a compute construct
	Calls                   *Calls  // after analysis, if the region calls anything that this file has no body for
	// LinkSymbol, if not "", names the kernels that a link may make for the region.
	LinkSymbol string
}

// Queue is what the async and wait clauses say.
type Queue struct {
	Async      bool
	AsyncQueue HostExpr
	Wait       bool
	WaitQueues []HostExpr
	WaitDevice HostExpr
}

// Action is what a data clause does, in the order of enum gw_action.
type Action int

// The actions.
const (
	Copy Action = iota
	CopyIn
	CopyOut
	Create
	NoCreate
	Present
	Delete
	Attach
	Detach
	UpdateSelf
	UpdateDevice
	UseDevice
	DeviceResident
	Link
	Snapshot
)

func (a Action) String() string {
	return [...]string{"copy", "copyin", "copyout", "create", "no_create", "present", "delete", "attach", "detach",
		"update_self", "update_device", "use_device", "device_resident", "link", "firstprivate"}[a]
}

// Item is one variable or section of a data clause, written or implied. gangway_abi.h gives the
// meaning of its fields at run time.
type Item struct {
	Pos    diag.Pos
	Text   string
	Action Action
	// Place is what the clause names, without its sections; Var is its root.
	Place Expr
	Var   *Var

	Zero, AlwaysIn, AlwaysOut bool
	Implicit, Pointee         bool
	// Automatic is set when it lies in a local variable of the site's function.
	Automatic bool
	// Clamps makes a negative length mean an empty section. CellWords is the size of the descriptor at
	// Cell, or 0 for a plain pointer.
	Clamps    bool
	CellWords int64

	// The front end fills these, for implicit items once analysis has added them.
	Base, Cell, Size, Hint HostExpr
	Dims                   []Dim

	// Parent and Offset locate a pointer member that the region follows.
	Parent  *Item
	Offset  int64
	Members Members
	// HasSiblings is set when other items of a compute construct are sections of the same variable, and SoleClause when
	// just one clause around the construct is.
	HasSiblings, SoleClause bool
	// BarePointer is set for a pointer that is named with no section. RowLevels counts the pointers that lead on from
	// the elements of a table that is so named.
	BarePointer bool
	RowLevels   int
	// Flat is set for a Pointee with no pointers in it, so that a copy of the memory around it will do.
	Flat bool
	// IsTail is set for a section of a flexible array member.
	IsTail bool
	// Footprint, if known, bounds what the region touches through a Pointee item.
	Footprint []Span
	// Reached, if not nil, tells whether the region needs an implicit item that turns out to be absent. What is then done
	// depends on whether it is a Fortran component, whether the region may change it, and for a pointer member, whether
	// the region has default(present).
	Reached                             *Reached
	IsComponent, Written, MustBePresent bool
}

// Dim is one dimension of a section.
type Dim struct {
	Lower, Length, Stride HostExpr
	Indirect              bool
}

// DefaultClause is the default clause that a compute construct sees.
type DefaultClause int

// The forms of the default clause.
const (
	NoDefault DefaultClause = iota
	DefaultNone
	DefaultPresent
)

// Launch is the shape that a compute construct asks for. Each variable has a host Value.
type Launch struct {
	Gangs                 []*Var
	Workers, VectorLength *Var
}

// Region is a compute construct.
type Region struct {
	Site                  *Site
	Body                  *Block
	Launches              PerDevice[Launch]
	Private, FirstPrivate []Datum
	Reductions            []Reduction
	Default               DefaultClause
	// Visible holds the innermost data clause on each variable, here or around the construct.
	Visible map[*Var]*Item `stored:"-"`
	// Sections gives, for a pointer with a visible section, the byte offsets at which that starts and
	// ends. Each is a variable with a host Value.
	Sections map[*Var][2]*Var `stored:"-"`
	// DevicePointers holds the variables of the visible deviceptr clauses.
	DevicePointers map[*Var]bool `stored:"-"`

	// Analysis fills the rest.
	Params  []*Param
	Kernels map[device.Type]*Kernel
	// Locals are outer scalars whose values neither come in nor go out.
	Locals []*Var
	Cached []CachedScalar
	// Apart lists what the kernels assume, and host code must test.
	Apart []Apartness
}

// Apartness is that a host's pointer does not point at a scalar, of which kernels have a copy.
type Apartness struct{ Pointer, Scalar *Var }

// Passing is how a kernel gets a variable, in the order of enum gw_param_kind.
type Passing int

// The ways of passing a variable.
const (
	ByValue     Passing = iota // a scalar's value
	ByAddress                  // the variable's device address, or with Pointee the translated pointer
	Untouched                  // a device pointer, or the address of a function
	PointerCell                // the address of a pointer that may be assigned
)

// Param is a variable that the host hands to a kernel.
type Param struct {
	Var     *Var
	Passing Passing
	// Pointee is set when the word is the value of the pointer Var, and not the address of Var.
	Pointee bool
	Item    *Item
	// Current is set for a value that is the device's own if the variable is present.
	Current bool
	// Exclusive is set for a scalar in memory that the region can reach only by this name.
	Exclusive bool
	// IsExposed is set for a value whose word must be the address of the variable itself, as [ChainSlot] needs.
	IsExposed bool
	// IsSlabbed is set for a workspace that lives only as long as the region, if each iteration of the loop that is all of the
	// region keeps to one index of its outermost dimension.
	IsSlabbed bool
	// Section, for a pointer that keeps to a visible one, is as in Region.Sections.
	Section [2]*Var
	// Linked is set for one that the runtime supplies, for a routine from another file.
	Linked *LinkedGlobal
	// Host is the variable that host code passes; kernels may know it as a different Var.
	Host *Var
}

// InMemory reports whether the kernel works on the variable in place.
func (p *Param) InMemory() bool { return p.Passing != ByValue && !p.Pointee }

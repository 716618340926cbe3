package syntax

import "gangway/internal/diag"

// Stmt is an executable statement, a whole construct, or a directive.
type Stmt interface{ Head() *Header }

// Header is what all statements have. That of a construct describes its first statement.
type Header struct {
	Pos   diag.Pos
	Span  Span
	Label int // or 0
	// Name is the construct's, or "".
	Name string
	// Names lists the names in the statement that are no keywords, as far as the parser can tell. Those of
	// a construct's later statements, such as else if, are there too.
	Names []string
	// End is the last statement of a construct, and otherwise Span. EndLabel is the label of an end statement.
	End      Span
	EndLabel int
}

// Head implements Stmt.
func (h *Header) Head() *Header { return h }

// Directive is an OpenACC directive, `end` ones too. Its tokens follow the sentinel, over all its lines;
// blanks separate them in fixed form too. It is one statement of a list, and has no body.
type Directive struct {
	Header
	Tokens []Token
}

// Assign is Target = Value, or with Pointer, Target => Value.
type Assign struct {
	Header
	Target, Value Expr
	Pointer       bool
}

// Call is a call statement.
type Call struct {
	Header
	Callee Expr
	Args   []Arg
}

// Arm is one block of an If, Select or Where.
type Arm struct {
	Pos diag.Pos
	// Cond is nil for else, and for an elsewhere with no mask.
	Cond Expr
	// Cases holds the values and ranges of a case, and is nil for the default.
	Cases []Expr
	// Type is that of `type is` or `class is`, and is nil for `class default`.
	Type *TypeSpec
	Body []Stmt
}

// If is an if construct, or with Inline an if statement, whose one arm has one statement.
type If struct {
	Header
	Arms   []Arm
	Inline bool
}

// Do is a do construct of any kind: with no Control, While or Concurrent it is endless.
//
// A labelled do that ends at a statement other than `end do` has that as the last of its Body, and as its
// End. If several loops end at one statement, the innermost has it, and all but the outermost have SharesEnd.
type Do struct {
	Header
	Control    *Control
	While      Expr
	Concurrent *Concurrent
	Body       []Stmt
	SharesEnd  bool
}

// Concurrent is the header of a do concurrent or a forall.
type Concurrent struct {
	Type     *TypeSpec // of the indices, or nil
	Controls []Control
	Mask     Expr // or nil
	// Local and LocalInit list the variables of those locality specifiers.
	Local, LocalInit []*Name
	Reductions       []Reduce
	// LocalityAt is the offset just after the header's parenthesis if any specifier follows that, and otherwise 0.
	LocalityAt int
}

// Reduce is one variable of a reduce specifier.
type Reduce struct {
	Op  string
	Var *Name
}

// Select is select case.
type Select struct {
	Header
	X    Expr
	Arms []Arm
}

// SelectType is select type, or with Rank select rank. Its selector's Name is "" if it has none.
type SelectType struct {
	Header
	Selector Association
	Rank     bool
	Arms     []Arm
}

// Where is a where statement or construct.
type Where struct {
	Header
	Arms []Arm
}

// Forall is a forall statement or construct.
type Forall struct {
	Header
	Concurrent
	Body []Stmt
}

// Association is Name => Selector.
type Association struct {
	Name     string
	Selector Expr
}

// Associate is an associate construct.
type Associate struct {
	Header
	Associations []Association
	Body         []Stmt
}

// Block is a block construct. Its statements are the Body of its Unit.
type Block struct {
	Header
	Unit *Unit
}

// Continue is a continue statement.
type Continue struct{ Header }

// Leave is exit, or with Cycle cycle. Construct is "" for the innermost loop.
type Leave struct {
	Header
	Construct string
	Cycle     bool
}

// Goto is a plain go to, which has no Index; a computed one; or with Arithmetic an arithmetic if.
type Goto struct {
	Header
	Labels     []int
	Index      Expr
	Arithmetic bool
}

// Return is a return statement with no alternate return.
type Return struct{ Header }

// Stop is stop, or with Error error stop. Code may be nil.
type Stop struct {
	Header
	Code  Expr
	Error bool
}

// Print is a print statement, or a write with no specifiers but these; or with Flushes a flush statement. The unit
// and the format may be a *Star, as the unit of print is. The format and Advance may be nil.
type Print struct {
	Header
	Unit, Format, Advance Expr
	Items                 []Expr
	Flushes               bool
}

// Allocate is allocate, or with Frees deallocate. Objects are as written, with their bounds.
type Allocate struct {
	Header
	Objects []Expr
	Frees   bool
	// Type, and each specifier, may be nil.
	Type                        *TypeSpec
	Source, Mold, Stat, Message Expr
}

// Other is any other statement, or one that could not be read. Format, data and entry statements in the
// execution part are among them.
type Other struct {
	Header
	// Keyword names it for a message, such as "read" or "format"; "" if it could not be read.
	Keyword string
	// Nullified lists the pointers of a nullify statement.
	Nullified []Expr
	// Specifiers and Items are those of a statement on a file, such as open or read, if they could be read.
	Specifiers []Arg
	Items      []Expr
	// Members are those of the namelist that it transfers, if this file declares that.
	Members []Expr
}

package ir

import "gangway/internal/diag"

// Stmt is a statement. Passes change statements in place.
type Stmt interface{ Position() diag.Pos }

// Origin is where a statement came from; statements that the compiler adds may have none.
type Origin struct{ Pos diag.Pos }

// Position implements Stmt.
func (o *Origin) Position() diag.Pos { return o.Pos }

// Block is a scope.
type Block struct {
	Origin
	Stmts []Stmt
	// Inlined is set for a block that stands for a call.
	Inlined bool
}

// Decl begins a variable's life, which lasts to the end of the block.
type Decl struct {
	Origin
	Var  *Var
	Init Expr // or nil
	Zero bool // an aggregate starts as zeros
	// Reach is set for a pointer that was a routine's parameter, and tells how far code may go from its first value.
	Reach *Reach
}

// Assign stores a value of the target's type. Arrays are copied whole.
type Assign struct {
	Origin
	Target, Value Expr
}

// Call calls Func, or else the function that Pointer points at.
type Call struct {
	Origin
	Result  *Var // which the call declares; or nil
	Func    *Func
	Pointer Expr
	Args    []Expr
	// Reaches, if the language tells, has how far the callee may go from each argument. It is for analysis alone.
	Reaches []Reach
	// Defines lists the places that the callee is sure to give new values, as by intent(out). It too is for analysis.
	Defines []Expr
}

// Reach is the elements that a callee may touch, given the address of one.
type Reach struct {
	Kind ReachKind
	// Ranges has a bit for each subscript and member of the argument's place, the last first. It is set for the
	// subscripts that range over a Section.
	Ranges uint64
	// ReadOnly is set when the language forbids the callee to change them.
	ReadOnly bool
}

// ReachKind is a kind of Reach.
type ReachKind int

// The kinds of Reach.
const (
	WithinRow  ReachKind = iota // those of the array that the element is in, as in C
	OneElement                  // no other
	Section                     // those of an array section, of which it is the first
	Sequence                    // any that follow it in memory
)

// ReachOf gives the Reach of one argument.
func (s *Call) ReachOf(argument int) Reach {
	if argument >= len(s.Reaches) {
		return Reach{}
	}
	return s.Reaches[argument]
}

// If runs one of two blocks; neither is nil.
type If struct {
	Origin
	Cond       Expr
	Then, Else *Block
}

// While tests Cond before each run of its body.
type While struct {
	Origin
	Cond Expr
	Body *Block
}

// For is a loop in canonical form: Var starts at Start, and moves by Step while `Var Cmp Limit`
// holds in the type of Limit. As in C, Limit and Step are evaluated for each iteration, unless the
// loop's Plan says that it is counted.
type For struct {
	Origin
	Var      *Var
	Declares bool // Var lives only in the loop
	Start    Expr
	Cmp      Op
	Limit    Expr
	Step     Expr // a Long; in elements for a pointer
	Body     *Block
	// Directive is what the user asked for, and Plan what analysis decided. Either may be nil.
	Directive *LoopDirective
	Plan      *Plan
	// Cached lists the windows that the body asks to have close at hand. They are no uses of variables.
	Cached []Window
	// Inlined is set for a loop that is a copy of a routine's. Barred then holds the levels above that routine's.
	Inlined bool
	Barred  Levels
}

// MayUse reports whether a loop's iterations may be shared out at a level, as far as its routine goes.
func (s *For) MayUse(level Levels) bool { return s.Barred&level == 0 }

// Switch jumps to the label of the matching case in its body, to Default, or else past the body.
type Switch struct {
	Origin
	X       Expr
	Cases   []Case
	Default *Label
	Body    *Block
}

// Case matches the values from Low to High.
type Case struct {
	Low, High int64
	Label     *Label
}

// Label is the target of a jump. Leaving a loop or an iteration early is a Goto too.
type Label struct {
	Origin
	Name string
	// Rejoins is set, in code for a GPU, where the threads that have run a block apart from their team are done.
	Rejoins bool
}

// Goto jumps to a label.
type Goto struct {
	Origin
	Target *Label
}

// Return leaves a routine.
type Return struct {
	Origin
	Value Expr // or nil
}

// Atomic reads Target into Old, which it declares, and stores New, as one indivisible step. New may
// use Old. A read has no New, and a write no Old.
type Atomic struct {
	Origin
	Target Expr
	Old    *Var
	New    Expr
}

// Pace is a sync, flush or yield directive. It steers threads and caches, and changes no variable.
type Pace struct {
	Origin
	Action Pacing
	// Level is how far a sync or flush reaches, from 0 for one gang to WholeDevice.
	Level int
}

// Pacing is the name of a Pace's directive.
type Pacing string

// A flush waits for the other threads, as a sync does.
const (
	Sync  Pacing = "sync"
	Flush Pacing = "flush"
	Yield Pacing = "yield"
)

// WholeDevice is the level of a Pace that names none.
const WholeDevice = 4

// Unknown stands for host code that the front end only skimmed, which may read these variables.
// It never appears in a region or a routine.
type Unknown struct {
	Origin
	Reads []*Var
	// Unordered is set for what makes the function's flow a poor guide, such as OpenMP's threads or setjmp.
	// These reads, and all others in the function, may then come at any time.
	Unordered bool
	// Jumps is set if the reads only stand for those of code to which it may jump.
	Jumps bool
	// GoesBack is set if that code may be earlier.
	GoesBack bool
	// InClause is set if the variables are only named by a directive.
	InClause bool
}

// Compute marks the place of a compute construct in its host function.
type Compute struct {
	Origin
	Region *Region
}

// NewBlock makes a block.
func NewBlock(stmts ...Stmt) *Block { return &Block{Stmts: stmts} }

// Add appends statements.
func (b *Block) Add(stmts ...Stmt) { b.Stmts = append(b.Stmts, stmts...) }

// Set appends an assignment, converting a scalar value to the target's type.
func (b *Block) Set(target, value Expr) {
	b.Add(&Assign{Target: target, Value: Cast(value, target.Type())})
}

// Let appends the declaration of a temporary that holds value, and returns it.
func (b *Block) Let(name string, value Expr) *Var {
	v := NewTemp(name, value.Type())
	b.Add(&Decl{Var: v, Init: value})
	return v
}

// Hold is like Let for a value that is only read; a constant needs no variable.
func (b *Block) Hold(name string, value Expr) Expr {
	if _, ok := ConstOf(value); ok {
		return value
	}
	return Use(b.Let(name, value))
}

// When appends an If, and returns its Then block.
func (b *Block) When(cond Expr) *Block {
	s := &If{Cond: cond, Then: NewBlock(), Else: NewBlock()}
	b.Add(s)
	return s.Then
}

// Count appends a loop over a new variable from start up to, but not including, end.
func (b *Block) Count(name string, start, end Expr) *For {
	loop := &For{Var: NewTemp(name, start.Type()), Declares: true, Start: start, Cmp: Lt, Limit: end, Step: LongConst(1), Body: NewBlock()}
	b.Add(loop)
	return loop
}

// Nested returns the loop that is the whole of this loop's body, or nil.
func (s *For) Nested() *For {
	for block := s.Body; len(block.Stmts) == 1; {
		switch only := block.Stmts[0].(type) {
		case *For:
			return only
		case *Block:
			block = only
		default:
			return nil
		}
	}
	return nil
}

// Nest lists this loop and the loops tightly nested in it, up to depth in all.
func (s *For) Nest(depth int) []*For {
	var nest []*For
	for loop := s; loop != nil && len(nest) < depth; loop = loop.Nested() {
		nest = append(nest, loop)
	}
	return nest
}

// BoundsContain reports whether anything in the loop's start, limit or step satisfies test.
func (s *For) BoundsContain(test func(Expr) bool) bool {
	return Contains(s.Start, test) || Contains(s.Limit, test) || Contains(s.Step, test)
}

// Ascends reports whether the index rises.
func (s *For) Ascends() bool {
	if s.Cmp == Ne {
		step, _ := ConstOf(s.Step)
		return step > 0
	}
	return s.Cmp == Lt || s.Cmp == Le
}

// Trips gives the number of iterations of a counted loop, as a Long.
func (s *For) Trips() Expr {
	near, far, step := Cast(s.Start, s.Limit.Type()), s.Limit, s.Step
	runs := Compare(s.Cmp, near, far)
	if !s.Ascends() {
		near, far, step = far, near, Apply(Neg, step)
	}
	var span Expr
	switch t := far.Type(); {
	case IsPointer(t):
		span = Arith(Div, Arith(Sub, Cast(far, Long), Cast(near, Long)), Bytes(ElemOf(t)))
	case s.Cmp == Ne && !IsSigned(s.Var.Type): // an unsigned index may reach its limit by wrapping
		span = Cast(Cast(Arith(Sub, far, near), s.Var.Type), Long)
	case SizeOf(t) < 8 || IsConst(step, 1):
		span = Arith(Sub, Cast(far, Long), Cast(near, Long))
	default: // the span may need all 64 bits
		span, step = Arith(Sub, Cast(far, ULong), Cast(near, ULong)), Cast(step, ULong)
	}
	one := Number(1, span.Type())
	switch {
	case s.Cmp == Le || s.Cmp == Ge:
		span = Arith(Add, Arith(Div, span, step), one)
	case !IsConst(step, 1):
		span = Arith(Add, Arith(Div, Arith(Sub, span, one), step), one)
	}
	return Choose(runs, Cast(span, Long), LongConst(0))
}

// AsWhile spells a loop out, without declaring its index.
func (s *For) AsWhile() Stmt {
	index, whole, body := Use(s.Var), NewBlock(), NewBlock(s.Body)
	whole.Set(index, s.Start)
	body.Set(index, Advance(index, s.Step))
	whole.Add(&While{Origin: s.Origin, Cond: Compare(s.Cmp, Cast(index, s.Limit.Type()), s.Limit), Body: body})
	return whole
}

// Advance gives the value of a loop index after it has moved by distance, a Long.
func Advance(index, distance Expr) Expr {
	t := index.Type()
	switch {
	case IsPointer(t):
		return Offset(index, distance)
	case IsConst(distance, 0):
		return index
	case t == ULong || t == ULongLong || SizeOf(t) > 8:
		return Arith(Add, index, Cast(distance, t))
	}
	return Cast(Arith(Add, Cast(index, Long), distance), t)
}

// HandOver gives the code by which a function passes its parameters to another of its type, and returns that one's result.
func HandOver(at Origin, params []*Var, to *Func) *Block {
	call, leave := &Call{Origin: at, Func: to}, &Return{}
	for _, param := range params {
		call.Args = append(call.Args, Use(param))
	}
	if to.Type.Result != Void {
		call.Result = NewTemp("result", to.Type.Result)
		leave.Value = Use(call.Result)
	}
	return NewBlock(call, leave)
}

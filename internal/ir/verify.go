package ir

import (
	"fmt"
	"math"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/target/prim"
)

// Verify checks the body of a region, and gives its first fault. Types must agree, each variable be used only in its
// scope, each jump land inside the body, and each Plan keep its promises. The body may use the variables for which
// isGiven returns true. The check is one walk, so it is cheap enough to follow every pass.
func Verify(body *Block, isGiven func(*Var) bool) error { return VerifyFunc(nil, body, isGiven) }

// VerifyFunc is Verify for a body of the function f, which may also return. If f is nil, it is just Verify.
func VerifyFunc(f *Func, body *Block, isGiven func(*Var) bool) error {
	v := &verifier{function: f, isGiven: isGiven, variables: map[*Var]variableState{}}
	failed := diag.Catch[fault](func() {
		v.current = body
		v.block(body)
		v.jumpsLand()
		v.absentVariablesAreUndeclared(body)
	})
	if failed != nil {
		return fmt.Errorf("%s in %.300q", failed.text, describe(failed.in))
	}
	return nil
}

// describe gives the first line of a statement's dump, or just its type if it is too broken to print.
func describe(s Stmt) (text string) {
	defer func() {
		if recover() != nil {
			text = fmt.Sprintf("%T", s)
		}
	}()
	text, _, _ = strings.Cut(Dump(s), "\n")
	return text
}

// fault ends the walk, as a panic. So no check has to fear that what came before it was ill-formed.
type fault struct {
	text string
	in   Stmt
}

type verifier struct {
	function  *Func
	isGiven   func(*Var) bool
	variables map[*Var]variableState
	// current is the statement being checked, and count how many have been.
	current Stmt
	count   int
	// counted is the innermost loop with a Plan around the current statement, or nil.
	counted *For
	labels  map[*Label]landing
	jumps   []jump
	absent  []absence
}

type variableState struct {
	inScope bool
	// isFixed is set within a counted loop, for its index and the variables of its limit and step.
	isFixed bool
}

// landing is where a label stands.
type landing struct {
	number  int
	counted *For
}

// jump is a goto, or a case of a switch. Its label must be one of the statements numbered from first to last.
type jump struct {
	from        Stmt
	to          *Label
	counted     *For
	first, last int
}

func (v *verifier) require(ok bool, text string) {
	if !ok {
		panic(&fault{text, v.current})
	}
}

func (v *verifier) failf(format string, args ...any) { v.require(false, fmt.Sprintf(format, args...)) }

func (v *verifier) block(b *Block) {
	v.require(b != nil, "a block is missing")
	for _, s := range b.Stmts {
		v.require(s != nil, "a statement is missing")
		v.stmt(s)
	}
	for _, s := range b.Stmts {
		if declared := DeclaredBy(s); declared != nil {
			delete(v.variables, declared)
		}
	}
}

// declare begins a variable's scope, which includes the statement that declares it. The variable may be nil.
func (v *verifier) declare(variable *Var) {
	if variable == nil {
		return
	}
	v.require(!v.variables[variable].inScope, "a variable is declared within its own scope")
	v.require(variable.Type != nil && variable.Type != Void, "a variable has no type")
	for array, ok := variable.Type.(*Array); ok; array, ok = array.Elem.(*Array) {
		v.shapeVariable(array.Extent)
	}
	v.variables[variable] = variableState{inScope: true}
}

func (v *verifier) isInScope(variable *Var) bool {
	return v.variables[variable].inScope || variable.Storage == Static || v.isGiven(variable)
}

func (v *verifier) use(variable *Var) {
	v.require(variable != nil, "a variable is missing")
	if !v.isInScope(variable) {
		v.failf("%s is out of scope", variable.Name)
	}
}

// change checks that a variable, which may be nil, can be stored into.
func (v *verifier) change(variable *Var) {
	if v.counted != nil && v.variables[variable].isFixed {
		v.failf("%s is assigned in a counted loop that depends on it", variable.Name)
	}
}

func (v *verifier) stmt(s Stmt) {
	v.current = s
	v.count++
	switch s := s.(type) {
	case *Block:
		v.block(s)
	case *Decl:
		v.require(s.Var != nil, "a variable is missing")
		v.declare(s.Var)
		v.require(s.Init == nil || SameType(v.expr(s.Init), s.Var.Type), "the initial value has another type")
	case *Assign:
		v.require(SameType(v.target(s.Target), v.expr(s.Value)), "the value has another type")
	case *Atomic:
		v.atomic(s)
	case *Call:
		v.call(s)
	case *If:
		v.condition(s.Cond)
		v.block(s.Then)
		v.block(s.Else)
	case *While:
		v.condition(s.Cond)
		v.block(s.Body)
	case *For:
		v.loop(s)
	case *Switch:
		v.switchStmt(s)
	case *Label:
		v.label(s)
	case *Goto:
		v.jumps = append(v.jumps, jump{from: s, to: s.Target, counted: v.counted, last: math.MaxInt})
	case *Return:
		v.returnStmt(s)
	case *Pace:
	default:
		v.require(false, "host code")
	}
}

// target checks a place that is stored into, and gives its type.
func (v *verifier) target(place Expr) Type {
	t := v.expr(place)
	v.require(IsPlace(place), "the target is not a place")
	v.change(VarOf(place))
	return t
}

func (v *verifier) atomic(s *Atomic) {
	v.require(s.Old != nil || s.New != nil, "an atomic operation neither reads nor writes")
	v.declare(s.Old)
	t := v.expr(s.Target)
	v.require(IsPlace(s.Target) && IsScalar(t), "the target is not a scalar's place")
	v.require(s.Old == nil || SameType(s.Old.Type, t), "the old value has another type")
	if s.New != nil {
		v.require(SameType(v.expr(s.New), t), "the value has another type")
		v.change(VarOf(s.Target))
	}
}

func (v *verifier) call(s *Call) {
	v.require((s.Func == nil) != (s.Pointer == nil), "the callee is ambiguous")
	for _, arg := range s.Args {
		v.expr(arg)
	}
	v.declare(s.Result)
	var result Type
	if s.Result != nil {
		result = s.Result.Type
	}
	if id := PrimitiveOf(s); id != prim.None {
		v.primitive(id, result, s.Args)
		return
	}
	signature := v.signatureOf(s)
	v.require(result == nil || passes(signature.Result, result), "the result has another type")
	if signature.Unprototyped {
		return
	}
	if len(s.Args) < len(signature.Params) || len(s.Args) > len(signature.Params) && !signature.Variadic {
		v.failf("the call has %d arguments, not %d", len(s.Args), len(signature.Params))
	}
	for i, param := range signature.Params {
		if t := s.Args[i].Type(); !passes(t, param) {
			v.failf("argument %d has the type %s, not %s", i+1, t, param)
		}
	}
}

func (v *verifier) signatureOf(s *Call) *Signature {
	if s.Func != nil {
		v.require(s.Func.Type != nil, "the callee has no type")
		return s.Func.Type
	}
	signature, ok := ElemOf(v.expr(s.Pointer)).(*Signature)
	v.require(ok, "the callee is not a pointer to a function")
	return signature
}

// passes reports whether a value can be passed or returned as another type. Any pointer will do for a void *, which
// is how a pointer to an array with run-time extents goes between functions.
func passes(value, as Type) bool {
	isUntyped := ElemOf(value) == Void || ElemOf(as) == Void
	return SameType(value, as) || IsPointer(value) && IsPointer(as) && isUntyped
}

func (v *verifier) returnStmt(s *Return) {
	v.require(v.function != nil, "a region returns")
	v.require(v.counted == nil, "a return leaves a counted loop")
	if s.Value != nil { // C lets any function return none
		v.require(passes(v.expr(s.Value), v.function.Type.Result), "the returned value has another type")
	}
}

func (v *verifier) switchStmt(s *Switch) {
	v.require(IsInteger(v.expr(s.X)), "a switch is not on an integer")
	first := v.count
	v.block(s.Body)
	to := func(label *Label) {
		v.jumps = append(v.jumps, jump{from: s, to: label, counted: v.counted, first: first, last: v.count})
	}
	for _, c := range s.Cases {
		to(c.Label)
	}
	if s.Default != nil {
		to(s.Default)
	}
}

func (v *verifier) label(s *Label) {
	if v.labels == nil {
		v.labels = map[*Label]landing{}
	}
	_, seen := v.labels[s]
	v.require(!seen, "the label appears twice")
	v.labels[s] = landing{v.count, v.counted}
}

func (v *verifier) jumpsLand() {
	for _, j := range v.jumps {
		v.current = j.from
		at, ok := v.labels[j.to]
		v.require(ok, "the jump leaves the body")
		v.require(j.first <= at.number && at.number <= j.last, "a case is outside its switch")
		v.require(at.counted == j.counted, "the jump enters or leaves a counted loop")
	}
}

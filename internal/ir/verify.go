package ir

import "fmt"

// Verify checks a body of device code: types agree, each variable is used only in its scope, and
// each jump lands inside the body. It may use the variables for which outside returns true.
func Verify(body *Block, outside func(*Var) bool) error {
	v := &verifier{outside: outside, inScope: map[*Var]bool{}, labels: map[*Label]bool{}}
	Each(body, func(label *Label) {
		v.require(!v.labels[label], label, "the label appears twice")
		v.labels[label] = true
	})
	v.block(body)
	return v.err
}

type verifier struct {
	outside func(*Var) bool
	inScope map[*Var]bool
	labels  map[*Label]bool
	err     error
}

func (v *verifier) require(ok bool, s Stmt, fault string) {
	if !ok && v.err == nil {
		v.err = fmt.Errorf("%s in %.300q", fault, Dump(s))
	}
}

func (v *verifier) block(b *Block) {
	for _, s := range b.Stmts {
		v.stmt(s)
	}
	for _, s := range b.Stmts {
		delete(v.inScope, DeclaredBy(s))
	}
}

func (v *verifier) stmt(s Stmt) {
	if declared := DeclaredBy(s); declared != nil {
		v.require(!v.inScope[declared], s, "a variable is declared within its own scope")
		v.inScope[declared] = true
	}
	Slots(s, func(slot *Expr) { Inspect(*slot, func(e Expr) { v.expr(e, s) }) })
	switch s := s.(type) {
	case *Decl:
		v.require(s.Init == nil || SameType(s.Init.Type(), s.Var.Type), s, "the initial value has another type")
	case *Assign:
		v.require(IsPlace(s.Target), s, "the target is not a place")
		v.require(SameType(s.Target.Type(), s.Value.Type()), s, "the value has another type")
	case *Atomic:
		v.require(IsPlace(s.Target) && (s.New == nil || SameType(s.Target.Type(), s.New.Type())), s, "the target is wrong")
	case *Call:
		v.require((s.Func == nil) != (s.Pointer == nil), s, "the callee is ambiguous")
	case *If:
		v.require(IsScalar(s.Cond.Type()), s, "the condition is not a scalar")
	case *For:
		v.expr(Use(s.Var), s)
		v.require(SameType(s.Start.Type(), s.Var.Type) && s.Step.Type() == Long, s, "the start or step has the wrong type")
	case *Goto:
		v.require(v.labels[s.Target], s, "the jump leaves the body")
	case *Unknown, *Compute:
		v.require(false, s, "host code")
	}
	for _, block := range Blocks(s) {
		v.block(block)
	}
	if _, ok := s.(*For); ok {
		delete(v.inScope, DeclaredBy(s))
	}
}

func (v *verifier) expr(e Expr, s Stmt) {
	switch e := e.(type) {
	case *Ref:
		if !v.inScope[e.Var] && e.Var.Storage != Static && !v.outside(e.Var) {
			v.require(false, s, e.Var.Name+" is out of scope")
		}
	case *Index:
		v.require(ElemOf(e.X.Type()) != nil && IsInteger(e.I.Type()), s, "a subscript is ill-typed")
	case *AddressOf:
		v.require(IsPlace(e.X), s, "the address of a value is taken")
	case *Convert:
		v.require(IsScalar(e.T) && IsScalar(e.X.Type()), s, "a conversion is not between scalars")
	case *Select:
		v.require(SameType(e.Then.Type(), e.Else.Type()), s, "the arms of a selection differ in type")
	case *Binary:
		mixed := e.Op == Shl || e.Op == Shr || e.Op == And || e.Op == Or || IsComplex(e.X.Type()) || IsComplex(e.Y.Type())
		v.require(mixed || SameType(e.X.Type(), e.Y.Type()), s, "operands differ in type")
	}
}

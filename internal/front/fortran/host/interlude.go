package host

import (
	"slices"

	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// This file finds the host statements that may stand between the regions of a chain.

var arithmetic = []string{"+", "-", "*", "/", "**"}

// interludeOf describes an assignment, or the head of a counted loop, that only works with plain numbers. It gives nil
// for any other statement, and for one ahead of all regions.
func (ol *outline) interludeOf(stmt syntax.Stmt) *ir.Interlude {
	var target syntax.Expr
	var values []syntax.Expr
	switch s := stmt.(type) {
	case *syntax.Assign:
		target, values = s.Target, []syntax.Expr{s.Value}
	case *syntax.Do:
		if s.Control == nil {
			return nil
		}
		target, values = s.Control.Var, []syntax.Expr{s.Control.Start, s.Control.End, s.Control.Step}
	}
	if target == nil || !ol.flow.hasRegion {
		return nil
	}
	assigned := ol.plainNumber(target)
	if assigned == nil {
		return nil
	}
	does := &ir.Interlude{Writes: []*ir.Var{assigned}}
	for _, value := range values {
		if value != nil && !ol.addReads(does, value) {
			return nil
		}
	}
	return does
}

// addReads notes the variables of an expression. It fails unless that is arithmetic on plain numbers.
func (ol *outline) addReads(does *ir.Interlude, value syntax.Expr) bool {
	switch e := value.(type) {
	case *syntax.Literal:
		return e.Base == syntax.Integer || e.Base == syntax.Real
	case *syntax.Paren:
		return ol.addReads(does, e.X)
	case *syntax.Unary:
		return slices.Contains(arithmetic, e.Op) && ol.addReads(does, e.X)
	case *syntax.Binary:
		return slices.Contains(arithmetic, e.Op) && ol.addReads(does, e.X) && ol.addReads(does, e.Y)
	case *syntax.Name:
		if ol.isNumericConstant(e) {
			return true
		}
	}
	v := ol.plainNumber(value)
	if v != nil {
		does.Reads = append(does.Reads, v)
	}
	return v != nil
}

func (ol *outline) isNumericConstant(name *syntax.Name) (is bool) {
	ol.Attempt(func() {
		e := ol.Names.Lookup(name.Name).Entity
		is = e != nil && e.Has(syntax.Parameter) && ol.isNumber(e)
	})
	return is
}

func (ol *outline) isNumber(e *syntax.Entity) bool {
	t, rank := ol.Types.HostTypeOf(e)
	return rank == 0 && (t.Base == syntax.Integer || t.Base == syntax.Real)
}

// plainNumber gives the variable that an expression names, if that is an integer or a real with no other name; or nil.
func (ol *outline) plainNumber(value syntax.Expr) (v *ir.Var) {
	const usual = syntax.Dummy | syntax.Value | syntax.IntentIn | syntax.IntentOut | syntax.Save | syntax.InData
	name, isName := value.(*syntax.Name)
	if !isName {
		return nil
	}
	ol.Attempt(func() {
		e := ol.Names.Lookup(name.Name).Entity
		if e == nil || e.Attributes&^usual != 0 || e.CrayPointer != nil || e.Procedure != nil || ol.Names.Associated[e] != nil {
			return
		}
		if ol.isNumber(e) {
			ol.hostVars.OnHost(func() { v = ol.hostVars.Variable(e, hostvar.UsualForm).Var })
		}
	})
	return v
}

// noteHostLoop offers a loop of host code that launches regions to chains of those.
func (wk *walker) noteHostLoop(s *syntax.Do, loop *ir.While) {
	if s.Control == nil || !ir.Has[*ir.Compute](loop) {
		return
	}
	sharesEnd := false
	syntax.EachStmt([]syntax.Stmt{s}, func(inner syntax.Stmt) {
		do, ok := inner.(*syntax.Do)
		sharesEnd = sharesEnd || ok && do.SharesEnd
	})
	counted := &ir.HostLoop{Index: wk.outline.plainNumber(s.Control.Var), Step: 1}
	isFixed := true
	if s.Control.Step != nil {
		counted.Step, isFixed = wk.Types.ConstantOf(s.Control.Step)
	}
	if sharesEnd || counted.Index == nil || !isFixed || wk.Names.IsPure(wk.Names.Scope) {
		return
	}
	wk.Unit.Flow.NoteLoop(loop, counted)
	wk.editor.Insert(s.End.To, func() []string {
		if !counted.EndsChain {
			return nil
		}
		return splice.InBlock("call gw_end_chain()")
	})
}

package hostvar

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// This file reads the arguments of clauses that are not standard, but that NVIDIA's compiler takes.

// Condition is Expression for an if or self clause, where an integer holds unless it is 0.
func (hv *Table) Condition(e syntax.Expr) ir.HostExpr {
	syntax.Walk(e, func(part syntax.Expr) bool {
		hv.mendAllocated(part)
		return true
	})
	if hv.callsOnHost(e) {
		return hv.Expression(e, syntax.Logical) // gw_value takes either type
	}
	isInteger := false
	hv.Attempt(func() { isInteger = hv.ScalarOnHost(e).Base == syntax.Integer })
	if isInteger {
		hv.Log.Warnf(e.Position(), "OpenACC requires a logical here, and '%s' is an integer; it holds unless it is 0",
			syntax.Format(e))
		at := syntax.At{Pos: e.Position()}
		zero := &syntax.Literal{At: at, Base: syntax.Integer, Text: "0"}
		e = &syntax.Binary{At: at, Op: "/=", X: &syntax.Paren{At: at, X: e}, Y: zero}
	}
	return hv.Expression(e, syntax.Logical)
}

// mendAllocated turns allocated(p), where p is a pointer, into associated(p).
func (hv *Table) mendAllocated(e syntax.Expr) {
	call, isCall := e.(*syntax.Apply)
	if !isCall || len(call.Args) != 1 || syntax.Format(call.X) != "allocated" || hv.Names.Lookup("allocated").Exists() {
		return
	}
	data := call.Args[0].Value
	d := hv.Describe(data)
	_, isName := data.(*syntax.Name)
	if isName && d.Root.Has(syntax.Pointer) || d.Component != nil && d.Component.Has(syntax.Pointer) {
		hv.Log.Warnf(e.Position(), "'%s' is a pointer, so Gangway takes 'allocated' for 'associated'", syntax.Format(data))
		call.X = &syntax.Name{At: call.At, Name: "gw_associated"}
		call.Args[0].Keyword = ""
	}
}

// StructuredAction gives what a clause of a construct does to some data. A whole assumed-size array cannot be copied,
// but a construct copies nothing that is present, so it is required to be.
func (hv *Table) StructuredAction(e syntax.Expr, asked ir.Action) ir.Action {
	_, isWhole := e.(*syntax.Name)
	creates := slices.Contains([]ir.Action{ir.Copy, ir.CopyIn, ir.CopyOut, ir.Create}, asked)
	if !isWhole || !creates || !hv.Describe(e).Root.IsAssumedSize() {
		return asked
	}
	hv.Log.Warnf(e.Position(), "the size of '%s' is not known, so it must be present already; "+
		"if it may not be, write a section, such as %[1]s(1:n)", syntax.Format(e))
	return ir.Present
}

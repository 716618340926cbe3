package link

import (
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/device"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

// joinCallsIn points a body's calls of other files' routines at their definitions, where it can.
func (j *joiner) joinCallsIn(body *ir.Block) {
	lower.Expand(body, func(s ir.Stmt) []ir.Stmt {
		call, ok := s.(*ir.Call)
		if !ok || !isOutside(call.Func) {
			return nil
		}
		definition, whyNot := j.definitionOf(call.Func.Symbol)
		if definition != nil {
			whyNot = j.disagreement(call, definition)
		}
		if whyNot != "" {
			j.log.Remarkf(call.Pos, "'%s' is called as it was compiled, since %s", call.Func.Name, whyNot)
			return nil
		}
		if punsTypes(call, definition) {
			j.unit.MixesTypes = true
		}
		return redirect(call, definition)
	})
}

// isOutside reports whether f is a routine in another file. One with a bind clause is left to the functions that it
// binds, which is what devices call.
func isOutside(f *ir.Func) bool {
	if f == nil || f.Body != nil || f.Routine == nil || f.Type.Variadic || f.Type.Unprototyped {
		return false
	}
	return f.Routine.Bind.Default == nil && f.Routine.Bind.Named == nil
}

// disagreement says how a call differs from what a routine expects, or "". Separate compilation hides such faults,
// and programs may get by with them.
func (j *joiner) disagreement(call *ir.Call, definition *ir.Func) string {
	fits := len(call.Args) == len(definition.Params) && !definition.Type.Variadic
	for i := 0; fits && i < len(call.Args); i++ {
		fits = isPassedAlike(call.Args[i].Type(), definition.Params[i].Type)
	}
	if !fits || !isPassedAlike(call.Func.Type.Result, definition.Type.Result) {
		return "its definition has other types"
	}
	if definition.Routine == nil {
		return "its definition has no 'routine' directive"
	}
	differs := func(class []device.Type) bool {
		return call.Func.Routine.Levels.On(class[0]) != definition.Routine.Levels.On(class[0])
	}
	if slices.ContainsFunc(j.unit.Classes, differs) {
		return "its definition has another level of parallelism"
	}
	return ""
}

func isPassedAlike(a, b ir.Type) bool {
	if ir.IsInteger(a) && ir.IsInteger(b) { // such as long and long long, or one language's name and another's
		return ir.SizeOf(a) == ir.SizeOf(b)
	}
	return ir.SameType(a, b) || ir.IsPointer(a) && ir.IsPointer(b)
}

// redirect gives the statements that make a call through the routine's own signature.
func redirect(call *ir.Call, definition *ir.Func) []ir.Stmt {
	call.Func = definition
	for i, param := range definition.Params {
		wanted := param.Type
		if ir.ShapeVars(wanted) != nil { // the caller has no names for its extents
			wanted = lower.VoidPointer
		}
		if ir.IsScalar(wanted) {
			call.Args[i] = ir.Cast(call.Args[i], wanted)
		}
	}
	result := call.Result
	if result == nil || ir.SameType(result.Type, definition.Type.Result) {
		return []ir.Stmt{call}
	}
	call.Result = ir.NewTemp(result.Name, definition.Type.Result)
	return []ir.Stmt{call, &ir.Decl{Origin: call.Origin, Var: result, Init: ir.Cast(ir.Use(call.Result), result.Type)}}
}

// punsTypes reports whether a routine takes some argument's data for another type than its caller does, as old
// Fortran does with work arrays. The languages forbid it, but it works for as long as no compiler sees both sides.
func punsTypes(call *ir.Call, definition *ir.Func) bool {
	takenFor := map[*ir.Var][]ir.Type{}
	ir.EachExpr(definition.Body, func(e ir.Expr) {
		if conversion, ok := e.(*ir.Convert); ok && ir.IsPointer(conversion.T) {
			v := ir.VarOf(ir.Unconverted(conversion))
			takenFor[v] = append(takenFor[v], conversion.T)
		}
	})
	for i, param := range definition.Params {
		given := dataBehind(ir.Unconverted(call.Args[i]).Type())
		for _, t := range append(takenFor[param], param.Type) {
			if taken := dataBehind(t); given != nil && taken != nil && !isSameData(given, taken) {
				return true
			}
		}
	}
	return false
}

// dataBehind gives the type of the elements that a pointer leads to, or nil if it does not tell.
func dataBehind(t ir.Type) ir.Type {
	if !ir.IsPointer(t) {
		return nil
	}
	elem := ir.Innermost(ir.ElemOf(t))
	if elem == ir.Void || !ir.IsSized(elem) {
		return nil
	}
	return elem
}

// isSameData is stricter than storage.TypesMeet, since C compilers tell more types apart than our own analysis.
func isSameData(a, b ir.Type) bool {
	if ir.IsInteger(a) && ir.IsInteger(b) {
		return storage.TypesMeet(a, b) && (ir.SizeOf(a) == 1 || a.(*ir.Basic).Rank == b.(*ir.Basic).Rank)
	}
	return ir.SameType(a, b)
}

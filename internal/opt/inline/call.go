package inline

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
)

// Call gives the statements that stand for a call, given its routine's body. The arguments must suit the parameters.
//
//	r = f(a, n);        double r;
//	                    { { double *restrict x = a; int count = n; ...; r = ...; goto returned; ... } returned: }
//
// Each parameter and local becomes a variable of the new block, so each iteration of a loop around it has its own.
// Static variables stay single. A parameter keeps its restrict and its Identity, which hold within that block only,
// as they held within one call. Analysis of code that includes the block follows the pointer to its argument instead.
func Call(call *ir.Call, body *ir.Block) []ir.Stmt {
	code := ir.Clone(withParameters(call.Func.Params, body))
	code.Origin = call.Origin
	code.Inlined = true
	bindArguments(code, call)
	replaceReturns(code, call.Result)
	if call.Result == nil {
		return []ir.Stmt{code}
	}
	return []ir.Stmt{&ir.Decl{Var: call.Result}, code}
}

// withParameters gives a block that declares the parameters, in order, and then has the body's statements.
func withParameters(params []*ir.Var, body *ir.Block) *ir.Block {
	code := ir.NewBlock()
	for _, param := range params {
		code.Add(&ir.Decl{Var: param})
	}
	code.Add(body.Stmts...)
	return code
}

// bindArguments gives values to the declarations with which code starts.
func bindArguments(code *ir.Block, call *ir.Call) {
	var plain, shaped []ir.Stmt
	for i, argument := range call.Args {
		decl := code.Stmts[i].(*ir.Decl)
		decl.Origin = call.Origin
		decl.Init = argument
		if ir.IsScalar(decl.Var.Type) {
			decl.Init = ir.Cast(argument, decl.Var.Type)
		}
		if ir.IsPointer(decl.Var.Type) {
			reach := call.ReachOf(i)
			decl.Reach = &reach
		}
		if ir.ShapeVars(decl.Var.Type) == nil {
			plain = append(plain, decl)
		} else {
			shaped = append(shaped, decl)
		}
	}
	// In `f(int n, double a[n][n])`, the body's first statements work out the extents of a's type.
	body := code.Stmts[len(call.Args):]
	for _, decl := range shaped {
		extents := ir.ShapeVars(ir.DeclaredBy(decl).Type)
		after := 0
		for i, s := range body {
			if slices.Contains(extents, ir.DeclaredBy(s)) {
				after = i + 1
			}
		}
		body = slices.Insert(body, after, decl)
	}
	code.Stmts = slices.Concat(plain, body)
}

// replaceReturns makes code store its value in result, which may be nil, and go on after its last statement.
func replaceReturns(code *ir.Block, result *ir.Var) {
	end := &ir.Label{Name: "returned"}
	last := code.Stmts[max(len(code.Stmts)-1, 0):]
	jumps := false
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		leave, ok := s.(*ir.Return)
		if !ok {
			return nil
		}
		stmts := []ir.Stmt{}
		if leave.Value != nil && result != nil {
			value := ir.Cast(leave.Value, result.Type)
			stmts = append(stmts, &ir.Assign{Origin: leave.Origin, Target: ir.Use(result), Value: value})
		}
		if s != last[0] {
			stmts = append(stmts, &ir.Goto{Origin: leave.Origin, Target: end})
			jumps = true
		}
		return stmts
	})
	if jumps { // from within a block of their own, since no jump may enter the scope of a run-time-sized array
		code.Stmts = []ir.Stmt{ir.NewBlock(code.Stmts...), end}
	}
}

// suits reports whether a call's arguments are those that its routine expects. Old C lets them differ.
func suits(call *ir.Call) bool {
	f := call.Func
	if len(call.Args) != len(f.Params) || f.Type.Variadic {
		return false
	}
	for i, param := range f.Params {
		given := call.Args[i].Type()
		bothArePointers := ir.IsPointer(param.Type) && ir.IsPointer(given)
		if !bothArePointers && !ir.SameType(param.Type, given) {
			return false
		}
	}
	return true
}

// A Chooser gives the body that is to stand for a call, or nil to leave the call as it is.
type Chooser func(*ir.Call) *ir.Block

// Calls inlines the chosen calls in some code, and those that the new code makes in turn. It asks only about calls of
// routines that have a body, and never puts a routine inside itself.
func Calls(code ir.Stmt, choose Chooser) { expand(code, choose, nil) }

func expand(code ir.Stmt, choose Chooser, within []*ir.Func) {
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		call, ok := s.(*ir.Call)
		if !ok || call.Func == nil || call.Func.Body == nil || slices.Contains(within, call.Func) || !suits(call) {
			return nil
		}
		body := choose(call)
		if body == nil {
			return nil
		}
		stmts := Call(call, body)
		expand(stmts[len(stmts)-1], choose, append(slices.Clip(within), call.Func))
		return stmts
	})
}

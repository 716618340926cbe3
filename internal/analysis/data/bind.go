package data

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// callee applies a bind clause, which holds on every device but the host.
func callee(f *ir.Func, t device.Type) *ir.Func {
	if f == nil || f.Routine == nil || t == device.Host || f.Routine.Bind.On(t) == nil {
		return f
	}
	bound := f.Routine.Bind.On(t)
	if bound.Body == nil && bound.Type.Unprototyped {
		bound.Type = f.Type
	}
	return bound
}

// bindCalls sends each call to the function that one device type runs. If that has other scalar types than the one
// which the program names, its arguments and its result are converted, as in C.
func bindCalls(body *ir.Block, t device.Type) {
	ir.Each(body, func(s ir.Stmt) {
		for _, block := range ir.Blocks(s) {
			for i := 0; i < len(block.Stmts); i++ {
				call, ok := block.Stmts[i].(*ir.Call)
				if ok && callee(call.Func, t) != call.Func {
					block.Stmts = slices.Insert(block.Stmts, i+1, redirect(call, callee(call.Func, t))...)
				}
			}
		}
	})
}

// redirect makes a call one of another function, which it fits, and gives the statements that must then follow it.
func redirect(call *ir.Call, to *ir.Func) []ir.Stmt {
	call.Func = to
	for i, param := range paramTypes(to) {
		if ir.SameType(call.Args[i].Type(), param) {
			continue
		}
		if ir.ShapeVars(param) != nil { // whose extents mean nothing to the caller
			param = ir.PointerTo(ir.Void)
		}
		call.Args[i] = ir.Cast(call.Args[i], param)
	}
	wanted := call.Result
	if wanted == nil || ir.SameType(wanted.Type, to.Type.Result) {
		return nil
	}
	call.Result = ir.NewTemp(wanted.Name, to.Type.Result)
	return []ir.Stmt{&ir.Decl{Origin: call.Origin, Var: wanted, Init: ir.Cast(ir.Use(call.Result), wanted.Type)}}
}

// paramTypes goes by a function's body if it has one, since an old-style definition gives no prototype.
func paramTypes(f *ir.Func) []ir.Type {
	if f.Body == nil {
		return f.Type.Params
	}
	types := make([]ir.Type, len(f.Params))
	for i, param := range f.Params {
		types[i] = param.Type
	}
	return types
}

// fits reports whether a call can be converted to one of f.
func fits(call *ir.Call, f *ir.Func) bool {
	converts := func(from, to ir.Type) bool {
		return ir.SameType(from, to) || ir.IsNumber(from) && ir.IsNumber(to) || ir.IsPointer(from) && ir.IsPointer(to)
	}
	if call.Result != nil && !converts(f.Type.Result, call.Result.Type) {
		return false
	}
	params := paramTypes(f)
	count := len(params)
	takesMore := f.Body == nil && (f.Type.Variadic || f.Type.Unprototyped)
	if len(call.Args) < count || len(call.Args) > count && !takesMore {
		return false
	}
	return slices.EqualFunc(call.Args[:count], params, func(arg ir.Expr, param ir.Type) bool {
		return converts(arg.Type(), param)
	})
}

// checkBindings refuses the calls that a bind clause sends to a function which cannot take them.
func checkBindings(unit *ir.Unit, types []device.Type, log *diag.Log) {
	check := func(call *ir.Call) {
		for _, t := range types {
			if bound := callee(call.Func, t); bound != call.Func && !fits(call, bound) {
				log.Errorf(call.Pos, "this call of '%s' does not match '%s', to which it is bound", call.Func.Name, bound.Name)
			}
		}
	}
	for _, f := range unit.Funcs {
		ir.Each(f.Body, check)
	}
	for _, site := range unit.Sites {
		if site.Region != nil {
			ir.Each(site.Region.Body, check)
		}
	}
}

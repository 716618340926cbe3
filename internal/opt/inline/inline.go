// Package inline puts the body of a routine in place of a call:
//
//	r = f(&x, n);   becomes   { int n' = n; { ... x ...; r = ...; goto returned; } returned: }
package inline

import "gangway/internal/ir"

// Matches reports whether a call's arguments suit the parameters of its routine.
func Matches(call *ir.Call) bool {
	if len(call.Args) != len(call.Func.Params) || call.Func.Type.Variadic {
		return false
	}
	for i, param := range call.Func.Params {
		given := call.Args[i].Type()
		if !ir.SameType(param.Type, given) && (!ir.IsPointer(param.Type) || !ir.IsPointer(given)) {
			return false
		}
	}
	return true
}

// Call gives the statements that stand for a call that Matches. They declare its result. It gives nil if the
// routine's types cannot be freed of its own variables.
func Call(call *ir.Call, source *ir.Block) *ir.Block {
	whole, code, body := ir.NewBlock(), &ir.Block{Origin: call.Origin}, ir.CloneSharing(source)
	params, ok := flattenShapes(call.Func.Params, body)
	if !ok {
		return nil
	}
	renamed, changed := map[*ir.Var]ir.Expr{}, ir.Writable(body)
	for i, param := range params {
		argument := call.Args[i]
		if ir.IsScalar(param.Type) {
			argument = ir.Cast(argument, param.Type)
		}
		// A variable that was passed by its address can then stay in a register.
		if isFixedAddress(argument) && !changed.Has(param) {
			renamed[param] = argument
			continue
		}
		twin := param.Twin()
		twin.Quals &^= ir.Restrict
		renamed[param] = ir.Use(twin)
		code.Add(&ir.Decl{Var: twin, Init: argument})
	}
	declared := ir.Declared(body)
	for _, v := range declared.List {
		renamed[v] = ir.Use(v.Twin())
	}
	for _, v := range declared.List {
		for _, extent := range ir.ShapeVars(v.Type) {
			if declared.Has(extent) { // it is new, and a type holds it
				renamed[extent] = ir.Use(extent)
			}
		}
	}
	ir.Rewrite(body, ir.Substitute(renamed))
	end := &ir.Label{Name: "returned"}
	ir.Transform(body, func(s ir.Stmt) ir.Stmt {
		switch twin := ir.VarOf(renamed[ir.DeclaredBy(s)]); s := s.(type) {
		case *ir.Decl:
			s.Var = twin
		case *ir.Call:
			s.Result = twin
		case *ir.Atomic:
			s.Old = twin
		case *ir.Return:
			leave := &ir.Block{Origin: s.Origin}
			if s.Value != nil && call.Result != nil {
				leave.Set(ir.Use(call.Result), s.Value)
			}
			leave.Add(&ir.Goto{Target: end})
			return leave
		}
		return nil
	})
	if code.Add(body, end); call.Result != nil {
		whole.Add(&ir.Decl{Var: call.Result})
	}
	whole.Add(code)
	return whole
}

// isFixedAddress reports whether e is the address of a variable, or of a part of one with constant subscripts.
func isFixedAddress(e ir.Expr) bool {
	address, ok := ir.Unconverted(e).(*ir.AddressOf)
	if !ok || ir.VarOf(ir.Outermost(address.X)) == nil {
		return false
	}
	return !ir.Contains(address.X, func(e ir.Expr) bool {
		element, ok := e.(*ir.Index)
		if !ok {
			return false
		}
		_, fixed := ir.ConstOf(element.I)
		return !fixed
	})
}

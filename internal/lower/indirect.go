package lower

import "gangway/internal/ir"

// Indirection maps variables that live elsewhere to the pointers through which a function reaches them.
type Indirection map[*ir.Var]*ir.Var

// decays reports whether a pointer to the first element serves for a whole variable of type t.
func decays(t ir.Type) bool {
	array, ok := t.(*ir.Array)
	return ok && array.Stride == nil
}

// AddressOf gives the value for a variable's pointer.
func AddressOf(v *ir.Var) ir.Expr {
	if decays(v.Type) {
		return ir.Offset(ir.Use(v), ir.Number(0, ir.Int))
	}
	return ir.Address(ir.Use(v))
}

// Add makes the pointer for a variable.
func (in Indirection) Add(v *ir.Var) *ir.Var {
	in[v] = &ir.Var{Name: v.Name, Type: AddressOf(v).Type(), Pos: v.Pos}
	return in[v]
}

// ParamFor gives the hidden parameter through which a routine gets one of its globals.
func (in Indirection) ParamFor(global *ir.Var) *ir.Var {
	if global.Value != "" {
		return global
	}
	return in.Add(global)
}

// ArgumentFor gives the value of that parameter.
func ArgumentFor(global *ir.Var) ir.Expr {
	if global.Value != "" {
		return ir.Use(global)
	}
	return AddressOf(global)
}

// Apply makes code go through the pointers.
func (in Indirection) Apply(code ir.Stmt) {
	if len(in) == 0 {
		return
	}
	var replacer ir.Replacer
	replacer = func(e ir.Expr) ir.Expr {
		if element, ok := e.(*ir.Index); ok && in[ir.VarOf(element.X)] != nil && decays(element.X.Type()) {
			return ir.At(ir.Use(in[ir.VarOf(element.X)]), ir.Replace(element.I, replacer))
		}
		if pointer := in[ir.VarOf(e)]; pointer != nil {
			return ir.Deref(ir.Cast(ir.Use(pointer), ir.PointerTo(e.Type())))
		}
		return nil
	}
	// A loop's index must be a variable, so one in memory makes a plain loop.
	ir.Each(code, func(s ir.Stmt) {
		for _, block := range ir.Blocks(s) {
			for i, inner := range block.Stmts {
				if loop, ok := inner.(*ir.For); ok && in[loop.Var] != nil {
					block.Stmts[i] = loop.AsWhile()
				}
			}
		}
	})
	ir.Rewrite(code, replacer)
}

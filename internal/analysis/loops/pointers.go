package loops

import "gangway/internal/ir"

// pointerTargets gives, for the pointers that a body aims at variables, one such variable.
func pointerTargets(body *ir.Block) map[*ir.Var]*ir.Var {
	targets := map[*ir.Var]*ir.Var{}
	EachPointerAssignment(body, func(pointer *ir.Var, value ir.Expr) {
		ir.Inspect(value, func(e ir.Expr) {
			if address, ok := e.(*ir.AddressOf); ok && ir.VarOf(ir.Outermost(address.X)) != nil {
				targets[pointer] = ir.RootOf(address)
			} else if target := targets[ir.VarOf(e)]; target != nil {
				targets[pointer] = target
			}
		})
	})
	return targets
}

// EachPointerAssignment visits each statement that gives a pointer variable a value.
func EachPointerAssignment(body *ir.Block, visit func(pointer *ir.Var, value ir.Expr)) {
	ir.Each(body, func(s ir.Stmt) {
		switch s := s.(type) {
		case *ir.Decl:
			if s.Init != nil && ir.IsPointer(s.Var.Type) {
				visit(s.Var, s.Init)
			}
		case *ir.Assign:
			if v := ir.VarOf(s.Target); v != nil && ir.IsPointer(v.Type) {
				visit(v, s.Value)
			}
		}
	})
}

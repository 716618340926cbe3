package cpu

import "gangway/internal/ir"

// indirection maps variables that live elsewhere to the pointers through which a function reaches them.
type indirection map[*ir.Var]*ir.Var

// decays reports whether a pointer to the first element serves for a whole variable of type t.
func decays(t ir.Type) bool {
	array, ok := t.(*ir.Array)
	return ok && array.Stride == nil
}

// addressOf gives the value for a variable's pointer.
func addressOf(v *ir.Var) ir.Expr {
	if decays(v.Type) {
		return ir.Offset(ir.Use(v), ir.Number(0, ir.Int))
	}
	return ir.Address(ir.Use(v))
}

func (in indirection) add(v *ir.Var) *ir.Var {
	in[v] = &ir.Var{Name: v.Name, Type: addressOf(v).Type(), Pos: v.Pos}
	return in[v]
}

func (in indirection) apply(code ir.Stmt) {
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
					block.Stmts[i] = asWhile(loop)
				}
			}
		}
	})
	ir.Rewrite(code, replacer)
}

func asWhile(loop *ir.For) ir.Stmt {
	index, whole, body := ir.Use(loop.Var), ir.NewBlock(), ir.NewBlock(loop.Body)
	whole.Set(index, loop.Start)
	body.Set(index, ir.Advance(index, loop.Step))
	whole.Add(&ir.While{Origin: loop.Origin, Cond: ir.Compare(loop.Cmp, ir.Cast(index, loop.Limit.Type()), loop.Limit), Body: body})
	return whole
}

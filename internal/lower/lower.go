// Package lower holds what the lowerings for the CPU and for GPUs have in common.
package lower

import (
	"fmt"
	"slices"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// The types of what the runtime hands to a region's host code.
var (
	ContextType = &ir.Opaque{Name: "gw_context", InPrelude: true}
	WordsType   = &ir.Pointer{Elem: ir.LongLong, Quals: ir.Const}
	VoidPointer = ir.PointerTo(ir.Void)
)

// NewFunc makes a function with an empty body.
func NewFunc(name string, result ir.Type, params ...*ir.Var) *ir.Func {
	f := &ir.Func{Name: name, Type: &ir.Signature{Result: result}, Params: params, Body: ir.NewBlock()}
	for _, param := range params {
		f.Type.Params = append(f.Type.Params, param.Type)
	}
	return f
}

// NameOf names a region after its function and line.
func NameOf(site *ir.Site) string {
	_, line := site.Pos.Line()
	return fmt.Sprintf("%s_%d", site.Function, line)
}

// Call calls the prelude.
func Call(id prim.ID, args ...ir.Expr) *ir.Call {
	return &ir.Call{Func: ir.Prelude(id, ir.Void), Args: args}
}

// Evaluate appends a call of the prelude, and returns its result.
func Evaluate(b *ir.Block, result *ir.Var, id prim.ID, args ...ir.Expr) ir.Expr {
	b.Add(&ir.Call{Result: result, Func: ir.Prelude(id, result.Type), Args: args})
	return ir.Use(result)
}

// Pure calls a function of the prelude that has no effects and gives a Long.
func Pure(id prim.ID, args ...ir.Expr) ir.Expr {
	return ir.Invoke(id, ir.Long, args...)
}

// Expand replaces each statement for which f returns a list by that list, in the same scope.
func Expand(code ir.Stmt, f func(ir.Stmt) []ir.Stmt) {
	for _, block := range ir.Blocks(code) {
		var changed []ir.Stmt
		for i, s := range block.Stmts {
			replacement := f(s)
			if replacement == nil {
				Expand(s, f)
				if changed != nil {
					changed = append(changed, s)
				}
				continue
			}
			if changed == nil {
				changed = append(make([]ir.Stmt, 0, len(block.Stmts)+len(replacement)), block.Stmts[:i]...)
			}
			changed = append(changed, replacement...)
		}
		if changed != nil {
			block.Stmts = changed
		}
	}
}

// Bind declares those parameters of a region that code uses, from an array of words.
func Bind(region *ir.Region, words *ir.Var, code *ir.Block) *ir.Block {
	bound := ir.NewBlock()
	used := ir.Free(code)
	pointers := Indirection{}
	for i, param := range region.Params {
		v := param.Var
		word := ir.At(ir.Use(words), ir.Number(int64(i), ir.Int))
		switch {
		case !used.Has(v):
		case param.InMemory():
			pointer := pointers.Add(v)
			bound.Add(&ir.Decl{Var: pointer, Init: ir.Cast(word, pointer.Type)})
		case param.Pointee:
			bound.Add(&ir.Decl{Var: v, Init: ir.Cast(word, v.Type)})
		default:
			bound.Add(&ir.Decl{Var: v, Init: ir.Deref(ir.Cast(word, ir.PointerTo(v.Type)))})
		}
	}
	pointers.Apply(code)
	bound.Add(code.Stmts...)
	return bound
}

// AskContext makes acc_on_device ask the context where the code runs.
func AskContext(code ir.Stmt, context *ir.Var) {
	var replacer ir.Replacer
	replacer = func(e ir.Expr) ir.Expr {
		if intrinsic, ok := e.(*ir.Intrinsic); ok && ir.IsIntrinsic(e, prim.OnDevice) {
			return ir.Invoke(prim.ContextIs, ir.Int, ir.Use(context), ir.Replace(intrinsic.Args[0], replacer))
		}
		return nil
	}
	ir.Rewrite(code, replacer)
}

// IsSquare reports whether e raises something to the power 2.
func IsSquare(e *ir.Intrinsic) bool {
	if !ir.IsIntrinsic(e, prim.Pow) || e.T == ir.LongDouble {
		return false
	}
	exponent, ok := ir.RealOf(ir.Unconverted(e.Args[1]))
	return ok && exponent == 2
}

// RaiseFlag makes code set flag to 1 wherever it assigns v.
func RaiseFlag(code *ir.Block, v *ir.Var, flag ir.Expr) {
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		store, isStore := s.(*ir.Assign)
		if loop, isLoop := s.(*ir.For); isStore && ir.VarOf(store.Target) == v || isLoop && loop.Var == v {
			return ir.NewBlock(&ir.Assign{Target: flag, Value: ir.Number(1, ir.Int)}, s)
		}
		return nil
	})
}

// SelectExtremes rewrites fmax(v, x) and fmin(v, x) as one instruction. That is exact because v, which
// starts at an infinity, is never NaN.
func SelectExtremes(body *ir.Block, v *ir.Var) {
	ir.Each(body, func(s *ir.Assign) {
		e, ok := s.Value.(*ir.Intrinsic)
		if !ok || ir.VarOf(s.Target) != v {
			return
		}
		op, known := e.Extreme()
		if self := slices.IndexFunc(e.Args, func(arg ir.Expr) bool { return ir.VarOf(arg) == v }); known && self >= 0 {
			s.Value = ir.Arith(op, e.Args[1-self], e.Args[self])
		}
	})
}

// DropPacing removes the sync, flush and yield directives, for a device on which they have no effect.
func DropPacing(code *ir.Block) {
	Expand(code, func(s ir.Stmt) []ir.Stmt {
		if _, ok := s.(*ir.Pace); ok {
			return []ir.Stmt{}
		}
		return nil
	})
}

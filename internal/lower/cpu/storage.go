package cpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// stackBudget is the bytes of aggregates that one function keeps on its thread's stack, which may be small.
const stackBudget = 32 << 10

var scratchType = &ir.Opaque{Name: "GW_SCRATCH", InPrelude: true}

// PlaceStorage moves large variables, and those sized at run time, off the stack. Where the size is
// known on entry, one allocation serves all the function's iterations.
func (l *Lowering) PlaceStorage() {
	for _, f := range l.Program.Funcs {
		l.placeStorage(f)
	}
}

func (l *Lowering) placeStorage(f *ir.Func) {
	pointers, entry, declared := lower.Indirection{}, ir.NewBlock(), ir.Declared(f.Body)
	var used int64
	lower.Expand(f.Body, func(s ir.Stmt) []ir.Stmt {
		decl, ok := s.(*ir.Decl)
		if !ok || ir.IsScalar(decl.Var.Type) || ir.IsVector(decl.Var.Type) {
			return nil
		}
		v, here := decl.Var, ir.NewBlock()
		if size := ir.SizeOf(v.Type); !ir.IsRunTimeSized(v.Type) && pointers[v] == nil && (size <= 512 || used+size <= stackBudget) {
			used += size
			return nil
		}
		home := entry
		if slices.ContainsFunc(ir.ShapeVars(v.Type), declared.Has) {
			home = here
		}
		if pointers[v] == nil {
			pointers.Add(v)
		} else if home == entry { // a copy of the code has declared it already
			home = ir.NewBlock()
		}
		scratch := ir.NewTemp(v.Name+"_storage", scratchType)
		home.Add(&ir.Decl{Origin: decl.Origin, Var: scratch})
		lower.Evaluate(home, pointers[v], prim.Reserve, ir.Use(l.context), ir.Address(ir.Use(scratch)), ir.Bytes(v.Type))
		if decl.Zero {
			here.Add(lower.Call(prim.Fill, ir.Use(pointers[v]), ir.Number(0, ir.Int), ir.Bytes(v.Type)))
		} else if decl.Init != nil {
			here.Set(ir.Use(v), decl.Init)
		}
		return append([]ir.Stmt{}, here.Stmts...)
	})
	pointers.Apply(f.Body)
	f.Body.Stmts = slices.Concat(entry.Stmts, f.Body.Stmts)
}

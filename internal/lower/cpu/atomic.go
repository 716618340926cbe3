package cpu

import (
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// LowerAtomics turns atomic statements into the processor's own operations, or a lock for wide types.
//
//	atomic x = x * y;        old = gw_atomic_load(&x);
//	                         while (!gw_atomic_replace(&x, &old, old * y));
func (l *Lowering) LowerAtomics() {
	for _, f := range l.Program.Funcs {
		lowerAtomics(f.Body)
	}
}

func lowerAtomics(code *ir.Block) {
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		atomic, ok := s.(*ir.Atomic)
		if !ok {
			return nil
		}
		b := ir.NewBlock()
		target := ir.Use(b.Let("target", ir.Address(atomic.Target)))
		if ir.NeedsLock(atomic.Target.Type()) {
			lockedAtomic(b, atomic, ir.Deref(target))
		} else {
			nativeAtomic(b, atomic, target)
		}
		b.Stmts[0].(*ir.Decl).Origin = atomic.Origin
		return b.Stmts
	})
}

func lockedAtomic(b *ir.Block, s *ir.Atomic, place ir.Expr) {
	b.Add(lower.Call(prim.Lock))
	if s.Old != nil {
		b.Add(&ir.Decl{Var: s.Old, Init: place})
	}
	if s.New != nil {
		b.Set(place, s.New)
	}
	b.Add(lower.Call(prim.Unlock))
}

func nativeAtomic(b *ir.Block, s *ir.Atomic, target ir.Expr) {
	if s.Old == nil {
		b.Add(lower.Call(prim.AtomicStore, target, s.New))
		return
	}
	if op, operand := lower.FetchForm(s); operand != nil {
		lower.Evaluate(b, s.Old, lower.Fetches[op], target, operand)
		return
	}
	old := lower.Evaluate(b, s.Old, prim.AtomicLoad, target)
	if s.New == nil {
		return
	}
	done, retry := &ir.Label{Name: "stored"}, &ir.While{Cond: ir.Number(1, ir.Int), Body: ir.NewBlock()}
	swapped := lower.Evaluate(retry.Body, ir.NewTemp("swapped", ir.Int), prim.AtomicReplace, target, ir.Address(old), s.New)
	retry.Body.When(swapped).Add(&ir.Goto{Target: done})
	b.Add(retry, done)
}

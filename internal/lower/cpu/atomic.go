package cpu

import "gangway/internal/ir"

var fetchOperations = map[ir.Op]string{ir.Add: "add", ir.Sub: "sub", ir.BitAnd: "and", ir.BitOr: "or", ir.BitXor: "xor"}

// lowerAtomics turns atomic statements into the processor's own operations, or a lock for wide types.
func lowerAtomics(code *ir.Block) {
	expand(code, func(s ir.Stmt) []ir.Stmt {
		atomic, ok := s.(*ir.Atomic)
		if !ok {
			return nil
		}
		b := ir.NewBlock()
		target := ir.Use(b.Let("target", ir.Address(atomic.Target)))
		if t := atomic.Target.Type(); ir.SizeOf(t) > 8 || ir.IsComplex(t) {
			lockedAtomic(b, atomic, ir.Deref(target))
		} else {
			nativeAtomic(b, atomic, target)
		}
		b.Stmts[0].(*ir.Decl).Origin = atomic.Origin
		return b.Stmts
	})
}

func lockedAtomic(b *ir.Block, s *ir.Atomic, place ir.Expr) {
	b.Add(call("__gangway_lock"))
	if s.Old != nil {
		b.Add(&ir.Decl{Var: s.Old, Init: place})
	}
	if s.New != nil {
		b.Set(place, s.New)
	}
	b.Add(call("__gangway_unlock"))
}

func nativeAtomic(b *ir.Block, s *ir.Atomic, target ir.Expr) {
	if s.Old == nil {
		b.Add(call("gw_atomic_store", target, s.New))
		return
	}
	if op, operand := fetchForm(s); operand != nil {
		evaluate(b, s.Old, "gw_atomic_fetch_"+fetchOperations[op], target, operand)
		return
	}
	old := evaluate(b, s.Old, "gw_atomic_load", target)
	if s.New == nil {
		return
	}
	done, retry := &ir.Label{Name: "stored"}, &ir.While{Cond: ir.Number(1, ir.Int), Body: ir.NewBlock()}
	swapped := evaluate(retry.Body, ir.NewTemp("swapped", ir.Int), "gw_atomic_replace", target, ir.Address(old), s.New)
	retry.Body.When(swapped).Add(&ir.Goto{Target: done})
	b.Add(retry, done)
}

// fetchForm recognises the integer updates that need no retries.
func fetchForm(s *ir.Atomic) (ir.Op, ir.Expr) {
	value := s.New
	if narrowing, ok := value.(*ir.Convert); ok {
		value = narrowing.X
	}
	e, ok := value.(*ir.Binary)
	if t := s.Old.Type; !ok || !ir.IsInteger(t) || t == ir.Bool || !ir.IsInteger(e.T) || fetchOperations[e.Op] == "" {
		return 0, nil
	}
	self, other := e.X, e.Y
	if e.Op != ir.Sub && ir.Mentions(other, s.Old) {
		self, other = other, self
	}
	if widening, ok := self.(*ir.Convert); ok && ir.SizeOf(widening.T) >= ir.SizeOf(s.Old.Type) {
		self = widening.X
	}
	if ir.VarOf(self) != s.Old || ir.Mentions(other, s.Old) {
		return 0, nil
	}
	return e.Op, ir.Cast(other, s.Old.Type)
}

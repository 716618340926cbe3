package lower

import (
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// Fetches gives the CPU's primitive for each update that processors can make in one step.
var Fetches = map[ir.Op]prim.ID{
	ir.Add: prim.FetchAdd, ir.Sub: prim.FetchSub, ir.BitAnd: prim.FetchAnd,
	ir.BitOr: prim.FetchOr, ir.BitXor: prim.FetchXor,
}

// FetchForm recognises the integer updates that need no retries.
func FetchForm(s *ir.Atomic) (ir.Op, ir.Expr) {
	value := s.New
	if narrowing, ok := value.(*ir.Convert); ok {
		value = narrowing.X
	}
	e, ok := value.(*ir.Binary)
	if t := s.Old.Type; !ok || !ir.IsInteger(t) || t == ir.Bool || !ir.IsInteger(e.T) || Fetches[e.Op] == prim.None {
		return 0, nil
	}
	self := e.X
	other := e.Y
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

package lower

import "gangway/internal/ir"

// FetchOperations names the updates that processors can make in one step.
var FetchOperations = map[ir.Op]string{ir.Add: "add", ir.Sub: "sub", ir.BitAnd: "and", ir.BitOr: "or", ir.BitXor: "xor"}

// FetchForm recognises the integer updates that need no retries.
func FetchForm(s *ir.Atomic) (ir.Op, ir.Expr) {
	value := s.New
	if narrowing, ok := value.(*ir.Convert); ok {
		value = narrowing.X
	}
	e, ok := value.(*ir.Binary)
	if t := s.Old.Type; !ok || !ir.IsInteger(t) || t == ir.Bool || !ir.IsInteger(e.T) || FetchOperations[e.Op] == "" {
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

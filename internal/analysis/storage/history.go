package storage

import "gangway/internal/ir"

// History is the distinct writes of many pieces of code. It studies each piece only once it is asked something.
type History struct {
	writes  *Effects
	pending []ir.Stmt
}

// Add includes some more code.
func (h *History) Add(code ir.Stmt) { h.pending = append(h.pending, code) }

// Changing lists the writes so far that may change the value of an expression.
func (h *History) Changing(a *Analysis, value ir.Expr) []Access {
	if h.writes == nil {
		h.writes = a.Of(ir.NewBlock())
	}
	for _, code := range h.pending {
		effects := a.Of(code)
		h.writes.addressed.Add(effects.addressed.List...)
		for _, access := range effects.Accesses {
			if access.Write {
				h.writes.add(access)
			}
		}
	}
	h.pending = nil
	return h.writes.Changing(value)
}

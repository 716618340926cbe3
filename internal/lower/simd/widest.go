package simd

import (
	"slices"

	"gangway/internal/ir"
)

// Some processors have vectors of twice the usual size. A loop gets forms for those too, at a higher price: they need
// a second copy of its function, they suit short loops worse, and they bring data from memory no faster.
const widestSurcharge = 1.3

// widest gives the same code, to be lowered for the processors that have the widest vectors.
func (c *Code) widest() *Code {
	wide := *c
	wide.Processor = c.Processor.Widest
	return &wide
}

// OfferWidest adds forms with the widest vectors to the plans, and reports whether Vectorize would take any.
func (c *Code) OfferWidest() (gains bool) {
	ir.Walk(c.Body, func(s ir.Stmt) bool {
		loop, ok := s.(*ir.For)
		if !ok || loop.Plan == nil || !loop.Plan.Independent {
			return true
		}
		n, why := c.cpu().prepare(loop)
		if why != "" {
			return true
		}
		form, ok := c.choose(loop, n)
		if !ok {
			return true
		}
		if wide, ok := c.widest().likest(loop, form); ok && wide.Cycles*widestSurcharge <= form.Cycles {
			loop.Plan.Widest = &wide
			gains = true
		}
		return false
	})
	return gains
}

// likest gives the best form for a loop, of the same kind as one that was chosen for it with other vectors.
func (c *Code) likest(loop *ir.For, chosen ir.Form) (ir.Form, bool) {
	n, _ := c.cpu().prepare(loop)
	switch {
	case chosen.Lanes == 0 || ir.Has[*ir.Call](loop.Body): // loads and updates take their time
		return ir.Form{}, false
	case chosen.Panels:
		if b := findBlock(n, loop.Plan.Promotes); b != nil {
			return b.form(), true
		}
		return ir.Form{}, false
	}
	isOther := func(form ir.Form) bool { return form.Strip != chosen.Strip }
	return cheapest(slices.DeleteFunc(n.forms(), isOther))
}

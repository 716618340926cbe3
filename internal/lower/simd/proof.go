package simd

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
)

// A proof gathers the loops that must be independent for a reordered nest to be right. Those that have moved have new
// bodies, of which the user's directives say nothing. Dependences are slow to find, so they wait until all else fits.
type proof struct {
	*Code
	// root is the nest as it was.
	root  *ir.For
	loops []*ir.For
}

func (p *proof) need(loops ...*ir.For) {
	for _, loop := range loops {
		if !slices.Contains(p.loops, loop) {
			p.loops = append(p.loops, loop)
		}
	}
}

func (p *proof) needIfConditional(loop *ir.For) {
	if loop.Plan != nil && loop.Plan.Condition != nil {
		p.need(loop)
	}
}

// test gives what must hold ahead of the whole nest, and clears the loops' own conditions. It gives nil if a loop
// cannot be shown to be independent.
func (p *proof) test() ir.Expr {
	whole := p.apartTest(p.root)
	if whole == nil {
		return nil
	}
	var conditions []ir.Expr
	for _, loop := range p.loops {
		more, ok := p.conditionsOnSubscripts(loop)
		if !ok {
			return nil
		}
		for _, condition := range more {
			if !containsEqual(conditions, condition) {
				conditions = append(conditions, condition)
				whole = ir.Logical(ir.And, whole, condition)
			}
		}
		loop.Plan.Condition = nil
	}
	return whole
}

// conditionsOnSubscripts proves a loop independent one base at a time. It gives what that takes, such as that rows are
// no longer than their stride.
func (p *proof) conditionsOnSubscripts(loop *ir.For) (conditions []ir.Expr, ok bool) {
	given, changing := ir.Free(p.root), ir.Varying(p.root)
	isUnknownAhead := func(e ir.Expr) bool {
		v := ir.VarOf(e)
		return p.isUnsteady(e) || v != nil && (!given.Has(v) || changing.Has(v))
	}
	scan := depend.NewScan(loop, p.Dependences())
	proved := map[*depend.Base]bool{}
	for _, store := range scan.Accesses {
		if !store.Write || proved[store.Base] {
			continue
		}
		proved[store.Base] = true
		verdict := scan.Prove(func(a *depend.Access) bool { return a.Base == store.Base })
		if verdict.Doubt != "" {
			return nil, false
		}
		if verdict.Condition == nil {
			continue
		}
		if ir.Contains(verdict.Condition, isUnknownAhead) {
			return nil, false
		}
		conditions = append(conditions, verdict.Condition)
	}
	return conditions, scan.Obstacle == ""
}

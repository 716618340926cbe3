package plan

import (
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// of gives the position as a loop has it. One from a routine below the level of gangs runs whole in each gang.
func (at position) of(loop *ir.For) position {
	if !loop.MayUse(ir.Gang) {
		at.maySpread = false
		at.FreeDims = 0
	}
	return at
}

// outcome is how a loop of the source has come out, in one of its copies.
type outcome struct {
	pos                            diag.Pos
	index                          string
	isIndependent, isTested, gangs bool
}

// isNews reports whether a planned loop needs describing. Routines are planned first, so an inlined loop does only
// where its caller makes a difference.
func (p *planner) isNews(loop *ir.For, plan *ir.Plan) bool {
	now := outcome{loop.Pos, loop.Var.Name, plan.Independent, plan.Condition != nil, plan.Spread || plan.Shared}
	isKnown := p.described[now]
	p.described[now] = true
	return !loop.Inlined || !isKnown
}

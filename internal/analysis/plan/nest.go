package plan

import (
	"slices"

	"gangway/internal/analysis/loops"
	"gangway/internal/ir"
)

// Level is one loop of a nest, with what planning would find.
type Level struct {
	*ir.For
	Facts *loops.Facts
}

// LacksClause reports whether planning will warn that the loop's directive needs a reduction clause.
func (l Level) LacksClause() bool { return l.Asked().Mode == ir.Independent && l.Facts.Implied != nil }

// Nest is tightly nested loops, outermost first, whose iterations may run in any order. Their bounds are the same
// throughout, and can be read at any time. No index is needed after its loop.
type Nest []Level

// Innermost gives the last level.
func (n Nest) Innermost() Level { return n[len(n)-1] }

// Copy gives the loops of a copy of the nest, for Forecast.Try. Each declares an index of its own. The other variables
// are those of the original, so a copy that is to stand beside that must be cloned.
func (n Nest) Copy() []*ir.For {
	levels := ir.CloneSharing(ir.NewBlock(n[0].For)).Stmts[0].(*ir.For).Nest(len(n))
	for _, loop := range levels {
		ir.Rename(loop, loop.Var, loop.Var.Twin())
		loop.Declares = true
	}
	return levels
}

// DeepestNest bounds the loops that are looked at as one nest.
const DeepestNest = 6

// IsFree reports whether one loop of a tight nest may change places with the others. It takes the plans of that loop
// and of the outermost, and the variables that change as the nest runs.
func IsFree(loop *ir.For, own, outermost *ir.Plan, changing *ir.VarSet) bool {
	if own == nil || !own.Independent || own.Last != nil || own.FirstPrivate != nil {
		return false
	}
	hasStorage := slices.ContainsFunc(own.Private, func(v *ir.Var) bool { return !ir.IsScalar(v.Type) })
	isUnsettled := func(e ir.Expr) bool { return ir.MayTrap(e) || changing.Has(ir.VarOf(e)) }
	// Only a test that arrays do not overlap is sure to be part of the outermost loop's own.
	hasOwnTest := own.Condition != nil && (!own.OverlapOnly || !outermost.Apart)
	reducesAlike := len(own.Reductions) == len(outermost.Reductions)
	return reducesAlike && !hasStorage && !hasOwnTest && !loop.BoundsContain(isUnsettled)
}

// Package reorder interchanges the independent loops of a nest that fans out, so that the innermost goes through
// memory in the smallest steps. On the CPU that loop then runs along cache lines, and on a GPU neighbouring lanes
// touch neighbouring elements.
//
//	for (i = 0; i < n; i++)  // gang               for (j = 0; j < m; j++)  // gang
//	    for (j = 0; j < m; j++)  // vector             for (i = 0; i < n; i++)  // vector
//	        a[j][i] = b[j][i];                             a[j][i] = b[j][i];
//
// The directives keep their places. If the loops are independent only when a test passes, the nest stays as it was for
// when the test fails.
package reorder

import (
	"slices"
	"strings"

	"gangway/internal/analysis/plan"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/target"
)

// Unit orders the loops of every kernel. They must not have been planned yet.
func Unit(unit *ir.Unit, processor *target.Processor, log *diag.Log) {
	plan.EachBlock(unit, log, func(f *plan.Forecast) {
		for i, s := range f.Block.Stmts {
			if loop, ok := s.(*ir.For); ok && loop.Nested() != nil {
				f.Block.Stmts[i] = reorder(f, loop, processor)
			}
		}
	})
}

// reorder gives what is to stand in place of a loop, which may be the loop itself.
func reorder(f *plan.Forecast, loop *ir.For, processor *target.Processor) ir.Stmt {
	costs := weigh(loop.Nest(plan.DeepestNest), processor)
	if !costs.mayGain() || ir.Has[*ir.Call](loop) || ir.Has[*ir.Pace](loop) {
		return loop
	}
	nest := f.Nest(loop)
	best := costs[:len(nest)].bestInnermost()
	if best < 0 || slices.ContainsFunc(nest, func(level plan.Level) bool { return level.Cached != nil }) {
		return loop
	}
	levels := nest.Copy()
	for i := best; i < len(levels)-1; i++ {
		interchange(levels[i], levels[i+1])
	}
	if slices.ContainsFunc(levels, isTrusted) {
		trustAll(levels)
	}
	if !slices.EqualFunc(nest, f.Try(levels[0]), isPlannedAlike) {
		return loop
	}
	f.Survey().Remark(loop.Pos, "the loops are interchanged, to run in the order %s", spellOrder(levels))
	test := nest[0].Facts.Plan.Condition
	if test == nil {
		return levels[0]
	}
	test = ir.Logical(ir.And, loop.Trips(), test)
	return &ir.If{Origin: loop.Origin, Cond: test, Then: ir.Clone(ir.NewBlock(levels[0])), Else: inOrder(loop)}
}

// interchange swaps the indices and ranges of two loops, of which the first holds only the second.
func interchange(outer, inner *ir.For) {
	outer.Origin, inner.Origin = inner.Origin, outer.Origin
	outer.Var, inner.Var = inner.Var, outer.Var
	outer.Start, inner.Start = inner.Start, outer.Start
	outer.Cmp, inner.Cmp = inner.Cmp, outer.Cmp
	outer.Limit, inner.Limit = inner.Limit, outer.Limit
	outer.Step, inner.Step = inner.Step, outer.Step
}

func isTrusted(loop *ir.For) bool { return loop.Asked().Mode == ir.Independent }

// trustAll spreads the user's word over a nest. No two of its iterations depend on each other, but once the loops have
// moved, that might not be proved of one for which it was.
func trustAll(levels []*ir.For) {
	for _, loop := range levels {
		if loop.Directive == nil {
			loop.Directive = plainDirective()
		}
		loop.Directive.Schedules.Default.Mode = ir.Independent
	}
}

func plainDirective() *ir.LoopDirective {
	return &ir.LoopDirective{Schedules: ir.PerDevice[ir.Schedule]{Default: ir.Schedule{Collapse: 1}}}
}

// isPlannedAlike reports whether a level is as parallel as the one that was in its place, and gets the same warnings.
func isPlannedAlike(before, after plan.Level) bool {
	return before.Facts.Plan.Lanes == after.Facts.Plan.Lanes && before.LacksClause() == after.LacksClause()
}

// inOrder makes a nest sequential. It takes the loops' positions away, so that remarks speak only of the usual case.
func inOrder(nest *ir.For) *ir.Block {
	ir.Each(nest, func(loop *ir.For) {
		loop.Origin = ir.Origin{}
		loop.Directive = plainDirective()
		loop.Directive.Schedules.Default.Mode = ir.Seq
	})
	nest.Directive.IsFallback = true
	return ir.NewBlock(nest)
}

func spellOrder(levels []*ir.For) string {
	var names []string
	for _, loop := range levels {
		names = append(names, "'"+loop.Var.Name+"'")
	}
	return strings.Join(names, ", ")
}

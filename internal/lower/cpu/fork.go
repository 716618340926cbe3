package cpu

import (
	"slices"

	"gangway/internal/analysis/plan"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/lower/simd"
)

// fork is a loop that fans out across the threads. The passes from FindForks to Outline each take every fork one
// step further. Those that optimise only record their decisions in the loop's plan, which CutIntoParts obeys.
type fork struct {
	*Lowering
	owner *ir.Func
	loop  *ir.For
	// whole is the block around the loop. It gathers what must be computed first.
	whole *ir.Block

	// free lists the loops of the nest that may run in any order. It is nil if the nest must stay as it is.
	free []*ir.For

	// iterations is set by CountIterations.
	iterations space
	// estimated is kept from the first pass that asks for it.
	estimated estimated
	// part is set by CutIntoParts.
	*part
}

// FindForks lists the loops that fan out, and puts each in a block of its own.
func (l *Lowering) FindForks() {
	for _, owner := range l.Program.Funcs {
		ir.Transform(owner.Body, func(s ir.Stmt) ir.Stmt {
			loop, ok := s.(*ir.For)
			if !ok || !ir.IsSpread(loop) {
				return nil
			}
			f := &fork{Lowering: l, owner: owner, loop: loop, whole: blockAround(loop)}
			f.findFreeLoops()
			l.forks = append(l.forks, f)
			return f.whole
		})
	}
}

func blockAround(loop *ir.For) *ir.Block {
	return &ir.Block{Origin: loop.Origin, Stmts: []ir.Stmt{loop}}
}

// ahead lets add append statements just before the loop, which ends its block until it is cut into parts.
func (f *fork) ahead(add func(*ir.Block)) {
	f.whole.Stmts = f.whole.Stmts[:len(f.whole.Stmts)-1]
	add(f.whole)
	f.whole.Add(f.loop)
}

func (f *fork) findFreeLoops() {
	plan := f.loop.Plan
	if plan.Shared || plan.Redundant != nil {
		return
	}
	nest := freeNest(f.loop)
	if len(nest) >= plan.Collapse && simd.CanHaveLanes(f.loop, f.processor) {
		f.free = nest
	}
}

// freeNest lists the tightly nested loops that may run in any order.
func freeNest(loop *ir.For) []*ir.For {
	nest, changing := loop.Nest(plan.DeepestNest), ir.Varying(loop)
	for i, level := range nest {
		if !level.Declares || !plan.IsFree(level, level.Plan, loop.Plan, changing) {
			return nest[:i]
		}
	}
	return nest
}

// KeepFallbacks gives a plain version to the loops that cannot simply run as one part when their test of
// independence fails. Those are the tiled ones, which would keep the order of their tiles, and those that might
// overwrite their own bounds, which could not be counted.
//
//	for (...)  // tiled, if (apart)        if (apart)
//	                                           for (...)  // tiled
//	                                       else
//	                                           for (...)
func (l *Lowering) KeepFallbacks() {
	for _, f := range l.forks {
		plan := f.loop.Plan
		if plan.Condition == nil || plan.Shared {
			continue
		}
		if plan.Tile == nil && !slices.ContainsFunc(f.loop.Nest(plan.Collapse), lower.HasBoundsInMemory) {
			continue
		}
		both := lower.KeepPlainVersion(f.loop)
		if plan.Tile != nil {
			lower.CoverInnerLoops(f.loop, nil)
			ir.Each(both.Else, func(loop *ir.For) { loop.Plan = nil })
		}
		f.whole.Stmts[len(f.whole.Stmts)-1] = both
		f.whole = both.Then
	}
}

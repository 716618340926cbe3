package fuse

import (
	"cmp"
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/analysis/plan"
	"gangway/internal/ir"
)

// join fuses two nests over the same iterations. If it gives nil, whyNot may have a reason that a user can act on.
func (f *fuser) join(first, second plan.Nest) (joined *fusion, whyNot string) {
	if !f.isSimple(first) || !f.isSimple(second) || lacksClause(second) {
		return nil, ""
	}
	if v := cmp.Or(handedOn(first, second), handedOn(second, first)); v != nil {
		return nil, "both use '" + v.Name + "', which one of them changes"
	}
	if !slices.EqualFunc(first, second, askAlike) {
		return nil, "their clauses differ"
	}
	loop := merge(first, second)
	test, isProved := f.prove(loop.Nest(len(first)))
	if !isProved {
		return nil, "an iteration of one might touch what another iteration of the other writes"
	}
	nest := f.Try(loop)
	if len(nest) != len(first) {
		return nil, ""
	}
	switch {
	case !f.machine.IsSmall(nest.Innermost().Body):
		return nil, "together they would be too large to gain by it"
	case f.vectorsOf(nest) < max(f.vectorsOf(first), f.vectorsOf(second)):
		return nil, "one of them would lose its vectors"
	}
	return &fusion{loop: loop, nest: nest, test: test}, ""
}

// isSimple reports whether a nest is a small computation, with nothing that is tied to its own loops.
func (f *fuser) isSimple(nest plan.Nest) bool {
	outer := nest[0]
	isTied := func(level plan.Level) bool { return level.Cached != nil || level.Asked().Chunk != nil }
	hasEffects := ir.Has[*ir.Call](outer.For) || ir.Has[*ir.Atomic](outer.For) || ir.Has[*ir.Pace](outer.For)
	isWhole := outer.Asked().Depth() <= len(nest) && outer.Asked().Tile == nil
	return isWhole && !hasEffects && !slices.ContainsFunc(nest, isTied) && f.machine.IsSmall(nest.Innermost().Body)
}

// lacksClause reports whether planning will warn of a nest's directive, which must then stay at its own line.
func lacksClause(nest plan.Nest) bool { return slices.ContainsFunc(nest, plan.Level.LacksClause) }

// handedOn finds a scalar that one nest assigns and the other uses, unless it is private in both.
func handedOn(writer, user plan.Nest) *ir.Var {
	isPrivate := func(v *ir.Var, nest plan.Nest) bool {
		return v == nest[0].Var || slices.Contains(nest[0].Facts.Plan.Private, v)
	}
	used := ir.Free(user[0].For)
	for _, v := range ir.OuterAssigned(writer[0].For) {
		if ir.IsScalar(v.Type) && used.Has(v) && (!isPrivate(v, writer) || !isPrivate(v, user)) {
			return v
		}
	}
	return nil
}

// askAlike reports whether one directive can do for two loops: no level or size is given differently.
func askAlike(first, second plan.Level) bool {
	a, b := first.Asked(), second.Asked()
	sameSizes := agree(a.Gangs, b.Gangs) && agree(a.Workers, b.Workers) && agree(a.Lanes, b.Lanes)
	return sameSizes && agree(a.Levels, b.Levels) && first.Barred == second.Barred
}

func agree[T comparable](a, b T) bool {
	var unsaid T
	return a == b || a == unsaid || b == unsaid
}

// merge builds the fused nest from copies of the two.
func merge(first, second plan.Nest) *ir.For {
	fused, other := first.Copy(), second.Copy()
	for i, level := range fused {
		ir.Rename(other[i], other[i].Var, level.Var)
		level.Directive = mergeDirectives(level, other[i])
	}
	last := len(fused) - 1
	fused[last].Body = ir.NewBlock(fused[last].Body, other[last].Body)
	return fused[0]
}

// mergeDirectives asks for all that either loop does. The user's word is kept only if it was given for both.
func mergeDirectives(first, second *ir.For) *ir.LoopDirective {
	either := cmp.Or(first.Directive, second.Directive)
	if either == nil {
		return nil
	}
	a, b := first.Asked(), second.Asked()
	both := ir.Schedule{
		Levels:   cmp.Or(a.Levels, b.Levels),
		Collapse: max(a.Collapse, b.Collapse),
		Gangs:    cmp.Or(a.Gangs, b.Gangs),
		Workers:  cmp.Or(a.Workers, b.Workers),
		Lanes:    cmp.Or(a.Lanes, b.Lanes),
	}
	if a.Mode == b.Mode {
		both.Mode = a.Mode
	}
	return &ir.LoopDirective{
		Pos:        either.Pos,
		Schedules:  ir.PerDevice[ir.Schedule]{Default: both},
		Reductions: slices.Concat(first.AskedReductions(), second.AskedReductions()),
	}
}

// prove shows that no iteration of a nest depends on another, provided that test passes if it is not nil.
func (f *fuser) prove(nest []*ir.For) (test ir.Expr, isProved bool) {
	for i, level := range nest {
		verdict := depend.NewScan(level, f.Survey().Context).Prove(func(*depend.Access) bool { return true })
		// A test of the rows of a table would cost more than fusion saves. Of an inner loop's test, only that of overlap
		// is part of the outermost one's.
		isTooSlow := verdict.Condition != nil && ir.Contains(verdict.Condition, ir.IsRowTest)
		if verdict.Doubt != "" || isTooSlow || i > 0 && verdict.OnSubscripts {
			return nil, false
		}
		if i == 0 {
			test = verdict.Condition
		}
	}
	return test, true
}

// vectors says who can make vectors of a nest's innermost loop. Each value is better than the one before.
type vectors int

const (
	noVectors vectors = iota
	compilersVectors
	ownVectors
)

func (f *fuser) vectorsOf(nest plan.Nest) vectors {
	innermost := nest.Innermost()
	switch {
	case f.machine.AllowsVectors(innermost.For, &innermost.Facts.Plan):
		return ownVectors
	case innermost.Facts.Plan.Lanes:
		return compilersVectors
	}
	return noVectors
}

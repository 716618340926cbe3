package plan

import (
	"slices"

	"gangway/internal/analysis/loops"
	"gangway/internal/analysis/reduction"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/target"
)

// position is what the enclosing constructs mean for a loop.
type position struct {
	loops.Place
	// maySpread is set in code that runs once.
	maySpread bool
	// covered counts the levels from here down that an outer loop has taken into its own nest.
	covered int
	// inFallback is set in a nest that runs only if a test has failed for its better twin.
	inFallback bool
}

func (p *planner) block(code ir.Stmt, at position) {
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		switch s := s.(type) {
		case *ir.For:
			return p.loop(s, at)
		case *ir.While:
			if p.Automatic && at.maySpread {
				finding := diag.Finding{Kind: diag.LoopSequential, Text: "its trip count cannot be computed"}
				const advice = "only a loop that counts an index up or down can be parallel"
				p.sequential(s.Pos, finding, "", &diag.Detail{Advice: advice})
			}
		}
		return nil
	})
}

func isInnermost(loop *ir.For) bool {
	return !ir.HasLoop(loop.Body)
}

func (p *planner) loop(loop *ir.For, at position) ir.Stmt {
	at = p.enter(loop, at)
	f := p.decide(loop, at)
	if f == nil {
		if !loop.Inlined {
			p.describeUnexamined(loop)
		}
		p.allowLanes(loop, at.of(loop))
		p.block(loop, at.inside(loop, nil))
		return loop
	}
	plan := &f.Plan
	if f.Counted && (plan.Independent || plan.Shared) {
		loop.Plan = plan
	}
	if plan.Spread {
		plan.MaxGangs = p.maxGangs
		covered := at.inside(loop, nil)
		covered.FreeDims = at.inside(loop, f).FreeDims
		p.collapse(loop, covered, loop.Asked().Mode == ir.Independent)
	}
	if plan.Spread || plan.Shared {
		p.used |= ir.Gang
	}
	if plan.Lanes {
		p.used |= ir.Vector
	}
	if p.isNews(loop, plan) {
		p.describe(loop, f, at.of(loop))
	}
	before, after := ir.NewBlock(), ir.NewBlock()
	for i, r := range plan.Reductions {
		if plan.Spread && r.Count != nil {
			plan.Reductions[i] = reduction.Into(before, after, r, loop.Body)
		}
	}
	p.block(loop, at.inside(loop, f))
	return ir.Around(before, loop, after)
}

// allowLanes plans an innermost loop that has a 'seq' clause, if nobody could tell that it ran as vectors: its
// iterations are proved independent, and it has no sum to round differently. Only the CPU acts on that plan.
func (p *planner) allowLanes(loop *ir.For, at position) {
	isUsers := loop.Var.Storage != ir.Temporary
	if loop.Asked().Mode != ir.Seq || !isUsers || !isInnermost(loop) || at.covered > 0 || at.inFallback {
		return
	}
	if f := p.judge(loop, at, false, false); f.Plan.Lanes && len(f.Plan.Reductions) == 0 {
		loop.Plan = &f.Plan
	}
}

// judge examines a loop, and fills in the part of its plan that does not depend on the gangs.
func (p *planner) judge(loop *ir.For, at position, trusted, spreading bool) *loops.Facts {
	f := p.Examine(loop, at.Place, trusted, spreading)
	plan := &f.Plan
	plan.Independent = f.Obstacle == "" && !f.Scratch
	plan.Condition = f.Verdict.Condition
	plan.OverlapOnly = !f.Verdict.OnSubscripts
	plan.Apart = !trusted
	plan.Collapse = 1
	plan.Lanes = plan.Independent && p.suitsLanes(loop, plan)
	return f
}

// enter notes where a nest starts that needs no directive. Gangs that each run the whole region must each run all of
// such a nest, so it fans out only from code that runs once.
func (p *planner) enter(loop *ir.For, at position) position {
	at.inFallback = at.inFallback || loop.Directive != nil && loop.Directive.IsFallback
	at.Undirected = at.Undirected || at.maySpread && !p.keepsOneThread && p.IsUndirected(loop)
	return at
}

// decide finds how one loop may run, and changes nothing. It gives nil for a loop that the user leaves sequential.
func (p *planner) decide(loop *ir.For, at position) *loops.Facts {
	at = at.of(loop)
	asked := loop.Asked()
	isAutomatic := p.NeedsNoDirective(loop, at.Place)
	lacksDirective := loop.Directive == nil && !isAutomatic && at.maySpread && !isInnermost(loop)
	if asked.Mode == ir.Seq || lacksDirective {
		return nil
	}
	forGangs := (at.maySpread || at.FreeDims > 0) && (isAutomatic || p.TakesGangs(loop))
	spreading := forGangs && at.maySpread
	trusted := asked.Mode == ir.Independent
	f := p.judge(loop, at, trusted, spreading)
	plan := &f.Plan
	plan.Spread = spreading && plan.Independent
	plan.Shared = forGangs && at.FreeDims > 0 && f.Counted && (trusted || plan.Independent && plan.Condition == nil)
	if plan.Shared {
		plan.GangDim = asked.GangDim
		plan.Chunk = asked.Chunk
	}
	return f
}

// inside gives the position in the body of a loop with these facts. With none, only the loop's clauses count.
func (at position) inside(loop *ir.For, f *loops.Facts) position {
	inner := at.of(loop)
	inner.Reductions = slices.Concat(loop.AskedReductions(), at.Reductions)
	inner.covered = max(at.covered-1, 0)
	if f == nil {
		return inner
	}
	if f.Obstacle == "" {
		inner.Reductions = slices.Concat(f.Plan.Reductions, inner.Reductions)
	}
	if f.Plan.Shared {
		inner.maySpread = false
		inner.FreeDims = f.Plan.GangDim
	}
	if f.Plan.Spread {
		inner.maySpread = false
		inner.covered = f.Plan.Collapse - 1
	}
	return inner
}

// suitsLanes reports whether an independent loop can run as vector lanes, which share all memory.
func (p *planner) suitsLanes(loop *ir.For, plan *ir.Plan) bool {
	if !isInnermost(loop) || p.TraitsOf(loop.Body).Storage || ir.Has[*ir.Atomic](loop.Body) {
		return false
	}
	inMemory := func(r ir.Reduction) bool { return r.Count != nil || p.InMemory(ir.RootOf(r.Place)) }
	return !slices.ContainsFunc(slices.Concat(plan.Private, plan.FirstPrivate), p.InMemory) && !slices.ContainsFunc(plan.Reductions, inMemory)
}

// collapse takes into a spread loop the nested loops that its clauses cover, as far as they are
// rectangular and independent. A loop of few iterations takes the next one in unasked.
func (p *planner) collapse(loop *ir.For, at position, trusted bool) {
	asked, plan := loop.Asked(), loop.Plan
	changing := ir.Varying(loop)
	trips, fixed := ir.ConstOf(loop.Trips())
	for level := loop.Nested(); level != nil; level = level.Nested() {
		if !level.MayUse(ir.Gang) {
			break
		}
		wanted := plan.Collapse < asked.Depth()
		isShort := fixed && trips < target.TripsToFill && !plan.Shared
		isOrdered := level.Asked().Mode == ir.Seq || level.Directive == nil && !p.NeedsNoDirective(level, at.Place)
		if !wanted && (!isShort || isOrdered) {
			break
		}
		varies := func(e ir.Expr) bool { return changing.Has(ir.VarOf(e)) }
		if ir.Contains(level.Start, varies) || ir.Contains(level.Limit, varies) || ir.Contains(level.Step, varies) || !level.Declares {
			if wanted {
				p.Log.Warnf(level.Pos, "the bounds of this loop vary with an outer loop, so it is not collapsed or tiled with it")
			}
			break
		}
		// Only a test that arrays do not overlap is sure to be part of the outer loop's own.
		f := p.Examine(level, at.Place, level.Asked().Mode == ir.Independent && trusted, true)
		if f.Obstacle != "" || f.Verdict.OnSubscripts || f.Verdict.Condition != nil && (trusted || plan.Condition == nil) || len(f.Plan.Reductions) != len(plan.Reductions) {
			break
		}
		plan.Collapse++
		more, known := ir.ConstOf(level.Trips())
		trips, fixed = trips*more, fixed && known
	}
	conditional := slices.ContainsFunc(plan.Last, func(last ir.LastValue) bool { return !last.Always })
	if len(asked.Tile) == plan.Collapse && plan.Condition == nil && !conditional {
		plan.Tile = asked.Tile
	}
}

package analysis

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// planner gives a Plan to the loops of one region or routine.
type planner struct {
	*target
	body       *ir.Block
	inRegister func(*ir.Var) bool
	// ownedByGang reports whether each gang has its own copy of a variable from outside the loop.
	ownedByGang func(*ir.Var) bool
	context     depend.Context
	live        *liveness
	index       *useIndex // made when first needed
	jumps       map[*ir.Label]int
	// pointsInto gives the variable into which a pointer is made to point.
	pointsInto map[*ir.Var]*ir.Var
	// automatic is set in a kernels construct, where loops need no directive.
	automatic, inRoutine bool
	maxGangs             ir.Expr

	// used collects the levels in use, and firstObstacle the reason for the first sequential loop.
	used          ir.Levels
	firstObstacle *diag.Diagnostic
}

// position is what the enclosing constructs mean for a loop.
type position struct {
	// maySpread is set in code that runs once; freeDims counts the gang dimensions not yet shared out,
	// in code that several gangs may run.
	maySpread  bool
	freeDims   int
	reductions []ir.Reduction
	// covered counts the levels from here down that an outer loop has taken into its own nest.
	covered int
}

func (t *target) newPlanner(body *ir.Block, inMemory func(*ir.Var) bool) *planner {
	p := &planner{target: t, body: body, inRegister: registersOf(body, inMemory), jumps: map[*ir.Label]int{}, pointsInto: pointerTargets(body)}
	p.context = t.context(p.inRegister)
	p.live = newLiveness(slices.DeleteFunc(ir.Assigned(body).List, func(v *ir.Var) bool { return !p.inRegister(v) })).solve(body)
	ir.CountJumps(body, p.jumps)
	return p
}

func (p *planner) block(code ir.Stmt, at position) {
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		switch s := s.(type) {
		case *ir.For:
			return p.loop(s, at)
		case *ir.While:
			if p.automatic && at.maySpread {
				p.sequential(s.Pos, "loop", "its trip count cannot be computed", &diag.Detail{Advice: "only a loop that counts an index up or down can be parallel"})
			}
		}
		return nil
	})
}

func isInnermost(loop *ir.For) bool {
	return !ir.Has[*ir.For](loop.Body) && !ir.Has[*ir.While](loop.Body)
}

// takesGangs reports whether a loop is one for the gangs: by its clause, or because nothing in it is.
func (p *planner) takesGangs(loop *ir.For) bool {
	return schedule(loop).Levels&ir.Gang != 0 || p.automatic || loop.Directive != nil && p.traitsOf(loop.Body).levels&ir.Gang == 0
}

func (p *planner) loop(loop *ir.For, at position) ir.Stmt {
	asked, inner := schedule(loop), at
	inner.reductions, inner.covered = concat(declaredReductions(loop), at.reductions), max(at.covered-1, 0)
	forGangs := asked.Mode != ir.Seq && (at.maySpread || at.freeDims > 0) && p.takesGangs(loop)
	spreading, trusted := forGangs && at.maySpread, asked.Mode == ir.Independent
	if asked.Mode == ir.Seq || loop.Directive == nil && !p.automatic && at.maySpread && !isInnermost(loop) {
		p.describeUnexamined(loop)
		p.block(loop, inner)
		return loop
	}
	f := p.examine(loop, at, trusted, spreading)
	plan := &f.plan
	plan.Independent, plan.Condition, plan.Collapse = f.obstacle == "" && !f.scratch, f.verdict.Condition, 1
	plan.OverlapOnly, plan.Apart = !f.verdict.OnSubscripts, !trusted
	plan.Spread = spreading && plan.Independent
	plan.Shared = forGangs && at.freeDims > 0 && f.counted && (trusted || plan.Independent && plan.Condition == nil)
	if plan.Shared {
		plan.GangDim, plan.Chunk, inner.freeDims = asked.GangDim, asked.Chunk, asked.GangDim
		inner.maySpread = false
	}
	plan.Lanes = plan.Independent && p.suitsLanes(loop, plan)
	if f.counted && (plan.Independent || plan.Shared) {
		loop.Plan = plan
	}
	before, after := ir.NewBlock(), ir.NewBlock()
	if plan.Spread {
		inner.maySpread, plan.MaxGangs = false, p.maxGangs
		p.collapse(loop, inner, trusted)
		inner.covered = plan.Collapse - 1
	}
	p.describe(loop, f, at)
	for i, r := range plan.Reductions {
		if plan.Spread && r.Count != nil {
			plan.Reductions[i] = reduceInto(before, after, r, loop.Body)
		}
	}
	if f.obstacle == "" {
		inner.reductions = concat(plan.Reductions, inner.reductions)
	}
	p.block(loop, inner)
	return around(before, loop, after)
}

// suitsLanes reports whether an independent loop can run as vector lanes, which share all memory.
func (p *planner) suitsLanes(loop *ir.For, plan *ir.Plan) bool {
	if !isInnermost(loop) || p.traitsOf(loop.Body).storage || ir.Has[*ir.Atomic](loop.Body) {
		return false
	}
	inMemory := func(r ir.Reduction) bool { return r.Count != nil || p.inMemory(ir.RootOf(r.Place)) }
	return !slices.ContainsFunc(concat(plan.Private, plan.FirstPrivate), p.inMemory) && !slices.ContainsFunc(plan.Reductions, inMemory)
}

func (p *planner) inMemory(v *ir.Var) bool { return !p.inRegister(v) }

// fewTrips is a trip count too small to keep a many-core processor busy.
const fewTrips = 64

// collapse takes into a spread loop the nested loops that its clauses cover, as far as they are
// rectangular and independent. A loop of few iterations takes the next one in unasked.
func (p *planner) collapse(loop *ir.For, at position, trusted bool) {
	asked, plan := schedule(loop), loop.Plan
	changing := ir.Varying(loop)
	trips, fixed := ir.ConstOf(loop.Trips())
	for level := loop.Nested(); level != nil; level = level.Nested() {
		wanted := plan.Collapse < asked.Depth()
		if !wanted && (!fixed || trips >= fewTrips || plan.Shared || schedule(level).Mode == ir.Seq || level.Directive == nil && !p.automatic) {
			break
		}
		varies := func(e ir.Expr) bool { return changing.Has(ir.VarOf(e)) }
		if ir.Contains(level.Start, varies) || ir.Contains(level.Limit, varies) || ir.Contains(level.Step, varies) || !level.Declares {
			if wanted {
				p.log.Warnf(level.Pos, "the bounds of this loop vary with an outer loop, so it is not collapsed or tiled with it")
			}
			break
		}
		// Only a test that arrays do not overlap is sure to be part of the outer loop's own.
		f := p.examine(level, at, schedule(level).Mode == ir.Independent && trusted, true)
		if f.obstacle != "" || f.verdict.OnSubscripts || f.verdict.Condition != nil && (trusted || plan.Condition == nil) || len(f.plan.Reductions) != len(plan.Reductions) {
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

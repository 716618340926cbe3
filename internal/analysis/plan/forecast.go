package plan

import (
	"slices"
	"sync"

	"gangway/internal/analysis/loops"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// A Forecast tells an optimisation how the loops of one block would be planned, and how others would be in their
// place. It changes nothing, and does no work until it is asked.
type Forecast struct {
	Block *ir.Block

	// planner gives that of the kernel, or nil if the kernel must keep its loops.
	planner func() *planner
	// at gives the block's position, or nil if no loop can fan out there.
	at func() *position
}

// EachBlock calls visit with the blocks of a unit's kernels in which loops might fan out, inner ones first. The
// visitor may replace the statements of the block.
func EachBlock(unit *ir.Unit, log *diag.Log, visit func(*Forecast)) {
	devices := sync.OnceValue(func() map[device.Type]*loops.Device { return devicesOf(unit, log) })
	for _, site := range unit.Sites {
		if site.Region == nil || site.Directive == ir.Serial {
			continue
		}
		for _, kernel := range site.Region.DistinctKernels() {
			top := position{Place: loops.Place{Reductions: kernel.Reductions}, maySpread: true}
			f := Forecast{Block: kernel.Body, at: func() *position { return &top }}
			f.planner = sync.OnceValue(func() *planner { return newVariant(site.Region, kernel, devices()).forecaster() })
			f.eachBlock(visit)
		}
	}
}

// forecaster gives nil if a program could tell the region's gangs apart. Whether they then each run all of it
// depends on the races between its loops, which other loops might not have.
func (v *variant) forecaster() *planner {
	if v.mayHaveGangs() {
		p := v.newPlanner(v.Whole())
		if _, why := v.whyGangsDiffer(p, p.layoutOf(v.Body)); why != "" {
			return nil
		}
	}
	// The wrapping stores the variables that the host needs, which keeps their last values alive.
	return v.newPlanner(v.region.Wrap(v.Whole()))
}

func (f *Forecast) eachBlock(visit func(*Forecast)) {
	for _, s := range f.Block.Stmts {
		at := f.at
		if loop, ok := s.(*ir.For); ok {
			if isForGangs(loop) {
				continue
			}
			at = sync.OnceValue(func() *position { return f.inside(loop) })
		}
		for _, block := range ir.Blocks(s) {
			(&Forecast{Block: block, planner: f.planner, at: at}).eachBlock(visit)
		}
	}
	visit(f)
}

// isForGangs reports whether the user has asked for the fanning out to happen at this loop, not within it.
func isForGangs(loop *ir.For) bool {
	if loop.Asked().Mode != ir.Independent {
		return false
	}
	var inner ir.Levels
	ir.Each(loop.Body, func(s *ir.For) { inner |= s.Asked().Levels })
	return inner&ir.Gang == 0
}

// inside gives the position in a loop's body, or nil if nothing can fan out there.
func (f *Forecast) inside(loop *ir.For) *position {
	at := f.at()
	if at == nil || f.planner() == nil {
		return nil
	}
	here := f.planner().enter(loop, *at)
	inner := here.inside(loop, f.planner().decide(loop, here))
	if !inner.maySpread {
		return nil
	}
	return &inner
}

// Nest gives the longest Nest that starts at a loop of the block, or nil if the loop would not fan out.
func (f *Forecast) Nest(loop *ir.For) Nest {
	if f.at() == nil || f.planner() == nil {
		return nil
	}
	return f.planner().foresee(loop, *f.at())
}

// Try is Nest for a loop that would stand in for some that have one. It must declare the same variables as they
// do, apart from its indices.
func (f *Forecast) Try(loop *ir.For) Nest {
	p := *f.planner()
	p.Survey = p.OfStandIn(ir.NewBlock(loop))
	return p.foresee(loop, *f.at())
}

// Survey gives what is known of the kernel's code. It may be called once Nest has given one.
func (f *Forecast) Survey() *loops.Survey { return f.planner().Survey }

func (p *planner) foresee(outermost *ir.For, at position) Nest {
	var nest Nest
	changing := ir.Varying(outermost)
	at = p.enter(outermost, at)
	for _, loop := range outermost.Nest(DeepestNest) {
		facts := p.decide(loop, at)
		if facts == nil || nest == nil && !facts.Plan.Spread {
			break
		}
		nest = append(nest, Level{loop, facts})
		if !IsFree(loop, &facts.Plan, &nest[0].Facts.Plan, changing) || !p.isPlain(loop, &facts.Plan) {
			nest = nest[:len(nest)-1]
			break
		}
		at = at.inside(loop, facts)
	}
	if len(nest) == 0 {
		return nil
	}
	return nest
}

// isPlain reports whether a loop's bounds and reductions are all in registers. Otherwise planning would rewrite it, or
// a store might change it.
func (p *planner) isPlain(loop *ir.For, plan *ir.Plan) bool {
	isInMemory := func(e ir.Expr) bool { return ir.IsPlace(e) && (ir.VarOf(e) == nil || p.InMemory(ir.VarOf(e))) }
	reducesMemory := func(r ir.Reduction) bool { return r.Count != nil || isInMemory(r.Place) }
	reductions := slices.Concat(loop.AskedReductions(), plan.Reductions)
	return !loop.BoundsContain(isInMemory) && !slices.ContainsFunc(reductions, reducesMemory)
}

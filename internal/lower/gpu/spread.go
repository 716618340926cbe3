package gpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target"
	"gangway/internal/target/prim"
)

// copiesPerLane bounds the bytes of reduced aggregates, over all the blocks of a grid, for each lane.
// Every copy has to be cleared and merged.
const copiesPerLane = 1 << 19

// spread is a loop that fans out across the device, in a kernel of its own.
type spread struct {
	*kernel
	plan *ir.Plan
	nest []*ir.For
}

func (r *region) newSpread(loop *ir.For) *spread {
	k := r.newKernel(ir.NewBlock())
	k.team = r.newKernelTeam(k.function, ir.NewBlock(loop))
	if loop.Pos.Source != nil {
		k.Pos = loop.Pos
	}
	return &spread{k, loop.Plan, k.team.nestOf(loop, loop.Plan.Condition)}
}

// delivered lists the variables that get their values from the kernel.
func (s *spread) delivered() []*ir.Var {
	var vars []*ir.Var
	for _, r := range s.plan.Reductions {
		vars = append(vars, ir.VarOf(r.Place))
	}
	for _, last := range s.plan.Last {
		if !slices.ContainsFunc(s.nest, func(loop *ir.For) bool { return loop.Var == last.Var }) {
			vars = append(vars, last.Var)
		}
	}
	return vars
}

// part chooses the teams that each take whole iterations.
func (s *spread) part() level {
	t := s.team
	body := bodyOf(s.nest)
	if s.plan.Redundant != nil && t.hasTeamwork(body) {
		return gangLevel
	} else if s.plan.Redundant != nil || !t.leavesLanesInside(s.nest) {
		return threadLevel
	}
	_, levels := t.innerWork(body)
	copied := slices.Concat(s.plan.Private, s.plan.FirstPrivate, s.delivered())
	hasStorage := slices.ContainsFunc(copied, func(v *ir.Var) bool { return ir.HasArray(v.Type) })
	ir.Walk(body, func(s ir.Stmt) bool {
		decl, isDecl := s.(*ir.Decl)
		loop, isLoop := s.(*ir.For)
		hasStorage = hasStorage || isDecl && ir.HasArray(decl.Var.Type)
		return !isLoop || !t.canShare(loop)
	})
	if levelsIn(s.nest)&ir.Worker == 0 && (levels&^ir.Vector != 0 || hasStorage) {
		return gangLevel
	}
	return workerLevel
}

// launchSpread makes a loop's kernel, launches it, and leaves pending what delivers its results.
func (r *region) launchSpread(out *ir.Block, s *spread) {
	k := s.kernel
	t := s.team
	readOnly := r.readOnlyIn(s)
	needsOneGang := r.mixesThroughAliases(s)
	host := &ir.Block{Origin: s.nest[0].Origin}
	r.cacheWindows(host, s, readOnly)
	part := s.part()
	order := lanesLast(s.nest)
	t.describe(s.nest, part, gridLevel)
	markReadOnly(bodyOf(s.nest), readOnly)

	axes, trips := r.measure(host, s)
	k.gangs = ir.LongConst(asked(s.nest[0]).Gangs)
	if len(s.nest) > 1 {
		k.gangs = zero
	}
	if s.plan.MaxGangs != nil {
		k.gangs = s.plan.MaxGangs
	}
	p := t.newPortion(axes, part)
	after := ir.NewBlock()
	p.fill(s.plan, func(reduction ir.Reduction) ir.Expr { return r.copyAggregate(out, after, p, k, reduction) })
	k.gangs = ir.Choose(needsOneGang, one, k.gangs)
	k.reduces = len(s.delivered()) > 0
	if part == threadLevel {
		spreadOverThreads(k, p, order, trips)
	} else {
		first, count := member(part, gridLevel)
		p.stride(order, first, count)
		k.trips[0] = product(trips, order)
	}
	k.Body.Add(p.code().Stmts...)
	for _, result := range p.results {
		r.collect(k, after, result)
	}
	t.finish(k.Body)
	if part == threadLevel {
		r.shapeThreads(k, s.nest, order)
	} else {
		r.shapeTeams(k, s.nest, part)
	}

	if !r.canDelay(ir.Free(k.Body)) {
		r.flush(out)
	}
	r.addPhase(host, k)
	out.Add(host)
	r.statements(out, r.flattenResults(after))
}

// measure evaluates a nest's bounds on the host if it can, and otherwise in the kernel. It also gives
// the trip counts as far as the host can tell them.
func (r *region) measure(host *ir.Block, s *spread) (axes []lower.Axis, trips []ir.Expr) {
	known := func(loop *ir.For) bool { return r.onHost(loop.Trips()) && r.onHost(loop.Start) && r.onHost(loop.Step) }
	if !slices.ContainsFunc(s.nest, func(loop *ir.For) bool { return !known(loop) }) {
		axes, _ = lower.Measure(host, s.nest)
		for _, a := range axes {
			trips = append(trips, a.Trips)
		}
		return axes, trips
	}
	for _, loop := range s.nest {
		trips = append(trips, nil)
		if known(loop) && !ir.Contains(loop.Trips(), ir.MayTrap) {
			trips[len(trips)-1] = loop.Trips()
		}
	}
	axes, _ = lower.Measure(s.Body, s.nest)
	return axes, trips
}

// product multiplies some trip counts, and gives -1 if any is unknown.
func product(trips []ir.Expr, which []int) ir.Expr {
	total := one
	for _, i := range which {
		if trips[i] == nil {
			return ir.LongConst(-1)
		}
		total = ir.Arith(ir.Mul, total, trips[i])
	}
	return total
}

// spreadOverThreads lays a nest along the three dimensions of the grid, so that a thread finds its
// indices without dividing. Any further loops share the last dimension.
func spreadOverThreads(k *kernel, p *portion, order []int, trips []ir.Expr) {
	k.layout = ir.PerThread
	for d := 0; len(order) > 0; d++ {
		n := len(order) - 1
		if d == 2 {
			n = 0
		}
		loop := p.stride(order[n:], lower.Pure(prim.GridFirst, intConst(d)), lower.Pure(prim.GridStride, intConst(d)))
		if k.reduces && d == 0 {
			loop.Plan = nil // each thread has many iterations, whose loads may overlap if unrolled
		}
		k.trips[d] = product(trips, order[n:])
		order = order[:n]
	}
}

// collect has each block store its total of a result, and appends to after the code that combines those.
func (r *region) collect(k *kernel, after *ir.Block, result result) {
	total := result.gather(k.Body)
	r.reduce(k.Body, gangLevel, total, result.combine)
	partials, own := r.takeScratch(k, result.name+"_partials", total.Type, ir.Bytes(total.Type), gangLevel)
	k.Body.When(leads(gangLevel)).Set(own, ir.Use(total))

	all := ir.NewBlock()
	itself := func(partial ir.Expr) ir.Expr { return partial }
	sum := combineAll(all, result.reduction, result.combine, partials, ir.NewTemp("block", ir.Long), itself)
	result.deliver(all, sum)
	after.Add(all)
}

// combineAll appends a loop over the elements of some scratch, that combines one part of each. With a
// reduction, a team can share that loop.
func combineAll(b *ir.Block, reduction *ir.Reduction, combine func(total, partial ir.Expr) ir.Expr,
	of scratch, index *ir.Var, part func(ir.Expr) ir.Expr) ir.Expr {
	partial := part(ir.At(ir.Use(of.pointer), ir.Use(index)))
	start := ir.Replace(partial, ir.Substitute(map[*ir.Var]ir.Expr{index: zero}))
	first := one
	if reduction != nil {
		start = ir.Identity(reduction.Op, partial.Type().(*ir.Basic))
		first = zero
	}
	total := ir.Use(b.Let("total", start))
	each := b.Count("", first, ir.Use(of.count))
	each.Var = index
	each.Body.Set(total, combine(total, partial))
	if reduction != nil {
		shared := ir.Reduction{Datum: ir.Datum{Place: total}, Op: reduction.Op, DropsNaN: reduction.DropsNaN}
		each.Plan = &ir.Plan{Independent: true, Collapse: 1, Reductions: []ir.Reduction{shared}}
		each.Directive = onLanes(0)
	}
	return total
}

// copyAggregate gives each part its own copy of a reduced array or struct, and appends to after the
// loops that merge the copies.
func (r *region) copyAggregate(out, after *ir.Block, p *portion, k *kernel, reduction ir.Reduction) ir.Expr {
	v := ir.VarOf(reduction.Place)
	plain := reduction
	plain.SkipsNaN = false
	bytes := r.value(out, ir.Bytes(v.Type))
	copies, own := r.takeScratch(k, v.Name+"_copies", v.Type, bytes, p.part)
	if p.part == threadLevel {
		most := ir.Arith(ir.Add, ir.Arith(ir.Div, ir.LongConst(copiesPerLane), ir.Arith(ir.Max, bytes, one)), one)
		k.gangs = ir.Choose(ir.Compare(ir.Gt, k.gangs, zero), ir.Arith(ir.Min, k.gangs, most), most)
	}
	// Few elements have many copies, which a team should share; many have few.
	merge := func(combine *ir.Reduction) *ir.Block {
		code := ir.NewBlock()
		index := ir.NewTemp("copy", ir.Long)
		oneCopy := ir.At(ir.Use(copies.pointer), ir.Use(index))
		ir.EachScalar(code, reduction.Place, oneCopy, func(b *ir.Block, total, partial ir.Expr) {
			scope := ir.NewBlock()
			part := func(ir.Expr) ir.Expr { return partial }
			reduction.Merge(scope, total, combineAll(scope, combine, plain.Combine, copies, index, part))
			b.Add(scope)
		})
		for _, s := range code.Stmts {
			if loop, ok := s.(*ir.For); ok {
				loop.Plan.Spread = true
			}
		}
		return code
	}
	many := ir.Compare(ir.Ge, bytes, ir.LongConst(8*target.GPU.LeastThreads))
	if _, fixed := ir.ConstOf(many); !fixed {
		after.Add(&ir.If{Cond: many, Then: merge(nil), Else: merge(&plain)})
	} else if ir.IsConst(many, 0) {
		after.Add(merge(&plain).Stmts...)
	} else {
		after.Add(merge(nil).Stmts...)
	}
	return ir.Deref(ir.Use(p.setup.Let(v.Name, ir.Address(own))))
}

// flattenResults is flatten for the code that delivers a kernel's results, whose variables are all its own.
func (r *region) flattenResults(after *ir.Block) []ir.Stmt {
	for _, s := range after.Stmts {
		if ir.IsSpread(s) {
			r.spreads[s.(*ir.For)] = r.newSpread(s.(*ir.For))
		} else if choice, ok := s.(*ir.If); ok {
			r.flattenResults(choice.Then)
			r.flattenResults(choice.Else)
		} else {
			r.leaf(s)
		}
	}
	return after.Stmts
}

// canDelay reports whether what is pending may as well run after a kernel that uses some variables. So
// the start of a reduction joins its end, and saves a launch.
func (r *region) canDelay(used *ir.VarSet) bool {
	return !slices.ContainsFunc(r.pending.Stmts, func(s ir.Stmt) bool {
		store, ok := s.(*ir.Assign)
		if !ok || !r.resident.Has(ir.VarOf(store.Target)) || used.Has(ir.VarOf(store.Target)) {
			return true
		}
		return anyLoad(store.Value, func(place ir.Expr) bool {
			v := ir.VarOf(place)
			return v == nil || v.Storage == ir.Static || r.stored.Has(v) && (!r.exclusive.Has(v) || used.Has(v))
		})
	})
}

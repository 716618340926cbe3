package gpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
)

// portion is the code with which each part of a team runs its iterations of a nest.
type portion struct {
	*team
	part level
	axes []lower.Axis
	// digits are the iteration's numbers along the axes; body declares the indices from them.
	digits []ir.Expr
	// A part runs setup, then its iterations of body, then report.
	setup, body, report *ir.Block
	results             []result
}

// result is something that the parts of a team each have a share of.
type result struct {
	name string
	// gather appends what makes this thread's share into a variable of its own.
	gather  func(b *ir.Block) *ir.Var
	combine func(total, partial ir.Expr) ir.Expr
	// deliver appends what the whole team's total does to the user's variable.
	deliver func(b *ir.Block, total ir.Expr)
	// reduction is nil for a last value.
	reduction *ir.Reduction
}

func (t *team) newPortion(axes []lower.Axis, part level) *portion {
	p := &portion{team: t, part: part, axes: axes, setup: ir.NewBlock(), body: ir.NewBlock(), report: ir.NewBlock()}
	for _, a := range axes {
		p.digits = append(p.digits, ir.Use(ir.NewTemp(a.Loop.Var.Name+"_at", ir.Long)))
	}
	return p
}

// fill makes the body, in which each part has its own copies of the variables that the plan lists. The
// function gives the copy of a reduced aggregate.
func (p *portion) fill(plan *ir.Plan, copyOf func(ir.Reduction) ir.Expr) {
	renamed := map[*ir.Var]ir.Expr{}
	code := p.axes[len(p.axes)-1].Loop.Body
	twin := func(b *ir.Block, v *ir.Var) ir.Expr {
		own := v.Twin()
		if p.inMemory(v) && ir.Addressed(code).Has(v) {
			p.memory.Add(own)
		}
		b.Add(&ir.Decl{Var: own})
		renamed[v] = ir.Use(own)
		return renamed[v]
	}
	for i, a := range p.axes {
		twin(p.body, a.Loop.Var)
		p.body.Stmts[i].(*ir.Decl).Init = a.At(p.digits[i])
	}
	p.body.Add(code)
	isIndex := func(v *ir.Var) bool {
		return slices.ContainsFunc(p.axes, func(a lower.Axis) bool { return a.Loop.Var == v })
	}
	for _, v := range slices.DeleteFunc(slices.Clone(plan.Private), isIndex) {
		twin(p.setup, v)
	}
	for _, v := range slices.DeleteFunc(slices.Clone(plan.FirstPrivate), isIndex) {
		copyInto(p.setup, twin(p.setup, v), ir.Use(v))
	}
	for _, r := range plan.Reductions {
		if v := ir.VarOf(r.Place); ir.IsScalar(v.Type) {
			p.addReduction(r, twin(p.setup, v))
		} else {
			renamed[v] = copyOf(r)
		}
		r.Clear(p.setup, renamed[ir.VarOf(r.Place)])
	}
	ir.Rewrite(code, ir.Substitute(renamed))
	for _, last := range plan.Last {
		if own := renamed[last.Var]; own != nil && !isIndex(last.Var) {
			p.addLastValue(last, ir.VarOf(own), code)
		}
	}
}

func (p *portion) addReduction(r ir.Reduction, own ir.Expr) {
	value := ir.NewTemp(ir.VarOf(own).Name, own.Type())
	plain := r
	plain.SkipsNaN = false
	p.setup.Add(&ir.Decl{Var: value})
	p.report.Set(ir.Use(value), own)
	p.results = append(p.results, result{
		name: value.Name, combine: plain.Combine, reduction: &plain,
		gather: func(b *ir.Block) *ir.Var {
			return b.Let("total", ir.Choose(leads(p.part), ir.Use(value), ir.Identity(r.Op, value.Type.(*ir.Basic))))
		},
		deliver: func(b *ir.Block, total ir.Expr) { r.Merge(b, r.Place, total) },
	})
}

// addLastValue has each part keep the value from its latest iteration that set one, with that
// iteration's number.
func (p *portion) addLastValue(last ir.LastValue, own *ir.Var, code *ir.Block) {
	when := p.setup.Let(own.Name+"_when", ir.LongConst(-1))
	value := p.setup.Let(own.Name+"_last", ir.Number(0, own.Type))
	now := zero
	for i, a := range p.axes {
		now = ir.Arith(ir.Add, ir.Arith(ir.Mul, now, a.Trips), p.digits[i])
	}
	keeps := ir.Compare(ir.Gt, now, ir.Use(when))
	if !last.Always {
		flag := ir.NewTemp(own.Name+"_set", ir.Int)
		p.body.Stmts = slices.Insert(p.body.Stmts, 0, ir.Stmt(&ir.Decl{Var: flag, Init: intConst(0)}))
		lower.RaiseFlag(code, own, ir.Use(flag))
		ir.Each(code, func(loop *ir.For) {
			if loop.Plan != nil && ir.Assigned(loop.Body).Has(flag) {
				raised := ir.Reduction{Datum: ir.Datum{Place: ir.Use(flag)}, Op: ir.BitOr}
				loop.Plan.Reductions = append(loop.Plan.Reductions, raised)
			}
		})
		keeps = ir.Logical(ir.And, ir.Use(flag), keeps)
	}
	keep := p.body.When(keeps)
	keep.Set(ir.Use(when), now)
	keep.Set(ir.Use(value), ir.Use(own))

	pair := &ir.Struct{Tag: "last", Fields: []*ir.Field{{Name: "when", Type: ir.Long}, {Name: "value", Type: own.Type}}}
	pair.Layout()
	field := func(of ir.Expr, i int) ir.Expr { return &ir.Member{X: of, Field: pair.Fields[i]} }
	p.results = append(p.results, result{
		name: own.Name,
		gather: func(b *ir.Block) *ir.Var {
			latest := ir.NewTemp("latest", pair)
			b.Add(&ir.Decl{Var: latest})
			b.Set(field(ir.Use(latest), 0), ir.Use(when))
			b.Set(field(ir.Use(latest), 1), ir.Use(value))
			return latest
		},
		combine: func(total, partial ir.Expr) ir.Expr {
			return ir.Choose(ir.Compare(ir.Gt, field(partial, 0), field(total, 0)), partial, total)
		},
		deliver: func(b *ir.Block, total ir.Expr) {
			b.When(ir.Compare(ir.Ge, field(total, 0), zero)).Set(ir.Use(last.Var), field(total, 1))
		},
	})
}

// stride wraps the body in a loop that takes every count-th iteration of some axes, the last of which
// varies fastest.
func (p *portion) stride(axes []int, first, count ir.Expr) *ir.For {
	total := one
	for _, i := range axes {
		total = ir.Arith(ir.Mul, total, p.axes[i].Trips)
	}
	loop := &ir.For{
		Origin: p.axes[axes[0]].Loop.Origin, Var: ir.VarOf(p.digits[axes[0]]), Declares: true,
		Start: first, Cmp: ir.Lt, Limit: total, Step: count, Body: p.body,
	}
	// Unrolling would cost a division, to count iterations that are mostly one.
	loop.Plan = &ir.Plan{Lanes: true}
	if len(axes) > 1 {
		loop.Var = ir.NewTemp("iteration", ir.Long)
		loop.Body = ir.NewBlock()
		decode(loop.Body, ir.Use(loop.Var), p.axes, p.digits, axes)
		loop.Body.Add(p.body.Stmts...)
	}
	p.f.strides.Add(loop.Var)
	p.separate[loop] = !anyStmt(ir.NewBlock(p.setup, loop), func(s ir.Stmt) bool {
		decl, ok := s.(*ir.Decl)
		return ok && p.inMemory(decl.Var)
	})
	p.body = ir.NewBlock(loop)
	return loop
}

// decode appends the declarations of some axes' digits, from the number of an iteration of those.
func decode(b *ir.Block, rest ir.Expr, axes []lower.Axis, digits []ir.Expr, which []int) {
	for n, i := range slices.Backward(which) {
		digit := rest
		if n > 0 {
			outer := ir.Use(b.Let("outer", ir.Arith(ir.Div, rest, axes[i].Trips)))
			digit = ir.Arith(ir.Sub, rest, ir.Arith(ir.Mul, outer, axes[i].Trips))
			rest = outer
		}
		b.Add(&ir.Decl{Var: ir.VarOf(digits[i]), Init: digit})
	}
}

// lanesLast orders a nest's axes so that the one for the lanes varies fastest.
func lanesLast(nest []*ir.For) []int {
	lanes := laneAxis(nest)
	var order []int
	for i := range nest {
		if i != lanes {
			order = append(order, i)
		}
	}
	return append(order, lanes)
}

// code lowers all that a part runs.
func (p *portion) code() *ir.Block {
	code := ir.NewBlock(slices.Concat(p.setup.Stmts, []ir.Stmt{p.body}, p.report.Stmts)...)
	p.lower(code, p.part, unfenced{})
	p.body.Add(&ir.Label{Name: "gw_iterations_end", Rejoins: true}) // only now, or it would get a barrier
	return code
}

// finalIndices appends the assignments of those indices of a nest that are used after it.
func finalIndices(b *ir.Block, plan *ir.Plan, axes []lower.Axis) {
	reached := one
	for _, a := range axes {
		if slices.ContainsFunc(plan.Last, isLast(a.Loop.Var)) {
			b.When(reached).Set(ir.Use(a.Loop.Var), a.At(a.Trips))
		}
		reached = ir.Logical(ir.And, reached, a.Trips)
	}
}

// share lowers a nest whose iterations the parts of a team divide.
func (w *walker) share(nest []*ir.For, part level) {
	plan := nest[0].Plan
	whole := &ir.Block{Origin: nest[0].Origin}
	writes := w.hasEffects(bodyOf(nest))
	w.describe(nest, part, w.at)
	w.sharedNests = append(w.sharedNests, nest)
	w.f.usesWorkers = w.f.usesWorkers || part == workerLevel
	order := lanesLast(nest)
	outer := w.out
	w.out = whole

	bounds := ir.NewBlock()
	axes, total := lower.Measure(bounds, nest)
	first, count := member(part, w.at)
	if plan.Condition != nil { // if it fails, the first part runs every iteration
		holds := ir.Use(bounds.Let("independent", ir.Logical(ir.And, total, plan.Condition)))
		first = ir.Choose(ir.Logical(ir.Or, holds, ir.Apply(ir.Not, first)), first, total)
		count = ir.Choose(holds, count, one)
	}
	w.read(anyStmt(bounds, w.team.loads))
	whole.Add(bounds.Stmts...)
	w.fence(w.stores || w.unfenced.loads && writes)

	p := w.newPortion(axes, part)
	p.fill(plan, nil)
	p.stride(order, first, count)
	whole.Add(p.code().Stmts...)
	whole.Add(rejoinMark(w.at))
	w.unfenced = unfenced{true, writes}
	after := ir.NewBlock()
	for _, r := range p.results {
		total := r.gather(whole)
		w.reduce(whole, w.at, total, r.combine)
		r.deliver(after, ir.Use(total))
	}
	finalIndices(after, plan, axes)
	w.unfenced = w.lower(after, w.at, w.unfenced)
	whole.Add(after.Stmts...)
	w.out = outer
	outer.Add(whole)
}

package cpu

import (
	"cmp"
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// part is the code that one thread runs of a fork.
type part struct {
	// plan is the fork's own, from before it was cut.
	plan *ir.Plan
	// each is the loop over the parts, and parent the block that holds it.
	each   *ir.For
	parent *ir.Block
	// A part runs setup, code, then report, which fills its element of the results. Afterwards the caller runs
	// collect for each element.
	setup, code, report, collect *ir.Block
	result                       *ir.Struct
	// reported is that element as the part sees it, and collected as the caller does.
	reported, collected ir.Expr
}

const (
	partsPerThread = 16
	// Parts are rounded to whole vectors only if they are so long that this leaves the threads in balance.
	leastEvenPart, leastUnevenPart = 128, 8
)

// CutIntoParts turns each fork into a loop over parts, with their own copies of its private variables. Parts depend
// only on the trip and thread counts, and their results are combined in order, so every run gives the same bits.
//
//	for (i = 0; i < n; i++)        parts = gw_parts(context, n, ...);
//	    sum += a[i];               for (part = 0; part < parts; part++) {  // spread
//	                                   double mine = 0;
//	                                   for (i = gw_split(n, parts, part); i < gw_split(n, parts, part + 1); i++)
//	                                       mine += a[i];
//	                                   results[part].sum = mine;
//	                               }
//	                               for (part = 0; part < parts; part++)
//	                                   sum += results[part].sum;
func (l *Lowering) CutIntoParts() {
	for _, f := range l.forks {
		f.part = &part{plan: f.loop.Plan}
		f.whole.Stmts = f.whole.Stmts[:len(f.whole.Stmts)-1]
		l.divide(f.whole, f.loop, f.iterations, f.cut)
	}
}

// cut appends to b the parts of the iterations from begin up to end.
func (f *fork) cut(b *ir.Block, iterations space, begin, end ir.Expr) {
	one := ir.LongConst(1)
	count := b.Hold("count", ir.Arith(ir.Sub, end, begin))
	perThread, least := f.granularity()
	most := cmp.Or(f.plan.MaxGangs, ir.LongConst(0))
	parts := b.Let("parts", lower.Pure(prim.Parts, ir.Use(f.context), count, f.work(), most, perThread))
	if f.plan.Condition != nil {
		mustKeepOrder := ir.Logical(ir.And, ir.Compare(ir.Gt, ir.Use(parts), one), ir.Apply(ir.Not, f.plan.Condition))
		b.When(mustKeepOrder).Set(ir.Use(parts), one)
	}

	f.parent = b
	f.each = ir.NewBlock().Count("part", ir.Number(0, ir.LongLong), ir.Use(parts))
	f.each.Origin = f.loop.Origin
	f.each.Plan = &ir.Plan{Independent: true, Spread: true, Collapse: 1}
	number := ir.Use(f.each.Var)

	f.result = &ir.Struct{Tag: f.owner.Name + "_result"}
	results := ir.NewTemp("results", &ir.Array{Elem: f.result, Len: -1, Extent: parts})
	collection := ir.NewBlock().Count("part", ir.LongConst(0), ir.Use(parts))
	f.setup = ir.NewBlock()
	f.code = ir.NewBlock()
	f.report = ir.NewBlock()
	f.collect = collection.Body
	f.reported = ir.At(ir.Use(results), number)
	f.collected = ir.At(ir.Use(results), ir.Use(collection.Var))

	edge := func(name string, k ir.Expr) ir.Expr {
		return f.code.Hold(name, ir.Arith(ir.Add, begin, lower.Pure(prim.Split, count, ir.Use(parts), k, least)))
	}
	from := edge("begin", number)
	to := edge("end", ir.Arith(ir.Add, ir.Cast(number, ir.Long), one))
	iterations.run(f.code, from, to)
	f.copyVariables()
	f.assemble()
	f.result.Layout()
	if f.result.Fields == nil {
		b.Add(f.each)
	} else {
		b.Add(&ir.Decl{Var: results}, f.each, collection)
	}
}

func (p *part) work() ir.Expr { return cmp.Or(p.plan.Work, unknownWork) }

// granularity gives how many parts to make for each thread, and the length from which they are rounded. Many small
// parts even out uneven work, but each would need its own copy of a reduced array.
func (p *part) granularity() (perThread, least ir.Expr) {
	isArray := func(r ir.Reduction) bool { return ir.IsArray(r.Place.Type()) }
	if p.plan.Uneven && !slices.ContainsFunc(p.plan.Reductions, isArray) {
		return ir.LongConst(partsPerThread), ir.LongConst(leastUnevenPart)
	}
	return ir.LongConst(1), ir.LongConst(leastEvenPart)
}

// assemble puts the part's blocks in the loop over the parts. It must be called again if they change.
func (p *part) assemble() {
	p.each.Body.Stmts = slices.Concat(p.setup.Stmts, p.code.Stmts, p.report.Stmts)
}

// replaceLoop puts statements in place of the loop over the parts.
func (p *part) replaceLoop(stmts ...ir.Stmt) {
	at := slices.Index(p.parent.Stmts, ir.Stmt(p.each))
	p.parent.Stmts = slices.Replace(p.parent.Stmts, at, at+1, stmts...)
}

// pass sends a value from each part to the caller, and returns it as the caller sees it.
func (p *part) pass(name string, value ir.Expr) ir.Expr {
	field := &ir.Field{Name: name, Type: value.Type()}
	p.result.Fields = append(p.result.Fields, field)
	p.report.Set(&ir.Member{X: p.reported, Field: field}, value)
	return &ir.Member{X: p.collected, Field: field}
}

// copyVariables gives a part its own copies of the variables that the plan lists.
func (f *fork) copyVariables() {
	copies := map[*ir.Var]ir.Expr{}
	declare := func(v *ir.Var) ir.Expr {
		twin := v.Twin()
		f.setup.Add(&ir.Decl{Var: twin})
		copies[v] = ir.Use(twin)
		return copies[v]
	}
	for _, v := range f.plan.Private {
		declare(v)
	}
	for _, v := range f.plan.FirstPrivate {
		f.setup.Set(declare(v), ir.Use(v))
	}
	for _, r := range f.plan.Reductions {
		v := ir.VarOf(r.Place)
		if ir.IsArray(v.Type) {
			copies[v] = f.copyReducedArray(r, v)
			continue
		}
		mine := declare(v)
		r.Clear(f.setup, mine)
		r.Merge(f.collect, ir.Use(v), f.pass(v.Name, mine))
	}
	ir.Rewrite(f.code, ir.Substitute(copies))
	for _, last := range f.plan.Last {
		if mine := ir.VarOf(copies[last.Var]); mine != nil {
			f.keepLastValue(last, mine)
		}
	}
}

// copyReducedArray gives a part a copy on the heap, since that must outlive the part.
func (f *fork) copyReducedArray(r ir.Reduction, v *ir.Var) ir.Expr {
	memory := ir.NewTemp("memory", lower.VoidPointer)
	lower.Evaluate(f.setup, memory, prim.Allocate, ir.Use(f.context), ir.Bytes(v.Type))
	view := &ir.Pointer{Elem: v.Type}
	mine := ir.Deref(ir.Use(f.setup.Let(v.Name, ir.Cast(ir.Use(memory), view))))
	r.Clear(f.setup, mine)
	theirs := f.pass(v.Name, ir.Use(memory))
	r.Merge(f.collect, ir.Use(v), ir.Deref(ir.Cast(theirs, view)))
	f.collect.Add(lower.Call(prim.Release, theirs))
	return mine
}

// keepLastValue leaves a variable with the value of the last part that assigned its copy.
func (p *part) keepLastValue(last ir.LastValue, mine *ir.Var) {
	collect := p.collect
	if !last.Always {
		wasSet := ir.Use(p.setup.Let(mine.Name+"_set", ir.Number(0, ir.Int)))
		lower.RaiseFlag(p.code, mine, wasSet)
		collect = collect.When(p.pass(mine.Name+"_set", wasSet))
	}
	collect.Set(ir.Use(last.Var), p.pass(mine.Name, ir.Use(mine)))
}

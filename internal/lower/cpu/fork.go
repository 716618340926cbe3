package cpu

import (
	"slices"
	"sync"

	"gangway/internal/analysis/storage"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

// fork is a spread loop being outlined. Its iterations are cut into parts that depend only on the trip
// and thread counts, and the parts' results are combined in order, so every run gives the same bits.
type fork struct {
	*lowering
	owner      *ir.Func
	plan       *ir.Plan
	origin     ir.Origin
	iterations space

	// A part runs setup, its iterations, then report, which fills its element of results. Afterwards
	// the caller runs collect for each element.
	setup, report, collect *ir.Block
	result                 *ir.Struct
	mine, each             ir.Expr
}

func (f *fork) run(b *ir.Block, begin, end, work ir.Expr, uneven bool) {
	one, part := ir.LongConst(1), ir.NewTemp("part", ir.LongLong)
	count, most := b.Hold("count", ir.Arith(ir.Sub, end, begin)), ir.LongConst(0)
	if f.plan.MaxGangs != nil {
		most = f.plan.MaxGangs
	}
	// Many small parts even out uneven work, but each would need its own copy of a reduced array.
	perThread, least := one, ir.LongConst(leastEvenPart)
	if uneven && !slices.ContainsFunc(f.plan.Reductions, func(r ir.Reduction) bool { return ir.IsArray(r.Place.Type()) }) {
		perThread, least = ir.LongConst(partsPerThread), ir.LongConst(leastUnevenPart)
	}
	parts := b.Let("parts", lower.Pure("gw_parts", ir.Use(f.context), count, work, most, perThread))
	if f.plan.Condition != nil {
		b.When(ir.Logical(ir.And, ir.Compare(ir.Gt, ir.Use(parts), one), ir.Apply(ir.Not, f.plan.Condition))).Set(ir.Use(parts), one)
	}

	f.result = &ir.Struct{Tag: f.owner.Name + "_result"}
	results := ir.NewTemp("results", &ir.Array{Elem: f.result, Len: -1, Extent: parts})
	collection := ir.NewBlock().Count("part", ir.LongConst(0), ir.Use(parts))
	f.setup, f.report, f.collect = ir.NewBlock(), ir.NewBlock(), collection.Body
	f.mine, f.each = ir.At(ir.Use(results), ir.Use(part)), ir.At(ir.Use(results), ir.Use(collection.Var))

	code := ir.NewBlock()
	edge := func(name string, k ir.Expr) ir.Expr {
		return code.Hold(name, ir.Arith(ir.Add, begin, lower.Pure("gw_split", count, ir.Use(parts), k, least)))
	}
	from := edge("begin", ir.Use(part))
	f.iterations.run(code, from, edge("end", ir.Arith(ir.Add, ir.Cast(ir.Use(part), ir.Long), one)))
	f.copyVariables(code)
	if ir.Has[*ir.Atomic](code) && f.passes.Has(lower.Tally) {
		each := ir.Arith(ir.Div, work, ir.Cast(ir.Arith(ir.Mul, ir.Arith(ir.Max, ir.Use(parts), one), ir.LongConst(atomicCost)), ir.Double))
		f.tallyAtomics(code, b.Hold("updates", ir.Cast(ir.Arith(ir.Min, each, ir.Number(maxTallyElements, ir.Double)), ir.Long)), ir.Use(part), ir.Use(parts))
	}
	if f.result.Layout(); f.result.Fields != nil {
		b.Add(&ir.Decl{Var: results})
	}
	f.outline(b, ir.NewBlock(slices.Concat(f.setup.Stmts, code.Stmts, f.report.Stmts)...), part, parts)
	if f.result.Fields != nil {
		b.Add(collection)
	}
}

const (
	partsPerThread = 16
	// Parts are rounded to whole vectors only if they are so long that this leaves the threads in balance.
	leastEvenPart, leastUnevenPart = 128, 8
)

// pass sends a value from each part to the caller, and returns it as the caller sees it.
func (f *fork) pass(name string, value ir.Expr) ir.Expr {
	field := &ir.Field{Name: name, Type: value.Type()}
	f.result.Fields = append(f.result.Fields, field)
	f.report.Set(&ir.Member{X: f.mine, Field: field}, value)
	return &ir.Member{X: f.each, Field: field}
}

// copyVariables gives a part its own copies of the variables that the plan lists.
func (f *fork) copyVariables(code *ir.Block) {
	copies, renamed := map[*ir.Var]*ir.Var{}, map[*ir.Var]ir.Expr{}
	declare := func(v *ir.Var) ir.Expr {
		copies[v] = v.Twin()
		f.setup.Add(&ir.Decl{Var: copies[v]})
		renamed[v] = ir.Use(copies[v])
		return renamed[v]
	}
	for _, v := range f.plan.Private {
		declare(v)
	}
	for _, v := range f.plan.FirstPrivate {
		f.setup.Set(declare(v), ir.Use(v))
	}
	for _, r := range f.plan.Reductions {
		v := ir.VarOf(r.Place)
		if !ir.IsArray(v.Type) {
			mine := declare(v)
			r.Clear(f.setup, mine)
			r.Merge(f.collect, ir.Use(v), f.pass(v.Name, mine))
			continue
		}
		memory := lower.Evaluate(f.setup, ir.NewTemp("memory", lower.VoidPointer), "__gangway_allocate", ir.Use(f.context), ir.Bytes(v.Type))
		view := &ir.Pointer{Elem: v.Type}
		renamed[v] = ir.Deref(ir.Use(f.setup.Let(v.Name, ir.Cast(memory, view))))
		r.Clear(f.setup, renamed[v])
		theirs := f.pass(v.Name, memory)
		r.Merge(f.collect, ir.Use(v), ir.Deref(ir.Cast(theirs, view)))
		f.collect.Add(lower.Call("__gangway_release", theirs))
	}
	ir.Rewrite(code, ir.Substitute(renamed))
	for _, last := range f.plan.Last {
		mine := copies[last.Var]
		if mine == nil {
			continue
		}
		collect := f.collect
		if !last.Always {
			collect = collect.When(f.pass(mine.Name+"_set", f.flagAssignments(code, mine)))
		}
		collect.Set(ir.Use(last.Var), f.pass(mine.Name, ir.Use(mine)))
	}
}

// flagAssignments returns a flag that is raised wherever code assigns v.
func (f *fork) flagAssignments(code *ir.Block, v *ir.Var) ir.Expr {
	flag := ir.Use(f.setup.Let(v.Name+"_set", ir.Number(0, ir.Int)))
	lower.RaiseFlag(code, v, flag)
	return flag
}

// outline moves a part's code into a function, and appends to b the call that runs every part. The
// function takes what it uses as parameters, since only there do C compilers honour restrict.
func (f *fork) outline(b, code *ir.Block, part, parts *ir.Var) {
	frameType, pointers := &ir.Struct{Tag: f.owner.Name + "_frame"}, lower.Indirection{}
	frame, opaque := ir.NewTemp("frame", frameType), ir.NewTemp("shared", &ir.Pointer{Elem: ir.Void, Quals: ir.Const})
	thunk := lower.NewFunc(f.owner.Name+"_part", ir.Void, f.context, opaque, part)
	received := ir.Deref(ir.Use(thunk.Body.Let("frame", ir.Cast(ir.Use(opaque), &ir.Pointer{Elem: frameType, Quals: ir.Const}))))
	b.Add(&ir.Decl{Var: frame})

	changed, renamed := ir.Writable(code), map[*ir.Var]ir.Expr{}
	params, args := []*ir.Var{f.context, part}, []ir.Expr{ir.Use(f.context), ir.Use(part)}
	free := slices.DeleteFunc(ir.Free(code).List, func(v *ir.Var) bool { return v == f.context || v == part })
	effects := sync.OnceValue(func() *storage.Effects { return f.storage.Of(code) })
	byAddress := func(v *ir.Var) bool {
		return !ir.IsScalar(v.Type) || changed.Has(v) || v.Quals&(ir.Volatile|ir.AtomicQual) != 0 || f.isChangedUnnamed(v, effects)
	}
	reached := slices.DeleteFunc(slices.Clone(free), func(v *ir.Var) bool { return ir.IsNumber(v.Type) && !byAddress(v) })
	unaliased := f.plan.Condition == nil && isUnaliased(code, reached)
	for _, v := range free {
		param, value := v, ir.Use(v)
		switch {
		case byAddress(v):
			param, value = pointers.Add(v), lower.AddressOf(v)
		case ir.IsPointer(v.Type):
			param = v.Twin()
			renamed[v] = ir.Use(param)
		}
		if param != v && unaliased && !ir.IsFunction(ir.ElemOf(param.Type)) {
			param.Quals |= ir.Restrict
		} else if param != v {
			param.Quals &^= ir.Restrict
		}
		field := &ir.Field{Name: v.Name, Type: param.Type}
		frameType.Fields = append(frameType.Fields, field)
		b.Set(&ir.Member{X: ir.Use(frame), Field: field}, value)
		params, args = append(params, param), append(args, &ir.Member{X: received, Field: field})
	}
	frameType.Layout()
	ir.Rewrite(code, ir.Substitute(renamed))
	pointers.Apply(code)
	body := lower.NewFunc(f.owner.Name+"_loop", ir.Void, params...)
	body.Pos, body.Body, thunk.Pos, thunk.Outlined = f.origin.Pos, code, f.origin.Pos, true
	thunk.Body.Add(&ir.Call{Origin: f.origin, Func: body, Args: args})
	f.Program.Funcs = append(f.Program.Funcs, body, thunk)
	run := lower.Call("gw_run", ir.Use(f.context), &ir.FuncAddress{Func: thunk}, ir.Address(ir.Use(frame)), ir.Use(parts))
	run.Origin = f.origin
	b.Add(run)
}

// isChangedUnnamed reports whether a scalar that the region keeps in memory may change other than by its name, so
// that a part cannot work with a copy.
func (l *lowering) isChangedUnnamed(v *ir.Var, effects func() *storage.Effects) bool {
	return l.inMemory.Has(v) && slices.ContainsFunc(effects().Indirect(v), func(a storage.Access) bool { return a.Write })
}

// isUnaliased reports whether code reaches memory only through variables whose data cannot overlap.
func isUnaliased(code *ir.Block, free []*ir.Var) bool {
	seesAll := true
	ir.Each(code, func(call *ir.Call) {
		seesAll = seesAll && call.Func != nil && (call.Func.Body != nil || call.Func.Builtin)
	})
	var objects []storage.Object
	for _, v := range free {
		data := v.Type
		if ir.IsPointer(data) {
			data = ir.ElemOf(data)
			seesAll = seesAll && (v.Quals&ir.Restrict != 0 || v.Identity != nil)
		}
		if !seesAll || ir.HoldsPointers(data) {
			return false
		}
		object := storage.DataOf(v)
		if slices.ContainsFunc(objects, func(other storage.Object) bool { return storage.MayOverlap(object, other) }) {
			return false
		}
		objects = append(objects, object)
	}
	return seesAll
}

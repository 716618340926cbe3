package cpu

import (
	"slices"
	"sync"

	"gangway/internal/analysis/storage"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// Outline moves the code of each fork's parts into a function, which the runtime calls on its threads. The function
// takes what it uses as parameters, since only there do C compilers honour restrict.
//
//	for (part = 0; part < parts; part++)        loop(context, part, n, a) { code }
//	    code                                    thunk(context, frame, part) { loop(context, part, frame->n, frame->a); }
//
//	                                            frame = {n, a};
//	                                            gw_run(context, thunk, &frame, parts);
func (l *Lowering) Outline() {
	outlined := map[*ir.Func][]*ir.Func{}
	for _, f := range l.forks {
		outlined[f.owner] = append(outlined[f.owner], f.outline()...)
	}
	var funcs []*ir.Func
	for _, owner := range l.Program.Funcs {
		funcs = append(funcs, outlined[owner]...)
		funcs = append(funcs, owner)
	}
	l.Program.Funcs = funcs
	l.forks = nil
}

// outline returns the new functions, the callee first.
func (f *fork) outline() []*ir.Func {
	number, code, origin := f.each.Var, f.each.Body, f.each.Origin
	frameType := &ir.Struct{Tag: f.owner.Name + "_frame"}
	frame := ir.NewTemp("frame", frameType)
	caller := ir.NewBlock(&ir.Decl{Var: frame})

	opaque := ir.NewTemp("shared", &ir.Pointer{Elem: ir.Void, Quals: ir.Const})
	thunk := lower.NewFunc(f.owner.Name+"_part", ir.Void, f.context, opaque, number)
	thunk.Pos = origin.Pos
	thunk.Outlined = true
	received := thunk.Body.Let("frame", ir.Cast(ir.Use(opaque), &ir.Pointer{Elem: frameType, Quals: ir.Const}))

	params := []*ir.Var{f.context, number}
	args := []ir.Expr{ir.Use(f.context), ir.Use(number)}
	for _, c := range f.capture(code) {
		field := &ir.Field{Name: c.param.Name, Type: c.param.Type}
		frameType.Fields = append(frameType.Fields, field)
		caller.Set(&ir.Member{X: ir.Use(frame), Field: field}, c.value)
		params = append(params, c.param)
		args = append(args, &ir.Member{X: ir.Deref(ir.Use(received)), Field: field})
	}
	frameType.Layout()

	body := lower.NewFunc(f.owner.Name+"_loop", ir.Void, params...)
	body.Pos = origin.Pos
	body.Body = code
	f.spare[body] = f.plan.IsSpare
	thunk.Body.Add(&ir.Call{Origin: origin, Func: body, Args: args})

	run := lower.Call(prim.Run, ir.Use(f.context), &ir.FuncAddress{Func: thunk}, ir.Address(ir.Use(frame)), f.each.Limit)
	run.Origin = origin
	caller.Add(run)
	f.replaceLoop(caller.Stmts...)
	return []*ir.Func{body, thunk}
}

// captured is a parameter of an outlined function, with what the caller passes for it.
type captured struct {
	param *ir.Var
	value ir.Expr
}

// capture makes a part's code use parameters in place of the caller's variables.
func (f *fork) capture(code *ir.Block) []captured {
	free := slices.DeleteFunc(ir.Free(code).List, func(v *ir.Var) bool { return v == f.context || v == f.each.Var })
	byAddress := f.passedByAddress(code, free)
	isPlainNumber := func(v *ir.Var) bool { return ir.IsNumber(v.Type) && !byAddress.Has(v) }
	unaliased := f.plan.Condition == nil && isUnaliased(code, slices.DeleteFunc(slices.Clone(free), isPlainNumber))

	var all []captured
	pointers := lower.Indirection{}
	renamed := map[*ir.Var]ir.Expr{}
	for _, v := range free {
		c := captured{v, ir.Use(v)}
		switch {
		case byAddress.Has(v):
			c = captured{pointers.Add(v), lower.AddressOf(v)}
		case ir.IsPointer(v.Type):
			c.param = v.Twin()
			renamed[v] = ir.Use(c.param)
		}
		if c.param != v {
			c.param.Quals &^= ir.Restrict
			if unaliased && !ir.IsFunction(ir.ElemOf(c.param.Type)) {
				c.param.Quals |= ir.Restrict
			}
		}
		all = append(all, c)
	}
	ir.Rewrite(code, ir.Substitute(renamed))
	pointers.Apply(code)
	return all
}

// passedByAddress picks the variables for which a copy will not do: aggregates, and scalars that may change as the
// part runs. One that the region keeps in memory may change under another name.
func (f *fork) passedByAddress(code *ir.Block, free []*ir.Var) *ir.VarSet {
	effects := sync.OnceValue(func() *storage.Effects { return f.storage.Of(code) })
	inMemory := &ir.VarSet{}
	if region := f.regionOf(f.owner); region != nil {
		inMemory = region.InMemory()
	}
	isChangedUnnamed := func(v *ir.Var) bool {
		return inMemory.Has(v) && slices.ContainsFunc(effects().Indirect(v), func(a storage.Access) bool { return a.Write })
	}
	changed, chosen := ir.Writable(code), &ir.VarSet{}
	for _, v := range free {
		if !ir.IsScalar(v.Type) || changed.Has(v) || v.Quals&(ir.Volatile|ir.AtomicQual) != 0 || isChangedUnnamed(v) {
			chosen.Add(v)
		}
	}
	return chosen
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

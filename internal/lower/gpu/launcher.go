package gpu

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// launcherState is the launcher as it is written out.
type launcherState struct {
	// pending is control code for the device that no kernel has taken yet.
	pending *ir.Block
	phases  []*kernel
	// repeats is set where the code may run more than once.
	repeats bool
	// frame holds, between kernels, the resident variables that more than one run of a kernel needs.
	frame   *ir.Var
	fields  map[*ir.Var]*ir.Field
	fetched ir.VarSet
	// pointers are those to the stored variables that the launcher allocates.
	pointers lower.Indirection
	slots    int
}

func (l *lowering) launcher(site *ir.Site, t device.Type) *ir.Launcher {
	planned := site.Region.Kernels[t]
	r := &region{
		lowering: l, site: site, device: t,
		label: l.devicesWhere(func(other device.Type) bool { return site.Region.Kernels[other] == planned }),
		homes: map[*ir.Var]*ir.Var{}, leaves: map[ir.Stmt]bool{}, spreads: map[*ir.For]*spread{},
		launcherState: launcherState{
			pending: ir.NewBlock(), frame: ir.NewTemp("frame", &ir.Struct{Tag: lower.NameOf(site) + "_frame"}),
			fields: map[*ir.Var]*ir.Field{}, pointers: lower.Indirection{},
		},
	}
	code := copyForGPUs(planned.Body)
	r.noteGangRoutines(code)
	r.keepInOneGang(code, nil)
	l.prepare(code)
	l.stopAtUncallable(code, false)
	r.jumps = jumpsIn(code)
	r.stored.Add(ir.Addressed(code).List...)
	for _, param := range site.Region.Params {
		r.parameters.Add(param.Var)
		if param.InMemory() {
			r.stored.Add(param.Var)
		}
		if param.Exclusive {
			r.exclusive.Add(param.Var)
		}
	}
	r.stored.Add(r.frame)
	if hasSpread(code) {
		r.flatten(code)
	} else {
		code = ir.NewBlock(r.leaf(code))
	}
	r.classify(code)
	ir.Walk(code, func(s ir.Stmt) bool {
		_, isLabel := s.(*ir.Label)
		r.repeats = r.repeats || isLabel
		return !r.leaves[s] && !ir.IsSpread(s)
	})

	args := ir.NewTemp("args", lower.WordsType)
	first := len(l.kernels)
	body := ir.NewBlock()
	received := r.receive()
	r.block(body, code)
	r.finishPhases()
	body = r.allocate(body)
	f := lower.NewFunc(lower.NameOf(site)+"_launcher", ir.Void, l.host, args)
	f.Pos = site.Pos
	f.Body = lower.Bind(received, args, body)
	r.finishOnHost(f.Body)
	return &ir.Launcher{Func: f, FirstKernel: first, KernelCount: len(l.kernels) - first}
}

// receive gives the region with its parameters as the launcher knows them. One that arrives by value
// but must live on the device gets there by a first assignment.
func (r *region) receive() *ir.Region {
	received := &ir.Region{}
	for _, param := range r.site.Region.Params {
		own := *param
		if v := param.Var; !param.InMemory() && r.isDevices(ir.Use(v)) {
			own.Var = v.Twin()
			r.declared.Add(v)
			r.pending.Set(ir.Use(v), ir.Use(own.Var))
		}
		received.Params = append(received.Params, &own)
	}
	return received
}

// block writes out flattened control code, and leaves nothing pending.
func (r *region) block(out, code *ir.Block) {
	r.statements(out, code.Stmts)
	r.flush(out)
}

func (r *region) nested(code *ir.Block) *ir.Block {
	out := ir.NewBlock()
	r.block(out, code)
	return out
}

func (r *region) statements(out *ir.Block, stmts []ir.Stmt) {
	for _, s := range stmts {
		decl, isDecl := s.(*ir.Decl)
		switch {
		case r.leaves[s]:
			r.place(out, s)
		case ir.IsSpread(s):
			r.launchSpread(out, r.spreads[s.(*ir.For)])
		case isDecl:
			bytes := r.value(out, ir.Bytes(decl.Var.Type))
			if ir.Free(r.pending).Has(decl.Var) {
				r.flush(out)
			}
			r.reserve(out, r.pointerTo(decl.Var), bytes)
		default:
			r.controlFlow(out, s)
		}
	}
}

// place gives a leaf to the host or to the next kernel. The host's go ahead of what is pending, which
// they cannot depend on.
func (r *region) place(out *ir.Block, s ir.Stmt) {
	if store, ok := s.(*ir.Assign); ok && r.homes[ir.VarOf(store.Target)] != nil {
		return
	} else if !r.runsOnHost(s) {
		r.pending.Add(s)
		return
	}
	if len(r.pending.Stmts) > 0 && slices.ContainsFunc(ir.Free(r.pending).List, ir.Assigned(s).Has) {
		r.flush(out)
	}
	out.Add(s)
}

func (r *region) controlFlow(out *ir.Block, s ir.Stmt) {
	switch s := s.(type) {
	case *ir.If:
		s.Cond = r.value(out, s.Cond)
		r.flush(out)
		s.Then = r.nested(s.Then)
		s.Else = r.nested(s.Else)
	case *ir.Switch:
		s.X = r.value(out, s.X)
		r.flush(out)
		s.Body = r.nested(s.Body)
	case *ir.While:
		r.flush(out)
		defer func(was bool) { r.repeats = was }(r.repeats)
		r.repeats = true
		body := ir.NewBlock()
		end := &ir.Label{Name: "done"}
		if !r.onHost(s.Cond) {
			stops := ir.Apply(ir.Not, r.value(body, s.Cond))
			r.flush(body)
			body.When(stops).Add(&ir.Goto{Target: end})
			s.Cond = intConst(1)
		}
		r.block(body, s.Body)
		s.Body = body
		out.Add(s, end)
		return
	default:
		r.flush(out)
	}
	out.Add(s)
}

// value gives an expression that the host can evaluate. If that needs the device, it waits for it.
func (r *region) value(out *ir.Block, e ir.Expr) ir.Expr {
	if r.onHost(e) {
		return e
	} else if ir.Contains(e, ir.IsRowTest) {
		return r.valueOfRowTest(out, e)
	}
	from := ir.VarOf(e)
	if r.homes[from] != nil {
		from = r.homes[from]
	} else if !r.resident.Has(from) {
		from = ir.NewTemp("answer", e.Type())
		r.resident.Add(from)
		r.pending.Set(ir.Use(from), e)
	}
	r.flush(out)
	place := ir.Use(from)
	to := ir.NewTemp(from.Name, from.Type)
	if r.resident.Has(from) {
		r.fetched.Add(from)
		place = r.inFrame(from)
	}
	address := ir.Cast(ir.Address(place), ir.Long)
	out.Add(&ir.Decl{Var: to}, lower.Call(prim.Fetch, ir.Use(r.host), ir.Address(ir.Use(to)), address, ir.Bytes(to.Type)))
	return ir.Use(to)
}

// valueOfRowTest evaluates a test on tables of pointers. It sorts them, which is no work for one thread
// of a GPU, so the host reads the tables.
func (r *region) valueOfRowTest(out *ir.Block, e ir.Expr) ir.Expr {
	if b, ok := e.(*ir.Binary); ok && (b.Op == ir.And || b.Op == ir.Or) {
		holds := ir.Use(out.Let("holds", ir.Truth(r.value(out, b.X))))
		r.flush(out)
		undecided := intConst(0)
		if b.Op == ir.And {
			undecided = intConst(1)
		}
		open := out.When(ir.Compare(ir.Eq, holds, undecided))
		open.Set(holds, ir.Truth(r.value(open, b.Y)))
		return holds
	}
	e = ir.Rebuild(e, func(e ir.Expr) ir.Expr { return r.value(out, e) })
	if !ir.IsRowTest(e) {
		return e
	}
	r.flush(out)
	test := prim.RowsApartOnDevice
	if ir.IsIntrinsic(e, prim.RowsDistinct) {
		test = prim.RowsDistinctOnDevice
	}
	args := append([]ir.Expr{ir.Use(r.host)}, e.(*ir.Intrinsic).Args...)
	return lower.Evaluate(out, ir.NewTemp("holds", ir.Int), test, args...)
}

func (r *region) inFrame(v *ir.Var) ir.Expr {
	if r.fields[v] == nil {
		frame := r.frame.Type.(*ir.Struct)
		r.fields[v] = &ir.Field{Name: v.Name, Type: v.Type}
		frame.Fields = append(frame.Fields, r.fields[v])
		frame.Layout()
	}
	return &ir.Member{X: ir.Use(r.frame), Field: r.fields[v]}
}

// flush launches a kernel for what is pending.
func (r *region) flush(out *ir.Block) {
	if len(r.pending.Stmts) > 0 {
		r.addPhase(out, r.newKernel(r.pending))
		r.pending = ir.NewBlock()
	}
}

func (r *region) pointerTo(v *ir.Var) *ir.Var {
	if r.pointers[v] == nil {
		r.declared.Add(r.pointers.Add(v))
	}
	return r.pointers[v]
}

// reserve appends the allocation of scratch memory.
func (r *region) reserve(out *ir.Block, pointer *ir.Var, bytes ir.Expr) {
	scratch := ir.NewBlock()
	address := ir.NewTemp("scratch", ir.Long)
	lower.Evaluate(scratch, address, prim.Scratch, ir.Use(r.host), intConst(r.slots), bytes)
	scratch.Set(ir.Use(pointer), ir.Use(address))
	out.Add(scratch)
	r.slots++
}

// allocate declares the variables that the launcher uses, and finds memory for those that are stored.
func (r *region) allocate(body *ir.Block) *ir.Block {
	used := ir.Free(body)
	whole := ir.NewBlock()
	memory := ir.NewBlock()
	for _, v := range append(slices.Clone(r.declared.List), r.frame) {
		if used.Has(v) && r.stored.Has(v) && !ir.IsRunTimeSized(v.Type) {
			r.reserve(memory, r.pointerTo(v), ir.Bytes(v.Type))
		}
	}
	memory.Add(body.Stmts...)
	r.pointers.Apply(memory)
	for _, v := range ir.Free(memory).List {
		if r.declared.Has(v) {
			whole.Add(&ir.Decl{Var: v})
		}
	}
	whole.Add(memory.Stmts...)
	return whole
}

func (r *region) finishOnHost(body *ir.Block) {
	ir.Each(body, func(loop *ir.For) {
		loop.Plan = nil
		loop.Directive = nil
	})
	lower.AskContext(body, r.host)
	r.dropPacingOnHost(body)
}

package gpu

import (
	"fmt"
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target"
	"gangway/internal/target/prim"
)

var (
	headerType = &ir.Opaque{Name: "gw_header", InPrelude: true}
	shapeType  = &ir.Opaque{Name: "gw_shape", InPrelude: true}
	// addressType is how a pointer travels in a kernel's argument, where OpenCL allows none.
	addressType = &ir.Basic{Name: "gw_address", Class: ir.IntegerClass, Bytes: 8, Rank: ir.ULong.Rank}
)

// kernel is one phase of a region.
type kernel struct {
	*function
	site    *ir.Site
	planned *ir.Kernel
	// team is nil until the code has been lowered for its threads.
	team    *team
	layout  ir.Layout
	reduces bool
	// trips, gangs, workers and lanes are those of gw_shape, for the host to evaluate.
	trips                 [3]ir.Expr
	gangs, workers, lanes ir.Expr
	scratch               []scratch
	// launch is its place in the launcher, and repeats is set if that may be reached again.
	launch  *ir.Block
	repeats bool
}

// scratch is an array in device memory with an element for each team of one level.
type scratch struct {
	pointer, count *ir.Var // which the launcher sets
	per            level
	bytes          ir.Expr
}

func (r *region) newKernel(code *ir.Block) *kernel {
	f := r.newFunction(lower.NewFunc(lower.NameOf(r.site), ir.Void))
	f.Pos = r.site.Pos
	f.Body = code
	f.isKernel = true
	return &kernel{
		function: f, site: r.site, planned: r.site.Region.Kernels[r.device],
		trips: [3]ir.Expr{one, one, one}, gangs: zero, workers: zero, lanes: zero,
	}
}

func (r *region) newKernelTeam(f *function, code *ir.Block) *team {
	t := r.newTeam(f, code, r.device, r.label)
	t.foreign = func(v *ir.Var) bool {
		return v.Storage >= ir.Global || r.stored.Has(v) && (r.parameters.Has(v) || r.declared.Has(v) || v == r.frame)
	}
	return t
}

func (r *region) addPhase(out *ir.Block, k *kernel) {
	k.launch = &ir.Block{Origin: ir.Origin{Pos: k.Pos}}
	k.repeats = r.repeats
	out.Add(k.launch)
	r.phases = append(r.phases, k)
}

// takeScratch gives each team of a level its own object of some type, and returns this thread's team's.
func (r *region) takeScratch(k *kernel, name string, t ir.Type, bytes ir.Expr, per level) (scratch, ir.Expr) {
	s := scratch{ir.NewTemp(name, ir.PointerTo(t)), ir.NewTemp(name+"_count", ir.Long), per, bytes}
	r.declared.Add(s.pointer, s.count)
	k.scratch = append(k.scratch, s)
	number, _ := member(per, gridLevel)
	return s, ir.At(ir.Use(s.pointer), number)
}

// finishPhases completes the kernels, now that it is known which variables pass between them.
func (r *region) finishPhases() {
	users := map[*ir.Var]int{}
	for _, k := range r.phases {
		for _, v := range ir.Free(k.Body).List {
			users[v]++
			if k.repeats || r.fetched.Has(v) {
				users[v]++
			}
		}
	}
	for _, k := range r.phases {
		r.loadResidents(k, func(v *ir.Var) bool { return users[v] > 1 })
		if k.team == nil {
			r.scheduleControl(k)
		}
		r.placeStorage(k)
		r.expectStack(k)
		r.bind(k)
		r.simplify(k.Body)
		r.kernels = append(r.kernels, k)
	}
}

func (r *region) loadResidents(k *kernel, isKept func(*ir.Var) bool) {
	code := ir.NewBlock()
	stores := ir.NewBlock()
	assigned := ir.Assigned(k.Body)
	for _, v := range ir.Free(k.Body).List {
		if !r.resident.Has(v) {
			continue
		}
		decl := &ir.Decl{Var: v}
		code.Add(decl)
		if r.homes[v] != nil {
			decl.Init = ir.Use(r.homes[v])
		} else if isKept(v) {
			decl.Init = r.inFrame(v)
			if assigned.Has(v) {
				stores.Set(decl.Init, ir.Use(v))
			}
		}
	}
	k.Body = ir.NewBlock(slices.Concat(code.Stmts, k.Body.Stmts, stores.Stmts)...)
}

// scheduleControl gives a kernel of control code one thread, or one gang if it has loops to share.
func (r *region) scheduleControl(k *kernel) {
	at := threadLevel
	k.team = r.newKernelTeam(k.function, k.Body)
	k.layout = ir.OneThread
	if r.site.Directive != ir.Serial && k.team.hasTeamwork(k.Body) {
		at = gangLevel
	}
	k.team.lower(k.Body, at, unfenced{})
	k.team.finish(k.Body)
	if at == gangLevel {
		k.gangs = one
		r.shapeTeams(k, nil, at)
	}
}

// bind passes a kernel what it uses of the launcher's variables, and writes its launch.
func (r *region) bind(k *kernel) {
	k.Name = fmt.Sprintf("%s_%d", k.Name, len(r.kernels))
	record := &ir.Struct{Tag: k.Name + "_arguments", Fields: []*ir.Field{{Name: "header", Type: headerType}}}
	sent := ir.NewTemp("arguments", record)
	received := ir.NewTemp("arguments", record)
	fill := ir.NewBlock(&ir.Decl{Var: sent})
	code := ir.NewBlock()
	pointers := lower.Indirection{}
	code.Add(r.enter(&ir.Member{X: ir.Use(received), Field: record.Fields[0]}))
	for _, v := range ir.Free(k.Body).List {
		if v == r.context {
			continue
		}
		own := v
		value := ir.Use(v)
		if r.stored.Has(v) {
			own = pointers.Add(v)
			value = lower.AddressOf(v)
		}
		if !slices.ContainsFunc(k.scratch, func(s scratch) bool { return s.pointer == v }) {
			k.received.Add(own)
		}
		field := &ir.Field{Name: v.Name, Type: own.Type}
		if ir.IsPointer(own.Type) {
			field.Type = addressType
		}
		record.Fields = append(record.Fields, field)
		fill.Set(&ir.Member{X: ir.Use(sent), Field: field}, value)
		code.Add(&ir.Decl{Var: own, Init: ir.Cast(&ir.Member{X: ir.Use(received), Field: field}, own.Type)})
	}
	record.Layout()
	pointers.Apply(k.Body)
	code.Add(k.Body.Stmts...)
	k.Body = code
	k.Params = []*ir.Var{received}

	bytes := [...]ir.Expr{zero, zero, zero}
	for _, s := range k.scratch {
		bytes[s.per] = ir.Arith(ir.Add, bytes[s.per], s.bytes)
	}
	which := []ir.Expr{ir.Use(r.host), intConst(len(r.kernels))}
	args := slices.Concat(which, k.trips[:], []ir.Expr{k.gangs, k.workers, k.lanes}, bytes[:])
	shape := ir.Address(lower.Evaluate(k.launch, ir.NewTemp("shape", shapeType), prim.PlanLaunch, args...))
	for _, s := range k.scratch {
		k.launch.Set(ir.Use(s.count), lower.Pure(prim.Teams, shape, intConst(int(s.per))))
		r.reserve(k.launch, s.pointer, ir.Arith(ir.Mul, ir.Use(s.count), s.bytes))
	}
	k.launch.Add(fill.Stmts...)
	k.launch.Add(lower.Call(prim.Launch, ir.Use(r.host), shape, ir.Use(sent)))
}

// enter declares a kernel's context.
func (l *lowering) enter(header ir.Expr) ir.Stmt {
	return &ir.Decl{Var: l.context, Init: ir.Invoke(prim.Enter, contextType, header)}
}

// placeStorage puts a gang's small variables in shared memory, and large ones in scratch where the host
// can tell their size. The platform's last step deals with the rest.
func (r *region) placeStorage(k *kernel) {
	pointers := lower.Indirection{}
	start := ir.NewBlock()
	var private, shared budget
	lower.Expand(k.Body, func(s ir.Stmt) []ir.Stmt {
		decl, ok := s.(*ir.Decl)
		if !ok {
			return nil
		}
		v := decl.Var
		owner := k.owners[decl.Var]
		switch {
		case k.shared.Has(v) || pointers[v] != nil:
		case owner == threadLevel && private.takes(v.Type, target.GPU.PrivateBytes):
			return nil
		case owner == gangLevel && shared.takes(v.Type, target.GPU.SharedBytes):
			k.shared.Add(v)
			start.Add(&ir.Decl{Var: v}) // OpenCL wants it in the outermost scope
		default:
			bytes := r.invariant(k.Body, ir.Bytes(v.Type))
			if bytes == nil {
				return nil
			}
			elementBytes := ir.LongConst(max(ir.SizeOf(ir.Innermost(v.Type)), 1))
			count := ir.Arith(ir.Div, ir.Arith(ir.Max, bytes, zero), elementBytes)
			flat := &ir.Array{Elem: ir.Innermost(v.Type), Len: -1, Extent: ir.NewTemp(v.Name+"_length", ir.Long)}
			r.declared.Add(flat.Extent)
			k.launch.Set(ir.Use(flat.Extent), count)
			_, own := r.takeScratch(k, v.Name+"_copies", flat, ir.Bytes(flat), owner)
			pointer := pointers.Add(v)
			start.Add(&ir.Decl{Var: pointer, Init: ir.Cast(ir.Address(own), pointer.Type)})
		}
		if decl.Init != nil {
			return []ir.Stmt{&ir.Assign{Origin: decl.Origin, Target: ir.Use(v), Value: decl.Init}}
		}
		return []ir.Stmt{}
	})
	pointers.Apply(k.Body)
	k.Body.Stmts = slices.Concat(start.Stmts, k.Body.Stmts)
}

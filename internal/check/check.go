// Package check prepares analysed kernels for -fsanitize=acc. It makes them run in order, and adds a call
// of the checking runtime for each access to shared memory and each iteration that OpenACC calls parallel.
package check

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// Complete adds to the text of an instrumented kernel unit what its checks need.
func Complete(kernels []byte, unit *ir.Unit) []byte {
	return slices.Concat([]byte("#include \"gangway_check.h\"\n"), kernels, []byte(itemShapes(unit)))
}

// The bits of enum gw_place_flag.
const (
	atomic = 1 << iota
	unshared
	cached
	aggregate
	updates
	invariant
	byName
	listed // GW_IN_FORTRAN, after the one language that has such subscripts
	phase
	onlyGangs
)

// A watcher instruments one kernel or routine.
type watcher struct {
	unit     *ir.Unit
	forgiven *pardons
	region   *ir.Region // nil in a routine
	// inMemory holds the named variables that are in device memory, and cachedIn gives the one for which a
	// local stands while the region runs.
	inMemory ir.VarSet
	cachedIn map[*ir.Var]*ir.Param
	// given holds the variables that have a value from the start, and indices those of loops.
	given, indices *ir.VarSet
	addressed      *ir.VarSet
	// hasPhases is set if a gang loop may follow another.
	hasPhases bool
	// pos is that of the last statement that has one.
	pos diag.Pos
}

// scope is what the loops around a statement mean for it.
type scope struct {
	parallel *ir.For // the innermost whose iterations are watched
	varying  *ir.VarSet
	// own holds the variables of which each iteration of that has its own.
	own     *ir.VarSet
	reduced []*ir.Var
	// belowGangs is set within a loop that workers or lanes share.
	belowGangs bool
	// exhausted is set where no level of parallelism is left, and covered counts the loops from here down
	// that a collapse or tile clause takes in.
	exhausted bool
	covered   int
}

// Instrument changes the code that a unit has for the host's processor. The log must hold what analysis said.
func Instrument(unit *ir.Unit, log *diag.Log) {
	forgiven := pardonsIn(log)
	done := map[*ir.Block]bool{}
	newWatcher := func(pos diag.Pos) *watcher {
		return &watcher{unit: unit, forgiven: forgiven, pos: pos, cachedIn: map[*ir.Var]*ir.Param{}}
	}
	for _, t := range device.CPUTypes() {
		for _, f := range unit.Funcs {
			if body := f.Bodies[t]; !done[body] {
				done[body] = true
				newWatcher(f.Pos).routine(f, body)
			}
		}
		for _, site := range unit.Sites {
			if site.Region != nil && !done[site.Region.Kernels[t].Body] {
				done[site.Region.Kernels[t].Body] = true
				newWatcher(site.Pos).kernel(site.Region, site.Region.Kernels[t].Body)
			}
		}
	}
}

func (w *watcher) routine(f *ir.Func, body *ir.Block) {
	w.given = ir.Free(body)
	w.watch(slices.DeleteFunc(slices.Clone(f.Globals), func(v *ir.Var) bool { return v.Value != "" }), body)
	setup := slices.Concat(w.ownStatics(body), w.declare(f.Params...))
	w.block(body, scope{})
	body.Stmts = append(setup, body.Stmts...)
}

func (w *watcher) kernel(region *ir.Region, body *ir.Block) {
	w.region = region
	w.given = &ir.VarSet{}
	var shared []*ir.Var
	for _, param := range region.Params {
		if param.InMemory() {
			shared = append(shared, param.Var)
		} else {
			w.given.Add(param.Var)
		}
	}
	w.watch(shared, body)
	w.hasPhases = region.Site.Directive == ir.Parallel && countPhases(body, false) > 1
	loads, stores := w.splitOffCaching(body)
	setup := slices.Concat(w.ownStatics(body), w.shapes(body), w.declare(w.given.List...))
	w.block(body, scope{exhausted: region.Site.Directive == ir.Serial})
	for _, p := range w.forgiven.within(region.Site.Pos, region.Site.End) {
		setup = append(setup, w.announce(p))
	}
	body.Stmts = slices.Concat(setup, loads, body.Stmts, stores)
}

// watch leaves out the indices of loops, which every compiler makes private.
func (w *watcher) watch(shared []*ir.Var, body *ir.Block) {
	w.indices = &ir.VarSet{}
	w.addressed = ir.Addressed(body)
	ir.Each(body, func(loop *ir.For) { w.indices.Add(loop.Var) })
	w.inMemory.Add(slices.DeleteFunc(shared, w.indices.Has)...)
}

// splitOffCaching removes the statements with which analysis loads shared scalars into locals and stores them
// back. They are no accesses of the user's; those of the locals are.
func (w *watcher) splitOffCaching(body *ir.Block) (loads, stores []ir.Stmt) {
	var memory, locals ir.VarSet
	body.Stmts = slices.DeleteFunc(body.Stmts, func(s ir.Stmt) bool {
		if s.Position().Source != nil {
			return false
		}
		switch s := s.(type) {
		case *ir.Decl:
			source := ir.VarOf(s.Init)
			i := slices.IndexFunc(w.region.Params, func(p *ir.Param) bool { return p.Var == source && p.InMemory() })
			if i >= 0 && s.Var.Name == source.Name && ir.IsScalar(source.Type) && !memory.Has(source) {
				memory.Add(source)
				if !w.indices.Has(s.Var) {
					w.cachedIn[s.Var] = w.region.Params[i]
				}
				locals.Add(s.Var)
			} else if s.Var.Name != "before" || !locals.Has(source) {
				return false
			}
			loads = append(loads, s)
			return true
		case *ir.If:
			if len(s.Then.Stmts) == 1 {
				if store, ok := s.Then.Stmts[0].(*ir.Assign); ok && memory.Has(ir.VarOf(store.Target)) {
					stores = append(stores, s)
					return true
				}
			}
		}
		return false
	})
	return loads, stores
}

// ownStatics tells the runtime of the static variables of device code, which are not on its stack.
func (w *watcher) ownStatics(body *ir.Block) (calls []ir.Stmt) {
	uses := false
	ir.EachExpr(body, func(e ir.Expr) { uses = uses || ir.VarOf(e) != nil && ir.VarOf(e).Storage == ir.Static })
	for _, static := range w.unit.Statics {
		if uses {
			calls = append(calls, lower.Call(prim.CheckOwn, lower.AddressOf(static.Var), ir.Bytes(static.Var.Type)))
		}
	}
	return calls
}

func (w *watcher) block(b *ir.Block, in scope) {
	var watched []ir.Stmt
	for _, s := range b.Stmts {
		if pos := s.Position(); pos.Source != nil {
			w.pos = pos
		}
		checks := &ir.Block{}
		after := w.statement(checks, s, in)
		watched = append(append(append(watched, checks.Stmts...), s), after...)
	}
	b.Stmts = watched
}

// statement appends to checks what must precede s, and returns what must follow it.
func (w *watcher) statement(checks *ir.Block, s ir.Stmt, in scope) []ir.Stmt {
	a := accessor{w, in, w.pos}
	switch s := s.(type) {
	case *ir.For:
		return w.loop(checks, s, in)
	case *ir.Assign:
		flags := 0
		if ir.Contains(s.Value, func(e ir.Expr) bool { return ir.Equal(e, s.Target) }) {
			flags = updates
		}
		a.reads(checks, s.Value, s.Target)
		a.locate(checks, s.Target)
		a.access(checks, prim.CheckWrite, s.Target, flags)
		for _, p := range w.forgiven.lost[s.Pos] {
			checks.Add(lower.Call(prim.CheckLost, w.place(p.pos, 0, p.message, p.cure)...))
		}
	case *ir.Atomic:
		a.locate(checks, s.Target)
		if s.Old != nil {
			a.access(checks, prim.CheckRead, s.Target, atomic)
		}
		if s.New != nil {
			a.readsWithout(checks, s.New, s.Old)
			a.access(checks, prim.CheckWrite, s.Target, atomic)
		}
	case *ir.While:
		a.reads(checks, s.Cond, nil)
		w.block(s.Body, in)
		a.reads(s.Body, s.Cond, nil)
	default:
		ir.Slots(s, func(slot *ir.Expr) { a.reads(checks, *slot, nil) })
		for _, inner := range ir.Blocks(s) {
			w.block(inner, in)
		}
	}
	if call, ok := s.(*ir.Call); ok && mayReturnMemory(call) {
		checks.Add(lower.Call(prim.CheckOwn, ir.Number(0, lower.VoidPointer), ir.LongConst(-1)))
	}
	if decl, ok := s.(*ir.Decl); ok {
		return w.declare(decl.Var)
	}
	return nil
}

// declare tells the runtime that a variable begins its life, if it is one in memory. Workers and lanes may share that.
func (w *watcher) declare(vars ...*ir.Var) (calls []ir.Stmt) {
	for _, v := range vars {
		if w.isPrivateMemory(v) {
			calls = append(calls, lower.Call(prim.CheckPrivate, lower.AddressOf(v), ir.Bytes(v.Type)))
		}
	}
	return calls
}

func (w *watcher) isPrivateMemory(v *ir.Var) bool {
	return v.Storage <= ir.Temporary && ir.IsSized(v.Type) && (!ir.IsScalar(v.Type) || w.addressed.Has(v))
}

// mayReturnMemory reports whether a call may leave unchecked code with a pointer, as one of malloc does.
func mayReturnMemory(call *ir.Call) bool {
	unchecked := call.Func == nil || call.Func.Body == nil && call.Func.Routine == nil
	return unchecked && call.Result != nil && ir.IsPointer(call.Result.Type)
}

// place gives the fields of a gw_place.
func (w *watcher) place(pos diag.Pos, flags int, text, detail string) []ir.Expr {
	if w.listsSubscripts() {
		flags |= listed
	}
	file, line := pos.Line()
	return []ir.Expr{ir.Text(file), ir.Number(int64(line), ir.Int), ir.Number(int64(flags), ir.Int),
		ir.Text(text), ir.Text(detail)}
}

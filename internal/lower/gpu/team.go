package gpu

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

// team lowers one function's code for the teams that run it.
//
// All of a team's threads follow the control flow, each with its own equal copy of the scalars, so all
// reach every barrier. Whatever has an effect is left to the leader, who then broadcasts the scalars
// that it set. Variables in memory have one copy per team.
type team struct {
	*lowering
	f      *function
	device device.Type
	label  diag.Devices
	quiet  bool
	// memory holds the scalars that are in memory, and foreign the variables that no team owns.
	memory  *ir.VarSet
	foreign func(*ir.Var) bool
	jumps   map[*ir.Label]int
	// mayUseWorkers is not set in a vector routine, whose caller may have arranged none.
	mayUseWorkers bool
	shareable     map[*ir.For]bool
	// separate holds the loops whose iterations have no memory in common, and so need no barrier between.
	separate map[*ir.For]bool
	solos    []solo
	// The rest tells what was shared out, for choosing the kernel's shape.
	used        ir.Levels
	sharedNests [][]*ir.For
	callsTeams  bool
}

// solo is code that the leader runs alone, and the place for its broadcasts.
type solo struct {
	guard *ir.If
	after *ir.Block
	at    level
}

// unfenced is what the team has done to memory since its last barrier.
type unfenced struct{ loads, stores bool }

func (l *lowering) newTeam(f *function, code *ir.Block, t device.Type, label diag.Devices) *team {
	return &team{
		lowering: l, f: f, device: t, label: label,
		memory: ir.Addressed(code), jumps: jumpsIn(code), mayUseWorkers: true,
		foreign:   func(v *ir.Var) bool { return v.Storage >= ir.Global },
		shareable: map[*ir.For]bool{}, separate: map[*ir.For]bool{},
	}
}

func (t *team) inMemory(v *ir.Var) bool {
	return v != t.context && (!ir.IsScalar(v.Type) || t.memory.Has(v) || t.foreign(v))
}

func (t *team) isMemory(place ir.Expr) bool {
	v := ir.VarOf(ir.Outermost(place))
	return v == nil || t.inMemory(v)
}

func (t *team) loads(s ir.Stmt) bool { return anyOwnLoad(s, t.isMemory) }

// hasEffects reports whether running s on every thread would differ from running it on one.
func (t *team) hasEffects(s ir.Stmt) bool {
	return anyStmt(s, func(s ir.Stmt) bool {
		switch s := s.(type) {
		case *ir.Assign:
			return t.isMemory(s.Target)
		case *ir.For:
			return t.inMemory(s.Var)
		case *ir.Decl:
			return s.Init != nil && t.inMemory(s.Var)
		case *ir.Call, *ir.Atomic:
			return true
		}
		return false
	})
}

func (t *team) hasTeamwork(code ir.Stmt) bool {
	return anyStmt(code, func(s ir.Stmt) bool {
		loop, isLoop := s.(*ir.For)
		call, isCall := s.(*ir.Call)
		return isLoop && t.canShare(loop) || isCall && t.levelsOf(call.Func, t.device) != 0
	})
}

// alone lowers code that one thread runs by itself.
func (t *team) alone(code ir.Stmt) {
	ir.Each(code, func(s ir.Stmt) {
		switch s := s.(type) {
		case *ir.For:
			if s.Directive != nil && asked(s).Levels&(ir.Worker|ir.Vector) != 0 && s.Plan != nil {
				t.remark(s, "runs in order within a thread")
			}
			if s.Plan == nil || s.Plan.Collapse > 0 {
				s.Plan = nil
			}
			s.Directive = nil
			s.Cached = nil
		case *ir.Call:
			t.bindCall(s, threadLevel)
		}
	})
}

// lower lowers a block for teams of one level.
func (t *team) lower(b *ir.Block, at level, state unfenced) unfenced {
	if at == threadLevel {
		t.alone(b)
		return unfenced{true, true}
	}
	w := &walker{team: t, at: at, out: ir.NewBlock(), unfenced: state}
	var waiting []run
	for _, r := range runsOf(b.Stmts, t.jumps, t.hasTeamwork) {
		if r.closed {
			waiting = append(waiting, r)
			continue
		}
		w.closed(waiting)
		waiting = nil
		w.together(r.Stmts[0])
	}
	w.closed(waiting)
	b.Stmts = w.out.Stmts
	return w.unfenced
}

// walker writes out one block of a team's code.
type walker struct {
	*team
	at  level
	out *ir.Block
	unfenced
}

func (w *walker) fence(needed bool) {
	if needed {
		w.out.Add(lower.Call(collectives[w.at].barrier))
		w.unfenced = unfenced{}
	}
}

// read prepares for all the threads to evaluate something, if it reads memory.
func (w *walker) read(reads bool) {
	w.fence(reads && w.stores)
	w.unfenced.loads = w.unfenced.loads || reads
}

func (w *walker) declare(v *ir.Var) {
	if w.inMemory(v) {
		w.f.owners[v] = w.at
	}
}

// closed leaves to the leader the runs from the first with an effect to the last.
func (w *walker) closed(runs []run) {
	last := len(runs) - 1
	for last >= 0 && !w.hasEffects(runs[last].Block) {
		last--
	}
	alone := ir.NewBlock()
	for i, r := range runs {
		if i <= last && (alone.Stmts != nil || w.hasEffects(r.Block)) {
			alone.Add(r.Stmts...)
			if i == last {
				w.solo(alone)
			}
			continue
		}
		w.read(anyStmt(r.Block, w.team.loads))
		for _, s := range r.Stmts {
			if v := ir.DeclaredBy(s); v != nil {
				w.declare(v)
			}
		}
		w.alone(r.Block)
		w.out.Add(r.Stmts...)
	}
}

func (w *walker) solo(code *ir.Block) {
	for _, v := range undeclareAll(code) {
		w.declare(v)
		w.out.Add(&ir.Decl{Var: v})
	}
	w.fence(w.unfenced.loads)
	w.alone(code)
	code.Add(&ir.Label{Name: "gw_solo_end", Rejoins: true})
	s := solo{&ir.If{Cond: leads(w.at), Then: code, Else: ir.NewBlock()}, ir.NewBlock(), w.at}
	w.out.Add(s.guard, rejoinMark(w.at), s.after)
	w.solos = append(w.solos, s)
	w.stores = true
}

// together lowers a statement that every thread must enter.
func (w *walker) together(s ir.Stmt) {
	if loop, ok := s.(*ir.For); ok {
		if nest, part := w.partOf(loop, w.at); nest != nil {
			w.share(nest, part)
			return
		} else if w.inMemory(loop.Var) {
			whole := ir.NewBlock()
			if loop.Declares {
				whole.Add(&ir.Decl{Var: loop.Var})
			}
			whole.Add(loop.AsWhile())
			s = whole
		}
	}
	reads := w.team.loads(s)
	switch s := s.(type) {
	case *ir.Block:
		w.unfenced = w.lower(s, w.at, w.unfenced)
	case *ir.If:
		w.read(reads)
		a := w.lower(s.Then, w.at, w.unfenced)
		b := w.lower(s.Else, w.at, w.unfenced)
		w.unfenced = unfenced{a.loads || b.loads, a.stores || b.stores}
	case *ir.Decl:
		w.declare(s.Var)
	case *ir.Return:
		w.read(reads)
	case *ir.Call:
		w.fence(w.stores)
		w.bindCall(s, w.at)
		w.unfenced = unfenced{true, true}
		w.callsTeams = true
	default:
		w.joining(s)
	}
	w.out.Add(s)
}

// joining lowers a statement at which paths part or meet. No store is left unfenced on any of them.
func (w *walker) joining(s ir.Stmt) {
	w.fence(w.stores)
	loop, isLoop := s.(*ir.For)
	if isLoop {
		loop.Directive = nil
		loop.Cached = nil
		if loop.Plan != nil && loop.Plan.Collapse > 0 {
			loop.Plan = nil
		}
	}
	if isLoop && w.separate[loop] {
		w.unfenced = w.lower(loop.Body, w.at, w.unfenced)
		w.unfenced.loads = true
		return
	}
	w.unfenced.loads = true
	for _, body := range ir.Blocks(s) {
		if w.lower(body, w.at, w.unfenced).stores {
			body.Add(lower.Call(collectives[w.at].barrier))
		}
	}
}

// finish adds the broadcasts, now that it is known what the other threads read.
func (t *team) finish(code *ir.Block) {
	guards := map[ir.Stmt]bool{}
	read := &ir.VarSet{}
	for _, s := range t.solos {
		guards[s.guard] = true
	}
	ir.Walk(code, func(s ir.Stmt) bool {
		anyOwnLoad(s, func(place ir.Expr) bool { read.Add(ir.VarOf(ir.Outermost(place))); return false })
		if v := ir.DeclaredBy(s); v != nil {
			read.Add(ir.ShapeVars(v.Type)...)
		}
		return !guards[s]
	})
	for _, v := range slices.Clone(read.List) {
		read.Add(ir.ShapeVars(v.Type)...)
	}
	for _, s := range t.solos {
		inner := ir.Declared(s.guard)
		for _, v := range ir.Assigned(s.guard).List {
			if read.Has(v) && !t.inMemory(v) && !inner.Has(v) {
				s.after.Add(lower.Call(collectives[s.at].broadcast, ir.Use(t.context), typeOf(v), ir.Use(v)))
			}
		}
	}
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		if block, ok := s.(*ir.Block); ok && len(block.Stmts) == 0 {
			return []ir.Stmt{}
		}
		return nil
	})
}

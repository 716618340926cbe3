package depend

import (
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/ir"
)

// Summary is what a routine does to memory that is not its own.
type Summary struct {
	// Obstacle, if not "", says why the routine may do more than the rest tells.
	Obstacle string
	params   []effect
	// spans bounds, for some parameters, what the routine touches through them.
	spans   []*span
	globals []globalEffect
	// anywhere is done through pointers of unknown origin.
	anywhere effect
}

type effect struct {
	reads, writes bool
	unbounded     bool // it goes beyond the element that the pointer points at
	plain         bool // some of it is not atomic
	casts         bool // some of it is through a pointer of another type
}

var anything = effect{true, true, true, true, true}

type globalEffect struct {
	effect
	variable *ir.Var
}

func (e *effect) add(a *Access) {
	e.reads, e.writes = e.reads || !a.Write, e.writes || a.Write
	e.unbounded, e.plain = e.unbounded || !a.IsFirst(), e.plain || !a.Atomic
	e.casts = e.casts || a.loose || a.Unbounded && !a.typed
}

// Summarize describes a routine by scanning its body.
func Summarize(f *ir.Func, body *ir.Block, context Context) *Summary {
	s := NewScan(body, context)
	summary := &Summary{Obstacle: s.Obstacle, params: make([]effect, len(f.Params))}
	param, global := map[*ir.Var]int{}, map[*ir.Var]int{}
	for i, v := range f.Params {
		param[v] = i
	}
	on := func(v *ir.Var) *effect {
		if _, seen := global[v]; !seen {
			global[v], summary.globals = len(summary.globals), append(summary.globals, globalEffect{variable: v})
		}
		return &summary.globals[global[v]].effect
	}
	for _, a := range s.Accesses {
		root := a.Base.Root
		switch i, isParam := param[root]; {
		case a.Base.Named && isParam:
		case a.Base.Named:
			on(root).add(a)
		case isParam && !a.Base.Loaded:
			summary.params[i].add(a)
		default:
			summary.anywhere.add(a)
		}
	}
	for _, b := range s.Strays {
		if i, isParam := param[b.Root]; isParam && !b.Named && !b.Loaded {
			summary.params[i] = anything
		} else if b.Named && b.Root != nil && b.Root.Storage > ir.Temporary && b.Root.Quals&ir.Const == 0 {
			*on(b.Root) = anything
		}
	}
	summary.spans = make([]*span, len(f.Params))
	for i, e := range summary.params {
		if e.unbounded && !s.hasStrayed(f.Params[i]) && s.Obstacle == "" {
			summary.spans[i] = s.spanOf(f.Params[i], f.Params)
		}
	}
	return summary
}

func (s *Scan) hasStrayed(root *ir.Var) bool {
	return slices.ContainsFunc(s.Strays, func(b *Base) bool { return b.Root == root })
}

func (s *Scan) call(call *ir.Call) {
	var summary *Summary
	name := "a function through a pointer"
	if call.Func != nil {
		summary, name = s.Summary(call.Func), "'"+call.Func.Name+"'"
	} else {
		s.pointer(call.Pointer)
	}
	if summary == nil {
		onlyPureCalls := (s.Obstacle == "" || s.onlyPureCalls) && isPlainlyPure(call)
		s.obstruct("it calls " + name + ", whose effects are unknown")
		s.onlyPureCalls = onlyPureCalls
	} else if summary.Obstacle != "" {
		s.obstruct("it calls " + name + ", and " + summary.Obstacle)
	}
	keepsTypes := summary == nil && isPlainlyPure(call) // it has an interface, so a cast hides nothing
	for i, arg := range call.Args {
		if keepsTypes && ir.IsPointer(arg.Type()) {
			arg = ir.Unconverted(arg)
		}
		if !ir.IsPointer(arg.Type()) {
			s.integer(arg)
		} else if ir.IsConst(ir.Unconverted(arg), 0) {
			continue // null, as an absent argument is, leads to no memory
		} else if at := s.pointer(arg); summary != nil && i < len(summary.params) {
			s.apply(summary.params[i], at, ir.Deref(arg), s.spreadOf(call, i, summary.spans[i]))
		} else {
			s.apply(effect{true, storage.MayWriteThrough(call, i), true, true, true}, at, ir.Deref(arg), s.spreadOf(call, i, nil)).Passed = true
		}
	}
	if summary != nil {
		for _, g := range summary.globals {
			s.apply(g.effect, s.locate(ir.Use(g.variable)), ir.Use(g.variable), spread{})
		}
		s.apply(summary.anywhere, anywhere(nil), ir.Use(&ir.Var{Name: "memory that " + name + " reaches", Type: ir.UChar}), spread{})
	}
	if call.Result != nil {
		s.forget(call.Result)
	}
}

// apply records what a routine does from one place on, if it does anything.
func (s *Scan) apply(e effect, at location, place ir.Expr, far spread) *Access {
	if !e.reads && !e.writes {
		return nil
	}
	typed := !e.casts && !at.loose
	if e.unbounded {
		at.dims = s.confine(at, place, &far)
		at.loose = false
	}
	a := s.record(at, place, e.writes)
	a.Unbounded = e.unbounded
	a.Atomic = !e.plain
	a.known.vague = true
	a.typed = typed
	a.spread = far
	return a
}

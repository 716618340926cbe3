package storage

import (
	"maps"
	"slices"

	"gangway/internal/ir"
)

// summary is what a routine does to memory that is not its own. The roots are its parameters, or globals.
type summary struct {
	accesses []Access
	params   []*ir.Var
	// unfinished is set while it is being made. reentered is set if a call leads back to it meanwhile, and partial
	// if it lacks the effects of such a call.
	unfinished, reentered, partial bool
}

// summaryOf gives nil for a routine whose body cannot be seen.
func (a *Analysis) summaryOf(f *ir.Func) *summary {
	if s := a.summaries[f]; s != nil {
		return s
	}
	if f == nil || f.Body == nil || len(f.Body.Stmts) == 0 { // a front end fills the body in last
		return nil
	}
	s := &summary{params: f.Params, unfinished: true}
	a.summaries[f] = s
	a.fresh = append(a.fresh, s)
	effects := a.effectsIn(f.Body, f.Params)
	for _, access := range effects.Accesses {
		isOwn := effects.origins.declared.Has(access.Root) || slices.Contains(f.Params, access.Root)
		if !isOwn || !access.IsNamed() {
			s.accesses = append(s.accesses, access)
		}
	}
	s.unfinished = false
	s.partial = effects.partial
	if a.fresh[0] == s {
		completeCycles(a.fresh)
		a.fresh = nil
	}
	return s
}

// completeCycles gives each routine in a cycle of calls what the whole cycle does to globals.
func completeCycles(summaries []*summary) {
	var shared []Access
	for _, s := range summaries {
		for _, access := range s.accesses {
			if s.reentered && !slices.Contains(s.params, access.Root) {
				shared = append(shared, access)
			}
		}
	}
	for _, s := range summaries {
		if s.partial {
			s.accesses = append(s.accesses, shared...)
			s.partial = false
		}
	}
}

// ByCall lists what one of the code's calls may do, apart from evaluating its arguments.
func (e *Effects) ByCall(call *ir.Call) []Access {
	var accesses []Access
	for _, f := range callees(call) {
		known := e.analysis.summaryOf(f)
		if known != nil && !known.unfinished {
			accesses = append(accesses, e.applied(known, call.Args)...)
			e.partial = e.partial || known.partial
			continue
		}
		accesses = append(accesses, e.throughArguments(f, call)...)
		if known != nil {
			known.reentered = true
			e.partial = true
		} else if !isLibrary(f) {
			accesses = append(accesses, guess(Object{Outside: true}, f == nil || !f.Pure))
		}
	}
	return accesses
}

// callees lists the functions that a call may reach on some device. One through a pointer reaches nil.
func callees(call *ir.Call) []*ir.Func {
	all := []*ir.Func{call.Func}
	if call.Func == nil || call.Func.Routine == nil {
		return all
	}
	bind := call.Func.Routine.Bind
	if bind.Default != nil {
		all = append(all, bind.Default)
	}
	for _, t := range slices.Sorted(maps.Keys(bind.Named)) {
		if bind.Named[t] != nil {
			all = append(all, bind.Named[t])
		}
	}
	return all
}

func isLibrary(f *ir.Func) bool { return f != nil && (f.Builtin || f.Library) }

func guess(o Object, write bool) Access {
	return Access{Object: o, Write: write, ByCallee: true, Guessed: true}
}

// MayWriteThrough reports whether a function that cannot be seen may change what one of its arguments points at. C's
// const is a promise only in a library, since it can be cast away.
func MayWriteThrough(call *ir.Call, argument int) bool {
	pointer, isPointer := call.Args[argument].Type().(*ir.Pointer)
	isConst := isPointer && isLibrary(call.Func) && pointer.Quals&ir.Const != 0
	return !isConst && !call.ReachOf(argument).ReadOnly
}

// throughArguments lists what a function that cannot be seen may do with its arguments.
func (e *Effects) throughArguments(f *ir.Func, call *ir.Call) []Access {
	var accesses []Access
	for i, argument := range call.Args {
		if !ir.IsPointer(argument.Type()) {
			if ir.HoldsPointers(argument.Type()) {
				accesses = append(accesses, guess(Object{}, true))
			}
			continue
		}
		write := MayWriteThrough(call, i)
		elem := ir.ElemOf(ir.Unconverted(argument).Type())
		isFlat := elem != nil && elem != ir.Void && ir.IsSized(ir.Innermost(elem)) && !ir.HoldsPointers(elem)
		for _, o := range e.origins.ofPointer(argument) {
			own := guess(o.Object, write)
			own.Walks = e.walks(ir.Deref(ir.Unconverted(argument)))
			own.Argument = i + 1
			if isFlat {
				own.Type = ir.Innermost(elem)
			}
			accesses = append(accesses, own)
			if !isFlat && !isLibrary(f) {
				o.Deep = true
				accesses = append(accesses, guess(o.Object, true))
			}
		}
	}
	return accesses
}

// applied puts a routine's summary in the terms of one call.
func (e *Effects) applied(s *summary, arguments []ir.Expr) []Access {
	var accesses []Access
	for _, inner := range s.accesses {
		inner.ByCallee = true
		inner.Argument = 0
		i := slices.Index(s.params, inner.Root)
		if i < 0 {
			accesses = append(accesses, inner)
			continue
		}
		targets := anywhere // of the pointers in a struct that is passed by value
		if i < len(arguments) && ir.IsPointer(arguments[i].Type()) && len(inner.Path) > 0 && inner.Path[0] == nil {
			targets = e.origins.ofPointer(arguments[i])
			inner.Walks = inner.Walks || e.walks(ir.Deref(arguments[i]))
			if !inner.isLoaded() && !inner.Deep {
				inner.Argument = i + 1
			}
		}
		for _, target := range targets {
			accesses = append(accesses, e.within(target, inner))
		}
	}
	return accesses
}

// within moves an access through a parameter to the object that the argument points into.
func (e *Effects) within(target origin, inner Access) Access {
	outer := inner
	outer.Object = target.Object
	isLoaded := inner.isLoaded() || inner.Deep
	switch {
	case isLoaded && (target.punned || e.origins.declared.Has(target.Root)):
		outer.Object = Object{}
	case target.punned:
		outer.Type = nil
	case len(inner.Path) == 0:
	default:
		for _, f := range inner.Path[1:] {
			outer.Object = outer.member(f)
		}
		if isLoaded {
			outer.Restrict = inner.Restrict
			outer.Deep = outer.Deep || inner.Deep
		}
	}
	return outer
}

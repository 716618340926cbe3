package gpu

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

type routineKey struct {
	body *ir.Block
	at   level
}

// levelsOf gives the levels of parallelism that a call of f may use.
func (l *lowering) levelsOf(f *ir.Func, t device.Type) ir.Levels {
	if f == nil {
		return 0
	}
	var levels ir.Levels
	if body := f.Bodies[t]; f.Routine != nil && !f.Routine.Inferred {
		levels = f.Routine.Levels.On(t)
	} else if known, ok := l.inferred[body]; ok || body == nil {
		levels = known
	} else {
		l.inferred[body] = 0 // for a recursive call
		ir.Each(body, func(loop *ir.For) { levels |= asked(loop).Levels })
		ir.Each(body, func(call *ir.Call) { levels |= l.levelsOf(call.Func, t) })
		l.inferred[body] = levels
	}
	return levels | levels>>1 | levels>>2
}

// bindCall points a call at the version of its routine for teams of one level.
func (t *team) bindCall(call *ir.Call, at level) {
	var callee *function
	switch f := call.Func; {
	case f == nil || t.functions[f] != nil:
		return
	case f.Body != nil && len(call.Args) == len(f.Params)+len(f.Globals):
		callee = t.routine(f, t.device, at)
	case f.Body == nil && f.Routine != nil && !f.Type.Variadic:
		callee = t.imported(call, t.levelsOf(f, t.device), at)
	default:
		return
	}
	call.Func = callee.Func
	call.Args = slices.Insert(call.Args, 0, ir.Use(t.context))
	t.f.usesWorkers = t.f.usesWorkers || callee.usesWorkers
}

// routine returns a routine's code for teams of one level. It takes the context first, and the addresses
// of its globals last.
func (l *lowering) routine(source *ir.Func, d device.Type, at level) *function {
	key := routineKey{source.Bodies[d], at}
	if f := l.routines[key]; f != nil {
		return f
	}
	body := copyForGPUs(key.body)
	pointers := lower.Indirection{}
	l.prepare(body)
	l.stopAtUncallable(body, true)
	params := slices.Clone(source.Params)
	for _, v := range source.Globals {
		params = append(params, pointers.ParamFor(v))
	}
	pointers.Apply(body)
	// A parameter in memory must be its team's, and one whose type has extents is declared by a cast.
	entry := ir.NewBlock()
	addressed := ir.Addressed(body)
	for i, v := range params {
		if addressed.Has(v) || ir.ShapeVars(v.Type) != nil || !ir.IsScalar(v.Type) && at > threadLevel {
			params[i] = &ir.Var{Name: v.Name, Type: passedAs(v.Type), Pos: v.Pos}
			entry.Add(&ir.Decl{Var: v, Init: ir.Cast(ir.Use(params[i]), v.Type)})
		}
	}
	name := source.Name
	if at > threadLevel {
		name += "_" + at.String()
	}
	f := l.newFunction(lower.NewFunc(name, source.Type.Result, slices.Insert(params, 0, l.context)...))
	f.Pos = source.Pos
	f.Body = ir.NewBlock(slices.Concat(entry.Stmts, body.Stmts)...)
	l.routines[key] = f
	f.at = at
	l.shareAmongGangs(f.Body)
	devices := l.devicesWhere(func(other device.Type) bool { return source.Bodies[other] == key.body })
	t := l.newTeam(f, f.Body, d, devices)
	t.mayUseWorkers = l.levelsOf(source, d)&ir.Worker != 0
	// The version for one thread is there for completeness, and its loops are no news.
	t.quiet = at == threadLevel && l.levelsOf(source, d) != 0
	t.lowerFunction(at)
	return f
}

func (t *team) lowerFunction(at level) {
	t.lower(t.f.Body, at, unfenced{loads: true})
	t.finish(t.f.Body)
	t.simplify(t.f.Body)
	alwaysReturnValue(t.f.Func)
}

// alwaysReturnValue mends a function that may end without its result. C allows that if the caller ignores it, but
// to C++ such a path is never taken.
func alwaysReturnValue(f *ir.Func) {
	if f.Type.Result == ir.Void {
		return
	}
	ir.Transform(f.Body, func(s ir.Stmt) ir.Stmt {
		if leave, ok := s.(*ir.Return); ok && leave.Value == nil {
			return returnFrom(f)
		}
		return nil
	})
	if !endsInReturn(f.Body) {
		f.Body.Add(returnFrom(f))
	}
}

func endsInReturn(s ir.Stmt) bool {
	if b, ok := s.(*ir.Block); ok && len(b.Stmts) > 0 {
		return endsInReturn(b.Stmts[len(b.Stmts)-1])
	}
	_, ok := s.(*ir.Return)
	return ok
}

package lower

import (
	"slices"

	"gangway/internal/diag"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/fault"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/intrinsic"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// routines lowers the bodies of procedures, and finds those of other files.
type routines struct {
	*sema.Source
	code     *build.Builder
	hostVars *hostvar.Table
	locals   *locals
	calls    *calls
	stmts    *statements

	// current is the one being lowered, or nil.
	current *routine
	lowered map[*syntax.Unit]*routine
	// bindings gives, by link name, the procedures that this file's bind clauses name.
	bindings map[string]*sema.Callee
	// linkedFuncs holds the procedures of other files, by link name and signature.
	linkedFuncs map[string]*ir.Func
	// knownTargets holds the answer of targets, and namedOnDevice the procedures that device code has as values.
	knownTargets  []*syntax.Entity
	namedOnDevice map[*syntax.Entity]bool
	// inlined counts the bodies that have taken the place of calls.
	inlined int
}

// passing is how a routine in this file takes an argument.
type passing int

const (
	byReference passing = iota
	byValue             // a scalar that it only reads
	byShape             // an address, extents and strides
	byState             // what it may allocate or point; see allocating_call.go
)

type dummy struct {
	entity           *syntax.Entity
	passing          passing
	mayChange        bool
	param            *ir.Var
	extents, strides []*ir.Var
	// lowers are those of an allocatable or pointer array.
	lowers []*ir.Var
	// dynamic is the number of a polymorphic one's dynamic type.
	dynamic *ir.Var
	// length is that of a string which assumes it.
	length *ir.Var
	// known is the procedure that a dummy procedure is sure to be, or nil.
	known *syntax.Entity
}

// params lists the parameters that the dummy takes.
func (d *dummy) params() []*ir.Var {
	params := slices.Concat([]*ir.Var{d.param}, d.extents, d.strides, d.lowers)
	if d.dynamic != nil {
		params = append(params, d.dynamic)
	}
	if d.length != nil {
		params = append(params, d.length)
	}
	return params
}

// routine is a procedure lowered as device code. Calls from this file go to inner, which is all that
// analysis needs to see through; others go to entry, which takes its arguments as gfortran passes them.
type routine struct {
	unit         *syntax.Unit
	inner, entry *ir.Func
	dummies      []*dummy
	result       *syntax.Entity

	end    *target
	failed *fault.Failure
	// pointers lists the host's pointers that it and its callees use.
	pointers []*syntax.Entity
	// inline is set if inner is to take the place of one call.
	inline bool
	// known gives the procedures that this call passes to its dummies.
	known map[*syntax.Entity]*syntax.Entity
	// savedByFlag is a variable, here or in a callee, that only -fno-automatic saves; or nil.
	savedByFlag *syntax.Entity
	// traps are its statements that stop the program. If usesHostVersion is set they do so only on GPUs, and every
	// call goes to entry.
	traps           []trap
	usesHostVersion bool
}

// routineFor gives the routine through which this file calls a procedure, or nil if the linker must find it.
func (ro *routines) routineFor(c *sema.Callee) *routine {
	if info := ro.Side.Routines[c.Symbol]; c.Body == nil || info != nil && info.Bind != nil {
		return nil
	}
	r := ro.lowerRoutine(c.Body)
	if ro.locals.needsOwnPointers(r) {
		return ro.lowerInline(c.Body, nil)
	}
	switch {
	case r.usesHostVersion:
		return nil
	case r.failed == nil:
		return r
	case ro.locals.isInside(c.Body.Host) && r.failed.Unsupported:
		return ro.lowerInline(c.Body, nil)
	case !hasHostVersion(c.Body) || !r.failed.Unsupported:
		panic(r.failed)
	}
	ro.warnOfHostVersion(r)
	return nil
}

func (ro *routines) warnOfHostVersion(r *routine) {
	ro.Log.Add(diag.Diagnostic{Severity: diag.Warning, Pos: r.failed.Pos,
		Message: "regions call the host's version of '" + r.unit.Name + "', since it cannot be compiled for devices: " +
			r.failed.Message})
}

// lowerRoutine lowers a procedure's body as device code, once.
func (ro *routines) lowerRoutine(u *syntax.Unit) *routine {
	if r := ro.lowered[u]; r != nil {
		return r
	}
	ro.Rules.CompiledForDevices(ro.Procedures.Identify(u))
	r := &routine{unit: u, result: ro.Names.SignatureOf(u).Result, end: newTarget("end")}
	ro.enterRoutine(r, func() {
		ro.lowered[u] = r
		r.failed = ro.Attempt(func() { ro.Names.In(ro.Names.Scope, func() { ro.lowerBody(r) }) })
	})
	ro.settleTraps(r)
	if r.failed == nil {
		ro.Unit.Funcs = append(ro.Unit.Funcs, r.inner)
		ro.forkToHostVersion(r)
	} else if r.inner != nil {
		r.inner.Body = nil
	}
	return r
}

func (ro *routines) lowerBody(r *routine) {
	u := r.unit
	own := ro.locals.openFrame(r.unit)
	if u.HasEntry {
		ro.Refuse("an 'entry' statement")
	}
	f := &ir.Func{
		Name:   u.Name,
		Symbol: ro.Procedures.LinkName(u, u.Name, ""),
		Pos:    u.Pos,
		Type:   &ir.Signature{Result: ir.Void},
		Body:   ir.NewBlock(),
	}
	if info := ro.Side.Routines[f.Symbol]; info != nil {
		f.Routine = info.ToIR()
	}
	ro.markDummyProcedures(u)
	for _, e := range ro.Names.SignatureOf(u).Dummies {
		d := ro.newDummy(u, e)
		d.known = r.known[e]
		r.dummies = append(r.dummies, d)
		own.dummies[e] = d
		f.Params = append(f.Params, d.params()...)
	}
	if e := r.result; e != nil {
		switch t := ro.Types.TypeOf(e); {
		case ro.Variables.Rebinds(u, e):
			own.dummies[e] = newStateDummy(e)
			f.Params = append(f.Params, own.dummies[e].param)
		case e.IsDeferred():
			ro.Refuse("a result that is a procedure pointer")
		case e.Dims == nil && t.Base != syntax.Character:
			f.Type.Result = ro.Types.IRType(t)
		default:
			own.dummies[e] = &dummy{
				entity: e,
				param:  &ir.Var{Name: e.Name, Type: ir.PointerTo(passedType(ro.Types, t)), Quals: ir.Restrict},
			}
			f.Params = append(f.Params, own.dummies[e].param)
		}
	}
	for _, param := range f.Params {
		f.Type.Params = append(f.Type.Params, param.Type)
	}
	r.inner = f
	// A type such as character(len(b)) may have asked about a dummy before that had its parameter.
	clear(own.values)
	own.prologue.Stmts = nil
	ro.stmts.enterBody(u.Body, u.EndLabel)
	body := ro.code.Capture(func() {
		if e := r.result; e != nil && ro.Types.TypeOf(e).Derived != nil {
			ro.locals.variableValue(e, e.Name) // which gives it its default value, even if nothing names it
		}
		for _, d := range r.dummies {
			if e := d.entity; e.IsIntentOut() && !e.IsProcedure() && ro.Types.TypeOf(e).Derived != nil && !e.IsAssumedSize() && d.passing != byState {
				v := ro.locals.variableValue(e, e.Name)
				ro.code.When(v.Exists, func() { ro.locals.reset(v, e.Name) })
			}
		}
		ro.code.Block.Add(ro.stmts.body(u.Body))
		ro.stmts.label(u.EndLabel)
		ro.stmts.place(r.end)
		ro.locals.free(own)
		ro.locals.returnStates(own, append(slices.Clip(r.dummies), own.dummies[r.result]))
		if f.Type.Result != ir.Void {
			ro.code.Block.Add(&ir.Return{Value: ro.locals.variableValue(r.result, r.result.Name).Expr()})
		}
	})
	f.Body.Stmts = slices.Concat(own.prologue.Stmts, body.Stmts)
}

func (ro *routines) newDummy(u *syntax.Unit, e *syntax.Entity) *dummy {
	switch {
	case e == nil || e.Has(syntax.AssumedRank):
		ro.Refuse("an argument that is a label or of assumed rank")
	case e.IsProcedure():
		return &dummy{entity: e, passing: byValue, param: &ir.Var{Name: e.Name, Type: ir.Long, Pos: e.Pos}}
	case ro.Variables.Rebinds(u, e):
		return newStateDummy(e)
	case e.IsDeferred() && e.Has(syntax.Optional):
		ro.Refuse("an allocatable or pointer argument that is optional")
	}
	ro.At(e.Pos)
	t := ro.Types.TypeOf(e)
	elem := passedType(ro.Types, t)
	changesByOtherNames := e.IsTarget() && (e.Dims == nil || !e.IsIntentIn())
	d := &dummy{
		entity:    e,
		mayChange: e.IsDeferred() || changesByOtherNames || ro.mayChange(u, e),
		param:     &ir.Var{Name: e.Name, Type: ir.PointerTo(elem), Pos: e.Pos},
	}
	if t.Class && e.Dims != nil {
		ro.Refuse("the polymorphic array '%s'", e.Name)
	} else if !e.Has(syntax.Target | syntax.Pointer) {
		d.param.Quals = ir.Restrict
	}
	if t.Class && !e.Has(syntax.Value) {
		d.dynamic = ir.NewTemp(e.Name+"_type", ir.Long)
	}
	if hasAssumedLength(e) {
		d.length = ir.NewTemp(e.Name+"_length", ir.Long)
	}
	isValue := t.Base != syntax.Character && (e.Has(syntax.Value) || !d.mayChange && ir.IsNumber(elem))
	if e.IsAssumedShape() {
		d.passing = byShape
		for range e.Dims {
			d.extents = append(d.extents, ir.NewTemp(e.Name+"_extent", ir.Long))
			d.strides = append(d.strides, ir.NewTemp(e.Name+"_stride", ir.Long))
			if e.IsDeferred() {
				d.lowers = append(d.lowers, ir.NewTemp(e.Name+"_lower", ir.Long))
			}
		}
	} else if isValue && e.Dims == nil && !e.Has(syntax.Optional) {
		d.passing = byValue
		d.param.Type = elem
		d.param.Quals = 0
	}
	return d
}

// mayChange reports whether a procedure may define a dummy: by its intent, or else by assigning it or
// handing it on.
func (ro *routines) mayChange(u *syntax.Unit, e *syntax.Entity) bool {
	if intent := e.Attributes & (syntax.IntentIn | syntax.IntentOut); intent != 0 {
		return intent != syntax.IntentIn
	}
	may := syntax.AssignedIn(u.Body)[e.Name] || ro.Variables.NamedInside(u)[e.Name]
	handed := func(callee syntax.Expr, args []syntax.Arg) {
		for i, arg := range args {
			may = may || syntax.RootName(arg.Value) == e.Name && !ro.onlyReads(u, callee, i, arg.Keyword)
		}
	}
	selectsIt := func(a syntax.Association) bool { return syntax.RootName(a.Selector) == e.Name }
	syntax.EachStmt(u.Body, func(s syntax.Stmt) {
		switch s := s.(type) {
		case *syntax.Call:
			handed(s.Callee, s.Args)
			may = may || syntax.RootName(s.Callee) == e.Name
		case *syntax.Associate:
			may = may || slices.ContainsFunc(s.Associations, selectsIt)
		case *syntax.SelectType:
			may = may || selectsIt(s.Selector)
		case *syntax.Print: // to a string
			may = may || syntax.RootName(s.Unit) == e.Name && ro.Types.TypeOf(e).Base != syntax.Integer
		}
	})
	syntax.EachExpr(u.Body, func(x syntax.Expr) {
		if apply, ok := x.(*syntax.Apply); ok {
			if part, ok := apply.X.(*syntax.Component); ok && ro.calls.exprs.namesProcedure(part) {
				handed(part, append([]syntax.Arg{{Value: part.X}}, apply.Args...))
			}
			if name, ok := apply.X.(*syntax.Name); ok {
				m := ro.Names.Lookup(name.Name)
				_, onlyReads := intrinsic.Function(name.Name)
				onlyReads = onlyReads && name.Name != "loc" && name.Name != "c_loc" && !m.Exists() && ro.Procedures.IsIntrinsic(name.Name, nil, true)
				if !ro.Names.IsData(m, apply.Args) && !onlyReads {
					handed(name, apply.Args)
				}
			}
		}
	})
	return may
}

// onlyReads reports whether a procedure that a unit calls by its specific name promises not to change an argument.
func (ro *routines) onlyReads(u *syntax.Unit, callee syntax.Expr, position int, keyword string) bool {
	name, ok := callee.(*syntax.Name)
	if !ok {
		return false
	}
	m := ro.Names.LookupIn(ro.Names.ScopeOf(u), name.Name)
	if m.Specifics != nil || m.Entity == nil || m.Entity.Procedure == nil {
		return false
	}
	for i, d := range ro.Names.SignatureOf(m.Entity.Procedure).Dummies {
		if d != nil && (d.Name == keyword || keyword == "" && i == position) {
			return d.IsIntentIn() && !d.IsTarget() && !d.IsDeferred()
		}
	}
	return false
}

// enterRoutine runs a rule at the start of a routine, outside whatever calls it.
func (ro *routines) enterRoutine(r *routine, rule func()) {
	ro.Names.Restart(r.unit, func() {
		ro.current = r
		ro.hostVars.InRoutine = true
		ro.code.Block = ir.NewBlock()
		rule()
	})
}

func (ro *routines) onDevice() bool { return ro.hostVars.Region != nil || ro.current != nil }

package lower

import (
	"slices"

	"gangway/internal/front/family"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// This file has procedures as values: actual arguments, dummy procedures and procedure pointers.

// procedure gives the value of a procedure's name.
func (lo *locals) procedure(e *syntax.Entity, name string) *sema.Value {
	switch {
	case e.Formula != nil || e.Has(syntax.Intrinsic):
		lo.Refuse("using the intrinsic or statement function '%s' as a value", name)
	case lo.ownPointers[e] != nil:
		return lo.ownPointers[e]
	case sema.IsIndirect(e) && lo.frameOf(e) != nil:
		return lo.variableValue(e, name)
	case sema.IsIndirect(e) && lo.routines.lowered[e.Owner] != nil && lo.routines.current != nil:
		lo.Refuse("using '%s', a variable of the routine around this one,", e.Name)
	case e.Has(syntax.Pointer):
		lo.notePointerUse(e)
	case sema.IsInternal(e) && lo.routines.current != nil:
		return lo.withoutAddress(e)
	}
	lo.routines.namedOnDevice[e] = true
	lo.hostVars.NoteName(e, name)
	return lo.hostVars.Procedure(e)
}

// withoutAddress gives an internal procedure where no host code could tell its address.
func (lo *locals) withoutAddress(e *syntax.Entity) *sema.Value {
	return &sema.Value{DataType: sema.ProcedureType, IsVariable: true, Callable: e, At: func([]ir.Expr) ir.Expr {
		lo.Refuse("in a routine, pointing at the internal procedure '%s' or passing it to another file", e.Name)
		return nil
	}}
}

// localProcedure gives a routine's dummy procedure, or a procedure pointer of its own if the dummy is nil.
func (lo *locals) localProcedure(e *syntax.Entity, d *dummy) *sema.Value {
	if d == nil {
		return lo.unsavedPointer(e)
	}
	v := sema.ProcedureAt(e, ir.Use(d.param))
	if d.known != nil && sema.IsInternal(d.known) {
		v = lo.withoutAddress(d.known)
		v.Exists = ir.Use(d.param)
	} else if d.known != nil {
		v.Callable = d.known
	}
	if e.Has(syntax.Optional) {
		v.Present = v.Exists
	}
	return v
}

// procedureComponent gives the path to the procedure pointer that a designator ends in, or nil if it ends otherwise.
func (ex *expressions) procedureComponent(e syntax.Expr) []*sema.Component {
	part, isComponent := e.(*syntax.Component)
	if !isComponent {
		return nil
	}
	parent := ex.Types.DeclaredType(part.X).Derived
	if parent == nil {
		return nil
	}
	path := parent.Find(part.Name)
	if path == nil || !path[len(path)-1].IsProcedure() {
		return nil
	}
	return path
}

// procedureIn gives the procedure pointer at the end of a path from a scalar.
func procedureIn(parent *sema.Value, path []*sema.Component) *sema.Value {
	return sema.ProcedureAt(path[len(path)-1].Entity, build.MemberAt(parent.Expr(), path))
}

// callComponent calls a procedure pointer that is a component.
func (ca *calls) callComponent(callee *syntax.Component, args []syntax.Arg, isFunction bool) *sema.Value {
	object := ca.exprs.scalarOf(callee.X)
	pointer := procedureIn(object, ca.exprs.procedureComponent(callee))
	signature := ca.Procedures.ModelOf(pointer.Callable).Procedure
	return ca.callThrough(pointer, withObject(ca.actuals(args), object, pointer.Callable.Passing, signature), isFunction)
}

// callThrough calls a procedure that is a value.
func (ca *calls) callThrough(v *sema.Value, args []sema.Actual, isFunction bool) *sema.Value {
	if !sema.IsIndirect(v.Callable) {
		return ca.call(v.Callable, args, isFunction)
	}
	model := ca.Procedures.ModelOf(v.Callable)
	c := &sema.Callee{Entity: v.Callable}
	routine := routineOrSeq(nil)
	if model.Procedure != nil {
		c.Signature = ca.Names.SignatureOf(model.Procedure)
		routine = routineOrSeq(ca.Side.Routines[ca.Procedures.LinkName(model.Procedure, model.Name, model.Module)])
	}
	var values []*sema.Value
	for _, arg := range args {
		values = append(values, arg.Value)
	}
	symbol := family.Symbol(ca.Procedures.Characteristics(c, values, isFunction), routine)
	c.Family = &sema.Family{Symbol: symbol, Routine: routine, Key: ir.Cast(v.Exists, ir.Long), Object: -1}
	for _, e := range ca.routines.targets() {
		ca.Attempt(func() { ca.addTarget(c.Family, e) })
	}
	return ca.callCallee(c, args, isFunction)
}

// addTarget makes a procedure a member of a family, if it belongs there and the host can tell its address.
func (ca *calls) addTarget(among *sema.Family, e *syntax.Entity) {
	c := ca.Procedures.CalleeOf(e)
	if c.Signature == nil {
		return
	}
	symbol := family.Symbol(ca.Procedures.Characteristics(c, nil, false), routineOrSeq(ca.Side.Routines[c.Symbol]))
	isInSight := ca.routines.current == nil && ca.Names.Lookup(e.Name).Entity == e
	// A procedure that calls its own dummy is seldom passed to itself, and some devices have no recursion.
	isCaller := c.Body != nil && ca.locals.isInside(c.Body)
	if symbol != among.Symbol || isCaller || sema.IsInternal(e) && !isInSight {
		return
	}
	ca.routines.needDeviceVersion(c)
	among.Members = withMember(among.Members, c, ca.hostVars.Procedure(e).Exists)
}

// targets lists the procedures that this file passes as arguments or points at, in host code too.
func (ro *routines) targets() []*syntax.Entity {
	if ro.knownTargets != nil {
		return ro.knownTargets
	}
	found := []*syntax.Entity{}
	syntax.EachUnit(ro.File.Units, func(u *syntax.Unit) {
		for _, name := range namesPassedBy(u) {
			ro.Attempt(func() {
				e := ro.Names.LookupIn(ro.Names.ScopeOf(u), name).Entity
				isProcedure := e != nil && (e.Procedure != nil || e.Has(syntax.External)) && !e.Has(syntax.Intrinsic)
				if isProcedure && !sema.IsIndirect(e) && !slices.Contains(found, e) {
					found = append(found, e)
				}
			})
		}
	})
	ro.knownTargets = found
	return found
}

// namesPassedBy lists the names that stand alone as a unit's actual arguments, or as the targets of its pointers.
func namesPassedBy(u *syntax.Unit) (names []string) {
	note := func(e syntax.Expr) {
		if name, isName := e.(*syntax.Name); isName && !slices.Contains(names, name.Name) {
			names = append(names, name.Name)
		}
	}
	noteAll := func(args []syntax.Arg) {
		for _, arg := range args {
			note(arg.Value)
		}
	}
	syntax.EachStmt(u.Body, func(s syntax.Stmt) {
		if call, isCall := s.(*syntax.Call); isCall {
			noteAll(call.Args)
		} else if assignment, isAssignment := s.(*syntax.Assign); isAssignment && assignment.Pointer {
			note(assignment.Value)
		}
	})
	syntax.EachExpr(u.Body, func(e syntax.Expr) {
		if apply, isApply := e.(*syntax.Apply); isApply {
			noteAll(apply.Args)
		}
	})
	declared := syntax.SortedValues(u.Entities)
	for _, t := range syntax.SortedValues(u.Types) {
		declared = append(declared, t.Components...)
	}
	for _, e := range declared {
		if e.Has(syntax.External) {
			note(e.Init)
		}
	}
	return names
}

// markDummyProcedures gives the External attribute to the dummies that only a call shows to be procedures.
func (ro *routines) markDummyProcedures(u *syntax.Unit) {
	mark := func(callee syntax.Expr, args []syntax.Arg) {
		name, isName := callee.(*syntax.Name)
		if !isName {
			return
		}
		e := u.Entities[name.Name]
		if e != nil && e.Has(syntax.Dummy) && !ro.Names.IsData(sema.Meaning{Entity: e}, args) {
			e.Attributes |= syntax.External
		}
	}
	syntax.EachStmt(u.Body, func(s syntax.Stmt) {
		if call, isCall := s.(*syntax.Call); isCall {
			mark(call.Callee, nil)
		}
	})
	syntax.EachExpr(u.Body, func(e syntax.Expr) {
		if apply, isApply := e.(*syntax.Apply); isApply {
			mark(apply.X, apply.Args)
		}
	})
}

// specialised gives a routine that is to take the place of one call, and that knows the procedures which the call
// passes. If there are none, or the routine cannot be inlined, it gives the general one.
func (ro *routines) specialised(general *routine, values []*sema.Value) *routine {
	known := map[*syntax.Entity]*syntax.Entity{}
	for i, v := range values {
		if v != nil && v.Callable != nil && !sema.IsIndirect(v.Callable) {
			known[general.dummies[i].entity] = v.Callable
		}
	}
	isParallel := general.inner.Routine != nil && general.inner.Routine.Levels.Default != 0
	if len(known) == 0 || isParallel || general.unit.Recursive {
		return general
	}
	r := general
	ro.Attempt(func() { r = ro.lowerInline(general.unit, known) })
	return r
}

// passProcedure passes the address of a procedure, or null for none.
func (s *passer) passProcedure(v *sema.Value, isKnown bool) {
	switch {
	case v == nil:
		s.args = append(s.args, ir.LongConst(0))
	case v.Callable == nil:
		s.Fail("this argument must be a procedure")
	case isKnown && sema.IsInternal(v.Callable): // the callee asks only whether it is present
		s.args = append(s.args, ir.LongConst(1))
	default:
		s.args = append(s.args, ir.Cast(sema.AddressOf(v), ir.Long))
	}
}

// initializeProcedure gives a procedure pointer component its default target, in each element of a variable.
func (lo *locals) initializeProcedure(v *sema.Value, path []*sema.Component) {
	c := path[len(path)-1]
	address := ir.LongConst(0)
	if syntax.PointerName(c.Init) != "null" {
		lo.Names.In(lo.Names.ScopeOf(c.Owner), func() { address = sema.AddressOf(lo.exprs.expr(c.Init)) })
	}
	lo.code.Each(v.Dims, func(index []ir.Expr) { lo.code.Set(build.MemberAt(v.At(index), path), address) })
}

// namesProcedure reports whether a name after % may be a type-bound procedure or a procedure pointer.
func (ex *expressions) namesProcedure(e *syntax.Component) bool {
	is := true
	ex.Attempt(func() {
		if ex.Names.Lookup(syntax.RootName(e)).Exists() { // or else some construct further in gives the name
			is = ex.Types.IsBinding(e) || ex.procedureComponent(e) != nil
		}
	})
	return is
}

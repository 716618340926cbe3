package fortran

import (
	"cmp"
	"slices"

	"gangway/internal/front/fortran/syntax"
)

// hostCall is a reference to a procedure in host code, which only gfortran compiles. We resolve it just far
// enough to tell how its arguments are passed.
type hostCall struct {
	callee syntax.Expr
	args   []syntax.Arg
	// choices holds the procedures that it may mean. It is empty for one with no explicit interface.
	choices []choice
}

type choice struct {
	*syntax.Unit
	// dummies holds the dummy that takes each argument.
	dummies []*syntax.Entity
	// named is set if the procedure that runs is sure to have the unit's name.
	named bool
}

// hostCalls finds the references to the program's procedures in one statement. It leaves out those in implied
// do loops, whose arguments mean nothing ahead of the statement.
func (p *parser) hostCalls(exprs []syntax.Expr, s syntax.Stmt) (calls []*hostCall) {
	add := func(callee syntax.Expr, args []syntax.Arg, isFunction bool) {
		p.attempt(func() {
			if call := p.resolveCall(callee, args, isFunction); call != nil {
				calls = append(calls, call)
			}
		})
	}
	if call, ok := s.(*syntax.Call); ok {
		add(call.Callee, call.Args, false)
	}
	for _, whole := range exprs {
		syntax.Walk(whole, func(e syntax.Expr) bool {
			if apply, ok := e.(*syntax.Apply); ok {
				add(apply.X, apply.Args, true)
			}
			_, isLoop := e.(*syntax.ImpliedDo)
			return !isLoop
		})
	}
	return calls
}

// resolveCall gives nil for an array, a constructor, a statement function or an intrinsic procedure.
func (p *parser) resolveCall(callee syntax.Expr, args []syntax.Arg, isFunction bool) *hostCall {
	call := &hostCall{callee: callee, args: args}
	switch callee := callee.(type) {
	case *syntax.Name:
		m := p.lookup(callee.Name)
		if m.specifics == nil && !p.namesProcedure(callee.Name, m, args, isFunction) {
			return nil
		}
		for _, e := range m.specifics {
			p.addChoice(call, e, syntax.Binding{NoPass: true}, true)
		}
		if m.specifics == nil && p.interfaceFor(m.entity) == nil {
			return call
		} else if m.specifics == nil {
			named := m.entity.Attributes&(syntax.Dummy|syntax.Pointer) == 0
			p.addChoice(call, m.entity, syntax.Binding{NoPass: true}, named)
		}
	case *syntax.Component:
		p.addBoundChoices(call, callee)
	}
	if call.choices == nil {
		return nil
	}
	return call
}

func (p *parser) namesProcedure(name string, m meaning, args []syntax.Arg, isFunction bool) bool {
	e := m.entity
	if m.derived != nil || p.isData(m, args) || e != nil && e.Formula != nil {
		return false
	}
	return !p.isIntrinsic(name, e, isFunction)
}

// interfaceFor gives the unit that declares a procedure's dummies, or nil.
func (p *parser) interfaceFor(e *syntax.Entity) *syntax.Unit {
	if e != nil && e.Procedure == nil && e.Owner != nil {
		e = p.lookupIn(p.scopeOf(e.Owner), cmp.Or(e.Interface, e.Name)).entity
	}
	if e == nil || e.Procedure == nil {
		return nil
	}
	return p.signatureOf(e.Procedure)
}

func (p *parser) addBoundChoices(call *hostCall, callee *syntax.Component) {
	object := p.declaredType(callee.X)
	if object.derived == nil {
		return
	}
	if path := object.derived.find(callee.Name); path != nil {
		// A procedure pointer. Whether it is passed the object shows in which of the two fits.
		p.addChoice(call, path[len(path)-1].Entity, syntax.Binding{}, false)
		p.addChoice(call, path[len(path)-1].Entity, syntax.Binding{NoPass: true}, false)
		return
	}
	names := []string{callee.Name}
	for d := object.derived; d != nil; d = d.parent {
		names = append(names, d.definition.Generics[callee.Name]...)
	}
	for _, name := range names {
		if d := object.derived.binder(name); d != nil {
			binding := d.definition.Specifics[name]
			p.addChoice(call, binding.Interface, binding, !object.class)
		}
	}
}

// addChoice adds a procedure if the arguments may fit it.
func (p *parser) addChoice(call *hostCall, e *syntax.Entity, binding syntax.Binding, named bool) {
	u := p.interfaceFor(e)
	if u == nil || slices.Contains(u.Dummies, nil) {
		return
	}
	dummies := slices.Clone(u.Dummies)
	if !binding.NoPass {
		object := slices.IndexFunc(dummies, func(d *syntax.Entity) bool { return cmp.Or(binding.Pass, d.Name) == d.Name })
		if object < 0 {
			return
		}
		dummies = slices.Delete(dummies, object, object+1)
	}
	own := choice{Unit: u, named: named}
	for i, arg := range call.args {
		if arg.Keyword != "" {
			i = slices.IndexFunc(dummies, func(d *syntax.Entity) bool { return d.Name == arg.Keyword })
		}
		if i < 0 || i >= len(dummies) {
			return
		}
		own.dummies = append(own.dummies, dummies[i])
	}
	isMissing := func(d *syntax.Entity) bool {
		return d.Attributes&syntax.Optional == 0 && !slices.Contains(own.dummies, d)
	}
	if !slices.ContainsFunc(dummies, isMissing) {
		call.choices = append(call.choices, own)
	}
}

// narrow drops the choices of a generic procedure that the types and ranks of the variables among the arguments
// rule out.
func (p *parser) narrow(call *hostCall) {
	for i, arg := range call.args {
		if len(call.choices) < 2 {
			return
		}
		given, ok := p.variableIn(arg.Value)
		call.choices = slices.DeleteFunc(call.choices, func(c choice) bool {
			dummy, fits := c.dummies[i], true
			p.attempt(func() {
				t := p.typeOf(dummy)
				anyRank := c.Elemental || dummy.Attributes&syntax.AssumedRank != 0
				fits = t.base == syntax.Unlimited || accepts(t, given.dataType)
				fits = fits && (anyRank || len(dummy.Dims) == given.rank)
			})
			return ok && !fits
		})
	}
}

// variableIn describes an expression if it is a variable or a part of one, which host code can name again with no
// effect. It fails for a vector subscript.
func (p *parser) variableIn(e syntax.Expr) (d hostData, ok bool) {
	if rootName(e) == "" || p.hostCalls([]syntax.Expr{e}, nil) != nil {
		return d, false
	}
	failed := p.attempt(func() {
		p.aside(func() *value {
			if m := p.lookup(rootName(e)); m.entity != nil && m.entity.Attributes&syntax.Parameter == 0 {
				d, ok = p.describe(e), true
			}
			return nil
		})
	})
	return d, ok && failed == nil
}

// mayUseDevice reports whether the call may lead to a directive.
func (p *parser) mayUseDevice(call *hostCall) bool {
	return call.choices == nil || slices.ContainsFunc(call.choices, func(c choice) bool {
		hasBody := c.named && !c.IsInterface
		return !c.Pure && !c.Elemental && (!hasBody || p.leavesHost(c.Unit))
	})
}

// leavesHost reports whether a procedure has a directive, or a call that may lead to one.
func (p *parser) leavesHost(u *syntax.Unit) bool {
	if leaves, known := p.leaving[u]; known {
		return leaves
	}
	p.leaving[u] = true // for recursion
	leaves := slices.ContainsFunc(u.Specification, isDeclare)
	p.in(p.scopeOf(u), func() {
		eachStmt(u.Body, func(s syntax.Stmt) {
			switch s.(type) {
			case *syntax.Directive, *syntax.Block, *syntax.Associate, *syntax.SelectType: // the last three bind names
				leaves = true
			default:
				leaves = leaves || slices.ContainsFunc(p.hostCalls(syntax.Exprs(s), s), p.mayUseDevice)
			}
		})
	})
	p.leaving[u] = leaves
	return leaves
}

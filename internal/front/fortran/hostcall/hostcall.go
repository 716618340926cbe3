// Package hostcall resolves the calls in host code, which only gfortran compiles. It goes just far enough to tell how
// their arguments are passed, and whether they may lead to a directive.
//
// A [Resolver] finds the calls in a statement, each with the procedures that it may mean. Narrow then drops those that
// the arguments' types rule out.
package hostcall

import (
	"cmp"
	"slices"

	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
)

// A Resolver finds the calls in host code.
type Resolver struct {
	*sema.Source
	hostVars *hostvar.Table
	// leaving remembers which procedures may lead to a directive.
	leaving map[*syntax.Unit]bool
}

// New gives a Resolver for a source.
func New(source *sema.Source, hostVars *hostvar.Table) *Resolver {
	return &Resolver{Source: source, hostVars: hostVars, leaving: map[*syntax.Unit]bool{}}
}

// Call is a reference to a procedure in host code, which only gfortran compiles. We resolve it just far
// enough to tell how its arguments are passed.
type Call struct {
	Callee syntax.Expr
	Args   []syntax.Arg
	// Choices holds the procedures that it may mean. It is empty for one with no explicit interface.
	Choices []Choice
}

// Choice is a procedure that a call may mean.
type Choice struct {
	*syntax.Unit
	// Takers holds the dummy that takes each argument.
	Takers []*syntax.Entity
	// Named is set if the procedure that runs is sure to have the unit's name.
	Named bool
}

// Calls finds the references to the program's procedures in one statement. It leaves out those in implied
// do loops, whose arguments mean nothing ahead of the statement.
func (rs *Resolver) Calls(exprs []syntax.Expr, s syntax.Stmt) (calls []*Call) {
	add := func(callee syntax.Expr, args []syntax.Arg, isFunction bool) {
		rs.Attempt(func() {
			if call := rs.resolveCall(callee, args, isFunction); call != nil {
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
func (rs *Resolver) resolveCall(callee syntax.Expr, args []syntax.Arg, isFunction bool) *Call {
	call := &Call{Callee: callee, Args: args}
	switch callee := callee.(type) {
	case *syntax.Name:
		m := rs.Names.Lookup(callee.Name)
		if m.Specifics == nil && !rs.namesProcedure(callee.Name, m, args, isFunction) {
			return nil
		}
		for _, e := range m.Specifics {
			rs.addChoice(call, e, syntax.Binding{NoPass: true}, true)
		}
		if m.Specifics == nil && rs.Procedures.InterfaceFor(m.Entity) == nil {
			return call
		} else if m.Specifics == nil {
			named := !m.Entity.Has(syntax.Dummy | syntax.Pointer)
			rs.addChoice(call, m.Entity, syntax.Binding{NoPass: true}, named)
		}
	case *syntax.Component:
		rs.addBoundChoices(call, callee)
	}
	if call.Choices == nil {
		return nil
	}
	return call
}

func (rs *Resolver) namesProcedure(name string, m sema.Meaning, args []syntax.Arg, isFunction bool) bool {
	e := m.Entity
	if m.Derived != nil || rs.Names.IsData(m, args) || e != nil && e.Formula != nil {
		return false
	}
	return !rs.Procedures.IsIntrinsic(name, e, isFunction)
}

func (rs *Resolver) addBoundChoices(call *Call, callee *syntax.Component) {
	object := rs.Types.DeclaredType(callee.X)
	if object.Derived == nil {
		return
	}
	if path := object.Derived.Find(callee.Name); path != nil {
		// A procedure pointer. Whether it is passed the object shows in which of the two fits.
		rs.addChoice(call, path[len(path)-1].Entity, syntax.Binding{}, false)
		rs.addChoice(call, path[len(path)-1].Entity, syntax.Binding{NoPass: true}, false)
		return
	}
	names := []string{callee.Name}
	for d := object.Derived; d != nil; d = d.Parent {
		names = append(names, d.Definition.Generics[callee.Name]...)
	}
	for _, name := range names {
		if d := object.Derived.Binder(name); d != nil {
			binding := d.Definition.Specifics[name]
			rs.addChoice(call, binding.Interface, binding, !object.Class)
		}
	}
}

// addChoice adds a procedure if the arguments may fit it.
func (rs *Resolver) addChoice(call *Call, e *syntax.Entity, binding syntax.Binding, named bool) {
	u := rs.Procedures.InterfaceFor(e)
	if u == nil || slices.Contains(u.Dummies, nil) {
		return
	}
	dummies := slices.Clone(u.Dummies)
	if !binding.NoPass {
		object := slices.IndexFunc(dummies, func(d *syntax.Entity) bool {
			return cmp.Or(binding.Pass, d.Name) == d.Name
		})
		if object < 0 {
			return
		}
		dummies = slices.Delete(dummies, object, object+1)
	}
	own := Choice{Unit: u, Named: named}
	for i, arg := range call.Args {
		if arg.Keyword != "" {
			i = slices.IndexFunc(dummies, func(d *syntax.Entity) bool { return d.Name == arg.Keyword })
		}
		if i < 0 || i >= len(dummies) {
			return
		}
		own.Takers = append(own.Takers, dummies[i])
	}
	isMissing := func(d *syntax.Entity) bool {
		return !d.Has(syntax.Optional) && !slices.Contains(own.Takers, d)
	}
	if !slices.ContainsFunc(dummies, isMissing) {
		call.Choices = append(call.Choices, own)
	}
}

// Narrow drops the choices of a generic procedure that the types and ranks of the variables among the arguments
// rule out.
func (rs *Resolver) Narrow(call *Call) {
	for i, arg := range call.Args {
		if len(call.Choices) < 2 {
			return
		}
		given, ok := rs.VariableIn(arg.Value)
		call.Choices = slices.DeleteFunc(call.Choices, func(c Choice) bool {
			dummy := c.Takers[i]
			fits := true
			rs.Attempt(func() {
				t := rs.Types.TypeOf(dummy)
				anyRank := c.Elemental || dummy.Has(syntax.AssumedRank)
				fits = t.Base == syntax.Unlimited || sema.Accepts(t, given.DataType)
				fits = fits && (anyRank || len(dummy.Dims) == given.Rank)
			})
			return ok && !fits
		})
	}
}

// VariableIn describes an expression if it is a variable or a part of one, which host code can name again with no
// effect. It fails for a vector subscript.
func (rs *Resolver) VariableIn(e syntax.Expr) (d hostvar.Data, ok bool) {
	if syntax.RootName(e) == "" || rs.Calls([]syntax.Expr{e}, nil) != nil {
		return d, false
	}
	failed := rs.Attempt(func() {
		rs.hostVars.Aside(func() {
			if m := rs.Names.Lookup(syntax.RootName(e)); m.Entity != nil && !m.Entity.Has(syntax.Parameter) {
				d = rs.hostVars.Describe(e)
				ok = true
			}
		})
	})
	return d, ok && failed == nil
}

// MayUseDevice reports whether the call may lead to a directive.
func (rs *Resolver) MayUseDevice(call *Call) bool {
	return call.Choices == nil || slices.ContainsFunc(call.Choices, func(c Choice) bool {
		hasBody := c.Named && !c.IsInterface
		return (!c.Pure || rs.Side.PureDevice) && !c.Elemental && (!hasBody || rs.LeavesHost(c.Unit))
	})
}

// LeavesHost reports whether a procedure has a directive, or a call that may lead to one.
func (rs *Resolver) LeavesHost(u *syntax.Unit) bool {
	if leaves, known := rs.leaving[u]; known {
		return leaves
	}
	rs.leaving[u] = true // for recursion
	leaves := slices.ContainsFunc(u.Specification, syntax.IsDeclare)
	rs.Names.In(rs.Names.ScopeOf(u), func() {
		syntax.EachStmt(u.Body, func(s syntax.Stmt) {
			switch s.(type) {
			case *syntax.Directive, *syntax.Block, *syntax.Associate, *syntax.SelectType: // the last three bind names
				leaves = true
			default:
				leaves = leaves || slices.ContainsFunc(rs.Calls(syntax.Exprs(s), s), rs.MayUseDevice)
			}
		})
	})
	rs.leaving[u] = leaves
	return leaves
}

// MayWrite reports whether the callee may change an argument.
func (call *Call) MayWrite(i int) bool {
	return call.Choices == nil || slices.ContainsFunc(call.Choices, func(c Choice) bool {
		return !c.Takers[i].IsIntentIn()
	})
}

// CertainCallee gives the procedure that a call in host code runs, or nil.
func (rs *Resolver) CertainCallee(call *Call) *syntax.Entity {
	name, isName := call.Callee.(*syntax.Name)
	if !isName {
		return nil
	}
	m := rs.Names.Lookup(name.Name)
	rs.Narrow(call)
	for _, specific := range m.Specifics {
		if len(call.Choices) == 1 && rs.Procedures.InterfaceFor(specific) == call.Choices[0].Unit {
			return specific
		}
	}
	switch {
	case m.Specifics != nil:
		return nil
	case m.Entity == nil:
		return &syntax.Entity{Name: name.Name, Owner: sema.ProcedureOf(rs.Names.Scope)}
	}
	return m.Entity
}

package random

import "slices"

// call tries to make a valid call of a suitable function.
func (g *author) call(s scope, suits func(*Function) bool) (call Call, found bool) {
	callable := filter(g.program.Functions, func(f *Function) bool { return suits(f) && g.mayCall(s, f) })
	if len(callable) == 0 {
		return Call{}, false
	}
	f := choice(g, callable...)
	call = Call{f, []Expr{g.byValue(s)}}
	for _, parameter := range f.Parameters[1:] {
		argument, found := g.reference(s, f, parameter)
		if !found {
			return Call{}, false
		}
		call.Arguments = append(call.Arguments, argument)
	}
	return call, !g.breaksAliasRule(call)
}

// byValue is never a bare variable, which an external procedure would get by address.
func (g *author) byValue(s scope) Expr {
	argument := g.term(s)
	if argument.high >= argumentLimit {
		argument = mask(argument, argumentLimit-1)
	}
	return plus(argument.Expr, 1)
}

// mayCall reports whether a function is visible, and the scope allows what it does to the program's data.
func (g *author) mayCall(s scope, f *Function) bool {
	if g.caller != nil && (f.Home < g.caller.Home || f.External) {
		return false
	}
	if g.concurrent && !f.isPure() || f.effects.trips > s.budget {
		return false
	}
	for _, global := range f.globals() {
		allows := func(a grant) bool {
			anywhere := a.variable.owner() == global && a.pins == nil && !a.variable.isAlias()
			return anywhere && (a.mode == writable || !f.effects.written[global])
		}
		if !slices.ContainsFunc(s.grants, allows) {
			return false
		}
	}
	return true
}

// globals returns the program's data that a function or its callees use.
func (f *Function) globals() []*Variable {
	return filter(f.effects.owners, func(v *Variable) bool { return !v.ByAddress })
}

// reference tries to find an argument for a parameter that is passed by address.
func (g *author) reference(s scope, f *Function, parameter *Variable) (argument Section, found bool) {
	modes := []mode{writable}
	if !f.effects.written[parameter] {
		modes = append(modes, readOnly)
	}
	length := 0
	if len(parameter.Extents) > 0 {
		length = parameter.Length()
	}
	// Fortran's sequence association lets an explicit-shape dummy run on from the element that it is given.
	takesElement := func(v *Variable) bool {
		hasAssumedShape := v.ByAddress && v.Target
		return g.fortran && !f.Overlapping && !hasAssumedShape && (!v.isAlias() || v.Kind == Equivalent)
	}
	spansRows := func(a grant) bool {
		v := a.variable
		return len(v.Extents) == 2 && v.Kind == Plain && a.pins == nil && takesElement(v) && length > rowLength(v)
	}
	candidates := filter(s.granted(modes...), func(a grant) bool {
		v := a.variable
		if !v.holdsSameAs(parameter) || (v.Kind == Record) != (parameter.Kind == Record) {
			return false
		}
		if length == 0 {
			return true
		}
		_, pinsElement := a.pins[len(v.Extents)-1]
		return !v.isScalar() && !pinsElement && !isStridedAssociate(v) && (length <= rowLength(v) || spansRows(a))
	})
	if len(candidates) == 0 {
		return Section{}, false
	}
	access := choice(g, candidates...)
	if length > 0 && spansRows(access) {
		return Section{First: Element{access.variable, []Expr{g.position(s, rowCount-1), Constant(0)}}}, true
	}
	argument = g.section(s, access, length, 1)
	if takesElement(access.variable) && g.chance(60) {
		argument.Length = 0
	}
	return argument, true
}

// breaksAliasRule reports whether a call changes storage that it has under two names, where Fortran
// forbids that.
func (g *author) breaksAliasRule(call Call) bool {
	f := call.Function
	names := f.globals()
	var written []bool
	for _, global := range names {
		written = append(written, f.effects.written[global])
	}
	for at, parameter := range f.Parameters[1:] {
		v := call.Arguments[1+at].(Section).First.Variable.owner()
		for other, name := range names {
			allowed := f.Overlapping && v.Target && name.Target
			if g.mayOverlap(v, name) && (written[other] || f.effects.written[parameter]) && !allowed {
				return true
			}
		}
		names = append(names, v)
		written = append(written, f.effects.written[parameter])
	}
	return false
}

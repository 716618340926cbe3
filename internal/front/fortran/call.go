package fortran

import (
	"cmp"
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/target/prim"
)

// actual is an argument of a call.
type actual struct {
	keyword string
	*value
}

func (p *parser) actuals(args []syntax.Arg) []actual {
	pos, actuals := p.pos, make([]actual, len(args))
	for i, arg := range args {
		actuals[i] = actual{arg.Keyword, p.expr(arg.Value)}
	}
	p.pos = pos
	return actuals
}

func (p *parser) function(name string, args []syntax.Arg) *value {
	m := p.lookup(name)
	e := m.entity
	if e != nil && (e.Attributes&syntax.Intrinsic != 0 || e.Name == prim.OnDevice.String()) {
		name = e.Name
	}
	if m.specifics != nil {
		var actuals []actual
		code := p.capture(func() { actuals = p.actuals(args) })
		if specific := p.choose(m.specifics, actuals); specific != nil {
			p.block.Add(code.Stmts...)
			p.noteRuntimeCall(name, specific)
			return p.call(specific, actuals, true)
		} else if e = nil; m.derived == nil && !p.isIntrinsic(name, nil, true) {
			p.fail("no specific function of '%s' takes these arguments", name)
		}
	}
	switch {
	case m.derived != nil:
		return p.structure(p.derivedType(m.derived), args)
	case e != nil && e.Formula != nil:
		return p.formula(e, p.actuals(args))
	case p.isIntrinsic(name, e, true):
		f, known := intrinsics[name]
		if !known {
			p.refuse("the intrinsic '%s'", name)
		}
		return p.callIntrinsic(name, f, args)
	case e == nil:
		e = &syntax.Entity{Name: name, Owner: procedureOf(p.scope)}
	}
	return p.call(e, p.actuals(args), true)
}

func (p *parser) callStatement(s *syntax.Call) {
	if part, ok := s.Callee.(*syntax.Component); ok && p.isBinding(part) {
		p.callBound(part, s.Args, false)
		return
	}
	name, ok := s.Callee.(*syntax.Name)
	if !ok {
		p.refuse("calling a procedure pointer")
	}
	m := p.lookup(name.Name)
	e := m.entity
	if m.specifics == nil && p.isIntrinsic(name.Name, e, false) {
		p.intrinsicSubroutine(name.Name, s.Args)
		return
	}
	actuals := p.actuals(s.Args)
	if m.specifics != nil {
		e = p.choose(m.specifics, actuals)
		if e == nil && p.isIntrinsic(name.Name, nil, false) {
			p.refuse("the intrinsic '%s', under a generic interface of that name,", name.Name)
		} else if e == nil {
			p.fail("no specific subroutine of '%s' takes these arguments", name.Name)
		}
		p.noteRuntimeCall(name.Name, e)
	} else if e == nil {
		e = &syntax.Entity{Name: name.Name, Owner: procedureOf(p.scope)}
	}
	p.call(e, actuals, false)
}

// findFormulas settles what the parser could not: a first statement f(x) = ... defines a statement
// function, unless a module or a host has an array f.
func (p *parser) findFormulas(u *syntax.Unit) {
	for len(u.Body) > 0 {
		s, ok := u.Body[0].(*syntax.Assign)
		if !ok {
			return
		}
		head, ok := s.Target.(*syntax.Apply)
		if !ok {
			return
		}
		name, ok := head.X.(*syntax.Name)
		formula := &syntax.Formula{Value: s.Value}
		for _, arg := range head.Args {
			formula.Dummies, ok = append(formula.Dummies, rootName(arg.Value)), ok && rootName(arg.Value) == syntax.Format(arg.Value)
		}
		if !ok || p.attempt(func() { ok = !p.isData(p.lookupIn(p.scopeOf(u), name.Name), head.Args) }) != nil || !ok {
			return
		}
		e := cmp.Or(u.Entities[name.Name], &syntax.Entity{Name: name.Name, Pos: name.Pos, Owner: u})
		e.Formula, u.Body, p.scopeOf(u).found[name.Name] = formula, u.Body[1:], meaning{entity: e}
		u.Entities[name.Name] = e
	}
}

// formula expands a statement function.
func (p *parser) formula(e *syntax.Entity, args []actual) (result *value) {
	if len(args) != len(e.Formula.Dummies) {
		p.fail("'%s' takes %d arguments", e.Name, len(e.Formula.Dummies))
	}
	bound, around := map[string]meaning{}, p.scopeOf(e.Owner)
	for i, name := range e.Formula.Dummies {
		given := scalar(args[i].dataType, p.share(args[i].first()))
		if dummy := p.lookupIn(around, name).entity; dummy != nil && given.base == syntax.Character {
			given = p.fitted(given, p.typeOf(dummy))
		}
		bound[name] = meaning{value: given}
	}
	p.in(&scope{parent: around, bound: bound}, func() { result = p.scalarOf(e.Formula.Value) })
	return p.fitted(result, p.typeOf(e))
}

// fitted gives a scalar as an assignment to another type would leave it: a string is cut or padded.
func (p *parser) fitted(v *value, to dataType) *value {
	if to.base != syntax.Character || to.length == v.length {
		return p.converted(v, to)
	}
	own := p.temporary("text", to, nil)
	p.assign(own, v, nil)
	return scalar(to, own.expr())
}

// ordered matches arguments to an interface's dummies, with nil for those left out. It gives nil if they
// do not match.
func ordered(u *syntax.Unit, args []actual) []*value {
	values := make([]*value, len(u.Dummies))
	for i, arg := range args {
		if arg.keyword != "" {
			i = slices.IndexFunc(u.Dummies, func(d *syntax.Entity) bool { return d != nil && d.Name == arg.keyword })
		}
		if i < 0 || i >= len(values) || values[i] != nil {
			return nil
		}
		values[i] = arg.value
	}
	for i, d := range u.Dummies {
		if d == nil || values[i] == nil && d.Attributes&syntax.Optional == 0 {
			return nil
		}
	}
	return values
}

// choose finds the specific procedure for some arguments, or nil. An elemental one comes last.
func (p *parser) choose(specifics []*syntax.Entity, args []actual) *syntax.Entity {
	for _, elemental := range []bool{false, true} {
		var chosen *syntax.Entity
		for _, e := range specifics {
			if !p.takes(e.Procedure, args, elemental) {
				continue
			}
			if chosen == nil {
				chosen = e
			} else if hasDummy(chosen.Procedure, syntax.Pointer) != hasDummy(e.Procedure, syntax.Pointer) &&
				hasDummy(chosen.Procedure, syntax.Allocatable) != hasDummy(e.Procedure, syntax.Allocatable) {
				p.refuse("choosing between '%s' and '%s', which differ only in 'pointer' and 'allocatable',", chosen.Name, e.Name)
			}
		}
		if chosen != nil {
			return chosen
		}
	}
	return nil
}

// takes reports whether some arguments have the types and, unless elemental, the ranks of a procedure's dummies.
func (p *parser) takes(u *syntax.Unit, args []actual, elemental bool) (fits bool) {
	if u == nil || elemental && !u.Elemental {
		return false
	}
	p.attempt(func() {
		u = p.signatureOf(u)
		values := ordered(u, args)
		for i, v := range values {
			d := u.Dummies[i]
			if v == nil {
				continue
			}
			hasRank := elemental || len(d.Dims) == v.rank() || d.Attributes&syntax.AssumedRank != 0
			if isProcedure(d) || !hasRank || !accepts(p.typeOf(d), v.dataType) {
				return
			}
		}
		fits = values != nil
	})
	return fits
}

func hasDummy(u *syntax.Unit, attribute syntax.Attributes) bool {
	return slices.ContainsFunc(u.Dummies, func(d *syntax.Entity) bool { return d != nil && d.Attributes&attribute != 0 })
}

func accepts(dummy, given dataType) bool {
	if dummy.base == syntax.Unlimited {
		return true
	}
	for dummy.class && given.derived != nil && given.derived != dummy.derived {
		given.derived = given.derived.parent
	}
	return dummy.sameAs(given)
}

func (p *parser) call(e *syntax.Entity, args []actual, isFunction bool) *value {
	if e.Attributes&syntax.Unreadable != 0 {
		p.refuse("calling '%s', which is an 'entry' of a module or has a declaration that cannot be read,", e.Name)
	}
	c := p.calleeOf(e)
	values := make([]*value, len(args))
	for i, arg := range args {
		values[i] = arg.value
	}
	if c.signature != nil {
		if values = ordered(c.signature, args); values == nil || isFunction != (c.signature.Result != nil) {
			p.fail("this call does not match the interface of '%s'", e.Name)
		}
	}
	if c.signature != nil && c.signature.Elemental && len(arraysAmong(values)) > 0 {
		return p.callElemental(c, values, isFunction)
	}
	return p.callOnce(c, values, isFunction)
}

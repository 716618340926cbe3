package fortran

import (
	"cmp"
	"slices"

	"gangway/internal/front/fortran/syntax"
)

// declaredType gives the type of a designator from declarations alone, or none for another expression.
func (p *parser) declaredType(e syntax.Expr) (t dataType) {
	switch e := e.(type) {
	case *syntax.Name:
		if m := p.lookup(e.Name); m.value != nil {
			t = m.value.dataType
		} else if m.entity != nil && !isProcedure(m.entity) {
			t, _ = p.hostTypeOf(m.entity)
		}
	case *syntax.Apply:
		t = p.declaredType(e.X)
	case *syntax.Component:
		if d := p.declaredType(e.X).derived; d != nil && d.find(e.Name) != nil {
			path := d.find(e.Name)
			t = path[len(path)-1].dataType
		}
	}
	return t
}

// binder gives the type that binds a name for this one: itself, an ancestor, or nil.
func (d *derived) binder(name string) *derived {
	for d != nil && !slices.Contains(d.definition.Bindings, name) {
		d = d.parent
	}
	return d
}

func (p *parser) isBinding(e *syntax.Component) bool {
	return p.declaredType(e.X).derived.binder(e.Name) != nil
}

// callBound calls a type-bound procedure, if the object's declared type settles which.
func (p *parser) callBound(callee *syntax.Component, args []syntax.Arg, isFunction bool) *value {
	object := p.declaredType(callee.X)
	d := object.derived.binder(callee.Name)
	binding, known := d.definition.Specifics[callee.Name]
	e := p.lookupIn(p.scopeOf(d.definition.Owner), binding.Procedure).entity
	if !known || e == nil || e.Procedure == nil || object.class && !binding.NonOverridable {
		p.refuse("calling '%s', a type-bound procedure that is generic, of a type in another file, or chosen at run time,", callee.Name)
	}
	actuals, dummies := p.actuals(args), p.signatureOf(e.Procedure).Dummies
	if at := slices.IndexFunc(dummies, func(d *syntax.Entity) bool { return d != nil && cmp.Or(binding.Pass, d.Name) == d.Name }); at >= 0 && !binding.NoPass {
		actuals = slices.Insert(actuals, min(at, len(actuals)), actual{dummies[at].Name, p.expr(callee.X)})
	}
	return p.call(e, actuals, isFunction)
}

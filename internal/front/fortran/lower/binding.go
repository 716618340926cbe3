package lower

import (
	"cmp"
	"slices"

	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
)

// callBound calls a type-bound procedure, if the object's declared type settles which.
func (ca *calls) callBound(callee *syntax.Component, args []syntax.Arg, isFunction bool) *sema.Value {
	object := ca.Types.DeclaredType(callee.X)
	d := object.Derived.Binder(callee.Name)
	binding, known := d.Definition.Specifics[callee.Name]
	e := ca.Names.LookupIn(ca.Names.ScopeOf(d.Definition.Owner), binding.Procedure).Entity
	if !known || e == nil || e.Procedure == nil || object.Class && !binding.NonOverridable {
		ca.Refuse("calling '%s', a type-bound procedure that is generic, of a type in another file, "+
			"or chosen at run time,", callee.Name)
	}
	actuals := ca.actuals(args)
	dummies := ca.Names.SignatureOf(e.Procedure).Dummies
	at := slices.IndexFunc(dummies, func(d *syntax.Entity) bool {
		return d != nil && cmp.Or(binding.Pass, d.Name) == d.Name
	})
	if at >= 0 && !binding.NoPass {
		actuals = slices.Insert(actuals, min(at, len(actuals)),
			sema.Actual{Keyword: dummies[at].Name, Value: ca.exprs.expr(callee.X)})
	}
	return ca.call(e, actuals, isFunction)
}

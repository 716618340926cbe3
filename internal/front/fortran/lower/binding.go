package lower

import (
	"slices"

	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// boundCall is a call of a type-bound procedure, with its object among the arguments unless it is nopass.
type boundCall struct {
	*sema.Bound
	object *sema.Value
	args   []sema.Actual
}

// callBound calls a type-bound procedure, specific or generic.
func (ca *calls) callBound(callee *syntax.Component, args []syntax.Arg, isFunction bool) *sema.Value {
	declared := ca.Types.DeclaredType(callee.X).Derived
	object := ca.exprs.expr(callee.X)
	actuals := ca.actuals(args)
	callOf := func(name string) boundCall {
		bound := ca.Procedures.BoundTo(declared, name)
		signature := ca.Procedures.InterfaceFor(bound.Entity)
		return boundCall{bound, object, withObject(actuals, object, bound.Binding, signature)}
	}
	if ca.Procedures.BoundTo(declared, callee.Name) != nil {
		return ca.makeBoundCall(callOf(callee.Name), isFunction)
	}
	var choices []boundCall
	for _, name := range declared.SpecificsOf(callee.Name) {
		choices = append(choices, callOf(name))
	}
	chosen := ca.chooseBound(choices)
	if chosen == nil {
		ca.Fail("no specific binding of '%s' takes these arguments", callee.Name)
	}
	return ca.makeBoundCall(*chosen, isFunction)
}

// withObject adds the object of a call to its arguments, if the procedure takes it.
func withObject(args []sema.Actual, object *sema.Value, binding syntax.Binding, signature *syntax.Unit) []sema.Actual {
	at := sema.ObjectAt(binding, signature)
	if at < 0 {
		return args
	}
	passed := sema.Actual{Keyword: signature.Dummies[at].Name, Value: object}
	return slices.Insert(slices.Clone(args), min(at, len(args)), passed)
}

// chooseBound finds the call whose arguments suit its procedure, or nil. An elemental one comes last.
func (ca *calls) chooseBound(choices []boundCall) *boundCall {
	for _, elemental := range []bool{false, true} {
		for i, choice := range choices {
			if ca.Procedures.Takes(ca.Procedures.InterfaceFor(choice.Entity), choice.args, elemental) {
				return &choices[i]
			}
		}
	}
	return nil
}

// boundOperation finds the type-bound operator or assignment for some operands, or nil.
func (ca *calls) boundOperation(generic string, operands []sema.Actual) *boundCall {
	var choices []boundCall
	for i, operand := range operands {
		for _, name := range operand.Derived.SpecificsOf(generic) {
			bound := ca.Procedures.BoundTo(operand.Derived, name)
			if sema.ObjectAt(bound.Binding, ca.Procedures.InterfaceFor(bound.Entity)) == i {
				choices = append(choices, boundCall{bound, operand.Value, operands})
			}
		}
	}
	return ca.chooseBound(choices)
}

func (ca *calls) makeBoundCall(call boundCall, isFunction bool) *sema.Value {
	c := ca.Procedures.CalleeOf(call.Entity)
	if call.object.Class && !call.NonOverridable {
		c = ca.overriders(call, c)
	}
	return ca.callCallee(c, call.args, isFunction)
}

// overriders gives a callee that stands for what each dynamic type binds in place of the declared type's procedure.
func (ca *calls) overriders(call boundCall, declared *sema.Callee) *sema.Callee {
	d := call.object.Derived
	family := &sema.Family{Key: ca.locals.typeNumber(call.object), Object: sema.ObjectAt(call.Binding, declared.Signature)}
	info := ca.Side.Routines[declared.Symbol]
	for _, extension := range ca.Types.KnownExtensions(d) {
		c := ca.routines.implementation(extension, call.Name)
		if c == nil {
			continue
		}
		family.Members = withMember(family.Members, c, ir.LongConst(extension.Number()))
		if info == nil {
			info = ca.Side.Routines[c.Symbol]
		}
	}
	if family.Members == nil && !call.Deferred {
		ca.routines.needDeviceVersion(declared)
	}
	if info == nil {
		ca.undirected++
	}
	family.Routine = routineOrSeq(info)
	if d.IsOfModule() {
		family.Symbol = bindingFamily(d, call.Name, family.Routine)
	}
	return &sema.Callee{Entity: &syntax.Entity{Name: call.Name}, Signature: declared.Signature, Family: family}
}

// implementation gives what a type binds to a name, or nil if device code cannot call that.
func (ro *routines) implementation(d *sema.Derived, name string) (c *sema.Callee) {
	ro.Attempt(func() {
		if bound := ro.Procedures.BoundTo(d, name); !bound.Deferred {
			own := ro.Procedures.CalleeOf(bound.Entity)
			ro.needDeviceVersion(own)
			c = own
		}
	})
	return c
}

// typeNumber gives the number of an object's dynamic type. A clause copies only the part of the declared type.
func (lo *locals) typeNumber(v *sema.Value) ir.Expr {
	if v.Class && v.Rank() == 0 && lo.copied.Has(ir.VarOf(v.Expr())) {
		return build.UnknownType
	}
	return build.TypeNumber(v)
}

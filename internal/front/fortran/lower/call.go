package lower

import (
	"slices"
	"strings"

	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/intrinsic"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/target/prim"
)

// calls lowers references to procedures: it finds the procedure, and passes the arguments.
type calls struct {
	*sema.Source
	code       *build.Builder
	hostVars   *hostvar.Table
	intrinsics *intrinsic.Library
	exprs      *expressions
	locals     *locals
	routines   *routines
	output     *output
	stmts      *statements

	// undirected counts the calls so far of overridable bindings that have no routine directive.
	undirected int
}

func (ca *calls) actuals(args []syntax.Arg) []sema.Actual {
	pos := ca.Pos
	actuals := make([]sema.Actual, len(args))
	for i, arg := range args {
		actuals[i] = sema.Actual{Keyword: arg.Keyword, Value: ca.exprs.expr(arg.Value)}
	}
	ca.Pos = pos
	return actuals
}

func (ca *calls) function(name string, args []syntax.Arg) *sema.Value {
	m := ca.Names.Lookup(name)
	e := m.Entity
	if e != nil && (e.Has(syntax.Intrinsic) || e.Name == prim.OnDevice.String()) {
		name = e.Name
	}
	if m.Specifics != nil {
		var actuals []sema.Actual
		code := ca.code.Capture(func() { actuals = ca.actuals(args) })
		if specific := ca.Procedures.Choose(m.Specifics, actuals); specific != nil {
			ca.code.Block.Add(code.Stmts...)
			ca.noteRuntimeCall(name, specific)
			return ca.call(specific, actuals, true)
		}
		e = nil
		if m.Derived == nil && !ca.Procedures.IsIntrinsic(name, nil, true) {
			ca.Fail("no specific function of '%s' takes these arguments", name)
		}
	}
	switch {
	case m.Derived != nil:
		return ca.exprs.structure(ca.Types.DerivedType(m.Derived), args)
	case e != nil && e.Formula != nil:
		return ca.formula(e, ca.actuals(args))
	case ca.Procedures.IsIntrinsic(name, e, true):
		f, known := intrinsic.Function(name)
		if !known {
			ca.Refuse("the intrinsic '%s'", name)
		}
		return ca.intrinsics.Call(name, f, ca.exprs.expr, args)
	case e == nil:
		e = &syntax.Entity{Name: name, Owner: sema.ProcedureOf(ca.Names.Scope)}
	case sema.IsIndirect(e):
		return ca.callThrough(ca.locals.procedure(e, name), ca.actuals(args), true)
	}
	return ca.call(e, ca.actuals(args), true)
}

func (ca *calls) callStatement(s *syntax.Call) {
	if part, ok := s.Callee.(*syntax.Component); ok && ca.Types.IsBinding(part) {
		ca.callBound(part, s.Args, false)
		return
	}
	if ca.exprs.procedureComponent(s.Callee) != nil {
		ca.callComponent(s.Callee.(*syntax.Component), s.Args, false)
		return
	}
	name, ok := s.Callee.(*syntax.Name)
	if !ok {
		ca.Refuse("calling '%s'", syntax.Format(s.Callee))
	}
	m := ca.Names.Lookup(name.Name)
	e := m.Entity
	if m.Specifics == nil && ca.Procedures.IsIntrinsic(name.Name, e, false) {
		ca.intrinsicSubroutine(name.Name, s.Args)
		return
	}
	actuals := ca.actuals(s.Args)
	switch {
	case m.Specifics != nil:
		e = ca.Procedures.Choose(m.Specifics, actuals)
		if e == nil && ca.Procedures.IsIntrinsic(name.Name, nil, false) {
			ca.Refuse("the intrinsic '%s', under a generic interface of that name,", name.Name)
		} else if e == nil {
			ca.Fail("no specific subroutine of '%s' takes these arguments", name.Name)
		}
		ca.noteRuntimeCall(name.Name, e)
	case e == nil:
		e = &syntax.Entity{Name: name.Name, Owner: sema.ProcedureOf(ca.Names.Scope)}
	case sema.IsIndirect(e):
		ca.callThrough(ca.locals.procedure(e, name.Name), actuals, false)
		return
	}
	ca.call(e, actuals, false)
}

// formula expands a statement function.
func (ca *calls) formula(e *syntax.Entity, args []sema.Actual) (result *sema.Value) {
	if len(args) != len(e.Formula.Dummies) {
		ca.Fail("'%s' takes %d arguments", e.Name, len(e.Formula.Dummies))
	}
	bound := map[string]sema.Meaning{}
	around := ca.Names.ScopeOf(e.Owner)
	for i, name := range e.Formula.Dummies {
		given := sema.Scalar(args[i].DataType, ca.code.Share(args[i].First()))
		if dummy := ca.Names.LookupIn(around, name).Entity; dummy != nil && given.Base == syntax.Character {
			given = ca.code.Fitted(given, ca.Types.TypeOf(dummy))
		}
		bound[name] = sema.Meaning{Value: given}
	}
	ca.Names.In(&sema.Scope{Parent: around, Bound: bound}, func() { result = ca.exprs.scalarOf(e.Formula.Value) })
	return ca.code.Fitted(result, ca.Types.TypeOf(e))
}

func (ca *calls) call(e *syntax.Entity, args []sema.Actual, isFunction bool) *sema.Value {
	if e.Has(syntax.Unreadable) {
		ca.Refuse("calling '%s', which is an 'entry' of a module or has a declaration that cannot be read,", e.Name)
	}
	return ca.callCallee(ca.Procedures.CalleeOf(e), args, isFunction)
}

func (ca *calls) callCallee(c *sema.Callee, args []sema.Actual, isFunction bool) *sema.Value {
	values := make([]*sema.Value, len(args))
	for i, arg := range args {
		values[i] = arg.Value
	}
	if c.Signature != nil {
		values = sema.Ordered(c.Signature, args)
		if values == nil || isFunction != (c.Signature.Result != nil) {
			ca.Fail("this call does not match the interface of '%s'", c.Entity.Name)
		}
	}
	if c.Signature != nil && c.Signature.Elemental && len(arraysAmong(values)) > 0 {
		return ca.callElemental(c, values, isFunction)
	}
	return ca.callOnce(c, values, isFunction)
}

func (ca *calls) intrinsicSubroutine(name string, args []syntax.Arg) {
	switch name {
	case "abort", "exit":
		ca.output.halt(name, args)
	case "flush":
		ca.output.flush(args)
	case "move_alloc":
		ca.locals.moveAllocation(args)
	case "c_f_pointer":
		ca.locals.pointAtAddress(args)
	default:
		f, known := intrinsic.Subroutine(name)
		switch {
		case known:
			ca.intrinsics.Call(name, f, ca.exprs.expr, args)
		case slices.Contains(systemSubroutines, name):
			ca.stmts.systemCall(name, args)
		default:
			ca.Refuse("the intrinsic '%s'", name)
		}
	}
}

// systemSubroutines are the intrinsics that ask the operating system or libgfortran.
var systemSubroutines = strings.Fields(`
	cpu_time date_and_time execute_command_line get_command get_command_argument get_environment_variable
	random_init random_number random_seed system_clock getarg getenv sleep`)

// noteRuntimeCall reports a generic name in device code, if it leads to a routine of OpenACC's library.
// Those alone have specific names that start with gw_.
func (ca *calls) noteRuntimeCall(generic string, specific *syntax.Entity) {
	if ca.routines.onDevice() && strings.HasPrefix(specific.Name, "gw_") {
		ca.Rules.CallOfRuntime(ca.Pos, generic)
	}
}

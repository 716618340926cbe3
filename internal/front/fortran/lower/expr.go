package lower

import (
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/hoist"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// expressions lowers expressions to values.
type expressions struct {
	*sema.Source
	code     *build.Builder
	hostVars *hostvar.Table
	hoister  *hoist.Hoister
	locals   *locals
	calls    *calls

	// assigning is set while the left of an assignment is lowered.
	assigning bool
	// parameters holds the named constants whose values need no statements.
	parameters map[*syntax.Entity]*sema.Value
	// work counts the items of array constructors, which nest.
	work int
}

func (ex *expressions) expr(e syntax.Expr) *sema.Value {
	if e == nil {
		ex.Fail("an expression is missing")
	}
	ex.At(e.Position())
	switch e := e.(type) {
	case *syntax.Name:
		return ex.name(e.Name)
	case *syntax.Literal:
		return ex.literal(e)
	case *syntax.ComplexValue:
		re := ex.scalarOf(e.Re)
		im := ex.scalarOf(e.Im)
		t := ex.Types.DefaultType(syntax.Complex)
		if re.Base == syntax.Real || im.Base == syntax.Real {
			t.Kind = ex.Types.Common(re.DataType, im.DataType).Kind
		}
		return ex.code.MakeComplex(t, re, im)
	case *syntax.Paren:
		v := ex.expr(e.X)
		return &sema.Value{DataType: v.DataType, Dims: sema.ShapeOf(v.Dims), At: v.At}
	case *syntax.Unary:
		return ex.unary(e.Op, ex.expr(e.X))
	case *syntax.Binary:
		return ex.operation(e)
	case *syntax.Constructor:
		return ex.constructor(e)
	case *syntax.Component:
		return ex.component(e)
	case *syntax.Apply:
		return ex.apply(e)
	}
	ex.Fail("'%s' is not an expression", syntax.Format(e))
	return nil
}

func (ex *expressions) scalarOf(e syntax.Expr) *sema.Value {
	v := ex.expr(e)
	if v.Rank() > 0 {
		ex.Fail("'%s' must be a scalar", syntax.Format(e))
	}
	return v
}

// index gives an integer as a Long.
func (ex *expressions) index(e syntax.Expr) ir.Expr { return ex.code.AsIndex(ex.scalarOf(e)) }

func (ex *expressions) condition(e syntax.Expr) ir.Expr {
	v := ex.scalarOf(e)
	if v.Base != syntax.Logical {
		ex.Fail("'%s' must be a logical", syntax.Format(e))
	}
	return arith.AsTest(v.Expr())
}

func (ex *expressions) name(name string) *sema.Value {
	m := ex.Names.Lookup(name)
	switch {
	case m.Value != nil:
		return m.Value
	case name == "":
		ex.Refuse("a bound that depends on a variable or a function of another file")
	case !m.Exists():
		m.Entity = ex.Types.ImplicitVariable(name)
	case m.Entity == nil:
		ex.Refuse("using the generic name or type '%s' as a value", name)
	case m.Entity.IsProcedure():
		return ex.locals.procedure(m.Entity, name)
	}
	if m.Entity.Has(syntax.Parameter) {
		return ex.parameter(m.Entity)
	}
	if own := ex.locals.ownPointers[m.Entity]; own != nil && isGrowingText(m.Entity) {
		return ex.locals.asText(own)
	} else if own != nil {
		return own
	}
	if m.Entity.IsDeferred() && ex.locals.frameOf(m.Entity) == nil {
		ex.locals.notePointerUse(m.Entity)
	}
	return ex.locals.variableValue(m.Entity, name)
}

func (ex *expressions) apply(e *syntax.Apply) *sema.Value {
	if name, ok := e.X.(*syntax.Name); ok && !ex.Names.IsData(ex.Names.Lookup(name.Name), e.Args) {
		return ex.calls.function(name.Name, e.Args)
	} else if part, ok := e.X.(*syntax.Component); ok && ex.Types.IsBinding(part) {
		return ex.calls.callBound(part, e.Args, true)
	} else if ex.procedureComponent(e.X) != nil {
		return ex.calls.callComponent(part, e.Args, true)
	}
	v := ex.expr(e.X)
	if v.Base == syntax.Character && syntax.IsSubstring(e.Args) && (v.Rank() == 0 || !ex.Types.TakesSubscripts(e.X)) {
		return ex.substring(v, e.Args[0].Value.(*syntax.Range))
	} else if v.OwnRank == 0 {
		return ex.section(v, e.Args)
	}
	return ex.sectionOfParts(v, e.Args)
}

// evaluate lowers an expression for its type or its constant value alone.
func (ex *expressions) evaluate(e syntax.Expr) (v *sema.Value) {
	ex.hostVars.Aside(func() { v = ex.expr(e) })
	return v
}

func (ex *expressions) conditionOrNil(e syntax.Expr) ir.Expr {
	if e == nil {
		return nil
	}
	return ex.condition(e)
}

func (ex *expressions) component(e *syntax.Component) *sema.Value {
	if path := ex.procedureComponent(e); path != nil {
		return procedureIn(ex.scalarOf(e.X), path)
	}
	if ex.hostVars.Region != nil {
		if h := ex.hoister.Hoisted(e, ex.locals.isLocal); h != nil {
			return h.Value
		}
	}
	v := ex.expr(e.X)
	if v.Base == syntax.Complex && (e.Name == "re" || e.Name == "im") {
		part := &sema.Value{
			DataType:   sema.DataType{Base: syntax.Real, Kind: v.Kind},
			Dims:       sema.ShapeOf(v.Dims),
			IsVariable: v.IsVariable,
		}
		part.At = func(index []ir.Expr) ir.Expr { return &ir.Part{X: v.At(index), Imag: e.Name == "im"} }
		return part
	}
	return ex.code.ComponentValue(v, ex.Types.ComponentPath(v.DataType, e.Name))
}

package fortran

import (
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

func (p *parser) expr(e syntax.Expr) *value {
	if e == nil {
		p.fail("an expression is missing")
	}
	p.at(e.Position())
	switch e := e.(type) {
	case *syntax.Name:
		return p.name(e.Name)
	case *syntax.Literal:
		return p.literal(e)
	case *syntax.ComplexValue:
		re, im := p.scalarOf(e.Re), p.scalarOf(e.Im)
		t := p.defaultType(syntax.Complex)
		if re.base == syntax.Real || im.base == syntax.Real {
			t.kind = p.common(re.dataType, im.dataType).kind
		}
		return p.makeComplex(t, re, im)
	case *syntax.Paren:
		v := p.expr(e.X)
		return &value{dataType: v.dataType, dims: shapeOf(v.dims), at: v.at}
	case *syntax.Unary:
		return p.unary(e.Op, p.expr(e.X))
	case *syntax.Binary:
		return p.operation(e)
	case *syntax.Constructor:
		return p.constructor(e)
	case *syntax.Component:
		return p.component(e)
	case *syntax.Apply:
		return p.apply(e)
	}
	p.fail("'%s' is not an expression", syntax.Format(e))
	return nil
}

func (p *parser) scalarOf(e syntax.Expr) *value {
	v := p.expr(e)
	if v.rank() > 0 {
		p.fail("'%s' must be a scalar", syntax.Format(e))
	}
	return v
}

// index gives an integer as a Long.
func (p *parser) index(e syntax.Expr) ir.Expr { return p.asIndex(p.scalarOf(e)) }

func (p *parser) asIndex(v *value) ir.Expr {
	if v.base > syntax.Real || v.rank() > 0 {
		p.fail("an integer is needed here, not %s", v.dataType)
	}
	return ir.Cast(v.expr(), ir.Long)
}

func (p *parser) condition(e syntax.Expr) ir.Expr {
	v := p.scalarOf(e)
	if v.base != syntax.Logical {
		p.fail("'%s' must be a logical", syntax.Format(e))
	}
	return asTest(v.expr())
}

// asTest strips the conversion from a comparison to a logical's kind.
func asTest(e ir.Expr) ir.Expr {
	if c, ok := e.(*ir.Convert); ok && ir.Truth(c.X) == c.X {
		return c.X
	}
	return e
}

func isProcedure(e *syntax.Entity) bool {
	return e.Procedure != nil || e.Formula != nil || e.Attributes&(syntax.External|syntax.Intrinsic) != 0
}

func (p *parser) name(name string) *value {
	m := p.lookup(name)
	switch {
	case m.value != nil:
		return m.value
	case !m.exists():
		m.entity = p.implicitVariable(name)
	case m.entity == nil || isProcedure(m.entity):
		p.refuse("using the procedure or type '%s' as a value", name)
	}
	if m.entity.Attributes&syntax.Parameter != 0 {
		return p.parameter(m.entity)
	}
	if own := p.ownPointers[m.entity]; own != nil {
		return own
	}
	if m.entity.Attributes&syntax.Pointer != 0 && p.frameOf(m.entity) == nil {
		p.notePointerUse(m.entity)
	}
	return p.variableValue(m.entity, name)
}

// isData reports whether a name that parentheses follow is an array or a string, and not a function.
func (p *parser) isData(m meaning, args []syntax.Arg) bool {
	e := m.entity
	if m.value != nil || e == nil || isProcedure(e) {
		return m.value != nil
	}
	return e.Dims != nil || p.associated[e] != nil || e.Attributes&syntax.AssumedRank != 0 || isSubstring(args)
}

func isSubstring(args []syntax.Arg) bool {
	if len(args) != 1 {
		return false
	}
	_, isRange := args[0].Value.(*syntax.Range)
	return isRange
}

func (p *parser) apply(e *syntax.Apply) *value {
	if name, ok := e.X.(*syntax.Name); ok && !p.isData(p.lookup(name.Name), e.Args) {
		return p.function(name.Name, e.Args)
	} else if part, ok := e.X.(*syntax.Component); ok && p.isBinding(part) {
		return p.callBound(part, e.Args, true)
	}
	v := p.expr(e.X)
	if v.base == syntax.Character && isSubstring(e.Args) && (v.rank() == 0 || !p.takesSubscripts(e.X)) {
		return p.substring(v, e.Args[0].Value.(*syntax.Range))
	} else if v.ownRank == 0 {
		return p.section(v, e.Args)
	}
	return p.sectionOfParts(v, e.Args)
}

// takesSubscripts reports whether an array's designator ends in the name of an array, and not as a(:) or a%word do.
func (p *parser) takesSubscripts(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Apply:
		return false
	case *syntax.Component:
		if parent := p.declaredType(e.X); parent.derived != nil {
			path := p.componentPath(parent, e.Name)
			return path[len(path)-1].Dims != nil
		}
	}
	return true
}

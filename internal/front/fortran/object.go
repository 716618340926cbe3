package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Device code sees a class object as its declared type, and calls no procedure that the source does not name. The
// functions here deal with what would need more: the dynamic type, a final procedure, or a type-bound assignment.

// needDeclaredType refuses something whose outcome depends on a value's dynamic type.
func (p *parser) needDeclaredType(v *value, what string) {
	if v.class {
		p.refuse("%s of a polymorphic object, whose dynamic type only the host knows,", what)
	}
}

// bytesOfElement gives the size of one element of a value. The host measures its own polymorphic variables.
func (p *parser) bytesOfElement(v *value) ir.Expr {
	if v.class && v.whole != nil && p.routine == nil {
		if h := p.byVar[ir.RootOf(v.whole)]; h != nil && h.value == v {
			return hostValue(h.v.Name+"_bytes", h.word("$bytes(@)"))
		}
	}
	p.needDeclaredType(v, "taking the size")
	return ir.Bytes(p.irType(v.dataType))
}

// anyPart reports whether a test holds for a type, or for one that lies in it as a parent or a component. The
// type may be nil.
func (d *derived) anyPart(test func(*syntax.DerivedType) bool) bool {
	if d == nil {
		return false
	}
	inComponent := func(c *component) bool { return !isDeferred(c.Entity) && c.derived.anyPart(test) }
	return test(d.definition) || d.parent.anyPart(test) || slices.ContainsFunc(d.order, inComponent)
}

// needNoFinal refuses something that would finalise a value of a type.
func (p *parser) needNoFinal(t dataType, what string) {
	if t.derived.anyPart(func(d *syntax.DerivedType) bool { return d.HasFinal }) {
		p.refuse("%s, which would call a final procedure of %s,", what, t)
	}
}

func (d *derived) bindsAssignment() bool {
	return d.anyPart(func(d *syntax.DerivedType) bool { return slices.Contains(d.Bindings, "assignment(=)") })
}

// definedAssignment calls the procedure that stands for an assignment, and reports whether there is one.
func (p *parser) definedAssignment(target, given, mask *value) bool {
	args := []actual{{value: target}, {value: given}}
	specific := p.choose(p.lookup("assignment(=)").specifics, args)
	switch {
	case specific != nil && mask == nil:
		// The right side counts as in parentheses, so the procedure's stores do not change it.
		if given.isVariable && !given.derived.ownsMemory() && p.mayAlter(target, given) {
			p.needDeclaredType(given, "an overlapping assignment")
			args[1].value = p.stored(given)
		} else if !given.isVariable && given.rank() > 0 {
			args[1].value = p.stored(given)
		}
		p.call(specific, args, false)
		return true
	case specific != nil || target.derived.bindsAssignment() || given.derived.bindsAssignment():
		p.refuse("this defined assignment")
	}
	if target.exists != nil { // or else select type has settled its type
		p.needDeclaredType(target, "changing the whole")
	}
	p.needNoFinal(target.dataType, "this assignment")
	return false
}

// resetOnEntry does for an intent(out) class argument what the callee cannot, since it does not know the dynamic
// type.
func (p *parser) resetOnEntry(dummy *syntax.Entity, v *value) {
	if !isIntentOut(dummy) || !p.typeOf(dummy).class {
		return
	}
	p.needDeclaredType(v, "'intent(out)'")
	p.when(v.exists, func() { p.reset(v, dummy.Name) })
}

// reset gives an intent(out) argument of a derived type its default values.
func (p *parser) reset(v *value, name string) {
	p.needNoFinal(v.dataType, "the 'intent(out)' argument '"+name+"'")
	p.initialize(v)
}

func isIntentOut(e *syntax.Entity) bool {
	return e.Attributes&(syntax.IntentIn|syntax.IntentOut) == syntax.IntentOut
}

// needNoFinalLocals refuses a procedure or a block whose end would finalise a variable, even one that it never uses.
func (p *parser) needNoFinalLocals(u *syntax.Unit) {
	const exempt = syntax.Dummy | syntax.Pointer | syntax.Save | syntax.Parameter | syntax.InCommon
	for _, e := range sortedValues(u.Entities) {
		if e.Attributes&exempt != 0 || isProcedure(e) || e.Type == nil || e.Type.Base != syntax.Derived || u.SavesAll {
			continue
		}
		var t dataType
		if p.attempt(func() { t = p.typeOf(e) }) == nil && e.Attributes&syntax.Allocatable == 0 {
			p.at(e.Pos)
			p.needNoFinal(t, "the local variable '"+e.Name+"'")
		}
	}
}

// isSelected reports whether an associate name in host code stands for a polymorphic object.
func (p *parser) isSelected(e *syntax.Entity) (selected bool) {
	s := p.selectors[e]
	p.in(s.scope, func() {
		if name, ok := s.expr.(*syntax.Name); ok {
			if whole := p.lookup(name.Name).entity; whole != nil && isAssumedSize(whole) {
				p.refuse("'%s', which stands for an assumed-size array,", e.Name)
			}
		}
		p.attempt(func() { selected = p.declaredType(s.expr).class })
	})
	return selected
}

package modfile

import (
	"strings"

	"gangway/internal/front/fortran/syntax"
)

// maxRank is Fortran's limit, and maxDepth ours on the nesting of expressions and of interfaces.
const (
	maxRank  = 15
	maxDepth = 1000
)

// entity gives the one entity of a symbol, which is complete once nothing is pending.
func (r *reader) entity(s *symbol) *syntax.Entity {
	if s.entity == nil {
		s.entity = &syntax.Entity{Name: s.name, Module: s.module}
		r.pending = append(r.pending, func() { r.define(s.entity, s) })
	}
	return s.entity
}

func (r *reader) define(e *syntax.Entity, s *symbol) {
	switch s.flavor {
	case "PROCEDURE":
		r.defineProcedure(e, s)
	case "PARAMETER":
		e.Attributes |= syntax.Parameter | s.declared&syntax.Unreadable
		r.defineData(e, s.typeSpec, s.shape)
		if e.Init = r.constant(s.value); e.Init == nil {
			e.Attributes |= syntax.Unreadable
		}
	case "VARIABLE", "UNKNOWN-FL":
		e.Attributes |= s.declared
		r.defineData(e, s.typeSpec, s.shape)
	default:
		e.Attributes |= syntax.Unreadable
	}
}

// defineData gives a variable, constant or component its type and shape.
func (r *reader) defineData(e *syntax.Entity, t typeSpec, shape cursor) {
	class := t.base == "CLASS"
	if class {
		// gfortran describes a container, whose first component points at the object.
		container := r.symbol(&shape, t.kind)
		if len(container.components) == 0 {
			shape.fail("a class has no data")
		}
		data := container.components[0]
		t, shape = data.typeSpec, data.shape
		e.Attributes = e.Attributes&^syntax.Pointer | data.declared&(syntax.Allocatable|syntax.Unreadable)
		if data.has(isClassPointer) {
			e.Attributes |= syntax.Pointer
		}
	}
	e.Type = r.typeOf(t)
	if e.Type == nil || t.base == "DERIVED" && r.symbols[t.kind].is(syntax.Unreadable) {
		e.Attributes |= syntax.Unreadable
	}
	if e.Type != nil {
		e.Type.Class = class
	}
	r.readShape(e, shape)
}

var intrinsicBases = map[string]syntax.Base{
	"INTEGER": syntax.Integer, "REAL": syntax.Real, "COMPLEX": syntax.Complex, "LOGICAL": syntax.Logical,
	"CHARACTER": syntax.Character,
}

// typeOf gives nil for no type, and for an extension such as unsigned or a union.
func (r *reader) typeOf(t typeSpec) *syntax.TypeSpec {
	c := t.length
	switch t.base {
	case "ASSUMED":
		return &syntax.TypeSpec{Base: syntax.Unlimited}
	case "DERIVED":
		s := r.symbol(&c, t.kind)
		if s.has(isUnlimited) {
			return &syntax.TypeSpec{Base: syntax.Unlimited}
		}
		return derivedSpec(r.derivedType(s))
	}
	base, known := intrinsicBases[t.base]
	if !known {
		return nil
	}
	spec := &syntax.TypeSpec{Base: base, Kind: kindOf(t.kind)}
	switch {
	case base != syntax.Character:
	case t.deferredLength:
		spec.Length = &syntax.Range{}
	default:
		if c.enter() {
			spec.Length = r.bound(&c)
		}
		if spec.Length == nil {
			spec.Length = &syntax.Star{}
		}
	}
	return spec
}

func derivedSpec(t *syntax.DerivedType) *syntax.TypeSpec {
	return &syntax.TypeSpec{Base: syntax.Derived, Name: t.Name, Definition: t}
}

// shape = "(" [ rank corank form { lower upper } ] ")"
func (r *reader) readShape(e *syntax.Entity, c cursor) {
	if !c.enter() {
		return
	}
	rank := c.number()
	c.number()
	form := c.word()
	if form == "ASSUMED_RANK" {
		e.Attributes |= syntax.AssumedRank
		return
	}
	if rank > maxRank {
		c.fail("an array has rank %d", rank)
	}
	for dim := range rank {
		bounds := syntax.Bounds{Lower: r.bound(&c), Upper: r.bound(&c)}
		if form == "ASSUMED_SIZE" && dim == rank-1 {
			bounds.Upper = &syntax.Star{}
		}
		e.Dims = append(e.Dims, bounds)
	}
}

func (r *reader) defineProcedure(e *syntax.Entity, s *symbol) {
	if s.is(syntax.Intrinsic) {
		e.Attributes |= syntax.Intrinsic
		if e.Module != "iso_c_binding" && e.Module != "iso_fortran_env" {
			e.Module = ""
		}
		return
	}
	// The rest of a function's attributes are its result's.
	e.Attributes |= s.declared & (syntax.Dummy | syntax.Optional | syntax.IntentIn | syntax.IntentOut | syntax.BindC)
	switch {
	case isIEEE(s.module):
		e.Attributes |= syntax.Intrinsic
	case s.has(isProcedurePointer):
		e.Attributes |= syntax.External | syntax.Pointer
	case s.has(isSeparate):
	case s.has(isAbstract), s.is(syntax.Dummy):
		e.Attributes |= syntax.External
	case s.is(syntax.External):
		e.Attributes |= syntax.External
		e.Module = ""
	}
	r.defineInterface(e, s)
	if unit := e.Procedure; unit != nil && s.is(syntax.BindC) {
		unit.BindC, unit.BindName = true, literal(syntax.Character, s.label, 1)
	}
}

// defineInterface gives a procedure the interface that s has or names, and a function its type.
func (r *reader) defineInterface(e *syntax.Entity, s *symbol) {
	separate := s.has(isSeparate)
	for depth := 0; s.model != 0 && r.symbols[s.model] != s; depth++ {
		if depth == maxDepth {
			s.length.fail("interfaces are nested more than %d deep", maxDepth)
		}
		s = r.symbol(&s.length, s.model)
	}
	var result *syntax.Entity
	if s.has(isFunction) || !s.has(isSubroutine) && s.base != "UNKNOWN" {
		result = r.resultOf(s)
		e.Type = result.Type
	}
	if !s.explicit {
		return
	}
	unit := &syntax.Unit{
		Kind: syntax.Subroutine, Name: e.Name, IsInterface: true, Entities: map[string]*syntax.Entity{},
		Elemental: s.has(isElemental), Pure: s.has(isPure), Recursive: s.has(isRecursive), ModulePrefix: separate,
	}
	if result != nil {
		unit.Kind, unit.Result, unit.Entities[result.Name] = syntax.Function, result, result
	}
	c := s.dummies
	for c.open(); c.more(); {
		var dummy *syntax.Entity
		if number := c.number(); number != 0 {
			dummy = r.entity(r.symbol(&c, number))
			unit.Entities[dummy.Name] = dummy
		}
		unit.Dummies = append(unit.Dummies, dummy)
	}
	e.Procedure = unit
}

func (r *reader) resultOf(function *symbol) *syntax.Entity {
	s := function
	if function.result != 0 {
		s = r.symbol(&s.shape, function.result)
	}
	result := &syntax.Entity{Name: s.name}
	if s != function && s.has(isProcedurePointer) {
		result.Attributes = syntax.External | syntax.Pointer
		return result
	}
	result.Attributes = s.declared & (syntax.Allocatable | syntax.Pointer | syntax.Target | syntax.Contiguous)
	r.defineData(result, s.typeSpec, s.shape)
	return result
}

// derivedType gives the one type of a symbol, which is complete once nothing is pending.
func (r *reader) derivedType(s *symbol) *syntax.DerivedType {
	if s.derived == nil {
		s.derived = &syntax.DerivedType{Name: strings.ToLower(s.name), Module: s.module}
		r.pending = append(r.pending, func() { r.defineType(s.derived, s) })
	}
	return s.derived
}

func (r *reader) defineType(t *syntax.DerivedType, s *symbol) {
	// The layout of events, locks and teams depends on -fcoarray.
	if t.Unreadable = s.is(syntax.Unreadable) || s.module == "iso_fortran_env"; t.Unreadable {
		return
	}
	for i, member := range s.components {
		e := r.defineComponent(member, s.module)
		t.Unreadable = t.Unreadable || e.Attributes&syntax.Unreadable != 0
		if i == 0 && s.extends {
			t.Extends = e.Type
		} else {
			t.Components = append(t.Components, e)
		}
	}
	r.readBindings(t, s.bindings)
}

func (r *reader) defineComponent(member *component, module string) *syntax.Entity {
	e := &syntax.Entity{Name: member.name, Module: module}
	if member.has(isProcedurePointer) {
		e.Attributes = syntax.External | syntax.Pointer
		if member.model != 0 {
			r.defineInterface(e, r.symbol(&member.shape, member.model))
		}
		if c := member.value; c.peek() == '(' {
			c.list()
			e.Passing, _ = readPassing(&c)
		}
	} else {
		e.Attributes = member.declared
		r.defineData(e, member.typeSpec, member.shape)
	}
	if c := member.value; c.peek() == '(' && c.enter() {
		if e.Init = r.constant(member.value); e.Init == nil {
			e.Init = &syntax.Name{}
		}
	}
	return e
}

// bindings = "(" [ "(" { final } ")" named named "(" { "(" operator binding ")" } ")" ] ")"
// named = "(" { "(" name binding ")" } ")"
func (r *reader) readBindings(t *syntax.DerivedType, c cursor) {
	if !c.enter() {
		return
	}
	finals := c.list()
	t.HasFinal = finals.enter()
	for _, name := range []func() string{
		c.quoted,
		func() string { return "operator(." + c.quoted() + ".)" },
		func() string { return operatorName(c.number()) },
	} {
		for c.open(); c.more(); c.leave() {
			c.open()
			t.Bindings = append(t.Bindings, name())
			r.readBinding(t, t.Bindings[len(t.Bindings)-1], c.list())
		}
	}
}

// binding = "(" access overriding passing form pointer object-name object-number ( procedure | "(" { number name } ")" ) ")"
func (r *reader) readBinding(t *syntax.DerivedType, name string, c cursor) {
	binding, isGeneric := readPassing(&c)
	if !isGeneric {
		binding.Interface = r.entity(r.symbol(&c, c.number()))
		t.AddSpecific(name, binding)
		return
	}
	for c.open(); c.more(); {
		c.number()
		t.AddToGeneric(name, c.quoted())
	}
}

// readPassing reads a binding up to its procedure.
func readPassing(c *cursor) (binding syntax.Binding, isGeneric bool) {
	c.open()
	c.word()
	overriding := c.word()
	binding.NonOverridable = overriding == "NON_OVERRIDABLE"
	binding.Deferred = overriding == "DEFERRED"
	binding.NoPass = c.word() == "NOPASS"
	isGeneric = c.word() == "GENERIC"
	c.word()
	binding.Pass = c.quoted()
	c.number()
	return binding, isGeneric
}

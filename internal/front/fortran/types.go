package fortran

import (
	"cmp"
	"fmt"
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// dataType is a type with its parameters.
type dataType struct {
	base    syntax.Base
	kind    int
	length  int64 // of a character; negative unless it is a constant
	derived *derived
	class   bool
}

// derived is a derived type, laid out as gfortran does.
type derived struct {
	record     *ir.Struct
	definition *syntax.DerivedType
	parent     *derived
	components map[string]*component
	// order lists its own components.
	order []*component
	// hasProcedures is set for a type that no assumed-type argument can take.
	hasProcedures bool
}

type component struct {
	*syntax.Entity
	dataType
	field *ir.Field
	// dims are those of an array that lies in the record.
	dims []dimension
	// opaque is set if only its size is known.
	opaque bool
}

type typeTable struct {
	deriveds    map[any]*derived
	descriptors map[descriptorKey]*ir.Struct
}

type descriptorKey struct {
	elem ir.Type
	rank int
}

func newTypeTable() typeTable {
	return typeTable{deriveds: map[any]*derived{}, descriptors: map[descriptorKey]*ir.Struct{}}
}

var (
	integerKinds = map[int]*ir.Basic{1: ir.SChar, 2: ir.Short, 4: ir.Int, 8: ir.Long, 16: ir.Int128}
	realKinds    = map[int]*ir.Basic{4: ir.Float, 8: ir.Double, 10: ir.LongDouble, 16: ir.Quad}
	complexKinds = map[int]*ir.Basic{4: ir.ComplexFloat, 8: ir.ComplexDouble, 10: ir.ComplexLongDouble}
	indexType    = dataType{base: syntax.Integer, kind: 8}
)

func (t dataType) String() string {
	switch t.base {
	case syntax.Derived:
		return "type(" + t.derived.definition.Name + ")"
	case syntax.Unlimited:
		return "class(*)"
	case syntax.Character:
		return "character"
	}
	return fmt.Sprintf("%s(%d)", [...]string{"integer", "real", "complex", "logical"}[t.base], t.kind)
}

func (t dataType) isNumeric() bool { return t.base <= syntax.Complex }

func (t dataType) sameAs(other dataType) bool {
	return t.base == other.base && t.kind == other.kind && t.derived == other.derived
}

// irType gives a type as device code has it. A logical is an integer that is 0 or 1.
func (p *parser) irType(t dataType) ir.Type {
	var basic *ir.Basic
	switch t.base {
	case syntax.Integer, syntax.Logical:
		basic = integerKinds[t.kind]
	case syntax.Real:
		basic = realKinds[t.kind]
	case syntax.Complex:
		basic = complexKinds[t.kind]
	case syntax.Character:
		if t.length < 0 || t.kind != 1 {
			p.refuse("a character of a length that is not constant, or of another kind,")
		}
		return &ir.Array{Elem: ir.UChar, Len: t.length}
	case syntax.Derived:
		return t.derived.record
	}
	if basic == nil {
		p.refuse("the type %s", t)
	}
	return basic
}

func (p *parser) defaultType(base syntax.Base) dataType {
	return p.withKind(base, map[syntax.Base]int{
		syntax.Integer: p.options.IntegerKind, syntax.Logical: p.options.IntegerKind,
		syntax.Real: p.options.RealKind, syntax.Complex: p.options.RealKind, syntax.Character: 1,
	}[base])
}

// withKind gives the type for a kind as the source spells it, which flags may promote.
func (p *parser) withKind(base syntax.Base, kind int) dataType {
	if base == syntax.Real || base == syntax.Complex {
		kind = cmp.Or(p.options.Promoted[kind], kind)
	} else if base == syntax.Integer && kind == 4 && p.options.PromotedInteger {
		kind = 8
	}
	return dataType{base: base, kind: kind}
}

// resolve gives the type that a specification names in the current scope.
func (p *parser) resolve(spec *syntax.TypeSpec) dataType {
	t := p.defaultType(spec.Base)
	switch {
	case spec.Base == syntax.Derived:
		definition := spec.Definition
		if definition == nil {
			if definition = p.lookup(spec.Name).derived; definition == nil {
				p.fail("the type '%s' is not declared", spec.Name)
			}
		}
		t.derived = p.derivedType(definition)
	case spec.Kind != nil && spec.Kind.Position().Source == nil:
		t.kind = int(p.integerConstant(spec.Kind))
	case spec.Kind != nil:
		t = p.withKind(spec.Base, int(p.integerConstant(spec.Kind)))
	case spec.Double:
		t = p.withKind(spec.Base, p.options.DoubleKind)
	}
	if t.class = spec.Class; spec.Base == syntax.Character {
		t.length = 1
		if length, ok := p.constantOf(spec.Length); ok {
			t.length = max(length, 0)
		} else if spec.Length != nil {
			t.length = -1
		}
	}
	return t
}

func (p *parser) typeOf(e *syntax.Entity) (t dataType) {
	if e.Attributes&syntax.Unreadable != 0 {
		p.refuse("the declaration of '%s'", e.Name)
	} else if e.Type == nil {
		return p.implicitType(e)
	}
	p.in(p.scopeOf(e.Owner), func() { t = p.resolve(e.Type) })
	return t
}

func (p *parser) implicitType(e *syntax.Entity) (t dataType) {
	letter, none := e.Name[0]-'a', p.options.ImplicitNone
	for u := e.Owner; u != nil && letter < 26; u = u.Host {
		if spec := u.Implicit[letter]; spec != nil {
			p.in(p.scopeOf(u), func() { t = p.resolve(spec) })
			return t
		} else if none = none || u.ImplicitNone; u.ImplicitNone || u.IsInterface {
			break
		}
	}
	if none {
		p.fail("'%s' is not declared", e.Name)
	} else if 'i' <= e.Name[0] && e.Name[0] <= 'n' {
		return p.defaultType(syntax.Integer)
	}
	return p.defaultType(syntax.Real)
}

func (p *parser) derivedType(definition *syntax.DerivedType) *derived {
	var key any = definition
	if definition.Owner == nil {
		key = useName{definition.Module, definition.Name}
	}
	if d := p.deriveds[key]; d != nil {
		return d
	} else if definition.Unreadable {
		p.refuse("the type '%s'", definition.Name)
	}
	d := &derived{
		record: &ir.Struct{Tag: definition.Name, Packed: p.options.PackDerived, Fortran: true}, definition: definition,
		components: map[string]*component{}, hasProcedures: definition.HasFinal || definition.Bindings != nil,
	}
	p.deriveds[key] = d
	if failed := p.attempt(func() { p.in(p.scopeOf(definition.Owner), func() { p.layOut(d) }) }); failed != nil {
		delete(p.deriveds, key)
		panic(failed)
	}
	return d
}

func (p *parser) layOut(d *derived) {
	add := func(name string, t ir.Type) *ir.Field {
		d.record.Fields = append(d.record.Fields, &ir.Field{Name: name, Type: t})
		return d.record.Fields[len(d.record.Fields)-1]
	}
	if d.definition.Extends != nil {
		t := p.resolve(d.definition.Extends)
		if d.parent = t.derived; !d.parent.record.Complete {
			p.fail("the type '%s' extends itself", d.definition.Name)
		}
		name := d.parent.definition.Name
		d.components[name] = &component{Entity: &syntax.Entity{Name: name}, dataType: t, field: add(name, d.parent.record)}
		d.hasProcedures = d.hasProcedures || d.parent.hasProcedures
	}
	for _, e := range d.definition.Components {
		c := &component{Entity: e}
		c.field = add(e.Name, p.componentType(c))
		d.components[e.Name], d.order = c, append(d.order, c)
	}
	for _, e := range d.definition.Components {
		if _, deferred := lengthOf(e).(*syntax.Range); deferred && d.definition.Owner != nil {
			add(e.Name+"_length", ir.Long)
		}
	}
	d.record.Layout()
}

func lengthOf(e *syntax.Entity) syntax.Expr {
	if e.Type == nil {
		return nil
	}
	return e.Type.Length
}

func isDeferred(e *syntax.Entity) bool { return e.Attributes&(syntax.Allocatable|syntax.Pointer) != 0 }

func (p *parser) componentType(c *component) ir.Type {
	if c.Attributes&syntax.External != 0 {
		c.opaque = true
		return voidPointer
	} else if !isDeferred(c.Entity) {
		c.dataType = p.typeOf(c.Entity)
		t := p.irType(c.dataType)
		if record, ok := t.(*ir.Struct); ok && !record.Complete {
			p.fail("the type '%s' holds itself", record.Tag)
		}
		for _, bounds := range c.Dims {
			lower, extent := int64(1), p.integerConstant(bounds.Upper)
			if bounds.Lower != nil {
				lower = p.integerConstant(bounds.Lower)
			}
			c.dims = append(c.dims, dimension{lower: ir.LongConst(lower), extent: ir.LongConst(max(extent-lower+1, 0))})
		}
		return arrayType(t, c.dims, false)
	}
	var elem ir.Type = ir.Void
	c.opaque = p.attempt(func() { c.dataType = p.typeOf(c.Entity); elem = p.irType(c.dataType) }) != nil
	var holder ir.Type = ir.PointerTo(elem)
	if c.Dims != nil {
		holder = p.descriptorType(elem, len(c.Dims), c.Attributes&syntax.Allocatable != 0)
	}
	if c.Type == nil || !c.Type.Class {
		return holder
	}
	container := &ir.Struct{Tag: "class", Fortran: true, Fields: []*ir.Field{{Name: "data", Type: holder}, {Name: "vptr", Type: ir.Long}}}
	if c.Type.Base == syntax.Unlimited {
		container.Fields = append(container.Fields, &ir.Field{Name: "length", Type: ir.Long})
	}
	container.Layout()
	return container
}

var voidPointer = ir.PointerTo(ir.Void)

// The fields of gfortran's array descriptor. Each dimension is three words: stride, lower and upper bound.
const (
	baseField = iota
	offsetField
	elementBytesField
	typeField
	spanField
	dimsField
)

// descriptorType gives the descriptor of an array. No two allocatable arrays overlap.
func (p *parser) descriptorType(elem ir.Type, rank int, allocatable bool) *ir.Struct {
	key := descriptorKey{elem, rank}
	if t := p.descriptors[key]; t != nil && !allocatable {
		return t
	}
	t := &ir.Struct{Tag: "descriptor", Fortran: true, Fields: []*ir.Field{
		{Name: "base", Type: ir.PointerTo(elem)}, {Name: "offset", Type: ir.Long}, {Name: "element_bytes", Type: ir.Long},
		{Name: "type", Type: ir.Long}, {Name: "span", Type: ir.Long}, {Name: "dims", Type: &ir.Array{Elem: ir.Long, Len: int64(3 * rank)}},
	}}
	if t.Layout(); allocatable {
		t.Fields[baseField].Quals = ir.Restrict
	} else {
		p.descriptors[key] = t
	}
	return t
}

// find gives the components that lead to one of a name, through the type's ancestors.
func (d *derived) find(name string) []*component {
	if c := d.components[name]; c != nil {
		return []*component{c}
	} else if d.parent == nil {
		return nil
	} else if path := d.parent.find(name); path != nil {
		return slices.Insert(path, 0, d.components[d.parent.definition.Name])
	}
	return nil
}

// all lists the paths to every component, inherited ones first.
func (d *derived) all() [][]*component {
	var paths [][]*component
	if d.parent != nil {
		for _, path := range d.parent.all() {
			paths = append(paths, slices.Insert(path, 0, d.components[d.parent.definition.Name]))
		}
	}
	for _, c := range d.order {
		paths = append(paths, []*component{c})
	}
	return paths
}

// ownsMemory reports whether assigning a value of the type would allocate.
func (d *derived) ownsMemory() bool {
	return slices.ContainsFunc(d.all(), func(path []*component) bool {
		c := path[len(path)-1]
		return c.Attributes&syntax.Allocatable != 0 || !isDeferred(c.Entity) && c.derived != nil && c.derived.ownsMemory()
	})
}

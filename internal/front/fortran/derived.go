package fortran

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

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
		c.field.Holding = holdingOf(e)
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

// ownsMemory reports whether assigning a value of the type would allocate. The type may be nil.
func (d *derived) ownsMemory() bool {
	return d != nil && slices.ContainsFunc(d.all(), func(path []*component) bool {
		c := path[len(path)-1]
		return c.Attributes&syntax.Allocatable != 0 || !isDeferred(c.Entity) && c.derived.ownsMemory()
	})
}

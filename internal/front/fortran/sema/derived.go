package sema

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Derived is a derived type, laid out as gfortran does.
type Derived struct {
	record     *ir.Struct
	Definition *syntax.DerivedType
	Parent     *Derived
	components map[string]*Component
	// order lists its own components.
	order []*Component
	// HasProcedures is set for a type that no assumed-type argument can take.
	HasProcedures bool
}

// Component is one of a derived type.
type Component struct {
	*syntax.Entity
	DataType
	Field *ir.Field
	// Shape are those of an array that lies in the record.
	Shape []Dimension
	// Opaque is set if only its size is known.
	Opaque bool
}

// DerivedType lays a type out, once.
func (ts *Types) DerivedType(definition *syntax.DerivedType) *Derived {
	var key any = definition
	if definition.Owner == nil {
		key = useName{definition.Module, definition.Name}
	}
	if d := ts.deriveds[key]; d != nil {
		return d
	} else if definition.Unreadable {
		ts.Refuse("the type '%s'", definition.Name)
	}
	d := &Derived{
		record:     &ir.Struct{Tag: definition.Name, Packed: ts.Options.PackDerived, Notation: &Notation},
		Definition: definition,
		components: map[string]*Component{}, HasProcedures: definition.HasFinal || definition.Bindings != nil,
	}
	ts.deriveds[key] = d
	failed := ts.Attempt(func() { ts.Names.In(ts.Names.ScopeOf(definition.Owner), func() { ts.layOut(d) }) })
	if failed != nil {
		delete(ts.deriveds, key)
		panic(failed)
	}
	return d
}

func (ts *Types) layOut(d *Derived) {
	add := func(name string, t ir.Type) *ir.Field {
		d.record.Fields = append(d.record.Fields, &ir.Field{Name: name, Type: t})
		return d.record.Fields[len(d.record.Fields)-1]
	}
	if d.Definition.Extends != nil {
		t := ts.Resolve(d.Definition.Extends)
		d.Parent = t.Derived
		if !d.Parent.record.Complete {
			ts.Fail("the type '%s' extends itself", d.Definition.Name)
		}
		name := d.Parent.Definition.Name
		d.components[name] = &Component{
			Entity:   &syntax.Entity{Name: name},
			DataType: t,
			Field:    add(name, d.Parent.record),
		}
		d.HasProcedures = d.HasProcedures || d.Parent.HasProcedures
	}
	for _, e := range d.Definition.Components {
		c := &Component{Entity: e}
		c.Field = add(e.Name, ts.componentType(c))
		c.Field.Holding = holdingOf(e)
		d.components[e.Name] = c
		d.order = append(d.order, c)
	}
	for _, e := range d.Definition.Components {
		if _, deferred := syntax.LengthOf(e).(*syntax.Range); deferred && d.Definition.Owner != nil {
			add(e.Name+"_length", ir.Long)
		}
	}
	d.record.Layout()
}

func (ts *Types) componentType(c *Component) ir.Type {
	if c.Has(syntax.External) {
		c.Opaque = true
		return ir.Long // the host's address of a procedure, which no device follows
	} else if !c.IsDeferred() {
		c.DataType = ts.TypeOf(c.Entity)
		t := ts.IRType(c.DataType)
		if record, ok := t.(*ir.Struct); ok && !record.Complete {
			ts.Fail("the type '%s' holds itself", record.Tag)
		}
		for _, bounds := range c.Dims {
			lower := int64(1)
			extent := ts.IntegerConstant(bounds.Upper)
			if bounds.Lower != nil {
				lower = ts.IntegerConstant(bounds.Lower)
			}
			c.Shape = append(c.Shape, Dimension{
				Lower:  ir.LongConst(lower),
				Extent: ir.LongConst(max(extent-lower+1, 0)),
			})
		}
		return ArrayType(t, c.Shape, false)
	}
	var elem ir.Type = ir.Void
	c.Opaque = ts.Attempt(func() {
		c.DataType = ts.TypeOf(c.Entity)
		elem = ts.IRType(c.DataType)
	}) != nil
	var holder ir.Type = ir.PointerTo(elem)
	if c.Dims != nil {
		holder = ts.DescriptorType(elem, len(c.Dims), c.Has(syntax.Allocatable))
	}
	if c.Type == nil || !c.Type.Class {
		return holder
	}
	container := &ir.Struct{
		Tag:      "class",
		Notation: &Notation,
		Fields:   []*ir.Field{{Name: "data", Type: holder}, {Name: "vptr", Type: ir.Long}},
	}
	if c.Type.Base == syntax.Unlimited {
		container.Fields = append(container.Fields, &ir.Field{Name: "length", Type: ir.Long})
	}
	container.Layout()
	return container
}

// VoidPointer is the type of an address that passes between files.
var VoidPointer = ir.PointerTo(ir.Void)

// The fields of gfortran's array descriptor. Each dimension is three words: stride, lower and upper bound.
const (
	BaseField = iota
	offsetField
	elementBytesField
	typeField
	SpanField
	DimsField
)

// DescriptorType gives the descriptor of an array. No two allocatable arrays overlap.
func (ts *Types) DescriptorType(elem ir.Type, rank int, allocatable bool) *ir.Struct {
	key := descriptorKey{elem, rank}
	if t := ts.descriptors[key]; t != nil && !allocatable {
		return t
	}
	t := &ir.Struct{Tag: "descriptor", Notation: &Notation, Fields: []*ir.Field{
		{Name: "base", Type: ir.PointerTo(elem)}, {Name: "offset", Type: ir.Long},
		{Name: "element_bytes", Type: ir.Long},
		{Name: "type", Type: ir.Long}, {Name: "span", Type: ir.Long},
		{Name: "dims", Type: &ir.Array{Elem: ir.Long, Len: int64(3 * rank)}},
	}}
	t.Layout()
	if allocatable {
		t.Fields[BaseField].Quals = ir.Restrict
	} else {
		ts.descriptors[key] = t
	}
	return t
}

// Find gives the components that lead to one of a name, through the type's ancestors.
func (d *Derived) Find(name string) []*Component {
	if c := d.components[name]; c != nil {
		return []*Component{c}
	} else if d.Parent == nil {
		return nil
	} else if path := d.Parent.Find(name); path != nil {
		return slices.Insert(path, 0, d.components[d.Parent.Definition.Name])
	}
	return nil
}

// All lists the paths to every component, inherited ones first.
func (d *Derived) All() [][]*Component {
	var paths [][]*Component
	if d.Parent != nil {
		for _, path := range d.Parent.All() {
			paths = append(paths, slices.Insert(path, 0, d.components[d.Parent.Definition.Name]))
		}
	}
	for _, c := range d.order {
		paths = append(paths, []*Component{c})
	}
	return paths
}

// OwnsMemory reports whether assigning a value of the type would allocate. The type may be nil.
func (d *Derived) OwnsMemory() bool {
	return d != nil && slices.ContainsFunc(d.All(), func(path []*Component) bool {
		c := path[len(path)-1]
		return c.Has(syntax.Allocatable) || !c.IsDeferred() && c.Derived.OwnsMemory()
	})
}

// holdingOf says where a component keeps its data.
func holdingOf(e *syntax.Entity) ir.Holding {
	switch {
	case e.Has(syntax.External):
	case e.Has(syntax.Pointer):
		return ir.ByPointer
	case e.Has(syntax.Allocatable):
		return ir.Allocatable
	}
	return ir.InPlace
}

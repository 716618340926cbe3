package fortran

import (
	"slices"
	"strconv"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// constructor lowers [items]. One with a single implied do or array needs no storage.
func (p *parser) constructor(e *syntax.Constructor) *value {
	if len(e.Items) == 1 && e.Type == nil {
		if loop, ok := e.Items[0].(*syntax.ImpliedDo); ok && len(loop.Items) == 1 {
			if v := p.sequence(loop); v != nil {
				return v
			}
		}
	}
	var items []*value
	p.flatten(e.Items, &items)
	var t dataType
	switch {
	case e.Type != nil:
		t = p.resolve(e.Type)
	case items == nil:
		p.refuse("an empty array constructor")
	default:
		t = items[0].dataType
	}
	total, constant := zero, t.base <= syntax.Logical
	for _, item := range items {
		total = plus(total, p.size(item))
	}
	var elements []ir.Expr
	if count, fixed := ir.ConstOf(total); fixed && constant && count <= maxConstantElements {
		trial := p.capture(func() {
			for _, item := range items {
				elements = append(elements, p.elementsOf(p.converted(item, t))...)
			}
		})
		if trial.Stmts == nil && !slices.ContainsFunc(elements, needsCode) {
			return p.constantArray("constants", t, []dimension{{lower: one, extent: total}}, elements)
		}
	}
	whole, done := p.temporary("items", t, []dimension{{extent: total}}), zero
	for _, item := range items {
		p.each(p.extents(item), func(index []ir.Expr) {
			p.store(t, whole.at([]ir.Expr{plus(done, offsetIn(item.dims, index))}), item.dataType, item.at(index))
		})
		done = plus(done, p.size(item))
	}
	return &value{dataType: t, dims: shapeOf(whole.dims), at: whole.at}
}

// sequence gives an implied do of one scalar as an array, or nil for any other.
func (p *parser) sequence(loop *syntax.ImpliedDo) *value {
	if _, nested := loop.Items[0].(*syntax.ImpliedDo); nested {
		return nil
	}
	t, around := p.indexTypeOf(loop.Var), p.scope
	start, step, trips := p.triplet(loop.Start, loop.End, loop.Step)
	item := func(k ir.Expr) (v *value) {
		p.in(around, func() {
			p.bind()[loop.Var.Name] = meaning{value: scalar(t, ir.Cast(plus(start, times(k, step)), p.irType(t)))}
			v = p.expr(loop.Items[0])
		})
		return v
	}
	sample := p.aside(func() *value { return item(ir.Use(ir.NewTemp("k", ir.Long))) })
	if sample.rank() > 0 {
		return nil
	}
	return &value{dataType: sample.dataType, dims: []dimension{{lower: one, extent: trips}}, at: func(index []ir.Expr) ir.Expr { return item(index[0]).expr() }}
}

// indexTypeOf gives the type of an index whose scope is one construct.
func (p *parser) indexTypeOf(name *syntax.Name) dataType {
	if m := p.lookup(name.Name); m.value != nil {
		return m.value.dataType
	} else if m.entity != nil {
		return p.typeOf(m.entity)
	}
	t := p.defaultType(syntax.Integer)
	p.attempt(func() { // which fails under implicit none
		if implied := p.implicitType(&syntax.Entity{Name: name.Name, Owner: procedureOf(p.scope)}); implied.base == syntax.Integer {
			t = implied
		}
	})
	return t
}

func (p *parser) flatten(items []syntax.Expr, values *[]*value) {
	for _, item := range items {
		loop, ok := item.(*syntax.ImpliedDo)
		if !ok {
			*values = append(*values, p.expr(item))
			continue
		}
		start, step, trips := p.triplet(loop.Start, loop.End, loop.Step)
		count, fixed := ir.ConstOf(trips)
		if (!fixed || count > leastLoop) && len(loop.Items) == 1 {
			if v := p.sequence(loop); v != nil {
				*values = append(*values, v)
				continue
			}
		}
		for k := int64(0); !fixed || k < count; k++ {
			if p.work++; !fixed || len(*values) > maxConstantElements || p.work > 64*maxConstantElements {
				p.refuse("an implied do of several items whose bounds are not constant, or that gives more than %d,", maxConstantElements)
			}
			t := p.indexTypeOf(loop.Var)
			p.in(p.scope, func() {
				p.bind()[loop.Var.Name] = meaning{value: scalar(t, ir.Cast(plus(start, times(ir.LongConst(k), step)), p.irType(t)))}
				p.flatten(loop.Items, values)
			})
		}
	}
}

// structure lowers a structure constructor.
func (p *parser) structure(d *derived, args []syntax.Arg) *value {
	whole, paths := p.temporary(d.definition.Name, dataType{base: syntax.Derived, derived: d}, nil), d.all()
	p.initialize(whole)
	for i, arg := range args {
		path := d.find(arg.Keyword)
		if arg.Keyword == "" && i < len(paths) {
			path = paths[i]
		}
		if path == nil {
			p.fail("the type '%s' has no component %s", d.definition.Name, strconv.Quote(arg.Keyword))
		} else if isDeferred(path[len(path)-1].Entity) {
			p.refuse("constructing a type with allocatable or pointer components")
		}
		part, given := p.componentValue(whole, path), p.expr(arg.Value)
		if given.rank() > 0 && given.rank() != part.rank() {
			given = p.reshaped(given, part.dims)
		}
		p.assign(part, given, nil)
	}
	return scalar(whole.dataType, whole.expr())
}

package fortran

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// maxConstantElements bounds an array constant that device code indexes.
const maxConstantElements = 1 << 16

// constantOf gives the value of an integer constant expression. For nil, or any other, it reports false.
func (p *parser) constantOf(e syntax.Expr) (n int64, ok bool) {
	switch e.(type) {
	case nil, *syntax.Star, *syntax.Range:
		return 0, false
	}
	p.attempt(func() { n, ok = ir.ConstOf(p.aside(func() *value { return p.expr(e) }).first()) })
	return n, ok
}

// aside lowers something for its type or its constant value alone.
func (p *parser) aside(rule func() *value) (v *value) {
	saved := p.context
	p.site, p.block = nil, ir.NewBlock()
	v = rule()
	p.context = saved
	return v
}

func (p *parser) integerConstant(e syntax.Expr) int64 {
	if e == nil {
		p.fail("a constant is missing")
	}
	n, ok := ir.ConstOf(p.aside(func() *value { return p.scalarOf(e) }).expr())
	if !ok {
		p.refuse("'%s', where a constant is needed,", syntax.Format(e))
	}
	return n
}

func (p *parser) literal(e *syntax.Literal) *value {
	t := p.resolve(&syntax.TypeSpec{Base: e.Base, Kind: e.Kind, Double: e.Base == syntax.Real && e.Pos.Source != nil && strings.Contains(e.Text, "d")})
	switch e.Base {
	case syntax.Character:
		return text(e.Text)
	case syntax.Logical:
		return scalar(t, ir.Cast(ir.Truth(ir.LongConst(int64(strings.Count(e.Text, "true")))), p.irType(t)))
	case syntax.Integer:
		n, ok := new(big.Int).SetString(e.Text, 10)
		if ok && e.BOZ && n.IsUint64() {
			return scalar(indexType, ir.LongConst(int64(n.Uint64())))
		} else if !ok || !n.IsInt64() {
			p.refuse("the integer %s", e.Text)
		}
		return scalar(t, ir.Cast(ir.LongConst(n.Int64()), p.irType(t)))
	}
	digits, negative := strings.CutPrefix(strings.TrimPrefix(e.Text, "+"), "-")
	if !strings.HasPrefix(digits, "0x") && strings.Contains(digits, "q") {
		t.kind = 16
	}
	var number ir.Expr
	switch {
	case digits == "inf":
		number = ir.Cast(&ir.Intrinsic{Name: "inf", T: ir.Double}, p.irType(t))
	case digits == "nan":
		number = ir.Cast(&ir.Intrinsic{Name: "nan", Args: []ir.Expr{ir.Text("")}, T: ir.Double}, p.irType(t))
	case strings.HasPrefix(digits, "0x"):
		number = p.real(digits, t)
	default:
		if digits = strings.NewReplacer("d", "e", "q", "e").Replace(digits); !strings.ContainsAny(digits, ".e") {
			digits += ".0"
		}
		number = p.real(digits, t)
	}
	if negative {
		number = ir.Apply(ir.Neg, number)
	}
	return scalar(t, number)
}

func (p *parser) real(digits string, t dataType) ir.Expr {
	return &ir.RealConst{Digits: digits, T: p.irType(t).(*ir.Basic)}
}

// parameter gives the value of a named constant.
func (p *parser) parameter(e *syntax.Entity) (v *value) {
	if v = p.parameters[e]; v != nil {
		return v
	} else if e.Init == nil {
		p.refuse("the constant '%s'", e.Name)
	}
	t, before := p.typeOf(e), len(p.block.Stmts)
	p.in(p.scopeOf(e.Owner), func() {
		if v = p.expr(e.Init); t.base == syntax.Character && (t.length < 0 || t.length == v.length) {
			t = v.dataType
		}
		dims := p.constantDims(e, v)
		switch {
		case t.base > syntax.Logical && dims == nil && t.length == v.length:
		case t.base > syntax.Logical:
			own := p.temporary(e.Name, t, dims)
			p.assign(own, p.reshaped(v, dims), nil)
			v = &value{dataType: t, dims: dims, at: own.at}
		case dims == nil:
			v = p.converted(v, t)
		default:
			v = p.constantArray(e.Name, t, dims, p.elementsOf(p.converted(p.reshaped(v, dims), t)))
		}
	})
	if len(p.block.Stmts) == before {
		p.parameters[e] = v
	}
	return v
}

func (p *parser) constantDims(e *syntax.Entity, init *value) (dims []dimension) {
	for d, b := range e.Dims {
		dim := dimension{lower: one}
		if b.Lower != nil {
			dim.lower = ir.LongConst(p.integerConstant(b.Lower))
		}
		if _, implied := b.Upper.(*syntax.Star); implied && d < init.rank() {
			dim.extent = init.dims[d].extent
		} else {
			dim.extent = ir.Arith(ir.Max, plus(minus(ir.LongConst(p.integerConstant(b.Upper)), dim.lower), one), zero)
		}
		dims = append(dims, dim)
	}
	return dims
}

// reshaped gives a value's elements, in order, in another shape. A scalar fills it.
func (p *parser) reshaped(v *value, dims []dimension) *value {
	return &value{dataType: v.dataType, dims: dims, at: func(index []ir.Expr) ir.Expr { return p.linear(v, offsetIn(dims, index)) }}
}

func offsetIn(dims []dimension, index []ir.Expr) ir.Expr {
	n := zero
	for d, i := range slices.Backward(index) {
		n = plus(times(n, dims[d].extent), i)
	}
	return n
}

// elementsOf lists the elements of an array whose shape is constant.
func (p *parser) elementsOf(v *value) []ir.Expr {
	count, fixed := ir.ConstOf(p.size(v))
	if !fixed || count > maxConstantElements || count < 0 {
		p.refuse("an array constructor or constant with more than %d elements, or a size that is not constant,", maxConstantElements)
	}
	elements := make([]ir.Expr, count)
	for i := range elements {
		elements[i] = p.linear(v, ir.LongConst(int64(i)))
	}
	return elements
}

// constantArray makes an array of constants. It becomes a static variable only if a subscript varies.
func (p *parser) constantArray(name string, t dataType, dims []dimension, elements []ir.Expr) *value {
	var table *ir.Var
	return &value{dataType: t, dims: dims, at: func(index []ir.Expr) ir.Expr {
		n := offsetIn(dims, index)
		if i, fixed := ir.ConstOf(n); fixed && 0 <= i && i < int64(len(elements)) {
			return elements[i]
		} else if table == nil {
			table = &ir.Var{Name: name, Type: &ir.Array{Elem: p.irType(t), Len: max(int64(len(elements)), 1)}, Storage: ir.Static, Quals: ir.Const}
			static := &ir.StaticInit{Var: table}
			for i, e := range elements {
				static.Values = append(static.Values, &ir.Assign{Target: ir.At(ir.Use(table), ir.LongConst(int64(i))), Value: e})
			}
			p.unit.Statics = append(p.unit.Statics, static)
		}
		return ir.At(ir.Use(table), n)
	}}
}

// defineStatic gives a saved variable of a routine its initial value.
func (p *parser) defineStatic(v *ir.Var, own, init *value) {
	if own.base > syntax.Logical {
		p.refuse("the initial value of '%s'", v.Name)
	}
	static, places := &ir.StaticInit{Var: v}, p.elementsOf(own)
	for i, e := range p.elementsOf(p.converted(p.reshaped(init, own.dims), own.dataType)) {
		static.Values = append(static.Values, &ir.Assign{Target: places[i], Value: e})
	}
	p.unit.Statics = append(p.unit.Statics, static)
}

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
		if trial.Stmts == nil && !slices.ContainsFunc(elements, hasVariables) {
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
	return p.defaultType(syntax.Integer)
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
		if !fixed && len(loop.Items) == 1 {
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

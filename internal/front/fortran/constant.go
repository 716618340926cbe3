package fortran

import (
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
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
		if e.Hollerith {
			p.refuse("a Hollerith constant")
		}
		p.irType(t) // which refuses wide characters
		return text(e.Text)
	case syntax.Logical:
		return scalar(t, ir.Cast(ir.Truth(ir.LongConst(int64(strings.Count(e.Text, "true")))), p.irType(t)))
	case syntax.Integer:
		n, ok := new(big.Int).SetString(e.Text, 10)
		if ok && e.BOZ && n.IsUint64() {
			bits := scalar(indexType, ir.LongConst(int64(n.Uint64())))
			bits.isBOZ = true
			return bits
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
		number = infinity(p.irType(t))
	case digits == "nan":
		number = notANumber(p.irType(t))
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

// fromBits gives the integer or the real that a BOZ constant stands for in a conversion to a type.
func (p *parser) fromBits(boz *value, to dataType) *value {
	bits, _ := ir.ConstOf(boz.expr())
	if to.base != syntax.Real && to.base != syntax.Complex {
		return scalar(to, ir.Cast(ir.Number(bits, ir.ULong), p.irType(to)))
	}
	t := dataType{base: syntax.Real, kind: to.kind}
	x := math.Float64frombits(uint64(bits))
	if t.kind == 4 {
		x = float64(math.Float32frombits(uint32(bits)))
	} else if t.kind != 8 {
		p.refuse("a BOZ constant as a %s", t)
	}
	return scalar(t, p.realNumber(x, t))
}

// realNumber gives a constant, which may be a NaN or infinite.
func (p *parser) realNumber(x float64, t dataType) ir.Expr {
	size := p.real(strconv.FormatFloat(math.Abs(x), 'x', -1, 64), t)
	if math.IsNaN(x) {
		size = notANumber(p.irType(t))
	} else if math.IsInf(x, 0) {
		size = infinity(p.irType(t))
	}
	if math.Signbit(x) {
		return ir.Apply(ir.Neg, size)
	}
	return size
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
		if v = p.initializer(e, t); t.base == syntax.Character && (t.length < 0 || t.length == v.length) {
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
			v = p.converted(p.reshaped(v, dims), t)
			var elements []ir.Expr
			if code := p.capture(func() { elements = p.elementsOf(v) }); code.Stmts == nil && !slices.ContainsFunc(elements, needsCode) {
				v = p.constantArray(e.Name, t, dims, elements)
			} else {
				v = &value{dataType: t, dims: dims, at: p.stored(v).at}
			}
		}
	})
	if len(p.block.Stmts) == before {
		p.parameters[e] = v
	}
	return v
}

// initializer gives an entity's Init. One from a module file names types that are in no scope here.
func (p *parser) initializer(e *syntax.Entity, t dataType) (v *value) {
	types := map[string]meaning{}
	if e.Owner == nil {
		t.derived.anyPart(func(d *syntax.DerivedType) bool {
			types[d.Name] = meaning{derived: d}
			return false
		})
	}
	p.in(&scope{parent: p.scope, bound: types}, func() { v = p.expr(e.Init) })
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

// needsCode reports whether an expression is one that C does not take as a constant.
func needsCode(e ir.Expr) bool {
	return ir.Contains(e, func(e ir.Expr) bool {
		_, isCall := e.(*ir.Intrinsic)
		return ir.VarOf(e) != nil || isCall && !ir.IsIntrinsic(e, prim.MakeComplex, prim.Inf, prim.NaN)
	})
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
	if hasVariables(p.size(own)) {
		p.fail("the saved variable '%s' must have a constant shape", v.Name)
	} else if own.derived != nil || own.base > syntax.Logical && init != nil {
		p.refuse("'%s', a saved variable of a derived type or with a string as its initial value,", v.Name)
	}
	static := &ir.StaticInit{Var: v}
	if init != nil {
		places := p.elementsOf(own)
		for i, e := range p.constants(v.Name, p.converted(p.reshaped(init, own.dims), own.dataType)) {
			static.Values = append(static.Values, &ir.Assign{Target: places[i], Value: e})
		}
	}
	p.unit.Statics = append(p.unit.Statics, static)
}

// constants lists the elements of a value that must need no code.
func (p *parser) constants(name string, v *value) []ir.Expr {
	elements := p.elementsOf(v)
	if slices.ContainsFunc(elements, needsCode) {
		p.refuse("the value of '%s', which takes code to compute,", name)
	}
	return elements
}

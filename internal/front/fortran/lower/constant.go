package lower

import (
	"math/big"
	"slices"
	"strings"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

func (ex *expressions) literal(e *syntax.Literal) *sema.Value {
	t := ex.Types.Resolve(&syntax.TypeSpec{
		Base:   e.Base,
		Kind:   e.Kind,
		Double: e.Base == syntax.Real && e.Pos.Source != nil && strings.Contains(e.Text, "d"),
	})
	switch e.Base {
	case syntax.Character:
		if e.Hollerith {
			ex.Refuse("a Hollerith constant")
		}
		ex.Types.IRType(t) // which refuses wide characters
		return build.Text(e.Text)
	case syntax.Logical:
		return sema.Scalar(t, ir.Cast(ir.Truth(ir.LongConst(int64(strings.Count(e.Text, "true")))), ex.Types.IRType(t)))
	case syntax.Integer:
		n, ok := new(big.Int).SetString(e.Text, 10)
		if ok && e.BOZ && n.IsUint64() {
			bits := sema.Scalar(sema.IndexType, ir.LongConst(int64(n.Uint64())))
			bits.IsBOZ = true
			return bits
		} else if !ok || !n.IsInt64() {
			ex.Refuse("the integer %s", e.Text)
		}
		return sema.Scalar(t, ir.Cast(ir.LongConst(n.Int64()), ex.Types.IRType(t)))
	}
	digits, negative := strings.CutPrefix(strings.TrimPrefix(e.Text, "+"), "-")
	if !strings.HasPrefix(digits, "0x") && strings.Contains(digits, "q") {
		t.Kind = 16
	}
	var number ir.Expr
	switch {
	case digits == "inf":
		number = build.Infinity(ex.Types.IRType(t))
	case digits == "nan":
		number = build.NotANumber(ex.Types.IRType(t))
	case strings.HasPrefix(digits, "0x"):
		number = ex.code.RealConstant(digits, t)
	default:
		digits = strings.NewReplacer("d", "e", "q", "e").Replace(digits)
		if !strings.ContainsAny(digits, ".e") {
			digits += ".0"
		}
		number = ex.code.RealConstant(digits, t)
	}
	if negative {
		number = ir.Apply(ir.Neg, number)
	}
	return sema.Scalar(t, number)
}

// parameter gives the value of a named constant.
func (ex *expressions) parameter(e *syntax.Entity) (v *sema.Value) {
	v = ex.parameters[e]
	if v != nil {
		return v
	} else if e.Init == nil {
		ex.Refuse("the constant '%s'", e.Name)
	}
	t := ex.Types.TypeOf(e)
	before := len(ex.code.Block.Stmts)
	ex.Names.In(ex.Names.ScopeOf(e.Owner), func() {
		ex.Names.In(ex.withOutline(e, t), func() { v = ex.initializer(e, t) })
		if t.Base == syntax.Character && (t.Length < 0 || t.Length == v.Length) {
			t = v.DataType
		}
		dims := ex.constantDims(e, v)
		switch {
		case t.Base > syntax.Logical && dims == nil && t.Length == v.Length:
		case t.Base > syntax.Logical:
			own := ex.code.Temporary(e.Name, t, dims)
			ex.code.Assign(own, ex.code.Reshaped(v, dims), nil)
			v = &sema.Value{DataType: t, Dims: dims, At: own.At}
		case dims == nil:
			v = ex.code.Converted(v, t)
		default:
			v = ex.code.Converted(ex.code.Reshaped(v, dims), t)
			var elements []ir.Expr
			code := ex.code.Capture(func() { elements = ex.code.ElementsOf(v) })
			if code.Stmts == nil && !slices.ContainsFunc(elements, build.NeedsCode) {
				v = ex.code.ConstantArray(e.Name, t, dims, elements)
			} else {
				v = &sema.Value{DataType: t, Dims: dims, At: ex.code.Stored(v).At}
			}
		}
	})
	if len(ex.code.Block.Stmts) == before {
		ex.parameters[e] = v
	}
	return v
}

// withOutline gives a scope in which a constant has its type and shape but no value yet, for its own initializer to
// ask about, as in `a(2, 2) = reshape([1, 2, 3, 4], shape(a))`.
func (ex *expressions) withOutline(e *syntax.Entity, t sema.DataType) *sema.Scope {
	if e.Owner == nil || e.IsAssumedSize() {
		return ex.Names.Scope
	}
	outline := &sema.Value{DataType: t, At: func([]ir.Expr) ir.Expr {
		ex.Fail("the value of '%s' depends on itself", e.Name)
		return nil
	}}
	outline.Dims = ex.constantDims(e, outline)
	return &sema.Scope{Parent: ex.Names.Scope, Bound: map[string]sema.Meaning{e.Name: {Value: outline}}}
}

// initializer gives an entity's Init. One from a module file names types that are in no scope here.
func (ex *expressions) initializer(e *syntax.Entity, t sema.DataType) (v *sema.Value) {
	types := map[string]sema.Meaning{}
	if e.Owner == nil {
		t.Derived.AnyPart(func(d *syntax.DerivedType) bool {
			types[d.Name] = sema.Meaning{Derived: d}
			return false
		})
	}
	ex.Names.In(&sema.Scope{Parent: ex.Names.Scope, Bound: types}, func() { v = ex.expr(e.Init) })
	return v
}

func (ex *expressions) constantDims(e *syntax.Entity, init *sema.Value) (dims []sema.Dimension) {
	for d, b := range e.Dims {
		dim := sema.Dimension{Lower: arith.One}
		if b.Lower != nil {
			dim.Lower = ir.LongConst(ex.Types.IntegerConstant(b.Lower))
		}
		if _, implied := b.Upper.(*syntax.Star); implied && d < init.Rank() {
			dim.Extent = init.Dims[d].Extent
		} else {
			dim.Extent = ir.Arith(ir.Max, arith.Plus(arith.Minus(ir.LongConst(ex.Types.IntegerConstant(b.Upper)),
				dim.Lower), arith.One), arith.Zero)
		}
		dims = append(dims, dim)
	}
	return dims
}

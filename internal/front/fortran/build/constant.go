package build

import (
	"math"
	"strconv"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// MaxConstantElements bounds an array constant that device code indexes.
const MaxConstantElements = 1 << 16

// fromBits gives the integer or the real that a BOZ constant stands for in a conversion to a type.
func (bd *Builder) fromBits(boz *sema.Value, to sema.DataType) *sema.Value {
	bits, _ := ir.ConstOf(boz.Expr())
	if to.Base != syntax.Real && to.Base != syntax.Complex {
		return sema.Scalar(to, ir.Cast(ir.Number(bits, ir.ULong), bd.Types.IRType(to)))
	}
	t := sema.DataType{Base: syntax.Real, Kind: to.Kind}
	x := math.Float64frombits(uint64(bits))
	if t.Kind == 4 {
		x = float64(math.Float32frombits(uint32(bits)))
	} else if t.Kind != 8 {
		bd.Refuse("a BOZ constant as a %s", t)
	}
	return sema.Scalar(t, bd.realNumber(x, t))
}

// realNumber gives a constant, which may be a NaN or infinite.
func (bd *Builder) realNumber(x float64, t sema.DataType) ir.Expr {
	size := bd.RealConstant(strconv.FormatFloat(math.Abs(x), 'x', -1, 64), t)
	if math.IsNaN(x) {
		size = NotANumber(bd.Types.IRType(t))
	} else if math.IsInf(x, 0) {
		size = Infinity(bd.Types.IRType(t))
	}
	if math.Signbit(x) {
		return ir.Apply(ir.Neg, size)
	}
	return size
}

// RealConstant makes one from C's digits.
func (bd *Builder) RealConstant(digits string, t sema.DataType) ir.Expr {
	return &ir.RealConst{Digits: digits, T: bd.Types.IRType(t).(*ir.Basic)}
}

// NotANumber gives a quiet NaN of a real type.
func NotANumber(t ir.Type) ir.Expr {
	return ir.Cast(ir.Invoke(prim.NaN, ir.Double, ir.Text("")), t)
}

// Infinity gives the positive one of a real type.
func Infinity(t ir.Type) ir.Expr { return ir.Identity(ir.Min, t.(*ir.Basic)) }

// NeedsCode reports whether an expression is one that C does not take as a constant.
func NeedsCode(e ir.Expr) bool {
	return ir.Contains(e, func(e ir.Expr) bool {
		_, isCall := e.(*ir.Intrinsic)
		return ir.VarOf(e) != nil || isCall && !ir.IsIntrinsic(e, prim.MakeComplex, prim.Inf, prim.NaN)
	})
}

// ConstantArray makes an array of constants. It becomes a static variable only if a subscript varies.
func (bd *Builder) ConstantArray(name string, t sema.DataType, dims []sema.Dimension, elements []ir.Expr) *sema.Value {
	var table *ir.Var
	return &sema.Value{DataType: t, Dims: dims, At: func(index []ir.Expr) ir.Expr {
		n := OffsetIn(dims, index)
		if i, fixed := ir.ConstOf(n); fixed && 0 <= i && i < int64(len(elements)) {
			return elements[i]
		} else if table == nil {
			table = &ir.Var{
				Name:    name,
				Type:    &ir.Array{Elem: bd.Types.IRType(t), Len: max(int64(len(elements)), 1)},
				Storage: ir.Static,
				Quals:   ir.Const,
			}
			static := &ir.StaticInit{Var: table}
			for i, e := range elements {
				static.Values = append(static.Values,
					&ir.Assign{Target: ir.At(ir.Use(table), ir.LongConst(int64(i))), Value: e})
			}
			bd.Unit.Statics = append(bd.Unit.Statics, static)
		}
		return ir.At(ir.Use(table), n)
	}}
}

// Preset gives the value that a variable of an intrinsic type starts with, or nil.
func (bd *Builder) Preset(t sema.DataType) *sema.Value {
	s := bd.Options.Presets
	switch {
	case t.Base == syntax.Integer && s.Integer != nil:
		return bd.Converted(sema.Scalar(sema.IndexType, ir.LongConst(*s.Integer)), t)
	case t.Base == syntax.Real && s.Real != nil:
		return sema.Scalar(t, bd.realNumber(*s.Real, t))
	case t.Base == syntax.Complex && s.Real != nil:
		part := bd.Preset(sema.DataType{Base: syntax.Real, Kind: t.Kind})
		return bd.MakeComplex(t, part, part)
	case t.Base == syntax.Logical && s.Logical != nil:
		truth := arith.Zero
		if *s.Logical {
			truth = arith.One
		}
		return sema.Scalar(t, ir.Cast(truth, bd.Types.IRType(t)))
	case t.Base == syntax.Character && s.Character != nil:
		return sema.Scalar(t, bd.TextFrom(t, func(ir.Expr) ir.Expr { return ir.Number(*s.Character, ir.UChar) }))
	}
	return nil
}

// ApplyPresets gives a new variable the values that the -finit flags ask for.
func (bd *Builder) ApplyPresets(v *sema.Value) {
	if initial := bd.Preset(v.DataType); initial != nil {
		bd.Assign(v, initial, nil)
	}
	if v.Derived == nil || !bd.Options.Presets.Derived {
		return
	}
	for _, path := range v.Derived.All() {
		if c := path[len(path)-1]; !c.Opaque && !c.IsDeferred() && c.Init == nil {
			bd.ApplyPresets(bd.ComponentValue(v, path))
		}
	}
}

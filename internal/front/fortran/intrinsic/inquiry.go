package intrinsic

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/modfile"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

func (lb *Library) integer(n ir.Expr, kind *sema.Value) *sema.Value {
	t := lb.typed(syntax.Integer, kind)
	return sema.Scalar(t, ir.Cast(n, lb.Types.IRType(t)))
}

// vector makes an array of a few integers.
func (lb *Library) vector(items []ir.Expr, kind *sema.Value) *sema.Value {
	t := lb.typed(syntax.Integer, kind)
	return &sema.Value{DataType: t, Dims: []sema.Dimension{{Lower: arith.One, Extent: ir.LongConst(int64(len(items)))}},
		At: func(index []ir.Expr) ir.Expr {
			return ir.Cast(nth(items, index[0]), lb.Types.IRType(t))
		}}
}

// perDimension answers an inquiry for one dimension, or with no dim for them all.
func (lb *Library) perDimension(array, dim, kind *sema.Value, of func(sema.Dimension) ir.Expr) *sema.Value {
	if dim != nil && lb.code.Need(dim, syntax.Integer).Rank() > 0 {
		lb.Fail("'dim' must be a scalar")
	}
	var items []ir.Expr
	for d, each := range array.Dims {
		isAnother := dim != nil && !arith.HasVariables(dim.Expr()) && d+1 != lb.constantArgument(dim)
		if isAnother || each.Extent == nil && dim != nil && arith.HasVariables(dim.Expr()) {
			items = append(items, arith.Zero)
		} else {
			items = append(items, of(each))
		}
	}
	all := lb.vector(items, kind)
	if dim == nil {
		return all
	}
	return sema.Scalar(all.DataType, all.At([]ir.Expr{arith.Minus(lb.code.AsIndex(dim), arith.One)}))
}

func defineInquiries() {
	define("size", "array ?dim kind", func(lb *Library, args []*sema.Value) *sema.Value {
		if args[1] == nil {
			return lb.integer(lb.code.Size(args[0]), args[2])
		} else if args[1].Present != nil {
			along := lb.perDimension(args[0], args[1], args[2], lb.code.ExtentOf)
			return lb.integer(ir.Choose(args[1].Exists, lb.code.AsIndex(along), lb.code.Size(args[0])), args[2])
		}
		return lb.perDimension(args[0], args[1], args[2], lb.code.ExtentOf)
	})
	define("shape", "source ?kind", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.perDimension(args[0], nil, args[1], lb.code.ExtentOf)
	})
	define("lbound", "array ?dim kind", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.perDimension(args[0], args[1], args[2], func(d sema.Dimension) ir.Expr {
			if d.Extent == nil || ir.IsConst(d.Lower, 1) {
				return d.Lower
			}
			return ir.Choose(d.Extent, d.Lower, arith.One)
		})
	})
	define("ubound", "array ?dim kind", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.perDimension(args[0], args[1], args[2], func(d sema.Dimension) ir.Expr {
			if ir.IsConst(d.Lower, 1) {
				return lb.code.ExtentOf(d)
			}
			return ir.Choose(lb.code.ExtentOf(d), arith.Minus(arith.Plus(d.Lower, d.Extent), arith.One), arith.Zero)
		})
	})
	define("rank", "a", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.integer(ir.LongConst(int64(args[0].Rank())), nil)
	})
	define("storage_size", "a ?kind", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.integer(arith.Times(ir.LongConst(8), lb.bytesOfElement(args[0])), args[1])
	})
	define("loc", "x", func(lb *Library, args []*sema.Value) *sema.Value {
		if !args[0].IsVariable {
			lb.Fail("a variable is needed here")
		}
		return sema.Scalar(sema.IndexType, ir.Cast(sema.AddressOf(args[0]), ir.Long))
	})
	define("c_loc", "x", func(lb *Library, args []*sema.Value) *sema.Value {
		t := sema.DataType{Base: syntax.Derived, Derived: lb.Types.DerivedType(modfile.Intrinsic("iso_c_binding").Types["c_ptr"])}
		pointer := lb.code.Temporary("c_ptr", t, nil)
		lb.code.Set(lb.code.AddressIn(pointer), lb.call("loc", args[0]).Expr())
		return sema.Scalar(t, pointer.Expr())
	})
	define("sizeof c_sizeof", "x", func(lb *Library, args []*sema.Value) *sema.Value {
		return sema.Scalar(sema.IndexType, arith.Times(lb.code.Size(args[0]), lb.bytesOfElement(args[0])))
	})
}

func defineStatusInquiries() {
	answer := func(lb *Library, test ir.Expr) *sema.Value {
		if test == nil {
			lb.Fail("this argument is not optional, allocatable or a pointer")
		}
		return sema.Scalar(lb.Types.DefaultType(syntax.Logical), lb.code.Logical(ir.Truth(test)))
	}
	define("is_contiguous", "array", func(lb *Library, args []*sema.Value) *sema.Value {
		return answer(lb, sema.Contiguous(args[0]))
	})
	define("c_associated", "c_ptr_1 ?c_ptr_2", func(lb *Library, args []*sema.Value) *sema.Value {
		address := lb.code.Share(lb.code.AddressIn(args[0]))
		if args[1] == nil {
			return answer(lb, address)
		} else if args[1].Present != nil {
			lb.Refuse("an optional argument in 'c_associated'")
		}
		return answer(lb, ir.Logical(ir.And, address, ir.Compare(ir.Eq, address, lb.code.AddressIn(args[1]))))
	})
	for name, status := range map[string]int64{"is_iostat_end": -1, "is_iostat_eor": -2} {
		define(name, "i", func(lb *Library, args []*sema.Value) *sema.Value {
			return lb.code.Binary("==", lb.code.Need(args[0], syntax.Integer), sema.Scalar(sema.IndexType, ir.LongConst(status)))
		})
	}
	define("present", "a", func(lb *Library, args []*sema.Value) *sema.Value { return answer(lb, args[0].Present) })
	define("allocated", "array", func(lb *Library, args []*sema.Value) *sema.Value {
		return answer(lb, args[0].Exists)
	})
	define("associated", "pointer ?target", func(lb *Library, args []*sema.Value) *sema.Value {
		pointer := args[0]
		target := args[1]
		if target == nil || pointer.Exists == nil {
			return answer(lb, pointer.Exists)
		}
		agrees := lb.code.PointsAt(pointer, target)
		if x, y := lb.atHostAddress(pointer), lb.atHostAddress(target); x != nil && y != nil {
			agrees = lb.code.PointsAt(x, y)
		}
		if target.Present != nil {
			agrees = ir.Logical(ir.Or, ir.Apply(ir.Not, target.Present), agrees)
		}
		return answer(lb, ir.Logical(ir.And, pointer.Exists, agrees))
	})
}

// atHostAddress gives a host variable, or a part of one, at the address that it has on the host; or nil for other data.
// That is only for comparing. On the device a pointer and its target are one only if both are mapped, and a scalar
// may be a copy.
func (lb *Library) atHostAddress(v *sema.Value) *sema.Value {
	if !v.IsVariable {
		return nil
	}
	path := build.PathTo(v.First())
	h := lb.hostVars.ByVar[ir.VarOf(path[0])]
	leavesVariable := func(step ir.Expr) bool { return ir.IsPointer(step.Type()) }
	if h == nil || lb.hostVars.InRoutine || slices.ContainsFunc(path[1:], leavesVariable) {
		return nil
	}
	address := hostvar.HostValue(h.Var.Name+"_address", h.Word("$address(@)"))
	if v != h.Value {
		number := func(v *sema.Value) ir.Expr { return ir.Cast(sema.AddressOf(v), ir.Long) }
		address = arith.Plus(address, arith.Minus(number(v), number(h.Value)))
	}
	moved := *v
	moved.At = func([]ir.Expr) ir.Expr { return ir.Deref(ir.Cast(address, ir.PointerTo(ir.UChar))) }
	return &moved
}

// realModel describes a kind of real number.
type realModel struct{ kind, digits, maxExponent, precision, decades int }

var realModels = []realModel{{4, 24, 128, 6, 37}, {8, 53, 1024, 15, 307}, {10, 64, 16384, 18, 4931},
	{16, 113, 16384, 33, 4931}}

var integerDecades = [][2]int{{1, 2}, {2, 4}, {4, 9}, {8, 18}, {16, 38}}

func (lb *Library) modelOf(v *sema.Value) realModel {
	for _, m := range realModels {
		if m.kind == v.Kind && (v.Base == syntax.Real || v.Base == syntax.Complex) {
			return m
		}
	}
	lb.Fail("an argument of this intrinsic function cannot be %s", v.DataType)
	return realModel{}
}

func defineModels() {
	constant := func(name string, f func(lb *Library, v *sema.Value) int) {
		define(name, "x", func(lb *Library, args []*sema.Value) *sema.Value {
			return lb.integer(ir.LongConst(int64(f(lb, args[0]))), nil)
		})
	}
	constant("kind", func(_ *Library, v *sema.Value) int { return v.Kind })
	constant("radix", func(*Library, *sema.Value) int { return 2 })
	constant("precision", func(lb *Library, v *sema.Value) int { return lb.modelOf(v).precision })
	constant("maxexponent", func(lb *Library, v *sema.Value) int { return lb.modelOf(v).maxExponent })
	constant("minexponent", func(lb *Library, v *sema.Value) int { return 3 - lb.modelOf(v).maxExponent })
	constant("digits", func(lb *Library, v *sema.Value) int {
		if v.Base == syntax.Integer {
			return 8*v.Kind - 1
		}
		return lb.modelOf(v).digits
	})
	constant("range", func(lb *Library, v *sema.Value) int {
		for _, m := range integerDecades {
			if v.Base == syntax.Integer && m[0] == v.Kind {
				return m[1]
			}
		}
		return lb.modelOf(v).decades
	})
	define("bit_size", "i", func(lb *Library, args []*sema.Value) *sema.Value {
		return lb.code.Converted(sema.Scalar(sema.IndexType, ir.LongConst(int64(8*args[0].Kind))),
			lb.code.Need(args[0], syntax.Integer).DataType)
	})
	define("huge", "x", func(lb *Library, args []*sema.Value) *sema.Value {
		return sema.Scalar(args[0].DataType, lb.huge(args[0]))
	})
	define("tiny", "x", func(lb *Library, args []*sema.Value) *sema.Value {
		return sema.Scalar(args[0].DataType, lb.code.RealConstant(fmt.Sprint("0x1p",
			2-lb.modelOf(lb.code.Need(args[0], syntax.Real)).maxExponent), args[0].DataType))
	})
	define("epsilon", "x", func(lb *Library, args []*sema.Value) *sema.Value {
		return sema.Scalar(args[0].DataType, lb.code.RealConstant(fmt.Sprint("0x1p",
			1-lb.modelOf(lb.code.Need(args[0], syntax.Real)).digits), args[0].DataType))
	})
	define("selected_int_kind", "r", func(lb *Library, args []*sema.Value) *sema.Value {
		for _, m := range integerDecades {
			if m[1] >= lb.constantArgument(args[0]) {
				return lb.integer(ir.LongConst(int64(m[0])), nil)
			}
		}
		return lb.integer(ir.LongConst(-1), nil)
	})
	define("selected_real_kind ieee_selected_real_kind", "?p r radix",
		func(lb *Library, args []*sema.Value) *sema.Value {
			wanted := func(v *sema.Value, otherwise int) int {
				if v == nil {
					return otherwise
				}
				return lb.constantArgument(v)
			}
			kind := selectedRealKind(wanted(args[0], 0), wanted(args[1], 0), wanted(args[2], 2))
			return lb.integer(ir.LongConst(int64(kind)), nil)
		})
}

// selectedRealKind gives a kind, or the standard's code for what no kind has.
func selectedRealKind(precision, decades, radix int) int {
	const noPrecision, noRange, noRadix = -1, -2, -5
	if radix != 2 {
		return noRadix
	}
	lacks := 0
	for _, m := range realModels {
		lacks = 0
		if m.precision < precision {
			lacks += noPrecision
		}
		if m.decades < decades {
			lacks += noRange
		}
		if lacks == 0 {
			return m.kind
		}
	}
	return lacks
}

func (lb *Library) huge(v *sema.Value) ir.Expr {
	if lb.code.Need(v, syntax.Integer, syntax.Real).Base == syntax.Integer {
		return ir.Identity(ir.Min, lb.Types.IRType(v.DataType).(*ir.Basic))
	}
	m := lb.modelOf(v)
	ones := strings.Repeat("f", m.digits/4) + []string{"", "8", "c", "e"}[m.digits%4]
	return lb.code.RealConstant(fmt.Sprintf("0x0.%sp%d", ones, m.maxExponent), v.DataType)
}

// bytesOfElement gives the size of one element of a value. The host measures its own polymorphic variables.
func (lb *Library) bytesOfElement(v *sema.Value) ir.Expr {
	if v.Class && v.Whole != nil && !lb.hostVars.InRoutine {
		if h := lb.hostVars.ByVar[ir.RootOf(v.Whole)]; h != nil && h.Value == v {
			return hostvar.HostValue(h.Var.Name+"_bytes", h.Word("$bytes(@)"))
		}
	}
	lb.Types.NeedDeclaredType(v, "taking the size")
	return ir.Bytes(lb.Types.IRType(v.DataType))
}

// Package access answers questions about subscripts and addresses: how one moves as a loop runs, and
// whether two are equal or a constant apart.
//
// Every answer comes from one step, which writes an integer or an address as a polynomial. With doubles,
//
//	&a[(i+1)*n + j/2]   is   a + 8*i*n + 8*n + 8*s
//
// where the symbol s stands for j/2, which is no polynomial. So answers depend on values, not on spelling.
//
//   - [Equal], [Difference] and [SameIterations] compare values. [Motion] gives the [Stride] of one
//     expression. Their answers are exact, and code may rely on them.
//   - [Survey] and [Streams] follow a whole body's variables and overlook overflow. Their answers are
//     estimates, for choosing among ways to run a loop that are all right.
//
// Nothing here knows what memory holds: two reads of one address count as one value. Package depend says
// whether a store can come between them.
package access

import (
	"strings"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// Overflow says which integer arithmetic may wrap around. Where it may, (long)(i + 1) is not (long)i + 1.
type Overflow int

const (
	// AllWrap is the rule under -fwrapv, and is safe for any code.
	AllWrap Overflow = iota
	// UnsignedWrap is the languages' own rule: signed arithmetic never overflows.
	UnsignedWrap
	// noneWrap serves estimates.
	noneWrap
)

// OverflowIn gives the rule for the code of a unit.
func OverflowIn(unit *ir.Unit) Overflow {
	if unit.Wraps {
		return AllWrap
	}
	return UnsignedWrap
}

// mayWrap reports whether a sum or product of an integer type may differ from the true one in its low 64 bits.
func (o Overflow) mayWrap(t ir.Type) bool {
	if o == noneWrap || ir.SizeOf(t) == 8 {
		return false
	}
	return o == AllWrap || t != ir.Int
}

// keepsValue reports whether a conversion leaves the low 64 bits of an integer or a pointer as they are.
func (o Overflow) keepsValue(e *ir.Convert) bool {
	return keepsBits(e) && (o == noneWrap || ir.SizeOf(e.T) == 8 || Holds(e.T, e.X.Type()))
}

// keepsBits reports whether a conversion only drops high bits, or adds some.
func keepsBits(e *ir.Convert) bool { return isWord(e.X.Type()) && isWord(e.T) && e.T != ir.Bool }

// Holds reports whether every value of the number type from is also one of the type to.
func Holds(to, from ir.Type) bool {
	switch {
	case to == from || from == ir.Bool:
		return true
	case ir.IsInteger(to) && ir.IsInteger(from) && ir.IsSigned(to) == ir.IsSigned(from):
		return to != ir.Bool && ir.SizeOf(to) >= ir.SizeOf(from)
	}
	keepsKind := !ir.IsComplex(from) && (ir.IsInteger(from) || !ir.IsInteger(to))
	return ir.IsSigned(to) && keepsKind && ir.SizeOf(to) > ir.SizeOf(from)
}

// isWord reports whether a polynomial can stand for the values of a type.
func isWord(t ir.Type) bool { return ir.IsPointer(t) || ir.IsInteger(t) && ir.SizeOf(t) <= 8 }

// algebra writes expressions as polynomials. Each polynomial equals its expression's value modulo 2⁶⁴.
type algebra struct {
	overflow Overflow
	symbols
	// values holds what the variables that are being followed were last assigned.
	values map[*ir.Var]poly.Poly
	// dense, if not nil, asks for arrays' innermost run-time strides to be taken as 1, and collects those.
	dense *ir.VarSet
}

// value gives the polynomial of a scalar. That of a real number is always one symbol.
func (a *algebra) value(e ir.Expr) poly.Poly {
	if v := ir.VarOf(e); v != nil {
		return a.variable(v)
	}
	if ir.IsPlace(e) {
		return a.load(e)
	}
	if !isWord(e.Type()) {
		return a.opaque(e)
	}
	switch e := e.(type) {
	case *ir.IntConst:
		return poly.Constant(e.Value)
	case *ir.AddressOf:
		return a.address(e.X)
	case *ir.Convert:
		return a.converted(e)
	case *ir.Unary:
		if e.Op == ir.Neg {
			return a.resultOf(a.value(e.X).Negated(), e.T)
		}
	case *ir.Binary:
		return a.binary(e)
	}
	return a.opaque(e)
}

func (a *algebra) variable(v *ir.Var) poly.Poly {
	if held, isFollowed := a.values[v]; isFollowed {
		return held
	}
	return a.named(valueOfVariable, v)
}

func (a *algebra) converted(e *ir.Convert) poly.Poly {
	switch {
	case a.overflow.keepsValue(e):
		return a.value(e.X)
	case keepsBits(e):
		return a.wrapped(a.value(e.X), e.T)
	}
	return a.opaque(e)
}

func (a *algebra) binary(e *ir.Binary) poly.Poly {
	count, isFixed := ir.ConstOf(e.Y)
	switch {
	case e.Op == ir.Add:
		return a.resultOf(a.value(e.X).Plus(a.value(e.Y)), e.T)
	case e.Op == ir.Sub:
		return a.resultOf(a.value(e.X).Minus(a.value(e.Y)), e.T)
	case e.Op == ir.Mul:
		return a.resultOf(a.value(e.X).Times(a.value(e.Y)), e.T)
	case e.Op == ir.Shl && isFixed && 0 <= count && count < 8*ir.SizeOf(e.T)-2:
		return a.resultOf(a.value(e.X).Scaled(1<<count), e.T)
	}
	return a.opaque(e)
}

// resultOf gives what arithmetic in a type makes of its true result.
func (a *algebra) resultOf(p poly.Poly, t ir.Type) poly.Poly {
	if a.overflow.mayWrap(t) || !p.Short() {
		return a.wrapped(p, t)
	}
	return p
}

// wrapped gives the symbol for p as a type holds it.
func (a *algebra) wrapped(p poly.Poly, t ir.Type) poly.Poly {
	return a.computed(symbol{kind: following, t: t, operation: "wrap", operands: []poly.Poly{p}})
}

// load gives the symbol for what a place holds.
func (a *algebra) load(place ir.Expr) poly.Poly {
	read := symbol{kind: jumbling, t: place.Type(), operation: "load", operands: []poly.Poly{a.address(place)}}
	if holder := ir.VarOf(ir.Outermost(place)); holder != nil {
		read.operands = append(read.operands, a.named(valueOfVariable, holder))
	}
	if member, ok := place.(*ir.Member); ok && member.Field.BitField {
		read.operands = append(read.operands, poly.Constant(member.Field.Shift), poly.Constant(member.Field.Bits))
	}
	return a.computed(read)
}

// opaque gives the symbol for an operation that is no polynomial.
func (a *algebra) opaque(e ir.Expr) poly.Poly {
	result := symbol{kind: following, t: e.Type()}
	ir.Operands(e, func(operand ir.Expr) { result.operands = append(result.operands, a.value(operand)) })
	switch e := e.(type) {
	case *ir.Unary:
		result.operation = e.Op.String()
	case *ir.Binary:
		// Operands with the same bits compare differently if only one pair of them is signed.
		result.operation = e.Op.String() + e.X.Type().String()
		if e.Op == ir.Shl {
			result.kind = jumbling
		}
	case *ir.Convert:
		result.operation = "from " + e.X.Type().String()
	case *ir.Select:
		result.operation = "select"
	default:
		result.like = e
		if takesAddress(e) {
			result.kind = jumbling
		}
	}
	if !isWord(e.Type()) {
		result.kind = jumbling
	}
	return a.computed(result)
}

// takesAddress reports whether an operand of e is a pointer, as that of an intrinsic that reads memory is.
func takesAddress(e ir.Expr) (found bool) {
	ir.Operands(e, func(operand ir.Expr) { found = found || ir.IsPointer(operand.Type()) })
	return found
}

// address gives the polynomial of a place's address, in bytes.
func (a *algebra) address(place ir.Expr) poly.Poly {
	return a.addressWith(place, func(term poly.Poly) poly.Poly { return term })
}

// addressWith is address, once the place's pointer and each of its subscripts have been through adjust.
func (a *algebra) addressWith(place ir.Expr, adjust func(poly.Poly) poly.Poly) poly.Poly {
	switch e := place.(type) {
	case *ir.Ref:
		return a.named(addressOfVariable, e.Var)
	case *ir.Member:
		return a.addressWith(e.X, adjust).Shift(e.Field.Offset)
	case *ir.Part:
		if e.Imag {
			return a.addressWith(e.X, adjust).Shift(ir.SizeOf(e.Type()))
		}
		return a.addressWith(e.X, adjust)
	case *ir.Index:
		var start poly.Poly
		if ir.IsPointer(e.X.Type()) {
			start = adjust(a.value(e.X))
		} else {
			start = a.addressWith(e.X, adjust)
		}
		subscript := adjust(a.value(e.I))
		if bytes, isFixed := fixedUnit(e.X.Type()); isFixed {
			return start.PlusMultiple(subscript, bytes)
		}
		return start.Plus(subscript.Times(a.unit(e.X.Type())))
	}
	return a.computed(symbol{kind: jumbling, t: place.Type(), like: place})
}

// fixedUnit gives the bytes between neighbours in an array, or behind a pointer, if its type says.
func fixedUnit(t ir.Type) (bytes int64, isFixed bool) {
	element := ir.ElemOf(t)
	array, isArray := t.(*ir.Array)
	hasStride := isArray && array.Stride != nil
	return ir.SizeOf(element), !hasStride && !ir.IsRunTimeSized(element)
}

// unit gives the bytes between neighbours in any array, or behind a pointer.
func (a *algebra) unit(t ir.Type) poly.Poly {
	if array, ok := t.(*ir.Array); ok && array.Stride != nil {
		if a.dense != nil && !array.InBytes && !ir.IsArray(array.Elem) {
			a.dense.Add(array.Stride)
			return poly.Constant(ir.SizeOf(array.Elem))
		}
		a.rankStride(array)
	}
	return a.value(ir.ByteStep(t))
}

// rankStride guesses that an array's stride spans all the dimensions inside it.
func (a *algebra) rankStride(array *ir.Array) {
	stride := a.symbol(a.named(valueOfVariable, array.Stride).Lone())
	stride.typical = TypicalLength
	for inner := ir.ElemOf(array.Elem); ir.IsArray(inner); inner = ir.ElemOf(inner) {
		stride.typical = product(stride.typical, TypicalLength)
	}
}

func keyOf(polys []poly.Poly) string {
	var key strings.Builder
	for _, p := range polys {
		key.WriteString(p.Key())
		key.WriteByte(',')
	}
	return key.String()
}

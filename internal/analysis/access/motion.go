package access

import (
	"slices"

	"gangway/internal/ir"
)

// Motion is how values change as one loop runs. Its answers are exact, provided that memory stays as it is.
//
// An expression with a regular stride uses no moving variable but the index, and reads no memory whose address
// moves, not even in parts that cancel. So it can be evaluated for any iteration from that one's index alone.
type Motion struct {
	// Loop supplies the index. It is nil for a loop that has none.
	Loop *ir.For
	// Moving holds the variables that change, the index among them.
	Moving   *ir.VarSet
	Overflow Overflow
	// Dense, if not nil, asks for arrays' innermost run-time strides to be taken as 1. It collects the
	// variables of those that the answers rely on, for the caller to test.
	Dense *ir.VarSet
}

// MotionOf describes a loop of any kind.
func MotionOf(loop ir.Stmt, overflow Overflow) Motion {
	counted, _ := loop.(*ir.For)
	return Motion{Loop: counted, Moving: ir.Varying(loop), Overflow: overflow}
}

// Moves reports whether e uses a variable that changes.
func (m Motion) Moves(e ir.Expr) bool {
	if v := ir.VarOf(e); v != nil {
		return m.Moving.Has(v)
	}
	element, isElement := e.(*ir.Index)
	found := isElement && m.reshapes(element.X.Type())
	ir.Operands(e, func(operand ir.Expr) { found = found || m.Moves(operand) })
	return found
}

// reshapes reports whether the distance between the elements of an array, or behind a pointer, may change.
func (m Motion) reshapes(t ir.Type) bool {
	for ; t != nil; t = ir.ElemOf(t) {
		array, ok := t.(*ir.Array)
		if ok && (m.Moving.Has(array.Extent) || m.Moving.Has(array.Stride)) {
			return true
		}
	}
	return false
}

// Value gives the stride of an integer, or of a pointer in bytes.
func (m Motion) Value(e ir.Expr) Stride {
	if !m.Moves(e) {
		return Stride{}
	}
	switch e := e.(type) {
	case *ir.Ref:
		return m.ofVariable(e.Var)
	case *ir.AddressOf:
		return m.Place(e.X)
	}
	if part, factor := m.movingPart(e); part != nil {
		return m.Value(part).times(factor)
	}
	t := tracker{algebra: &algebra{overflow: m.Overflow}}
	t.ofVariable = func(sym *symbol) Stride { return m.ofVariable(sym.variable) }
	stride := t.of(t.value(e))
	isIrregular := func(sym symbol) bool { return !t.of(sym.itself).IsRegular() }
	if stride.IsRegular() && (slices.ContainsFunc(t.list, isIrregular) || t.isFull()) {
		return Stride{Uneven, stride.Distance()}
	}
	return stride
}

// movingPart writes e as part*factor plus a fixed amount, if its top operation shows how; otherwise part is nil.
// Most subscripts come down to the index in this way, which saves making their polynomials.
func (m Motion) movingPart(e ir.Expr) (part ir.Expr, factor Stride) {
	one := constantStride(1)
	if conversion, ok := e.(*ir.Convert); ok && m.Overflow.keepsValue(conversion) {
		return conversion.X, one
	}
	b, ok := e.(*ir.Binary)
	if !ok || !isWord(b.T) || m.Overflow.mayWrap(b.T) {
		return nil, one
	}
	switch {
	case (b.Op == ir.Add || b.Op == ir.Sub) && !m.Moves(b.Y):
		return b.X, one
	case b.Op == ir.Add && !m.Moves(b.X):
		return b.Y, one
	case b.Op == ir.Mul && ir.VarOf(b.Y) != nil && !m.Moves(b.Y):
		return b.X, Stride{Invariant, TypicalLength}
	}
	return nil, one
}

func (m Motion) ofVariable(v *ir.Var) Stride {
	switch {
	case !m.Moving.Has(v):
		return Stride{}
	case m.Loop == nil || v != m.Loop.Var || !isWord(v.Type):
		return Stride{Kind: Scattered}
	}
	step, isFixed := ir.ConstOf(m.Loop.Step)
	stride := constantStride(step)
	if !isFixed {
		stride = Stride{Invariant, TypicalLength}
	}
	if ir.IsPointer(v.Type) {
		stride = stride.times(m.unit(v.Type))
	}
	mayWrap := m.Loop.Cmp == ir.Ne && m.Overflow.mayWrap(v.Type)
	if mayWrap || m.Moves(m.Loop.Step) {
		return Stride{Uneven, stride.Distance()}
	}
	return stride
}

func (m Motion) unit(t ir.Type) Stride {
	if bytes, isFixed := fixedUnit(t); isFixed {
		return constantStride(bytes)
	}
	a := algebra{overflow: m.Overflow, dense: m.Dense}
	return a.sizeOf(a.unit(t))
}

// Place gives the stride of a place's address.
func (m Motion) Place(place ir.Expr) (sum Stride) {
	m.eachTerm(place, func(term Term) { sum = sum.plus(term.Stride.times(term.Unit)) })
	return sum
}

// Term is a subscript of a place, or the pointer that the place starts from.
type Term struct {
	Value  ir.Expr
	Stride Stride
	// Unit is the bytes by which a change of 1 in the value moves the place.
	Unit Stride
}

// Split takes the stride of a place apart: into the sum of its regular terms, and the terms that are not.
func (m Motion) Split(place ir.Expr) (regular Stride, irregular []Term) {
	m.eachTerm(place, func(term Term) {
		if term.Stride.IsRegular() {
			regular = regular.plus(term.Stride.times(term.Unit))
		} else {
			irregular = append(irregular, term)
		}
	})
	return regular, irregular
}

// eachTerm calls visit with the terms of a place that move, outermost first.
func (m Motion) eachTerm(place ir.Expr, visit func(Term)) {
	element, isElement := place.(*ir.Index)
	if container := ir.Container(place); container != nil {
		m.eachTerm(container, visit)
	} else if isElement && m.Moves(element.X) {
		visit(Term{element.X, m.Value(element.X), Stride{Constant, 1}})
	}
	if !isElement {
		return
	}
	own := m.Value(element.I)
	if m.reshapes(element.X.Type()) {
		visit(Term{element.I, Stride{Kind: Scattered}, Stride{Invariant, TypicalLength}})
	} else if own.Kind != Same {
		visit(Term{element.I, own, m.unit(element.X.Type())})
	}
}

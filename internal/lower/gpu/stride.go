package gpu

import (
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// motion is how a value changes from one lane to the next.
type motion int

const (
	still motion = iota
	near         // by a few
	far
)

// smallStride is the largest factor that keeps neighbouring lanes within a few cache lines.
const smallStride = 4

// tripsGuess weighs an access by the loops around it.
const tripsGuess = 8

type motions map[*ir.Var]motion

// scatterOf weighs the accesses by which neighbouring values of an index would reach distant memory. It
// gives the sum for the whole body, and for each loop in it.
func scatterOf(body *ir.Block, index *ir.Var) map[ir.Stmt]int64 {
	m, sums, own := motions{index: near}, map[ir.Stmt]int64{}, ir.Declared(body)
	var visit func(s ir.Stmt) int64
	visit = func(s ir.Stmt) (sum int64) {
		count := func(place ir.Expr) bool {
			if v := ir.VarOf(ir.Outermost(place)); (!own.Has(v) || ir.IsRunTimeSized(v.Type)) && m.ofPlace(place) == far {
				sum++
			}
			return false
		}
		anyOwnLoad(s, count)
		if target := ir.StoredBy(s); target != nil {
			count(*target)
		}
		m.follow(s, index)
		for _, block := range ir.Blocks(s) {
			for _, inner := range block.Stmts {
				sum += visit(inner)
			}
		}
		if _, isLoop := s.(*ir.For); isLoop {
			sum = min(sum*tripsGuess, 1<<40)
			sums[s] = sum
		}
		return sum
	}
	sums[body] = visit(body)
	return sums
}

func (m motions) follow(s ir.Stmt, index *ir.Var) {
	switch s := s.(type) {
	case *ir.Decl:
		if s.Init != nil {
			m[s.Var] = m.of(s.Init)
		}
	case *ir.Assign:
		if v := ir.VarOf(s.Target); v != nil && v != index {
			m[v] = m.of(s.Value)
		}
	case *ir.For:
		if s.Var != index {
			m[s.Var] = m.of(s.Start)
		}
	}
}

func (m motions) of(e ir.Expr) motion {
	if v := ir.VarOf(e); v != nil {
		return m[v]
	} else if address, ok := e.(*ir.AddressOf); ok {
		return m.ofPlace(address.X)
	}
	var most motion
	ir.Operands(e, func(e ir.Expr) { most = max(most, m.of(e)) })
	scaled := ir.IsPlace(e) || ir.IsIntrinsic(e, prim.ReadOnly)
	if b, ok := e.(*ir.Binary); ok && (b.Op == ir.Mul || b.Op == ir.Shl) {
		scaled = !isSmall(b.X) && !isSmall(b.Y)
	}
	if scaled && most != still {
		return far
	}
	return most
}

func isSmall(e ir.Expr) bool {
	value, fixed := ir.ConstOf(e)
	return fixed && -smallStride <= value && value <= smallStride
}

// ofPlace gives the motion of a place's address.
func (m motions) ofPlace(place ir.Expr) motion {
	var most motion
	if element, ok := place.(*ir.Index); ok {
		if most = m.of(element.I); most == near && (ir.IsRunTimeSized(place.Type()) || ir.SizeOf(place.Type()) > 8*smallStride) {
			most = far
		}
		if ir.IsPointer(element.X.Type()) {
			return max(most, m.of(element.X))
		}
	}
	if container := ir.Container(place); container != nil {
		return max(most, m.ofPlace(container))
	}
	return most
}

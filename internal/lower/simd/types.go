package simd

import (
	"fmt"
	"slices"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// maxPrivateScalars bounds a private aggregate of fixed size, of which each lane needs a copy.
const maxPrivateScalars = 16 << 10

type vectorKey struct {
	lane  *ir.Basic
	lanes int64
}

var laneNames = map[*ir.Basic]string{
	ir.Double: "f64", ir.Float: "f32", ir.Long: "i64", ir.ULong: "u64", ir.Int: "i32", ir.UInt: "u32",
}

// vectorTypes holds the types that the prelude defines.
var vectorTypes = func() map[vectorKey]*ir.Basic {
	types := map[vectorKey]*ir.Basic{}
	for lane, name := range laneNames {
		for _, lanes := range []int64{2, 4, 8, 16} {
			types[vectorKey{lane, lanes}] = &ir.Basic{
				Name: fmt.Sprintf("gw_%sx%d", name, lanes), Class: ir.VectorClass,
				Bytes: lane.Bytes * lanes, Part: lane,
			}
		}
	}
	return types
}()

// laneOf gives the type in which a lane holds a scalar, or nil. Short integers are held as ints.
func laneOf(t ir.Type) *ir.Basic {
	switch {
	case t == ir.Double || t == ir.Float || t == ir.UInt:
		return t.(*ir.Basic)
	case ir.IsPointer(t) || t == ir.ULong || t == ir.ULongLong:
		return ir.ULong
	case t == ir.Long || t == ir.LongLong:
		return ir.Long
	case ir.IsInteger(t) && ir.SizeOf(t) <= 4:
		return ir.Int
	}
	return nil
}

func hasLanes(t ir.Type) bool { return laneOf(t) != nil }

func canWiden(t ir.Type) bool {
	switch t := t.(type) {
	case *ir.Array:
		return ir.IsSized(t) && t.Stride == nil && ir.SizeOf(t) <= maxPrivateScalars*8 && canWiden(t.Elem)
	case *ir.Struct:
		isNarrow := func(f *ir.Field) bool { return f.BitField || !canWiden(f.Type) }
		return !t.Union && !slices.ContainsFunc(t.Fields, isNarrow)
	}
	return hasLanes(t)
}

// width is a number of lanes. A mask has all bits set in the lanes that are on, and is how they hold a Bool.
type width struct{ count, registerBytes int64 }

func (w width) vector(lane *ir.Basic) *ir.Basic { return vectorTypes[vectorKey{lane, w.count}] }

func (w width) maskType() *ir.Basic { return w.integers(w.registerBytes / w.count) }

func (w width) integers(bytes int64) *ir.Basic {
	if bytes == 8 {
		return w.vector(ir.Long)
	}
	return w.vector(ir.Int)
}

func (w width) holding(t ir.Type) *ir.Basic {
	if t == ir.Bool {
		return w.maskType()
	}
	return w.vector(laneOf(t))
}

// convert changes the type of each lane, as C would.
func convert(x ir.Expr, t *ir.Basic) ir.Expr {
	if x.Type() == ir.Type(t) {
		return x
	}
	from := x.Type().(*ir.Basic)
	fillsRegister := max(t.Bytes, from.Bytes) >= 32
	if fillsRegister && slices.Contains(ownConversions, conversion{from.Part, t.Part}) {
		return ir.Invoke(prim.ResizeLanes, t, x)
	}
	return ir.Invoke(prim.ConvertLanes, t, ir.NameOfType(t), x)
}

type conversion struct{ from, to *ir.Basic }

// ownConversions are those that the prelude has its own forms of.
var ownConversions = []conversion{{ir.Float, ir.Double}, {ir.Int, ir.Double}, {ir.Int, ir.Long}, {ir.Long, ir.Int}}

// extreme gives the lesser or the greater of two vectors, lane by lane, for Min or Max.
func extreme(op ir.Op, x, y ir.Expr) ir.Expr {
	if op == ir.Min {
		return ir.Invoke(prim.VectorMin, x.Type(), x, y)
	}
	return ir.Invoke(prim.VectorMax, x.Type(), x, y)
}

func splat(x ir.Expr, t *ir.Basic) ir.Expr { return ir.Invoke(prim.Splat, t, ir.Cast(x, t.Part)) }

func laneAt(x ir.Expr, lane int64) ir.Expr {
	return ir.Invoke(prim.Extract, x.Type().(*ir.Basic).Part, x, ir.Number(lane, ir.Int))
}

// each makes a vector from a value for each lane.
func (w width) each(t *ir.Basic, f func(lane int64) ir.Expr) ir.Expr {
	args := []ir.Expr{ir.NameOfType(t)}
	for lane := range w.count {
		args = append(args, ir.Cast(f(lane), t.Part))
	}
	return ir.Invoke(prim.MakeVector, t, args...)
}

// maskFor gives a mask lanes of the same size as those of t.
func (w width) maskFor(mask ir.Expr, t ir.Type) ir.Expr {
	return convert(mask, w.integers(t.(*ir.Basic).Part.Bytes))
}

func (w width) blend(mask, on, off ir.Expr) ir.Expr {
	return ir.Invoke(prim.Blend, on.Type(), w.maskFor(mask, on.Type()), on, off)
}

func (w width) compare(op ir.Op, x, y ir.Expr) ir.Expr {
	holds := &ir.Binary{Op: op, X: x, Y: y, T: w.integers(x.Type().(*ir.Basic).Part.Bytes)}
	return convert(ir.Invoke(prim.Mask, holds.T, holds), w.maskType())
}

// between gives the mask of the lanes whose numbers are from one Long up to another.
func (w width) between(from, to ir.Expr) ir.Expr {
	return ir.Invoke(prim.Between, w.maskType(), from, to)
}

// isAny tests that some lane of a mask is on.
func isAny(mask ir.Expr) ir.Expr {
	return ir.Invoke(prim.AnyLane, ir.Int, mask)
}

// both intersects two masks, of which the first may be nil for all lanes.
func both(x, y ir.Expr) ir.Expr {
	if x == nil {
		return y
	}
	return ir.Arith(ir.BitAnd, x, y)
}

func complement(mask ir.Expr) ir.Expr { return ir.Apply(ir.BitNot, mask) }

package simd

import (
	"gangway/internal/analysis/access"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// In an array of small structs, or of complex numbers, the lanes of one field lie a few elements apart. A few whole
// vectors cover them all, and shuffles pick them out:
//
//	p[i].y, of three fields             first = &p[i].y
//	                                    shuffle(shuffle(first[0 ...], first[8 ...]), first[14 ...])

// fieldGap gives the elements from one lane of a place to the next, if loading whole vectors pays; and otherwise 0.
func (cpu machine) fieldGap(place ir.Expr, lanes access.Motion, count int64) int64 {
	const leastLanes, mostFields = 8, 4
	bytes := ir.SizeOf(place.Type())
	if !cpu.Vectors.CheapShuffles || count < leastLanes || bytes < 4 {
		return 0
	}
	stride := lanes.Place(place)
	for gap := int64(2); gap <= mostFields; gap++ {
		if stride.Is(gap * bytes) {
			return gap
		}
	}
	return 0
}

// loadField reads nothing before the first lane's element, or after the last lane's. All lanes must be on.
func (v *vectorizer) loadField(place ir.Expr, gap int64) ir.Expr {
	t, count := v.holding(place.Type()), v.width.count
	first := v.let("field", ir.Cast(v.firstLane(place), ir.PointerTo(t.Part)))
	start := func(piece int64) int64 { return min(piece*count, (count-1)*(gap-1)) }
	load := func(piece int64) ir.Expr { return ir.Deref(v.asVector(ir.At(first, ir.LongConst(start(piece))))) }
	picked := load(0)
	for piece := int64(1); piece < gap; piece++ {
		args := []ir.Expr{picked, load(piece)}
		for lane := range count {
			element, from := lane*gap, lane // which keeps what earlier shuffles have put in place
			if element/count == piece {
				from = count + element - start(piece)
			} else if piece == 1 && element < count {
				from = element
			}
			args = append(args, ir.Number(from, ir.Int))
		}
		picked = ir.Invoke(prim.Shuffle, t, args...)
	}
	return picked
}

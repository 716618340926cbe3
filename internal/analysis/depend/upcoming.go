package depend

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// Row is where the next iteration of an axis starts to touch an array that it goes through row by row.
type Row struct {
	// Stream is the same for the rows of one array, or of one component of it, in all nests.
	Stream string
	// Address is a Long in terms of the axis's index. First is the array's own, which is the same throughout the code.
	Address, First ir.Expr
	ElementBytes   int64
}

// Upcoming lists the rows that a nest of two levels reaches first in its next iteration.
func (q *Sequence) Upcoming(code ir.Stmt, axis *ir.For) (rows []Row) {
	along := q.counted[axis]
	furthest := map[string]*slab{}
	for _, a := range q.AccessesOf(code) {
		own := q.slabOf(a, along)
		if own == nil || a.Base.Start == nil || a.Base.Loaded || own.dimension != q.gridOf(a.Base).rank-2 {
			continue
		}
		components := q.gridOf(a.Base).subscripts[a][:own.dimension]
		start, ok := q.startOfRow(a, along)
		if !ok || anyHas(components, q.varies) {
			continue
		}
		row := Row{Stream: fmt.Sprintf("%p %v", a.Base, components), First: ir.Cast(a.Base.Start, ir.Long)}
		row.Address, row.ElementBytes = ir.Arith(ir.Add, row.First, q.expr(start)), ir.SizeOf(a.Place.Type())
		at := slices.IndexFunc(rows, func(other Row) bool { return other.Stream == row.Stream })
		if at < 0 {
			rows, furthest[row.Stream] = append(rows, row), own
		} else if lead, _ := own.high.Minus(furthest[row.Stream].high).Constant(); lead > 0 {
			rows[at], furthest[row.Stream] = row, own
		}
	}
	return rows
}

// startOfRow gives an access's place in the first iteration of its inner loops, and in the next of an axis.
func (q *Sequence) startOfRow(a *Access, axis *loop) (bytes poly.Poly, ok bool) {
	bytes, ok = a.bytes, true
	put := func(l *loop, value poly.Poly) {
		if ok {
			bytes, ok = bytes.Substituted(l.index.Lone(), value)
		}
	}
	for _, slack := range q.slacksIn(bytes) {
		put(slack, slack.high)
	}
	for _, l := range slices.Backward(a.loops) {
		if l != axis {
			put(l, l.low)
		}
	}
	put(axis, axis.index.Shift(1))
	return bytes, ok && !bytes.Has(func(id rune) bool { return q.varies(id) && id != axis.index.Lone() })
}

package cpu

import (
	"gangway/internal/analysis/access"
	"gangway/internal/ir"
)

// GroupTallies tests the bounds of a window once for updates at fixed distances from each other, such as those of a
// particle that shares its charge among the nearest points. It comes after vectors, which must not see plain updates.
//
//	tally(window, slot, x)              if (slot is in the window && slot + 1 is in the window)
//	tally(window, slot + 1, y)              window[slot] += x, window[slot + 1] += y
//	                                    else
//	                                        tally(window, slot, x), tally(window, slot + 1, y)
func (l *Lowering) GroupTallies() {
	overflow := access.OverflowIn(l.Program.Unit)
	for _, f := range l.Program.Funcs {
		var blocks []*ir.Block
		ir.Each(f.Body, func(s ir.Stmt) { blocks = append(blocks, ir.Blocks(s)...) })
		for _, b := range blocks {
			rest := b.Stmts
			for b.Stmts = nil; len(rest) > 0; {
				group := leadingTallies(rest, overflow)
				if len(group) > 1 {
					addGroup(b, group)
				} else {
					b.Add(rest[0])
				}
				rest = rest[max(len(group), 1):]
			}
		}
	}
}

// tally is a call that updates a window.
type tally struct {
	call                       *ir.Call
	op                         ir.Op
	window, size, slot, amount ir.Expr
	// distance is that of its slot from the first of its group.
	distance int64
}

func tallyOf(s ir.Stmt) (tally, bool) {
	id := ir.PrimitiveOf(s)
	for op, primitive := range histograms {
		if id == primitive {
			call := s.(*ir.Call)
			return tally{call: call, op: op, window: call.Args[1], size: call.Args[2], slot: call.Args[3], amount: call.Args[4]}, true
		}
	}
	return tally{}, false
}

// leadingTallies gives the first statements, as far as they update one window at fixed distances.
func leadingTallies(stmts []ir.Stmt, overflow access.Overflow) (group []tally) {
	for _, s := range stmts {
		next, ok := tallyOf(s)
		if ok && len(group) > 0 {
			next.distance, ok = access.Difference(next.slot, group[0].slot, overflow)
			ok = ok && access.Equal(next.window, group[0].window, overflow) && isWithinWindow(next.distance)
		}
		if !ok {
			break
		}
		group = append(group, next)
	}
	return group
}

func isWithinWindow(distance int64) bool { return -maxWindow < distance && distance < maxWindow }

func addGroup(b *ir.Block, group []tally) {
	first, lowest, highest := group[0], int64(0), int64(0)
	slot := b.Hold("slot", first.slot)
	at := func(distance int64) ir.Expr { return ir.Arith(ir.Add, slot, ir.LongConst(distance)) }
	inside, outside := ir.NewBlock(), ir.NewBlock()
	for _, t := range group {
		lowest, highest = min(lowest, t.distance), max(highest, t.distance)
		element := ir.At(t.window, at(t.distance))
		inside.Set(element, (&ir.Reduction{Op: t.op}).Combine(element, t.amount))
		outside.Add(t.call)
	}
	// Unsigned numbers test both ends at once.
	starts := ir.Arith(ir.Max, ir.Arith(ir.Sub, first.size, ir.LongConst(highest-lowest)), ir.LongConst(0))
	fits := ir.Compare(ir.Lt, ir.Cast(at(lowest), ir.ULong), ir.Cast(starts, ir.ULong))
	b.Add(&ir.If{Origin: first.call.Origin, Cond: fits, Then: inside, Else: outside})
}

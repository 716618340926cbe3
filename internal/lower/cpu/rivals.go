package cpu

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/analysis/storage"
	"gangway/internal/ir"
)

// A rival is an access that may reach a histogram's target by another name, as seen[i] does here if it is bins[i]:
//
//	#pragma acc atomic
//	bins[i] += 1;
//	out[i] = seen[i];
//
// It must see the part's own updates. So the window stops short of the memory that rivals use; and where that
// cannot be told ahead, each rival first applies the slot that it falls on.

// findRivals lists a histogram's rivals. It fails if one is in a routine, where nothing can be done about it.
func (h *histogram) findRivals(code *ir.Block, effects *storage.Effects) (ok bool) {
	target := storage.Access{Object: storage.DataOf(h.root), Type: h.elem}
	overlaps := func(accesses []storage.Access) bool {
		return slices.ContainsFunc(accesses, func(a storage.Access) bool { return effects.MayOverlap(a, target) })
	}
	own := ir.Declared(code)
	note := func(place ir.Expr) {
		// A scalar from outside is the part's own copy.
		v := ir.VarOf(ir.Outermost(place))
		if !own.Has(v) && ir.VarOf(place) == nil && overlaps(effects.At(place, false)) {
			h.rivals = append(h.rivals, place)
		}
	}
	ok = true
	ir.Each(code, func(s ir.Stmt) {
		ir.EachOwnLoad(s, note)
		switch s := s.(type) {
		case *ir.Assign:
			note(s.Target)
		case *ir.Atomic:
			op, _ := contribution(s)
			if op != h.op || s.Target.Type() != h.elem { // or else the order does not matter
				note(s.Target)
			}
		case *ir.Call:
			ok = ok && !overlaps(effects.ByCall(s))
		}
	})
	return ok
}

// avoidRivals cuts a window's size so that it ends before the rivals' memory. It keeps those that have no bounds.
func (h *histogram) avoidRivals(scan *depend.Scan, start, size ir.Expr) ir.Expr {
	ranges, unbounded := scan.Ranges(func(a *depend.Access) bool { return slices.Contains(h.rivals, a.Place) })
	h.rivals = unbounded
	first, zero := ir.Cast(start, ir.Long), ir.LongConst(0)
	for _, r := range ranges {
		room := ir.Arith(ir.Div, ir.Arith(ir.Max, ir.Arith(ir.Sub, r.From, first), zero), ir.Bytes(h.elem))
		isBelow := ir.Compare(ir.Le, r.To, first)
		size = ir.Arith(ir.Min, size, ir.Choose(isBelow, ir.LongConst(maxWindow), room))
	}
	return size
}

// canSettle reports whether each remaining rival lies within one slot, and is evaluated whenever its statement
// runs, so that its address can be taken just before that.
func (h *histogram) canSettle(code *ir.Block) bool {
	isRival := func(e ir.Expr) bool { return slices.Contains(h.rivals, e) }
	can := !slices.ContainsFunc(h.rivals, func(place ir.Expr) bool {
		member, isMember := place.(*ir.Member)
		return !ir.IsScalar(place.Type()) || ir.SizeOf(place.Type()) > ir.SizeOf(h.elem) || isMember && member.Field.BitField
	})
	ir.EachExpr(code, func(e ir.Expr) {
		_, chooses := e.(*ir.Select)
		binary, isBinary := e.(*ir.Binary)
		if chooses || isBinary && (binary.Op == ir.And || binary.Op == ir.Or) {
			can = can && !ir.Contains(e, isRival)
		}
	})
	ir.Each(code, func(s ir.Stmt) {
		switch s.(type) {
		case *ir.For, *ir.While:
			ir.Slots(s, func(slot *ir.Expr) { can = can && (!ir.Contains(*slot, isRival) || isStart(s, slot)) })
		}
	})
	return can
}

func isStart(s ir.Stmt, slot *ir.Expr) bool {
	loop, isCounted := s.(*ir.For)
	return isCounted && slot == &loop.Start
}

// settleRivals puts, ahead of each remaining rival, the statements that apply and clear its slot.
func (h *histogram) settleRivals(code *ir.Block, start, window, size ir.Expr) {
	out := ir.NewBlock()
	settle := func(place ir.Expr) {
		if !slices.Contains(h.rivals, place) {
			return
		}
		distance := ir.Arith(ir.Sub, ir.Cast(ir.Address(place), ir.ULong), ir.Cast(start, ir.ULong))
		slot := out.Hold("slot", ir.Arith(ir.Div, distance, ir.Cast(ir.Bytes(h.elem), ir.ULong)))
		inside := out.When(ir.Compare(ir.Lt, slot, ir.Cast(size, ir.ULong)))
		h.apply(inside, start, window, slot).Set(ir.At(window, slot), ir.Number(0, h.elem))
	}
	for _, s := range code.Stmts {
		ir.EachOwnLoad(s, settle)
		if target := ir.StoredBy(s); target != nil {
			settle(*target)
		}
		for _, inner := range ir.Blocks(s) {
			h.settleRivals(inner, start, window, size)
		}
		out.Add(s)
	}
	code.Stmts = out.Stmts
}

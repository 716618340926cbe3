package cpu

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// maxTallyElements bounds a part's private copy, so that it stays in the cache.
const maxTallyElements = 1 << 16

// tally is the atomic updates of one variable, or through one pointer, that nothing in a loop reads.
// A part adds those that fall near the start into a private window, and applies that to the real
// target when it ends. So no bounds need be known: an update outside the window stays as it was.
type tally struct {
	root    *ir.Var
	op      ir.Op
	updates map[*ir.Atomic]ir.Expr // each with what it adds
	elem    ir.Type
	// rivals are the places that may be its target under another name.
	rivals []ir.Expr
}

// contribution writes an update as `old op amount`, for an operator whose order does not matter.
func contribution(s *ir.Atomic) (ir.Op, ir.Expr) {
	if s.Old == nil || s.New == nil {
		return 0, nil
	}
	var op ir.Op
	var amount ir.Expr
	if e, ok := s.New.(*ir.Binary); ok && ir.IsReal(e.T) && e.Op <= ir.Sub {
		if op = e.Op; ir.VarOf(e.X) == s.Old && !ir.Mentions(e.Y, s.Old) {
			amount = e.Y
		} else if op == ir.Add && ir.VarOf(e.Y) == s.Old && !ir.Mentions(e.X, s.Old) {
			amount = e.X
		}
	} else {
		op, amount = lower.FetchForm(s)
	}
	switch {
	case amount == nil || op == ir.BitAnd:
		return 0, nil
	case op == ir.Sub:
		return ir.Add, ir.Apply(ir.Neg, amount)
	}
	return op, amount
}

// findTallies returns nothing if any atomic operation or call in code might look at a running total.
func findTallies(code *ir.Block) []*tally {
	uses, own, observed := map[*ir.Var]int{}, ir.Declared(code), false
	ir.EachExpr(code, func(e ir.Expr) { uses[ir.VarOf(e)]++ })
	ir.Each(code, func(s *ir.Call) {
		observed = observed || s.Func == nil || s.Func.Body == nil || ir.Has[*ir.Call](s.Func.Body)
	})
	var tallies []*tally
	ir.Each(code, func(s *ir.Atomic) {
		op, amount := contribution(s)
		if observed = observed || amount == nil || uses[s.Old] > 1; observed {
			return
		}
		root := ir.VarOf(ir.Outermost(s.Target))
		if element, ok := ir.Outermost(s.Target).(*ir.Index); ok {
			root = ir.VarOf(element.X)
		}
		i := slices.IndexFunc(tallies, func(t *tally) bool { return t.root == root })
		if i < 0 {
			i, tallies = len(tallies), append(tallies, &tally{root: root, op: op, updates: map[*ir.Atomic]ir.Expr{}, elem: s.Target.Type()})
		}
		if t := tallies[i]; t.op == op && t.elem == s.Target.Type() {
			t.updates[s] = amount
		}
	})
	if observed {
		return nil
	}
	return slices.DeleteFunc(tallies, func(t *tally) bool {
		return t.root == nil || own.Has(t.root) || uses[t.root] != len(t.updates) || t.root.Quals&ir.Volatile != 0 || !t.isDense() || ir.SizeOf(t.elem) > 8
	})
}

// isDense reports whether every target lies a whole number of elements from the start.
func (t *tally) isDense() bool {
	whole := t.root.Type
	if ir.IsPointer(whole) {
		whole = ir.ElemOf(whole)
	}
	return ir.Innermost(whole) == t.elem
}

// redirect sends the updates to a window. Neighbouring ones are all computed before any is made, since the
// C compiler would read their operands afresh after each.
func (t *tally) redirect(code *ir.Block, start, window, size ir.Expr) {
	out, waiting := ir.NewBlock(), []ir.Stmt(nil)
	for _, s := range code.Stmts {
		update := s
		for block, ok := update.(*ir.Block); ok && len(block.Stmts) == 1; block, ok = update.(*ir.Block) {
			update = block.Stmts[0]
		}
		atomic, _ := update.(*ir.Atomic)
		if t.updates[atomic] == nil {
			for _, inner := range ir.Blocks(s) {
				t.redirect(inner, start, window, size)
			}
			out.Add(append(waiting, s)...)
			waiting = nil
			continue
		}
		slot, amount := out.Hold("slot", elementNumber(atomic.Target)), out.Hold("amount", ir.Cast(t.updates[atomic], t.elem))
		call := lower.Call(tallies[t.op], start, window, size, slot, amount)
		call.Origin, waiting = atomic.Origin, append(waiting, call)
	}
	code.Stmts = slices.Concat(out.Stmts, waiting)
}

// isByBytes reports whether every subscript is a byte, so that the C compiler can drop the test of a window's bounds.
func (t *tally) isByBytes() bool {
	for update := range t.updates {
		if element, ok := update.Target.(*ir.Index); !ok || ir.VarOf(element.X) == nil || ir.SizeOf(ir.Unconverted(element.I).Type()) > 1 {
			return false
		}
	}
	return true
}

// elementNumber counts the innermost elements from the start of a dense array up to one of them.
func elementNumber(place ir.Expr) ir.Expr {
	element, ok := place.(*ir.Index)
	if !ok {
		return ir.LongConst(0)
	}
	own := ir.Arith(ir.Mul, ir.Cast(element.I, ir.Long), ir.Step(element.X.Type()))
	if ir.IsPointer(element.X.Type()) {
		return own
	}
	return ir.Arith(ir.Add, elementNumber(element.X), own)
}

// tallyAtomics gives a part windows for the updates in code. A window has no more elements than the
// part has updates to make, so that clearing and applying it never costs more than it saves.
func (f *fork) tallyAtomics(code *ir.Block, updates, part, parts ir.Expr) {
	effects, scan := f.storage.Of(code), depend.NewScan(code, f.dependenceContext(code, &ir.VarSet{}))
	// Rivals are known by their expressions, so all are found before any statement changes.
	tallies := slices.DeleteFunc(findTallies(code), func(t *tally) bool { return !t.findRivals(code, effects) })
	var byteWindows []ir.Expr // the sizes that rivals may cut
	for _, t := range tallies {
		start, size := ir.Use(t.root), ir.Arith(ir.Min, updates, ir.LongConst(maxTallyElements))
		if !ir.IsPointer(t.root.Type) {
			if start = ir.Address(start); ir.IsSized(t.root.Type) {
				size = ir.Arith(ir.Min, size, ir.ElementCount(t.root.Type))
			}
		}
		if t.isByBytes() {
			size = ir.LongConst(byteValues)
		}
		size = t.avoidRivals(scan, start, size)
		mayBeCut := t.isByBytes() && !ir.IsConst(size, byteValues)
		if !t.canSettle(code) {
			continue
		}
		start = ir.Use(f.setup.Let(t.root.Name+"_start", ir.Cast(start, ir.PointerTo(t.elem))))
		window := ir.NewTemp(t.root.Name+"_window", &ir.Array{Elem: t.elem, Len: -1, Extent: f.setup.Let(t.root.Name+"_size", size)})
		size, reduction := window.Type.(*ir.Array).Length(), &ir.Reduction{Op: t.op}
		f.setup.Add(&ir.Decl{Var: window})
		reduction.Clear(f.setup, ir.Use(window))
		t.settleRivals(code, start, ir.Use(window), size)
		t.redirect(code, start, lower.AddressOf(window), size)
		if mayBeCut {
			byteWindows = append(byteWindows, size)
		}

		f.remarkOn(f.iterations.axes[0].Loop, "each thread gathers its updates of '%s', and applies them at the end", t.root.Name)
		// Each part starts at another place in the range that it used, so that they do not contend.
		zero := ir.LongConst(0)
		used := lower.Evaluate(f.report, ir.NewTemp("used", ir.Long), prim.TallyUsed, lower.AddressOf(window), size, ir.LongConst(ir.SizeOf(t.elem)))
		turn := f.report.Hold("turn", ir.Arith(ir.Div, ir.Arith(ir.Mul, used, ir.Cast(part, ir.Long)), parts))
		each := f.report.Count("count", zero, used)
		ahead := each.Body.Hold("ahead", ir.Arith(ir.Add, ir.Use(each.Var), turn))
		slot := each.Body.Hold("slot", ir.Choose(ir.Compare(ir.Lt, ahead, used), ahead, ir.Arith(ir.Sub, ahead, used)))
		t.apply(each.Body, start, ir.Use(window), slot)
	}
	if byteWindows != nil {
		addVersionForWholeWindows(code, byteWindows)
	}
}

// byteValues is the size of a window whose subscripts are bytes.
const byteValues = 256

// addVersionForWholeWindows gives code a copy for the usual case, where some sizes are byteValues and need no test.
func addVersionForWholeWindows(code *ir.Block, sizes []ir.Expr) {
	whole, constants := ir.Number(1, ir.Int), map[*ir.Var]ir.Expr{}
	for _, size := range sizes {
		constants[ir.VarOf(size)] = ir.LongConst(byteValues)
		whole = ir.Logical(ir.And, whole, ir.Compare(ir.Eq, size, ir.LongConst(byteValues)))
	}
	usual := ir.Clone(code)
	ir.Rewrite(usual, ir.Substitute(constants))
	code.Stmts = []ir.Stmt{&ir.If{Cond: whole, Then: usual, Else: ir.NewBlock(code.Stmts...)}}
}

// apply appends the atomic update that hands one slot's total, if it has any, to the target. It returns the block
// that runs in that case.
func (t *tally) apply(b *ir.Block, start, window, slot ir.Expr) *ir.Block {
	total, old := ir.At(window, slot), ir.NewTemp("old", t.elem)
	reduction := &ir.Reduction{Op: t.op}
	applied := b.When(ir.Truth(total))
	applied.Add(&ir.Atomic{Target: ir.At(start, slot), Old: old, New: reduction.Combine(ir.Use(old), total)})
	return applied
}

// tallies gives the primitive that applies each operator to a window.
var tallies = map[ir.Op]prim.ID{ir.Add: prim.TallyAdd, ir.BitOr: prim.TallyOr, ir.BitXor: prim.TallyXor}

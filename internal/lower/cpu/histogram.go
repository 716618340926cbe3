package cpu

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// PrivatizeHistograms gives each part its own copy of the first elements of what its atomic updates go to. The part
// applies that window to the real target when it ends. No bounds need be known, since an update that falls outside the
// window stays atomic.
//
//	for (i = begin; i < end; i++)        long window[size] = {0};
//	    atomic bins[at[i]] += 1;         for (i = begin; i < end; i++)
//	                                         if (at[i] < size) window[at[i]] += 1; else atomic bins[at[i]] += 1;
//	                                     for (k = 0; k < size; k++)
//	                                         if (window[k]) atomic bins[k] += window[k];
func (l *Lowering) PrivatizeHistograms() {
	for _, f := range l.forks {
		if !ir.Has[*ir.Atomic](f.code) {
			continue
		}
		ahead := ir.NewBlock()
		f.privatize(ahead)
		f.assemble()
		f.replaceLoop(append(ahead.Stmts, f.each)...)
	}
}

// maxWindow bounds the elements of a part's private copy, so that it stays in the cache.
const maxWindow = 1 << 16

// histogram is the atomic updates of one variable, or through one pointer, that nothing in a loop reads.
type histogram struct {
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
		op = e.Op
		if ir.VarOf(e.X) == s.Old && !ir.Mentions(e.Y, s.Old) {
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

// findHistograms returns nothing if any atomic operation or call in code might look at a running total.
func findHistograms(code *ir.Block) []*histogram {
	uses := map[*ir.Var]int{}
	ir.EachExpr(code, func(e ir.Expr) { uses[ir.VarOf(e)]++ })
	observed := false
	ir.Each(code, func(s *ir.Call) { observed = observed || !isPlainRoutine(s.Func) })
	var histograms []*histogram
	ir.Each(code, func(s *ir.Atomic) {
		op, amount := contribution(s)
		if amount == nil || uses[s.Old] > 1 {
			observed = true
			return
		}
		root := rootOfTarget(s)
		i := slices.IndexFunc(histograms, func(h *histogram) bool { return h.root == root })
		if i < 0 {
			i = len(histograms)
			h := &histogram{root: root, op: op, updates: map[*ir.Atomic]ir.Expr{}, elem: s.Target.Type()}
			histograms = append(histograms, h)
		}
		if h := histograms[i]; h.op == op && h.elem == s.Target.Type() {
			h.updates[s] = amount
		}
	})
	if observed {
		return nil
	}
	own := ir.Declared(code)
	return slices.DeleteFunc(histograms, func(h *histogram) bool {
		if h.root == nil || own.Has(h.root) || h.root.Quals&ir.Volatile != 0 {
			return true
		}
		hasOtherUses := uses[h.root] != len(h.updates)
		return hasOtherUses || !h.isDense() || ir.SizeOf(h.elem) > 8
	})
}

// isPlainRoutine reports whether all that a callee does can be seen in its own loads and stores.
func isPlainRoutine(f *ir.Func) bool {
	return f != nil && f.Body != nil && !ir.Has[*ir.Call](f.Body) && !ir.Has[*ir.Atomic](f.Body)
}

// rootOfTarget gives the variable that an update is to, or the pointer that it goes through; or nil.
func rootOfTarget(s *ir.Atomic) *ir.Var {
	whole := ir.Outermost(s.Target)
	if element, ok := whole.(*ir.Index); ok {
		return ir.VarOf(element.X)
	}
	return ir.VarOf(whole)
}

// isDense reports whether every target lies a whole number of elements from the start.
func (h *histogram) isDense() bool {
	whole := h.root.Type
	if ir.IsPointer(whole) {
		whole = ir.ElemOf(whole)
	}
	return ir.Innermost(whole) == h.elem
}

// redirect sends the updates to a window. Neighbouring ones are all computed before any is made, since the
// C compiler would read their operands afresh after each.
func (h *histogram) redirect(code *ir.Block, start, window, size ir.Expr, overflow access.Overflow) {
	out, waiting := ir.NewBlock(), []ir.Stmt(nil)
	var leader, leadingSlot ir.Expr // the last of those waiting that is no fixed distance from the one before
	for _, s := range code.Stmts {
		update := s
		for block, ok := update.(*ir.Block); ok && len(block.Stmts) == 1; block, ok = update.(*ir.Block) {
			update = block.Stmts[0]
		}
		atomic, _ := update.(*ir.Atomic)
		if h.updates[atomic] == nil {
			for _, inner := range ir.Blocks(s) {
				h.redirect(inner, start, window, size, overflow)
			}
			out.Add(append(waiting, s)...)
			waiting, leader = nil, nil
			continue
		}
		number, distance, follows := elementNumber(atomic.Target), int64(0), false
		if leader != nil {
			distance, follows = access.Difference(number, leader, overflow)
		}
		if !follows {
			leader, leadingSlot, distance = number, out.Hold("slot", number), 0
		}
		slot := ir.Arith(ir.Add, leadingSlot, ir.LongConst(distance))
		amount := out.Hold("amount", ir.Cast(h.updates[atomic], h.elem))
		call := lower.Call(histograms[h.op], start, window, size, slot, amount)
		call.Origin = atomic.Origin
		waiting = append(waiting, call)
	}
	code.Stmts = slices.Concat(out.Stmts, waiting)
}

// isByBytes reports whether every subscript is a byte, so that the C compiler can drop the test of a window's bounds.
func (h *histogram) isByBytes() bool {
	for update := range h.updates {
		element, ok := update.Target.(*ir.Index)
		if !ok || ir.VarOf(element.X) == nil || ir.SizeOf(ir.Unconverted(element.I).Type()) > 1 {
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

// privatize gives a part windows for the histograms of its code. It appends to ahead what the caller must compute.
func (f *fork) privatize(ahead *ir.Block) {
	histograms := findHistograms(f.code)
	if len(histograms) == 0 {
		return
	}
	effects := f.storage.Of(f.code)
	scan := depend.NewScan(f.code, f.dependenceContext(f.code, &ir.VarSet{}))
	// Rivals are known by their expressions, so all are found before any statement changes.
	histograms = slices.DeleteFunc(histograms, func(h *histogram) bool { return !h.findRivals(f.code, effects) })
	updates := ahead.Hold("updates", f.updatesPerPart())
	var byteWindows []ir.Expr // the sizes that rivals may cut
	for _, h := range histograms {
		size := h.avoidRivals(scan, h.start(), h.windowSize(updates))
		if !h.canSettle(f.code) {
			continue
		}
		held := f.addWindow(h, size)
		if h.isByBytes() && !ir.IsConst(size, byteValues) {
			byteWindows = append(byteWindows, held)
		}
		f.remarkOn(f.loop, "each thread gathers its updates of '%s', and applies them at the end", h.root.Name)
	}
	if byteWindows != nil {
		addVersionForWholeWindows(f.code, byteWindows)
	}
}

// updatesPerPart bounds the atomic updates that a part makes, by its work.
func (f *fork) updatesPerPart() ir.Expr {
	parts := ir.Arith(ir.Max, f.each.Limit, ir.LongConst(1))
	cost := ir.Arith(ir.Mul, parts, ir.LongConst(f.processor.Operations.Atomic))
	each := ir.Arith(ir.Div, f.work(), ir.Cast(cost, ir.Double))
	return ir.Cast(ir.Arith(ir.Min, each, ir.Number(maxWindow, ir.Double)), ir.Long)
}

// start gives the address of the target.
func (h *histogram) start() ir.Expr {
	if ir.IsPointer(h.root.Type) {
		return ir.Use(h.root)
	}
	return ir.Address(ir.Use(h.root))
}

// windowSize gives no more elements than the part has updates to make, so that clearing and applying the window never
// costs more than it saves.
func (h *histogram) windowSize(updates ir.Expr) ir.Expr {
	if h.isByBytes() {
		return ir.LongConst(byteValues)
	}
	size := ir.Arith(ir.Min, updates, ir.LongConst(maxWindow))
	if !ir.IsPointer(h.root.Type) && ir.IsSized(h.root.Type) {
		return ir.Arith(ir.Min, size, ir.ElementCount(h.root.Type))
	}
	return size
}

// addWindow makes a part clear a window, update it, and apply it. It returns the variable that holds the size.
func (f *fork) addWindow(h *histogram, size ir.Expr) ir.Expr {
	start := ir.Use(f.setup.Let(h.root.Name+"_start", ir.Cast(h.start(), ir.PointerTo(h.elem))))
	extent := f.setup.Let(h.root.Name+"_size", size)
	array := &ir.Array{Elem: h.elem, Len: -1, Extent: extent}
	window := ir.NewTemp(h.root.Name+"_window", array)
	size = array.Length()
	f.setup.Add(&ir.Decl{Var: window})
	(&ir.Reduction{Op: h.op}).Clear(f.setup, ir.Use(window))
	h.settleRivals(f.code, start, ir.Use(window), size)
	h.redirect(f.code, start, lower.AddressOf(window), size, access.OverflowIn(f.Program.Unit))

	// Each part starts at another place in the range that it used, so that they do not contend.
	used := ir.Use(ir.NewTemp("used", ir.Long))
	lower.Evaluate(f.report, ir.VarOf(used), prim.TallyUsed, lower.AddressOf(window), size, ir.LongConst(ir.SizeOf(h.elem)))
	number := ir.Cast(ir.Use(f.each.Var), ir.Long)
	turn := f.report.Hold("turn", ir.Arith(ir.Div, ir.Arith(ir.Mul, used, number), f.each.Limit))
	each := f.report.Count("count", ir.LongConst(0), used)
	ahead := each.Body.Hold("ahead", ir.Arith(ir.Add, ir.Use(each.Var), turn))
	slot := each.Body.Hold("slot", ir.Choose(ir.Compare(ir.Lt, ahead, used), ahead, ir.Arith(ir.Sub, ahead, used)))
	h.apply(each.Body, start, ir.Use(window), slot)
	return size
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
	usual := ir.CloneWith(code, constants)
	code.Stmts = []ir.Stmt{&ir.If{Cond: whole, Then: usual, Else: ir.NewBlock(code.Stmts...)}}
}

// apply appends the atomic update that hands one slot's total, if it has any, to the target. It returns the block
// that runs in that case.
func (h *histogram) apply(b *ir.Block, start, window, slot ir.Expr) *ir.Block {
	total, old := ir.At(window, slot), ir.NewTemp("old", h.elem)
	reduction := &ir.Reduction{Op: h.op}
	applied := b.When(ir.Truth(total))
	applied.Add(&ir.Atomic{Target: ir.At(start, slot), Old: old, New: reduction.Combine(ir.Use(old), total)})
	return applied
}

// histograms gives the primitive that applies each operator to a window.
var histograms = map[ir.Op]prim.ID{ir.Add: prim.TallyAdd, ir.BitOr: prim.TallyOr, ir.BitXor: prim.TallyXor}

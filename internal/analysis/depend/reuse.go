package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// Reuse is a scan of a loop, for the question whether its iterations use a variable as scratch space: whether each
// stores all that it reads there.
//
// It follows the body in order, with the pieces of the variable that are sure to have been stored. In
//
//	c[0] = ...;
//	for (k = 1; k < n; k++) c[k] = f(c[k - 1]);
//
// the read is covered by the first store where k is 1, and otherwise by the loop's own earlier iterations.
type Reuse struct {
	*Scan
}

// NewReuse scans a loop, or for [Reuse.ReadsOnlyItsOwn] any code. The fewer calls it has, the more can be told.
func NewReuse(loop ir.Stmt, context Context) Reuse {
	first := NewScan(loop, context)
	var changing ir.VarSet
	for base, accesses := range first.byBase {
		isOpen := !base.Named || base.Root.Storage == ir.Global
		if first.Obstacle != "" && isOpen || first.mayBeWritten(accesses) {
			changing.Add(base.Root)
		}
	}
	context.Unstable = func(b *Base) bool { return b.Root == nil || changing.Has(b.Root) || first.declared.Has(b.Root) }
	context.Remembers = true
	return Reuse{NewScan(loop, context)}
}

// closeStrides supposes that the elements of each row are neighbours. That keeps subscripts linear, and changes
// nothing about which elements are the same.
func (s *Scan) closeStrides() {
	for _, v := range ir.Free(s.code).List {
		for array, ok := v.Type.(*ir.Array); ok; array, ok = array.Elem.(*ir.Array) {
			if array.Stride != nil && !ir.IsArray(array.Elem) {
				s.values[array.Stride] = value{integer: poly.Constant(1)}
			}
		}
	}
}

// mayBeWritten reports whether the code may write what some accesses to one base touch, by any name.
func (s *Scan) mayBeWritten(accesses []*Access) bool {
	for _, group := range s.byBase {
		if slices.ContainsFunc(group, isWrite) && s.mayShare(accesses, group) {
			return true
		}
	}
	return false
}

func (s *Scan) mayShare(x, y []*Access) bool {
	isApart := func(b *Base) bool { return b.Named && b.Root.HasOnlyItsName() && !s.strayed[b] }
	if x[0].Base != y[0].Base && (isApart(x[0].Base) || isApart(y[0].Base)) {
		return false
	}
	return x[0].Base == y[0].Base || !distinct(x[0].Base, y[0].Base) && !s.typesDiffer(x, y)
}

// Of lists the accesses to a variable's own bytes.
func (r Reuse) Of(v *ir.Var) []*Access { return r.byBase[r.bases[v]] }

// HasStrayed reports whether a variable's address has gone where the scan cannot follow it.
func (r Reuse) HasStrayed(v *ir.Var) bool { return r.strayed[r.bases[v]] }

// HasOtherName reports whether an access that the scan has not traced to a variable may touch it.
func (r Reuse) HasOtherName(v *ir.Var) bool {
	own := r.Of(v)
	if v.HasOnlyItsName() { // the caller knows of the pointers that device code has made
		own = nil
	}
	for base, group := range r.byBase {
		isLost := base.isUnknown() && r.HasStrayed(v)
		if base != r.bases[v] && (isLost || own != nil && r.mayShare(own, group)) {
			return true
		}
	}
	return false
}

// IsUniform reports whether a write stores the same value in every iteration.
func (a *Access) IsUniform() bool { return a.uniform }

// IsGuarded reports whether an access is made only under some condition.
func (a *Access) IsGuarded() bool { return a.known.conditional || a.known.vague }

// Definition is what the iterations of a loop do with one variable.
type Definition struct {
	// First is set if each stores whatever it reads of what any stores. The rest holds only then.
	First bool
	// ReadsOld is set if they may also read parts that none stores.
	ReadsOld bool
	// Always is set if each stores all that any stores.
	Always bool
}

// Define examines the body of the scanned loop, or of one that is tightly nested in it.
func (r Reuse) Define(body *ir.Block, v *ir.Var) Definition {
	if r.Irregular || r.Of(v) == nil || r.HasOtherName(v) || r.Obstacle != "" && r.HasStrayed(v) {
		return Definition{}
	}
	w := &definer{Scan: r.Scan, base: r.bases[v], exports: map[*ir.For][]*piece{}, jumps: map[*ir.Label]stored{}}
	w.checks = true
	w.whole = r.pieces(nil, v.Type, nil)
	end := w.block(body, stored{})
	if w.exposed {
		return Definition{}
	}
	// What depends on the iteration says nothing of the others.
	same := slices.DeleteFunc(slices.Clone(end.pieces), func(p *piece) bool {
		return p.has(func(id rune) bool { return r.varies(id) && !isCopy(id) })
	})
	always := !slices.ContainsFunc(r.Of(v), func(a *Access) bool { return a.Write && !w.covers(same, a) })
	return Definition{First: true, ReadsOld: w.readsOld, Always: always}
}

// ReadsOnlyItsOwn reports whether the scanned code stores whatever it reads of an array, or of a pointer's target, that
// has no other name. It gives up on large code.
func (r Reuse) ReadsOnlyItsOwn(v *ir.Var) bool {
	const mostAccesses = 200
	base := r.baseOf(v)
	if base == nil || r.Obstacle != "" || r.strayed[base] || len(r.byBase[base]) > mostAccesses {
		return false
	}
	w := &definer{Scan: r.Scan, base: base, exports: map[*ir.For][]*piece{}, jumps: map[*ir.Label]stored{}, checks: true}
	if base.Named {
		w.whole = r.pieces(nil, v.Type, nil)
	}
	w.stmt(r.code, stored{})
	return !w.exposed && !w.readsOld
}

// stored is what is sure to have been stored on the way to a point.
type stored struct {
	pieces      []*piece
	unreachable bool
}

func (s stored) with(more ...*piece) stored {
	s.pieces = slices.Concat(s.pieces, more)
	return s
}

// definer follows the accesses to one base.
type definer struct {
	*Scan
	base  *Base
	whole []*piece
	// exports holds what each loop stores, and jumps what has been stored on the way to each label ahead.
	exports map[*ir.For][]*piece
	jumps   map[*ir.Label]stored
	// checks is set while reads matter, and exposed once one may find a value from another iteration.
	checks, exposed bool
	// readsOld is set once one may find a value from before the loop.
	readsOld bool
}

func (w *definer) block(b *ir.Block, now stored) stored {
	for _, s := range b.Stmts {
		now = w.stmt(s, now)
	}
	return now
}

func (w *definer) stmt(stmt ir.Stmt, now stored) stored {
	now = w.ownAccesses(stmt, now)
	switch s := stmt.(type) {
	case *ir.Block:
		return w.block(s, now)
	case *ir.If:
		return w.join(w.block(s.Then, now), w.block(s.Else, now), w.facts[s.Then], w.facts[s.Else])
	case *ir.For:
		return w.loop(s, now)
	case *ir.While:
		w.block(s.Body, now)
	case *ir.Switch:
		for _, c := range s.Cases {
			w.jumps[c.Label] = now
		}
		end := now
		if s.Default != nil {
			w.jumps[s.Default] = now
			end.unreachable = true
		}
		return w.join(w.block(s.Body, stored{unreachable: true}), end, nil, nil)
	case *ir.Goto:
		w.jumps[s.Target] = w.arrive(s.Target, now)
		return stored{unreachable: true}
	case *ir.Label:
		now = w.arrive(s, now)
		delete(w.jumps, s)
	}
	return now
}

func (w *definer) arrive(label *ir.Label, now stored) stored {
	if earlier, ok := w.jumps[label]; ok {
		return w.join(earlier, now, nil, nil)
	}
	return now
}

// ownAccesses follows those of a statement that are not in the blocks inside it.
func (w *definer) ownAccesses(stmt ir.Stmt, now stored) stored {
	inner := map[*Access]bool{}
	for _, block := range ir.Blocks(stmt) {
		for _, a := range w.AccessesOf(block) {
			if a.Base == w.base {
				inner[a] = true
			}
		}
	}
	_, isCall := stmt.(*ir.Call)
	for _, a := range w.AccessesOf(stmt) {
		switch {
		case a.Base != w.base || inner[a]:
		case a.Write && !isCall && !a.Atomic && !isBitField(a.Place):
			if size, known := w.sizeOf(a.Place.Type()); known {
				now = now.with(&piece{start: a.bytes, size: size})
			}
		case !w.checks || w.exposed || now.unreachable:
		case a.Atomic:
			w.exposed = true
		case !w.covers(now.pieces, a):
			w.readsOld = true
			w.exposed = a.Write || a.Unbounded || !w.coversWhereWritten(now.pieces, a)
		}
	}
	return now
}

// covers reports whether some pieces hold all that an access touches.
func (w *definer) covers(pieces []*piece, a *Access) bool {
	facts := w.factsAt(a)
	if !a.Unbounded && w.coversAll(pieces, w.pieces(a.bytes, a.Place.Type(), nil), facts) {
		return true
	}
	return w.coversAll(pieces, w.whole, facts)
}

// factsAt gives what holds where an access is made. The language promises that it stays within its variable.
func (w *definer) factsAt(a *Access) []poly.Poly {
	facts := slices.Concat(boundFacts(a.loops), a.known.facts)
	if size, known := w.sizeOf(w.base.Root.Type); known && !a.Unbounded && w.base.Named {
		facts = append(facts, a.bytes, size.Minus(a.bytes).Shift(-1))
	}
	return facts
}

// coversWhereWritten is covers for only those parts of a read that some iteration may write.
func (w *definer) coversWhereWritten(pieces []*piece, read *Access) bool {
	uses := w.pieces(read.bytes, read.Place.Type(), nil)
	for _, write := range w.byBase[w.base] {
		size, known := w.sizeOf(write.Place.Type())
		if !write.Write {
			continue
		} else if !known || write.Unbounded || uses == nil {
			return false
		}
		facts, start := w.factsAt(read), w.second(write.bytes)
		for _, fact := range w.factsAt(write) {
			facts = append(facts, w.second(fact))
		}
		for _, use := range uses {
			overlap := []poly.Poly{
				start.Plus(size).Minus(use.start).Shift(-1),
				use.start.Plus(use.size).Minus(start).Shift(-1),
			}
			if !w.coversAll(pieces, []*piece{use.provided(overlap)}, facts) {
				return false
			}
		}
	}
	return true
}

func (w *definer) loop(s *ir.For, now stored) stored {
	l := w.counted[s]
	if l == nil || l.step != nil {
		w.block(s.Body, now)
		return now
	}
	exports, known := w.exports[s]
	if !known {
		inner := &definer{Scan: w.Scan, base: w.base, exports: w.exports, jumps: map[*ir.Label]stored{}}
		born := firstSymbol + 2*rune(w.traces[s].symbols)
		differs := func(id rune) bool { return id >= born && id != l.index.Lone() && w.varies(id) && !isCopy(id) }
		exports = slices.DeleteFunc(inner.block(s.Body, stored{}).pieces, func(p *piece) bool { return p.has(differs) })
		w.exports[s] = exports
	}
	var earlier, all []*piece
	for _, p := range exports {
		earlier = append(earlier, p.over(l, l.index.Shift(-1), nil))
		if l.exact {
			all = append(all, p.over(l, l.high, l.extra))
		}
	}
	if !s.Ascends() && l.span == nil && l.extra == nil { // its symbol is the index itself, which falls
		for i, p := range exports {
			earlier[i] = p.over(&loop{index: l.index, low: l.index.Shift(1)}, l.high, nil)
		}
	}
	if w.checks || !l.exact {
		w.block(s.Body, now.with(earlier...))
	}
	return now.with(all...)
}

// join gives what is stored where two paths meet, given what holds on each, if that is known.
func (w *definer) join(x, y stored, xFacts, yFacts []poly.Poly) stored {
	switch {
	case x.unreachable:
		return y
	case y.unreachable:
		return x
	}
	var both stored
	// If the paths exclude each other, then the facts of one tell that it was taken.
	exclusive := xFacts != nil && (system{naturals: slices.Concat(xFacts, yFacts)}).impossible()
	keep := func(own, other []*piece, ownFacts, otherFacts []poly.Poly) {
		for _, p := range own {
			switch {
			case slices.Contains(both.pieces, p):
			case slices.Contains(other, p) || w.coversAll(other, []*piece{p.asUse()}, otherFacts):
				both.pieces = append(both.pieces, p)
			case exclusive:
				taken := slices.DeleteFunc(slices.Clone(ownFacts), func(fact poly.Poly) bool {
					isSame := func(common poly.Poly) bool { return slices.Equal(fact, common) }
					return slices.ContainsFunc(otherFacts, isSame)
				})
				both.pieces = append(both.pieces, p.provided(taken))
			}
		}
	}
	keep(x.pieces, y.pieces, xFacts, yFacts)
	keep(y.pieces, x.pieces, yFacts, xFacts)
	return both
}

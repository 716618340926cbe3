package simd

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
)

// MarkPromotions marks the loops in which [nest.promote] has something to do, and ahead of which a test can show that
// their arrays are apart. The forms that are offered for such a loop then count on it.
func (c *Code) MarkPromotions() {
	c.eachOuterLoop(func(loop *ir.For) {
		if !c.cpu().updatesInPlace(loop.Body) {
			return
		}
		n, why := c.cpu().prepare(loop)
		loop.Plan.Promotes = why == "" && n.promote() && c.apartTest(loop) != nil
	})
}

// updatesInPlace makes the cheap test: that some long loop stores to a place which does not name its index.
func (cpu machine) updatesInPlace(code *ir.Block) (found bool) {
	ir.Each(code, func(loop *ir.For) {
		for _, s := range loop.Body.Stmts {
			if u, ok := updateBy(s); ok && ir.VarOf(u.place) == nil && !ir.Mentions(u.place, loop.Var) {
				found = found || cpu.isLong(loop)
			}
		}
	})
	return found
}

// An update is a statement that stores to a place: always, or else just when that gives it a new extreme.
type update struct {
	stmt         ir.Stmt
	place, value ir.Expr
	// extreme is Min for `if (value < place) place = value`, and likewise Max. It counts only with isExtreme.
	extreme   ir.Op
	isExtreme bool
}

func updateBy(s ir.Stmt) (u update, ok bool) {
	if store, ok := s.(*ir.Assign); ok {
		return update{stmt: s, place: store.Target, value: store.Value}, true
	}
	branch, ok := s.(*ir.If)
	if !ok || len(branch.Then.Stmts) != 1 || len(branch.Else.Stmts) != 0 {
		return u, false
	}
	store, ok := branch.Then.Stmts[0].(*ir.Assign)
	if !ok {
		return u, false
	}
	choice := &ir.Select{Cond: branch.Cond, Then: store.Value, Else: store.Target}
	if extreme, ok := asExtreme(choice).(*ir.Binary); ok {
		return update{s, store.Target, store.Value, extreme.Op, true}, true
	}
	return u, false
}

// promote keeps in variables the elements that inner loops update in every iteration, and reports whether there were
// any. That is right only where different bases do not overlap.
//
//	for k = 0; k < n                    if (0 < n)
//	    c[i] += a[k]                        t = c[i]
//	                                        for k = 0; k < n
//	                                            t += a[k]
//	                                        c[i] = t
func (n *nest) promote() bool {
	ir.Transform(n.loop.Body, func(s ir.Stmt) ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok {
			return nil
		}
		updates := n.promotable(loop)
		if updates == nil {
			return nil
		}
		n.promoted = updates[0].place
		return promoted(loop, updates)
	})
	if n.promoted != nil {
		n.classify()
	}
	return n.promoted != nil
}

func promoted(loop *ir.For, updates []update) ir.Stmt {
	declarations, loads, stores := ir.NewBlock(), ir.NewBlock(), ir.NewBlock()
	enters := entersTest(loop)
	for _, u := range updates {
		held := ir.NewTemp(ir.RootOf(u.place).Name, u.place.Type())
		declarations.Add(&ir.Decl{Var: held})
		loads.Set(ir.Use(held), u.place)
		storing := stores
		if u.isExtreme { // the loop may store nothing, as to memory that is read-only
			storing = stores.When(isBeyond(u.extreme, ir.Use(held), u.place))
			loop.Body.Stmts[slices.Index(loop.Body.Stmts, u.stmt)] = withoutBranch(u.stmt)
		}
		storing.Set(u.place, ir.Use(held))
		replacePlace(loop.Body, u.place, ir.Use(held))
	}
	whole := ir.NewBlock(slices.Concat(declarations.Stmts, loads.Stmts, []ir.Stmt{loop}, stores.Stmts)...)
	return &ir.If{Cond: enters, Then: whole, Else: ir.NewBlock()}
}

// withoutBranch turns `if (value < place) place = value` into `place = min(value, place)`.
func withoutBranch(s ir.Stmt) ir.Stmt {
	u, _ := updateBy(s)
	value := ir.Arith(u.extreme, u.value, u.place)
	return &ir.Assign{Origin: ir.Origin{Pos: s.Position()}, Target: u.place, Value: value}
}

// isBeyond tests that x is less than y for Min, or greater for Max.
func isBeyond(extreme ir.Op, x, y ir.Expr) ir.Expr {
	if extreme == ir.Min {
		return ir.Compare(ir.Lt, x, y)
	}
	return ir.Compare(ir.Gt, x, y)
}

func entersTest(loop *ir.For) ir.Expr {
	return ir.Compare(loop.Cmp, ir.Cast(loop.Start, loop.Limit.Type()), loop.Limit)
}

// promotable lists, one for each place, the updates that a loop could make in a variable.
func (n *nest) promotable(loop *ir.For) (updates []update) {
	if !n.cpu.isLong(loop) {
		return nil
	}
	stores := n.stores(loop.Body)
	storesIntegers := slices.ContainsFunc(stores, func(e ir.Expr) bool { return !ir.IsReal(e.Type()) })
	if storesIntegers && readsMemory(loop.Limit) {
		return nil
	}
	moving := access.MotionOf(loop, n.cpu.overflow)
	for _, s := range loop.Body.Stmts {
		u, ok := updateBy(s)
		if !ok || ir.VarOf(u.place) != nil || !slices.Contains(stores, u.place) {
			continue
		}
		mayMove := n.mayChangeSubscript(loop, u.place)
		eachSubscript(u.place, func(e ir.Expr) { mayMove = mayMove || moving.Moves(e) })
		isListed := slices.ContainsFunc(updates, func(other update) bool { return ir.Equal(other.place, u.place) })
		if !mayMove && !isListed && n.isOnlyWayTo(u, loop) {
			updates = append(updates, u)
		}
	}
	return updates
}

// mayChangeSubscript reports whether a place's subscripts read memory while a loop stores something other than reals.
func (n *nest) mayChangeSubscript(loop *ir.For, place ir.Expr) bool {
	reads, storesIntegers := false, false
	eachSubscript(place, func(e ir.Expr) { reads = reads || readsMemory(e) })
	eachAccess(loop.Body, func(other ir.Expr, writes bool) {
		storesIntegers = storesIntegers || writes && !ir.IsReal(other.Type())
	})
	return reads && storesIntegers
}

// isOnlyWayTo reports whether a loop reaches an update's place by no other spelling. An extreme must be its only store.
func (n *nest) isOnlyWayTo(u update, loop *ir.For) bool {
	alone, stores := true, 0
	eachAccess(loop.Body, func(place ir.Expr, writes bool) {
		isSame := ir.Equal(place, u.place)
		alone = alone && (isSame || !n.mayMeet(place, u.place))
		if isSame && writes {
			stores++
		}
	})
	return alone && (stores == 1 || !u.isExtreme)
}

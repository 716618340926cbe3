package simd

import (
	"maps"
	"slices"

	"gangway/internal/ir"
)

// A search is a loop that does nothing until a test holds, and then leaves. Its iterations must keep their order, but
// vectors can pass over those in which the test fails:
//
//	for i = 0; i < n                    next = 0
//	    if (a[i] > x) break             while (next + 4 < n && !any(a[next ...] > x))
//	                                        next += 4
//	                                    for i = next; i < n
//	                                        if (a[i] > x) break
//
// The data may end where the search does, whatever n says. So a vector never reaches into a page of memory that its
// first lane is not in.
type search struct {
	// nest has the search's bounds, and an index of its own. Its body is a branch on the test.
	*nest
	test ir.Expr
	// reads lists the places in the test that move with the index.
	reads []ir.Expr
	// changed holds the index and the other scalars that the user's loop assigns.
	changed []*ir.Var
}

// findSearch gives the search that a statement is, if vectors can run it; or nil.
func (cpu machine) findSearch(s ir.Stmt) *search {
	var head *ir.For
	var test ir.Expr
	values := map[*ir.Var]ir.Expr{}
	switch loop := s.(type) {
	case *ir.For:
		head, test = loop, exitTest(loop.Body, values)
	case *ir.While:
		head, test = countingWhile(loop)
	}
	if test == nil || !suitsSearch(head) || obstacleInValue(test, &ir.VarSet{}) != "" || !readsOnlyWhatItMust(test) {
		return nil
	}
	found := &search{changed: []*ir.Var{head.Var}}
	// These are in terms of the values with which an iteration starts, so a scalar that they use is carried.
	computed := append(slices.Collect(maps.Values(values)), test, head.Limit)
	for v := range values {
		if v == head.Var || slices.ContainsFunc(computed, func(e ir.Expr) bool { return ir.Mentions(e, v) }) {
			return nil
		}
		found.changed = append(found.changed, v)
	}
	next := head.Var.Twin()
	found.test = ir.Replace(test, ir.Substitute(map[*ir.Var]ir.Expr{head.Var: ir.Use(next)}))
	loop := &ir.For{Var: next, Start: head.Start, Cmp: head.Cmp, Limit: head.Limit, Step: head.Step, Body: ir.NewBlock()}
	loop.Pos = s.Position()
	loop.Body.When(found.test)
	found.nest = &nest{cpu: cpu, loop: loop}
	found.findShapes()
	eachRead(found.test, func(place ir.Expr) {
		if ir.VarOf(place) == nil && found.varies(place) {
			found.reads = append(found.reads, place)
		}
	})
	isApart := func(place ir.Expr) bool { return found.layoutOf(place, found.lanes(&ir.VarSet{})) != adjacent }
	if found.reads == nil || slices.ContainsFunc(found.reads, isApart) {
		return nil
	}
	return found
}

func suitsSearch(head *ir.For) bool {
	const leastTrips = 16
	trips, fixed := ir.ConstOf(head.Trips())
	index := head.Var.Type
	return head.Plan == nil && (!fixed || trips >= leastTrips) && ir.IsConst(head.Step, 1) && (head.Cmp == ir.Lt || head.Cmp == ir.Le) &&
		ir.IsInteger(index) && ir.IsInteger(head.Limit.Type()) && ir.SizeOf(index) >= 4 && hasLanes(index) &&
		!ir.Mentions(head.Limit, head.Var) && obstacleInValue(head.Limit, &ir.VarSet{}) == ""
}

// exitTest gives the condition on which a body leaves its loop, if all that it does otherwise is to assign scalars
// first; or nil. It records their values, which it puts into the condition.
func exitTest(body *ir.Block, values map[*ir.Var]ir.Expr) ir.Expr {
	isLabel := func(s ir.Stmt) bool { _, ok := s.(*ir.Label); return ok }
	stmts := body.Stmts
	for len(stmts) > 0 && isLabel(stmts[len(stmts)-1]) {
		stmts = stmts[:len(stmts)-1]
	}
	for i, stmt := range stmts {
		var target *ir.Var
		var value ir.Expr
		switch s := stmt.(type) {
		case *ir.Decl:
			target, value = s.Var, s.Init
		case *ir.Assign:
			target, value = ir.VarOf(s.Target), s.Value
		case *ir.If:
			if i == len(stmts)-1 && len(s.Else.Stmts) == 0 && ir.Escape(body) != nil && alwaysLeaves(s.Then) {
				return ir.Replace(s.Cond, ir.Substitute(values))
			}
		}
		if target == nil || value == nil || !ir.IsScalar(target.Type) {
			return nil
		}
		values[target] = ir.Replace(value, ir.Substitute(values))
		if size(values[target]) > maxPropagated || ir.Contains(values[target], isSpecial) {
			return nil
		}
	}
	return nil
}

func isSpecial(e ir.Expr) bool { return ir.QualsOf(e)&(ir.Volatile|ir.AtomicQual) != 0 }

func alwaysLeaves(arm *ir.Block) bool {
	_, returns := lastOf(arm).(*ir.Return)
	return returns || endsInJump(arm)
}

// countingWhile reads `while (i < n && staying) i = i + 1` as the head of a loop and a test for leaving it. Both are
// nil for any other loop.
func countingWhile(loop *ir.While) (head *ir.For, test ir.Expr) {
	both, isBinary := loop.Cond.(*ir.Binary)
	advance, _ := onlyStmt(loop.Body).(*ir.Assign)
	if !isBinary || both.Op != ir.And || advance == nil || ir.VarOf(advance.Target) == nil {
		return nil, nil
	}
	index := advance.Target
	bound, isBinary := both.X.(*ir.Binary)
	if !isBinary || !ir.IsInteger(index.Type()) || !ir.Equal(bound.X, index) ||
		!ir.Equal(advance.Value, ir.Arith(ir.Add, index, ir.Number(1, index.Type()))) {
		return nil, nil
	}
	head = &ir.For{Var: ir.VarOf(index), Start: index, Cmp: bound.Op, Limit: bound.Y, Step: ir.LongConst(1)}
	return head, ir.Apply(ir.Not, both.Y)
}

// onlyStmt gives the one statement in a block, however many blocks are around it; or nil.
func onlyStmt(b *ir.Block) ir.Stmt {
	if len(b.Stmts) != 1 {
		return nil
	} else if inner, isBlock := b.Stmts[0].(*ir.Block); isBlock {
		return onlyStmt(inner)
	}
	return b.Stmts[0]
}

// readsOnlyWhatItMust reports whether lanes past the end of a search can evaluate its test. They can if it divides no
// integers, and reads nothing that the first lane might not. Nor may it call the library, whose vectors round otherwise.
func readsOnlyWhatItMust(test ir.Expr) bool {
	var sure []ir.Expr
	var evaluate func(e ir.Expr)
	evaluate = func(e ir.Expr) {
		if binary, isBinary := e.(*ir.Binary); isBinary && (binary.Op == ir.And || binary.Op == ir.Or) {
			evaluate(binary.X)
		} else if choice, isChoice := e.(*ir.Select); isChoice {
			evaluate(choice.Cond)
		} else if ir.IsPlace(e) {
			sure = append(sure, e)
			eachSubscript(e, evaluate)
		} else if _, isAddress := e.(*ir.AddressOf); !isAddress {
			ir.Operands(e, evaluate)
		}
	}
	evaluate(test)
	safe := true
	eachRead(test, func(place ir.Expr) {
		isSure := slices.ContainsFunc(sure, func(e ir.Expr) bool { return ir.Equal(e, place) })
		safe = safe && (isSure || ir.VarOf(place) != nil)
	})
	return safe && !ir.Contains(test, func(e ir.Expr) bool {
		_, isIntrinsic := e.(*ir.Intrinsic)
		return dividesIntegers(e) || isIntrinsic && !isExactInVectors(e)
	})
}

// passOver gives a search's loop with the vectors ahead of it, or nil if s is no such loop.
func (c *Code) passOver(s ir.Stmt) ir.Stmt {
	found := c.cpu().findSearch(s)
	if found == nil || slices.ContainsFunc(found.changed, func(v *ir.Var) bool { return !c.Dependences().InRegister(v) }) {
		return nil
	}
	next := found.loop.Var
	whole := ir.NewBlock(&ir.Decl{Var: next, Init: found.loop.Start})
	found.loop.Start = ir.Use(next)
	found.write(whole.When(Available))
	if loop, isCounted := s.(*ir.For); isCounted {
		loop.Start = ir.Use(next)
	} else {
		whole.Set(ir.Use(found.changed[0]), ir.Use(next))
	}
	whole.Add(s)
	c.remark(found.loop, "searched with vectors of %d lanes", found.widthOf().count)
	return whole
}

// write appends the code that advances the index. It leaves at least one iteration, for the last values of scalars.
func (s *search) write(b *ir.Block) {
	var dense ir.VarSet
	v := newVectorizer(s.nest, s.widthOf(), &dense)
	left, next := ir.Use(b.Let("left", s.loop.Trips())), ir.Use(s.loop.Var)
	advanceUnless := func(b *ir.Block, found ir.Expr, count int64) {
		choice := &ir.If{Cond: found, Then: ir.NewBlock(), Else: ir.NewBlock()}
		choice.Then.Set(left, ir.LongConst(0))
		choice.Else.Set(next, ir.Arith(ir.Add, next, ir.Number(count, next.Type())))
		choice.Else.Set(left, ir.Arith(ir.Sub, left, ir.LongConst(count)))
		b.Add(choice)
	}
	step := &ir.If{Cond: s.staysInPages(v.width), Then: ir.NewBlock(), Else: ir.NewBlock()}
	v.out = step.Then
	advanceUnless(step.Then, isAny(v.truth(s.test)), v.width.count)
	advanceUnless(step.Else, s.test, 1)
	goesOn := andDense(ir.Compare(ir.Gt, left, ir.LongConst(v.width.count)), &dense)
	b.Add(&ir.While{Cond: goesOn, Body: ir.NewBlock(step)})
}

// staysInPages tests that no read of a vector crosses from one page of memory into the next.
func (s *search) staysInPages(w width) ir.Expr {
	page := s.cpu.Memory.PageBytes
	all := ir.Number(1, ir.Int)
	for _, place := range s.reads {
		offset := ir.Arith(ir.BitAnd, ir.Cast(ir.Address(place), ir.Long), ir.LongConst(page-1))
		fits := ir.Compare(ir.Le, offset, ir.LongConst(page-w.count*ir.SizeOf(place.Type())))
		all = ir.Logical(ir.And, all, fits)
	}
	return all
}

package simd

import (
	"slices"

	"gangway/internal/ir"
)

// spellOut moves declarations to the start of their blocks, leaving assignments, and copies aggregates
// one scalar at a time. It drops what the plans of inner loops say about variables that will be renamed.
func spellOut(body *ir.Block) {
	var declarations, rest []ir.Stmt
	for _, s := range body.Stmts {
		copies := &ir.Block{Origin: ir.Origin{Pos: s.Position()}}
		switch s := s.(type) {
		case *ir.Decl:
			declarations = append(declarations, &ir.Decl{Var: s.Var})
			if s.Zero {
				zero := func(b *ir.Block, x, _ ir.Expr) { b.Set(x, ir.Number(0, x.Type())) }
				ir.EachScalar(copies, ir.Use(s.Var), ir.Use(s.Var), zero)
			} else if s.Init != nil {
				ir.EachScalar(copies, ir.Use(s.Var), s.Init, (*ir.Block).Set)
			}
		case *ir.Assign:
			if ir.IsScalar(s.Target.Type()) {
				copies.Add(s)
				break
			}
			// The target's subscripts may read what the copy changes.
			target := withSubscripts(s.Target, func(e ir.Expr) ir.Expr {
				if !readsMemory(e) {
					return e
				}
				held := ir.NewTemp("at", e.Type())
				declarations = append(declarations, &ir.Decl{Var: held})
				copies.Set(ir.Use(held), e)
				return ir.Use(held)
			})
			ir.EachScalar(copies, target, s.Value, (*ir.Block).Set)
		default:
			if loop, ok := s.(*ir.For); ok && loop.Plan != nil {
				loop.Plan.Private = nil
				if loop.Plan.Condition != nil {
					loop.Plan.Condition = ir.Number(0, ir.Int)
				}
			}
			if loop, ok := s.(*ir.For); ok {
				loop.Directive = nil
			}
			for _, block := range ir.Blocks(s) {
				spellOut(block)
			}
			copies.Add(s)
		}
		for _, copied := range copies.Stmts {
			if store, ok := copied.(*ir.Assign); ok && store.Pos.Source == nil {
				store.Origin = copies.Origin
			}
		}
		rest = append(rest, copies.Stmts...)
	}
	body.Stmts = slices.Concat(declarations, rest)
}

// structurer replaces each jump by a flag, which the statements up to its label test.
type structurer struct {
	flags map[*ir.Label]*ir.Var
}

// structure removes the jumps from body, unless one of them does not lead forwards and outwards.
func structure(body *ir.Block) bool {
	s := &structurer{map[*ir.Label]*ir.Var{}}
	return len(s.block(body)) == 0
}

// untaken tests that none of some jumps has been taken.
func (s *structurer) untaken(labels []*ir.Label) ir.Expr {
	test := ir.Use(s.flags[labels[0]])
	for _, label := range labels[1:] {
		test = ir.Logical(ir.Or, test, ir.Use(s.flags[label]))
	}
	return ir.Apply(ir.Not, test)
}

func union(a, b []*ir.Label) []*ir.Label {
	for _, label := range b {
		if !slices.Contains(a, label) {
			a = append(a, label)
		}
	}
	return a
}

// block returns the labels outside b to which it jumps.
func (s *structurer) block(b *ir.Block) (pending []*ir.Label) {
	stmts, flags := b.Stmts, ir.NewBlock()
	b.Stmts = nil
	into, untested := b, []*ir.Label(nil)
	for _, stmt := range stmts {
		if label, ok := stmt.(*ir.Label); ok {
			if slices.Contains(pending, label) {
				pending = slices.DeleteFunc(pending, func(other *ir.Label) bool { return other == label })
				into = b
				untested = slices.Clone(pending)
				flags.Stmts = slices.Insert(flags.Stmts, 0, ir.Stmt(&ir.Decl{Var: s.flags[label]}))
				flags.Set(ir.Use(s.flags[label]), ir.Number(0, ir.Bool))
			}
			continue
		}
		if len(untested) > 0 {
			into = into.When(s.untaken(untested))
		}
		// What follows `if (…) { …; goto L; }` is its else, which needs no flag.
		branch, _ := stmt.(*ir.If)
		leaves := branch != nil && len(branch.Else.Stmts) == 0 && endsInJump(branch.Then)
		stmt, untested = s.stmt(stmt)
		into.Add(stmt)
		pending = union(pending, untested)
		if leaves {
			into = branch.Else
			untested = nil
		}
	}
	first := slices.IndexFunc(b.Stmts, func(s ir.Stmt) bool { _, ok := s.(*ir.Decl); return !ok })
	b.Stmts = slices.Insert(b.Stmts, max(first, 0), flags.Stmts...)
	return pending
}

func endsInJump(b *ir.Block) bool {
	_, jumps := lastOf(b).(*ir.Goto)
	return jumps
}

func (s *structurer) stmt(stmt ir.Stmt) (_ ir.Stmt, jumps []*ir.Label) {
	for _, block := range ir.Blocks(stmt) {
		jumps = union(jumps, s.block(block))
	}
	switch stmt := stmt.(type) {
	case *ir.Goto:
		if s.flags[stmt.Target] == nil {
			s.flags[stmt.Target] = ir.NewTemp("left", ir.Bool)
		}
		raise := &ir.Assign{Origin: stmt.Origin, Target: ir.Use(s.flags[stmt.Target]), Value: ir.Number(1, ir.Bool)}
		return raise, []*ir.Label{stmt.Target}
	case *ir.While:
		if len(jumps) > 0 {
			stmt.Cond = ir.Logical(ir.And, s.untaken(jumps), stmt.Cond)
		}
	case *ir.For:
		if len(jumps) > 0 {
			return asWhile(stmt, s.untaken(jumps)), jumps
		}
	}
	return stmt, jumps
}

// asWhile spells out a loop that also needs staying, if that is not nil. It counts in a variable of its
// own, so that lanes which leave early do not make the count differ among the others.
func asWhile(loop *ir.For, staying ir.Expr) ir.Stmt {
	count, whole := loop.Var.Twin(), &ir.Block{Origin: loop.Origin}
	index, next := ir.Use(loop.Var), ir.Use(count)
	whole.Add(&ir.Decl{Var: count})
	whole.Set(next, loop.Start)
	ir.Rename(loop.Body, loop.Var, count)
	own := ir.Substitute(map[*ir.Var]ir.Expr{loop.Var: next})
	step, body := ir.Replace(loop.Step, own), ir.NewBlock(loop.Body)
	cond := ir.Compare(loop.Cmp, ir.Cast(next, loop.Limit.Type()), ir.Replace(loop.Limit, own))
	advanced := ir.Advance(next, step)
	if count.Type == ir.Int {
		advanced = ir.Arith(ir.Add, next, ir.Cast(step, ir.Int))
	}
	if !loop.Declares {
		whole.Set(index, next)
		if staying != nil {
			body.When(staying).Set(index, advanced)
		} else {
			body.Set(index, advanced)
		}
	}
	if staying != nil {
		cond = ir.Logical(ir.And, staying, cond)
	}
	if staying != nil && mayTrap(step) {
		body.When(staying).Set(next, advanced)
	} else {
		body.Set(next, advanced)
	}
	whole.Add(&ir.While{Origin: loop.Origin, Cond: cond, Body: body})
	return whole
}

// sinkStores makes one store of the two with which the arms of a branch end, since masked ones are slow.
func sinkStores(b *ir.Block) {
	for i, s := range b.Stmts {
		for _, block := range ir.Blocks(s) {
			sinkStores(block)
		}
		branch, ok := s.(*ir.If)
		if !ok {
			continue
		}
		x, y := lastStore(branch.Then), lastStore(branch.Else)
		if x == nil || y == nil || ir.VarOf(x.Target) != nil || !ir.Equal(x.Target, y.Target) {
			continue
		}
		if own := ir.Declared(branch); ir.Contains(x.Target, func(e ir.Expr) bool { return own.Has(ir.VarOf(e)) }) {
			continue
		}
		value := ir.NewTemp("stored", x.Target.Type())
		store := &ir.Assign{Origin: x.Origin, Target: x.Target, Value: ir.Use(value)}
		b.Stmts[i] = ir.NewBlock(&ir.Decl{Var: value}, branch, store)
		x.Target = ir.Use(value)
		y.Target = ir.Use(value)
	}
}

func lastOf(b *ir.Block) ir.Stmt {
	if len(b.Stmts) == 0 {
		return nil
	} else if inner, ok := b.Stmts[len(b.Stmts)-1].(*ir.Block); ok {
		return lastOf(inner)
	}
	return b.Stmts[len(b.Stmts)-1]
}

func lastStore(b *ir.Block) *ir.Assign {
	store, _ := lastOf(b).(*ir.Assign)
	return store
}

package ir

// Blocks lists the blocks directly inside s, or s itself if it is one.
func Blocks(s Stmt) []*Block {
	blocks, n := blocksOf(s)
	return blocks[:n]
}

// blocksOf is apart from Blocks so that Blocks is inlined, and its result stays on the caller's stack.
func blocksOf(s Stmt) (blocks [2]*Block, n int) {
	switch s := s.(type) {
	case *Block:
		blocks[0] = s
	case *If:
		return [2]*Block{s.Then, s.Else}, 2
	case *While:
		blocks[0] = s.Body
	case *For:
		blocks[0] = s.Body
	case *Switch:
		blocks[0] = s.Body
	case *Compute:
		blocks[0] = s.Region.Body
	default:
		return blocks, 0
	}
	return blocks, 1
}

// Walk calls visit with s and, while visit returns true, with the statements inside it.
func Walk(s Stmt, visit func(Stmt) bool) {
	if !visit(s) {
		return
	}
	for _, block := range Blocks(s) {
		for _, inner := range block.Stmts {
			Walk(inner, visit)
		}
	}
}

// Each calls visit with every statement of type T in s, outermost first.
func Each[T Stmt](s Stmt, visit func(T)) {
	Walk(s, func(s Stmt) bool {
		if match, ok := s.(T); ok {
			visit(match)
		}
		return true
	})
}

// Has reports whether s is or holds a statement of type T.
func Has[T Stmt](s Stmt) bool {
	found := false
	Walk(s, func(s Stmt) bool {
		if _, ok := s.(T); ok {
			found = true
		}
		return !found
	})
	return found
}

// Slots calls visit with the address of each expression that s itself holds.
func Slots(s Stmt, visit func(*Expr)) {
	each := func(slots ...*Expr) {
		for _, slot := range slots {
			if *slot != nil {
				visit(slot)
			}
		}
	}
	list := func(exprs []Expr) {
		for i := range exprs {
			each(&exprs[i])
		}
	}
	switch s := s.(type) {
	case *Decl:
		each(&s.Init)
	case *Assign:
		each(&s.Value, &s.Target)
	case *Call:
		each(&s.Pointer)
		list(s.Args)
	case *If:
		each(&s.Cond)
	case *While:
		each(&s.Cond)
	case *Switch:
		each(&s.X)
	case *Return:
		each(&s.Value)
	case *Atomic:
		each(&s.Target, &s.New)
	case *For:
		each(&s.Start, &s.Limit, &s.Step)
		if d := s.Directive; d != nil {
			for i := range d.Private {
				each(&d.Private[i].Count)
			}
			each(&d.Schedules.Default.Chunk)
			list(d.Schedules.Default.Tile)
		}
		if p := s.Plan; p != nil {
			each(&p.Condition, &p.Chunk, &p.MaxGangs, &p.Traffic, &p.Work)
			list(p.Redundant)
			list(p.Tile)
			list(p.Upcoming)
		}
	}
}

// EachExpr calls visit with every expression in s, at every depth.
func EachExpr(s Stmt, visit func(Expr)) {
	Each(s, func(s Stmt) { Slots(s, func(slot *Expr) { Inspect(*slot, visit) }) })
}

// Rewrite replaces expressions throughout s. Clauses, plans and loop indices follow their variables.
func Rewrite(s Stmt, replacer Replacer) {
	follow := func(v **Var) {
		if to := VarOf(replacer(Use(*v))); to != nil {
			*v = to
		}
	}
	reductions := func(list []Reduction) {
		for i := range list {
			list[i].Place = Replace(list[i].Place, replacer)
			if list[i].Count != nil {
				list[i].Count = Replace(list[i].Count, replacer)
			}
		}
	}
	Each(s, func(s Stmt) {
		Slots(s, func(slot *Expr) { *slot = Replace(*slot, replacer) })
		if call, ok := s.(*Call); ok {
			for i, place := range call.Defines {
				call.Defines[i] = Replace(place, replacer)
			}
		}
		loop, ok := s.(*For)
		if !ok {
			return
		}
		follow(&loop.Var)
		for i := range loop.Cached {
			loop.Cached[i].First = Replace(loop.Cached[i].First, replacer)
		}
		if d := loop.Directive; d != nil {
			for i := range d.Private {
				d.Private[i].Place = Replace(d.Private[i].Place, replacer)
			}
			reductions(d.Reductions)
		}
		if p := loop.Plan; p != nil {
			for _, vars := range [][]*Var{p.Private, p.FirstPrivate} {
				for i := range vars {
					follow(&vars[i])
				}
			}
			for i := range p.Last {
				follow(&p.Last[i].Var)
			}
			reductions(p.Reductions)
		}
	})
}

// Rename puts one variable in place of another throughout s.
func Rename(s Stmt, from, to *Var) { Rewrite(s, Substitute(map[*Var]Expr{from: Use(to)})) }

// Transform replaces each statement inside s, outermost first, by what f returns. If f returns nil,
// the statement stays and Transform looks inside it.
func Transform(s Stmt, f func(Stmt) Stmt) {
	for _, block := range Blocks(s) {
		for i, inner := range block.Stmts {
			if replacement := f(inner); replacement != nil {
				block.Stmts[i] = replacement
			} else {
				Transform(inner, f)
			}
		}
	}
}

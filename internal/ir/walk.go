package ir

import "slices"

// Operands calls visit with each direct operand of e.
func Operands(e Expr, visit func(Expr)) {
	switch e := e.(type) {
	case *Index:
		visit(e.X)
		visit(e.I)
	case *Member:
		visit(e.X)
	case *Part:
		visit(e.X)
	case *AddressOf:
		visit(e.X)
	case *Unary:
		visit(e.X)
	case *Binary:
		visit(e.X)
		visit(e.Y)
	case *Convert:
		visit(e.X)
	case *Select:
		visit(e.Cond)
		visit(e.Then)
		visit(e.Else)
	case *Intrinsic:
		for _, arg := range e.Args {
			visit(arg)
		}
	}
}

// Inspect calls visit with e and all that it contains, parents first.
func Inspect(e Expr, visit func(Expr)) {
	var descend func(Expr)
	descend = func(e Expr) {
		visit(e)
		Operands(e, descend)
	}
	descend(e)
}

// Contains reports whether e, or anything in it, satisfies test.
func Contains(e Expr, test func(Expr) bool) bool {
	found := false
	Inspect(e, func(e Expr) { found = found || test(e) })
	return found
}

// Mentions reports whether e uses v.
func Mentions(e Expr, v *Var) bool { return Contains(e, func(e Expr) bool { return VarOf(e) == v }) }

// Rebuild returns e with each direct operand mapped through f; e itself if none changed.
func Rebuild(e Expr, f func(Expr) Expr) Expr {
	switch e := e.(type) {
	case *Index:
		if x, i := f(e.X), f(e.I); x != e.X || i != e.I {
			return At(x, i)
		}
	case *Member:
		if x := f(e.X); x != e.X {
			return &Member{x, e.Field}
		}
	case *Part:
		if x := f(e.X); x != e.X {
			return &Part{x, e.Imag}
		}
	case *AddressOf:
		if x := f(e.X); x != e.X {
			return Address(x)
		}
	case *Unary:
		if x := f(e.X); x != e.X {
			return &Unary{e.Op, x, e.T}
		}
	case *Binary:
		if x, y := f(e.X), f(e.Y); x != e.X || y != e.Y {
			return &Binary{e.Op, x, y, e.T}
		}
	case *Convert:
		if x := f(e.X); x != e.X {
			return &Convert{x, e.T}
		}
	case *Select:
		if c, a, b := f(e.Cond), f(e.Then), f(e.Else); c != e.Cond || a != e.Then || b != e.Else {
			return &Select{c, a, b}
		}
	case *Intrinsic:
		args := make([]Expr, len(e.Args))
		for i, arg := range e.Args {
			args[i] = f(arg)
		}
		if !slices.Equal(args, e.Args) {
			return &Intrinsic{e.Name, args, e.T}
		}
	}
	return e
}

// Replacer gives the replacement for an expression, or nil to look inside it.
type Replacer func(Expr) Expr

// Replace rewrites e from the top down; it does not look inside a replacement.
func Replace(e Expr, replacer Replacer) Expr {
	var descend func(Expr) Expr
	descend = func(e Expr) Expr {
		if replacement := replacer(e); replacement != nil {
			return replacement
		}
		return Rebuild(e, descend)
	}
	return descend(e)
}

// Substitute makes a Replacer that puts expressions in place of variables.
func Substitute(with map[*Var]Expr) Replacer {
	return func(e Expr) Expr { return with[VarOf(e)] }
}

// Equal reports whether two expressions have the same structure.
func Equal(a, b Expr) bool {
	if a == b {
		return true
	}
	switch a := a.(type) {
	case *IntConst:
		b, ok := b.(*IntConst)
		return ok && a.Value == b.Value
	case *RealConst:
		b, ok := b.(*RealConst)
		return ok && *a == *b
	case *Ref:
		return a.Var == VarOf(b)
	case *Index:
		b, ok := b.(*Index)
		return ok && Equal(a.X, b.X) && Equal(a.I, b.I)
	case *Member:
		b, ok := b.(*Member)
		return ok && a.Field == b.Field && Equal(a.X, b.X)
	case *Part:
		b, ok := b.(*Part)
		return ok && a.Imag == b.Imag && Equal(a.X, b.X)
	case *AddressOf:
		b, ok := b.(*AddressOf)
		return ok && Equal(a.X, b.X)
	case *Unary:
		b, ok := b.(*Unary)
		return ok && a.Op == b.Op && Equal(a.X, b.X)
	case *Binary:
		b, ok := b.(*Binary)
		return ok && a.Op == b.Op && a.T == b.T && Equal(a.X, b.X) && Equal(a.Y, b.Y)
	case *Convert:
		b, ok := b.(*Convert)
		return ok && SameShape(a.T, b.T) && Equal(a.X, b.X)
	case *Select:
		b, ok := b.(*Select)
		return ok && Equal(a.Cond, b.Cond) && Equal(a.Then, b.Then) && Equal(a.Else, b.Else)
	case *Intrinsic:
		b, ok := b.(*Intrinsic)
		return ok && a.Name == b.Name && slices.EqualFunc(a.Args, b.Args, Equal)
	}
	return false
}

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
			each(&p.Condition, &p.Chunk, &p.MaxGangs)
			list(p.Redundant)
			list(p.Tile)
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
		loop, ok := s.(*For)
		if !ok {
			return
		}
		follow(&loop.Var)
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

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
			return e.With(args...)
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
		return ok && a.ID == b.ID && slices.EqualFunc(a.Args, b.Args, Equal)
	}
	return false
}

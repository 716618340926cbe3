package simd

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
)

// SplitComplex writes the complex arithmetic of independent loops in reals, where lanes can then run them.
//
//	for i                               s_re = real(s); s_im = imag(s)
//	    s += a[i] * b[i]                for i
//	                                        s_re += real(a[i]) * real(b[i]) - imag(a[i]) * imag(b[i])
//	                                        s_im += real(a[i]) * imag(b[i]) + imag(a[i]) * real(b[i])
//	                                    s = complex(s_re, s_im)
//
// Products and quotients are split only if they are quick: if a result that comes out as NaN may stay so.
func (c *Code) SplitComplex(quick bool) {
	ir.Transform(c.Body, func(s ir.Stmt) ir.Stmt {
		source, ok := s.(*ir.For)
		if !ok || source.Plan == nil || !source.Plan.Independent || !computesComplex(source.Body) {
			return nil
		}
		loop := cloneLoop(source)
		split := &splitter{quick: quick, pairs: map[*ir.Var]pair{}}
		whole := split.around(loop, c.Dependences().InRegister)
		if split.failed || obstacle(loop) != "" {
			return nil
		}
		return whole
	})
}

func computesComplex(code ir.Stmt) (found bool) {
	ir.EachExpr(code, func(e ir.Expr) { found = found || ir.IsComplex(e.Type()) })
	return found
}

// around splits a loop, and returns it with the code that takes apart and puts together the variables from outside.
func (s *splitter) around(loop *ir.For, inRegister func(*ir.Var) bool) *ir.Block {
	before, after, assigned := ir.NewBlock(), ir.NewBlock(), ir.Assigned(loop)
	for _, v := range ir.Free(loop).List {
		if !ir.IsComplex(v.Type) || !inRegister(v) {
			continue
		}
		whole := partsOf(ir.Use(v))
		s.pairs[v] = pair{before.Hold(v.Name+"_re", whole.re), before.Hold(v.Name+"_im", whole.im)}
		if assigned.Has(v) {
			after.Set(ir.Use(v), s.pairs[v].joined(v.Type))
		}
	}
	lower.Expand(loop, s.stmt)
	ir.Each(loop, s.splitClauses)
	return ir.NewBlock(slices.Concat(before.Stmts, []ir.Stmt{loop}, after.Stmts)...)
}

// stmt gives what takes the place of a statement.
func (s *splitter) stmt(stmt ir.Stmt) []ir.Stmt {
	code := ir.NewBlock()
	s.out = nil
	switch stmt.(type) {
	case *ir.Decl, *ir.Assign, *ir.If: // which evaluate their expressions once, and first
		s.out = code
	}
	decl, _ := stmt.(*ir.Decl)
	store, _ := stmt.(*ir.Assign)
	switch {
	case decl != nil && ir.IsComplex(decl.Var.Type):
		s.declare(decl)
	case store != nil && ir.IsComplex(store.Target.Type()):
		s.assign(store.Origin, s.value(store.Target), store.Value)
	default:
		ir.Slots(stmt, func(slot *ir.Expr) { *slot = s.plain(*slot) })
		lower.Expand(stmt, s.stmt)
		code.Add(stmt)
	}
	return code.Stmts
}

func (s *splitter) declare(decl *ir.Decl) {
	v := decl.Var
	part := func(suffix string) ir.Expr {
		own := ir.NewTemp(v.Name+suffix, v.Type.(*ir.Basic).Part)
		s.out.Add(&ir.Decl{Origin: decl.Origin, Var: own, Zero: decl.Zero})
		return ir.Use(own)
	}
	s.pairs[v] = pair{part("_re"), part("_im")}
	s.failed = s.failed || isSpecial(ir.Use(v))
	if decl.Init != nil {
		s.assign(decl.Origin, s.pairs[v], decl.Init)
	}
}

// assign finds both parts before it stores either, since each may depend on the target's other.
func (s *splitter) assign(at ir.Origin, target pair, value ir.Expr) {
	parts := s.value(value)
	re, im := s.out.Hold("re", parts.re), s.out.Hold("im", parts.im)
	s.out.Add(&ir.Assign{Origin: at, Target: target.re, Value: re}, &ir.Assign{Origin: at, Target: target.im, Value: im})
}

// splitClauses makes a loop's plan list the parts of each variable that is split.
func (s *splitter) splitClauses(loop *ir.For) {
	loop.Directive = nil
	plan := loop.Plan
	if plan == nil {
		return
	}
	plan.Private = inParts(s, plan.Private, func(v **ir.Var) **ir.Var { return v })
	plan.FirstPrivate = inParts(s, plan.FirstPrivate, func(v **ir.Var) **ir.Var { return v })
	plan.Last = inParts(s, plan.Last, func(last *ir.LastValue) **ir.Var { return &last.Var })
	var reductions []ir.Reduction
	for _, r := range plan.Reductions {
		parts, isSplit := s.pairs[ir.VarOf(r.Place)]
		if !isSplit {
			reductions = append(reductions, r)
			continue
		}
		s.failed = s.failed || r.Op != ir.Add
		re, im := r, r
		re.Place, im.Place = parts.re, parts.im
		reductions = append(reductions, re, im)
	}
	plan.Reductions = reductions
}

// inParts copies a list, with two entries for each one whose variable is split.
func inParts[T any](s *splitter, list []T, variable func(*T) **ir.Var) (split []T) {
	for _, entry := range list {
		parts, isSplit := s.pairs[*variable(&entry)]
		if isSplit {
			*variable(&entry) = ir.VarOf(parts.re)
			split = append(split, entry)
			*variable(&entry) = ir.VarOf(parts.im)
		}
		split = append(split, entry)
	}
	return split
}

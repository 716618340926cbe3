package acc

import (
	"gangway/internal/directive"
	"gangway/internal/ir"
)

// Atomic turns the statements that an atomic construct's body lowered to into statements with one
// ir.Atomic. It works on their meaning, so every spelling of a form is accepted. The count is that of
// the statements that the user wrote.
func (b *Builder) Atomic(body *ir.Block, count int) *ir.Block {
	a := &atomicBody{result: ir.NewBlock(), temps: map[*ir.Var]ir.Expr{}}
	a.result.Pos = body.Pos
	form := directive.UpdateForm
	for _, name := range []directive.Name{directive.Read, directive.Write, directive.Capture} {
		if b.D.Clauses.Has(name) {
			form = name
		}
	}
	a.flatten(body)
	if count > 2 || count == 2 && form != directive.Capture || !a.build(form) {
		b.Log.Errorf(body.Pos, "the body of 'atomic %s' must have the form %s, where x is a scalar",
			form, b.file.language.AtomicForms[form])
		return body
	}
	if !b.file.language.AtomicIntrinsics && !isStandard(a.atomic, form) {
		b.Log.Warnf(body.Pos, "this is not one of the forms of 'atomic %s' in OpenACC; Gangway makes it atomic, "+
			"but other compilers may refuse it", form)
	}
	if t := a.atomic.Target.Type(); ir.SizeOf(t) > 8 {
		b.Log.Remarkf(body.Pos, "'%s' is wider than the processor's atomic operations, so this takes a lock", t)
	}
	if c := b.D.Clauses.Find(directive.If); c != nil {
		b.HostCondition(c.Arguments[0])
		b.Log.Remarkf(c.Pos, "the operation is atomic whatever this condition, which gives the same result")
	}
	return a.result
}

// isStandard reports whether the new value is x op expr or expr op x, where expr does not use x.
func isStandard(s *ir.Atomic, form directive.Name) bool {
	if s.Old == nil || s.New == nil || !ir.Mentions(s.New, s.Old) {
		return true
	}
	isOld := func(e ir.Expr) bool { return ir.VarOf(ir.Unconverted(e)) == s.Old }
	switch e := ir.Unconverted(s.New).(type) {
	case *ir.Binary:
		return form != directive.Write && e.Op <= ir.BitXor && e.Op != ir.Rem &&
			(isOld(e.X) && !ir.Mentions(e.Y, s.Old) || isOld(e.Y) && !ir.Mentions(e.X, s.Old))
	case *ir.AddressOf, *ir.Ref: // a pointer that moves, or an operation with no effect
		return form != directive.Write
	}
	return false
}

type atomicBody struct {
	stmts, stores []ir.Stmt
	result        *ir.Block
	atomic        *ir.Atomic
	temps         map[*ir.Var]ir.Expr // those whose values depend on the target
}

func (a *atomicBody) flatten(b *ir.Block) {
	for _, s := range b.Stmts {
		if inner, ok := s.(*ir.Block); ok && ir.Has[*ir.Assign](inner) && len(b.Stmts) == 1 {
			a.flatten(inner)
			continue
		}
		a.stmts = append(a.stmts, s)
		if store, ok := s.(*ir.Assign); ok && !isTemporary(store.Target) {
			a.stores = append(a.stores, s)
		}
	}
}

func isTemporary(place ir.Expr) bool {
	v := ir.VarOf(place)
	return v != nil && v.Storage == ir.Temporary
}

func uses(e, place ir.Expr) bool {
	return ir.Contains(e, func(e ir.Expr) bool { return ir.Equal(e, place) })
}

// build takes the last stores as the form's own; earlier ones are side effects of its operands.
func (a *atomicBody) build(form directive.Name) bool {
	if len(a.stores) == 0 || form == directive.Capture && len(a.stores) < 2 {
		return false
	}
	update := a.stores[len(a.stores)-1].(*ir.Assign)
	var capture *ir.Assign
	target, before := update.Target, true
	switch form {
	case directive.Read:
		capture, update, target = update, nil, ir.Unconverted(update.Value)
	case directive.Capture:
		capture = a.stores[len(a.stores)-2].(*ir.Assign)
		before = ir.Equal(ir.Unconverted(capture.Value), target)
		if !before {
			update, capture, target = capture, update, capture.Target
		}
	}
	if m, ok := target.(*ir.Member); !ir.IsPlace(target) || !ir.IsScalar(target.Type()) || ok && m.Field.BitField {
		return false
	}
	atomic := &ir.Atomic{Origin: a.result.Origin, Target: target, Old: ir.NewTemp("old", target.Type())}
	current := ir.Use(atomic.Old)
	var captured ir.Expr
	resolve := func(e ir.Expr) ir.Expr {
		return ir.Replace(e, func(e ir.Expr) ir.Expr {
			switch {
			case ir.Equal(e, target):
				return current
			case captured != nil && ir.Equal(e, capture.Target): // as in v = x; x = v + 1
				return captured
			}
			return a.temps[ir.VarOf(e)]
		})
	}
	for _, s := range a.stmts {
		switch decl, _ := s.(*ir.Decl); {
		case s == ir.Stmt(update):
			atomic.New = resolve(update.Value)
			current = atomic.New
		case s == ir.Stmt(capture):
			captured = resolve(capture.Value)
		case decl != nil && decl.Init != nil && ir.Mentions(resolve(decl.Init), atomic.Old):
			a.temps[decl.Var] = resolve(decl.Init)
		default:
			a.result.Add(s)
		}
	}
	reads := atomic.New != nil && ir.Mentions(atomic.New, atomic.Old)
	if form == directive.Write && !reads {
		atomic.Old = nil
	}
	a.atomic = atomic
	a.result.Add(atomic)
	if capture != nil {
		a.result.Add(&ir.Assign{Origin: capture.Origin, Target: capture.Target, Value: captured})
		movesTarget := before && form == directive.Capture && uses(target, capture.Target)
		return ir.Mentions(captured, atomic.Old) && (before || reads) && !uses(capture.Target, target) && !movesTarget
	}
	return reads || form == directive.Write
}

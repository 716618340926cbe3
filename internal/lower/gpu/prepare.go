package gpu

import (
	"sync"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// copyForGPUs copies planned code. A loop with a 'seq' clause may have a plan for the CPU's vectors, but stays in one thread.
func copyForGPUs(planned *ir.Block) *ir.Block {
	code := ir.Clone(planned)
	ir.Each(code, func(loop *ir.For) {
		if loop.Asked().Mode == ir.Seq {
			loop.Plan = nil
		}
	})
	return code
}

// prepare spells out what the CPU gets from its C library and compiler, before code is split among
// threads. Afterwards a call's result is a scalar in a register, and only scalars have initial values.
func (l *lowering) prepare(code *ir.Block) {
	dropHostBranches(code)
	needed := sync.OnceValue(func() *ir.VarSet { return neededValues(code) })
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		if call, ok := s.(*ir.Call); ok && call.Func != nil {
			if isPrintf(call.Func) && asksLength(call, needed()) {
				return nil // and so it is refused
			}
			return l.prepareCall(call)
		} else if ok && ir.VarOf(ir.Deref(call.Pointer)) != nil { // the host's code for a function, by name
			signature := ir.ElemOf(call.Pointer.Type()).(*ir.Signature)
			call.Func = &ir.Func{Name: ir.RootOf(call.Pointer).Name, Type: signature, Builtin: true}
			call.Pointer = nil
		}
		return nil
	})
	addressed := ir.Addressed(code)
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		b := ir.NewBlock()
		switch s := s.(type) {
		case *ir.Call, *ir.Atomic:
			if v := ir.DeclaredBy(s); v != nil && (!ir.IsScalar(v.Type) || addressed.Has(v)) {
				_, rest := undeclare(s)
				b.Add(&ir.Decl{Var: v}, rest)
			}
		case *ir.Decl:
			if s.Zero && ir.IsScalar(s.Var.Type) {
				s.Init = ir.Number(0, s.Var.Type)
				s.Zero = false
			} else if !ir.IsScalar(s.Var.Type) && (s.Zero || s.Init != nil) {
				b.Add(&ir.Decl{Origin: s.Origin, Var: s.Var})
				l.initialize(b, ir.Use(s.Var), s.Init)
			}
		case *ir.Assign:
			if ir.IsArray(s.Target.Type()) {
				copyInto(b, s.Target, s.Value)
			}
		}
		return b.Stmts
	})
	l.keepStrings(code)
}

// eachElement appends loops over the dimensions of two places of one shape, and lets f fill them.
func eachElement(b *ir.Block, x, y ir.Expr, f func(b *ir.Block, x, y ir.Expr)) {
	array, ok := x.Type().(*ir.Array)
	if !ok {
		f(b, x, y)
		return
	}
	loop := b.Count("element", zero, array.Length())
	loop.Plan = &ir.Plan{Independent: true, Collapse: 1}
	eachElement(loop.Body, ir.At(x, ir.Use(loop.Var)), ir.At(y, ir.Use(loop.Var)), f)
}

func copyInto(b *ir.Block, to, from ir.Expr) {
	eachElement(b, to, from, func(b *ir.Block, to, from ir.Expr) { b.Set(to, from) })
}

// initialize fills a place with a value, or with zeros if that is nil.
func (l *lowering) initialize(b *ir.Block, place, value ir.Expr) {
	if value != nil {
		copyInto(b, place, value)
		return
	}
	eachElement(b, place, place, func(b *ir.Block, element, _ ir.Expr) {
		if ir.IsScalar(element.Type()) {
			b.Set(element, ir.Number(0, element.Type()))
		} else {
			b.Add(l.callLibrary("memset", nil, ir.Address(element), intConst(0), ir.Bytes(element.Type())))
		}
	})
}

func (l *lowering) prepareCall(call *ir.Call) []ir.Stmt {
	f := call.Func
	switch {
	case f.Body != nil && len(call.Args) == len(f.Params):
		for i, param := range f.Params {
			call.Args[i] = ir.Cast(call.Args[i], passedAs(param.Type))
		}
		for _, v := range f.Globals {
			call.Args = append(call.Args, ir.Cast(lower.ArgumentFor(v), passedAs(lower.ArgumentFor(v).Type())))
		}
	case f.Body == nil:
		if stmts := l.expandLibrary(call); stmts != nil {
			return stmts
		} else if f.Routine != nil && !f.Type.Variadic {
			return prepareImport(call)
		}
	}
	return nil
}

// passedAs gives the type of a parameter to its caller, to whom its extents mean nothing.
func passedAs(t ir.Type) ir.Type {
	if ir.ShapeVars(t) != nil {
		return lower.VoidPointer
	}
	return t
}

// keepStrings gives a static variable to each string that code takes the address of. OpenCL keeps its
// own literals where no other pointer can reach.
func (l *lowering) keepStrings(code *ir.Block) {
	var replacer ir.Replacer
	replacer = func(e ir.Expr) ir.Expr {
		switch e := e.(type) {
		case *ir.Intrinsic:
			if ir.IsIntrinsic(e, prim.NaN) {
				return e // a kernel drops the string, and the launcher needs a literal
			}
		case *ir.Index:
			if text, ok := e.X.(*ir.String); ok && ir.SizeOf(text.T.Elem) == 1 {
				return &ir.Index{X: text, I: ir.Replace(e.I, replacer)}
			}
		case *ir.AddressOf:
			if text, ok := ir.Outermost(e.X).(*ir.String); ok {
				kept := l.staticString(text)
				toKept := func(e ir.Expr) ir.Expr {
					if e == ir.Expr(text) {
						return kept
					}
					return nil
				}
				return ir.Replace(ir.Replace(e, toKept), replacer)
			}
		case *ir.String:
			return l.staticString(e)
		}
		return nil
	}
	ir.Each(code, func(s ir.Stmt) {
		if ir.PrimitiveOf(s) != prim.LogLiteral {
			ir.Slots(s, func(slot *ir.Expr) { *slot = ir.Replace(*slot, replacer) })
		}
	})
}

func (l *lowering) staticString(text *ir.String) ir.Expr {
	v := &ir.Var{Name: "string", Type: text.T, Storage: ir.Static}
	l.statics[v] = &ir.StaticInit{Var: v}
	if ir.SizeOf(text.T.Elem) == 1 {
		l.statics[v].Values = []*ir.Assign{{Target: ir.Use(v), Value: text}}
		return ir.Use(v)
	}
	for i, unit := range text.Units {
		store := &ir.Assign{Target: ir.At(ir.Use(v), intConst(i)), Value: ir.Number(int64(unit), text.T.Elem)}
		l.statics[v].Values = append(l.statics[v].Values, store)
	}
	return ir.Use(v)
}

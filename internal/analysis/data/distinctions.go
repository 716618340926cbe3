package data

import "gangway/internal/ir"

// distinctions tells which values may set the iterations of a loop apart, because they are computed from its
// index. A place whose subscripts have none of those is the same in every iteration.
type distinctions struct {
	inRegister func(*ir.Var) bool
	// differing holds such variables, and stored the memory in which the loop may put such values.
	differing ir.VarSet
	stored    map[storedPart]bool
}

// storedPart is the memory that a variable leads to, or just one member of that.
type storedPart struct {
	root  *ir.Var
	field *ir.Field
}

// partAt names the innermost member that holds a place, or the pointer to it.
func partAt(place ir.Expr) storedPart {
	m := storedPart{root: ir.RootOf(place)}
	for e := place; ir.IsScalar(place.Type()); {
		if element, ok := e.(*ir.Index); ok {
			e = element.X
			continue
		}
		if member, ok := e.(*ir.Member); ok {
			m.field = member.Field
		}
		break
	}
	return m
}

// distinctionsIn may be asked to mind guards. A test such as `owner[k] == i` then makes k differ too.
func distinctionsIn(loop *ir.For, inRegister func(*ir.Var) bool, mindsGuards bool) *distinctions {
	d := &distinctions{inRegister: inRegister, stored: map[storedPart]bool{}}
	d.differing.Add(loop.Var)
	varying := ir.Varying(loop)
	guard := func(test ir.Expr) {
		if mindsGuards && d.ofValue(test) {
			ir.Inspect(test, func(e ir.Expr) {
				if v := ir.VarOf(e); varying.Has(v) && inRegister(v) {
					d.differing.Add(v)
				}
			})
		}
	}
	for before := -1; before < len(d.differing.List)+len(d.stored); {
		before = len(d.differing.List) + len(d.stored)
		ir.Each(loop.Body, func(s ir.Stmt) {
			switch s := s.(type) {
			case *ir.Decl:
				d.assign(ir.Use(s.Var), s.Init)
			case *ir.Assign:
				d.assign(s.Target, s.Value)
			case *ir.For:
				// Ranges with no gaps and one end have values in common, wherever they start.
				hasGaps := !ir.IsConst(s.Step, 1) && !ir.IsConst(s.Step, -1)
				if hasGaps || d.ofValue(s.Limit) {
					d.assign(ir.Use(s.Var), s.Start)
				}
				d.assign(ir.Use(s.Var), s.Step)
				d.control(s.Limit, s.Body, mindsGuards)
			case *ir.Atomic:
				d.differing.Add(s.Old)
			case *ir.Call:
				d.differing.Add(s.Result)
				for _, arg := range s.Args {
					if ir.IsPointer(arg.Type()) {
						d.stored[storedPart{root: ir.RootOf(arg)}] = true
					}
				}
			case *ir.If:
				guard(s.Cond)
				if mindsGuards {
					d.control(s.Cond, s, true)
				}
			case *ir.While:
				guard(s.Cond)
				d.control(s.Cond, s.Body, mindsGuards)
			}
		})
	}
	return d
}

func (d *distinctions) assign(target, value ir.Expr) {
	if value == nil || !d.ofValue(value) {
		return
	}
	if v := ir.VarOf(target); v != nil && d.inRegister(v) {
		d.differing.Add(v)
	} else {
		d.stored[partAt(target)] = true
	}
}

// control notes what some code assigns, if the test of how often it runs differs. A variable that steers the code's
// own stores, as in list[n++], starts alike in all iterations; that counts only if asked.
func (d *distinctions) control(test ir.Expr, code ir.Stmt, evenSteering bool) {
	if !d.ofValue(test) {
		return
	}
	var steering ir.VarSet
	ir.Each(code, func(s *ir.Assign) {
		if ir.VarOf(s.Target) == nil {
			ir.Inspect(s.Target, func(e ir.Expr) { steering.Add(ir.VarOf(e)) })
		}
	})
	ir.Each(code, func(s *ir.Decl) {
		if s.Init != nil && steering.Has(s.Var) {
			ir.Inspect(s.Init, func(e ir.Expr) { steering.Add(ir.VarOf(e)) })
		}
	})
	ir.Each(code, func(s *ir.Assign) {
		if v := ir.VarOf(s.Target); v != nil && d.inRegister(v) && (evenSteering || !steering.Has(v)) {
			d.differing.Add(v)
		}
	})
}

// fewValues is a range so small that the iterations of a loop worth sharing cannot each have a value in it.
const fewValues = 16

func (d *distinctions) ofValue(e ir.Expr) (differs bool) {
	if v := ir.VarOf(e); v != nil && d.inRegister(v) {
		return d.differing.Has(v)
	}
	switch e := e.(type) {
	case *ir.AddressOf:
		return d.ofPlace(e.X)
	case *ir.Binary:
		bound, fixed := ir.ConstOf(e.Y)
		if fixed && (e.Op == ir.Rem || e.Op == ir.BitAnd) && 0 <= bound && bound <= fewValues {
			return false
		}
	}
	if ir.IsPlace(e) {
		isStored := d.stored[partAt(e)] || d.stored[storedPart{root: ir.RootOf(e)}]
		return isStored && !ir.IsPointer(e.Type()) || d.ofPlace(e)
	}
	ir.Operands(e, func(e ir.Expr) { differs = differs || d.ofValue(e) })
	return differs
}

// ofPlace reports whether the address of a place may differ.
func (d *distinctions) ofPlace(place ir.Expr) bool {
	element, isElement := place.(*ir.Index)
	if isElement && d.ofValue(element.I) {
		return true
	}
	if container := ir.Container(place); container != nil {
		return d.ofPlace(container)
	}
	return isElement && d.ofValue(element.X)
}

package storage

import (
	"slices"

	"gangway/internal/ir"
)

// origins traces the pointers of some code back to the objects that they may lead into. It ignores the
// order of statements: a pointer may hold anything that the code ever gives it.
type origins struct {
	// values holds what the code assigns to each pointer variable. A nil entry is a call's result.
	values              map[*ir.Var][]ir.Expr
	declared, addressed *ir.VarSet
	traced              map[*ir.Var][]origin
	tracing             map[*ir.Var]bool
}

// origin is an object that a place may lie in. It is punned if a cast or a union is on the way, after which
// members and types tell nothing.
type origin struct {
	Object
	punned bool
}

// mostOrigins is how many objects are told apart for one pointer.
const mostOrigins = 8

var anywhere = []origin{{punned: true}}

func originsIn(code ir.Stmt, addressed *ir.VarSet) *origins {
	o := &origins{
		values: map[*ir.Var][]ir.Expr{}, declared: ir.Declared(code), addressed: addressed,
		traced: map[*ir.Var][]origin{}, tracing: map[*ir.Var]bool{},
	}
	note := func(v *ir.Var, value ir.Expr) {
		if v != nil && ir.IsPointer(v.Type) {
			o.values[v] = append(o.values[v], value)
		}
	}
	ir.Each(code, func(s ir.Stmt) {
		switch s := s.(type) {
		case *ir.Decl:
			if s.Init != nil {
				note(s.Var, s.Init)
			}
		case *ir.Assign:
			note(ir.VarOf(s.Target), s.Value)
		case *ir.For:
			note(s.Var, s.Start)
			note(s.Var, stepped(s.Var))
		default:
			note(ir.DeclaredBy(s), nil)
		}
	})
	return o
}

func stepped(v *ir.Var) ir.Expr {
	if !ir.IsPointer(v.Type) {
		return nil
	}
	return ir.Offset(ir.Use(v), ir.LongConst(1))
}

// moves reports whether the code points a pointer at an element that it finds by a subscript.
func (o *origins) moves(pointer *ir.Var) bool {
	return slices.ContainsFunc(o.values[pointer], func(value ir.Expr) bool {
		address, ok := ir.Unconverted(value).(*ir.AddressOf)
		if !ok {
			return false
		}
		_, isElement := address.X.(*ir.Index)
		return isElement
	})
}

func (o *origins) ofPlace(place ir.Expr) []origin {
	switch e := place.(type) {
	case *ir.Ref:
		return []origin{{Object: Variable(e.Var)}}
	case *ir.Part:
		return o.ofPlace(e.X)
	case *ir.Index:
		if ir.IsArray(e.X.Type()) {
			return o.ofPlace(e.X)
		}
		return o.ofPointer(e.X)
	case *ir.Member:
		record, _ := e.X.Type().(*ir.Struct)
		all := slices.Clone(o.ofPlace(e.X))
		for i := range all {
			all[i].punned = all[i].punned || record == nil || record.Union
			if !all[i].punned {
				all[i].Object = all[i].member(e.Field)
			}
		}
		return all
	}
	return nil // a constant, or a value that has no place
}

func (o *origins) ofPointer(pointer ir.Expr) []origin {
	switch e := pointer.(type) {
	case *ir.IntConst:
		if e.Value == 0 {
			return nil
		}
	case *ir.Ref:
		return o.ofVariable(e.Var)
	case *ir.AddressOf:
		return o.ofPlace(e.X)
	case *ir.Select:
		return slices.Concat(o.ofPointer(e.Then), o.ofPointer(e.Else))
	case *ir.Convert:
		if ir.IsPointer(e.X.Type()) {
			return o.ofCast(e)
		}
	case *ir.Index, *ir.Member:
		if ir.IsPlace(e) {
			return o.ofLoaded(e)
		}
	}
	return anywhere
}

func (o *origins) ofCast(cast *ir.Convert) []origin {
	all := slices.Clone(o.ofPointer(cast.X))
	from, to := ir.Innermost(ir.ElemOf(cast.X.Type())), ir.Innermost(ir.ElemOf(cast.T))
	for i := range all {
		all[i].punned = all[i].punned || !ir.SameType(from, to)
	}
	return all
}

// ofLoaded gives the targets of a pointer that is read from a place.
func (o *origins) ofLoaded(place ir.Expr) []origin {
	var targets []origin
	for _, holder := range o.ofPlace(place) {
		if holder.punned || o.declared.Has(holder.Root) {
			return anywhere
		}
		targets = append(targets, origin{Object: holder.follow(ir.QualsOf(place))})
	}
	return targets
}

func (o *origins) ofVariable(v *ir.Var) []origin {
	all, done := o.traced[v]
	switch {
	case done:
		return all
	case o.addressed.Has(v) || o.tracing[v]:
		return anywhere
	case !o.declared.Has(v):
		all = []origin{{Object: TargetOf(v)}}
	}
	o.tracing[v] = true
	for _, value := range o.values[v] {
		if !isStep(value, v) {
			all = append(all, o.ofPointer(value)...)
		}
	}
	o.tracing[v] = false
	if len(all) > mostOrigins {
		all = anywhere
	}
	o.traced[v] = all
	return all
}

// isStep reports whether a value is the pointer itself, moved along its array.
func isStep(value ir.Expr, pointer *ir.Var) bool {
	address, ok := value.(*ir.AddressOf)
	if !ok {
		return false
	}
	element, ok := address.X.(*ir.Index)
	return ok && ir.VarOf(element.X) == pointer
}

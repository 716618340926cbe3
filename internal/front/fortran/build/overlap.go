package build

import (
	"math"
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/ir"
)

// An array statement reads all that it needs before it stores anything. Its loops may do both at once only if
// no iteration reads what another has stored; otherwise it needs a temporary.

// use is an access by an array statement's loops. Its place is nil unless it is to that one element.
type use struct {
	storage.Access
	place ir.Expr
}

// MayOverlap reports whether one iteration of some loops may read what another has stored.
func (bd *Builder) MayOverlap(loops *ir.Block) bool {
	effects := bd.Storage.Of(loops)
	own := ir.Declared(loops)
	varies := func(e ir.Expr) bool { return own.Has(ir.VarOf(e)) }
	uses := slices.DeleteFunc(usesIn(loops, effects), func(u use) bool { return u.IsNamed() && own.Has(u.Root) })
	for _, store := range uses {
		if !store.Write {
			continue
		}
		for _, read := range uses {
			// What a procedure does with its own globals is no business of the statement's.
			if read.Write || store.place == nil && read.place == nil || !effects.MayOverlap(store.Access, read.Access) {
				continue
			}
			if store.place == nil || read.place == nil || conflicts(store.place, read.place, varies) {
				return true
			}
		}
	}
	return false
}

func usesIn(loops *ir.Block, effects *storage.Effects) (uses []use) {
	note := func(place ir.Expr, write bool) {
		for _, a := range effects.At(place, write) {
			uses = append(uses, use{a, place})
		}
	}
	ir.Each(loops, func(s ir.Stmt) {
		ir.EachOwnLoad(s, func(place ir.Expr) { note(place, false) })
		switch s := s.(type) {
		case *ir.Assign:
			note(s.Target, true)
		case *ir.Call:
			for _, a := range effects.ByCall(s) {
				u := use{Access: a}
				if a.Argument > 0 && s.ReachOf(a.Argument-1).Kind == ir.OneElement {
					u.place = ir.Deref(ir.Unconverted(s.Args[a.Argument-1]))
				}
				uses = append(uses, u)
				if a.Guessed && a.Write { // it may read as well
					u.Write = false
					uses = append(uses, u)
				}
			}
		}
	})
	return uses
}

// PathTo lists the steps from a variable to a place, through pointers too.
func PathTo(place ir.Expr) []ir.Expr {
	var path []ir.Expr
	for e := place; e != nil; {
		path = append(path, e)
		switch step := e.(type) {
		case *ir.Index:
			e = step.X
		case *ir.Member, *ir.Part:
			e = ir.Container(step)
		default:
			e = nil
		}
	}
	slices.Reverse(path)
	return path
}

// conflicts reports whether a place may be, in one iteration, what the target is in another, given that their
// storage may overlap.
func conflicts(target, place ir.Expr, varies func(ir.Expr) bool) bool {
	if ir.Equal(target, place) {
		return false
	}
	a := PathTo(target)
	b := PathTo(place)
	if ir.VarOf(a[0]) == nil || ir.VarOf(a[0]) != ir.VarOf(b[0]) {
		return true
	}
	// Pointer components may lead anywhere, so subscripts count only after the last, if that is the same one.
	first := max(lastPointer(a), lastPointer(b))
	if first > 0 && (first >= min(len(a), len(b)) || !ir.Equal(a[first], b[first]) || ir.Contains(a[first], varies)) {
		return true
	}
	conflict := len(a) != len(b)
	for i := first + 1; i < min(len(a), len(b)); i++ {
		switch step := a[i].(type) {
		case *ir.Member:
			if other, ok := b[i].(*ir.Member); ok && other.Field != step.Field {
				return false
			}
		case *ir.Index:
			other, ok := b[i].(*ir.Index)
			if !ok {
				return true
			}
			_, fixed := ir.ConstOf(step.I)
			if fixed && !arith.HasVariables(other.I) && !ir.Equal(step.I, other.I) {
				return false
			}
			// Subscripts that stay put either part the two for good, or leave it to the others.
			conflict = conflict || (ir.Contains(step.I, varies) || ir.Contains(other.I, varies)) &&
				!ir.Equal(step.I, other.I)
		}
	}
	return conflict
}

// lastPointer gives the index of the last pointer component on a path, or 0.
func lastPointer(path []ir.Expr) int {
	for i, step := range slices.Backward(path) {
		if member, ok := step.(*ir.Member); ok && member.Field.Holding == ir.ByPointer {
			return i
		}
	}
	return 0
}

// MayAlter reports whether a store into a variable may change what some value reads.
func (bd *Builder) MayAlter(variable, read *sema.Value) bool {
	var place ir.Expr
	bd.Capture(func() { place = variable.First() })
	reading := bd.Capture(func() { bd.Block.Let("element", read.First()) })
	effects := bd.Storage.Of(reading)
	return slices.ContainsFunc(effects.At(place, true), func(store storage.Access) bool {
		return len(effects.Touching(store)) > 0
	})
}

// RangesOf gives ir.Reach's Ranges for an array variable, by comparing its first element with any other.
func (bd *Builder) RangesOf(v *sema.Value) (ranges uint64) {
	var first, other []ir.Expr
	bd.Capture(func() {
		first = PathTo(v.First())
		other = PathTo(v.At(slices.Repeat([]ir.Expr{ir.Use(ir.NewTemp("any", ir.Long))}, v.Rank())))
	})
	if len(first) != len(other) || !ir.Equal(first[0], other[0]) || ir.Equal(first[len(first)-1], other[len(other)-1]) {
		return math.MaxUint64
	}
	for i, step := range first {
		element, isElement := step.(*ir.Index)
		ranges <<= 1
		if isElement && !ir.Equal(element.I, other[i].(*ir.Index).I) {
			ranges |= 1
		}
	}
	return ranges
}

package random

import (
	"cmp"
	"reflect"
	"slices"
)

// elementwise reports whether a loop means the same as its statements do, one after another, when each
// is an operation on whole arrays of one dimension.
func elementwise(l *Loop) bool {
	var targets, reads []Element
	for _, s := range l.Body {
		var target Element
		var value Expr
		reduces := false
		switch s := s.(type) {
		case Assign:
			if s.ByCall {
				return false
			}
			target, value = s.Target, s.Value
		case Update:
			if s.Atomic || s.SkipsNaN {
				return false
			}
			target, value, reduces = s.Target, s.Value, varies(s.Value, l.Index) && !varies(s.Target, l.Index)
		default:
			return false
		}
		if !reduces && !isSection(target, l.Index) {
			return false
		}
		targets = append(targets, target)
		reads = slices.Concat(reads, elementsOf(value), elementsOf(target)[1:])
	}
	uses := slices.Concat(targets, reads)
	for at, use := range uses {
		if len(varying(use, l.Index)) > 1 {
			return false
		}
		for own, target := range targets {
			apart := cmp.Or(use.Variable.Pool, use.Variable) != cmp.Or(target.Variable.Pool, target.Variable)
			if at != own && !apart && (!reflect.DeepEqual(use, target) || !varies(target, l.Index)) {
				return false
			}
		}
	}
	return len(targets) > 0
}

// varying gives the subscripts that depend on an index.
func varying(e Element, index *Variable) []Expr {
	return slices.DeleteFunc(subscripts(e), func(subscript Expr) bool { return !varies(subscript, index) })
}

func isSection(e Element, index *Variable) bool {
	moving := varying(e, index)
	if len(moving) != 1 {
		return false
	}
	slope, affine := slopeOf(moving[0], index)
	return affine && slope != 0
}

func varies(e Expr, index *Variable) bool {
	return slices.ContainsFunc(elementsOf(e), func(use Element) bool { return use.Variable == index })
}

// slopeOf gives the constant by which an expression grows with an index, if there is one.
func slopeOf(e Expr, index *Variable) (slope int, affine bool) {
	switch e := e.(type) {
	case Element:
		if e.Variable == index {
			return 1, true
		}
	case Binary:
		left, leftAffine := slopeOf(e.Left, index)
		right, rightAffine := slopeOf(e.Right, index)
		factor, scaled := e.Left.(Constant)
		switch {
		case e.Op == Add:
			return left + right, leftAffine && rightAffine
		case e.Op == Subtract:
			return left - right, leftAffine && rightAffine
		case e.Op == Multiply && scaled:
			return int(factor) * right, rightAffine
		}
	}
	return 0, !varies(e, index)
}

// elementsOf lists the variables and elements in an expression, each before those in its subscripts.
func elementsOf(e Expr) (all []Element) {
	var parts []Expr
	switch e := e.(type) {
	case Element:
		all, parts = []Element{e}, e.Subscripts
	case Binary:
		parts = []Expr{e.Left, e.Right}
	case Truncate:
		parts = []Expr{e.Operand}
	case Convert:
		parts = []Expr{e.Operand}
	case Intrinsic:
		parts = e.Arguments
	case Select:
		parts = []Expr{e.Condition.Left, e.Condition.Right, e.Then, e.Else}
	case Call:
		parts = e.Arguments
	}
	for _, part := range parts {
		all = append(all, elementsOf(part)...)
	}
	return all
}

package sema

import (
	"fmt"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// ConstantOf gives the value of an integer constant expression. For nil, or any other, it reports false.
func (ts *Types) ConstantOf(e syntax.Expr) (n int64, ok bool) {
	switch e.(type) {
	case nil, *syntax.Star, *syntax.Range:
		return 0, false
	}
	ts.Attempt(func() { n, ok = ir.ConstOf(ts.Evaluator.Evaluate(e).First()) })
	return n, ok
}

// IntegerConstant gives the value of an integer constant expression, and refuses any other.
func (ts *Types) IntegerConstant(e syntax.Expr) int64 {
	if e == nil {
		ts.Fail("a constant is missing")
	}
	n, ok := ir.ConstOf(ts.Evaluator.EvaluateScalar(e).Expr())
	if !ok {
		ts.Refuse("'%s', where a constant is needed,", syntax.Format(e))
	}
	return n
}

type constantBound struct{ lower, upper int64 }

// constantBounds evaluates an entity's bounds, which must be constants.
func (ts *Types) constantBounds(e *syntax.Entity) (bounds []constantBound) {
	ts.Names.In(ts.Names.ScopeOf(e.Owner), func() {
		for _, b := range e.Dims {
			lower := int64(1)
			if b.Lower != nil {
				lower = ts.IntegerConstant(b.Lower)
			}
			bounds = append(bounds, constantBound{lower, ts.IntegerConstant(b.Upper)})
		}
	})
	return bounds
}

// ConstantShape spells those bounds in parentheses.
func (ts *Types) ConstantShape(e *syntax.Entity) string {
	var bounds []string
	for _, b := range ts.constantBounds(e) {
		bounds = append(bounds, fmt.Sprintf("%d:%d", b.lower, b.upper))
	}
	if bounds == nil {
		return ""
	}
	return "(" + strings.Join(bounds, ",") + ")"
}

// constantSize counts the elements of a variable whose bounds are constants.
func (ts *Types) constantSize(e *syntax.Entity) int64 {
	size := int64(1)
	for _, b := range ts.constantBounds(e) {
		size *= max(b.upper-b.lower+1, 0)
	}
	return size
}

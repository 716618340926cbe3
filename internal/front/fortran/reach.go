package fortran

import (
	"math"
	"slices"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// noteReach says how far the callee may go from the argument that was added last, which is the address of a value.
// The dummy is nil for an implicit interface.
func (s *passer) noteReach(v *value, dummy *syntax.Entity) {
	reach := ir.Reach{Kind: ir.Sequence}
	switch {
	case v.rank() > 0:
		reach = ir.Reach{Kind: ir.Section, Ranges: s.rangesOf(v)}
	case dummy != nil && dummy.Dims == nil:
		reach.Kind = ir.OneElement
	}
	reach.ReadOnly = dummy != nil && isIntentIn(dummy)
	s.reaches = append(s.reaches, make([]ir.Reach, len(s.args)-len(s.reaches))...)
	s.reaches[len(s.args)-1] = reach
}

// rangesOf gives ir.Reach's Ranges for an array variable, by comparing its first element with any other.
func (p *parser) rangesOf(v *value) (ranges uint64) {
	var first, other []ir.Expr
	p.capture(func() {
		first = pathTo(v.first())
		other = pathTo(v.at(slices.Repeat([]ir.Expr{ir.Use(ir.NewTemp("any", ir.Long))}, v.rank())))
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

// pinSubscripts makes code that runs after a call use the values that its variables have now, since the callee may
// change them.
func (p *parser) pinSubscripts(code *ir.Block) {
	held := map[*ir.Var]ir.Expr{}
	for _, v := range ir.Free(code).List {
		if ir.IsInteger(v.Type) {
			held[v] = p.hold(ir.Use(v))
		}
	}
	ir.Rewrite(code, ir.Substitute(held))
}

package acc

import "gangway/internal/ir"

// Range is one dimension of a section.
type Range struct {
	// First counts from 0. Either it or Count may be nil, or not a constant.
	First, Count ir.Expr
	// Length is that of the whole dimension, or below 0 if that is not a constant.
	Length int64
	// Indirect is set if the dimension is reached through a pointer, and so starts another block of memory.
	Indirect bool
}

// CheckSection checks what is constant of the section in a data clause. The slowest dimension comes first.
func (f *File) CheckSection(item *ir.Item, ranges []Range) {
	mayHaveGaps := item.Action == ir.UpdateSelf || item.Action == ir.UpdateDevice
	severalRows := false // so that the next dimension must be whole
	for _, r := range ranges {
		first, _ := ir.ConstOf(r.First)
		count, countKnown := ir.ConstOf(r.Count)
		severalRows = severalRows && !r.Indirect
		isWhole := first == 0 && (!countKnown || count == r.Length)
		switch {
		case r.Length <= 1: // an array of one element often stands for more
		case countKnown && count <= 0:
		case first < 0 || first+count > r.Length:
			f.Log.Warnf(item.Pos, "the section '%s' is outside the bounds of its array, which has %d elements",
				item.Text, r.Length)
		case severalRows && !isWhole && !mayHaveGaps:
			f.Log.Warnf(item.Pos, "OpenACC requires a contiguous section here, and '%s' is not one; "+
				"other compilers may refuse it", item.Text)
		}
		severalRows = severalRows || count > 1
	}
}

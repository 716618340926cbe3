package check

import (
	"strings"

	"gangway/internal/ir"
)

// hole stands for a subscript in the text of an access.
const hole = "\x01"

// listsSubscripts reports whether the user writes a(i, j), with each array's own lower bounds.
func (w *watcher) listsSubscripts() bool { return w.unit.Notation.Listed }

// spell gives a place as the user would write it, and the values of its subscripts. The text is "" if
// those cannot be recovered.
func (w *watcher) spell(place ir.Expr) (text string, subscripts []ir.Expr) {
	switch e := place.(type) {
	case *ir.Ref:
		return e.Var.Name, nil
	case *ir.Part:
		return w.spell(e.X)
	case *ir.Member:
		if e.X.Type().(*ir.Struct).Notation == nil && w.listsSubscripts() { // the front end's own, such as a descriptor
			return w.spell(e.X)
		}
		whole, joint := e.Selection()
		text, subscripts = w.spell(whole)
		if text == "" || e.Field.Name == "" {
			return text, subscripts
		}
		return text + joint + e.Field.Name, subscripts
	case *ir.Index:
		if w.listsSubscripts() {
			return w.spellListed(e)
		}
		text, subscripts = w.spell(e.X)
		if text != "" {
			return text + "[" + hole + "]", append(subscripts, ir.Cast(e.I, ir.Long))
		}
	}
	return "", nil
}

func (w *watcher) spellListed(element *ir.Index) (string, []ir.Expr) {
	var indices []ir.Expr // the first subscript first
	var whole ir.Expr = element
	for e, ok := element, true; ok && ir.IsArray(e.X.Type()); e, ok = whole.(*ir.Index) {
		indices = append(indices, e.I)
		whole = e.X
	}
	if pointee, ok := whole.(*ir.Index); ok {
		whole = pointee.X
		if indices == nil && !ir.IsConst(pointee.I, 0) {
			return w.spellDescribed(pointee)
		}
	}
	text, subscripts := w.spell(whole)
	v := ir.VarOf(whole)
	if text == "" || indices == nil {
		return text, subscripts
	} else if v == nil || len(v.LowerBounds) != len(indices) {
		return "", nil
	}
	for d, index := range indices {
		lowest := v.LowerBounds[d]
		if moved, ok := index.(*ir.Binary); ok && moved.Op == ir.Sub && ir.Equal(moved.Y, lowest) {
			subscripts = append(subscripts, ir.Cast(moved.X, ir.Long))
		} else if w.isKnown(lowest) {
			subscripts = append(subscripts, ir.Arith(ir.Add, ir.Cast(index, ir.Long), ir.Cast(lowest, ir.Long)))
		} else {
			return "", nil
		}
	}
	return text + "(" + strings.Repeat(hole+", ", len(indices)-1) + hole + ")", subscripts
}

// spellDescribed spells an element of a component with a descriptor. Its offset has a term for each
// subscript, which subtracts a lower bound that is a word of the descriptor.
func (w *watcher) spellDescribed(element *ir.Index) (string, []ir.Expr) {
	base, ok := element.X.(*ir.Member)
	if !ok {
		return "", nil
	}
	text, subscripts := w.spell(base.X)
	rank := 0
	found := 0
	ir.Inspect(element.I, func(e ir.Expr) {
		if term, ok := e.(*ir.Binary); ok && term.Op == ir.Sub {
			word, ok := term.Y.(*ir.Index)
			isNextWord := ok && ir.IsConst(word.I, int64(3*found+1)) && ir.Container(word) != nil
			if isNextWord && ir.Equal(ir.Container(word.X), base.X) {
				subscripts = append(subscripts, ir.Cast(term.X, ir.Long))
				found++
				rank = int(word.X.Type().(*ir.Array).Len / 3)
			}
		}
	})
	if text == "" || found == 0 || found != rank {
		return "", nil
	}
	return text + "(" + strings.Repeat(hole+", ", rank-1) + hole + ")", subscripts
}

// isKnown reports whether e has a value throughout the code.
func (w *watcher) isKnown(e ir.Expr) bool {
	return !ir.Contains(e, func(e ir.Expr) bool { return ir.VarOf(e) != nil && !w.given.Has(ir.VarOf(e)) })
}

// variableOf names what a data clause for a place would name.
func (w *watcher) variableOf(place ir.Expr) string {
	if element, ok := ir.Outermost(place).(*ir.Index); ok {
		if text, subscripts := w.spell(element.X); text != "" && subscripts == nil {
			return text
		} else if _, isMember := element.X.(*ir.Member); isMember && !w.listsSubscripts() {
			return ir.Format(element.X)
		}
	}
	if root := ir.RootOf(place); root != nil {
		return root.Name
	}
	return "the data"
}

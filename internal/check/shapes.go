package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// shapes tells the runtime the shapes of a kernel's arrays, so that it can name the elements that host code uses.
func (w *watcher) shapes(body *ir.Block) (calls []ir.Stmt) {
	used := ir.Free(body)
	for _, param := range w.region.Params {
		v := param.Var
		if !used.Has(v) || !ir.IsArray(v.Type) && (!param.Pointee || param.Passing != ir.ByAddress) {
			continue
		}
		address := ir.Use(v)
		t := v.Type
		if !param.Pointee {
			address = lower.AddressOf(v)
		} else if w.listsSubscripts() {
			t = ir.ElemOf(t)
		}
		if words := w.shapeOf(v, t); words != nil {
			args := slices.Concat([]ir.Expr{address, ir.Text(v.Name)}, words)
			calls = append(calls, lower.Call(prim.CheckShape, args...))
		}
	}
	return calls
}

func (w *watcher) shapeOf(v *ir.Var, t ir.Type) []ir.Expr {
	if ir.ElemOf(t) == nil || !ir.IsSized(ir.ElemOf(t)) {
		return nil
	}
	size := ir.LongConst(ir.SizeOf(ir.Innermost(ir.ElemOf(t))))
	words := []ir.Expr{size}
	for d := len(v.LowerBounds) - 1; len(words) == 1 || ir.IsArray(t); t, d = ir.ElemOf(t), d-1 {
		lowest := ir.LongConst(0)
		if w.listsSubscripts() && (d < 0 || !w.isKnown(v.LowerBounds[d])) {
			return words[:1]
		} else if w.listsSubscripts() {
			lowest = ir.Cast(v.LowerBounds[d], ir.Long)
		}
		words = append(words, lowest, ir.ByteStep(t))
	}
	return words
}

// itemShapes gives a constructor that tells the runtime as much of the shapes of the whole arrays in clauses
// as is constant. No kernel need ever use those.
func itemShapes(unit *ir.Unit) string {
	var calls strings.Builder
	w := &watcher{unit: unit, given: &ir.VarSet{}}
	for n, site := range unit.Sites {
		for i, item := range site.Items {
			if item.Place == nil || item.Dims != nil || !ir.IsArray(item.Place.Type()) {
				continue
			}
			var numbers []string
			words := w.shapeOf(cmp.Or(ir.VarOf(item.Place), &ir.Var{}), item.Place.Type())
			for _, word := range words {
				if value, fixed := ir.ConstOf(word); fixed {
					numbers = append(numbers, fmt.Sprint(value))
				}
			}
			if len(numbers) < len(words) {
				numbers = numbers[:1]
			}
			if numbers != nil {
				fmt.Fprintf(&calls, "    __gangway_check_item(%s.items + %d, GW_COUNTED(%s));\n",
					unit.SiteSymbol(n), i, strings.Join(numbers, ", "))
			}
		}
	}
	return "\n__attribute__((constructor(101))) static void gw_describe_items(void) {\n" + calls.String() + "}\n"
}

package sweep

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
)

// contractWorkspaces declares the private arrays at the start of the sweep's body, and has the nests use them. Their
// lengths go ahead of the sweep.
func (g *Group) contractWorkspaces(ahead, body *ir.Block) {
	places := map[ir.Expr]func(subscript func(ir.Expr) ir.Expr) ir.Expr{}
	for _, v := range g.Workspaces {
		c := g.contractions[v]
		order := layoutOf(c)
		own := &ir.Var{Name: v.Name, Type: c.Element, Pos: v.Pos, Notation: v.Notation}
		firsts := make([]ir.Expr, len(c.Dimensions))
		for _, d := range slices.Backward(order) {
			length := ir.Arith(ir.Max, c.Dimensions[d].Length, ir.LongConst(1))
			array := &ir.Array{Elem: own.Type, Len: -1}
			if fixed, isFixed := ir.ConstOf(length); isFixed {
				array.Len = fixed
			} else {
				array.Extent = ahead.Let(v.Name+"_length", length)
			}
			own.Type = array
			if first := c.Dimensions[d].First; first != nil {
				firsts[d] = ahead.Hold(v.Name+"_first", first)
			}
		}
		body.Add(&ir.Decl{Var: own})
		for place, subscripts := range c.Subscripts {
			places[place] = func(rewrite func(ir.Expr) ir.Expr) ir.Expr {
				element := ir.Use(own)
				for _, d := range order {
					subscript := rewrite(subscripts[d])
					if firsts[d] != nil {
						subscript = ir.Arith(ir.Sub, subscript, firsts[d])
					}
					element = ir.At(element, subscript)
				}
				return element
			}
		}
	}
	var replacer ir.Replacer
	replacer = func(e ir.Expr) ir.Expr {
		if contracted := places[e]; contracted != nil {
			return contracted(func(subscript ir.Expr) ir.Expr { return ir.Replace(subscript, replacer) })
		}
		return nil
	}
	ir.Rewrite(g.code, replacer)
}

// layoutOf orders the dimensions of a contracted array, the outermost first. If its rows are gone, no loop needs
// neighbours in it any more. The short dimensions then go inside, so that all of one step of a sweep lies together.
func layoutOf(c *depend.Contraction) []int {
	const longestShort = 8
	var long, short []int
	for d, dimension := range c.Dimensions {
		if length, isFixed := ir.ConstOf(dimension.Length); isFixed && length <= longestShort && !c.KeepsRows {
			short = append(short, d)
		} else {
			long = append(long, d)
		}
	}
	return slices.Concat(long, short)
}

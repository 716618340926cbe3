package sweep

import (
	"fmt"
	"strings"

	"gangway/internal/ir"
)

// Describe tells, loop by loop, what a group does. It must come before Write.
func (g *Group) Describe(remark func(loop *ir.For, text string)) {
	head := g.axes[0].axes[0].Loop
	for i, n := range g.nests {
		for _, c := range g.axes {
			text := "fused into one sweep with " + Describe(c.axes[0].Loop)
			switch {
			case i == 0 && g.stages[0].repeats:
				text = "moved outside the sequential loop around it"
			case i == 0:
				continue
			case c.lags[i] > 0:
				text += ", which it follows through the cache"
			}
			if g.tests != nil && c == g.axes[0] && n.stage == len(g.stages)-1 {
				text += ", if a test of the arrays allows"
			}
			remark(c.axes[i].Loop, text)
		}
	}
	for _, v := range g.Workspaces {
		var lengths []string
		for _, d := range layoutOf(g.contractions[v]) {
			lengths = append(lengths, ir.Format(g.contractions[v].Dimensions[d].Length))
		}
		size := "one element"
		if lengths != nil {
			size = strings.Join(lengths, " by ") + " elements"
		}
		remark(head, fmt.Sprintf("each iteration keeps only %s of '%s'", size, v.Name))
	}
}

// Describe names a loop in a remark on another.
func Describe(loop *ir.For) string {
	_, line := loop.Pos.Line()
	return fmt.Sprintf("the loop at line %d", line)
}

package simd

import (
	"fmt"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/ir"
)

func (c *Code) remark(loop *ir.For, format string, args ...any) {
	if c.IsWidest { // its twin speaks for both
		return
	}
	c.Log.Remark(loop.Pos, loop.Finding(diag.LoopCode, format, args...).On(diag.OnCPU))
}

// remarkOnOrder tells of a block among the pieces of a nest.
func (c *Code) remarkOnOrder(source *ir.For, pieces []piece, test ir.Expr) {
	steps, proviso := "reordered", ""
	if len(pieces) > 1 {
		steps = "distributed and reordered"
	}
	if !ir.IsConst(test, 1) {
		proviso = ", if a test of its arrays allows"
	}
	for _, piece := range pieces {
		if !piece.isBlock {
			continue
		}
		var names []string
		for _, loop := range piece.loop.Nest(maxDepth) {
			names = append(names, "'"+loop.Var.Name+"'")
		}
		c.remark(source, "%s to run in blocks, as %s%s", steps, strings.Join(names, ", "), proviso)
	}
}

// remarkOnRefusal speaks only of the loops that a user expects to have lanes.
func (c *Code) remarkOnRefusal(loop *ir.For, why string) {
	asksForLanes := loop.Directive != nil && loop.Directive.Schedules.Default.Levels&ir.Vector != 0
	if asksForLanes || !ir.Has[*ir.For](loop.Body) {
		c.remark(loop, "not in Gangway's own vectors, because %s", why)
	}
}

// An outcome is a form, with what its steps found to work on.
type outcome struct {
	form ir.Form
	// across is the index of the inner loop that has the lanes, or nil.
	across *ir.Var
	// shared is a read that comes from a panel, and promoted an element that is kept in a register. Either may be nil.
	shared, promoted ir.Expr
	isOuter, streams bool
	// widest is the form on processors with wider vectors, or nil.
	widest *ir.Form
}

func (o outcome) describe() string {
	form := o.form
	text := fmt.Sprintf("vectors of %d lanes", form.Lanes)
	if o.widest != nil {
		text += fmt.Sprintf(" (%d with AVX-512)", o.widest.Lanes)
	}
	switch {
	case form.Panels:
		return fmt.Sprintf("unrolled by %d and jammed, with %d %s across loop '%s', and '%s' copied into panels",
			form.Rows, form.Parts, text, o.across.Name, ir.Format(o.shared))
	case form.Rows > 0:
		return fmt.Sprintf("unrolled by %d and jammed, with %s across loop '%s'", form.Rows, text, o.across.Name)
	case form.Strip > 0:
		return text + fmt.Sprintf(", moved inside its inner loops in strips of %d", form.Strip)
	case form.Parts > 1:
		text += fmt.Sprintf(", %d at a time", form.Parts)
	}
	if o.isOuter {
		text += ", around its inner loops"
	}
	if o.promoted != nil {
		text += ", keeping '" + ir.Format(o.promoted) + "' in a register"
	}
	if o.streams {
		text += ", prefetching and streaming if its data outgrows the cache"
	}
	return text
}

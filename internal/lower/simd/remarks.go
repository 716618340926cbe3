package simd

import (
	"fmt"
	"strings"

	"gangway/internal/ir"
)

// Remarks tells the user what became of loops.
type Remarks struct {
	On func(loop *ir.For, format string, args ...any)
}

// Outcome is a form, with what its steps found to work on.
type Outcome struct {
	Form ir.Form
	// Across is the index of the inner loop that has the lanes, or nil.
	Across *ir.Var
	// Shared is a read that comes from a panel, and Promoted an element that is kept in a register. Either may be nil.
	Shared, Promoted ir.Expr
	IsOuter, Streams bool
}

func (r Remarks) Reordered(source *ir.For, order []*ir.For, isDistributed bool) {
	var names []string
	for _, loop := range order {
		names = append(names, "'"+loop.Var.Name+"'")
	}
	text := "reordered"
	if isDistributed {
		text = "distributed and reordered"
	}
	r.On(source, "%s for blocks, to run in the order %s", text, strings.Join(names, ", "))
}

// Refused speaks only of the loops that a user expects to have lanes.
func (r Remarks) Refused(loop *ir.For, why string) {
	asksForLanes := loop.Directive != nil && loop.Directive.Schedules.Default.Levels&ir.Vector != 0
	if asksForLanes || !ir.Has[*ir.For](loop.Body) {
		r.On(loop, "not in Gangway's own vectors, because %s", why)
	}
}

func (r Remarks) Vectorized(loop *ir.For, o Outcome) { r.On(loop, "%s", o.describe()) }

func (o Outcome) describe() string {
	form := o.Form
	text := fmt.Sprintf("vectors of %d lanes", form.Lanes)
	switch {
	case form.Panels:
		return fmt.Sprintf("unrolled by %d and jammed, with %d %s across loop '%s', and '%s' copied into panels",
			form.Rows, form.Parts, text, o.Across.Name, ir.Format(o.Shared))
	case form.Rows > 0:
		return fmt.Sprintf("unrolled by %d and jammed, with %s across loop '%s'", form.Rows, text, o.Across.Name)
	case form.Strip > 0:
		return text + fmt.Sprintf(", moved inside its inner loops in strips of %d", form.Strip)
	case form.Parts > 1:
		text += fmt.Sprintf(", %d at a time", form.Parts)
	}
	if o.IsOuter {
		text += ", around its inner loops"
	}
	if o.Promoted != nil {
		text += ", keeping '" + ir.Format(o.Promoted) + "' in a register"
	}
	if o.Streams {
		text += ", prefetching and streaming if its data outgrows the cache"
	}
	return text
}

package fortran

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// designator is host code that names some data.
type designator struct {
	text string
	// guards must hold, in order, for the text to mean anything.
	guards []string
	// prefix starts the names of the inquiries that take its type.
	prefix string
	// slice is the subscripts without which those cannot take an assumed-size array, or "".
	slice string
}

// In a host expression, rootMark stands around the number of an entity, and guardMark ends each guard.
const (
	rootMark  = "\x00"
	guardMark = "\x01"
)

func (p *parser) placeholder(e *syntax.Entity) string {
	if _, known := p.rootIndex[e]; !known {
		p.rootIndex[e], p.roots = len(p.roots), append(p.roots, e)
	}
	return fmt.Sprint(rootMark, p.rootIndex[e], rootMark)
}

// word makes a host expression that is 0 unless the designator's guards hold. In the format, @ stands
// for the designator and $ for its prefix.
func (d designator) word(format string, args ...any) ir.HostExpr {
	text := fmt.Sprintf(format, args...)
	for _, inquiry := range []string{"address", "stride", "bytes"} {
		text = strings.ReplaceAll(text, "$"+inquiry+"(@", d.prefix+inquiry+"(@"+d.slice)
	}
	text = strings.ReplaceAll(text, "@", d.text)
	return ir.HostExpr(strings.Join(append(slices.Clone(d.guards), text), guardMark))
}

// designatorOf gives the designator of a whole variable.
func (p *parser) designatorOf(e *syntax.Entity, t dataType) designator {
	d := designator{}.then(p.placeholder(e), e.Attributes, t)
	if rank := len(e.Dims); isAssumedSize(e) && d.prefix == objectPrefix {
		d.slice = fmt.Sprintf("(%s:gw_lbound(@,%d))", strings.Repeat(":,", rank-1), rank)
	}
	return d
}

// objectPrefix starts the names of the inquiries that take a polymorphic argument.
const objectPrefix = "gw_object_"

// then gives the designator of something that has the given attributes and type.
func (d designator) then(text string, attributes syntax.Attributes, t dataType) designator {
	d.text, d.guards, d.prefix = d.text+text, slices.Clone(d.guards), "gw_"
	d.slice = ""
	for i, inquiry := range []string{"present", "allocated", "associated"} {
		if attributes&[]syntax.Attributes{syntax.Optional, syntax.Allocatable, syntax.Pointer}[i] != 0 {
			d.guards = append(d.guards, "gw_"+inquiry+"("+d.text+")")
		}
	}
	// For a selected name, gfortran would fill a C descriptor from the wrong fields.
	if t.class || t.selected || t.derived != nil && t.derived.hasProcedures {
		d.prefix = objectPrefix
	}
	return d
}

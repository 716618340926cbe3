package hostvar

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Designator is host code that names some data.
type Designator struct {
	Text string
	// Guards must hold, in order, for the text to mean anything.
	Guards []string
	// prefix starts the names of the inquiries that take its type.
	prefix string
	// slice is the subscripts without which those cannot take an assumed-size array, or "".
	slice string
	// locator, unless it is "", gives the address of the whole in place of the general inquiry.
	locator string
}

// In a host expression, RootMark stands around the number of an entity, and guardMark ends each guard.
const (
	RootMark  = "\x00"
	guardMark = "\x01"
)

func (hv *Table) placeholder(e *syntax.Entity) string {
	if _, known := hv.rootIndex[e]; !known {
		hv.rootIndex[e] = len(hv.roots)
		hv.roots = append(hv.roots, e)
	}
	return fmt.Sprint(RootMark, hv.rootIndex[e], RootMark)
}

// Word makes a host expression that is 0 unless the designator's guards hold. In the format, @ stands
// for the designator and $ for its prefix.
func (d Designator) Word(format string, args ...any) ir.HostExpr {
	text := fmt.Sprintf(format, args...)
	if d.locator != "" {
		text = strings.ReplaceAll(text, "$address(@)", d.locator+"(@)")
	}
	for _, inquiry := range []string{"address", "stride", "bytes"} {
		text = strings.ReplaceAll(text, "$"+inquiry+"(@", d.prefix+inquiry+"(@"+d.slice)
	}
	text = strings.ReplaceAll(text, "@", d.Text)
	return ir.HostExpr(strings.Join(append(slices.Clone(d.Guards), text), guardMark))
}

// designatorOf gives the designator of a whole variable.
func (hv *Table) designatorOf(e *syntax.Entity, t sema.DataType) Designator {
	d := Designator{}.then(hv.placeholder(e), e.Attributes, t)
	if rank := len(e.Dims); e.IsAssumedSize() && d.prefix == objectPrefix {
		d.slice = fmt.Sprintf("(%s:gw_lbound(@,%d))", strings.Repeat(":,", rank-1), rank)
	}
	if d.prefix != objectPrefix && t.Base != syntax.Character {
		d.locator = hv.locatorOf(e)
	}
	return d
}

// locatorOf names a function that takes a variable with no descriptor, or gives "" if gfortran might pass that a copy.
// Building descriptors takes most of the time that gfortran spends on a region's launch.
func (hv *Table) locatorOf(e *syntax.Entity) string {
	isResult := e.Owner != nil && (e.Owner.Result == e || e.Owner.HasEntry)
	mayHaveGaps := e.Has(syntax.Pointer|syntax.AssumedRank) || e.IsAssumedShape() && !e.Has(syntax.Allocatable)
	switch {
	case isResult || mayHaveGaps || hv.Names.Associated[e] != nil || e.Has(syntax.Value) || e.CrayPointer != nil:
		return ""
	case len(e.Dims) == 0:
		return "gw_scalar_at"
	}
	return "gw_array_at"
}

// objectPrefix starts the names of the inquiries that take a polymorphic argument.
const objectPrefix = "gw_object_"

// then gives the designator of something that has the given attributes and type.
func (d Designator) then(text string, attributes syntax.Attributes, t sema.DataType) Designator {
	d.Text += text
	d.Guards = slices.Clone(d.Guards)
	d.prefix = "gw_"
	d.slice = ""
	d.locator = ""
	for i, inquiry := range []string{"present", "allocated", "associated"} {
		if attributes&[]syntax.Attributes{syntax.Optional, syntax.Allocatable, syntax.Pointer}[i] != 0 {
			d.Guards = append(d.Guards, "gw_"+inquiry+"("+d.Text+")")
		}
	}
	// For a selected name, gfortran would fill a C descriptor from the wrong fields.
	if t.Class || t.Selected || t.Derived != nil && t.Derived.HasProcedures {
		d.prefix = objectPrefix
	}
	return d
}

// CellMark starts a host expression that stands for the address of the descriptor of the variable which follows.
const CellMark = "\x02"

var placeholders = regexp.MustCompile(RootMark + `(\d+)` + RootMark)

// RootText gives the placeholder of the variable at which a designator's text starts.
func RootText(text string) string { return placeholders.FindString(text) }

// AccName identifies some data to OpenACC's rules.
func (d Designator) AccName() acc.Name { return acc.Name{Own: d.Text, Root: RootText(d.Text)} }

// Spell puts names in place of a word's placeholders. It gives "" if nameOf has none for one.
func (hv *Table) Spell(word ir.HostExpr, nameOf func(*syntax.Entity) string) string {
	known := true
	text := placeholders.ReplaceAllStringFunc(string(word), func(placeholder string) string {
		n, _ := strconv.Atoi(strings.Trim(placeholder, RootMark)) // digits, by the pattern
		name := nameOf(hv.roots[n])
		known = known && name != ""
		return name
	})
	if !known {
		return ""
	}
	return text
}

// Guarded gives the statements that run one whose text comes last, if the guards ahead of it hold.
func Guarded(text string, statement func(last string) string) []string {
	parts := strings.Split(text, guardMark)
	code := []string{statement(parts[len(parts)-1])}
	for i := len(parts) - 2; i >= 0; i-- {
		if len(code) == 1 && !strings.HasPrefix(code[0], "if") {
			code[0] = "if (" + parts[i] + ") " + code[0]
		} else {
			code = append(append([]string{"if (" + parts[i] + ") then"}, code...), "end if")
		}
	}
	return code
}

// StoreHere gives the statements that assign a word, in a place where its variable has the given name.
func (hv *Table) StoreHere(target string, word ir.HostExpr, name string) []string {
	text := hv.Spell(word, func(*syntax.Entity) string { return name })
	return Guarded(text, func(value string) string { return target + " = " + value })
}

// StorageWords gives the address and the size of a variable that is known to be contiguous.
func (hv *Table) StorageWords(d Data) ir.HostExpr {
	if d.Rank == 0 {
		return d.Word("[$address(@), %s]", hv.ElementBytes(d))
	}
	return d.Word("[$address(@), gw_size(@,kind=8)*%s]", hv.ElementBytes(d))
}

// StoreCell gives the statements that assign the address of the descriptor of a pointer or allocatable variable. Only
// a dummy of the same type and rank is passed that, so each use declares gw_cell afresh.
func (hv *Table) StoreCell(target string, d Data, name string, in *sema.Scope) []string {
	spec := hv.Types.SpellType(d.DataType, in)
	attributes := ", pointer"
	shape := ""
	if _, deferred := syntax.LengthOf(d.Root).(*syntax.Range); deferred {
		spec = fmt.Sprintf("character(len=:, kind=%d)", d.Kind)
	} else if d.Length < 0 {
		spec = fmt.Sprintf("character(len=*, kind=%d)", d.Kind)
	} else if d.Class {
		spec = strings.Replace(spec, "type(", "class(", 1)
	}
	if d.Root.Has(syntax.Allocatable) {
		attributes = ", allocatable, target"
	}
	if d.Rank > 0 {
		shape = "(" + strings.Repeat(":,", d.Rank-1) + ":)"
	}
	head := "function gw_cell(gw_x)"
	if hv.Names.IsPure(in) {
		head = "pure " + head
		attributes += ", intent(in)"
	}
	store := target + " = gw_cell(" + name + ")"
	if d.Root.Has(syntax.Optional) {
		store = "if (gw_present(" + name + ")) " + store
	}
	return []string{
		"block", "interface", head, "import", spec + attributes + " :: gw_x" + shape,
		"integer(8) :: gw_cell", "end function", "end interface", store, "end block",
	}
}

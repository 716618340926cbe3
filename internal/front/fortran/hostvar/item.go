package hostvar

import (
	"fmt"
	"slices"

	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// subject is what an item names, with the variable that holds that.
type subject struct {
	Entity *syntax.Entity
	acc.Subject
}

// Item reads an argument of a data clause. It gives nil for a named constant, which needs none.
func (hv *Table) Item(e syntax.Expr, action ir.Action) *ir.Item {
	item := &ir.Item{Pos: hv.Pos, Text: syntax.Format(e), Action: action, Clamps: true}
	d := hv.Describe(e)
	array := e
	var subscripts []syntax.Arg
	if apply, ok := e.(*syntax.Apply); ok {
		if whole := hv.Describe(apply.X); whole.Rank > 0 {
			d = whole
			array = apply.X
			subscripts = apply.Args
		}
	}
	if d.Root.Has(syntax.Parameter) {
		hv.Log.Remarkf(item.Pos, "'%s' is a constant, so it needs no clause", item.Text)
		return nil
	}
	hasCell := d.Component != nil || d.Root.IsDeferred() && syntax.RootName(array) == syntax.Format(array)
	if (action == ir.Attach || action == ir.Detach) && !hasCell {
		hv.Fail("'%s' in '%s' must be a pointer or allocatable", item.Text, action)
	}
	h := hv.variableOf(d, array)
	item.Var = h.Var
	item.Place = ir.Use(h.Var)
	if h.Text != d.Text { // only a part of the variable
		item.Place = &ir.Member{X: item.Place, Field: &ir.Field{Type: ir.Int}}
	}
	h.Var.Escapes = h.Var.Escapes || !ir.IsPointer(h.Var.Type)
	if d.Component != nil {
		item.Cell = d.Parent.Word("$address(@)+%d", d.Offset)
		item.CellWords = cellWords(len(d.Component.Dims), d.Class)
	} else if hv.mayBeComponent(d, action) {
		item.Cell = ir.HostExpr(CellMark + d.Text)
		item.CellWords = cellWords(d.Rank, d.Class)
	}
	if action == ir.Copy && d.Root.IsIntentIn() && d.Text == RootText(d.Text) && !d.Root.IsDeferred() {
		item.Action = ir.CopyIn // it may be in read-only memory
	}
	assumedSize := d.Text == h.Text && d.Component == nil && d.Root.IsAssumedSize()
	if subscripts == nil || action == ir.Snapshot && !assumedSize {
		if assumedSize && !slices.Contains([]ir.Action{ir.Present, ir.UseDevice, ir.NoCreate}, action) {
			hv.Fail("the size of '%s' is not known; write a section, such as %[1]s(1:n)", item.Text)
		}
		hv.DescribeWhole(item, d, assumedSize, ir.IsPointer(h.Var.Type))
	} else {
		hv.describeSection(item, d, subscripts, assumedSize)
		if h.Text == d.Text && h.Value != nil && h.Rank() == len(subscripts) {
			hv.Rules.CheckSection(item, hv.ranges(h.Dims, subscripts))
		}
	}
	hv.Subjects[item] = subject{d.Root, acc.Subject{
		Name:       d.AccName(),
		Text:       syntax.Format(array),
		IsSection:  subscripts != nil,
		IsLinkable: d.Root.Has(syntax.InCommon),
	}}
	return item
}

// mayBeComponent reports whether a clause names a pointer or allocatable dummy, whose actual argument may be a
// component that it must attach or detach.
func (hv *Table) mayBeComponent(d Data, action ir.Action) bool {
	isDummy := d.Text == RootText(d.Text) && d.Root.IsDeferred() && d.Root.Has(syntax.Dummy)
	onlyUses := slices.Contains([]ir.Action{ir.UpdateSelf, ir.UpdateDevice, ir.UseDevice, ir.Snapshot}, action)
	return isDummy && !onlyUses && hv.Types.CanSpell(d.DataType)
}

// cellWords gives the size of what holds the address of data of some rank, or 0 for a plain pointer.
func cellWords(rank int, isClass bool) int64 {
	if rank == 0 && isClass {
		return 2 // the second tells the dynamic type
	} else if rank == 0 {
		return 0
	}
	return int64(sema.DimsField + 3*rank)
}

// variableOf gives the variable that holds some data, or a stand-in if device code could not have that.
func (hv *Table) variableOf(d Data, e syntax.Expr) (h *Variable) {
	failed := hv.Attempt(func() {
		if d.Component != nil && !d.Component.Opaque {
			h = hv.Component(d.Parent, syntax.Format(e), d.Component)
			return
		}
		h = hv.Variable(d.Root, UsualForm)
		if d.Component != nil {
			h = nil
		}
	})
	if failed != nil || h == nil {
		h = &Variable{Designator: d.Designator, Var: &ir.Var{Name: d.Root.Name, Type: ir.Int}}
	}
	return h
}

// FixedElementBytes gives the size of an element, if the declared type settles that.
func (hv *Table) FixedElementBytes(d Data) (bytes int64, fixed bool) {
	failed := hv.Attempt(func() { bytes = ir.SizeOf(hv.Types.IRType(d.DataType)) })
	return bytes, failed == nil && !d.Class && d.Length >= 0
}

// ElementBytes spells the size of an element, for the format of a Designator's Word.
func (hv *Table) ElementBytes(d Data) string {
	if bytes, fixed := hv.FixedElementBytes(d); fixed {
		return fmt.Sprint(bytes, "_8")
	}
	return "$bytes(@)"
}

// DescribeWhole fills in the words for all of some data. Analysis takes an item on a pointer for its
// target only if it has dimensions.
func (hv *Table) DescribeWhole(item *ir.Item, d Data, assumedSize, needsDims bool) {
	item.Base = d.Word("$address(@)")
	item.Pointee = assumedSize
	item.Clamps = true
	switch bytes := hv.ElementBytes(d); {
	case assumedSize:
	case d.Strided && d.Rank > 0:
		item.Size = d.Word("%s", bytes)
		for n := d.Rank; n > 0; n-- {
			item.Dims = append(item.Dims, ir.Dim{
				Length: d.Word("gw_size(@,%d,8)", n),
				Stride: d.Word("$stride(@,%d)", n),
			})
		}
	case d.Rank > 0:
		item.Size = d.Word("gw_size(@,kind=8)*%s", bytes)
	default:
		item.Size = d.Word("%s", bytes)
	}
	if needsDims && item.Dims == nil && !assumedSize {
		item.Dims = []ir.Dim{{Length: "1", Stride: item.Size}}
	}
}

func (hv *Table) describeSection(item *ir.Item, d Data, subscripts []syntax.Arg, assumedSize bool) {
	item.Base = d.Word("$address(@)")
	item.Size = d.Word("%s", hv.ElementBytes(d))
	for i, arg := range slices.Backward(subscripts) {
		text := func(e syntax.Expr, otherwise string) string {
			if e == nil {
				return fmt.Sprintf(otherwise, i+1)
			}
			return "(" + string(hv.Expression(e, syntax.Integer)) + ")"
		}
		stride := d.Word("$stride(@,%d)", i+1)
		r, isRange := arg.Value.(*syntax.Range)
		if !isRange {
			r = &syntax.Range{Low: arg.Value}
		} else if r.High == nil && assumedSize && i == len(subscripts)-1 {
			hv.Fail("the last dimension of '%s' needs an upper bound", item.Text)
		}
		low := text(r.Low, "gw_lbound(@,%d,8)")
		dim := ir.Dim{Length: "1", Stride: stride}
		if r.Low != nil {
			dim.Lower = d.Word("%s-gw_lbound(@,%d,8)", low, i+1)
		}
		if high := text(r.High, "gw_ubound(@,%d,8)"); isRange && r.Step == nil {
			dim.Length = d.Word("%s-%s+1", high, low)
		} else if isRange { // the start is counted in single steps
			step := text(r.Step, "")
			item.Dims = append(item.Dims, dim)
			dim = ir.Dim{
				Length: d.Word("(%s-%s+%s)/%[3]s", high, low, step),
				Stride: d.Word("$stride(@,%d)*%s", i+1, step),
			}
		}
		item.Dims = append(item.Dims, dim)
	}
}

// ranges gives what is constant of a section, with its last dimension first.
func (hv *Table) ranges(dims []sema.Dimension, subscripts []syntax.Arg) (ranges []acc.Range) {
	for i, dim := range slices.Backward(dims) {
		own := acc.Range{Length: -1}
		r, isRange := subscripts[i].Value.(*syntax.Range)
		if !isRange {
			r = &syntax.Range{Low: subscripts[i].Value, High: subscripts[i].Value}
		}
		lower, lowerKnown := ir.ConstOf(dim.Lower)
		length, lengthKnown := ir.ConstOf(dim.Extent)
		if lowerKnown && lengthKnown && r.Step == nil {
			own.Length = length
			low, lowKnown := hv.constantBound(r.Low, lower)
			high, highKnown := hv.constantBound(r.High, lower+length-1)
			if lowKnown {
				own.First = ir.LongConst(low - lower)
			}
			if lowKnown && highKnown {
				own.Count = ir.LongConst(high - low + 1)
			}
		}
		ranges = append(ranges, own)
	}
	return ranges
}

func (hv *Table) constantBound(e syntax.Expr, omitted int64) (value int64, known bool) {
	if e == nil {
		return omitted, true
	}
	if constant := hv.Constant(e, syntax.Integer); constant != nil {
		return constant.Value, true
	}
	return 0, false
}

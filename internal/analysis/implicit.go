package analysis

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
)

// reachOf is what a region does through one base.
type reachOf struct {
	base              *depend.Base
	followed, written bool
	place             ir.Expr
}

// addImplicitItems gives every variable that is passed by address the item that maps it.
func (a *attributes) addImplicitItems(code *ir.Block, t *target) {
	context := t.context(registersOf(code, a.inMemory.Has))
	// Bounds are computed on the host before the region runs, so they cannot depend on memory that it
	// writes, or that only the device has.
	written := map[*ir.Var]bool{}
	for _, access := range depend.NewScan(code, context).Accesses {
		written[access.Base.Root] = written[access.Base.Root] || access.Write && !access.Base.Loaded
	}
	context.Unstable = func(b *depend.Base) bool {
		return written[b.Root] && b.Named || !b.Named && (written[b.Root] || b.Loaded || a.region.DevicePointers[b.Root])
	}
	scan := depend.NewScan(code, context)
	reaches := reachesOf(scan)
	items := map[*depend.Base]*ir.Item{}
	for _, param := range a.region.Params {
		if param.Passing == ir.ByValue || param.Passing == ir.Untouched {
			continue
		}
		reach := &reachOf{}
		for _, r := range reaches {
			if r.base.Root == param.Var && r.base.Named == (param.Passing == ir.ByAddress && !param.Pointee) && r.base.Loaded == (param.Passing == ir.PointerCell) {
				reach = r
				break
			}
		}
		param.Item = a.itemFor(param, scan, reach)
		items[reach.base] = param.Item
	}
	for _, r := range reaches {
		if parent := items[r.base.Holder]; r.base.Loaded && items[r.base] == nil && parent != nil && r.base.Offset >= 0 && r.followed && parent.Action != ir.Snapshot {
			items[r.base] = a.memberItem(parent, r, scan)
		}
	}
}

func reachesOf(scan *depend.Scan) []*reachOf {
	var reaches []*reachOf
	index := map[*depend.Base]*reachOf{}
	note := func(b *depend.Base, followed, written bool) *reachOf {
		if index[b] == nil {
			index[b] = &reachOf{base: b}
			reaches = append(reaches, index[b])
		}
		r := index[b]
		r.followed, r.written = r.followed || followed, r.written || written
		return r
	}
	for _, access := range scan.Accesses {
		note(access.Base, !access.Passed, access.Write).place = access.Place
	}
	for _, b := range scan.Strays {
		note(b, true, true)
	}
	return reaches
}

func (a *attributes) itemFor(param *ir.Param, scan *depend.Scan, reach *reachOf) *ir.Item {
	r, v := a.region, param.Host
	clause := a.clauseOn(v)
	isPointer := ir.IsPointer(v.Type)
	if clause != nil && isPointer && clause.Dims == nil && !clause.Pointee {
		clause = nil // it maps the pointer, not its target
	}
	for _, own := range r.Site.Items {
		if own == clause || own.Action == ir.Snapshot && ir.VarOf(own.Place) == v && own.Dims != nil == isPointer {
			return own
		}
	}
	item := &ir.Item{Pos: r.Site.Pos, Text: v.Name, Place: ir.Use(v), Var: v, Implicit: true, Pointee: isPointer || !ir.IsSized(v.Type), Action: ir.CopyIn}
	inCallees := param.Passing == ir.PointerCell && reach.base == nil
	if (reach.written || inCallees) && v.Quals&ir.Const == 0 || isPointer && reach.written && v.Type.(*ir.Pointer).Quals&ir.Const == 0 {
		item.Action = ir.Copy
	}
	if isPointer && v.Type.(*ir.Pointer).Quals&ir.Const != 0 {
		item.Action = ir.CopyIn
	}
	if item.Pointee && reach.followed && !followsRows(scan, param.Var) {
		item.Footprint = scan.Footprint(reach.base)
	}
	switch {
	case clause != nil && clause.Action == ir.NoCreate, isPointer && !reach.followed && (!inCallees || !ir.IsNumber(ir.Innermost(ir.ElemOf(v.Type)))):
		item.Action = ir.NoCreate
	case r.Default == ir.DefaultPresent && clause == nil && (isPointer || !ir.IsScalar(v.Type)):
		item.Action = ir.Present
	}
	if r.Site.Items = append(r.Site.Items, item); clause == nil && !v.Declared {
		a.describeItem(item, scan, reach.base)
	}
	return item
}

// followsRows reports whether the code goes through a table of pointers behind v, which a flat copy
// would not bring along.
func followsRows(scan *depend.Scan, v *ir.Var) bool {
	return slices.ContainsFunc(scan.Accesses, func(a *depend.Access) bool {
		return a.Base.Root == v && a.Base.Loaded && a.Base.Offset < 0 && !a.Passed
	})
}

func (a *attributes) memberItem(parent *ir.Item, r *reachOf, scan *depend.Scan) *ir.Item {
	item := &ir.Item{
		Pos: parent.Pos, Text: parent.Text, Place: parent.Place, Var: parent.Var, Implicit: true, Pointee: true,
		Action: ir.CopyIn, Parent: parent, Offset: r.base.Offset, Footprint: scan.Footprint(r.base),
	}
	if element, ok := ir.Outermost(r.place).(*ir.Index); ok {
		item.Text = ir.Format(element.X)
	}
	if r.written {
		item.Action = ir.Copy
	}
	a.region.Site.Items = append(a.region.Site.Items, item)
	return item
}

func (a *attributes) describeItem(item *ir.Item, scan *depend.Scan, base *depend.Base) {
	pos := a.region.Site.Pos
	switch {
	case item.Action == ir.NoCreate:
	case !item.Pointee || item.Action == ir.Present:
		a.log.Remarkf(pos, "implicit %s(%s)", item.Action, item.Text)
	case item.Footprint == nil:
		a.log.Remarkf(pos, "implicit present(%s): its extent cannot be inferred, so separate memory needs a clause such as %s(%[1]s[0:n])", item.Text, item.Action)
	default:
		a.log.Remarkf(pos, "implicit %s(%s%s), as far as its subscripts reach, unless it is present", item.Action, item.Text, scan.Spelling(base))
	}
}

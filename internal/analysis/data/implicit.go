package data

import (
	"cmp"
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/analysis/loops"
	"gangway/internal/analysis/storage"
	"gangway/internal/ir"
)

// reachOf is what a region does through one base.
type reachOf struct {
	base *depend.Base
	// accessed and stored tell what the scan saw; followed and written add what it could not rule out.
	accessed, stored, followed, written bool
	place                               ir.Expr
	// rows is set when the code goes through a table of pointers there, which a flat copy would not bring along.
	rows bool
}

// role is how a base is reached from its root.
type role struct {
	root          *ir.Var
	named, loaded bool
}

// scanAhead scans a region so that bounds can be computed on the host before it runs. They cannot
// depend on memory that it writes, or that only the device has.
func (a *attributes) scanAhead(code *ir.Block, t *loops.Device) *depend.Scan {
	context := t.ContextFor(loops.RegistersOf(code, a.inMemory.Has))
	written := map[*ir.Var]bool{}
	for _, r := range reachesOf(depend.NewScan(code, context)) {
		written[r.base.Root] = written[r.base.Root] || r.stored && !r.base.Loaded
	}
	context.Unstable = func(b *depend.Base) bool {
		return written[b.Root] || !b.Named && (b.Loaded || a.region.DevicePointers[b.Root])
	}
	return depend.NewScan(code, context)
}

// addImplicitItems gives every variable that is passed by address the item that maps it.
func (a *attributes) addImplicitItems(code *ir.Block, t *loops.Device, devicesDiffer bool) {
	scan := a.scanAhead(code, t)
	reaches, roles := reachesOf(scan), map[role]*reachOf{}
	var tables ir.VarSet
	for _, r := range slices.Backward(reaches) {
		roles[role{r.base.Root, r.base.Named, r.base.Loaded}] = r
		if r.base.Loaded && r.base.Offset < 0 && r.accessed {
			tables.Add(r.base.Root)
		}
	}
	items, handed := map[*depend.Base]*ir.Item{}, handedToDevice(code)
	for _, param := range a.region.Params {
		if param.Passing == ir.ByValue || param.Passing == ir.Untouched {
			continue
		}
		reach := cmp.Or(roles[role{param.Var, param.Passing == ir.ByAddress && !param.Pointee, param.Passing == ir.PointerCell}], &reachOf{})
		reach.rows = tables.Has(param.Var)
		reach.followed = reach.followed || reach.base != nil && handed.Has(param.Var) && isFlat(param.Var.Type) && a.region.Default != ir.DefaultPresent
		// The scan does not see all that a recursive routine does, nor what one does on other devices.
		reach.written = reach.written || (scan.Obstacle != "" || devicesDiffer) && a.usage.changedByCallees.Has(param.Host)
		param.Item = a.itemFor(param, scan, reach)
		items[reach.base] = param.Item
		noteMembers(param.Item, scan, reach.base)
	}
	members := map[*ir.Item]ir.Expr{}
	for _, r := range reaches {
		if parent := items[r.base.Holder]; r.base.Loaded && items[r.base] == nil && parent != nil && r.base.Offset >= 0 && r.followed && parent.Action != ir.Snapshot {
			items[r.base] = a.memberItem(parent, r, scan)
			if element, ok := ir.Outermost(r.place).(*ir.Index); ok {
				members[items[r.base]] = element.X
			}
		}
	}
	a.noteUses(code, t, members)
	if ir.Has[*ir.Call](code) && scan.FollowsUnseen() {
		a.serveRoutines(code)
	}
	a.dropChangingFootprints(code, t)
}

// dropChangingFootprints forgets the sections whose bounds the region may change under another name, or through a
// routine. A write along an array is taken not to hit a bound, and so is an unseen routine among parallel gangs.
func (a *attributes) dropChangingFootprints(code *ir.Block, t *loops.Device) {
	var effects *storage.Effects
	hits := func(write storage.Access, bound ir.Expr) bool {
		member, isMember := bound.(*ir.Member)
		isSameMember := isMember && slices.Contains(write.Path, member.Field)
		return (isSameMember || !write.Walks) && (!write.Guessed || a.region.Site.Directive != ir.Parallel)
	}
	changes := func(e ir.Expr) bool {
		if v := ir.VarOf(e); !ir.IsPlace(e) || !ir.IsNumber(e.Type()) || v != nil && !a.inMemory.Has(v) {
			return false
		}
		if effects == nil {
			effects = t.Storage.Of(code)
		}
		return slices.ContainsFunc(effects.Changing(e), func(write storage.Access) bool { return hits(write, e) })
	}
	mayChange := func(span ir.Span) bool {
		return ir.Contains(span.When, changes) || ir.Contains(span.Low, changes) || ir.Contains(span.High, changes)
	}
	for _, item := range a.region.Site.Items {
		if slices.ContainsFunc(item.Footprint, mayChange) {
			item.Footprint = nil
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
		r := note(access.Base, !access.Passed, access.Write)
		r.place, r.accessed, r.stored = access.Place, r.accessed || !access.Passed, r.stored || access.Write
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
	if clause != nil && (clause.Action == ir.Attach || isPointer && clause.Dims == nil && !clause.Pointee) {
		clause = nil // it maps the pointer, not its target
	}
	for _, own := range r.Site.Items {
		if own == clause || own.Action == ir.Snapshot && ir.VarOf(own.Place) == v && own.Dims != nil == isPointer {
			if own.Pointee && reach.followed && !reach.rows && own.Action == ir.Present {
				own.Footprint = scan.Footprint(reach.base) // to tell which of several sections is meant
			}
			own.HasSiblings = slices.ContainsFunc(r.Site.Items, func(other *ir.Item) bool { return other != own && ir.VarOf(other.Place) == v })
			return own
		}
	}
	item := &ir.Item{Pos: r.Site.Pos, Text: v.Name, Place: ir.Use(v), Var: v, Implicit: true, Pointee: !ir.HasKnownSize(v), Action: ir.CopyIn}
	inCallees := param.Passing == ir.PointerCell && reach.base == nil
	if (reach.written || inCallees) && !isConstant(v) {
		item.Action = ir.Copy
	}
	item.Flat = item.Pointee && isFlat(v.Type) && !reach.rows
	if (item.Pointee || a.mayBeInSections(v)) && reach.followed && !reach.rows {
		item.Footprint = scan.Footprint(reach.base)
	}
	switch {
	case clause != nil && clause.Action == ir.NoCreate, isPointer && !reach.followed && (!inCallees || !item.Flat):
		item.Action = ir.NoCreate
	case r.Default == ir.DefaultPresent && clause == nil && (isPointer || !ir.IsScalar(v.Type)):
		item.Written = item.Action == ir.Copy
		item.Action = ir.Present
	}
	if r.Site.Items = append(r.Site.Items, item); clause == nil && !v.Declared {
		a.describeItem(item, scan, reach.base)
	}
	return item
}

// mayBeInSections reports whether directives out of sight may have mapped sections of an array. Then it matters which
// of them the region reaches.
func (a *attributes) mayBeInSections(v *ir.Var) bool {
	isOpenArray := ir.IsArray(v.Type) && (v.Escapes || v.Storage == ir.Global)
	isArrayPointer := ir.IsPointer(v.Type) && ir.IsArray(ir.ElemOf(v.Type))
	return (isOpenArray || isArrayPointer) && a.clauseOn(v) == nil && !v.Declared && !a.usage.inCallees.Has(v)
}

// isConstant reports whether an item on v maps a constant. A pointer to const is no promise: it can be cast away.
func isConstant(v *ir.Var) bool { return !ir.IsPointer(v.Type) && v.Quals&ir.Const != 0 }

// isFlat reports whether a pointer or an array leads to plain data.
func isFlat(t ir.Type) bool {
	elem := ir.ElemOf(t)
	return elem != nil && ir.Innermost(elem) != ir.Void && !ir.IsFunction(elem) && ir.IsSized(ir.Innermost(elem)) && !ir.HoldsPointers(elem)
}

// byteFunctions are those of the C library that devices have, and that follow the pointers they are given.
var byteFunctions = []string{"memcpy", "memmove", "memset", "memcmp", "strlen", "strnlen", "strcmp", "strncmp", "puts"}

// handedToDevice collects the pointers that code passes to device functions whose bodies it cannot see.
func handedToDevice(code *ir.Block) *ir.VarSet {
	handed := &ir.VarSet{}
	ir.Each(code, func(call *ir.Call) {
		if call.Func == nil || call.Func.Body != nil || call.Func.Routine == nil && !slices.Contains(byteFunctions, call.Func.Name) {
			return
		}
		for _, arg := range call.Args {
			if ir.IsPointer(arg.Type()) {
				handed.Add(ir.RootOf(arg))
			}
		}
	})
	return handed
}

func (a *attributes) memberItem(parent *ir.Item, r *reachOf, scan *depend.Scan) *ir.Item {
	item := memberOf(parent, r.base.Offset)
	item.Footprint = scan.Footprint(r.base)
	if element, ok := ir.Outermost(r.place).(*ir.Index); ok {
		item.Text = ir.Format(element.X)
		item.Flat = isFlat(element.X.Type())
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
	case item.Var.IsMember:
		a.log.Remarkf(pos, "implicit %s(%s), unless it is present", item.Action, item.Text)
	case a.log.Explains:
		if a.spellings[item] = item.Text; item.Pointee && item.Footprint != nil && item.Action != ir.Present {
			a.spellings[item] += scan.Spelling(base, item.Var.LowerBounds)
		}
	case !item.Pointee || item.Action == ir.Present:
		a.log.Remarkf(pos, "implicit %s(%s)", item.Action, item.Text)
	case item.Footprint == nil:
		a.log.Remarkf(pos, "implicit present(%s): its extent cannot be inferred, "+
			"so separate memory needs a clause such as %s(%[1]s%[3]s)",
			item.Text, item.Action, ir.NotationOf(item.Var).Section("n"))
	default:
		a.log.Remarkf(pos, "implicit %s(%s%s), as far as its subscripts reach, unless it is present", item.Action, item.Text, scan.Spelling(base, item.Var.LowerBounds))
	}
}

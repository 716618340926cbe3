package analysis

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
)

// recordOf gives the struct that a variable is or points at, or nil.
func recordOf(t ir.Type) *ir.Struct {
	if pointer, ok := t.(*ir.Pointer); ok {
		t = pointer.Elem
	}
	record, ok := t.(*ir.Struct)
	if !ok || !ir.IsSized(record) {
		return nil
	}
	return record
}

// anywhere is the span of an object of unknown extent. The runtime cuts it down to readable memory.
var anywhere = ir.Span{When: ir.Number(1, ir.Int), Low: ir.LongConst(-1 << 48), High: ir.LongConst(1 << 48)}

// widenForRoutines makes an inferred section serve routines too, which may go further than the region's subscripts.
func widenForRoutines(item *ir.Item) {
	if item.Footprint == nil {
		return
	}
	item.Footprint = append(item.Footprint, anywhere)
	if item.Action == ir.CopyIn {
		item.Action = ir.Copy
	}
}

// noteMembers tells the runtime which members of an item's struct the region reaches, since clauses anywhere in the
// program may have mapped them one by one.
func noteMembers(item *ir.Item, scan *depend.Scan, base *depend.Base) {
	record := recordOf(item.Var.Type)
	if record == nil || base == nil || item.Action == ir.Snapshot {
		return
	}
	item.Members = scan.Members(base, record)
	// An initializer can give a static struct more elements than its type tells.
	if item.Members.Flexible && item.Implicit && base.Named && item.Var.Storage == ir.Global {
		item.Pointee = true
		item.Footprint = scan.Footprint(base)
		if item.Footprint == nil {
			item.Footprint = []ir.Span{{When: anywhere.When, Low: ir.LongConst(0), High: anywhere.High}}
		}
	}
}

// serveRoutines completes the items of the variables through which routines may reach more than the region does.
func (a *attributes) serveRoutines(code *ir.Block) {
	handed := handedToRoutines(code)
	for _, param := range a.region.Params {
		item, inCallees := param.Item, a.usage.inCallees.Has(param.Host)
		if item == nil || !inCallees && !handed.Has(param.Var) {
			continue
		}
		if inCallees && ir.IsPointer(param.Host.Type) {
			widenForRoutines(item)
		}
		// A struct that is present already has had its members attached by clauses.
		clause := a.clauseOn(param.Host)
		if item.Action != ir.Present && item.Action != ir.Snapshot && !param.Host.Declared && (clause == nil || clause == item) {
			followPointers(a.region.Site, item)
		}
	}
}

// handedToRoutines collects the variables from which code passes a struct, or its address, to a function.
func handedToRoutines(code *ir.Block) *ir.VarSet {
	handed := &ir.VarSet{}
	ir.Each(code, func(call *ir.Call) {
		for _, arg := range call.Args {
			if recordOf(arg.Type()) != nil || recordOf(ir.Unconverted(arg).Type()) != nil {
				handed.Add(ir.RootOf(arg))
			}
		}
	})
	return handed
}

// Each pointer member costs a look-up at every launch, so those of a routine's struct are followed only so far.
const (
	mostPointerDepth   = 2
	mostPointerMembers = 256
)

// pointerFollower adds an item for each pointer member that a routine might follow, so that it is attached if its
// target is present. The region's own code gets such items for just the members that it names.
//
//	#pragma acc data copyin(s.a[0:n])
//	#pragma acc serial                   // copies s, and attaches s.a
//	sum = total(&s);
type pointerFollower struct {
	site  *ir.Site
	added int
}

func followPointers(site *ir.Site, item *ir.Item) {
	if record := recordOf(item.Var.Type); record != nil {
		f := &pointerFollower{site: site}
		f.follow(item, record, 0, 1)
	}
}

// follow visits a struct that lies at an offset in the data of an item.
func (f *pointerFollower) follow(parent *ir.Item, record *ir.Struct, offset int64, depth int) {
	for _, field := range record.Fields {
		switch t := field.Type.(type) {
		case *ir.Struct:
			if !record.Union {
				f.follow(parent, t, offset+field.Offset, depth)
			}
		case *ir.Pointer:
			if record.Union || ir.IsFunction(t.Elem) || f.added == mostPointerMembers {
				continue
			}
			member := f.itemAt(parent, offset+field.Offset)
			if target := recordOf(t); target != nil && depth < mostPointerDepth {
				f.follow(member, target, 0, depth+1)
			}
		}
	}
}

func (f *pointerFollower) itemAt(parent *ir.Item, offset int64) *ir.Item {
	i := slices.IndexFunc(f.site.Items, func(item *ir.Item) bool { return item.Parent == parent && item.Offset == offset })
	if i >= 0 {
		widenForRoutines(f.site.Items[i])
		return f.site.Items[i]
	}
	item := memberOf(parent, offset)
	item.Action = ir.NoCreate
	f.site.Items = append(f.site.Items, item)
	f.added++
	return item
}

// memberOf makes the item for the target of a pointer member.
func memberOf(parent *ir.Item, offset int64) *ir.Item {
	return &ir.Item{
		Pos: parent.Pos, Text: parent.Text, Place: parent.Place, Var: parent.Var, Implicit: true, Pointee: true,
		Action: ir.CopyIn, Parent: parent, Offset: offset,
	}
}

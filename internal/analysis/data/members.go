package data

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
	handed, follower := handedToRoutines(code), &pointerFollower{site: a.region.Site, named: fieldsInCallees(code)}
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
			follower.followAll(item)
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
	site *ir.Site
	// named holds the members that routines in sight do name. Their targets are mapped if they are absent.
	named map[*ir.Field]bool
	added int
}

// fieldsInCallees collects the members that the routines called from some code name.
func fieldsInCallees(code *ir.Block) map[*ir.Field]bool {
	named, seen := map[*ir.Field]bool{}, map[*ir.Func]bool{}
	for bodies := []*ir.Block{code}; len(bodies) > 0; bodies = bodies[1:] {
		ir.Each(bodies[0], func(call *ir.Call) {
			if f := call.Func; f != nil && f.Body != nil && !seen[f] {
				seen[f] = true
				bodies = append(bodies, f.Body)
				noteFields(f.Body, named)
			}
		})
	}
	return named
}

func noteFields(body *ir.Block, named map[*ir.Field]bool) {
	ir.EachExpr(body, func(e ir.Expr) {
		if member, ok := e.(*ir.Member); ok {
			named[member.Field] = true
		}
	})
}

// memberPath is where a struct lies in the data of an item.
type memberPath struct {
	parent *ir.Item
	offset int64
	text   string
	// depth counts the pointers on the way, and isNamed tells whether routines name every member there.
	depth   int
	isNamed bool
}

func (f *pointerFollower) followAll(item *ir.Item) {
	if record := recordOf(item.Var.Type); record != nil {
		f.follow(record, memberPath{parent: item, text: item.Var.Name, isNamed: true})
	}
}

func (f *pointerFollower) follow(record *ir.Struct, path memberPath) {
	if record.Union {
		return
	}
	for _, field := range record.Fields {
		at := path
		at.offset += field.Offset
		at.text += "." + field.Name
		at.isNamed = path.isNamed && f.named[field]
		switch t := field.Type.(type) {
		case *ir.Struct:
			f.follow(t, at)
		case *ir.Pointer:
			if ir.IsFunction(t.Elem) || f.added == mostPointerMembers {
				continue
			}
			member := f.itemAt(at, t)
			if target := recordOf(t); target != nil && at.depth+1 < mostPointerDepth {
				f.follow(target, memberPath{parent: member, text: at.text, depth: at.depth + 1, isNamed: at.isNamed})
			}
		}
	}
}

func (f *pointerFollower) itemAt(at memberPath, t *ir.Pointer) *ir.Item {
	i := slices.IndexFunc(f.site.Items, func(item *ir.Item) bool { return item.Parent == at.parent && item.Offset == at.offset })
	if i >= 0 {
		if at.isNamed {
			widenForRoutines(f.site.Items[i])
		}
		return f.site.Items[i]
	}
	item := memberOf(at.parent, at.offset)
	item.Text = at.text
	item.Action = ir.NoCreate
	if at.isNamed && isFlat(t) {
		item.Action = ir.Copy
		item.Flat = true
	}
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

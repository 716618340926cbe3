package acc

import (
	"gangway/internal/directive"
	"gangway/internal/ir"
)

// Visibility holds the data clauses of the enclosing constructs and of declare directives. The zero value has none.
type Visibility struct {
	// on lists the clauses by the Own key of what they name, and onParts those on parts by the Root key.
	// The innermost comes last.
	on, onParts map[any][]Clause
	order       []Name
}

// Clause is a visible item of a site. One with neither is a deviceptr clause.
type Clause struct {
	Item *ir.Item
	Site *ir.Site
	// HasSiblings is set when a clause that became visible earlier names the same variable.
	HasSiblings bool
}

// Mark gives the point to which Restore goes back.
func (v *Visibility) Mark() int { return len(v.order) }

// Restore hides the clauses that have become visible since a mark.
func (v *Visibility) Restore(mark int) {
	pop := func(clauses map[any][]Clause, key any) { clauses[key] = clauses[key][:len(clauses[key])-1] }
	for _, name := range v.order[mark:] {
		pop(v.on, name.Own)
		if name.IsPart() {
			pop(v.onParts, name.Root)
		}
	}
	v.order = v.order[:mark]
}

// Has reports whether any clause names just this data.
func (v *Visibility) Has(name Name) bool { return len(v.on[name.Own]) > 0 }

// AddDevicePointer makes a deviceptr clause visible.
func (v *Visibility) AddDevicePointer(name Name) { v.add(name, Clause{}) }

func (v *Visibility) add(name Name, clause Clause) {
	if v.on == nil {
		v.on = map[any][]Clause{}
		v.onParts = map[any][]Clause{}
	}
	clause.HasSiblings = len(v.on[name.Root])+len(v.onParts[name.Root]) > 0
	v.on[name.Own] = append(v.on[name.Own], clause)
	if name.IsPart() {
		v.onParts[name.Root] = append(v.onParts[name.Root], clause)
	}
	v.order = append(v.order, name)
}

// Show makes the directive's data clauses visible. The site is the one that it built.
func (b *Builder) Show(site *ir.Site) {
	for _, item := range site.Items {
		if item.Action != ir.Snapshot { // which firstprivate implies, and which maps nothing
			b.file.Visible.add(b.Subject(item).Name, Clause{Item: item, Site: site})
		}
	}
	b.eachArgument(directive.DevicePtr, func(_ *directive.Clause, a directive.Argument) {
		item := b.Item(a, ir.Present)
		if item == nil {
			return
		}
		v := ir.VarOf(item.Place)
		if b.file.language.DeviceVariables || v != nil && ir.IsPointer(v.Type) {
			b.file.Visible.AddDevicePointer(b.Subject(item).Name)
		} else {
			b.Log.Errorf(a.Pos, "'%s' in 'deviceptr' must be a pointer variable", item.Text)
		}
	})
}

// ApplyVisible gives a region the clause that covers one of its variables, and returns that; or one with no Item.
// The innermost clause on the data itself comes first, then one on the whole of which it is a part, and last one on a
// part of it.
func (f *File) ApplyVisible(r *ir.Region, v *ir.Var, name Name) Clause {
	own, whole, parts := f.Visible.on[name.Own], f.Visible.on[name.Root], f.Visible.onParts[name.Own]
	var clause Clause
	switch {
	case len(own) > 0:
		clause = own[len(own)-1]
		if clause.Item == nil {
			r.DevicePointers[v] = true
		}
	case len(whole) > 0:
		clause = whole[len(whole)-1]
	case len(parts) > 0 && (!f.language.SeparateMembers || r.Default == ir.DefaultNone):
		clause = parts[0]
	}
	if clause.Item != nil {
		r.Visible[v] = clause.Item
	}
	return clause
}

package c

import (
	"slices"

	"gangway/internal/ir"
)

// Members that clauses map one by one, as in copy(s.n, s.a[0:n]), lie apart on the device, so a kernel cannot
// find them from one address. It gets a pointer to each member that it uses instead.

// noteSeparateMembers remembers the types whose own bytes a directive maps in parts.
func (p *parser) noteSeparateMembers(s *ir.Site) {
	for _, item := range s.Items {
		maps := item.Action <= ir.Create || item.Action == ir.Present
		if !maps || item.Cell != "" {
			continue
		}
		for m, ok := item.Place.(*ir.Member); ok; m, ok = m.X.(*ir.Member) {
			record := m.X.Type().(*ir.Struct)
			packed := record.Packed || record.MaxAlign != 0 || slices.ContainsFunc(record.Fields, func(f *ir.Field) bool { return f.Packed })
			p.host.parted[record] = !record.Union && !packed // a pointer would claim the alignment of its type
		}
	}
}

// memberOf gives the variable and the host's spelling of a member such as s.a.b or p->a, if it lies in a
// struct that is mapped in parts.
func (p *parser) memberOf(e ir.Expr) (root *ir.Var, text ir.HostExpr) {
	m, ok := e.(*ir.Member)
	if !ok || !p.host.parted[m.X.Type().(*ir.Struct)] || m.Field.Name == "" || m.Field.BitField || !ir.IsSized(m.Type()) {
		return nil, ""
	}
	if root, text = p.memberOf(m.X); root != nil {
		return root, hostf("%s.%s", text, m.Field.Name)
	}
	arrow := "."
	if root = ir.VarOf(m.X); root == nil {
		if element, ok := m.X.(*ir.Index); ok && ir.IsConst(element.I, 0) && ir.IsPointer(element.X.Type()) {
			root, arrow = ir.VarOf(element.X), "->"
		}
	}
	if p.symbolOf[root] == nil {
		return nil, ""
	}
	return root, hostf("%s%s%s", p.spell(root), arrow, m.Field.Name)
}

// passMembers replaces each such member in a region, unless the region also needs its struct as a whole.
func (p *parser) passMembers(r *ir.Region) {
	if len(p.host.parted) == 0 {
		return
	}
	whole, standIns := p.neededWhole(r), map[ir.HostExpr]ir.Expr{}
	ir.Rewrite(r.Body, func(e ir.Expr) ir.Expr {
		root, text := p.memberOf(e)
		if root == nil || whole.Has(root) {
			return nil
		}
		if standIns[text] == nil {
			standIns[text] = p.standIn(r, root, e, text)
		}
		return standIns[text]
	})
}

// neededWhole gives the variables that are more to a region than their members.
func (p *parser) neededWhole(r *ir.Region) *ir.VarSet {
	whole := ir.Declared(r.Body)
	for _, d := range slices.Concat(r.Private, r.FirstPrivate) {
		whole.Add(ir.RootOf(d.Place))
	}
	for _, reduction := range r.Reductions {
		whole.Add(ir.RootOf(reduction.Place))
	}
	for _, v := range p.host.named[r].List {
		if clause := r.Visible[v]; r.DevicePointers[v] || v.Declared || v.Pos.Offset > r.Site.Pos.Offset || clause != nil && ir.VarOf(clause.Place) == v {
			whole.Add(v)
		}
	}
	ir.Rewrite(r.Body, func(e ir.Expr) ir.Expr {
		if root, _ := p.memberOf(e); root != nil {
			return e
		}
		whole.Add(ir.VarOf(e))
		return nil
	})
	return whole
}

// standIn gives a member as the target of a new pointer.
func (p *parser) standIn(r *ir.Region, root *ir.Var, member ir.Expr, text ir.HostExpr) ir.Expr {
	v := &ir.Var{Name: string(text), Type: ir.Address(member).Type(), Pos: root.Pos, IsMember: true}
	address := hostf("(&%s)", text)
	if ir.IsPointer(root.Type) {
		address = hostf("(%s ? %s : 0)", p.spell(root), address)
	} else {
		root.Escapes = true
		p.makeAddressable(root)
	}
	p.symbolOf[v] = &symbol{name: v.Name, variable: v, respelled: string(address), declaredLength: "1"}
	p.host.named[r].Add(v)
	if clause := r.Visible[root]; clause != nil {
		r.Visible[v] = clause
	}
	return ir.Deref(ir.Use(v))
}

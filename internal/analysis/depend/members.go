package depend

import (
	"slices"

	"gangway/internal/ir"
)

// Members gives the part of a struct that the code reaches, where a base is that struct or points at it. It says
// nothing if the code takes the base for an array.
func (s *Scan) Members(b *Base, record *ir.Struct) ir.Members {
	accesses := s.byBase[b]
	if !b.Named && slices.ContainsFunc(accesses, goesPastFirst) {
		return ir.Members{}
	}
	if s.strayed[b] || s.Irregular {
		return memberAt(record, 0, record)
	}
	var all ir.Members
	for _, a := range accesses {
		all = bothMembers(all, memberOf(a.Place, record))
	}
	return all
}

// goesPastFirst reports whether an access through a pointer has a subscript on that pointer.
func goesPastFirst(a *Access) bool { return len(a.dims) > 0 && a.dims[0] != nil }

// memberOf gives the innermost member that holds a place whatever its subscripts: s.grid.u for s.grid.u[i].x.
func memberOf(place ir.Expr, record *ir.Struct) ir.Members {
	var path []ir.Expr
	for e := place; e != nil; e = ir.Container(e) {
		path = append(path, e)
	}
	slices.Reverse(path)
	if path[0].Type() != ir.Type(record) {
		return memberAt(record, 0, record)
	}
	var offset int64
	var t ir.Type = record
	for _, e := range path[1:] {
		member, ok := e.(*ir.Member)
		if !ok || member.Field.BitField {
			break
		}
		offset += member.Field.Offset
		if member.Field.IsFlexible() {
			return ir.Members{From: offset, To: offset, Size: ir.SizeOf(record), Flexible: true}
		}
		t = member.Type()
	}
	return memberAt(record, offset, t)
}

// memberAt describes all of a member of type t.
func memberAt(record *ir.Struct, offset int64, t ir.Type) ir.Members {
	member := ir.Members{From: offset, To: offset + ir.SizeOf(t), Size: ir.SizeOf(record)}
	inner, isStruct := t.(*ir.Struct)
	if !isStruct || len(inner.Fields) == 0 {
		return member
	}
	member.Several = true
	if last := inner.Fields[len(inner.Fields)-1]; last.IsFlexible() {
		member.To = offset + last.Offset
		member.Flexible = true
	}
	return member
}

func bothMembers(a, b ir.Members) ir.Members {
	if a == b || a == (ir.Members{}) {
		return b
	}
	return ir.Members{From: min(a.From, b.From), To: max(a.To, b.To), Size: a.Size, Several: true, Flexible: a.Flexible || b.Flexible}
}

package fortran

import (
	"fmt"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A reduction or a firstprivate clause reads its variable, and a reduction writes it, even if no statement does:
//
//	!$acc parallel loop reduction(+:total)
//	do i = 1, n
//	  if (present(total)) total = total + a(i)
//
// So a variable that may be absent, unallocated or disassociated is given spare storage when it is. Its address then
// no longer tells whether it exists, and neither does that of a private copy.

// mayBeSpare reports whether the region that is being lowered may make copies of a variable that may not exist.
func (p *parser) mayBeSpare(h *hostVariable) bool {
	if h.guards == nil || p.site == nil || p.site.Region == nil {
		return false
	}
	return p.privatized[p.spell(ir.HostExpr(rootText(h.text)), p.site.nameOf)]
}

// noteSpares chooses the variables of the finished region that need spare storage. An array of run-time bounds needs
// none, since it is empty.
func (p *parser) noteSpares(r *ir.Region) {
	named := ir.Free(r.Body)
	for _, reduction := range r.Reductions {
		named.Add(ir.RootOf(reduction.Place))
	}
	for _, v := range named.List {
		if h := p.byVar[v]; h != nil && p.mayBeSpare(h) && !hasVariables(p.sizeIfKnown(h.value)) {
			p.site.spares.Add(v)
		}
	}
}

// sizeIfKnown gives a variable for the size of an assumed-size array.
func (p *parser) sizeIfKnown(v *value) ir.Expr {
	if v.rank() > 0 && v.dims[v.rank()-1].extent == nil {
		return unknownTest
	}
	return p.size(v)
}

// storeSpares gives the statements that put spare storage in the place of what does not exist. It is present on every
// device, so no clause moves it.
func (s *hostSite) storeSpares() (code []string) {
	for i, param := range s.words.Params {
		if !s.spares.Has(param.Host) {
			continue
		}
		bytes := ir.SizeOf(s.p.byVar[param.Host].whole.Type())
		code = append(code, "if ("+s.word(i)+" == 0) then", fmt.Sprintf("%s = gw_spare(%d_8)", s.word(i), bytes))
		for _, item := range s.Items {
			if first := s.words.Items[item]; item == param.Item {
				code = append(code, s.word(first)+" = "+s.word(i))
				code = append(code, fmt.Sprintf("%s = %d_8", s.word(first+ir.SizeWord), bytes))
			}
		}
		code = append(code, "end if")
	}
	return code
}

// spareInRoutine does the same for a routine's scalar dummy in a loop's clause.
func (p *parser) spareInRoutine(name *syntax.Name, v *value) *value {
	own := addressOf(p.temporary("spare", v.dataType, nil))
	if v.isNumeric() || v.base == syntax.Logical {
		p.set(ir.Deref(own), ir.Number(0, p.irType(v.dataType)))
	}
	pointer := p.hold(ir.Choose(v.exists, ir.Cast(addressOf(v), own.Type()), own))
	spared := variable(v.dataType, ir.Deref(pointer), nil)
	spared.exists = v.exists
	spared.present = v.present
	p.scope.bound[name.Name] = meaning{value: spared}
	return spared
}

// addressOrNull gives the address of a variable's first element, or null if it does not exist.
func (p *parser) addressOrNull(v *value) ir.Expr {
	address, place := addressOf(v), v.first()
	root := ir.RootOf(place)
	if h := p.byVar[root]; !p.copied.Has(root) && (h == nil || p.routine != nil || !p.mayBeSpare(h)) {
		return address
	}
	if v.rank() == 0 { // spelt out, so that a copy can take its place
		address = &ir.AddressOf{X: place, T: address.Type().(*ir.Pointer)}
	}
	if v.exists == nil {
		return address
	}
	return ir.Choose(v.exists, address, ir.Number(0, address.Type()))
}

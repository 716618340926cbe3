package host

import (
	"fmt"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/sema"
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

// noteSpares chooses the variables of the finished region that need spare storage. An array of run-time bounds needs
// none, since it is empty.
func (si *sites) noteSpares(site *site, r *ir.Region) {
	named := ir.Free(r.Body)
	for _, reduction := range r.Reductions {
		named.Add(ir.RootOf(reduction.Place))
	}
	for _, v := range named.List {
		if h := si.hostVars.ByVar[v]; h != nil && si.hostVars.MayBeSpare(h) && si.hasConstantSize(h.Value) {
			site.spares.Add(v)
		}
	}
}

func (si *sites) hasConstantSize(v *sema.Value) bool {
	isAssumed := v.Rank() > 0 && v.Dims[v.Rank()-1].Extent == nil
	return !isAssumed && !arith.HasVariables(si.code.Size(v))
}

// storeSpares gives the statements that put spare storage in the place of what does not exist. It is present on every
// device, so no clause moves it.
func (s *site) storeSpares() (code []string) {
	for i, param := range s.words.Params {
		if !s.spares.Has(param.Host) {
			continue
		}
		bytes := ir.SizeOf(s.hostVars.ByVar[param.Host].Whole.Type())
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

package data

import (
	"slices"
	"strings"

	"gangway/internal/ir"
)

// checkDefaultNone refuses each variable that the region uses with no clause, if it has default(none). NVIDIA's compiler lets
// scalars by, so those that the region only reads, or only uses as scratch, get one warning instead.
func (a *attributes) checkDefaultNone() {
	r := a.region
	if r.Default != ir.DefaultNone {
		return
	}
	needed, settled := ir.Free(a.usage.code), namedByClauses(r)
	var forgiven []string
	check := func(v *ir.Var, s ir.Stmt) {
		if !needed.Has(v) || settled.Has(v) || v.Storage == ir.Temporary || ir.IsFunction(v.Type) || r.Visible[v] != nil || r.DevicePointers[v] || v.Declared {
			return
		}
		settled.Add(v)
		isUpdated := a.usage.assigned.Has(v) && a.usage.liveIn.Has(v)
		if ir.IsNumber(v.Type) && !isUpdated {
			forgiven = append(forgiven, "'"+v.Name+"'")
			return
		}
		pos := s.Position()
		if pos.Source == nil {
			pos = r.Site.Pos
		}
		a.log.Errorf(pos, "'%s' needs a data, 'private' or 'firstprivate' clause, because of 'default(none)'", v.Name)
	}
	ir.Each(a.usage.code, func(s ir.Stmt) {
		if loop, ok := s.(*ir.For); ok {
			check(loop.Var, s)
		}
		ir.Slots(s, func(slot *ir.Expr) { ir.Inspect(*slot, func(e ir.Expr) { check(ir.VarOf(e), s) }) })
	})
	if forgiven != nil {
		a.log.Warnf(r.Site.Pos, "'default(none)' asks for a clause on scalars too; Gangway uses the implicit one for %s",
			strings.Join(forgiven, ", "))
	}
}

// namedByClauses collects the variables that the construct's other clauses give an attribute, and the
// indices of its loops, which need no clause even where they get no copy.
func namedByClauses(r *ir.Region) *ir.VarSet {
	named := &ir.VarSet{}
	data, reductions := slices.Concat(r.Private, r.FirstPrivate), r.Reductions
	if loop := (&ir.For{Body: r.Body}).Nested(); loop != nil {
		reductions = slices.Concat(reductions, loop.AskedReductions())
	}
	for _, reduction := range reductions {
		data = append(data, reduction.Datum)
	}
	for _, d := range data {
		named.Add(ir.RootOf(d.Place))
	}
	ir.Each(r.Body, func(loop *ir.For) {
		if loop.Directive == nil {
			return
		}
		named.Add(loop.Var)
		for _, d := range loop.Directive.Private {
			if d.IsIndex {
				named.Add(ir.VarOf(d.Place))
			}
		}
	})
	return named
}

package data

import "gangway/internal/ir"

// markDoubtfulScalars finds the scalars that the specification makes firstprivate, and that are in memory only because
// a routine in another file or a pointer may share them. Whether one does is known at run time, so their items say
// firstprivate, and the runtime turns that into copy (libgangway/core/doubtful.c).
func (a *attributes) markDoubtfulScalars() {
	u := a.usage
	if a.region.Site.Directive == ir.Kernels {
		return
	}
	for _, param := range a.region.Params {
		v, item := param.Host, param.Item
		if item == nil || !item.Implicit || !ir.IsNumber(v.Type) || item.Action == ir.NoCreate {
			continue
		}
		hasClause := v.Declared || a.clauseOn(v) != nil
		isSurelyShared := u.reduced.Has(v) || u.atomic.Has(v) || u.inCallees.Has(v)
		if !hasClause && !isSurelyShared && !v.IsMember && v.Storage == ir.Global && !isConstant(v) {
			item.Action = ir.Snapshot
		}
	}
}

package data

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/live"
	"gangway/internal/analysis/reduction"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// A scalar with no clause is a parallel or serial region's own, so this flag never reaches the host:
//
//	#pragma acc parallel loop
//	for (j = 0; j < n; j++)
//	    if (u[j] > limit) hot = 1;
//
// That is what OpenACC says, and so is not corrected. The checker reports it.

// fruitlessStores finds the outer scalars whose values the region uses for nothing else, with their assignments.
func (v *variant) fruitlessStores() map[*ir.Var][]*ir.Assign {
	stores := map[*ir.Var][]*ir.Assign{}
	outer := ir.OuterAssigned(v.Whole())
	var used ir.VarSet
	ir.Walk(v.Whole(), func(s ir.Stmt) bool {
		store, _ := s.(*ir.Assign)
		if guard, ok := s.(*ir.If); ok {
			store = reduction.OnlyStore(guard)
		}
		var target *ir.Var
		if store != nil {
			target = ir.VarOf(store.Target)
		}
		if s == store && slices.Contains(outer, target) && store.Pos.Source != nil {
			stores[target] = append(stores[target], store)
		}
		if loop, ok := s.(*ir.For); ok {
			used.Add(loop.Var)
		}
		ir.Slots(s, func(slot *ir.Expr) {
			ir.Inspect(*slot, func(e ir.Expr) {
				if ir.VarOf(e) != target {
					used.Add(ir.VarOf(e))
				}
			})
		})
		return true
	})
	for x := range stores {
		if used.Has(x) || !ir.IsScalar(x.Type) || x.Storage == ir.Temporary {
			delete(stores, x)
		}
	}
	return stores
}

// noteLostValues leaves a remark on the last of those assignments to each scalar that the host seems to want.
func (v *variant) noteLostValues(fruitless map[*ir.Var][]*ir.Assign, a *attributes) {
	kind := v.region.Site.Directive
	for _, x := range a.usage.outer {
		stores := fruitless[x]
		isCopiedByDefault := kind != ir.Kernels && !a.shared.Has(x) && !a.isFirstPrivate(x)
		if stores == nil || !isCopiedByDefault || !v.host.seemsToRead(x) {
			continue
		}
		message := "the value given to '%s' is lost, because a %s region has its own copy of a scalar with no clause"
		cure := "add 'copy(%s)' to the construct, or a 'reduction' clause to the loop if several iterations assign it"
		v.Log.Add(diag.Diagnostic{
			Pos:     stores[len(stores)-1].Pos,
			Message: fmt.Sprintf(message, x.Name, kind),
			Detail:  &diag.Detail{Fault: diag.LostStore, Cure: fmt.Sprintf(cure, x.Name)},
		})
	}
}

// seemsToRead reports whether a scalar outlives the function, or a statement after the region names its value.
func (h hostView) seemsToRead(v *ir.Var) bool {
	if !h.neededAfter(v) || !v.HasOnlyItsName() {
		return h.neededAfter(v)
	}
	l := h.plainReads()
	return l.After(h.region, v)
}

// plainReadsIn finds where a host function plainly reads the scalars that its regions assign. A region that assigns
// one does not count as reading it.
func plainReadsIn(host *ir.Block) *live.Analysis {
	var tracked ir.VarSet
	reads := map[*ir.Compute][]*ir.Var{}
	ir.Each(host, func(c *ir.Compute) {
		assigned := ir.Assigned(c.Region.Body)
		for _, v := range freeVars(c.Region.Body).List {
			if !assigned.Has(v) {
				reads[c] = append(reads[c], v)
			} else if ir.IsScalar(v.Type) {
				tracked.Add(v)
			}
		}
	})
	l := live.Track(tracked.List)
	l.Optimistic = true
	l.Reads = reads
	return l.Solve(host)
}

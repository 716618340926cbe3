package data

import (
	"slices"

	"gangway/internal/analysis/live"
	"gangway/internal/analysis/reduction"
	"gangway/internal/analysis/storage"
	"gangway/internal/ir"
)

// usage is what a region's code does with its variables, on any device.
type usage struct {
	code                                    *ir.Block
	outer                                   []*ir.Var
	assigned, addressed, reduced, inCallees *ir.VarSet
	atomic, liveIn                          ir.VarSet
	// changedByCallees holds those of inCallees that a routine may write.
	changedByCallees ir.VarSet
	neededAfter      func(*ir.Var) bool
	effects          *storage.Effects
	storage          *storage.Analysis
	// reducedByLoops holds those of reduced that are in a loop's clause.
	reducedByLoops *ir.VarSet
}

func usageOf(variants []*variant, neededAfter func(*ir.Var) bool) *usage {
	code, r := wholeOf(variants), variants[0].region
	u := &usage{
		code: code, outer: freeVars(code).List, assigned: ir.Assigned(code), addressed: ir.Addressed(code),
		inCallees: CalleeGlobals(code), neededAfter: neededAfter, effects: variants[0].Storage.Of(code),
	}
	u.storage = variants[0].Storage
	u.addressed.Add(handedOutByCallees(code)...)
	u.reducedByLoops = outerReductions(code, nil)
	var mayBeEvident func(*ir.Var) bool
	if r.Site.Directive == ir.Parallel {
		mayBeEvident = func(v *ir.Var) bool { return !u.inCallees.Has(v) }
	}
	u.reduced = outerReductions(code, mayBeEvident)
	for _, reduction := range r.Reductions {
		u.reduced.Add(ir.VarOf(reduction.Place))
	}
	for _, v := range u.inCallees.List {
		if slices.ContainsFunc(u.effects.Indirect(v), isWriteByOwnRoutine) {
			u.changedByCallees.Add(v)
		}
	}
	for _, v := range variants {
		isLive := live.AtEntry(v.Whole(), u.outer)
		for _, x := range u.outer {
			if isLive(x) {
				u.liveIn.Add(x)
			}
		}
	}
	ir.Each(code, func(s *ir.Atomic) { u.atomic.Add(ir.VarOf(s.Target)) })
	return u
}

// handedOutByCallees lists the globals whose addresses the routines that some code calls may store or return. A region
// may then reach one through a pointer, as if it had taken the address itself.
func handedOutByCallees(code *ir.Block) (globals []*ir.Var) {
	seen := map[*ir.Func]bool{}
	var visit func(body *ir.Block)
	visit = func(body *ir.Block) {
		ir.Each(body, func(call *ir.Call) {
			if f := call.Func; f != nil && f.Body != nil && !seen[f] {
				seen[f] = true
				visit(f.Body)
			}
		})
	}
	visit(code)
	for f := range seen {
		ir.Each(f.Body, func(s ir.Stmt) {
			if _, isCall := s.(*ir.Call); isCall {
				return
			}
			ir.Slots(s, func(slot *ir.Expr) {
				ir.Inspect(*slot, func(e ir.Expr) {
					if address, ok := e.(*ir.AddressOf); ok && ir.VarOf(address.X) != nil && ir.VarOf(address.X).Storage == ir.Global {
						globals = append(globals, ir.VarOf(address.X))
					}
				})
			})
		})
	}
	return globals
}

func isWrite(a storage.Access) bool { return a.Write }

func isWriteByOwnRoutine(a storage.Access) bool { return a.Write && a.ByCallee && !a.Outside }

func (u *usage) changes(v *ir.Var) bool { return u.assigned.Has(v) || u.addressed.Has(v) }

// reachable reports whether the code may get at a scalar other than by naming it, in a way that a copy would miss.
func (u *usage) reachable(v *ir.Var) bool {
	if u.addressed.Has(v) || v.Quals&(ir.Volatile|ir.AtomicQual) != 0 {
		return true
	}
	others := u.effects.Indirect(v)
	if u.reduced.Has(v) {
		return len(others) > 0 && u.isReachedOutsideReduction(v)
	}
	return u.inCallees.Has(v) || len(others) > 0 && u.changes(v) || slices.ContainsFunc(others, isWrite)
}

// isReachedOutsideReduction is reachable for a variable that a loop reduces. The clause promises that nothing else in
// that loop uses it, but says nothing of the code around.
func (u *usage) isReachedOutsideReduction(v *ir.Var) bool {
	if !u.reducedByLoops.Has(v) {
		return false
	}
	rest := ir.Clone(u.code)
	ir.Transform(rest, func(s ir.Stmt) ir.Stmt {
		loop, isLoop := s.(*ir.For)
		if isLoop && loop.Directive != nil && slices.Contains(rootsOf(nil, loop.Directive.Reductions), v) {
			return ir.NewBlock()
		}
		return nil
	})
	return len(u.storage.Of(rest).Indirect(v)) > 0
}

// isChangedUnnamed reports whether the code may change a variable other than by naming it.
func (u *usage) isChangedUnnamed(v *ir.Var) bool {
	return slices.ContainsFunc(u.effects.Indirect(v), isWrite)
}

// sharesWithCallees reports whether the region and its routines must see each other's values of a scalar, under
// whatever name. One that cannot be seen counts only if the region runs it in order with its own uses, and so does a
// pointer that may lead to the scalar.
func (u *usage) sharesWithCallees(v *ir.Var, inOrder func(*ir.Var) bool) bool {
	if u.addressed.Has(v) && u.inCallees.Has(v) { // and they must agree on its address
		return true
	}
	return slices.ContainsFunc(u.effects.Indirect(v), func(a storage.Access) bool {
		isGlobal := a.Root != nil && a.Root.Storage == ir.Global && a.IsNamed()
		byPointer := v.Pointed && !a.IsNamed() && !a.Guessed
		return (a.Write || u.changes(v)) && (a.ByCallee && isGlobal || (a.ByCallee && a.Outside || byPointer) && inOrder(v))
	})
}

// sharesWithOtherName reports whether the code changes a Fortran scalar that it may also know by another name, as
// through a pointer or a common block. A copy of its own would part the two.
func (u *usage) sharesWithOtherName(v *ir.Var) bool {
	if v.Identity == nil || ir.IsPointer(v.Type) || !u.changes(v) && !u.isChangedUnnamed(v) {
		return false
	}
	return slices.ContainsFunc(slices.Concat(u.outer, u.inCallees.List), func(other *ir.Var) bool {
		return other != v && other.Identity != nil && storage.MayOverlap(storage.DataOf(v), storage.DataOf(other))
	})
}

func wholeOf(variants []*variant) *ir.Block {
	code := ir.NewBlock()
	for _, v := range variants {
		code.Add(v.Whole())
	}
	return code
}

// outerReductions collects the scalars that a region's outermost loops reduce, by clause or evidently.
// Like NVIDIA's compiler, we copy these back even if no clause says so. With a nil test, only clauses count.
func outerReductions(body *ir.Block, mayBeEvident func(*ir.Var) bool) *ir.VarSet {
	reduced := &ir.VarSet{}
	ir.Walk(body, func(s ir.Stmt) bool {
		loop, ok := s.(*ir.For)
		if !ok || loop.Directive == nil {
			return true
		}
		for _, r := range loop.Directive.Reductions {
			reduced.Add(ir.VarOf(r.Place))
		}
		if loop.Asked().Mode == ir.Seq || mayBeEvident == nil {
			return true
		}
		for _, v := range ir.OuterAssigned(loop.Body) {
			if mayBeEvident(v) && reduction.Recognize(loop.Body, v) != nil {
				reduced.Add(v)
			}
		}
		return false
	})
	return reduced
}

// clauseOperands collects the variables that the subscripts and lengths of reduction clauses use.
func clauseOperands(code ir.Stmt) *ir.VarSet {
	operands := &ir.VarSet{}
	ir.Each(code, func(loop *ir.For) {
		for _, r := range loop.AskedReductions() {
			ir.Inspect(r.Place, func(e ir.Expr) {
				if v := ir.VarOf(e); v != ir.RootOf(r.Place) {
					operands.Add(v)
				}
			})
			if r.Count != nil {
				ir.Inspect(r.Count, func(e ir.Expr) { operands.Add(ir.VarOf(e)) })
			}
		}
	})
	return operands
}

// freeVars is ir.Free, with the variables that only reduction clauses use.
func freeVars(code ir.Stmt) *ir.VarSet {
	free := ir.Free(code)
	if operands := clauseOperands(code).List; operands != nil {
		declared := ir.Declared(code)
		free.Add(slices.DeleteFunc(operands, func(v *ir.Var) bool { return declared.Has(v) || v.Storage == ir.Static })...)
	}
	return free
}

package cpu

import (
	"slices"

	"gangway/internal/analysis/cost"
	"gangway/internal/analysis/depend"
	"gangway/internal/ir"
	"gangway/internal/lower/simd"
	"gangway/internal/target"
)

// maxFusedCost keeps a fused loop within the registers and the prefetcher's streams.
const maxFusedCost = 48

// fuse makes one nest of neighbouring spread nests that have the same bounds and share an array, where no
// iteration of one needs another iteration of the other. The array then goes through the cache once.
func (l *lowering) fuse(code *ir.Block, context depend.Context) {
	for i := 0; i < len(code.Stmts); i++ {
		first := soleLoop(code.Stmts[i])
		if first == nil || first.Plan == nil || !first.Plan.Spread {
			for _, inner := range ir.Blocks(code.Stmts[i]) {
				l.fuse(inner, context)
			}
			continue
		}
		var condition ir.Expr
		whole, end := first, i+1
		for ; end < len(code.Stmts); end++ {
			next := soleLoop(code.Stmts[end])
			fused, test := l.fusion(whole, next, context)
			if fused == nil {
				break
			}
			_, line := first.Pos.Line()
			l.remarkOn(next, "fused with the loop at line %d", line)
			whole, condition = fused, test
		}
		switch {
		case whole == first:
		case condition == nil:
			code.Stmts = slices.Replace(code.Stmts, i, end, ir.Stmt(whole))
		default:
			apart := ir.NewBlock(slices.Clone(code.Stmts[i:end])...)
			both := &ir.If{Origin: first.Origin, Cond: ir.Logical(ir.And, whole.Trips(), condition), Then: ir.NewBlock(whole), Else: apart}
			code.Stmts = slices.Replace(code.Stmts, i, end, ir.Stmt(both))
		}
	}
}

// soleLoop returns the loop that s is, or is a block around; or nil.
func soleLoop(s ir.Stmt) *ir.For { return (&ir.For{Body: ir.NewBlock(s)}).Nested() }

// fusion gives the fused nest, and the test that it needs, if any; or nil.
func (l *lowering) fusion(first, second *ir.For, context depend.Context) (*ir.For, ir.Expr) {
	if second == nil || !isFusible(first) || !isFusible(second) ||
		cost.Of(first.Body, l.processor)+cost.Of(second.Body, l.processor) > maxFusedCost ||
		first.Plan.MaxGangs != second.Plan.MaxGangs && (first.Plan.MaxGangs == nil || second.Plan.MaxGangs == nil || !ir.Equal(first.Plan.MaxGangs, second.Plan.MaxGangs)) ||
		!sharesOnlyArrays(first, second) || !sharesOnlyArrays(second, first) {
		return nil, nil
	}
	fused, other := soleLoop(ir.Clone(ir.NewBlock(first))), soleLoop(ir.Clone(ir.NewBlock(second)))
	levels, others := freeNest(fused), freeNest(other)
	if len(levels) == 0 || !slices.EqualFunc(levels, others, sameBounds) {
		return nil, nil
	}
	body, more := levels[len(levels)-1].Body, others[len(others)-1].Body
	if simd.HasLongLoop(body, target.AVX2.Processor()) || simd.HasLongLoop(more, target.AVX2.Processor()) {
		return nil, nil
	}
	for i, level := range levels {
		ir.Rename(more, others[i].Var, level.Var)
		p, q := level.Plan, others[i].Plan
		p.Private = append(p.Private, slices.DeleteFunc(q.Private, func(v *ir.Var) bool { return slices.Contains(p.Private, v) })...)
		p.Reductions, p.Lanes = append(p.Reductions, q.Reductions...), p.Lanes && q.Lanes
		p.Collapse, p.Condition = max(p.Collapse, q.Collapse), nil
	}
	levels[len(levels)-1].Body = ir.NewBlock(body, more)
	var test ir.Expr
	for i, level := range levels {
		verdict := depend.NewScan(level, context).Prove(func(*depend.Access) bool { return true })
		if verdict.Doubt != "" || i > 0 && verdict.OnSubscripts || verdict.Condition != nil && ir.Contains(verdict.Condition, isRowTest) {
			return nil, nil
		} else if i == 0 {
			test = verdict.Condition
		}
	}
	return fused, test
}

func isFusible(loop *ir.For) bool {
	p := loop.Plan
	return p != nil && p.Spread && !p.Shared && p.Redundant == nil && p.Tile == nil && !ir.Has[*ir.Atomic](loop) &&
		!slices.ContainsFunc(p.Reductions, func(r ir.Reduction) bool { return ir.VarOf(r.Place) == nil || !ir.IsScalar(r.Place.Type()) })
}

func sameBounds(a, b *ir.For) bool {
	return a.Var.Type == b.Var.Type && a.Cmp == b.Cmp && ir.Equal(a.Start, b.Start) && ir.Equal(a.Limit, b.Limit) && ir.Equal(a.Step, b.Step)
}

// sharesOnlyArrays reports whether two loops have an array in common, and the other reads no scalar that
// the one assigns.
func sharesOnlyArrays(one, other *ir.For) (shares bool) {
	used, assigned := ir.Free(other), ir.Assigned(one)
	for _, v := range ir.Free(one).List {
		switch {
		case !used.Has(v):
		case assigned.Has(v) && ir.IsScalar(v.Type) && (!slices.Contains(one.Plan.Private, v) || !slices.Contains(other.Plan.Private, v)):
			return false
		case !ir.IsNumber(v.Type):
			shares = true
		}
	}
	return shares
}

// dependenceContext tells a scan which variables of some code only assignments by name can change.
func (l *lowering) dependenceContext(code *ir.Block, inMemory *ir.VarSet) depend.Context {
	addressed := ir.Addressed(code)
	return depend.Context{
		InRegister: func(v *ir.Var) bool {
			return ir.IsScalar(v.Type) && v.Storage != ir.Static && v.Quals&(ir.Volatile|ir.AtomicQual) == 0 && !addressed.Has(v) && !inMemory.Has(v)
		},
		Summary:        func(*ir.Func) *depend.Summary { return nil },
		TypesKeepApart: l.storage.TypesKeepApart(),
	}
}

// Fuse makes one nest of neighbouring nests that share an array.
func (l *Lowering) Fuse() {
	for _, f := range l.Program.Funcs {
		if region := l.regionOf(f); region != nil {
			l.fuse(f.Body, l.dependenceContext(f.Body, region.InMemory()))
		}
	}
}

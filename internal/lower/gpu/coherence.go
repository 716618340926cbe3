package gpu

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/storage"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// datum stands for the places that may be the same memory, as far as their spelling shows.
type datum struct {
	root  *ir.Var
	field *ir.Field
	bytes int64
}

func datumOf(place ir.Expr) datum {
	d := datum{root: ir.RootOf(place), bytes: ir.SizeOf(place.Type())}
	for {
		switch e := place.(type) {
		case *ir.Index:
			place = e.X
		case *ir.Member:
			d.field = e.Field
			return d
		default:
			return d
		}
	}
}

// needsOneGang reports whether a function uses some shared data both atomically and plainly, on a platform
// where only one gang can. It tells the user so.
func (p *platform) needsOneGang(f *function) bool {
	if !p.Can().SeparateAtomics || !slices.ContainsFunc(p.reachOf(f).functions, hasAtomics) {
		return false
	}
	plain := map[datum]bool{}
	atomic := map[datum]ir.Stmt{}
	var order []datum
	note := func(place ir.Expr, s ir.Stmt, isAtomic bool) {
		switch d := datumOf(place); {
		case ir.VarOf(place) != nil || !f.received.Has(d.root) && !slices.Contains(f.Params, d.root):
		case isAtomic:
			atomic[d] = s
			order = append(order, d)
		default:
			plain[d] = true
		}
	}
	ir.Each(f.Body, func(s ir.Stmt) {
		switch s := s.(type) {
		case *ir.Assign:
			note(s.Target, s, false)
		case *ir.Atomic:
			note(s.Target, s, true)
		case *ir.Call:
			for _, arg := range s.Args {
				if callee := p.functions[s.Func]; callee != nil && ir.IsPointer(arg.Type()) {
					note(ir.Deref(arg), s, slices.ContainsFunc(p.reachOf(callee).functions, hasAtomics))
				}
			}
		}
		anyOwnLoad(s, func(place ir.Expr) bool { note(place, s, false); return false })
	})
	at := slices.IndexFunc(order, func(d datum) bool { return plain[d] })
	if at < 0 {
		return false
	}
	severity := diag.Remark
	if slices.ContainsFunc(p.targets.Named, func(m device.Model) bool { return slices.Contains(p.Types(), m.Type) }) {
		severity = diag.Warning
	}
	const reason = "one gang runs this code, since it uses '%s' both with and without 'atomic', " +
		"which have separate caches"
	finding := diag.Finding{Devices: diag.On(p.Types()), Text: fmt.Sprintf(reason, order[at].root.Name)}
	p.log.Add(diag.Diagnostic{Severity: severity, Pos: atomic[order[at]].Position(), Finding: finding})
	return true
}

func hasAtomics(f *function) bool { return f.Body != nil && ir.Has[*ir.Atomic](f.Body) }

// mixesThroughAliases is needsOneGang for a spread loop that may do so under two names, or in a routine. It gives
// the test that the launcher makes, which for two arrays is whether they are parts of one mapping.
func (r *region) mixesThroughAliases(s *spread) ir.Expr {
	never := intConst(0)
	loop := s.nest[0]
	at := slices.IndexFunc(r.targets.Platforms, func(p device.Platform) bool { return p.Can().SeparateAtomics })
	if at < 0 || !ir.Has[*ir.Atomic](loop) && !ir.Has[*ir.Call](loop) {
		return never
	}
	effects := r.storage.Of(loop)
	free := ir.Free(loop)
	copied := slices.Concat(s.plan.Private, s.plan.FirstPrivate, s.delivered())
	shared := slices.DeleteFunc(slices.Clone(effects.Accesses), func(a storage.Access) bool {
		isShared := a.Root != nil && (a.Root.Storage >= ir.Global || r.stored.Has(a.Root) && free.Has(a.Root))
		return a.Guessed || a.IsNamed() && (!isShared || slices.Contains(copied, a.Root))
	})
	var tests []ir.Expr
	for _, atomic := range shared {
		for _, plain := range shared {
			if !atomic.Atomic || plain.Atomic || !effects.MayOverlap(atomic, plain) {
				continue
			}
			test := r.mayMeet(atomic, plain)
			isSame := func(known ir.Expr) bool { return ir.Equal(known, test) }
			if !ir.IsConst(test, 0) && !slices.ContainsFunc(tests, isSame) {
				tests = append(tests, test)
			}
		}
	}
	if tests == nil {
		return never
	}
	mixes := tests[0]
	for _, test := range tests[1:] {
		mixes = ir.Logical(ir.Or, mixes, test)
	}
	only := r.targets.Platforms[at].Types()[0]
	isThere := ir.Invoke(prim.ContextIs, ir.Int, ir.Use(r.host), intConst(int(only)))
	return ir.Logical(ir.And, isThere, mixes)
}

// mayMeet gives the launcher's test of whether two accesses can be to the same data.
func (r *region) mayMeet(a, b storage.Access) ir.Expr {
	x := r.baseOf(a)
	y := r.baseOf(b)
	switch {
	case x == nil || y == nil:
		return intConst(1)
	case a.Root == b.Root && !slices.Equal(a.Path, b.Path): // two members
		return intConst(0)
	case a.Root == b.Root:
		return intConst(1)
	}
	edge := func(base ir.Expr, high int) ir.Expr {
		return lower.Pure(prim.MappedEdge, ir.Use(r.host), ir.Cast(base, ir.Long), intConst(high))
	}
	return ir.Logical(ir.And, ir.Compare(ir.Lt, edge(x, 0), edge(y, 1)), ir.Compare(ir.Lt, edge(y, 0), edge(x, 1)))
}

// baseOf gives the device address of the region's parameter that an access is in, or nil if there is none.
func (r *region) baseOf(a storage.Access) ir.Expr {
	isDirect := a.Root != nil && !a.Deep && !slices.Contains(a.Path[min(len(a.Path), 1):], nil)
	switch {
	case !isDirect || !r.parameters.Has(a.Root):
		return nil
	case a.IsNamed() && r.stored.Has(a.Root):
		return lower.AddressOf(a.Root)
	case !a.IsNamed() && r.onHost(ir.Use(a.Root)):
		return ir.Use(a.Root)
	}
	return nil
}

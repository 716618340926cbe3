package gpu

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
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
	plain, atomic := map[datum]bool{}, map[datum]ir.Stmt{}
	var order []datum
	note := func(place ir.Expr, s ir.Stmt, isAtomic bool) {
		switch d := datumOf(place); {
		case ir.VarOf(place) != nil || !f.received.Has(d.root) && !slices.Contains(f.Params, d.root):
		case isAtomic:
			atomic[d], order = s, append(order, d)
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
	p.log.Add(diag.Diagnostic{Severity: severity, Pos: atomic[order[at]].Position(), Message: "on " + device.List(p.Types()) +
		": one gang runs this code, since it uses '" + order[at].root.Name + "' both with and without 'atomic', which have separate caches"})
	return true
}

func hasAtomics(f *function) bool { return f.Body != nil && ir.Has[*ir.Atomic](f.Body) }

package data

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/live"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// A routine may name a variable that its caller has made private: a global, or in Fortran one of the host
// procedure's. The serial program has only one, so the routine must see the caller's copy. Such a call goes
// to a copy of the routine that takes the variable as a parameter:
//
//	#pragma acc loop private(t)          #pragma acc loop private(t)
//	for (i = 0; i < n; i++) {            for (i = 0; i < n; i++) {
//	    t = 2 * i;                           t = 2 * i;
//	    store();                             store(i, t);
//	}                                    }

// privatePasser rewrites the calls of one unit.
type privatePasser struct {
	unit   *ir.Unit
	log    *diag.Log
	copies map[copyKey]*ir.Func
}

// copyKey is a routine, and which of its Globals its copy takes in which way.
type copyKey struct {
	original *ir.Func
	ways     string
}

// A passed variable is a global that a routine gets as a parameter.
type passed struct {
	global  *ir.Var
	byValue bool
	// private is the caller's name for it, which differs for the dense form of a Fortran array with strides.
	private *ir.Var
}

// passPrivates needs the Globals of each routine, and reports whether it has added routines.
func passPrivates(unit *ir.Unit, log *diag.Log) bool {
	p := &privatePasser{unit: unit, log: log, copies: map[copyKey]*ir.Func{}}
	for _, f := range slices.Clone(unit.Funcs) {
		p.within(f.Body, f.Body, nil)
	}
	for _, host := range unit.Hosts {
		ir.Each(host, func(c *ir.Compute) {
			r := c.Region
			p.within(r.Body, r.Body, rootsOf(slices.Concat(r.Private, r.FirstPrivate), r.Reductions))
		})
	}
	return len(p.copies) > 0
}

func rootsOf(data []ir.Datum, reductions []ir.Reduction) (roots []*ir.Var) {
	for _, d := range data {
		roots = append(roots, ir.RootOf(d.Place))
	}
	for _, r := range reductions {
		roots = append(roots, ir.RootOf(r.Place))
	}
	return roots
}

// within rewrites the calls in some code of a body, around which some variables are private.
func (p *privatePasser) within(body, code *ir.Block, private []*ir.Var) {
	ir.Walk(code, func(s ir.Stmt) bool {
		if call, ok := s.(*ir.Call); ok && private != nil {
			p.redirect(body, call, private)
		}
		loop, ok := s.(*ir.For)
		if !ok || loop.Directive == nil {
			return true
		}
		if loop.Asked().Mode == ir.Independent {
			privatizeCalleeIndices(loop)
		}
		inner := slices.Concat(private, rootsOf(loop.Directive.Private, loop.Directive.Reductions))
		ir.Each(loop, func(level *ir.For) { inner = append(inner, level.Var) })
		p.within(body, loop.Body, inner)
		return false
	})
}

// privatizeCalleeIndices adds, to a parallel loop's private clause, the globals that its routines count their own
// loops with. An inner parallel loop does so for its own calls.
func privatizeCalleeIndices(loop *ir.For) {
	var indices ir.VarSet
	seen := map[*ir.Func]bool{}
	var visit func(s ir.Stmt) bool
	visit = func(s ir.Stmt) bool {
		if inner, ok := s.(*ir.For); ok && inner.Asked().Mode == ir.Independent {
			return false
		}
		call, ok := s.(*ir.Call)
		if !ok || call.Func == nil || call.Func.Body == nil || seen[call.Func] {
			return true
		}
		seen[call.Func] = true
		body := call.Func.Body
		ir.Each(body, func(inner *ir.For) {
			if v := inner.Var; v.Storage == ir.Global && !live.AtEntry(body, []*ir.Var{v})(v) {
				indices.Add(v)
			}
		})
		ir.Walk(body, visit)
		return true
	}
	ir.Walk(loop.Body, visit)
	d := loop.Directive
	for _, v := range indices.List {
		if !ir.Free(loop).Has(v) && !slices.Contains(rootsOf(d.Private, d.Reductions), v) {
			d.Private = append(d.Private, ir.Datum{Pos: d.Pos, Text: v.Name, Place: ir.Use(v)})
		}
	}
}

func (p *privatePasser) redirect(body *ir.Block, call *ir.Call, private []*ir.Var) {
	f := call.Func
	if f == nil || f.Body == nil || len(call.Args) != len(f.Params) || isBound(f) {
		return
	}
	var all []passed
	for _, global := range f.Globals {
		i := slices.IndexFunc(private, func(v *ir.Var) bool { return v == global || isOtherForm(v, global) })
		if i < 0 {
			continue
		}
		own := private[i]
		if own != global && (!ir.IsArray(own.Type) || !ir.IsArray(global.Type)) {
			p.log.Errorf(call.Pos, "'%s' uses '%s', which is private here; pass it as an argument", f.Name, own.Name)
			continue
		}
		isOnlyRead := !mayChange(f, global, map[*ir.Func]bool{}) && !ir.Addressed(body).Has(global)
		all = append(all, passed{global: global, private: own, byValue: ir.IsScalar(own.Type) && isOnlyRead})
		p.log.Forgivef(call.Pos, "pass '"+own.Name+"' to '"+f.Name+"' as an argument",
			"'%s' uses '%s', which is private here; Gangway gives it the private copy, but other compilers may not",
			f.Name, own.Name)
	}
	p.pass(call, all)
}

func isBound(f *ir.Func) bool {
	return f.Routine != nil && (f.Routine.Bind.Default != nil || len(f.Routine.Bind.Named) > 0)
}

// isOtherForm reports whether two variables stand for one declaration, as for a Fortran array with and without strides.
func isOtherForm(a, b *ir.Var) bool {
	return a != nil && a.Pos.Source != nil && a.Pos == b.Pos && a.Name == b.Name
}

// mayChange reports whether a routine or its callees assign a global, or take its address.
func mayChange(f *ir.Func, global *ir.Var, seen map[*ir.Func]bool) bool {
	if f == nil || f.Body == nil || seen[f] {
		return false
	}
	seen[f] = true
	may := ir.Writable(f.Body).Has(global)
	ir.Each(f.Body, func(call *ir.Call) { may = may || mayChange(call.Func, global, seen) })
	return may
}

// pass makes a call hand over those of some variables that its routine uses.
func (p *privatePasser) pass(call *ir.Call, all []passed) {
	f := call.Func
	isUnused := func(each passed) bool { return !slices.Contains(f.Globals, each.global) }
	all = slices.DeleteFunc(slices.Clone(all), isUnused)
	if len(all) == 0 {
		return
	}
	key := copyKey{original: f}
	for _, each := range all {
		key.ways += fmt.Sprintln(slices.Index(f.Globals, each.global), each.byValue, each.private == each.global)
		call.Args = append(slices.Clip(call.Args), each.argument())
	}
	if p.copies[key] == nil {
		p.copy(key, all)
	}
	call.Func = p.copies[key]
}

func (each passed) argument() ir.Expr {
	switch use := ir.Use(each.private); {
	case each.byValue:
		return use
	case ir.IsArray(use.Type()): // by its first element, which a private section moves
		return ir.Cast(ir.Offset(use, ir.LongConst(0)), ir.PointerTo(ir.Innermost(use.Type())))
	default:
		return ir.Address(use)
	}
}

func (p *privatePasser) copy(key copyKey, all []passed) {
	f := key.original
	signature := *f.Type
	twin := &ir.Func{Name: f.Name, Symbol: f.Symbol, Pos: f.Pos, Type: &signature, Routine: f.Routine}
	twin.Body = ir.Clone(f.Body)
	twin.Params = slices.Clone(f.Params)
	p.copies[key] = twin
	p.unit.Funcs = append(p.unit.Funcs, twin)

	places, views := map[*ir.Var]ir.Expr{}, ir.NewBlock()
	for _, each := range all {
		global := each.global
		param := &ir.Var{Name: global.Name, Type: each.argument().Type(), Pos: global.Pos}
		twin.Params = append(twin.Params, param)
		signature.Params = append(slices.Clip(signature.Params), param.Type)
		if each.byValue {
			places[global] = ir.Use(param)
		} else {
			view := views.Let(global.Name, ir.Cast(ir.Use(param), ir.PointerTo(each.private.Type)))
			places[global] = ir.Deref(ir.Use(view))
		}
		if each.private != global {
			places[each.private] = places[global]
			closeStrides(places, global.Type, each.private.Type)
		}
	}
	ir.Each(twin.Body, func(call *ir.Call) {
		if call.Func != nil && call.Func.Body != nil && len(call.Args) == len(call.Func.Params) && !isBound(call.Func) {
			p.pass(call, all)
		}
	})
	spellOutLoops(twin.Body, places)
	ir.Rewrite(twin.Body, ir.Substitute(places))
	twin.Body.Stmts = slices.Concat(views.Stmts, twin.Body.Stmts)
	twin.Globals = slices.DeleteFunc(slices.Clone(f.Globals), func(v *ir.Var) bool { return places[v] != nil })
}

// closeStrides makes the strides of an array type stand for those of its dense form.
func closeStrides(places map[*ir.Var]ir.Expr, strided, dense ir.Type) {
	for array, ok := strided.(*ir.Array); ok; array, ok = array.Elem.(*ir.Array) {
		if array.Stride != nil && array.InBytes {
			places[array.Stride] = ir.ByteStep(dense)
		} else if array.Stride != nil {
			places[array.Stride] = ir.Step(dense)
		}
		dense = ir.ElemOf(dense)
	}
}

// spellOutLoops rewrites the loops whose indices are about to become places in memory. A parallel one gets an index
// of its own, and any other becomes a while loop.
func spellOutLoops(code ir.Stmt, places map[*ir.Var]ir.Expr) {
	ir.Transform(code, func(s ir.Stmt) ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok || places[loop.Var] == nil {
			return nil
		}
		spellOutLoops(loop, places)
		if loop.Directive != nil && loop.Asked().Mode != ir.Seq {
			privatizeIndex(loop)
		}
		if loop.Declares {
			return loop
		}
		return loop.AsWhile()
	})
}

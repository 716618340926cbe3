package simd

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
)

// forward keeps in variables the elements that a run of assignments uses again and again. The C compiler does that for
// plain accesses, but not for those under a mask or lane by lane, and it takes long over many.
//
//	r[i] = r[i] * p;                    t = r[i];
//	s = r[i] + 1;                       t = t * p;
//	r[i] = r[i] - s;                    s = t + 1;
//	                                    t = t - s;
//	                                    r[i] = t;
func (cpu machine) forward(b *ir.Block, own *ir.VarSet) {
	declarations, stmts := ir.NewBlock(), b.Stmts
	b.Stmts = nil
	for len(stmts) > 0 {
		count := slices.IndexFunc(stmts, func(s ir.Stmt) bool { _, ok := s.(*ir.Assign); return !ok })
		if count < 0 {
			count = len(stmts)
		} else if count == 0 {
			for _, inner := range ir.Blocks(stmts[0]) {
				cpu.forward(inner, own)
			}
			b.Add(stmts[0])
			stmts = stmts[1:]
			continue
		}
		run := ir.NewBlock(stmts[:count]...)
		f := &forwarder{elements: cpu.repeatedIn(run, own), declarations: declarations, out: b}
		f.write(run)
		stmts = stmts[count:]
	}
	b.Stmts = slices.Concat(declarations.Stmts, b.Stmts)
}

// An element is one that a run may keep in a variable.
type element struct {
	place     ir.Expr
	uses      int
	isWritten bool
	// held is nil until the run has the element's value.
	held ir.Expr
}

// elements groups them by the variable through which they are reached.
type elements map[*ir.Var][]*element

func (all elements) find(place ir.Expr) *element {
	if _, isElement := place.(*ir.Index); isElement {
		for _, e := range all[ir.RootOf(place)] {
			if ir.Equal(e.place, place) {
				return e
			}
		}
	}
	return nil
}

// repeatedIn finds the elements that a run uses more than once, and by no other spelling.
func (cpu machine) repeatedIn(run *ir.Block, own *ir.VarSet) elements {
	const mostOfOneArray = 64
	if mayHaveAliases(run, own) {
		return nil
	}
	all, assigned := elements{}, ir.Assigned(run)
	var unsure ir.VarSet
	eachAccess(run, func(place ir.Expr, writes bool) {
		root := ir.RootOf(place)
		if root == nil || own.Has(root) || root.Quals&ir.Restrict == 0 || unsure.Has(root) {
			return
		}
		isSteady := ir.IsNumber(place.Type()) && len(all[root]) < mostOfOneArray
		eachSubscript(place, func(e ir.Expr) {
			isSteady = isSteady && !readsMemory(e) && !ir.Contains(e, func(e ir.Expr) bool { return assigned.Has(ir.VarOf(e)) })
		})
		if _, isElement := place.(*ir.Index); !isSteady || !isElement {
			unsure.Add(root)
			return
		}
		e := all.find(place)
		if e == nil {
			e = &element{place: place}
			all[root] = append(all[root], e)
		}
		e.uses++
		e.isWritten = e.isWritten || writes
	})
	for root, list := range all {
		if unsure.Has(root) || cpu.mayBeOneElement(list) {
			list = nil
		}
		all[root] = slices.DeleteFunc(list, func(e *element) bool { return e.uses < 2 })
	}
	return all
}

// mayHaveAliases reports whether a run may reach an array by another pointer, such as one that the nest has derived from it.
func mayHaveAliases(run *ir.Block, own *ir.VarSet) (found bool) {
	eachAccess(run, func(place ir.Expr, _ bool) {
		root := ir.RootOf(place)
		isPrivate := own.Has(ir.VarOf(ir.Outermost(place)))
		found = found || !isPrivate && (root == nil || own.Has(root) || root.Quals&ir.Restrict == 0)
	})
	return found
}

// mayBeOneElement reports whether two of some elements, of which one is written, may be the same.
func (cpu machine) mayBeOneElement(list []*element) bool {
	for i, a := range list {
		for _, b := range list[:i] {
			if (a.isWritten || b.isWritten) && !cpu.areApart(a.place, b.place) {
				return true
			}
		}
	}
	return false
}

// areApart reports whether two elements of one array have subscripts that are sure to differ.
func (cpu machine) areApart(a, b ir.Expr) bool {
	x, isElement := a.(*ir.Index)
	y, isOtherElement := b.(*ir.Index)
	if !isElement || !isOtherElement || !ir.SameShape(x.X.Type(), y.X.Type()) {
		return false
	}
	if ir.IsArray(x.X.Type()) || ir.Equal(x.X, y.X) {
		if gap, isFixed := access.Difference(x.I, y.I, cpu.overflow); isFixed && gap != 0 {
			return true
		}
	}
	return ir.IsArray(x.X.Type()) && cpu.areApart(x.X, y.X)
}

type forwarder struct {
	elements
	declarations, out *ir.Block
	// order lists the elements that are held.
	order []*element
}

func (f *forwarder) hold(e *element) ir.Expr {
	if e.held == nil {
		v := ir.NewTemp(ir.RootOf(e.place).Name, e.place.Type())
		f.declarations.Add(&ir.Decl{Var: v})
		e.held, f.order = ir.Use(v), append(f.order, e)
	}
	return e.held
}

func (f *forwarder) write(run *ir.Block) {
	var useHeld ir.Replacer
	useHeld = func(x ir.Expr) ir.Expr {
		if address, ok := x.(*ir.AddressOf); ok {
			return ir.Address(withSubscripts(address.X, func(e ir.Expr) ir.Expr { return ir.Replace(e, useHeld) }))
		} else if e := f.find(x); e != nil {
			return e.held
		}
		return nil
	}
	for _, s := range run.Stmts {
		store := s.(*ir.Assign)
		eachCertainRead(store.Value, func(place ir.Expr) {
			if e := f.find(place); e != nil && e.held == nil {
				f.out.Add(&ir.Assign{Origin: store.Origin, Target: f.hold(e), Value: place})
			}
		})
		store.Value = ir.Replace(store.Value, useHeld)
		if e := f.find(store.Target); e != nil {
			store.Target = f.hold(e)
		} else {
			store.Target = withSubscripts(store.Target, func(e ir.Expr) ir.Expr { return ir.Replace(e, useHeld) })
		}
		f.out.Add(store)
	}
	for _, e := range f.order {
		if e.isWritten {
			f.out.Set(e.place, e.held)
		}
	}
}

package simplify

import (
	"slices"

	"gangway/internal/ir"
)

// A propagator puts constants, other variables and fixed addresses in place of the variables that only ever hold one.
// It leaves their declarations to removeUnread.
type propagator struct {
	*stores
	isRegister func(*ir.Var) bool
	// values holds what stands for each variable so far.
	values map[*ir.Var]ir.Expr
	// views holds the plain pointer that has replaced each pointer to a dense array.
	views map[*ir.Var]*ir.Var
	// reduced holds the variables that reduction clauses name, which must stay.
	reduced          ir.VarSet
	extents, strides ir.VarSet
	// shapes lists the extents and strides in scope that later ones of the same value can share.
	shapes []shape
	// inTypes holds the values that go into the types and bounds of inlined code too.
	inTypes       map[*ir.Var]ir.Expr
	placedAddress bool
}

type shape struct {
	variable *ir.Var
	value    ir.Expr
}

const (
	// maxShapes bounds the search for an equal extent.
	maxShapes = 64
	// maxFixedExtent keeps large arrays from being allocated ahead of the code that declares them, which may not run.
	maxFixedExtent = 4096
)

func newPropagator(code *ir.Block, inMemory func(*ir.Var) bool) *propagator {
	p := &propagator{stores: storesIn(code), values: map[*ir.Var]ir.Expr{}, inTypes: map[*ir.Var]ir.Expr{}}
	p.views = map[*ir.Var]*ir.Var{}
	addressed, declared := ir.Addressed(code), ir.Declared(code)
	p.isRegister = func(v *ir.Var) bool {
		isPlain := ir.IsScalar(v.Type) && v.Storage <= ir.Temporary && !isVolatile(v.Quals)
		return isPlain && !addressed.Has(v) && (declared.Has(v) || !inMemory(v))
	}
	for _, v := range declared.List {
		p.noteShape(v.Type)
	}
	ir.EachExpr(code, func(e ir.Expr) { p.noteShape(ir.SpeltType(e)) })
	ir.Each(code, func(loop *ir.For) {
		for _, r := range loop.AskedReductions() {
			p.reduced.Add(ir.RootOf(r.Place))
		}
	})
	return p
}

func (p *propagator) noteShape(t ir.Type) {
	for ; t != nil; t = ir.ElemOf(t) {
		if array, ok := t.(*ir.Array); ok {
			p.extents.Add(array.Extent)
			p.strides.Add(array.Stride)
		}
	}
}

func isVolatile(quals ir.Quals) bool { return quals&(ir.Volatile|ir.AtomicQual) != 0 }

func (p *propagator) block(b *ir.Block, isInlined bool) {
	isInlined = isInlined || b.Inlined
	outerShapes := len(p.shapes)
	for i, s := range b.Stmts {
		ir.Slots(s, func(slot *ir.Expr) { *slot = p.fold(*slot) })
		switch s := s.(type) {
		case *ir.Decl:
			if s.Init != nil && isInlined {
				p.makeDense(s, b)
			}
			p.define(s.Var, s.Init, s, b, isInlined)
		case *ir.Assign:
			p.define(ir.VarOf(s.Target), s.Value, s, b, isInlined)
		case *ir.Call:
			for j, place := range s.Defines {
				s.Defines[j] = p.fold(place)
			}
		case *ir.For:
			p.foldClauses(s)
		case *ir.If:
			if taken := takenBranch(s); taken != nil && isInlined {
				b.Stmts[i] = taken
			}
		}
		for _, inner := range ir.Blocks(b.Stmts[i]) {
			p.block(inner, isInlined)
		}
	}
	p.shapes = p.shapes[:outerShapes]
}

func (p *propagator) foldClauses(loop *ir.For) {
	for i := range loop.Cached {
		loop.Cached[i].First = p.fold(loop.Cached[i].First)
	}
	reductions := loop.AskedReductions()
	for i, r := range reductions {
		reductions[i].Place = p.fold(r.Place)
		if r.Count != nil {
			reductions[i].Count = p.fold(r.Count)
		}
	}
}

// takenBranch gives the only branch of an If that can run, or nil.
func takenBranch(s *ir.If) *ir.Block {
	truth, isKnown := ir.ConstOf(asTest(s.Cond))
	if !isKnown {
		return nil
	}
	taken, other := s.Then, s.Else
	if truth == 0 {
		taken, other = other, taken
	}
	if ir.Has[*ir.Label](other) { // a jump may lead there
		return nil
	}
	return taken
}

// define notes what can stand for a variable, to which statement s of block b gives a value. Either may be nil.
func (p *propagator) define(v *ir.Var, value ir.Expr, s ir.Stmt, b *ir.Block, isInlined bool) {
	if v == nil || value == nil || !isInlined && v.Storage != ir.Temporary {
		return
	}
	if !p.isRegister(v) || !p.isOnlyStore(v, b) || p.reduced.Has(v) {
		return
	}
	lasts := !ir.Contains(value, func(e ir.Expr) bool {
		operand := ir.VarOf(e)
		return ir.IsPlace(e) && (operand == nil || !p.isRegister(operand) || !p.keepsValue(operand, s, b))
	})
	switch isShape := p.extents.Has(v) || p.strides.Has(v); {
	case isShape:
		if isInlined && lasts {
			p.defineShape(v, value)
		}
	case ir.IsPointer(v.Type):
		p.definePointer(v, value, lasts)
	case isConstant(value) || lasts && ir.VarOf(value) != nil:
		p.values[v] = value
		p.inTypes[v] = value
	}
}

func isConstant(e ir.Expr) bool {
	switch e.(type) {
	case *ir.IntConst, *ir.RealConst:
		return true
	}
	return false
}

func (p *propagator) defineShape(v *ir.Var, value ir.Expr) {
	length, isFixed := ir.ConstOf(value)
	other := ir.VarOf(value)
	equal := slices.IndexFunc(p.shapes, func(s shape) bool { return ir.Equal(s.value, value) })
	switch {
	case isFixed:
		p.values[v] = value
		if !p.strides.Has(v) && 0 < length && length <= maxFixedExtent {
			p.inTypes[v] = value
		}
	case other != nil && other.Storage == ir.Temporary: // the user's own variables are not known to be sizes
		p.values[v] = value
		p.inTypes[v] = value
	case equal >= 0:
		p.values[v] = ir.Use(p.shapes[equal].variable)
		p.inTypes[v] = p.values[v]
	case len(p.shapes) < maxShapes:
		p.shapes = append(p.shapes, shape{v, value})
	}
}

// definePointer keeps what is promised of a pointer's target, unless it has a name to put in its place.
func (p *propagator) definePointer(v *ir.Var, value ir.Expr, lasts bool) {
	// A call through a pointer stays one, so that a GPU refuses it for that reason.
	if t := v.Type.(*ir.Pointer); isVolatile(t.Quals) || ir.IsFunction(t.Elem) {
		return
	}
	isOnlyWay := v.Quals&ir.Restrict != 0
	switch {
	case isConstant(value):
		p.values[v] = value
	case isFixedAddress(value):
		// A Fortran target may share storage with other names, whatever is said of the variable that is passed.
		// And a pointer to rows keeps its subscripts apart better than a cast would.
		if (isOnlyWay || v.Identity == nil) && !isCastToRows(value) {
			p.values[v] = value
			p.placedAddress = true
		}
	case lasts && ir.VarOf(value) != nil && !isOnlyWay && v.Identity == nil:
		p.values[v] = value
	}
}

func isCastToRows(e ir.Expr) bool {
	conversion, ok := e.(*ir.Convert)
	return ok && ir.IsArray(ir.ElemOf(conversion.T))
}

// isFixedAddress reports whether e is the address of a variable, or of a part of one with constant subscripts.
func isFixedAddress(e ir.Expr) bool {
	address, ok := e.(*ir.AddressOf)
	if conversion, isCast := e.(*ir.Convert); isCast {
		address, ok = conversion.X.(*ir.AddressOf)
	}
	if !ok || ir.VarOf(ir.Outermost(address.X)) == nil {
		return false
	}
	return !ir.Contains(address.X, func(e ir.Expr) bool {
		element, ok := e.(*ir.Index)
		// The neighbours of an element in a strided array are not those of its address.
		return ok && (!isConstant(element.I) || element.X.Type().(*ir.Array).Stride != nil)
	})
}

// makeDense gives a plain pointer to a one-dimensional array whose stride has turned out to be 1:
//
//	double (*x)[n by stride] = p; ... (*x)[i] ...        double *x = p; ... x[i] ...
func (p *propagator) makeDense(decl *ir.Decl, b *ir.Block) {
	view := decl.Var
	if !ir.IsPointer(view.Type) || !p.isDense(ir.ElemOf(view.Type)) || !p.isRegister(view) || !p.isOnlyStore(view, b) {
		return
	}
	if p.reduced.Has(view) {
		return
	}
	dense := view.Twin()
	dense.Type = &ir.Pointer{Elem: ir.Innermost(ir.ElemOf(view.Type)), Quals: view.Type.(*ir.Pointer).Quals}
	dense.WholeTarget = false
	p.at[dense] = p.at[view]
	p.home[dense] = b
	decl.Var = dense
	decl.Init = ir.Cast(decl.Init, dense.Type)
	p.views[view] = dense
}

func (p *propagator) isDense(t ir.Type) bool {
	array, ok := t.(*ir.Array)
	return ok && !array.InBytes && !ir.IsArray(array.Elem) && ir.IsConst(p.values[array.Stride], 1)
}

// reshape puts the values into the types of inlined code, and into the bounds by which messages spell subscripts.
func (p *propagator) reshape(code *ir.Block) {
	for _, block := range ir.InlinedBlocks(code) {
		values := map[*ir.Var]ir.Expr{}
		for _, v := range ir.Declared(block).List {
			if p.inTypes[v] != nil {
				values[v] = p.inTypes[v]
			}
		}
		if len(values) > 0 {
			removeStores(block, func(v *ir.Var) bool { return values[v] != nil })
			*block = *ir.CloneWith(block, values)
		}
	}
}

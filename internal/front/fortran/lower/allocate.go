package lower

import (
	"cmp"
	"maps"
	"slices"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Device code may allocate its own variables, which are freed at the end of their routine or block. One of the host's
// is its own from an allocate statement to the deallocate among the same statements, since it has no storage before
// or after:
//
//	do j = 1, n                       do j = 1, n
//	  allocate (w(m))                   block; real, allocatable :: w(:); allocate (w(m))
//	  ...                               ...
//	  deallocate (w)                    deallocate (w); end block

// status is what gfortran puts in a statement's stat and errmsg.
type status struct {
	stat    int64
	message string
}

var (
	alreadyAllocated = status{5014, "Attempt to allocate an allocated object"}
	notAllocated     = status{1, "Attempt to deallocate an unallocated object"}
)

// newAllocatable declares a variable of device code.
func (lo *locals) newAllocatable(e *syntax.Entity) *sema.Value {
	t := lo.Types.TypeOf(e)
	if t.Class || t.Derived != nil && t.Derived.OwnsMemory() {
		lo.Refuse("allocating '%s', which is polymorphic or has allocatable components,", e.Name)
	}
	lo.Types.NeedNoFinal(t, "the allocatable '"+e.Name+"'")
	identity := lo.localIdentity(e)
	if e.Owner == nil || movesAllocations(e.Owner) { // and so its storage may have been another's
		identity = &ir.StorageID{Sharing: ir.Pointed}
	}
	if isGrowingText(e) {
		return lo.code.NewAllocatable(e.Name, byteType, 1, identity)
	}
	return lo.code.NewAllocatable(e.Name, lo.withLength(e, t, nil), len(e.Dims), identity)
}

func movesAllocations(u *syntax.Unit) (moves bool) {
	syntax.EachUnit([]*syntax.Unit{u}, func(u *syntax.Unit) {
		syntax.EachStmt(u.Body, func(s syntax.Stmt) {
			moves = moves || slices.Contains(s.Head().Names, "move_alloc")
		})
	})
	return moves
}

// localAllocatable is newAllocatable for a variable of a routine or a block.
func (lo *locals) localAllocatable(e *syntax.Entity) *sema.Value {
	if lo.isAlwaysSaved(e) || lo.mayBeSavedByFlag(e) && !startsByAllocating(e) {
		lo.Refuse("'%s', a saved variable that is allocatable,", e.Name)
	}
	v := lo.newAllocatable(e)
	f := lo.frameOf(e)
	f.allocatables = append(f.allocatables, v)
	return v
}

// startsByAllocating reports whether the first thing that a unit does with its variable shows it to have no storage.
func startsByAllocating(e *syntax.Entity) bool {
	var first syntax.Stmt
	syntax.EachStmt(e.Owner.Body, func(s syntax.Stmt) {
		if first == nil && slices.Contains(s.Head().Names, e.Name) {
			first = s
		}
	})
	allocation, ok := first.(*syntax.Allocate)
	return ok && !allocation.Frees && allocation.Stat == nil && slices.Contains(e.Owner.Body, first)
}

// free frees the variables of a routine or a block that is ending.
func (lo *locals) free(f *frame) {
	for _, v := range f.allocatables {
		lo.code.When(v.Exists, func() { lo.code.Free(v) })
	}
}

// borrowedBy lists the host's variables that the first of some statements allocates and a later one deallocates, and
// counts the statements up to the last of those.
func (lo *locals) borrowedBy(stmts []syntax.Stmt) (borrowed []*syntax.Entity, count int) {
	borrowed, count = lo.borrowedByFirst(stmts)
	// One that is allocated among those statements may be freed after them.
	for i := 1; i < count; i++ {
		_, more := lo.borrowedByFirst(stmts[i:])
		count = max(count, i+more)
	}
	return borrowed, count
}

// borrowedByFirst is borrowedBy with no regard to what the statements between allocate.
func (lo *locals) borrowedByFirst(stmts []syntax.Stmt) (borrowed []*syntax.Entity, count int) {
	first, ok := stmts[0].(*syntax.Allocate)
	if !ok || first.Frees {
		return nil, 0
	}
	for _, object := range first.Objects {
		name := syntax.PointerName(object)
		e := lo.hostsDeferred(name)
		end := slices.IndexFunc(stmts, func(s syntax.Stmt) bool { return deallocates(s, name) })
		if e != nil && !hasDeferredLength(e) && end > 0 {
			borrowed = append(borrowed, e)
			count = max(count, end+1)
		}
	}
	return borrowed, count
}

// hostsDeferred finds an allocatable or a pointer that device code has no copy of its own of, or gives nil.
func (lo *locals) hostsDeferred(name string) *syntax.Entity {
	if name == "" {
		return nil
	}
	e := lo.Names.LookupIn(lo.Names.ScopeOf(lo.innermostUnit()), name).Entity
	if e == nil || !e.IsDeferred() || hasDeferredLength(e) && !isGrowingText(e) || lo.frameOf(e) != nil || lo.ownPointers[e] != nil {
		return nil
	}
	return e
}

func (lo *locals) innermostUnit() *syntax.Unit {
	s := lo.Names.Scope
	for s.Unit == nil {
		s = s.Parent
	}
	return s.Unit
}

func deallocates(s syntax.Stmt, name string) bool {
	frees, ok := s.(*syntax.Allocate)
	return ok && frees.Frees &&
		slices.ContainsFunc(frees.Objects, func(object syntax.Expr) bool { return syntax.PointerName(object) == name })
}

// withBorrowed lowers some statements with variables of device code's own in place of the host's.
func (st *statements) withBorrowed(borrowed []*syntax.Entity, stmts []syntax.Stmt) {
	lo := st.locals
	outer := lo.ownPointers
	own := map[*syntax.Entity]*sema.Value{}
	maps.Copy(own, outer)
	st.At(stmts[0].Head().Pos)
	st.label(stmts[0].Head().Label)
	whole := ir.NewBlock()
	st.Names.In(st.Names.Scope, func() {
		bound := st.Names.Bind() // over any copies that clauses have made
		for _, object := range stmts[0].(*syntax.Allocate).Objects {
			name := syntax.PointerName(object)
			e := lo.hostsDeferred(name)
			if !slices.Contains(borrowed, e) {
				continue
			}
			st.code.Into(whole, func() { own[e] = lo.newDeferred(e) })
			bound[name] = sema.Meaning{Value: own[e]}
		}
		lo.ownPointers = own
		body := st.body(stmts)
		lo.ownPointers = outer
		st.At(stmts[0].Head().Pos)
		st.code.OnLeaving(body, func() {
			for _, e := range borrowed {
				st.code.When(own[e].Exists, func() {
					st.code.StopBecause("device code must deallocate '" + e.Name + "', which it has allocated here")
				})
			}
		})
		whole.Add(body.Stmts...)
	})
	st.code.Block.Add(whole)
}

func (lo *locals) newDeferred(e *syntax.Entity) *sema.Value {
	if e.Has(syntax.Pointer) {
		return lo.localPointer(e)
	}
	return lo.newAllocatable(e)
}

// own gives a variable that device code may give other storage.
func (lo *locals) own(e syntax.Expr) *sema.Value {
	var v *sema.Value
	if name, ok := e.(*syntax.Name); ok {
		v = lo.exprs.name(name.Name)
	} else if lo.isOwnComponent(e) {
		return lo.pointable(e)
	}
	if v == nil || !v.Repointable && lo.code.OwnAllocatable(v) == nil {
		lo.Refuse("allocating or deallocating '%s', which is not the region's or the routine's own,", syntax.Format(e))
	}
	lo.needOneAllocator(v, syntax.Format(e))
	return cmp.Or(lo.code.OwnAllocatable(v), v)
}

// isOwnComponent reports whether a designator is a pointer component in a variable of device code's own, or behind one.
func (lo *locals) isOwnComponent(e syntax.Expr) bool {
	root := lo.Names.Lookup(syntax.RootName(e)).Entity
	return lo.pointerComponent(e) != nil && root != nil && lo.isLocal(root) && !root.Has(syntax.Dummy)
}

// allocate lowers an allocate or a deallocate statement.
func (lo *locals) allocate(s *syntax.Allocate) {
	if s.Stat != nil {
		lo.code.Set(lo.exprs.scalarOf(s.Stat).Expr(), arith.Zero)
	}
	for _, object := range s.Objects {
		if s.Frees {
			lo.deallocateOne(s, object)
		} else {
			lo.allocateOne(s, object)
		}
	}
}

func (lo *locals) deallocateOne(s *syntax.Allocate, object syntax.Expr) {
	v := lo.own(object)
	lo.code.Block.Add(&ir.If{
		Origin: lo.Origin(),
		Cond:   v.Exists,
		Then:   lo.code.Capture(func() { lo.code.Free(v) }),
		Else:   lo.failure(s, notAllocated, "'"+syntax.Format(object)+"' is not allocated"),
	})
}

// failure gives the code that sets a statement's stat, or stops the program if it has none.
func (lo *locals) failure(s *syntax.Allocate, told status, message string) *ir.Block {
	return lo.code.Capture(func() {
		if s.Stat == nil {
			lo.At(s.Pos)
			lo.code.StopBecause(message)
			return
		}
		lo.code.Set(lo.exprs.scalarOf(s.Stat).Expr(), ir.LongConst(told.stat))
		if s.Message != nil {
			lo.code.Assign(lo.exprs.scalarOf(s.Message), build.Text(told.message), nil)
		}
	})
}

func (lo *locals) allocateOne(s *syntax.Allocate, object syntax.Expr) {
	var bounds []sema.Dimension
	if shaped, ok := object.(*syntax.Apply); ok {
		object = shaped.X
		bounds = lo.allocatedBounds(shaped.Args)
	}
	v := lo.own(object)
	if v.IsPointable() && (v.Class || v.Derived.OwnsMemory()) {
		lo.Refuse("allocating '%s', which is polymorphic or has allocatable components,", syntax.Format(object))
	}
	lo.Types.NeedNoFinal(v.DataType, "allocating '"+syntax.Format(object)+"'")
	var model *sema.Value
	if s.Source != nil {
		model = lo.exprs.expr(s.Source)
	} else if s.Mold != nil {
		model = lo.exprs.expr(s.Mold)
	}
	if lo.growingText(object) != nil {
		lo.allocateText(s, v, model)
		return
	}
	if bounds == nil && model != nil {
		lo.code.Extents(model) // which must be known
		bounds = build.BoundsOf(model)
	}
	if len(bounds) != v.Rank() {
		lo.Fail("these bounds do not suit '%s'", syntax.Format(object))
	}
	allocation := lo.code.Capture(func() {
		storage := lo.code.NewStorage(v, bounds)
		if s.Source != nil {
			lo.code.Fill(storage, model)
		} else if v.Derived != nil {
			lo.initialize(storage)
		}
		lo.code.Adopt(v, storage)
	})
	if v.IsPointable() {
		lo.code.Block.Add(allocation)
		return
	}
	lo.unlessAllocated(s, v, allocation)
}

func (lo *locals) unlessAllocated(s *syntax.Allocate, v *sema.Value, allocation *ir.Block) {
	again := lo.failure(s, alreadyAllocated, "'"+ir.Format(v.Exists)+"' is already allocated")
	lo.code.Block.Add(&ir.If{Origin: lo.Origin(), Cond: v.Exists, Then: again, Else: allocation})
}

// allocateText allocates a string of deferred length. The statement's source or mold may be nil.
func (lo *locals) allocateText(s *syntax.Allocate, bytes, model *sema.Value) {
	length := arith.One
	if model != nil {
		length = lo.code.LengthOf(model.DataType)
	} else if s.Type != nil && s.Type.Length != nil {
		length = lo.exprs.index(s.Type.Length)
	}
	if s.Source == nil {
		model = nil
	}
	lo.unlessAllocated(s, bytes, lo.code.Capture(func() { lo.replaceText(bytes, length, model) }))
}

// assignAllocating lowers an assignment to a whole allocatable variable of device code. It reports whether the
// statement is one.
func (lo *locals) assignAllocating(s *syntax.Assign, target, given *sema.Value) bool {
	if bytes := lo.growingText(s.Target); bytes != nil {
		lo.replaceText(bytes, lo.code.LengthOf(lo.code.Need(given, syntax.Character).DataType), given)
		return true
	}
	_, isName := s.Target.(*syntax.Name)
	if !isName || lo.code.OwnAllocatable(target) == nil {
		return false
	}
	if target.Derived.HoldsBoundAssignment() {
		lo.Refuse("allocating by assignment a %s, whose components have assignments of their own,", target.DataType)
	}
	lo.code.AssignAllocating(target, given)
	return true
}

func (lo *locals) allocatedBounds(args []syntax.Arg) (dims []sema.Dimension) {
	for _, arg := range args {
		lower := arith.One
		upper := arg.Value
		if r, ok := upper.(*syntax.Range); ok {
			lower = lo.exprs.index(r.Low)
			upper = r.High
		}
		dims = append(dims, sema.Dimension{Lower: lower, Extent: arith.TripCount(lower, lo.exprs.index(upper), arith.One)})
	}
	return dims
}

func (lo *locals) nullify(s *syntax.Other) {
	for _, pointer := range s.Nullified {
		lo.code.Nullify(lo.pointable(pointer))
	}
}

// moveAllocation lowers a call of move_alloc.
func (lo *locals) moveAllocation(args []syntax.Arg) {
	if len(args) != 2 {
		lo.Refuse("'move_alloc' with a status")
	}
	from := lo.own(syntax.Argument(args, 0, "from"))
	to := lo.own(syntax.Argument(args, 1, "to"))
	lo.code.Free(to)
	lo.code.Adopt(to, from)
	lo.code.Set(from.Exists, ir.Number(0, from.Exists.Type()))
}

package flow

import (
	"maps"
	"slices"

	"gangway/internal/ir"
)

// The functions that give memory with no values in it, and those that take memory back.
var (
	allocators = []string{"malloc", "aligned_alloc", "acc_malloc"}
	releasers  = []string{"free", "acc_free"}
)

// workspaceFinder goes through a function in order.
type workspaceFinder struct {
	// depth counts the loops around the current statement.
	depth int
	// born gives the depth at which a variable got its present memory, for as long as that is certain.
	born map[*ir.Var]int
	// fresh holds the results of allocators, and owners the pointers that get those.
	fresh, owners ir.VarSet
	// used holds the variables with which host code does anything else.
	used ir.VarSet
	// goesBack is set if a jump may lead to earlier code.
	goesBack bool
	passed   map[*ir.Label]bool
	// atJump holds what was born at the first jump to each label.
	atJump map[*ir.Label]map[*ir.Var]int
	found  map[*ir.Var]*ir.Workspace
	users  map[*ir.Var][]*ir.Region
}

func findWorkspaces(flow *ir.Flow, host *ir.Block) {
	f := &workspaceFinder{
		born: map[*ir.Var]int{}, passed: map[*ir.Label]bool{}, found: map[*ir.Var]*ir.Workspace{},
		atJump: map[*ir.Label]map[*ir.Var]int{}, users: map[*ir.Var][]*ir.Region{},
	}
	f.block(host)
	for v, workspace := range f.found {
		isOwn := v.HasOnlyItsName() || flow.OwnStatics.Has(v) && (!v.Escapes || v.Confined)
		holdsElements := ir.IsArray(v.Type) || f.owners.Has(v)
		if !isOwn || !holdsElements || f.used.Has(v) || v.Quals&ir.Volatile != 0 {
			continue
		}
		if f.goesBack {
			clear(workspace.Repeats)
		}
		flow.Workspaces[v] = workspace
		if repeats, isKnown := workspace.Repeats[f.users[v][0]]; isKnown && repeats == 0 && len(f.users[v]) == 1 {
			markSlabs(f.users[v][0], v)
		}
	}
}

func (f *workspaceFinder) block(b *ir.Block) {
	for _, s := range b.Stmts {
		f.stmt(s)
	}
}

// aside follows a block that may not run, or that runs again.
func (f *workspaceFinder) aside(b *ir.Block) {
	before := maps.Clone(f.born)
	f.block(b)
	f.born = before
}

func (f *workspaceFinder) stmt(stmt ir.Stmt) {
	switch s := stmt.(type) {
	case *ir.Block:
		f.block(s)
	case *ir.Compute:
		f.region(s.Region)
	case *ir.Unknown:
		f.goesBack = f.goesBack || s.GoesBack
		if !s.InClause && !s.Jumps {
			f.used.Add(s.Reads...)
		}
	case *ir.Label:
		f.passed[s] = true
		// A jump to here may have passed over an allocation.
		maps.DeleteFunc(f.born, func(v *ir.Var, depth int) bool {
			before, wasBorn := f.atJump[s][v]
			return ir.IsPointer(v.Type) && (!wasBorn || before != depth)
		})
	case *ir.Goto:
		f.goesBack = f.goesBack || f.passed[s.Target]
		if f.atJump[s.Target] == nil {
			f.atJump[s.Target] = maps.Clone(f.born)
		}
	case *ir.Decl:
		switch {
		case s.Init != nil:
			f.assign(ir.Use(s.Var), s.Init)
		case s.Zero:
			f.used.Add(s.Var)
		case ir.IsArray(s.Var.Type) && s.Var.Storage != ir.Global:
			f.born[s.Var] = f.depth
		}
	case *ir.Assign:
		f.assign(s.Target, s.Value)
	case *ir.Call:
		if isCallOf(s, allocators) {
			f.fresh.Add(s.Result)
		}
		if !isCallOf(s, releasers) || len(s.Args) != 1 || ir.VarOf(withoutCasts(s.Args[0])) == nil {
			ir.Slots(s, func(slot *ir.Expr) { f.use(*slot) })
		}
	case *ir.If:
		if ir.Contains(s.Cond, func(e ir.Expr) bool { return ir.IsPlace(e) && ir.VarOf(e) == nil }) {
			f.use(s.Cond) // it does more than compare pointers
		}
		f.aside(s.Then)
		f.aside(s.Else)
	default:
		ir.Slots(s, func(slot *ir.Expr) { f.use(*slot) })
		f.depth++
		for _, inner := range ir.Blocks(s) {
			f.aside(inner)
		}
		f.depth--
	}
}

func isCallOf(call *ir.Call, symbols []string) bool {
	return call.Func != nil && call.Func.Body == nil && slices.Contains(symbols, call.Func.Symbol)
}

func withoutCasts(e ir.Expr) ir.Expr {
	for {
		cast, ok := e.(*ir.Convert)
		if !ok || !ir.IsPointer(cast.X.Type()) {
			return e
		}
		e = cast.X
	}
}

func (f *workspaceFinder) use(e ir.Expr) {
	ir.Inspect(e, func(e ir.Expr) { f.used.Add(ir.VarOf(e)) })
}

func (f *workspaceFinder) assign(target, value ir.Expr) {
	pointer, source := ir.VarOf(target), ir.VarOf(withoutCasts(value))
	switch {
	case pointer == nil || !ir.IsPointer(pointer.Type):
		f.use(target)
		f.use(value)
	case source != nil && source.Storage == ir.Temporary && f.fresh.Has(source) && !f.used.Has(source):
		f.used.Add(source) // so that no second pointer owns the memory
		f.owners.Add(pointer)
		f.born[pointer] = f.depth
	case !ir.IsConst(value, 0):
		f.used.Add(pointer)
		f.use(value)
	}
}

// readsFirst reports whether the first statement to mention an array uses a value of it. The program then counts on
// what the array starts with, such as the zeros of static memory.
func readsFirst(code *ir.Block, array *ir.Var) (reads bool) {
	isFound := false
	ir.Each(code, func(s ir.Stmt) {
		ir.Slots(s, func(slot *ir.Expr) {
			if !isFound && ir.Mentions(*slot, array) {
				store, stores := s.(*ir.Assign)
				isFound, reads = true, stores && ir.IsNumber(store.Value.Type()) && ir.Mentions(store.Value, array)
			}
		})
	})
	return reads
}

func (f *workspaceFinder) region(r *ir.Region) {
	for _, v := range ir.Assigned(r.Body).List {
		if ir.IsPointer(v.Type) {
			f.used.Add(v)
		}
	}
	for _, param := range r.Params {
		v := param.Host
		if ir.IsNumber(v.Type) {
			continue
		}
		if param.Passing == ir.PointerCell || f.users[v] == nil && readsFirst(r.Body, param.Var) {
			f.used.Add(v)
		}
		f.users[v] = append(f.users[v], r)
		if f.found[v] == nil {
			f.found[v] = &ir.Workspace{Repeats: map[*ir.Region]int{}}
		}
		// An automatic array that the flow does not declare is at least as new as the call.
		if depth, isKnown := f.born[v]; isKnown || ir.IsArray(v.Type) && v.Storage != ir.Global {
			f.found[v].Repeats[r] = f.depth - depth
		}
	}
}

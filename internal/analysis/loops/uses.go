package loops

import "gangway/internal/ir"

// useIndex lists where a body mentions each variable in memory. Statements are numbered in order.
type useIndex struct {
	uses  map[*ir.Var][]use
	decls map[*ir.Var]use
	loops map[ir.Stmt]*span
}

// span is the statements of one loop.
type span struct {
	first, last int
	outer       *span
	independent bool
	// scratch tells, for each variable in the loop, whether that writes it before it reads it.
	scratch map[*ir.Var]bool
}

func (s *span) holds(at int) bool { return s.first <= at && at <= s.last }

type use struct {
	at   int
	loop *span
	// stores is set when the use only gives a value, and lends when a pointer keeps the address.
	stores, lends bool
}

func (p *Survey) uses() *useIndex {
	if p.index == nil {
		p.index = indexUses(p.Body, p.InRegister)
	}
	return p.index
}

func indexUses(body *ir.Block, inRegister func(*ir.Var) bool) *useIndex {
	x := &useIndex{uses: map[*ir.Var][]use{}, decls: map[*ir.Var]use{}, loops: map[ir.Stmt]*span{}}
	at := 0
	var visit func(s ir.Stmt, loop *span)
	visit = func(s ir.Stmt, loop *span) {
		if at++; ir.IsLoop(s) {
			counted, _ := s.(*ir.For)
			loop = &span{first: at, outer: loop, independent: counted != nil && counted.Asked().Mode == ir.Independent, scratch: map[*ir.Var]bool{}}
			x.loops[s] = loop
			defer func() { loop.last = at }()
		}
		x.note(s, use{at: at, loop: loop}, inRegister)
		for _, block := range ir.Blocks(s) {
			for _, inner := range block.Stmts {
				visit(inner, loop)
			}
		}
	}
	visit(body, nil)
	return x
}

func (x *useIndex) note(s ir.Stmt, u use, inRegister func(*ir.Var) bool) {
	if decl, ok := s.(*ir.Decl); ok {
		x.decls[decl.Var] = use{at: u.at, stores: decl.Init != nil || decl.Zero}
	}
	store, isStore := s.(*ir.Assign)
	_, isCall := s.(*ir.Call)
	ir.Slots(s, func(slot *ir.Expr) {
		isTarget, isAddress := isStore && slot == &store.Target, ir.IsPointer((*slot).Type())
		ir.Inspect(*slot, func(e ir.Expr) {
			v := ir.VarOf(e)
			if v == nil || inRegister(v) {
				return
			}
			u.stores = isTarget && e == ir.Outermost(*slot)
			u.lends = isAddress && !isCall && !isTarget
			x.uses[v] = append(x.uses[v], u)
			for loop := u.loop; loop != nil; loop = loop.outer {
				if _, seen := loop.scratch[v]; !seen {
					loop.scratch[v] = u.stores || isAddress
				}
			}
		})
	})
}

// elsewhere reports whether code that may run after a loop reads v, and whether v may have a value
// before it. Another parallel loop that starts by writing v is taken to use it as scratch space.
func (x *useIndex) elsewhere(v *ir.Var, loop *ir.For) (used, set bool) {
	own := x.loops[loop]
	decl, declared := x.decls[v]
	set = !declared || decl.stores
	// All of the outermost loop around this one, within the life of v, may run both before and after it.
	repeated := own
	for repeated.outer != nil && (!declared || !repeated.outer.holds(decl.at)) {
		repeated = repeated.outer
	}
	for _, u := range x.uses[v] {
		if own.holds(u.at) {
			continue
		}
		set = set || u.at <= repeated.last
		used = used || (u.lends || !u.stores && u.at >= repeated.first) && !u.isScratch(v, own)
		if used && set {
			break
		}
	}
	return used, set
}

func (u use) isScratch(v *ir.Var, own *span) bool {
	for loop := u.loop; loop != nil && !loop.holds(own.first); loop = loop.outer {
		if loop.independent && loop.scratch[v] {
			return true
		}
	}
	return false
}

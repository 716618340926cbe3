// Package depend finds what memory a piece of code touches, and whether the iterations of a loop
// touch the same memory.
//
// Subscripts become polynomials in loop indices and invariant values. Linearised subscripts are split
// back into dimensions, and the resulting linear systems are solved by Fourier–Motzkin elimination.
// What cannot be settled while compiling becomes a condition to test at run time.
package depend

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/analysis/storage"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// Context is what a scan needs to know of the code's surroundings.
type Context struct {
	// InRegister reports whether only assignments by name can change a variable.
	InRegister func(*ir.Var) bool
	// Summary describes a callee, or is nil for one that cannot be seen.
	Summary func(*ir.Func) *Summary
	// TypesKeepApart is set when one piece of memory is never used as different types.
	TypesKeepApart bool
	// Unstable, if set, marks memory whose contents cannot be read ahead of time.
	Unstable func(*Base) bool
	// Remembers asks for one symbol for equal values that vary, such as two reads of count[i]. It needs Unstable.
	Remembers bool
	// HasSlack asks for the ranges of integers that are chosen among neighbours.
	HasSlack bool
	// Section, if set, gives byte offsets between which all accesses through a pointer lie.
	Section func(*ir.Var) (from, to ir.Expr)
}

// Scan is the memory accesses of a piece of code. Those to its own variables are left out.
type Scan struct {
	Context
	Accesses []*Access
	// Strays lists the bases whose addresses were stored or mixed beyond following.
	Strays []*Base
	// Obstacle, if not "", says why the list may be incomplete or its subscripts wrong.
	Obstacle string
	// Irregular is set when the obstacle spoils the subscripts.
	Irregular bool
	// onlyPureCalls is set when every obstacle is a call that isPlainlyPure.
	onlyPureCalls bool

	code               ir.Stmt
	declared, changing *ir.VarSet
	strayed            map[*Base]bool
	// numbered lists the addresses used as numbers; forges is set if a number is used as an address.
	numbered []location
	forges   bool
	// early lists the pointers that values computed ahead of the code are read through.
	early      []ir.Expr
	naturals   map[symbolIn]bool
	byBase     map[*Base][]*Access
	whole      map[*Base]*reach // what Footprint found, where it needed no conditions to tell the accesses apart
	symbols    []symbol
	invariants map[any]poly.Poly
	opaque     []ir.Expr
	bases      map[any]*Base
	values     map[*ir.Var]value
	// history lists the assignments so far, each with the value that it replaced.
	history []change
	pos     diag.Pos
	loops   []*loop
	known   knowledge
	// jumps holds the forward jumps whose labels are still ahead.
	jumps  map[*ir.Label]jump
	passed map[*ir.Label]bool
	// remembered holds the symbols of values that vary, and cases the two ways in which each extreme can come out.
	remembered map[string]poly.Poly
	cases      map[rune][][]poly.Poly
	// counted describes the regular loops, and facts holds what is known as each block starts.
	counted map[*ir.For]*loop
	facts   map[*ir.Block][]poly.Poly
	// traces holds what each statement added to the scan.
	traces       map[ir.Stmt]trace
	clock, began int // counts blocks and jumps; began is the clock when this block began
}

// value is what a scalar variable holds.
type value struct {
	integer poly.Poly
	target  location
}

type change struct {
	variable *ir.Var
	old      value
}

type jump struct{ clock, history int }

// loop is a counted loop, whose index symbol runs from low to high.
type loop struct {
	index     poly.Poly
	low, high poly.Poly
	// variable holds the symbol's value, unless it is nil.
	variable *ir.Var
	// step is set if the index takes only some of the values in its range.
	step     poly.Poly
	descends bool
	extra    []poly.Poly // further facts, each >= 0
	span     poly.Poly   // of the values, where the symbol counts iterations
	exact    bool        // every value in the range is reached
}

func boundFacts(loops []*loop) []poly.Poly {
	var facts []poly.Poly
	for _, l := range loops {
		facts = append(append(facts, l.index.Minus(l.low), l.high.Minus(l.index)), l.extra...)
	}
	return facts
}

// NewScan collects the accesses of a statement.
func NewScan(code ir.Stmt, context Context) *Scan {
	s := &Scan{
		Context: context, code: code, naturals: map[symbolIn]bool{}, strayed: map[*Base]bool{}, byBase: map[*Base][]*Access{},
		whole:    map[*Base]*reach{},
		declared: ir.Declared(code), changing: ir.Assigned(code),
		invariants: map[any]poly.Poly{}, bases: map[any]*Base{}, values: map[*ir.Var]value{},
		jumps: map[*ir.Label]jump{}, passed: map[*ir.Label]bool{}, traces: map[ir.Stmt]trace{},
		counted: map[*ir.For]*loop{},
	}
	if s.Remembers {
		s.remembered = map[string]poly.Poly{}
		s.cases = map[rune][][]poly.Poly{}
		s.facts = map[*ir.Block][]poly.Poly{}
		s.closeStrides()
	}
	s.changing.Add(s.declared.List...)
	s.unknown()
	s.stmt(code)
	if s.forges {
		for _, at := range s.numbered {
			s.stray(at)
		}
	}
	return s
}

func (s *Scan) obstruct(reason string) {
	s.onlyPureCalls = false
	if s.Obstacle == "" {
		s.Obstacle = reason
	}
}

func (s *Scan) giveUp(reason string) { s.obstruct(reason); s.Irregular = true }

func (s *Scan) register(v *ir.Var) value {
	held, ok := s.values[v]
	switch {
	case ok:
	case ir.IsPointer(v.Type):
		base := &Base{Root: v, Start: ir.Use(v), object: storage.TargetOf(v), restrict: v.Quals&ir.Restrict != 0}
		held.target = location{base: base, dims: []poly.Poly{nil}}
	case ir.IsInteger(v.Type):
		held.integer = s.invariant(v, ir.Use(v))
	}
	s.values[v] = held
	return held
}

func (s *Scan) set(v *ir.Var, to value) {
	s.history = append(s.history, change{v, s.register(v)})
	s.values[v] = to
}

// forget gives a variable a value about which nothing is known.
func (s *Scan) forget(v *ir.Var) {
	if !s.InRegister(v) || !ir.IsPointer(v.Type) && !ir.IsInteger(v.Type) {
		return
	}
	if ir.IsPointer(v.Type) {
		s.stray(s.register(v).target)
	}
	s.set(v, value{s.unknown(), anywhere(nil)})
}

// changedSince lists the variables that have been assigned since a point in the history.
func (s *Scan) changedSince(mark int) []*ir.Var {
	var changed ir.VarSet
	for _, c := range s.history[mark:] {
		changed.Add(c.variable)
	}
	return changed.List
}

func (s *Scan) forgetSince(mark int) {
	for _, v := range s.changedSince(mark) {
		s.forget(v)
	}
}

func (s *Scan) assign(target, e ir.Expr) {
	var held value
	if ir.IsPointer(e.Type()) {
		held.target = s.pointer(e)
	} else {
		held.integer = s.integer(e)
	}
	if v := ir.VarOf(target); v != nil && s.InRegister(v) {
		s.set(v, held)
		return
	}
	if held.target.base != nil {
		s.stray(held.target)
	}
	a := s.record(s.locate(target), target, true)
	a.update = ir.Contains(e, func(e ir.Expr) bool { return ir.Equal(e, target) })
	a.uniform = !a.update && !ir.Contains(e, func(e ir.Expr) bool { return s.changing.Has(ir.VarOf(e)) })
}

func (s *Scan) block(b *ir.Block) {
	known, began := s.known, s.began
	s.clock++
	s.began = s.clock
	if s.Remembers {
		s.facts[b] = slices.Concat(boundFacts(s.loops), known.facts)
	}
	for _, inner := range b.Stmts {
		if _, ok := inner.(*ir.Label); ok {
			s.known = known
		}
		s.stmt(inner)
	}
	s.known, s.began = known, began
}

func (s *Scan) stmt(stmt ir.Stmt) {
	if pos := stmt.Position(); pos.Source != nil {
		s.pos = pos
	}
	first := trace{from: len(s.Accesses), symbols: len(s.symbols)}
	s.evaluate(stmt)
	first.to = len(s.Accesses)
	s.traces[stmt] = first
}

func (s *Scan) evaluate(stmt ir.Stmt) {
	switch stmt := stmt.(type) {
	case *ir.Block:
		s.block(stmt)
	case *ir.Decl:
		if stmt.Init != nil {
			s.assign(ir.Use(stmt.Var), stmt.Init)
			s.fenceIn(stmt)
		} else {
			s.forget(stmt.Var)
		}
	case *ir.Assign:
		s.assign(stmt.Target, stmt.Value)
	case *ir.Atomic:
		if stmt.Old != nil {
			s.forget(stmt.Old)
		}
		if stmt.New != nil {
			s.escape(stmt.New)
		}
		s.record(s.locate(stmt.Target), stmt.Target, stmt.New != nil).Atomic = true
	case *ir.Call:
		s.call(stmt)
	case *ir.If:
		s.branch(stmt)
	case *ir.For:
		s.forLoop(stmt)
	case *ir.While:
		s.repeat(stmt.Body, func() { s.either(stmt.Cond, func() { s.vaguely(stmt.Body) }, func() {}) })
	case *ir.Switch:
		s.switchStmt(stmt)
	case *ir.Goto:
		s.jumpTo(stmt.Target)
	case *ir.Label:
		s.arrive(stmt)
	case *ir.Return:
		if stmt.Value != nil {
			s.escape(stmt.Value)
		}
		s.jumpTo(&ir.Label{})
	}
}

// escape evaluates a value that leaves the analysed code.
func (s *Scan) escape(e ir.Expr) {
	if ir.IsPointer(e.Type()) {
		s.stray(s.pointer(e))
	} else {
		s.integer(e)
	}
}

func (s *Scan) vaguely(b *ir.Block) { s.assuming(knowledge{vague: true}, func() { s.block(b) }) }

func (s *Scan) branch(stmt *ir.If) {
	mark := len(s.history)
	var otherwise knowledge
	var then map[*ir.Var]poly.Poly
	s.either(stmt.Cond, func() {
		s.block(stmt.Then)
		then = s.integersSince(mark)
		for _, c := range slices.Backward(s.history[mark:]) {
			if held := s.values[c.variable].target; held.base != nil {
				s.stray(held)
			}
			s.values[c.variable] = c.old
		}
	}, func() {
		otherwise = s.known
		s.block(stmt.Else)
	})
	s.joinArms(mark, then)
	if last := len(stmt.Then.Stmts) - 1; last >= 0 && len(stmt.Else.Stmts) == 0 {
		switch stmt.Then.Stmts[last].(type) {
		case *ir.Goto, *ir.Return:
			s.known = otherwise
		}
	}
}

// repeat runs one iteration that stands for all: what the body assigns is unknown before and after it.
func (s *Scan) repeat(body *ir.Block, iteration func()) {
	assigned := ir.Assigned(body).List
	for _, v := range assigned {
		s.forget(v)
	}
	iteration()
	for _, v := range assigned {
		s.forget(v)
	}
}

func (s *Scan) switchStmt(stmt *ir.Switch) {
	s.integer(stmt.X)
	mark := len(s.history)
	entry := jump{s.clock + 1, mark}
	for _, c := range stmt.Cases {
		s.jumps[c.Label] = entry
	}
	if stmt.Default != nil {
		s.jumps[stmt.Default] = entry
	}
	s.vaguely(stmt.Body)
	s.forgetSince(mark)
}

func (s *Scan) jumpTo(label *ir.Label) {
	if s.passed[label] {
		s.giveUp("it has a backward 'goto'")
	} else if _, earlier := s.jumps[label]; !earlier {
		s.jumps[label] = jump{s.clock, len(s.history)}
	}
}

func (s *Scan) arrive(label *ir.Label) {
	s.passed[label] = true
	if from, ok := s.jumps[label]; ok {
		if delete(s.jumps, label); from.clock < s.began {
			s.giveUp("it has a jump into a block")
		}
		s.forgetSince(from.history)
	}
}

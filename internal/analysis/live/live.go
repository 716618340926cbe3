// Package live tells where the values of variables may still be read.
package live

import (
	"slices"

	"gangway/internal/ir"
)

// bits is a set of the variables that an Analysis tracks.
type bits []uint64

func (b bits) merge(other bits) (grew bool) {
	for i, word := range other {
		grew = grew || word&^b[i] != 0
		b[i] |= word
	}
	return grew
}

// Analysis follows some variables through one body. Its exported fields are options, to be set before Solve.
type Analysis struct {
	index map[*ir.Var]int
	exit  bits
	// joins holds what is live at each label and loop head, and after what follows each loop and region.
	joins, after map[ir.Stmt]bits
	inside       map[*ir.Label]bool
	// Reads stands in for the body of each region, in a host function.
	Reads map[*ir.Compute][]*ir.Var
	// Hides, if set, tells the loops that read nothing from before them.
	Hides func(*ir.For) bool
	// Optimistic leaves out the reads that jumps in host code only may lead to.
	Optimistic bool
	changed    bool
	entry      bits
}

// Track starts an analysis of some variables, none of which is read after the body.
func Track(tracked []*ir.Var) *Analysis {
	l := &Analysis{index: map[*ir.Var]int{}, joins: map[ir.Stmt]bits{}, after: map[ir.Stmt]bits{}, inside: map[*ir.Label]bool{}}
	for i, v := range tracked {
		l.index[v] = i
	}
	l.exit = make(bits, (len(tracked)+63)/64)
	return l
}

// Solve runs the analysis, and returns it.
func (l *Analysis) Solve(body *ir.Block) *Analysis {
	ir.Each(body, func(label *ir.Label) { l.inside[label] = true })
	for l.changed = true; l.changed; {
		l.changed, l.entry = false, slices.Clone(l.exit)
		l.stmt(body, l.entry)
	}
	return l
}

// AtEntry returns the test for variables that a body may read before it assigns them.
func AtEntry(body *ir.Block, tracked []*ir.Var) func(*ir.Var) bool {
	l := Track(tracked).Solve(body)
	return func(v *ir.Var) bool { return l.has(l.entry, v) }
}

// AlwaysAssigned returns the test for variables that every path through a body assigns, and that it
// does not read first.
func AlwaysAssigned(body *ir.Block, tracked []*ir.Var) func(*ir.Var) bool {
	l := Track(tracked)
	for _, v := range tracked {
		l.ReadAtExit(v)
	}
	l.Solve(body)
	return func(v *ir.Var) bool { return !l.has(l.entry, v) }
}

// ReadAtExit says that the code after the body may read a variable.
func (l *Analysis) ReadAtExit(v *ir.Var) { l.set(l.exit, v, true) }

// After reports whether the value that a loop or a region leaves in a variable may be read.
func (l *Analysis) After(s ir.Stmt, v *ir.Var) bool { return l.has(l.after[s], v) }

func (l *Analysis) has(live bits, v *ir.Var) bool {
	i, ok := l.index[v]
	return ok && live[i/64]>>(i%64)&1 != 0
}

func (l *Analysis) set(live bits, v *ir.Var, on bool) {
	if i, ok := l.index[v]; ok && on {
		live[i/64] |= 1 << (i % 64)
	} else if ok {
		live[i/64] &^= 1 << (i % 64)
	}
}

func (l *Analysis) read(live bits, exprs ...ir.Expr) {
	for _, e := range exprs {
		ir.Inspect(e, func(e ir.Expr) {
			if ref, ok := e.(*ir.Ref); ok {
				l.set(live, ref.Var, true)
			}
		})
	}
}

func (l *Analysis) join(at ir.Stmt) bits {
	if l.joins[at] == nil {
		l.joins[at] = make(bits, len(l.exit))
	}
	return l.joins[at]
}

func (l *Analysis) grow(at ir.Stmt, live bits) { l.changed = l.join(at).merge(live) || l.changed }

// stmt turns what is live after s into what is live before it.
func (l *Analysis) stmt(s ir.Stmt, live bits) {
	switch s := s.(type) {
	case *ir.Block:
		for _, inner := range slices.Backward(s.Stmts) {
			l.stmt(inner, live)
		}
	case *ir.Assign:
		if v := ir.VarOf(s.Target); v != nil {
			l.set(live, v, false)
			l.read(live, s.Value)
			return
		}
	case *ir.If:
		other := slices.Clone(live)
		l.stmt(s.Then, live)
		l.stmt(s.Else, other)
		live.merge(other)
	case *ir.While:
		if ir.IsConst(s.Cond, 1) {
			clear(live)
		}
		l.read(live, s.Cond)
		l.loop(s, s.Body, live, false)
	case *ir.For:
		l.after[s] = slices.Clone(live)
		if l.Hides != nil && l.Hides(s) {
			return
		}
		l.read(live, ir.Use(s.Var), s.Limit, s.Step)
		l.loop(s, s.Body, live, ir.IsConst(ir.Compare(s.Cmp, ir.Cast(s.Start, s.Limit.Type()), s.Limit), 1))
		l.set(live, s.Var, false)
		for _, r := range s.AskedReductions() {
			if ir.VarOf(r.Place) == nil {
				l.read(live, r.Place)
			}
			if r.Count != nil {
				l.read(live, r.Count)
			}
		}
	case *ir.Switch:
		l.switchStmt(s, live)
	case *ir.Label:
		l.grow(s, live)
	case *ir.Goto:
		copy(live, l.exit)
		if l.inside[s.Target] {
			copy(live, l.join(s.Target))
		}
	case *ir.Return:
		copy(live, l.exit)
	case *ir.Unknown:
		for _, v := range s.Reads {
			l.set(live, v, l.has(live, v) || !s.Jumps || !l.Optimistic)
		}
	case *ir.Compute:
		l.after[s] = slices.Clone(live)
		l.stmt(&ir.Unknown{Reads: l.Reads[s]}, live)
	}
	l.set(live, ir.DeclaredBy(s), false)
	ir.Slots(s, func(slot *ir.Expr) { l.read(live, *slot) })
}

func (l *Analysis) loop(s ir.Stmt, body *ir.Block, live bits, runsOnce bool) {
	l.join(s).merge(live)
	copy(live, l.join(s))
	l.stmt(body, live)
	l.grow(s, live)
	if !runsOnce {
		copy(live, l.join(s))
	}
}

func (l *Analysis) switchStmt(s *ir.Switch, live bits) {
	l.stmt(s.Body, slices.Clone(live))
	if s.Default != nil {
		copy(live, l.join(s.Default))
	}
	for _, c := range s.Cases {
		live.merge(l.join(c.Label))
	}
}

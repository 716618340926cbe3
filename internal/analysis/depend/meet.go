package depend

import "gangway/internal/ir"

// trace is what a statement added to a scan: Accesses[from:to], and the symbols from a number on.
type trace struct{ from, to, symbols int }

// AccessesOf lists the accesses of one statement of the scanned code, and of those inside it.
func (s *Scan) AccessesOf(stmt ir.Stmt) []*Access {
	if block, ok := stmt.(*ir.Block); ok {
		var all []*Access
		for _, inner := range block.Stmts {
			all = append(all, s.AccessesOf(inner)...)
		}
		return all
	}
	t := s.traces[stmt]
	return s.Accesses[t.from:t.to:t.to]
}

// A Likelihood is how sure it is that accesses touch the same memory.
type Likelihood int

// The likelihoods, in rising order.
const (
	Never Likelihood = iota
	Perhaps
	Surely
)

// Meeting tells whether two accesses to what may be one object touch the same part of it, at any time.
// It supposes that the conditions on data around them can hold.
func (s *Scan) Meeting(a, b *Access) Likelihood {
	if a.Base != b.Base || a.Base.isUnknown() || a.Base.rows || s.Irregular {
		return Perhaps
	}
	x, y := *a, *b
	x.known.vague = false
	y.known.vague = false
	p := s.newPair(&x, &y, s.subscripts(a, b))
	p.anyOrder = true
	switch {
	case p.neverMeet(p.sure):
		return Never
	case p.holdsFrom(certainTrips, p.meetings()):
		return Surely
	}
	return Perhaps
}

package depend

import (
	"slices"

	"gangway/internal/ir"
)

// Repeatable gives a test that a second run of an independent loop reads what the first did, or nil if there is
// none. That is so if it reads of the memory that it writes only what the same iteration has just stored.
func (s *Scan) Repeatable() ir.Expr {
	for _, a := range s.Accesses {
		all := s.byBase[a.Base]
		if a.Atomic || a.Write && ir.Has[*ir.Call](s.code) {
			return nil
		}
		if a.Write || !slices.ContainsFunc(all, isWrite) {
			continue
		}
		first := all[0]
		isSure := first.Write && !first.known.conditional && !first.known.vague
		if !isSure || !slices.Equal(first.loops, a.loops) || first.key(first.Place) != a.key(a.Place) {
			return nil
		}
	}
	return s.Apart()
}

package simplify

import (
	"slices"

	"gangway/internal/ir"
)

// stores tells where some code gives values to its variables. Statements are numbered in the order of the text.
type stores struct {
	number map[ir.Stmt]int
	// end holds the number of the last statement within each block.
	end map[*ir.Block]int
	// at lists, in order, the statements that give each variable a value.
	at map[*ir.Var][]int
	// home is the block whose own Decl declares a variable.
	home map[*ir.Var]*ir.Block
	// jumpsBack is set if a goto leads to an earlier label, so that the order of the text proves nothing.
	jumpsBack bool
	count     int
}

func storesIn(code *ir.Block) *stores {
	s := &stores{
		number: map[ir.Stmt]int{},
		end:    map[*ir.Block]int{},
		at:     map[*ir.Var][]int{},
		home:   map[*ir.Var]*ir.Block{},
	}
	s.block(code)
	return s
}

func (s *stores) block(b *ir.Block) {
	for _, stmt := range b.Stmts {
		s.count++
		s.number[stmt] = s.count
		switch stmt := stmt.(type) {
		case *ir.Decl:
			s.home[stmt.Var] = b
			if stmt.Init != nil || stmt.Zero {
				s.note(stmt.Var)
			}
		case *ir.Assign:
			s.note(ir.VarOf(ir.Outermost(stmt.Target)))
		case *ir.For:
			s.note(stmt.Var)
		case *ir.Goto:
			s.jumpsBack = s.jumpsBack || s.number[stmt.Target] != 0
		default:
			s.note(ir.DeclaredBy(stmt))
		}
		for _, inner := range ir.Blocks(stmt) {
			s.block(inner)
		}
	}
	s.end[b] = s.count
}

func (s *stores) note(v *ir.Var) {
	if v != nil {
		s.at[v] = append(s.at[v], s.count)
	}
}

// isOnlyStore reports whether a statement of block b, which declares v, is all that ever gives v a value.
func (s *stores) isOnlyStore(v *ir.Var, b *ir.Block) bool { return len(s.at[v]) == 1 && s.home[v] == b }

// keepsValue reports whether v is not assigned from a statement on, to the end of that statement's block.
func (s *stores) keepsValue(v *ir.Var, from ir.Stmt, b *ir.Block) bool {
	at := s.at[v]
	if s.jumpsBack {
		return len(at) == 0
	}
	next, _ := slices.BinarySearch(at, s.number[from])
	return next == len(at) || at[next] > s.end[b]
}

// Package fault reports what cannot be lowered, and backs out of it.
//
// The front end is recursive, and most of it may meet something that device code cannot have. So a fault is a panic,
// raised by a [Cursor]'s Fail, Refuse or Forbid, and caught by its Attempt or Try:
//
//	failed := cursor.Attempt(func() { t = types.TypeOf(e) }) // we can do without the type
//	cursor.Try(func() { lower(statement) })                  // the user is told, and we go on to the next
//
// Each part of the front end gives [Track] the variables that say where it is, such as the current scope. A failed
// attempt puts them all back, which undoes any half-lowered code.
package fault

import (
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// A Cursor is the front end's place in the source. It reports faults there, and can go back to an earlier place.
type Cursor struct {
	Pos diag.Pos
	Log *diag.Log

	states []state // those given to Track
	depth  int     // how many places are saved
}

// NewCursor gives a Cursor that reports to a log.
func NewCursor(log *diag.Log) *Cursor {
	cu := &Cursor{Log: log}
	Track(cu, &cu.Pos)
	return cu
}

// A state is one part of the place, with its saved values.
type state interface {
	save(depth int)
	restore(depth int)
	clear()
}

type tracked[T any] struct {
	current *T
	saved   []T
}

func (t *tracked[T]) save(depth int) { t.saved = append(t.saved[:depth], *t.current) }

func (t *tracked[T]) restore(depth int) { *t.current = t.saved[depth] }

func (t *tracked[T]) clear() { *t.current = *new(T) }

// Track makes a variable part of the place, such as the current scope or the block that takes statements. Code that
// changes it need then not put it back if it fails. Track must be called before any rule runs.
func Track[T any](cu *Cursor, variable *T) {
	cu.states = append(cu.states, &tracked[T]{current: variable})
}

// At moves to a position, unless it is none, as in a module file.
func (cu *Cursor) At(pos diag.Pos) {
	if pos.Source != nil {
		cu.Pos = pos
	}
}

// Origin gives the current position, for a statement of the IR.
func (cu *Cursor) Origin() ir.Origin { return ir.Origin{Pos: cu.Pos} }

func (cu *Cursor) save() (mark int) {
	for _, s := range cu.states {
		s.save(cu.depth)
	}
	cu.depth++
	return cu.depth - 1
}

func (cu *Cursor) restore(mark int) {
	for _, s := range cu.states {
		s.restore(mark)
	}
	cu.depth = mark
}

// Restoring runs a rule, and goes back to the place where it started.
func (cu *Cursor) Restoring(rule func()) {
	mark := cu.save()
	rule()
	cu.restore(mark)
}

// Afresh is Restoring for a rule that starts with every part of the place at its zero value.
func (cu *Cursor) Afresh(rule func()) {
	cu.Restoring(func() {
		for _, s := range cu.states {
			s.clear()
		}
		rule()
	})
}

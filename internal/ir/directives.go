package ir

import (
	"fmt"
	"slices"

	"gangway/internal/diag"
)

// Asked gives what a loop's directive asks of the device that its body is specialized for.
func (s *For) Asked() Schedule {
	if s.Directive == nil {
		return Schedule{Collapse: 1}
	}
	return s.Directive.Schedules.Default
}

// AskedReductions lists those in the clauses of a loop's directive.
func (s *For) AskedReductions() []Reduction {
	if s.Directive == nil {
		return nil
	}
	return s.Directive.Reductions
}

// IsConcurrent reports whether the iterations of a loop may reuse storage with no clause.
func (s *For) IsConcurrent() bool { return s.Directive != nil && s.Directive.Concurrent }

// Name gives the words by which messages know a loop.
func (s *For) Name() string { return diag.LoopName(s.subject()) }

// Finding makes one about the loop, for a message.
func (s *For) Finding(kind diag.Kind, format string, args ...any) diag.Finding {
	return diag.Finding{Kind: kind, Subject: s.subject(), Text: fmt.Sprintf(format, args...)}
}

func (s *For) subject() string {
	if s.Var.Storage == Temporary {
		return ""
	}
	return s.Var.Name
}

// Around returns a statement between two blocks, or just the statement if they are empty.
func Around(before *Block, s Stmt, after *Block) Stmt {
	if len(before.Stmts)+len(after.Stmts) == 0 {
		return s
	}
	return &Block{Origin: Origin{Pos: s.Position()}, Stmts: slices.Concat(before.Stmts, []Stmt{s}, after.Stmts)}
}

// EachDirective replaces each loop that has a directive, outermost first, by what f returns.
func EachDirective(code Stmt, f func(*For) Stmt) {
	Transform(code, func(s Stmt) Stmt {
		loop, ok := s.(*For)
		if !ok || loop.Directive == nil {
			return nil
		}
		replacement := f(loop)
		EachDirective(loop, f)
		return replacement
	})
}

// OuterAssigned lists the variables that some code assigns but does not declare.
func OuterAssigned(code Stmt) []*Var {
	return slices.DeleteFunc(Assigned(code).List, Declared(code).Has)
}

// IsLoop reports whether a statement is a For or a While.
func IsLoop(s Stmt) bool {
	_, isFor := s.(*For)
	_, isWhile := s.(*While)
	return isFor || isWhile
}

// HasLoop reports whether code is or holds a For or a While.
func HasLoop(code Stmt) bool { return Has[*For](code) || Has[*While](code) }

// IsSpread reports whether a statement is a loop that is planned to fan out.
func IsSpread(s Stmt) bool {
	loop, ok := s.(*For)
	return ok && loop.Plan != nil && loop.Plan.Spread
}

// HasKnownSize reports whether the host can tell how much to map for v.
func HasKnownSize(v *Var) bool {
	if IsPointer(v.Type) {
		return v.WholeTarget && IsSized(ElemOf(v.Type))
	}
	return IsSized(v.Type)
}

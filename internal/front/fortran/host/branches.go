package host

import (
	"slices"

	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/lower"
	"gangway/internal/front/fortran/syntax"
)

// enterConstruct opens a data or host_data construct, and reports the statements in it that branch out. gfortran
// refuses those that branch in, since the construct becomes a block.
func (wk *walker) enterConstruct(g *lower.Pragma, body []syntax.Stmt) (outer *acc.Construct) {
	outer = wk.around
	wk.around = g.Enter(outer)
	labels := map[int]bool{}
	syntax.EachStmt(body, func(s syntax.Stmt) {
		labels[s.Head().Label] = true
		labels[s.Head().EndLabel] = true
	})
	var visit func(stmts []syntax.Stmt, names []string, inLoop bool)
	visit = func(stmts []syntax.Stmt, names []string, inLoop bool) {
		for _, s := range stmts {
			leaves := false
			switch s := s.(type) {
			case *syntax.Return:
				leaves = true
			case *syntax.Goto, *syntax.Other:
				leaves = slices.ContainsFunc(syntax.JumpsOf(s), func(label int) bool { return !labels[label] })
			case *syntax.Leave:
				leaves = s.Construct == "" && !inLoop || s.Construct != "" && !slices.Contains(names, s.Construct)
			}
			if leaves {
				wk.Rules.CheckJump(s.Head().Pos, wk.around, outer)
			}
			_, isLoop := s.(*syntax.Do)
			for _, inner := range syntax.Bodies(s) {
				visit(inner, append(names, s.Head().Name), inLoop || isLoop)
			}
		}
	}
	visit(body, nil, false)
	return outer
}

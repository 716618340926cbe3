package data

import (
	"slices"

	"gangway/internal/analysis/live"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// privatizeIndex gives a loop an index of its own. A loop that can be left early keeps the user's
// variable, since the code after it evidently wants the value.
func privatizeIndex(loop *ir.For) {
	if loop.Declares || ir.Escape(loop.Body) != nil {
		return
	}
	start := loop.Start
	ir.Rename(loop, loop.Var, loop.Var.Twin())
	loop.Start, loop.Declares = start, true
}

// keptIndices finds the loops with directives that keep the user's index, because later code reads its value:
//
//	#pragma acc loop seq
//	for (k = 0; k < n; k++) ...
//	level[i] = k;
//
// OpenACC makes the index private. So a parallel loop keeps it only if nothing else in the body gives it a value.
func keptIndices(body *ir.Block, log *diag.Log, readAfter func(*ir.Var) bool) map[*ir.For]bool {
	var indices, setElsewhere ir.VarSet
	ir.Each(body, func(loop *ir.For) {
		if loop.Directive == nil {
			setElsewhere.Add(loop.Var)
		} else if !loop.Declares {
			indices.Add(loop.Var)
		}
	})
	if indices.List == nil {
		return nil
	}
	ir.Each(body, func(s *ir.Assign) { setElsewhere.Add(ir.VarOf(s.Target)) })
	ir.Each(body, func(s *ir.Decl) {
		if s.Init != nil {
			setElsewhere.Add(s.Var)
		}
	})
	setElsewhere.Add(ir.Addressed(body).List...)

	values := live.Track(indices.List).Solve(body)
	kept := map[*ir.For]bool{}
	var visit func(code ir.Stmt, around []*ir.Var)
	visit = func(code ir.Stmt, around []*ir.Var) {
		ir.Walk(code, func(s ir.Stmt) bool {
			loop, ok := s.(*ir.For)
			if !ok {
				return true
			}
			visit(loop.Body, append(slices.Clip(around), loop.Var))
			if !mayKeepIndex(loop) || slices.Contains(around, loop.Var) {
				return false
			}
			isSeq := loop.Asked().Mode == ir.Seq
			mayBeWanted := isSeq || loop.Asked().Depth() == 1 && !setElsewhere.Has(loop.Var)
			if mayBeWanted && values.After(loop, loop.Var) {
				kept[loop] = true
				forgiveIndex(loop, log)
			} else if isSeq && around == nil && readAfter(loop.Var) {
				kept[loop] = true
			}
			return false
		})
	}
	visit(body, nil)
	return kept
}

func mayKeepIndex(loop *ir.For) bool {
	if loop.Directive == nil || loop.Declares || ir.Escape(loop.Body) != nil {
		return false
	}
	return !slices.ContainsFunc(loop.Directive.Private, func(d ir.Datum) bool { return ir.VarOf(d.Place) == loop.Var })
}

func forgiveIndex(loop *ir.For, log *diag.Log) {
	name := loop.Var.Name
	cure := "compute '" + name + "' from the loop's bounds, or remove the loop's directive"
	log.Forgivef(loop.Directive.Pos, cure,
		"'%s' is read after its loop, to which it is private; Gangway keeps its value, but other compilers may not",
		name)
}

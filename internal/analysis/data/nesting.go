package data

import (
	"slices"
	"strings"

	"gangway/internal/analysis/loops"
	"gangway/internal/analysis/reduction"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// nesting is the parallelism still open at a point.
type nesting struct {
	allowed  ir.Levels
	gangDims int // a gang loop's dimension must be below this
	routine  *ir.Func
	// lenient is set in kernels constructs, where NVIDIA's compiler takes levels as hints.
	lenient    bool
	inLoop     bool
	reductions []ir.Reduction
}

const allLevels = ir.Gang | ir.Worker | ir.Vector

func outermostName(levels ir.Levels) string {
	name, _, _ := strings.Cut(levels.String(), " ")
	return name
}

// checkNesting enforces the order of gang, worker and vector, and one operator per reduction. A loop or a routine that
// asks for workers or lanes which an outer loop has taken goes without, as with NVIDIA's compiler.
func checkNesting(t *loops.Device, code ir.Stmt, n nesting) {
	refuse := func(pos diag.Pos, what string) {
		d := diag.Diagnostic{Severity: diag.Error, Pos: pos, Message: what + " cannot be inside a loop of the same or an inner level"}
		if n.lenient {
			d.Severity = diag.Warning
		} else if !n.inLoop {
			d.Message = what + " needs a higher level on the 'routine' directive of '" + n.routine.Name + "'"
		}
		t.Log.Add(d)
	}
	ir.Walk(code, func(s ir.Stmt) bool {
		if call, ok := s.(*ir.Call); ok && t.LevelsOf(call.Func)&^n.allowed != 0 {
			levels := t.LevelsOf(call.Func)
			what := "a call of the " + outermostName(levels) + " routine '" + call.Func.Name + "'"
			if levels&ir.Gang == 0 && n.inLoop && !n.lenient {
				t.Log.Warnf(call.Pos, "%s cannot be inside a loop of the same or an inner level; "+
					"Gangway runs it on the threads that are left", what)
			} else {
				refuse(call.Pos, what)
			}
		}
		loop, ok := s.(*ir.For)
		if !ok || loop.Directive == nil {
			return true
		}
		asked, inner := loop.Asked(), n
		switch excess := asked.Levels &^ n.allowed; {
		case excess != 0 && excess&ir.Gang == 0 && n.inLoop && !n.lenient:
			t.Log.Warnf(loop.Directive.Pos, "a %s loop cannot be inside a loop of the same or an inner level; "+
				"Gangway ignores '%s' here", outermostName(excess), excess)
			loop.Directive.Schedules.Default.Levels &^= excess
		case excess != 0, asked.Levels&ir.Gang != 0 && asked.GangDim >= n.gangDims:
			refuse(loop.Directive.Pos, "a "+outermostName(asked.Levels)+" loop")
		}
		if asked.Levels != 0 {
			inner.inLoop, inner.allowed = true, n.allowed&(asked.Levels&-asked.Levels-1)
		}
		if asked.Levels == ir.Gang && asked.GangDim > 0 {
			inner.allowed, inner.gangDims = n.allowed, asked.GangDim
		}
		for _, r := range loop.Directive.Reductions {
			if outer := reduction.Find(n.reductions, r.Place); outer != nil && outer.Op != r.Op {
				t.Log.Errorf(r.Pos, "'%s' is reduced with '%s' here, but with '%s' by an enclosing construct",
					r.Text, t.Notation.Operator(r), t.Notation.Operator(*outer))
			}
		}
		inner.reductions = slices.Concat(loop.Directive.Reductions, n.reductions)
		checkNesting(t, loop.Body, inner)
		return false
	})
}

package plan

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gangway/internal/analysis/loops"
	"gangway/internal/analysis/reduction"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

func (p *planner) sequential(pos diag.Pos, name, reason string, detail *diag.Detail) {
	if pos.Source == nil {
		return
	}
	p.Log.Add(diag.Diagnostic{Pos: pos, Message: p.Label + name + " is sequential: " + withConflict(reason, detail), Detail: detail})
	if p.firstObstacle == nil {
		p.firstObstacle = &diag.Diagnostic{Pos: pos, Message: name + " is sequential: " + reason}
	}
}

func (p *planner) describeUnexamined(loop *ir.For) {
	if loop.Directive == nil {
		p.sequential(loop.Pos, loop.Name(), "it has no 'loop' directive", &diag.Detail{Advice: p.adviseDirective()})
	} else if loop.Var.Storage != ir.Temporary {
		p.Remark(loop.Pos, "%s is sequential: it has a 'seq' clause", loop.Name())
	}
}

func names(vars []*ir.Var) string {
	var list []string
	for _, v := range vars {
		list = append(list, v.Name)
	}
	return strings.Join(list, ", ")
}

const cureOfDependence = "run the loop in order with 'seq', or change it so that no iteration depends on another"

// describe reports a loop's schedule, and warns where the user's directive was not taken at its word.
func (p *planner) describe(loop *ir.For, f *loops.Facts, at position) {
	plan, name := &f.Plan, loop.Name()
	trusted := loop.Asked().Mode == ir.Independent
	switch {
	case f.Obstacle != "" && plan.Shared && f.GangState != nil:
	case f.Obstacle != "" && plan.Shared && !p.InRoutine:
		p.Log.Forgivef(loop.Pos, cureOfDependence, "%s is shared among gangs, but its iterations are not independent: %s", name, f.Obstacle)
	case f.Obstacle != "" && f.Blameless:
		p.Remark(loop.Pos, "%s is sequential: %s", name, f.Obstacle)
		return
	case f.Obstacle != "" && trusted:
		detail := cmp.Or(p.explainObstacle(loop, f), &diag.Detail{})
		detail.Cure = cureOfDependence
		p.Log.Add(diag.Diagnostic{Severity: diag.Warning, Pos: loop.Pos, Detail: detail,
			Message: name + " is marked as parallel but runs sequentially: " + withConflict(f.Obstacle, detail)})
		return
	case f.Obstacle != "":
		p.sequential(loop.Pos, name, f.Obstacle, p.explainObstacle(loop, f))
		return
	}
	var how []string
	if plan.Spread || plan.Shared {
		how, p.used = append(how, "gang (across threads)"), p.used|ir.Gang
	} else if at.covered > 0 {
		how = append(how, "collapsed into the loop around it")
	}
	if plan.Tile != nil {
		how = append(how, fmt.Sprintf("tiled %d deep", len(plan.Tile)))
	} else if plan.Collapse > 1 {
		how = append(how, fmt.Sprintf("collapse(%d)", plan.Collapse))
	}
	if plan.Lanes {
		how, p.used = append(how, "vector (SIMD lanes)"), p.used|ir.Vector
	}
	if how == nil {
		how = append(how, "independent, and runs in order within a thread")
	}
	if plan.Condition != nil {
		how = append(how, "if a test at run time shows that "+f.Verdict.Proviso)
	}
	switch {
	case loop.Directive == nil && !p.Automatic && at.maySpread:
		p.describeUnexamined(loop)
	case p.Log.Explains:
		p.explainParallel(loop, f, at, trusted)
	default:
		p.Remark(loop.Pos, "%s: %s", name, strings.Join(how, ", "))
	}
	p.describeVariables(loop, f, trusted)
}

func (p *planner) describeVariables(loop *ir.For, f *loops.Facts, trusted bool) {
	name := loop.Name()
	for _, r := range f.Plan.Reductions {
		if p.Log.Explains && loop.Var.Storage == ir.Temporary && reduction.Find(f.Implied, r.Place) == nil {
			continue // the outer loop of the array statement has said so
		}
		if reduction.Find(f.Implied, r.Place) == nil {
			p.Remark(loop.Pos, "%s: reduction(%s:%s)", name, r.Operator(p.Log.Fortran), r.Text)
		} else if p.Remark(loop.Pos, "%s: implicit reduction(%s:%s)", name, r.Operator(p.Log.Fortran), r.Text); trusted && !f.Plan.Shared {
			p.ForgiveClause(loop, "reduction("+r.Operator(p.Log.Fortran)+":"+r.Text+")")
		}
	}
	if private := slices.Concat(f.Plan.Private, f.Plan.FirstPrivate); f.Plan.Spread && len(private) > 0 {
		p.Remark(loop.Pos, "%s: implicit private(%s)", name, names(private))
	}
}

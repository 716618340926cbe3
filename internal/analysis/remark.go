package analysis

import (
	"cmp"
	"fmt"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/ir"
)

func (p *planner) remark(pos diag.Pos, format string, args ...any) {
	if pos.Source != nil {
		p.log.Remarkf(pos, "%s%s", p.label, fmt.Sprintf(format, args...))
	}
}

func loopName(loop *ir.For) string {
	if loop.Var.Storage == ir.Temporary {
		return "loop"
	}
	return "loop '" + loop.Var.Name + "'"
}

func (p *planner) sequential(pos diag.Pos, name, reason string, detail *diag.Detail) {
	if pos.Source == nil {
		return
	}
	p.log.Add(diag.Diagnostic{Pos: pos, Message: p.label + name + " is sequential: " + withConflict(reason, detail), Detail: detail})
	if p.firstObstacle == nil {
		p.firstObstacle = &diag.Diagnostic{Pos: pos, Message: name + " is sequential: " + reason}
	}
}

func (p *planner) describeUnexamined(loop *ir.For) {
	if loop.Directive == nil {
		p.sequential(loop.Pos, loopName(loop), "it has no 'loop' directive", &diag.Detail{Advice: p.adviseDirective()})
	} else if loop.Var.Storage != ir.Temporary {
		p.remark(loop.Pos, "%s is sequential: it has a 'seq' clause", loopName(loop))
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
func (p *planner) describe(loop *ir.For, f *facts, at position) {
	plan, name := &f.plan, loopName(loop)
	trusted := schedule(loop).Mode == ir.Independent
	switch {
	case f.obstacle != "" && plan.Shared && f.gangState != nil:
	case f.obstacle != "" && plan.Shared && !p.inRoutine:
		p.log.Forgivef(loop.Pos, cureOfDependence, "%s is shared among gangs, but its iterations are not independent: %s", name, f.obstacle)
	case f.obstacle != "" && f.blameless:
		p.remark(loop.Pos, "%s is sequential: %s", name, f.obstacle)
		return
	case f.obstacle != "" && trusted:
		detail := cmp.Or(p.explainObstacle(loop, f), &diag.Detail{})
		detail.Cure = cureOfDependence
		p.log.Add(diag.Diagnostic{Severity: diag.Warning, Pos: loop.Pos, Detail: detail,
			Message: name + " is marked as parallel but runs sequentially: " + withConflict(f.obstacle, detail)})
		return
	case f.obstacle != "":
		p.sequential(loop.Pos, name, f.obstacle, p.explainObstacle(loop, f))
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
		how = append(how, "if a test at run time shows that "+f.verdict.Proviso)
	}
	switch {
	case loop.Directive == nil && !p.automatic && at.maySpread:
		p.describeUnexamined(loop)
	case p.log.Explains:
		p.explainParallel(loop, f, at, trusted)
	default:
		p.remark(loop.Pos, "%s: %s", name, strings.Join(how, ", "))
	}
	p.describeVariables(loop, f, trusted)
}

func (p *planner) describeVariables(loop *ir.For, f *facts, trusted bool) {
	name := loopName(loop)
	for _, r := range f.plan.Reductions {
		if p.log.Explains && loop.Var.Storage == ir.Temporary && findReduction(f.implied, r.Place) == nil {
			continue // the outer loop of the array statement has said so
		}
		if findReduction(f.implied, r.Place) == nil {
			p.remark(loop.Pos, "%s: reduction(%s:%s)", name, r.Operator(p.log.Fortran), r.Text)
		} else if p.remark(loop.Pos, "%s: implicit reduction(%s:%s)", name, r.Operator(p.log.Fortran), r.Text); trusted && !f.plan.Shared {
			p.forgiveClause(loop, "reduction("+r.Operator(p.log.Fortran)+":"+r.Text+")")
		}
	}
	if private := concat(f.plan.Private, f.plan.FirstPrivate); f.plan.Spread && len(private) > 0 {
		p.remark(loop.Pos, "%s: implicit private(%s)", name, names(private))
	}
}

func (p *planner) forgiveClause(loop *ir.For, clause string) {
	cure := "add '" + clause + "' to the loop's directive"
	p.log.Forgivef(loop.Pos, cure, "%s needs the clause '%s'; Gangway adds it, but other compilers may not", loopName(loop), clause)
}

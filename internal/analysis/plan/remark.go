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

// obstacle is why one loop is sequential.
type obstacle struct {
	pos     diag.Pos
	finding diag.Finding
}

// sequential reports a loop that a user might expect to be parallel. Lines adds to the reason, and may be "".
func (p *planner) sequential(pos diag.Pos, finding diag.Finding, lines string, detail *diag.Detail) {
	if pos.Source == nil {
		return
	}
	if p.firstObstacle == nil {
		p.firstObstacle = &obstacle{pos, finding}
	}
	finding.Text += lines
	p.Log.Add(diag.Diagnostic{Pos: pos, Finding: finding.On(p.Devices), Detail: detail})
}

func (p *planner) describeUnexamined(loop *ir.For) {
	if loop.Directive == nil {
		finding := loop.Finding(diag.LoopSequential, "it has no 'loop' directive")
		p.sequential(loop.Pos, finding, "", &diag.Detail{Advice: p.adviseDirective()})
	} else if loop.Var.Storage != ir.Temporary {
		p.RemarkOnLoop(loop, diag.LoopSequential, "it has a 'seq' clause")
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
	plan := &f.Plan
	trusted := loop.Asked().Mode == ir.Independent
	switch {
	case f.Obstacle != "" && plan.Shared && f.GangState != nil:
	case f.Obstacle != "" && plan.Shared && !p.InRoutine:
		const fault = "shared among gangs, but its iterations are not independent: %s"
		p.Log.Forgive(loop.Pos, cureOfDependence, loop.Finding(diag.LoopFault, fault, f.Obstacle))
	case f.Obstacle != "" && f.Blameless:
		p.RemarkOnLoop(loop, diag.LoopSequential, "%s", f.Obstacle)
		return
	case f.Obstacle != "" && trusted:
		detail := cmp.Or(p.explainObstacle(loop, f), &diag.Detail{})
		detail.Fault = diag.Forgiven
		detail.Cure = cureOfDependence
		reason := f.Obstacle + linesOfScalar(f, detail)
		finding := loop.Finding(diag.LoopFault, "marked as parallel but runs sequentially: %s", reason)
		p.Log.Add(diag.Diagnostic{Severity: diag.Warning, Pos: loop.Pos, Finding: finding, Detail: detail})
		return
	case f.Obstacle != "":
		detail := p.explainObstacle(loop, f)
		p.sequential(loop.Pos, loop.Finding(diag.LoopSequential, "%s", f.Obstacle), linesOfScalar(f, detail), detail)
		return
	}
	var how []string
	if plan.Spread || plan.Shared {
		how = append(how, "gang (across threads)")
	} else if at.covered > 0 {
		how = append(how, "collapsed into the loop around it")
	}
	if plan.Tile != nil {
		how = append(how, fmt.Sprintf("tiled %d deep", len(plan.Tile)))
	} else if plan.Collapse > 1 {
		how = append(how, fmt.Sprintf("collapse(%d)", plan.Collapse))
	}
	if plan.Lanes {
		how = append(how, "vector (SIMD lanes)")
	}
	if how == nil {
		how = append(how, "independent, and runs in order within a thread")
	}
	if plan.Condition != nil {
		how = append(how, "if a test at run time shows that "+f.Verdict.Proviso)
	}
	switch {
	case loop.Directive == nil && !p.NeedsNoDirective(loop, at.Place) && at.maySpread:
		p.describeUnexamined(loop)
	case p.Log.Explains:
		p.explainParallel(loop, f, at, trusted)
	default:
		p.RemarkOnLoop(loop, diag.LoopVerdict, "%s", strings.Join(how, ", "))
	}
	p.describeVariables(loop, f, trusted)
}

func (p *planner) describeVariables(loop *ir.For, f *loops.Facts, trusted bool) {
	for _, r := range f.Plan.Reductions {
		if p.Log.Explains && loop.Var.Storage == ir.Temporary && reduction.Find(f.Implied, r.Place) == nil {
			continue // the outer loop of the array statement has said so
		}
		clause := "reduction(" + p.Notation.Operator(r) + ":" + r.Text + ")"
		if reduction.Find(f.Implied, r.Place) == nil {
			p.RemarkOnLoop(loop, diag.LoopVerdict, "%s", clause)
			continue
		}
		p.RemarkOnLoop(loop, diag.LoopVerdict, "implicit %s", clause)
		if trusted && !f.Plan.Shared && !loop.Inlined {
			p.ForgiveClause(loop, clause)
		}
	}
	for _, r := range loop.AskedReductions() {
		if v := ir.VarOf(r.Place); f.Plan.Spread && slices.Contains(f.Plan.Private, v) {
			const fault = "each iteration of %s sets '%s' and then uses it, so Gangway makes it private, and no reduction"
			p.Log.Forgivef(loop.Pos, "list '"+v.Name+"' in 'private' instead", fault, loop.Name(), v.Name)
		}
	}
	if private := slices.Concat(f.Plan.Private, f.Plan.FirstPrivate); f.Plan.Spread && len(private) > 0 {
		p.RemarkOnLoop(loop, diag.LoopVerdict, "implicit private(%s)", names(private))
	}
}

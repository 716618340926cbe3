package plan

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/analysis/loops"
	"gangway/internal/analysis/reduction"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// explainParallel says why a loop may run in parallel, and how the CPU's threads share it.
func (p *planner) explainParallel(loop *ir.For, f *loops.Facts, at position, trusted bool) {
	plan := &f.Plan
	why := "the compiler proved it"
	if trusted {
		why = "its directive says so"
	}
	if plan.Condition != nil {
		why = "if a test at run time shows that " + f.Verdict.Proviso
	}
	if f.Obstacle == "" {
		p.RemarkOnLoop(loop, diag.LoopVerdict, "independent (%s)", why)
	}
	var how string
	switch {
	case loop.Pos.Source == nil, !slices.Contains(device.CPUTypes(), p.Type):
		return
	case !plan.Spread && !plan.Shared && loop.Var.Storage == ir.Temporary: // an array statement is one loop to the user
		return
	case plan.Tile != nil:
		how = fmt.Sprintf("tiled %d deep, and shared among threads", len(plan.Tile))
	case plan.Collapse > 1:
		how = fmt.Sprintf("collapsed %d deep, and shared among threads", plan.Collapse)
	case plan.Spread || plan.Shared:
		how = "shared among threads"
	case at.covered > 0:
		how = "collapsed into the loop around it"
	default:
		how = "within one thread"
	}
	finding := loop.Finding(diag.LoopCode, "%s", how).On(p.Devices)
	p.Log.Add(diag.Diagnostic{Pos: loop.Pos, Finding: finding, Detail: &diag.Detail{OnCPU: true}})
}

func (p *planner) directive(text string) string {
	return "'" + p.Notation.Sentinel + text + "'"
}

// explainObstacle gives the accesses that keep a loop in order, and what would free it.
func (p *planner) explainObstacle(loop *ir.For, f *loops.Facts) *diag.Detail {
	if !p.Log.Explains {
		return nil
	}
	detail := &diag.Detail{}
	switch {
	case !f.Counted:
		detail.Advice = "no clause helps, since a parallel loop must know its trip count as it starts"
	case f.Carried != nil:
		detail.Conflict, detail.Advice = carryingAccesses(loop.Body, f.Carried), p.adviseOnScalar(loop, f.Carried)
	case f.ByVerdict:
		for _, a := range f.Verdict.Conflict {
			detail.Conflict = append(detail.Conflict, diag.Access{Pos: a.Pos, Text: ir.Format(a.Place), Write: a.Write})
		}
		detail.Advice = p.adviseOnMemory(f.Verdict)
	case loop.Directive == nil && !p.Automatic:
		detail.Advice = p.adviseDirective()
	}
	return detail
}

func (p *planner) adviseDirective() string {
	return "if its iterations are independent, put " + p.directive("loop") + " before it"
}

// carryingAccesses finds the last store to a scalar in a loop's body, and the first read of it.
func carryingAccesses(body ir.Stmt, v *ir.Var) []diag.Access {
	write, read := diag.Access{Text: v.Name, Write: true}, diag.Access{Text: v.Name}
	ir.Each(body, func(s ir.Stmt) {
		reads, writes := false, false
		if store, ok := s.(*ir.Assign); ok && ir.VarOf(store.Target) == v {
			reads, writes = ir.Mentions(store.Value, v), true
		} else {
			ir.Slots(s, func(slot *ir.Expr) { reads = reads || ir.Mentions(*slot, v) })
		}
		if writes && s.Position().Source != nil {
			write.Pos = s.Position()
		}
		if reads && read.Pos.Source == nil {
			read.Pos = s.Position()
		}
	})
	if write.Pos.Source == nil || read.Pos.Source == nil {
		return nil
	}
	return []diag.Access{write, read}
}

func (p *planner) adviseOnScalar(loop *ir.For, v *ir.Var) string {
	if r := reduction.Recognize(loop.Body, v); r != nil {
		return "if the order of its terms does not matter, put " + p.directive(fmt.Sprintf("loop reduction(%s:%s)", p.Notation.Operator(*r), v.Name)) + " before it"
	}
	if !loops.ReadFirst(loop.Body, v) {
		return fmt.Sprintf("if no iteration needs an earlier one's value, give it %s", p.directive("loop private("+v.Name+")"))
	}
	return fmt.Sprintf("no clause helps while the loop reads the running value; compute '%s' from the index, or in a loop of its own", v.Name)
}

func (p *planner) adviseOnMemory(v depend.Verdict) string {
	var line int
	if v.Conflict != nil {
		_, line = v.Conflict[0].Pos.Line()
	}
	independent := p.directive("loop independent")
	atomic := fmt.Sprintf("put %s before line %d", p.directive("atomic update"), line)
	switch {
	case v.Pattern == depend.Update && v.Certain:
		return atomic
	case v.Pattern == depend.Update:
		return fmt.Sprintf("if no two iterations meet, give it %s; if they may, also %s", independent, atomic)
	case v.Pattern == depend.Scratch && v.Root != nil:
		name, length := v.Root.Name, ""
		if !ir.HasKnownSize(v.Root) {
			name, length = name+p.Notation.Section("N"), ", with its length for N"
		}
		return fmt.Sprintf("if each iteration fills '%s' for its own use, give it %s%s", v.Root.Name, p.directive("loop private("+name+")"), length)
	case v.Certain && slices.ContainsFunc(v.Conflict, func(a *depend.Access) bool { return !a.Write }):
		return "no clause helps, since the order decides the result; a second array for the new values might"
	case v.Certain:
		return "no clause helps, since the last write wins; give each iteration an element of its own"
	}
	return "if no two iterations touch the same element, give it " + independent
}

// linesOfScalar says where a loop writes and reads the scalar that is its obstacle. The reasons that are about memory
// have their lines already.
func linesOfScalar(f *loops.Facts, detail *diag.Detail) string {
	if f.Carried == nil || detail == nil || len(detail.Conflict) != 2 {
		return ""
	}
	_, written := detail.Conflict[0].Pos.Line()
	_, read := detail.Conflict[1].Pos.Line()
	return fmt.Sprintf(" (written at line %d, read at line %d)", written, read)
}

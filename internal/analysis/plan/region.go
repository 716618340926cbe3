package plan

import (
	"fmt"
	"slices"

	"gangway/internal/analysis/loops"
	"gangway/internal/analysis/reduction"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// variant is a region's kernel for one class of devices.
type variant struct {
	*loops.Device
	*ir.Kernel
	region *ir.Region
	// gangs holds the arguments of num_gangs.
	gangs []*ir.Var
	*memory
	// awaitsLink is set if a link may plan the region again, with more to go by.
	awaitsLink bool
}

func (v *variant) newPlanner(code *ir.Block) *planner {
	return &planner{Survey: v.SurveyRegion(v.region, code), memory: v.memory, keepsOneThread: v.asksForOneGang()}
}

func (v *variant) plan() {
	var p *planner
	var code *ir.Block
	if why := v.needsRedundantGangs(); why != "" {
		code, p = v.planRedundant(why)
	} else {
		code, p = v.planSingle()
	}
	p.keepNaNs(v.Body, nil)
	callsGangRoutine := v.TraitsOf(code).Levels&ir.Gang&^p.ownLevels() != 0
	if p.used&ir.Gang == 0 && p.firstObstacle != nil && !v.asksForOneGang() && !callsGangRoutine {
		text := fmt.Sprintf("this %s region runs on one thread", v.region.Site.Directive)
		if v.awaitsLink {
			text = "unless the routines that the link brings in show otherwise, " + text
		}
		finding := diag.Finding{Devices: p.Devices, Text: text, Cause: &p.firstObstacle.finding}
		v.Log.Add(diag.Diagnostic{Severity: diag.Warning, Pos: p.firstObstacle.pos, Finding: finding})
	}
	*v.Kernel = ir.Kernel{Class: v.Class, Body: code, Summary: p.used.String()}
}

// ownLevels collects the levels that the planned body's own loops ask for.
func (p *planner) ownLevels() (levels ir.Levels) {
	ir.Each(p.Body, func(loop *ir.For) { levels |= loop.Asked().Levels })
	return levels
}

func (v *variant) asksForOneGang() bool {
	mayBeSeveral := func(count *ir.Var) bool {
		value, _ := count.KnownValue()
		return value != 1
	}
	return v.region.Site.Directive == ir.Serial || v.gangs != nil && !slices.ContainsFunc(v.gangs, mayBeSeveral)
}

// planSingle plans a region as one gang, whose loops fan out across the threads in turn. That puts a
// barrier after each loop, and runs the code between them once.
func (v *variant) planSingle() (*ir.Block, *planner) {
	inner, merge := v.Setup, ir.NewBlock()
	at := position{maySpread: true}
	for _, r := range v.Reductions {
		if evident := v.evident(r); evident != nil {
			r.SkipsNaN = evident.SkipsNaN
			r.DropsNaN = evident.DropsNaN
		}
		at.Reductions = append(at.Reductions, reduction.Into(inner, merge, r, v.Body))
	}
	reduction.ReplaceElements(v.Body)
	inner.Add(v.Body)
	inner.Add(merge.Stmts...)
	code := v.region.Wrap(inner)
	p := v.newPlanner(code)
	if v.region.Site.Directive == ir.Serial {
		ir.Each(v.Body, func(loop *ir.For) { p.RemarkOnLoop(loop, diag.LoopSequential, "it is in a serial region") })
		return code, p
	}
	for _, count := range v.gangs {
		if p.maxGangs == nil {
			p.maxGangs = ir.Use(count)
		} else {
			p.maxGangs = ir.Arith(ir.Mul, p.maxGangs, ir.Use(count))
		}
	}
	p.block(v.Body, at)
	return code, p
}

func (v *variant) evident(r ir.Reduction) *ir.Reduction {
	if x := ir.VarOf(r.Place); x != nil {
		return reduction.Recognize(v.Body, x)
	}
	return nil
}

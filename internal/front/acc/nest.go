package acc

import (
	"slices"
	"strings"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/directive"
	"gangway/internal/ir"
)

// This file holds the restrictions on loop directives that depend on the code around them.

// levelSize is the argument of a worker or vector clause in a kernels construct.
type levelSize struct {
	pos    diag.Pos
	clause directive.Name
	value  ir.Expr
}

func (b *Builder) checkGangReduction(r ir.Reduction, s ir.Schedule, region *ir.Region) {
	severalDims := region != nil && len(region.Launches.Default.Gangs) > 1 && b.D.Kind == directive.Loop
	if s.Levels&ir.Gang != 0 && (s.GangDim > 0 || severalDims) {
		b.Log.Warnf(r.Pos, "OpenACC does not allow a reduction on a gang loop with several gang dimensions; "+
			"other compilers may refuse it")
	}
}

// CheckRegion checks the loop directives of a compute construct, once its whole body is known.
func (b *Builder) CheckRegion(r *ir.Region) {
	var loops []*ir.LoopDirective
	ir.Each(r.Body, func(loop *ir.For) {
		if b.file.loops[loop.Directive] != nil {
			loops = append(loops, loop.Directive)
		}
	})
	if len(loops) == 0 {
		return
	}
	own, assigned := ir.Declared(r.Body), ir.Assigned(r.Body)
	varies := func(e ir.Expr) bool { return own.Has(ir.VarOf(e)) || assigned.Has(ir.VarOf(e)) }
	covered := &ir.VarSet{}
	cover := func(data []ir.Datum, reductions []ir.Reduction) {
		for _, d := range data {
			covered.Add(ir.RootOf(d.Place))
		}
		for _, d := range reductions {
			covered.Add(ir.RootOf(d.Place))
		}
	}
	cover(slices.Concat(r.Private, r.FirstPrivate), r.Reductions)
	for _, loop := range loops {
		inner := b.file.loops[loop]
		for _, size := range inner.sizes {
			if ir.Contains(size.value, varies) {
				b.Log.Warnf(size.pos, "the size of '%s' must not vary in a kernels region; Gangway ignores it",
					size.clause)
			}
		}
		for _, reduction := range loop.Reductions {
			v := ir.VarOf(reduction.Place)
			isHostScalar := v != nil && ir.IsScalar(v.Type) && !own.Has(v)
			isCopied := inner == b || r.Site.Directive == ir.Kernels || covered.Has(v) || r.Visible[v] != nil
			if isHostScalar && !isCopied {
				b.Log.Remarkf(reduction.Pos, "OpenACC requires a clause for '%s' on the compute construct, "+
					"such as copy(%[1]s), for the result to reach the host", v.Name)
			}
		}
		cover(loop.Private, loop.Reductions)
	}
}

// checkNest checks that a loop has the nested loops that its collapse and tile clauses cover.
func (b *Builder) checkNest(loop *ir.For) {
	check := func(s ir.Schedule, cs directive.Clauses) {
		c := cs.Find(directive.Collapse)
		if len(s.Tile) > s.Collapse {
			c = cs.Find(directive.Tile)
		}
		switch depth := s.Depth(); {
		case depth == 1:
		case loopDepth(loop) < depth:
			b.Log.Errorf(c.Pos, "'%s' covers %d loops, but the nest is only %d deep", c.Name, depth, loopDepth(loop))
		case len(loop.Nest(depth)) < depth && c.Keyword("force") == nil:
			b.Log.Warnf(c.Pos, "the %d loops of '%s' are not tightly nested canonical loops, so it covers only %d",
				depth, c.Name, len(loop.Nest(depth)))
		case intervening(loop, depth) != "":
			b.Log.Warnf(c.Pos, "OpenACC does not allow %s among the loops of '%s'; other compilers may refuse it",
				intervening(loop, depth), c.Name)
		}
	}
	check(loop.Directive.Schedules.Default, b.D.On(device.None))
	for _, t := range b.D.NamedDevices() {
		check(loop.Directive.Schedules.On(t), b.D.On(t))
	}
}

func loopDepth(s ir.Stmt) int {
	depth := 0
	for _, block := range ir.Blocks(s) {
		for _, inner := range block.Stmts {
			depth = max(depth, loopDepth(inner))
		}
	}
	switch s.(type) {
	case *ir.For, *ir.While:
		depth++
	}
	return depth
}

// intervening describes what OpenACC forbids between the loops of a nest, or gives "".
func intervening(loop *ir.For, depth int) (fault string) {
	for ; depth > 1 && loop != nil && fault == ""; depth-- {
		body := loop.Body
		loop = nil
		ir.Walk(body, func(s ir.Stmt) bool {
			switch s := s.(type) {
			case *ir.For:
				if loop != nil {
					fault = "more than one loop at a level"
					return false
				}
				loop = s
				if s.Directive != nil {
					fault = "another directive"
				}
				return false
			case *ir.Atomic:
				fault = "another directive"
			case *ir.Call:
				if s.Func != nil && strings.HasPrefix(s.Func.Name, "acc_") {
					fault = "a call of '" + s.Func.Name + "'"
				}
			}
			return true
		})
	}
	return fault
}

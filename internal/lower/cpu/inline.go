package cpu

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/opt/inline"
)

// A routine is inlined only if it is this small, and only until the caller has grown by this much. One
// that the file calls from a single place multiplies no code, and has an allowance of its own.
const (
	maxInlinedStatements = 150
	maxInlinedGrowth     = 1500
	maxInlinedOnce       = 3000
)

// inline puts the bodies of routines in place of their calls in independent loops, which can then have lanes.
func (l *lowering) inline(code ir.Stmt, t device.Type) {
	growth, once := maxInlinedGrowth, maxInlinedOnce
	var expand func(code ir.Stmt, active []*ir.Func)
	expand = func(code ir.Stmt, active []*ir.Func) {
		lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
			call, ok := s.(*ir.Call)
			if !ok || call.Func == nil || call.Func.Body == nil || slices.Contains(active, call.Func) {
				return nil
			}
			budget, most := &growth, min(growth, maxInlinedStatements)
			if l.callers[call.Func] == 1 && once > most && len(active) == 0 {
				budget, most = &once, once
			}
			size, suits := inlinedSize(call, call.Func.Bodies[t], most)
			if !suits {
				return nil
			}
			whole := inline.Call(call, call.Func.Bodies[t])
			if whole == nil {
				return nil
			}
			*budget -= size
			l.remark(call.Pos, "'%s' is inlined", call.Func.Name)
			expand(whole, append(slices.Clip(active), call.Func))
			return whole.Stmts
		})
	}
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		loop, ok := s.(*ir.For)
		if !ok || loop.Plan == nil || !loop.Plan.Independent || loop.Plan.Redundant != nil {
			return nil
		}
		expand(loop, nil)
		return append(hoistExtents(loop), loop)
	})
}

// countCallers counts the places that call each function.
func countCallers(unit *ir.Unit) map[*ir.Func]int {
	callers := map[*ir.Func]int{}
	count := func(code *ir.Block) { ir.Each(code, func(call *ir.Call) { callers[call.Func]++ }) }
	for _, f := range unit.Funcs {
		count(f.Bodies[device.Host])
	}
	for _, site := range unit.Sites {
		if site.Region != nil {
			count(site.Region.Kernels[device.Host].Body)
		}
	}
	return callers
}

func inlinedSize(call *ir.Call, body *ir.Block, most int) (size int, suits bool) {
	suits = inline.Matches(call)
	ir.Walk(body, func(s ir.Stmt) bool {
		loop, ok := s.(*ir.For)
		size++
		fansOut := ok && loop.Plan != nil && (loop.Plan.Shared || loop.Plan.Spread)
		suits = suits && size <= most && !fansOut
		return suits
	})
	return size, suits
}

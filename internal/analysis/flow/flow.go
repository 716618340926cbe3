// Package flow reads the host code around a unit's regions. It finds the regions that follow each other with nothing
// of note between them, and the arrays that only regions use. The results are in the unit's [ir.Flow].
package flow

import (
	"slices"

	"gangway/internal/diag"
	"gangway/internal/ir"
)

// Study fills in a unit's runs and workspaces.
func Study(unit *ir.Unit, log *diag.Log) {
	unit.Flow.Workspaces = map[*ir.Var]*ir.Workspace{}
	for _, host := range unit.Hosts {
		isUnordered := false
		eachOnHost(host, func(s ir.Stmt) {
			unknown, ok := s.(*ir.Unknown)
			isUnordered = isUnordered || ok && unknown.Unordered
		})
		if isUnordered {
			continue
		}
		finder := &runFinder{Flow: &unit.Flow, log: log}
		finder.block(host)
		finder.endRun()
		findWorkspaces(&unit.Flow, host)
	}
}

// eachOnHost visits the statements of a function that are in no region.
func eachOnHost(code ir.Stmt, visit func(ir.Stmt)) {
	ir.Walk(code, func(s ir.Stmt) bool {
		visit(s)
		_, isRegion := s.(*ir.Compute)
		return !isRegion
	})
}

type runFinder struct {
	*ir.Flow
	run ir.Run
	// since is what the host has done after the run's last region.
	since ir.Interlude
	// previous is the last region so far, unless a branch or a loop of host code has begun or ended since.
	previous *ir.Region
	log      *diag.Log
}

// explainBreak speaks of a region that starts a run, if it has an array in common with the one before.
func (f *runFinder) explainBreak(region *ir.Region) {
	isShared := func(param *ir.Param) bool {
		return !ir.IsNumber(param.Host.Type) &&
			slices.ContainsFunc(f.previous.Params, func(other *ir.Param) bool { return other.Host == param.Host })
	}
	if f.run == nil && f.previous != nil && slices.ContainsFunc(region.Params, isShared) {
		_, line := f.previous.Site.Pos.Line()
		f.log.RemarkOn(diag.OnCPU, region.Site.Pos,
			"not fused with the region at line %d, since host code between them does more than compute numbers", line)
	}
}

func (f *runFinder) endRun() {
	if len(f.run) > 1 || len(f.run) == 1 && f.run[0].Loop != nil {
		f.Runs = append(f.Runs, f.run)
	}
	f.run = nil
	f.since = ir.Interlude{}
}

func (f *runFinder) block(b *ir.Block) {
	for _, s := range b.Stmts {
		f.stmt(s)
	}
	// Its variables end here, which may free their memory or call a function.
	if slices.ContainsFunc(b.Stmts, func(s ir.Stmt) bool { _, ok := s.(*ir.Decl); return ok }) {
		f.endRun()
	}
}

func (f *runFinder) stmt(stmt ir.Stmt) {
	if does := f.interludeOf(stmt); does != nil {
		f.pass(does)
		return
	}
	switch s := stmt.(type) {
	case *ir.Compute:
		f.explainBreak(s.Region)
		f.previous = s.Region
		f.run = append(f.run, &ir.Launching{Region: s.Region, Before: f.since})
		f.since = ir.Interlude{}
	case *ir.Block:
		f.block(s)
	default:
		if f.addLoop(stmt) {
			return
		}
		for _, inner := range ir.Blocks(stmt) {
			if f.endRun(); ir.Has[*ir.Compute](inner) {
				f.previous = nil
				f.block(inner)
				f.previous = nil
			}
		}
		f.endRun()
	}
}

func (f *runFinder) pass(does *ir.Interlude) {
	f.since.Reads = append(f.since.Reads, does.Reads...)
	f.since.Writes = append(f.since.Writes, does.Writes...)
}

// addLoop takes into the run a counted loop whose body only launches regions, and reports whether it was one.
func (f *runFinder) addLoop(s ir.Stmt) bool {
	loop := f.Loops[s]
	if loop == nil {
		return false
	}
	head := &ir.Interlude{Writes: []*ir.Var{loop.Index}}
	if !isPlainNumber(loop.Index) || !addReads(head, s) {
		return false
	}
	var regions []*ir.Region
	isPlain := true
	ir.Walk(ir.Blocks(s)[0], func(inner ir.Stmt) bool {
		if does := f.Interludes[inner]; does != nil {
			isPlain = isPlain && does.Writes == nil
			return false
		}
		if c, ok := inner.(*ir.Compute); ok {
			regions = append(regions, c.Region)
			return false
		}
		_, isBlock := inner.(*ir.Block)
		isPlain = isPlain && isBlock
		return isPlain
	})
	if !isPlain || regions == nil {
		return false
	}
	f.pass(head)
	f.previous = regions[len(regions)-1]
	for _, region := range regions {
		f.run = append(f.run, &ir.Launching{Region: region, Before: f.since, Loop: loop})
		f.since = ir.Interlude{}
	}
	return true
}

// interludeOf gives what a statement does, if that is harmless; or else nil.
func (f *runFinder) interludeOf(stmt ir.Stmt) *ir.Interlude {
	if does := f.Interludes[stmt]; does != nil {
		return does
	}
	var target *ir.Var
	switch s := stmt.(type) {
	case *ir.Assign:
		target = ir.VarOf(s.Target)
	case *ir.Decl:
		target = s.Var
	}
	does := &ir.Interlude{Writes: []*ir.Var{target}}
	if target == nil || !isPlainNumber(target) || !addReads(does, stmt) {
		return nil
	}
	return does
}

// addReads notes the variables in a statement's own expressions. It fails if they read anything but plain numbers.
func addReads(does *ir.Interlude, s ir.Stmt) (ok bool) {
	ok = true
	ir.Slots(s, func(slot *ir.Expr) {
		ir.Inspect(*slot, func(e ir.Expr) {
			if v := ir.VarOf(e); v != nil && isPlainNumber(v) {
				does.Reads = append(does.Reads, v)
			} else if ir.IsPlace(e) {
				ok = false
			}
		})
	})
	return ok
}

func isPlainNumber(v *ir.Var) bool {
	return ir.IsNumber(v.Type) && v.Quals&(ir.Volatile|ir.AtomicQual) == 0
}

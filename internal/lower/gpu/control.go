package gpu

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

// region is a compute construct being split into a launcher and kernels.
//
// Its control code is all that lies outside its spread loops. The host runs as much of that as needs no
// device memory, and the control flow around the loops. The rest runs in kernels of one gang.
type region struct {
	*lowering
	site   *ir.Site
	device device.Type
	label  diag.Devices
	jumps  map[*ir.Label]int

	// A control variable is stored in device memory, resident in the registers of kernels, or the host's.
	stored, resident ir.VarSet
	// declared lists those that are not parameters, and parameters the rest.
	declared, parameters ir.VarSet
	// homes gives the memory from which any kernel can read a resident variable that never changes.
	homes     map[*ir.Var]*ir.Var
	exclusive ir.VarSet
	// leaves are the closed runs of control code, and spreads the spread loops.
	leaves  map[ir.Stmt]bool
	spreads map[*ir.For]*spread

	launcherState
}

func hasSpread(s ir.Stmt) bool { return anyStmt(s, ir.IsSpread) }

// flatten rewrites a block of control code as leaves, spread loops, declarations of stored variables,
// and the control flow between them. It returns the block.
func (r *region) flatten(b *ir.Block) *ir.Block {
	runs := runsOf(b.Stmts, r.jumps, hasSpread)
	b.Stmts = nil
	for _, run := range runs {
		if !run.closed {
			b.Add(r.flattenOpen(run.Stmts[0])...)
			continue
		}
		for _, v := range undeclareAll(run.Block) {
			b.Add(r.declare(v)...)
		}
		if len(run.Stmts) == 1 {
			b.Add(r.leaf(run.Stmts[0]))
		} else if run.Stmts != nil {
			b.Add(r.leaf(run.Block))
		}
	}
	return b
}

func (r *region) leaf(s ir.Stmt) ir.Stmt {
	r.leaves[s] = true
	return s
}

func (r *region) declare(v *ir.Var) []ir.Stmt {
	r.declared.Add(v)
	if !ir.IsScalar(v.Type) {
		r.stored.Add(v)
	}
	if ir.IsRunTimeSized(v.Type) {
		return []ir.Stmt{&ir.Decl{Var: v}}
	}
	return nil
}

func (r *region) flattenOpen(s ir.Stmt) []ir.Stmt {
	switch s := s.(type) {
	case *ir.Block:
		return r.flatten(s).Stmts
	case *ir.Decl:
		return r.declare(s.Var)
	case *ir.For:
		if ir.IsSpread(s) {
			return r.flattenSpread(s)
		} else if s.Declares {
			r.declare(s.Var)
		}
		return r.flattenOpen(s.AsWhile())
	}
	for _, block := range ir.Blocks(s) {
		r.flatten(block)
	}
	return []ir.Stmt{s}
}

func (r *region) flattenSpread(loop *ir.For) []ir.Stmt {
	before := ir.NewBlock()
	after := ir.NewBlock()
	if loop.Plan.Redundant != nil {
		r.makeGangs(before, loop)
	}
	s := r.newSpread(loop)
	r.spreads[loop] = s
	keepsIndex := func(level *ir.For) bool { return slices.ContainsFunc(loop.Plan.Last, isLast(level.Var)) }
	if slices.ContainsFunc(s.nest, keepsIndex) {
		axes, _ := lower.Measure(before, s.nest)
		finalIndices(after, loop.Plan, axes)
	}
	var both *ir.If
	if loop.Plan.Condition != nil {
		both = lower.KeepPlainVersion(loop)
		ir.CountJumps(both.Else, r.jumps)
		r.flatten(both.Else)
	}
	stmts := slices.Concat(r.flatten(before).Stmts, []ir.Stmt{loop}, r.flatten(after).Stmts)
	if both != nil {
		both.Then.Stmts = stmts
		return []ir.Stmt{both}
	}
	return stmts
}

func isLast(v *ir.Var) func(ir.LastValue) bool {
	return func(last ir.LastValue) bool { return last.Var == v }
}

// classify finds the resident variables: those that device code assigns, or that depend on such.
func (r *region) classify(code *ir.Block) {
	var leaves []ir.Stmt
	assignments := map[*ir.Var]int{}
	ir.Walk(code, func(s ir.Stmt) bool {
		if r.leaves[s] {
			leaves = append(leaves, s)
		} else if ir.IsSpread(s) {
			for _, v := range r.spreads[s.(*ir.For)].delivered() {
				assignments[v] += 2
				r.makeResident(v)
			}
		}
		return !r.leaves[s] && !ir.IsSpread(s)
	})
	for _, s := range leaves {
		for _, v := range ir.Assigned(s).List {
			assignments[v]++
		}
	}
	for settled := false; !settled; {
		before := len(r.resident.List)
		for _, s := range leaves {
			if !r.runsOnHost(s) {
				r.makeResident(ir.Assigned(s).List...)
			}
		}
		settled = len(r.resident.List) == before
	}
	for _, s := range leaves {
		if store, ok := s.(*ir.Assign); ok {
			to := ir.VarOf(store.Target)
			from := ir.VarOf(store.Value)
			isOnlyACopy := r.resident.Has(to) && r.declared.Has(to) && assignments[to] == 1
			if isOnlyACopy && r.exclusive.Has(from) && assignments[from] == 0 {
				r.homes[to] = from
			}
		}
	}
}

func (r *region) makeResident(vars ...*ir.Var) {
	for _, v := range vars {
		if (r.declared.Has(v) || r.parameters.Has(v)) && !r.stored.Has(v) {
			r.resident.Add(v)
		}
	}
}

// isDevices reports whether only the device can read a place.
func (r *region) isDevices(place ir.Expr) bool {
	v := ir.VarOf(ir.Outermost(place))
	return v == nil || !ir.IsScalar(v.Type) || v.Storage == ir.Static || r.stored.Has(v) || r.resident.Has(v)
}

// onHost reports whether the launcher can evaluate e.
func (r *region) onHost(e ir.Expr) bool {
	return !anyLoad(e, r.isDevices) && !ir.Contains(e, func(e ir.Expr) bool {
		v := ir.VarOf(e)
		isStatic := v != nil && v.Storage == ir.Static
		return isStatic || ir.IsRowTest(e) || slices.ContainsFunc(ir.ShapeVars(e.Type()), r.resident.Has)
	})
}

func (r *region) runsOnHost(code ir.Stmt) bool {
	return !anyStmt(code, func(s ir.Stmt) bool {
		needsDevice := false
		switch s := s.(type) {
		case *ir.Call, *ir.Atomic:
			return true
		case *ir.Decl:
			needsDevice = r.isDevices(ir.Use(s.Var))
		case *ir.For:
			needsDevice = r.isDevices(ir.Use(s.Var))
		}
		ir.Slots(s, func(slot *ir.Expr) { needsDevice = needsDevice || !r.onHost(*slot) })
		return needsDevice
	})
}

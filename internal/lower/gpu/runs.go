package gpu

import "gangway/internal/ir"

// run is one or more neighbouring statements. No jump leads into or out of a closed one, so it can be
// moved to a kernel, or left to one thread.
type run struct {
	*ir.Block
	closed bool
}

// runsOf cuts a list into the shortest closed runs that it can, and single statements. No closed run
// has a statement for which apart holds. The map counts all the jumps to each label.
func runsOf(stmts []ir.Stmt, jumps map[*ir.Label]int, apart func(ir.Stmt) bool) []run {
	var runs []run
	for len(stmts) > 0 {
		n := closedLength(stmts, jumps, apart)
		runs = append(runs, run{ir.NewBlock(stmts[:max(n, 1):max(n, 1)]...), n > 0})
		stmts = stmts[max(n, 1):]
	}
	return runs
}

func closedLength(stmts []ir.Stmt, jumps map[*ir.Label]int, apart func(ir.Stmt) bool) int {
	// A label's balance is its jumps so far, less all its jumps once it has been met.
	balance := map[*ir.Label]int{}
	for n, s := range stmts {
		decl, isDecl := s.(*ir.Decl)
		if isDecl && ir.IsRunTimeSized(decl.Var.Type) || ir.Has[*ir.Return](s) || apart(s) {
			break
		}
		ir.CountJumps(s, balance)
		ir.Each(s, func(label *ir.Label) { balance[label] -= jumps[label] })
		for label, count := range balance {
			if count == 0 {
				delete(balance, label)
			}
		}
		if len(balance) == 0 {
			return n + 1
		}
	}
	return 0
}

func jumpsIn(code ir.Stmt) map[*ir.Label]int {
	jumps := map[*ir.Label]int{}
	ir.CountJumps(code, jumps)
	return jumps
}

// undeclare splits a statement that declares a variable for those after it. It returns that variable,
// or nil, and the statement that sets it, if any.
func undeclare(s ir.Stmt) (*ir.Var, ir.Stmt) {
	capture := func(v **ir.Var) (*ir.Var, ir.Stmt) {
		original := *v
		*v = ir.NewTemp(original.Name, original.Type)
		ir.Rename(s, original, *v)
		return original, ir.NewBlock(s, &ir.Assign{Target: ir.Use(original), Value: ir.Use(*v)})
	}
	switch s := s.(type) {
	case *ir.Decl:
		if s.Init == nil {
			return s.Var, nil
		}
		return s.Var, &ir.Assign{Origin: s.Origin, Target: ir.Use(s.Var), Value: s.Init}
	case *ir.Call:
		if s.Result != nil {
			return capture(&s.Result)
		}
	case *ir.Atomic:
		if s.Old != nil {
			return capture(&s.Old)
		}
	}
	return nil, s
}

// undeclareAll applies undeclare to a block's own statements, and returns their variables.
func undeclareAll(b *ir.Block) []*ir.Var {
	var vars []*ir.Var
	stmts := b.Stmts
	b.Stmts = nil
	for _, s := range stmts {
		v, rest := undeclare(s)
		if v != nil {
			vars = append(vars, v)
		}
		if rest != nil {
			b.Add(rest)
		}
	}
	return vars
}

package lower

import (
	"slices"

	"gangway/internal/diag"
	"gangway/internal/front/fortran/fault"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A statement that device code cannot have stops only the run that reaches it:
//
//	if (bad) then                     if (bad) then
//	  sync all                          stop the program: "a.f90:2: the 'sync all' statement is not supported ..."
//	end if                            end if
//
// One that every run of its region would reach is an error. A public routine has a host version, which the CPU devices
// can call instead, so there only GPUs stop.

// trap is such a statement in a routine.
type trap struct {
	*fault.Failure
	// isSure is set if every call reaches it. The statements after it are then not lowered.
	isSure bool
}

// actionOrStop lowers a statement, or else what stops a run there.
func (st *statements) actionOrStop(s syntax.Stmt) *ir.Block {
	r := st.routines.current
	if r != nil && r.surelyStops() {
		return ir.NewBlock()
	}
	isSure := !st.mayBeSkipped
	var code *ir.Block
	failed := st.Attempt(func() { code = st.code.Capture(func() { st.action(s) }) })
	switch {
	case failed == nil:
		return code
	case !failed.MayWait || isSure && (r == nil || r.inline):
		panic(failed)
	case r == nil || r.inline || !isSure && st.endsProgram:
		st.routines.warnOfStop(failed)
	default:
		r.traps = append(r.traps, trap{failed, isSure})
	}
	return ir.NewBlock(ir.Stop(failed.Pos, failed.Message))
}

// armBody lowers statements that run only under a condition.
func (st *statements) armBody(stmts []syntax.Stmt) *ir.Block {
	outer := st.path
	st.mayBeSkipped = true
	st.endsProgram = len(stmts) > 0 && endsProgram(stmts[len(stmts)-1]) && !slices.ContainsFunc(stmts, mayJump)
	body := st.body(stmts)
	st.path = outer
	st.mayBeSkipped = st.mayBeSkipped || slices.ContainsFunc(stmts, mayJump)
	return body
}

// path is what is known of the runs that come to a statement.
type path struct {
	// mayBeSkipped is set unless all that enter the region or routine do, as far as their loops have iterations.
	mayBeSkipped bool
	// endsProgram is set if they go on to a stop statement.
	endsProgram bool
}

func endsProgram(s syntax.Stmt) bool {
	_, stops := s.(*syntax.Stop)
	return stops
}

func mayJump(s syntax.Stmt) (may bool) {
	syntax.EachStmt([]syntax.Stmt{s}, func(s syntax.Stmt) {
		switch s.(type) {
		case *syntax.Leave, *syntax.Return:
			may = true
		default:
			may = may || syntax.JumpsOf(s) != nil
		}
	})
	return may
}

func (ro *routines) warnOfStop(failed *fault.Failure) {
	ro.Log.Add(diag.Diagnostic{Severity: diag.Warning, Pos: failed.Pos,
		Message: failed.Message + "; the program stops if it gets here"})
}

func (r *routine) surelyStops() bool { return len(r.traps) > 0 && r.traps[len(r.traps)-1].isSure }

// settleTraps decides what the calls of a routine do about its traps, and tells the user.
func (ro *routines) settleTraps(r *routine) {
	if r.failed != nil || r.traps == nil {
		return
	}
	signature := ro.Names.SignatureOf(r.unit)
	r.usesHostVersion = hasHostVersion(r.unit) && !isForDevices(signature) &&
		ro.Attempt(func() { ro.externalSignature(signature) }) == nil
	if r.surelyStops() && !r.usesHostVersion {
		r.failed = r.traps[len(r.traps)-1].Failure
		return
	}
	for _, t := range r.traps {
		if !r.usesHostVersion {
			ro.warnOfStop(t.Failure)
			continue
		}
		ro.Log.Add(diag.Diagnostic{Severity: diag.Warning, Pos: t.Pos,
			Message: "regions call the host's version of '" + r.unit.Name + "' on the CPU, and on a GPU the " +
				"program stops if it gets here: " + t.Message})
	}
}

// forkToHostVersion has the entry of a routine with traps leave its work to the host's version, where it can.
func (ro *routines) forkToHostVersion(r *routine) {
	if r.usesHostVersion {
		entry := ro.entryOf(r)
		entry.Body.Stmts = slices.Insert(entry.Body.Stmts, 0, hostVersionOnCPU(entry))
	}
}

// hasHostVersion reports whether the linker can find the code that gfortran makes of a procedure.
func hasHostVersion(u *syntax.Unit) bool {
	if u.Host == nil || u.Host.Kind != syntax.Module {
		return u.Host == nil
	}
	public, stated := u.Host.Public[u.Name]
	return public || !stated && !u.Host.PrivateByDefault
}

// hostVersionOnCPU gives the statement by which a routine's entry hands over to the host's version.
func hostVersionOnCPU(entry *ir.Func) ir.Stmt {
	host := &ir.Func{Name: entry.Name, Symbol: entry.Symbol, Pos: entry.Pos, Type: entry.Type}
	at := ir.Origin{Pos: entry.Pos}
	return &ir.If{Origin: at, Cond: ir.OnCPU(), Then: ir.HandOver(at, entry.Params, host), Else: ir.NewBlock()}
}

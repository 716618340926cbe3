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
//	  open (9, file='dump')             stop the program: "a.f90:2: the 'open' statement is not supported ..."
//	end if                            end if
//
// One that every run of its region would reach is an error. A public routine has a host version, which the CPU devices
// can call instead, so there only GPUs stop.

// actionOrStop lowers a statement, or else what stops a run there.
func (st *statements) actionOrStop(s syntax.Stmt) *ir.Block {
	var code *ir.Block
	failed := st.Attempt(func() { code = st.code.Capture(func() { st.action(s) }) })
	switch {
	case failed == nil:
		return code
	case !failed.MayWait || !st.mayBeSkipped || st.routines.current != nil:
		panic(failed)
	}
	st.routines.warnOfStop(failed)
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
		case *syntax.Goto, *syntax.Leave, *syntax.Return:
			may = true
		}
	})
	return may
}

func (ro *routines) warnOfStop(failed *fault.Failure) {
	ro.Log.Add(diag.Diagnostic{Severity: diag.Warning, Pos: failed.Pos,
		Message: failed.Message + "; the program stops if it gets here"})
}

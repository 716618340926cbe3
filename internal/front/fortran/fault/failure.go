package fault

import (
	"fmt"

	"gangway/internal/diag"
)

// Failure unwinds the lowering of something that cannot be lowered.
type Failure struct {
	Pos     diag.Pos
	Message string
	// Unsupported is set when the fault is no fault in Fortran.
	Unsupported bool
	// MayWait is set when it need only stop a run that reaches the statement.
	MayWait bool
}

// Fail reports what gfortran should reject too, and may explain better.
func (cu *Cursor) Fail(format string, args ...any) {
	panic(&Failure{cu.Pos, fmt.Sprintf(format, args...), false, false})
}

// Refuse reports valid Fortran that device code cannot have.
func (cu *Cursor) Refuse(format string, args ...any) {
	panic(&Failure{cu.Pos, fmt.Sprintf(format, args...) + " is not supported in device code", true, true})
}

// Forbid reports valid Fortran that OpenACC does not allow.
func (cu *Cursor) Forbid(message string) { panic(&Failure{cu.Pos, message, true, false}) }

// Attempt runs a rule. If that fails, it goes back to the place where the rule started, and gives the failure.
func (cu *Cursor) Attempt(rule func()) *Failure {
	mark := cu.save()
	failed := diag.Catch[Failure](rule)
	if failed != nil {
		cu.restore(mark)
	}
	cu.depth = mark
	return failed
}

// Try runs a rule, and reports any failure.
func (cu *Cursor) Try(rule func()) bool {
	failed := cu.Attempt(rule)
	if failed != nil {
		cu.Log.Add(diag.Diagnostic{
			Severity:   diag.Error,
			Pos:        failed.Pos,
			Message:    failed.Message,
			InLanguage: !failed.Unsupported,
		})
	}
	return failed == nil
}

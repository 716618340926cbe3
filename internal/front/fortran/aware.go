package fortran

import (
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
)

// mayMeetDevice reports whether a file's calls may lead to directives, from what the file itself says. Its modules
// pass that on to their users.
func (p *parser) mayMeetDevice() bool {
	meets := len(p.file.Directives) > 0
	eachUnit(p.file.Units, func(u *syntax.Unit) {
		meets = meets || slices.ContainsFunc(u.Uses, func(use *syntax.Use) bool { return use.Module == "openacc" })
		// The body, wherever it is, would get a copy of almost every array.
		meets = meets || u.IsInterface && !u.Pure && !u.BindC && slices.ContainsFunc(u.Dummies, isContiguousDummy)
		eachStmt(u.Body, func(s syntax.Stmt) {
			call, ok := s.(*syntax.Call)
			meets = meets || ok && isAttachRoutine(call.Callee)
		})
	})
	return meets
}

func isContiguousDummy(e *syntax.Entity) bool {
	return e != nil && e.Attributes&(syntax.Contiguous|syntax.Pointer) == syntax.Contiguous
}

func isAttachRoutine(callee syntax.Expr) bool {
	name, ok := callee.(*syntax.Name)
	return ok && (strings.HasPrefix(name.Name, "acc_attach") || strings.HasPrefix(name.Name, "acc_detach"))
}

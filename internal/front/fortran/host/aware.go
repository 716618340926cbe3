package host

import (
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
)

// MayMeetDevice reports whether a file's calls may lead to directives, from what the file itself says. Its modules
// pass that on to their users.
func MayMeetDevice(file *syntax.File) bool {
	meets := len(file.Directives) > 0
	syntax.EachUnit(file.Units, func(u *syntax.Unit) {
		meets = meets || slices.ContainsFunc(u.Uses, func(use *syntax.Use) bool { return use.Module == "openacc" })
		// The body, wherever it is, would get a copy of almost every array.
		mayHaveDirectives := u.IsInterface && !u.Pure && !u.BindC
		meets = meets || mayHaveDirectives && slices.ContainsFunc(u.Dummies, isContiguousDummy)
		syntax.EachStmt(u.Body, func(s syntax.Stmt) {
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

package host

import (
	"slices"

	"gangway/internal/front/fortran/hostcall"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
)

// passObjectsToAPI lets OpenACC's routines take data of a type that has bindings:
//
//	call acc_copyin(grid)      use gangway_host, only: gw_storage
//	                           call acc_copyin(gw_storage(grid))
func (wk *walker) passObjectsToAPI(s syntax.Stmt) {
	if call, ok := s.(*syntax.Call); ok && isAttachRoutine(call.Callee) {
		return
	}
	for _, object := range wk.resolver.ObjectsForAPI(hostExprs(s), s) {
		from := object.Value.Position().Offset
		tokens := wk.File.Tokens(syntax.Span{From: from, To: s.Head().End.To})
		wk.editor.InsertWithin(from, hostcall.StorageOf+"(")
		wk.editor.InsertWithin(tokens[endOfArgument(tokens, 0)].Pos.Offset, ")")

		if u := sema.ProcedureOf(wk.Names.Scope); !slices.Contains(wk.storageUsers, u) {
			wk.storageUsers = append(wk.storageUsers, u)
			wk.editor.Insert(u.Head.To, splice.Lines("use gangway_host, only: "+hostcall.StorageOf))
		}
	}
}

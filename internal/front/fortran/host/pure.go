package host

import (
	"gangway/internal/directive"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
)

// notePureDirectives records whether a pure procedure has a directive that calls the runtime. Only then do the calls
// of pure procedures need watching, here or in the users of this file's modules.
func (wk *walker) notePureDirectives(u *syntax.Unit) {
	syntax.EachStmt(u.Body, func(s syntax.Stmt) {
		kind, _ := syntax.DirectiveKind(s)
		usesData := kind.Construct() != "" || kind == directive.Data || kind == directive.Update
		usesData = usesData || wk.Options.Concurrent == sema.ConcurrentOnDevice && wk.mayImplyRegion(s)
		if usesData && wk.Names.SignatureOf(u).Pure {
			wk.Side.PureDevice = true
		}
	})
}

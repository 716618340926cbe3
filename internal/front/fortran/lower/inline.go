package lower

import (
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
	"gangway/internal/opt/inline"
)

// A routine's internal procedure that uses the routine's variables is lowered anew in place of each call, and so
// is a procedure that uses a pointer which its caller has pointed.

// maxInlined bounds those calls in a file, since each may hold more.
const maxInlined = 10000

// isInside reports whether the code is that of a procedure, or has taken the place of a call there.
func (lo *locals) isInside(u *syntax.Unit) bool {
	for f := lo.frames; f != nil; f = f.outer {
		if f.unit == u {
			return true
		}
	}
	return false
}

// lowerInline lowers a procedure for one call, which may be known to pass some procedures to its dummies.
func (ro *routines) lowerInline(u *syntax.Unit, known map[*syntax.Entity]*syntax.Entity) *routine {
	ro.inlined++
	if ro.locals.isInside(u) || ro.inlined > maxInlined {
		ro.Refuse("calling '%s', which uses its caller's variables, recursively or over %d times", u.Name, maxInlined)
	}
	r := &routine{unit: u, result: ro.Names.SignatureOf(u).Result, end: newTarget("end"), inline: true, known: known}
	frames := ro.locals.frames
	pointers := ro.locals.ownPointers
	loops := ro.stmts.loops
	ro.enterRoutine(r, func() {
		ro.locals.frames = frames
		ro.locals.ownPointers = pointers
		ro.stmts.loops = loops
		ro.Names.In(ro.Names.Scope, func() { ro.lowerBody(r) })
	})
	return r
}

// inlineCall emits the body of a call's function in its place.
func (ro *routines) inlineCall(call *ir.Call) {
	for _, param := range call.Func.Params {
		param.Quals = 0 // the procedure may reach the same data through its caller's variables
	}
	ro.code.Block.Add(inline.Call(call, call.Func.Body)...)
}

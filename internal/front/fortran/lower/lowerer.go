// Package lower turns device code into IR: the bodies of regions, and the procedures that those call.
//
// Package host calls a [Lowerer] for each region. The work passes among these parts, each with its own state:
//
//	statements   statements, constructs, and the directives among them (statement.go, loop.go, directive.go)
//	expressions  expressions, each of which gives a sema.Value (expr.go, section.go, constructor.go)
//	calls        which procedure a call means (call.go, binding.go, operator.go), and its arguments (pass.go);
//	             calls that choose at run time (dispatch.go, callable.go)
//	routines     the bodies of procedures (routine.go), and calls between files (link.go, export.go, enrol.go)
//	locals       the variables and pointers of device code (local.go, saved.go, pointer.go)
//	output       print, write and stop (output.go)
//	clauses      the arguments of directives (clause.go)
//
// A routine is lowered when a call first reaches it. What device code cannot have is refused through the source's
// fault.Cursor: in a region each statement reports its own fault, and a routine fails as a whole.
package lower

import (
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/fault"
	"gangway/internal/front/fortran/hoist"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/intrinsic"
	"gangway/internal/front/fortran/rehearsal"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A Lowerer turns one source's device code into IR.
type Lowerer struct {
	stmts    *statements
	routines *routines
	clauses  *clauses
}

// New gives a Lowerer for a source, and makes it the source's Evaluator.
func New(source *sema.Source, code *build.Builder, hostVars *hostvar.Table, hoister *hoist.Hoister,
	rehearser *rehearsal.Rehearser) *Lowerer {
	// The language is recursive, so the parts know each other.
	ex := &expressions{Source: source, code: code, hostVars: hostVars, hoister: hoister}
	lo := &locals{Source: source, code: code, hostVars: hostVars, exprs: ex}
	ou := &output{Source: source, code: code, exprs: ex}
	ro := &routines{Source: source, code: code, hostVars: hostVars, locals: lo}
	ca := &calls{
		Source: source, code: code, hostVars: hostVars, intrinsics: intrinsic.New(source, code, hostVars),
		exprs: ex, locals: lo, routines: ro, output: ou,
	}
	cl := &clauses{
		Source: source, code: code, hostVars: hostVars, hoister: hoister,
		exprs: ex, locals: lo, routines: ro,
	}
	st := &statements{
		Source: source, code: code, hostVars: hostVars, hoister: hoister, rehearser: rehearser,
		exprs: ex, locals: lo, calls: ca, routines: ro, output: ou, clauses: cl,
	}
	ex.locals = lo
	ex.calls = ca
	lo.routines = ro
	ro.calls = ca
	ro.stmts = st
	ca.stmts = st

	ex.parameters = map[*syntax.Entity]*sema.Value{}
	ro.lowered = map[*syntax.Unit]*routine{}
	ro.bindings = map[string]*sema.Callee{}
	ro.namedOnDevice = map[*syntax.Entity]bool{}
	ro.linkedFuncs = map[string]*ir.Func{}
	st.placed = map[*ir.Label]bool{}
	st.outlined = map[string]string{}

	fault.Track(source.Cursor, &ex.assigning)
	fault.Track(source.Cursor, &lo.frames)
	fault.Track(source.Cursor, &lo.ownPointers)
	fault.Track(source.Cursor, &ro.current)
	fault.Track(source.Cursor, &st.enclosing)
	source.Evaluator = evaluator{ex}
	return &Lowerer{stmts: st, routines: ro, clauses: cl}
}

// ParseDirective reads a directive in the current scope. It returns nil if the directive's name is wrong.
func (l *Lowerer) ParseDirective(d *syntax.Directive) *Pragma { return l.clauses.parseDirective(d) }

// AtomicBody gives the assignments of an atomic construct, from the statements after its directive.
func (l *Lowerer) AtomicBody(g *Pragma, rest []syntax.Stmt) []syntax.Stmt {
	return l.clauses.atomicBody(g, rest)
}

// Region gives the current region its clauses and its body, which for a combined construct is one loop.
func (l *Lowerer) Region(g *Pragma, body []syntax.Stmt, isCombined bool, host Surroundings) {
	l.stmts.lowerRegion(g, body, isCombined, host)
}

// Export lowers a procedure that has a routine directive, and makes it callable from other files.
func (l *Lowerer) Export(u *syntax.Unit) { l.routines.exportRoutine(u) }

// Enrol lets other files call the routines that this one binds to its types, passes as arguments or points at.
func (l *Lowerer) Enrol() { l.routines.enrolFamilies() }

// HostStatements lists the subroutines that the host's source must have for device code to call.
func (l *Lowerer) HostStatements() []HostStatement { return l.stmts.hostStatements }

// evaluator implements sema.Evaluator.
type evaluator struct{ exprs *expressions }

func (ev evaluator) Evaluate(e syntax.Expr) *sema.Value { return ev.exprs.evaluate(e) }

func (ev evaluator) EvaluateScalar(e syntax.Expr) (v *sema.Value) {
	ev.exprs.hostVars.Aside(func() { v = ev.exprs.scalarOf(e) })
	return v
}

func (evaluator) HasIntrinsic(name string) bool {
	_, known := intrinsic.Function(name)
	return known
}

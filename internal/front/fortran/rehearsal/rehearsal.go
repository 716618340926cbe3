// Package rehearsal has the host allocate, ahead of a region, what the region's assignments would.
//
// An assignment to a whole allocatable variable allocates it, unless it has the shape of the right side already.
// Device code cannot allocate, so the host rehearses the region first: it follows the conditions that it can
// evaluate, and allocates for each assignment that it reaches.
//
//	!$acc kernels          if (wanted) then
//	if (wanted) then         if (b has not the shape of a) allocate(b(size(a)))
//	  b = 2 * a            end if
//	end if                 ... the region
//
// That is right only if the region has not used the variable by then, and the values that the host has read are
// the device's too. Where the host cannot be sure, the kernel tests the shape, and stops if it is wrong.
//
// A [Rehearser] makes a [Plan] from the region's syntax. As each assignment is lowered, AllocateFor fills in its part.
// Around then gives the host code.
package rehearsal

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/hostcall"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
)

// A Rehearser plans the rehearsals of one region after another.
type Rehearser struct {
	*sema.Source
	code     *build.Builder
	hostVars *hostvar.Table
	resolver *hostcall.Resolver
	// current is that of the latest region, or nil if that allocates nothing.
	current *Plan
}

// New gives a Rehearser for a source.
func New(source *sema.Source, code *build.Builder, hostVars *hostvar.Table, resolver *hostcall.Resolver) *Rehearser {
	return &Rehearser{Source: source, code: code, hostVars: hostVars, resolver: resolver}
}

// Plan is what the host does ahead of one region.
type Plan struct {
	site *hostvar.Naming
	// steps give its statements, once the region has been lowered.
	steps []func() []string
	// reached holds the assignments that it reaches, and targets their different left sides.
	reached map[*syntax.Assign]*reallocation
	targets []syntax.Expr
	// changed holds the designators that the region assigns, with no subscripts.
	changed []string
	// calls and aliases are set if the region calls a procedure, or assigns what may have another name.
	calls, aliases bool
	// values counts the words that hold what the host has computed, and after is the code that follows the region.
	values int
	after  []string
}

// route is how the host gets to a statement.
type route struct {
	// inputs are the scalars that it has read on the way.
	inputs []string
	// chosen is set if that was by a condition, and hidden holds the names that the region has bound.
	chosen bool
	hidden map[string]bool
}

type reallocation struct {
	route
	code []string
}

// Rehearse plans for a region that is about to be lowered. It gives nil if no assignment there can allocate.
func (rh *Rehearser) Rehearse(body []syntax.Stmt) *Plan {
	r := &Plan{site: rh.hostVars.Naming, reached: map[*syntax.Assign]*reallocation{}}
	syntax.EachStmt(body, func(s syntax.Stmt) {
		assignment, ok := s.(*syntax.Assign)
		if ok && rh.mayAllocate(assignment) && r.numberOf(assignment.Target) == 0 {
			r.targets = append(r.targets, assignment.Target)
		}
	})
	rh.current = nil
	if r.targets == nil {
		return nil
	}
	syntax.EachStmt(body, func(s syntax.Stmt) { rh.noteChanges(r, s) })
	rh.rehearseAll(r, body, route{})
	rh.current = r
	return r
}

// mayAllocate reports whether the target of an assignment is allocatable, and its shape is not the right side's by
// the rules of the language, as it is in b = a + b.
func (rh *Rehearser) mayAllocate(s *syntax.Assign) (may bool) {
	if s.Pointer || rh.Options.NoReallocation || isOperand(s.Target, s.Value) {
		return false
	}
	rh.Attempt(func() {
		switch target := s.Target.(type) {
		case *syntax.Name:
			e := rh.Names.Lookup(target.Name).Entity
			may = e != nil && e.Has(syntax.Allocatable)
		case *syntax.Component:
			if parent := rh.Types.DeclaredType(target.X).Derived; parent != nil && parent.Find(target.Name) != nil {
				path := parent.Find(target.Name)
				may = path[len(path)-1].Has(syntax.Allocatable)
			}
		}
	})
	return may
}

func isOperand(x, whole syntax.Expr) bool {
	isDefined := func(op string) bool {
		return op[0] == '.' && !slices.Contains([]string{".not.", ".and.", ".or.", ".eqv.", ".neqv."}, op)
	}
	switch whole := whole.(type) {
	case *syntax.Paren:
		return isOperand(x, whole.X)
	case *syntax.Unary:
		return !isDefined(whole.Op) && isOperand(x, whole.X)
	case *syntax.Binary:
		return !isDefined(whole.Op) && (isOperand(x, whole.X) || isOperand(x, whole.Y))
	}
	return syntax.RootName(whole) != "" && syntax.Format(whole) == syntax.Format(x)
}

func (r *Plan) add(code ...string) { r.steps = append(r.steps, splice.Lines(code...)) }

// rehearseAll returns false once a jump may have been taken, after which the host cannot follow.
func (rh *Rehearser) rehearseAll(r *Plan, stmts []syntax.Stmt, way route) bool {
	for i, s := range stmts {
		if _, isDirective := s.(*syntax.Directive); !isDirective && !rh.rehearseOne(r, s, way) {
			syntax.EachStmt(stmts[i:], func(s syntax.Stmt) { rh.noteUses(r, s, nil) })
			return false
		}
	}
	return true
}

func (rh *Rehearser) rehearseOne(r *Plan, s syntax.Stmt, way route) bool {
	assignment, ok := s.(*syntax.Assign)
	if ok && rh.mayAllocate(assignment) && !way.hidden[syntax.RootName(assignment.Target)] {
		rh.noteUses(r, s, assignment)
		own := &reallocation{route: way}
		r.reached[assignment] = own
		r.steps = append(r.steps, func() []string { return own.code })
		rh.noteUse(r, assignment.Target)
		return true
	}
	rh.noteUses(r, s, nil)
	inputs, known := rh.readsOnHost(r, s, way)
	inner := route{inputs: slices.Concat(way.inputs, inputs), chosen: way.chosen, hidden: way.hidden}
	switch s := s.(type) {
	case *syntax.Leave, *syntax.Goto:
		return false
	case *syntax.Associate:
		for _, a := range s.Associations {
			way = way.hiding(a.Name)
		}
		return rh.rehearseAll(r, s.Body, way)
	case *syntax.Block:
		for name := range s.Unit.Entities {
			way = way.hiding(name)
		}
		if s.Unit.Uses == nil {
			return rh.rehearseAll(r, s.Unit.Body, way)
		}
	case *syntax.If:
		if known {
			return rh.rehearseArms(r, s.Arms, inner, "end if", func(i int, arm syntax.Arm) string {
				if arm.Cond == nil {
					return "else"
				}
				return strings.Repeat("else ", min(i, 1)) + "if (" + syntax.Format(arm.Cond) + ") then"
			})
		}
	case *syntax.Select:
		if known {
			r.add("select case (" + syntax.Format(s.X) + ")")
			return rh.rehearseArms(r, s.Arms, inner, "end select", func(_ int, arm syntax.Arm) string {
				return caseStatement(arm)
			})
		}
	case *syntax.Do:
		if known && s.Control != nil {
			rh.rehearseLoop(r, s, inner, inputs)
			return !jumpsOut(s)
		}
	}
	syntax.EachStmt([]syntax.Stmt{s}, func(s syntax.Stmt) { rh.noteUses(r, s, nil) })
	return !jumpsOut(s)
}

func (way route) hiding(name string) route {
	hidden := map[string]bool{name: true}
	for other := range way.hidden {
		hidden[other] = true
	}
	way.hidden = hidden
	return way
}

func caseStatement(arm syntax.Arm) string {
	if arm.Cases == nil {
		return "case default"
	}
	var cases []string
	for _, c := range arm.Cases {
		cases = append(cases, syntax.Format(c))
	}
	return "case (" + strings.Join(cases, ", ") + ")"
}

func (rh *Rehearser) rehearseArms(r *Plan, arms []syntax.Arm, way route, end string,
	head func(int, syntax.Arm) string) bool {
	way.chosen = true
	follows := true
	for i, arm := range arms {
		r.add(head(i, arm))
		follows = rh.rehearseAll(r, arm.Body, way) && follows
	}
	r.add(end)
	return follows
}

// rehearseLoop goes through a loop once, unless it is sure to be empty.
func (rh *Rehearser) rehearseLoop(r *Plan, s *syntax.Do, way route, inputs []string) {
	c := s.Control
	step := "1"
	if c.Step != nil {
		step = syntax.Format(c.Step)
	}
	span := fmt.Sprintf("gw_int(%s,8) - (%s)", syntax.Format(c.End), syntax.Format(c.Start))
	r.add(fmt.Sprintf("gw_go = (%s + (%s)) / (%[2]s) > 0", span, step))
	for _, input := range inputs {
		r.add("if (.not. gw_go) gw_go = .not. " + splice.IsCurrent(input))
	}
	r.add("if (gw_go) then")
	rh.rehearseAll(r, s.Body, way)
	r.add("end if")
}

// jumpsOut reports whether a statement may go anywhere but to the next.
func jumpsOut(s syntax.Stmt) (jumps bool) {
	_, isLoop := s.(*syntax.Do)
	syntax.EachStmt([]syntax.Stmt{s}, func(inner syntax.Stmt) {
		leave, leaves := inner.(*syntax.Leave)
		goes := syntax.JumpsOf(inner) != nil
		namesAnother := leaves && leave.Construct != "" && leave.Construct != s.Head().Name
		jumps = jumps || goes || leaves && !isLoop || namesAnother
	})
	return jumps
}

// Around puts a rehearsal around the code that runs its region.
func (r *Plan) Around(region []string) []string {
	if r == nil {
		return region
	}
	needed := false
	for _, own := range r.reached {
		needed = needed || own.code != nil
	}
	if !needed {
		return region
	}
	code := []string{
		fmt.Sprintf("logical :: gw_go, gw_called, gw_used(%d), gw_shared(%[1]d), gw_lent(%[1]d)", len(r.targets)),
		fmt.Sprintf("integer(8) :: gw_v(%d,2), gw_t(%d)", splice.WatchWords, r.values),
		"gw_shared = .false.", "gw_called = .false.", "gw_used = .false.", "gw_lent = .false.", "gw_t = 0",
	}
	for _, step := range r.steps {
		code = append(code, step()...)
	}
	return splice.InBlock(slices.Concat(code, region, r.after)...)
}

package fortran

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
)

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

// rehearsal is what the host does ahead of one region.
type rehearsal struct {
	site *hostSite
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

// rehearse plans for a region that is about to be lowered. It gives nil if no assignment there can allocate.
func (p *parser) rehearse(body []syntax.Stmt) *rehearsal {
	r := &rehearsal{site: p.site, reached: map[*syntax.Assign]*reallocation{}}
	eachStmt(body, func(s syntax.Stmt) {
		if assignment, ok := s.(*syntax.Assign); ok && p.mayAllocate(assignment) && r.numberOf(assignment.Target) == 0 {
			r.targets = append(r.targets, assignment.Target)
		}
	})
	if r.targets == nil {
		return nil
	}
	eachStmt(body, func(s syntax.Stmt) { p.noteChanges(r, s) })
	p.rehearseAll(r, body, route{})
	return r
}

// mayAllocate reports whether the target of an assignment is allocatable, and its shape is not the right side's by
// the rules of the language, as it is in b = a + b.
func (p *parser) mayAllocate(s *syntax.Assign) (may bool) {
	if s.Pointer || p.options.NoReallocation || isOperand(s.Target, s.Value) {
		return false
	}
	p.attempt(func() {
		switch target := s.Target.(type) {
		case *syntax.Name:
			e := p.lookup(target.Name).entity
			may = e != nil && e.Attributes&syntax.Allocatable != 0
		case *syntax.Component:
			if parent := p.declaredType(target.X).derived; parent != nil && parent.find(target.Name) != nil {
				path := parent.find(target.Name)
				may = path[len(path)-1].Attributes&syntax.Allocatable != 0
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
	return rootName(whole) != "" && syntax.Format(whole) == syntax.Format(x)
}

func (r *rehearsal) add(code ...string) { r.steps = append(r.steps, lines(code...)) }

// rehearseAll returns false once a jump may have been taken, after which the host cannot follow.
func (p *parser) rehearseAll(r *rehearsal, stmts []syntax.Stmt, way route) bool {
	for i, s := range stmts {
		if _, isDirective := s.(*syntax.Directive); !isDirective && !p.rehearseOne(r, s, way) {
			eachStmt(stmts[i:], func(s syntax.Stmt) { p.noteUses(r, s, nil) })
			return false
		}
	}
	return true
}

func (p *parser) rehearseOne(r *rehearsal, s syntax.Stmt, way route) bool {
	assignment, ok := s.(*syntax.Assign)
	if ok && p.mayAllocate(assignment) && !way.hidden[rootName(assignment.Target)] {
		p.noteUses(r, s, assignment)
		own := &reallocation{route: way}
		r.reached[assignment] = own
		r.steps = append(r.steps, func() []string { return own.code })
		p.noteUse(r, assignment.Target)
		return true
	}
	p.noteUses(r, s, nil)
	inputs, known := p.readsOnHost(r, s, way)
	inner := route{inputs: slices.Concat(way.inputs, inputs), chosen: way.chosen, hidden: way.hidden}
	switch s := s.(type) {
	case *syntax.Leave, *syntax.Goto:
		return false
	case *syntax.Associate:
		for _, a := range s.Associations {
			way = way.hiding(a.Name)
		}
		return p.rehearseAll(r, s.Body, way)
	case *syntax.Block:
		for name := range s.Unit.Entities {
			way = way.hiding(name)
		}
		if s.Unit.Uses == nil {
			return p.rehearseAll(r, s.Unit.Body, way)
		}
	case *syntax.If:
		if known {
			return p.rehearseArms(r, s.Arms, inner, "end if", func(i int, arm syntax.Arm) string {
				if arm.Cond == nil {
					return "else"
				}
				return strings.Repeat("else ", min(i, 1)) + "if (" + syntax.Format(arm.Cond) + ") then"
			})
		}
	case *syntax.Select:
		if known {
			r.add("select case (" + syntax.Format(s.X) + ")")
			return p.rehearseArms(r, s.Arms, inner, "end select", func(_ int, arm syntax.Arm) string {
				return caseStatement(arm)
			})
		}
	case *syntax.Do:
		if known && s.Control != nil {
			p.rehearseLoop(r, s, inner, inputs)
			return !jumpsOut(s)
		}
	}
	eachStmt([]syntax.Stmt{s}, func(s syntax.Stmt) { p.noteUses(r, s, nil) })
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

func (p *parser) rehearseArms(r *rehearsal, arms []syntax.Arm, way route, end string,
	head func(int, syntax.Arm) string) bool {
	way.chosen = true
	follows := true
	for i, arm := range arms {
		r.add(head(i, arm))
		follows = p.rehearseAll(r, arm.Body, way) && follows
	}
	r.add(end)
	return follows
}

// rehearseLoop goes through a loop once, unless it is sure to be empty.
func (p *parser) rehearseLoop(r *rehearsal, s *syntax.Do, way route, inputs []string) {
	c, step := s.Control, "1"
	if c.Step != nil {
		step = syntax.Format(c.Step)
	}
	span := fmt.Sprintf("gw_int(%s,8) - (%s)", syntax.Format(c.End), syntax.Format(c.Start))
	r.add(fmt.Sprintf("gw_go = (%s + (%s)) / (%[2]s) > 0", span, step))
	for _, input := range inputs {
		r.add("if (.not. gw_go) gw_go = .not. " + isCurrent(input))
	}
	r.add("if (gw_go) then")
	p.rehearseAll(r, s.Body, way)
	r.add("end if")
}

// jumpsOut reports whether a statement may go anywhere but to the next.
func jumpsOut(s syntax.Stmt) (jumps bool) {
	_, isLoop := s.(*syntax.Do)
	eachStmt([]syntax.Stmt{s}, func(inner syntax.Stmt) {
		leave, leaves := inner.(*syntax.Leave)
		_, goes := inner.(*syntax.Goto)
		jumps = jumps || goes || leaves && (!isLoop || leave.Construct != "" && leave.Construct != s.Head().Name)
	})
	return jumps
}

func isCurrent(input string) string {
	return fmt.Sprintf("(gw_is_current(gw_address(%s), gw_storage_size(%[1]s,8)/8) /= 0)", input)
}

// around puts a rehearsal around the code that runs its region.
func (r *rehearsal) around(region []string) []string {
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
		fmt.Sprintf("integer(8) :: gw_v(%d,2), gw_t(%d)", watchWords, r.values),
		"gw_shared = .false.", "gw_called = .false.", "gw_used = .false.", "gw_lent = .false.", "gw_t = 0",
	}
	for _, step := range r.steps {
		code = append(code, step()...)
	}
	return inBlock(slices.Concat(code, region, r.after)...)
}

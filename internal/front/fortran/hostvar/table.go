// Package hostvar describes the host's data to device code and to the runtime.
//
// Device code sees a variable of the host's as a [Variable]: an ir.Var, whose bounds and strides the host passes as
// further integers. Host code computes those from words, which are Fortran expressions made from a [Designator]:
//
//	real :: a(:)    gives the words    gw_address(a), gw_lbound(a,1,8), gw_size(a,1,8), gw_stride(a,1)/4
//
// A word has a placeholder for its variable, since each scope may have its own name for that. The [Naming] of a
// directive supplies the names when the word is spelt. A [Table] also reads the items of data clauses (item.go), and
// says which names may share storage (identity.go).
package hostvar

import (
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/fault"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A Table holds the host's variables that a source's device code and directives have named.
type Table struct {
	*sema.Source
	code *build.Builder
	reader
	regionSurvey

	hostVariables map[variableKey]*Variable
	// ByVar finds one from its variable in the IR.
	ByVar map[*ir.Var]*Variable
	// roots lists the entities that host code names by placeholder, since each scope has its own names.
	roots     []*syntax.Entity
	rootIndex map[*syntax.Entity]int
	// bounds holds the run-time bounds that a unit's explicit-shape arrays have in common.
	bounds map[boundKey]ir.Expr
	// inAreas lists the variables in common blocks and equivalences.
	inAreas []*Variable
	// Subjects describes what each item of a data clause names.
	Subjects map[*ir.Item]subject
}

// reader is the code for which variables are being described.
type reader struct {
	// Naming is that of the current directive, or nil.
	Naming *Naming
	// Region is the compute construct that is being lowered, or nil.
	Region *ir.Region
	// InRoutine is set while a routine is, whose callers pass it nothing of the host's.
	InRoutine bool
	// InParallelLoop is set within a loop whose directive says that its iterations are independent.
	InParallelLoop bool
}

// regionSurvey is what the syntax of the latest region says of its names.
type regionSurvey struct {
	// Assigned holds those that it assigns.
	Assigned map[string]bool
	// Passed holds those that it hands to subroutines.
	Passed map[string]bool
	// Privatized holds those in its private, firstprivate and reduction clauses.
	Privatized map[string]bool
	// Repointed holds the pointers that it points. Rebound has those, and the variables that it allocates or frees.
	Repointed, Rebound map[string]bool
}

// New gives an empty Table.
func New(source *sema.Source, code *build.Builder) *Table {
	hv := &Table{
		Source:        source,
		code:          code,
		hostVariables: map[variableKey]*Variable{},
		ByVar:         map[*ir.Var]*Variable{},
		rootIndex:     map[*syntax.Entity]int{},
		bounds:        map[boundKey]ir.Expr{},
		Subjects:      map[*ir.Item]subject{},
	}
	fault.Track(source.Cursor, &hv.reader)
	return hv
}

// Aside lowers something for its type or its constant value alone. Its statements are thrown away, and no directive
// learns of its names.
func (hv *Table) Aside(rule func()) {
	hv.Restoring(func() {
		hv.Naming = nil
		hv.code.Block = ir.NewBlock()
		rule()
	})
}

// OnHost is aside for something that the host evaluates, so that no component is looked up ahead of a region.
func (hv *Table) OnHost(rule func()) {
	hv.Aside(func() {
		hv.Region = nil
		rule()
	})
}

// SurveyRegion notes the names that a region assigns, or has copies of.
func (hv *Table) SurveyRegion(start *syntax.Directive, body []syntax.Stmt) {
	hv.Assigned = syntax.AssignedIn(body)
	hv.Passed = map[string]bool{}
	syntax.EachStmt(body, func(s syntax.Stmt) {
		if call, ok := s.(*syntax.Call); ok {
			for _, arg := range call.Args {
				hv.Passed[syntax.RootName(arg.Value)] = true
			}
		}
	})
	hv.Privatized = map[string]bool{}
	hv.Repointed = map[string]bool{}
	for _, name := range hv.Variables.PointedIn(body) {
		hv.Repointed[name] = true
	}
	hv.Rebound = map[string]bool{}
	for _, name := range hv.Variables.ReboundIn(body) {
		hv.Rebound[name] = true
	}
	syntax.EachStmt(append([]syntax.Stmt{start}, body...), func(s syntax.Stmt) {
		if s, ok := s.(*syntax.Directive); ok {
			clause := ""
			depth := 0
			for _, t := range s.Tokens {
				depth += syntax.NestingOf(t)
				if depth == 0 {
					clause = t.Text
				} else if clause == "private" || clause == "firstprivate" || clause == "reduction" {
					hv.Privatized[t.Text] = hv.Privatized[t.Text] || depth == 1
				}
			}
		}
	})
}

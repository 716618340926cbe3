// Package sweep makes one pass over the data of several nests that follow each other, so that what one leaves in the
// cache is still there for the next. It works on planned code for the CPU.
//
// Each nest has a loop chosen as its axis, and the axes become one loop. A workspace of which each iteration of that has
// a part to itself is then contracted to a private array:
//
//	for (k...) for (i...) t[k][i] = ...;            for (k...) {
//	for (i...) for (k...) u[k][i] = t[k][i+1];          double t[n];
//	                                                    for (i...) t[i] = ...;
//	                                                    for (i...) u[k][i] = t[i+1];
//	                                                }
//
// With two axes, the private arrays may become those of a vector's lanes. Where a nest reads what an earlier one writes
// in neighbouring iterations, it follows some iterations behind (chunks.go).
package sweep

import (
	"slices"

	"gangway/internal/analysis/depend"
	"gangway/internal/analysis/storage"
	"gangway/internal/ir"
)

// Machine is what a sweep needs to know of the processor and its threads.
type Machine interface {
	// Work estimates the operations in some code, as a Double that can be evaluated ahead of it.
	Work(code *ir.Block) (work ir.Expr, isUneven bool)
	// Operations counts those in some code, with each statement taken once.
	Operations(code *ir.Block) int64
	// Parts gives the number of threads that a loop can keep busy, as a Long. The work may be nil, for any amount.
	Parts(trips, work ir.Expr) ir.Expr
	// CanHaveLanes reports whether nothing keeps a planned loop from supplying the lanes of vectors.
	CanHaveLanes(loop *ir.For) bool
}

// Finder looks for groups in the body of one kernel.
type Finder struct {
	Machine
	Body    *ir.Block
	Context depend.Context
	Storage *storage.Analysis
	// IsWorkspace picks the variables that may be contracted.
	IsWorkspace func(*ir.Var) bool

	// mentions counts the statements of Body that use each variable. It is made when first needed.
	mentions map[*ir.Var]int
}

// Group is some statements that can be swept together.
type Group struct {
	// Source is those statements.
	Source []ir.Stmt
	// Workspaces lists the variables that Write will contract, and Hoped those that were taken for such.
	Workspaces, Hoped []*ir.Var

	*window
	// axes has one course or two, the outer first.
	axes         []*course
	isBanded     bool
	contractions map[*ir.Var]*depend.Contraction
	// tests must all hold, ahead of the group, for it to be right.
	tests []ir.Expr
}

// Refusal says why a nest is not swept with the one before it. It is the zero value if there is nothing to say.
type Refusal struct {
	Earlier, Later *ir.For
	Why            string
}

// mostStages bounds a group, which keeps the time of the search linear in the length of a region.
const mostStages = 32

// Longest gives the best group that starts with the first of some statements, or nil. If mayEnd is not nil, it says how
// many of them a group may have. The refusal is that of the first nest that is left out.
func (f *Finder) Longest(stmts []ir.Stmt, mayEnd func(count int) bool) (*Group, Refusal) {
	// Most neighbours do not suit each other, and two are quick to study.
	w := f.study(stmts, 2)
	if w == nil {
		return nil, Refusal{}
	}
	courses := w.courses(nil)
	if len(w.stages) == 2 && reach(courses) == 2 {
		if longer := f.study(stmts, mostStages); longer != nil {
			w, courses = longer, longer.courses(nil)
		}
	}
	most := reach(courses)
	refusal := w.refusalAfter(most)
	for count := most; count > 0; count-- {
		end := w.stages[count-1].end
		if w.stages[count-1].nests == nil || mayEnd != nil && !mayEnd(end) || !w.hasPromise(courses, count) {
			continue
		}
		g, why := f.group(stmts[:end])
		if g != nil {
			return g, refusal
		} else if why != "" && count > 1 {
			refusal = w.refusal(count-1, why)
		}
	}
	return nil, refusal
}

// group studies just the statements of a group, and settles its form. If it gives nil, it may say why.
func (f *Finder) group(source []ir.Stmt) (_ *Group, whyNot string) {
	w := f.study(source, mostStages)
	if w == nil || w.stages[len(w.stages)-1].end != len(source) {
		return nil, ""
	}
	if v := f.handedOn(w, source); v != nil {
		return nil, "both use '" + v.Name + "', which one of them changes"
	}
	courses := slices.DeleteFunc(w.courses(nil), func(c *course) bool {
		return c.stages < len(w.stages) || !w.gains(c, c.stages)
	})
	slices.SortStableFunc(courses, func(a, b *course) int { return w.depthOf(b) - w.depthOf(a) })
	for _, c := range courses {
		g := &Group{Source: source, window: w, axes: []*course{c}}
		if !g.chooseForm() {
			continue
		}
		if whyNot = g.findTests(); whyNot == "" {
			return g, ""
		}
	}
	return nil, whyNot
}

// Flatten gives the statements of a block, with those of inner blocks that hold nests in place of the blocks.
func Flatten(b *ir.Block) (stmts []ir.Stmt) {
	if slices.ContainsFunc(b.Stmts, func(s ir.Stmt) bool { _, isLabel := s.(*ir.Label); return isLabel }) {
		return slices.Clone(b.Stmts) // a jump may not pass the declaration of an array
	}
	for _, s := range b.Stmts {
		if inner, ok := s.(*ir.Block); ok && FirstNest(inner) != nil {
			stmts = append(stmts, Flatten(inner)...)
		} else {
			stmts = append(stmts, s)
		}
	}
	return stmts
}

// FirstNest gives the first loop in some code that fans out, or nil.
func FirstNest(code ir.Stmt) (first *ir.For) {
	ir.Walk(code, func(s ir.Stmt) bool {
		if first == nil && ir.IsSpread(s) {
			first = s.(*ir.For)
		}
		return first == nil
	})
	return first
}

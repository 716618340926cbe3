package ir

import "slices"

// This file is the verifier's part for loops, with their directives and plans.

func (v *verifier) loop(s *For) {
	v.require(s.Var != nil, "the loop has no index")
	if s.Declares {
		v.declare(s.Var)
		defer delete(v.variables, s.Var)
	}
	v.use(s.Var)
	v.change(s.Var)
	v.require(isIndexType(s.Var.Type), "the index is neither an integer nor a pointer")
	v.require(SameType(v.expr(s.Start), s.Var.Type), "the start has another type than the index")
	v.require(isIndexType(v.expr(s.Limit)), "the limit is neither an integer nor a pointer")
	v.require(s.Cmp.IsComparison() && s.Cmp != Eq, "the loop's test is no comparison that ends it")
	v.long(s.Step, "the step")
	if s.Directive != nil {
		v.directive(s.Directive)
	}
	// A plan that covers no loop is only a lowering's hint for the emitter.
	if s.Plan == nil || s.Plan.Collapse == 0 {
		v.block(s.Body)
		return
	}
	v.require(s.Body != nil, "a block is missing")
	v.plan(s)
	v.countedBody(s)
}

func isIndexType(t Type) bool { return IsInteger(t) || IsPointer(t) }

func (v *verifier) long(e Expr, what string) {
	if v.expr(e) != Long {
		v.failf("%s is not a Long", what)
	}
}

// optionalLongs is long for expressions that may be nil.
func (v *verifier) optionalLongs(what string, exprs ...Expr) {
	for _, e := range exprs {
		if e != nil {
			v.long(e, what)
		}
	}
}

func (v *verifier) directive(d *LoopDirective) {
	schedule := d.Schedules.Default
	v.optionalLongs("a chunk", schedule.Chunk)
	v.optionalLongs("a tile", schedule.Tile...)
	for _, private := range d.Private {
		if v.isPresent(private) {
			v.datum(private)
		}
	}
	for _, r := range d.Reductions {
		if v.isPresent(r.Datum) {
			v.reduction(r)
		}
	}
}

// isPresent reports whether the variables of a clause are in scope. It may name one that the code never uses, and
// that is then neither passed in nor declared. So an absence is a fault only if the variable is declared elsewhere.
func (v *verifier) isPresent(d Datum) bool {
	before := len(v.absent)
	note := func(e Expr) {
		if variable := VarOf(e); variable != nil && !v.isInScope(variable) {
			v.absent = append(v.absent, absence{variable, v.current})
		}
	}
	Inspect(d.Place, note)
	Inspect(d.Count, note)
	return len(v.absent) == before
}

// absence is a variable that a loop's directive names, and that is not in scope there.
type absence struct {
	variable *Var
	loop     Stmt
}

func (v *verifier) absentVariablesAreUndeclared(body *Block) {
	if v.absent == nil {
		return
	}
	declared := Declared(body)
	for _, a := range v.absent {
		v.current = a.loop
		if declared.Has(a.variable) {
			v.failf("%s is out of scope", a.variable.Name)
		}
	}
}

func (v *verifier) datum(d Datum) {
	v.expr(d.Place)
	v.require(IsPlace(d.Place), "a clause names no place")
	v.optionalLongs("a section's length", d.Count)
}

func (v *verifier) reduction(r Reduction) {
	v.datum(r.Datum)
	operators := []Op{Add, Mul, Min, Max, BitAnd, BitOr, BitXor, And, Or, Eq, Ne}
	v.require(slices.Contains(operators, r.Op), "a reduction has no operator that reduces")
}

func (v *verifier) plan(s *For) {
	p := s.Plan
	if p.Condition != nil {
		v.condition(p.Condition)
	}
	v.optionalLongs("a chunk", p.Chunk)
	v.optionalLongs("a number of gangs", p.MaxGangs)
	v.optionalLongs("a number of gangs", p.Redundant...)
	v.optionalLongs("a tile", p.Tile...)
	v.optionalLongs("the traffic", p.Traffic)
	v.require(p.Work == nil || v.expr(p.Work) == Double, "the work is not a Double")
	v.require(p.Redundant == nil || p.Spread, "a loop over redundant gangs is not spread")
	v.require(0 <= p.GangDim && p.GangDim < 3, "a plan has no such dimension of gangs")
	for _, private := range p.Private {
		v.use(private)
	}
	for _, private := range p.FirstPrivate {
		v.use(private)
	}
	for _, last := range p.Last {
		v.use(last.Var)
	}
	for _, r := range p.Reductions {
		v.reduction(r)
	}
	v.collapse(s)
}

// collapse checks that the loops which a plan runs as one are there, and are rectangular.
func (v *verifier) collapse(s *For) {
	p := s.Plan
	v.require(p.Tile == nil || len(p.Tile) == p.Collapse, "a plan has not one tile for each collapsed loop")
	if p.Collapse == 1 {
		return
	}
	nest := s.Nest(p.Collapse)
	v.require(len(nest) == p.Collapse, "a plan collapses more loops than are tightly nested")
	for i, inner := range nest {
		for _, outer := range nest[:i] {
			dependsOnOuter := Mentions(inner.Start, outer.Var) || Mentions(inner.Limit, outer.Var)
			v.require(!dependsOnOuter && !Mentions(inner.Step, outer.Var), "collapsed loops are not rectangular")
		}
	}
}

// countedBody checks the body of a loop with a Plan, which must leave its number of iterations alone.
func (v *verifier) countedBody(s *For) {
	var fixed []*Var
	fix := func(variable *Var) {
		if state := v.variables[variable]; !state.isFixed {
			v.variables[variable] = variableState{inScope: state.inScope, isFixed: true}
			fixed = append(fixed, variable)
		}
	}
	fix(s.Var)
	for _, bound := range [...]Expr{s.Limit, s.Step} {
		Inspect(bound, func(e Expr) {
			if variable := VarOf(e); variable != nil && IsScalar(variable.Type) {
				fix(variable)
			}
		})
	}

	outer := v.counted
	v.counted = s
	v.block(s.Body)
	v.counted = outer

	for _, variable := range fixed {
		v.variables[variable] = variableState{inScope: v.variables[variable].inScope}
	}
}

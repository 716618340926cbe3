package host

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
)

// surroundings implements lower.Surroundings for the region that has some statements.
type surroundings struct {
	*outline
	body []syntax.Stmt
}

// HasNamed leaves out directives.
func (s surroundings) HasNamed(name string) bool {
	return slices.ContainsFunc(s.flow.steps, func(step flowStep) bool {
		return !step.isDirective && (step.assigns == name || slices.Contains(step.reads, name))
	})
}

func (s surroundings) LeavesAlone(e *syntax.Entity) bool {
	u := s.flow.unit
	isLocal := e.Owner == u && u.Result != e && !u.HasEntry && !e.Has(syntax.Dummy|syntax.Target)
	if !isLocal || s.Variables.OutlivesCalls(e) || s.Variables.IsDeclared(e) || slices.Contains(u.Namelisted(), e.Name) {
		return false
	}
	region := syntax.Span{From: s.body[0].Head().Span.From, To: s.body[len(s.body)-1].Head().End.To}
	isAlone := true
	syntax.EachStmt(u.Body, func(other syntax.Stmt) {
		h := other.Head()
		isOutside := h.Span.From < region.From || h.Span.From >= region.To
		_, isLoop := other.(*syntax.Do)
		_, isDirective := other.(*syntax.Directive)
		repeatsRegion := isLoop && h.Span.From < region.From && region.To <= h.End.To || syntax.JumpsOf(other) != nil
		isNamed := slices.Contains(h.Names, e.Name)
		if isOutside && repeatsRegion || isNamed && (isOutside || isDirective) {
			isAlone = false
		}
	})
	return isAlone
}

// warnOfLostPointers warns where host code goes on to use a pointer that the region before it has pointed.
func (ol *outline) warnOfLostPointers(body []syntax.Stmt) {
	for _, name := range ol.Variables.PointedIn(body) {
		e := ol.Names.Lookup(name).Entity
		if e == nil || !e.Has(syntax.Pointer) || ol.hostVars.Privatized[name] {
			continue
		}
		next := firstWithName(ol.flow.unit.Body, name, body[len(body)-1].Head().End.To)
		if next != nil && !definesPointer(next, name) {
			ol.Log.Warnf(next.Head().Pos,
				"'%s' still has the target that the host gave it: a compute construct points only its own copy", name)
		}
	}
}

// firstWithName finds the first statement from an offset on that has a name, unless a compute construct comes first.
func firstWithName(stmts []syntax.Stmt, name string, offset int) (first syntax.Stmt) {
	inHostCode := true
	syntax.EachStmt(stmts, func(s syntax.Stmt) {
		if first != nil || s.Head().Span.From < offset {
			return
		}
		_, isDirective := s.(*syntax.Directive)
		kind, isEnd := syntax.DirectiveKind(s)
		inHostCode = inHostCode && (isEnd || kind.Construct() == "")
		if inHostCode && !isDirective && slices.Contains(s.Head().Names, name) {
			first = s
		}
	})
	return first
}

func definesPointer(s syntax.Stmt, name string) bool {
	other, isOther := s.(*syntax.Other)
	_, allocates := s.(*syntax.Allocate)
	return syntax.PointedBy(s) == name || allocates || isOther && other.Keyword == "nullify"
}

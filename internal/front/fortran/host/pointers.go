package host

import (
	"slices"

	"gangway/internal/front/fortran/syntax"
)

// hostHasNamed reports whether a statement so far, other than a directive, has a name.
func (ol *outline) hostHasNamed(name string) bool {
	return slices.ContainsFunc(ol.flow.steps, func(step flowStep) bool {
		return !step.isDirective && (step.assigns == name || slices.Contains(step.reads, name))
	})
}

// warnOfLostPointers warns where host code goes on to use a pointer that the region before it has pointed.
func (ol *outline) warnOfLostPointers(body []syntax.Stmt) {
	for _, name := range syntax.PointedIn(body) {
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

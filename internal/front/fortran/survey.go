package fortran

import (
	"maps"
	"slices"

	"gangway/internal/front/fortran/syntax"
)

// The functions here tell from the syntax alone what some code may do with a name.

// rootName gives the name at which a designator starts, or "".
func rootName(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return e.Name
	case *syntax.Apply:
		return rootName(e.X)
	case *syntax.Component:
		return rootName(e.X)
	}
	return ""
}

// assignedIn collects the names of the variables that some statements assign, in whole or in part.
func assignedIn(stmts []syntax.Stmt) map[string]bool {
	names := map[string]bool{}
	eachStmt(stmts, func(s syntax.Stmt) {
		switch s := s.(type) {
		case *syntax.Assign:
			names[rootName(s.Target)] = true
		case *syntax.Do:
			if s.Control != nil {
				names[s.Control.Var.Name] = true
			}
		}
	})
	return names
}

// outlivesCalls reports whether other procedures, or later calls, can see a variable.
func (p *parser) outlivesCalls(e *syntax.Entity) bool {
	u := e.Owner
	if p.associated[e] != nil {
		return false
	} else if u == nil || isModule(u) || e.Attributes&syntax.InCommon != 0 {
		return e.Attributes&syntax.Dummy == 0
	}
	saved := u.Kind != syntax.Program && (e.Attributes&syntax.Save != 0 || u.SavesAll || p.options.Static) && e.Attributes&syntax.Dummy == 0
	return saved || p.namedInside(u)[e.Name]
}

// namedInside collects the names that a unit's internal procedures have, but do not declare.
func (p *parser) namedInside(u *syntax.Unit) map[string]bool {
	if p.inside[u] == nil {
		p.inside[u] = map[string]bool{}
		for _, inner := range u.Contains {
			names := maps.Clone(p.mentionedBy(inner))
			addSpecified(names, inner)
			maps.DeleteFunc(names, func(name string, _ bool) bool { return inner.Entities[name] != nil })
			maps.Copy(p.inside[u], names)
		}
	}
	return p.inside[u]
}

// addSpecified adds the names in a unit's bounds, lengths and statement functions.
func addSpecified(names map[string]bool, u *syntax.Unit) {
	for _, e := range u.Entities {
		for _, b := range e.Dims {
			addNames(names, b.Lower, b.Upper)
		}
		if addNames(names, lengthOf(e)); e.Formula != nil {
			addNames(names, e.Formula.Value)
		}
	}
}

func addNames(names map[string]bool, exprs ...syntax.Expr) {
	for _, e := range exprs {
		syntax.Walk(e, func(e syntax.Expr) bool {
			if name, ok := e.(*syntax.Name); ok {
				names[name.Name] = true
			}
			return true
		})
	}
}

// passedBy collects the variables that a unit hands to subroutines, which may put them on the device, or
// that it gives other names.
func (p *parser) passedBy(u *syntax.Unit) map[string]bool {
	if p.passed[u] == nil {
		p.passed[u] = map[string]bool{}
		eachStmt(u.Body, func(s syntax.Stmt) {
			if call, ok := s.(*syntax.Call); ok {
				for _, arg := range call.Args {
					if name, ok := arg.Value.(*syntax.Name); ok {
						p.passed[u][name.Name] = true
					}
				}
			} else if associate, ok := s.(*syntax.Associate); ok {
				for _, a := range associate.Associations {
					p.passed[u][rootName(a.Selector)] = true
				}
			}
		})
	}
	return p.passed[u]
}

// isConfined reports whether a variable is a unit's own, and goes by no other name.
func (p *parser) isConfined(e *syntax.Entity) bool {
	u := e.Owner
	if u == nil || u.Result == e || u.HasEntry || p.associated[e] != nil || e.Attributes&(syntax.Dummy|syntax.Target) != 0 {
		return false
	}
	confined := true
	eachStmt(u.Body, func(s syntax.Stmt) {
		if associate, ok := s.(*syntax.Associate); ok {
			isSelector := func(a syntax.Association) bool { return rootName(a.Selector) == e.Name }
			confined = confined && !slices.ContainsFunc(associate.Associations, isSelector)
		}
	})
	return confined
}

// eachExpr visits the expressions of some statements, and their parts.
func eachExpr(stmts []syntax.Stmt, visit func(syntax.Expr)) {
	eachStmt(stmts, func(s syntax.Stmt) {
		for _, whole := range syntax.Exprs(s) {
			syntax.Walk(whole, func(e syntax.Expr) bool { visit(e); return true })
		}
	})
}

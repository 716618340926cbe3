package fortran

import (
	"cmp"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// hoisted gives an allocatable or pointer component as a variable of its own, if the host can tell which
// one the region means; otherwise nil.
func (p *parser) hoisted(e *syntax.Component) *hostVariable {
	steady := true
	syntax.Walk(e.X, func(part syntax.Expr) bool {
		switch part := part.(type) {
		case *syntax.Name:
			m := p.lookup(part.Name)
			onHost := m.entity != nil && m.value == nil && !isProcedure(m.entity) && p.frameOf(m.entity) == nil
			if part.Name == rootName(e) {
				steady = steady && onHost && m.entity.Attributes&syntax.Parameter == 0 && !p.privatized[part.Name]
			} else {
				steady = steady && onHost && !p.changing[part.Name]
			}
		case *syntax.Range, *syntax.Constructor:
			steady = false
		}
		return steady
	})
	var d hostData
	if !steady || p.attempt(func() { d = p.describe(e) }) != nil || d.component == nil || d.component.opaque {
		return nil
	}
	return p.hostComponent(d.parent, syntax.Format(e), d.component, p.twins[e.Name])
}

// hostComponent gives an allocatable or pointer component as a variable of its own. One that may have a
// twin is taken for a pointer.
func (p *parser) hostComponent(parent designator, name string, c *component, hasTwin bool) *hostVariable {
	isPointer := c.Attributes&syntax.Pointer != 0 || hasTwin
	d := parent.then("%"+c.Name, c.Attributes, c.dataType)
	key := variableKey{of: boundKey{procedureOf(p.scope), d.text}}
	if hasTwin {
		key.form = pointerForm
	}
	if p.hostVariables[key] == nil {
		h := &hostVariable{designator: d, strided: isStrided(c.Entity)}
		indirect := isPointer || c.Dims == nil && c.base != syntax.Derived
		p.describeHost(h, name, c.dataType, make([]dimension, len(c.Dims)), indirect, false)
		if c.Attributes&syntax.Pointer != 0 {
			h.v.Targeting = ir.LeadsToTargets
		}
		if h.v.Pos, h.v.Escapes, p.hostVariables[key] = p.pos, !indirect, h; isPointer {
			p.pointers.Add(h.v)
		} else {
			p.targets.Add(h.v)
		}
	}
	return p.hostVariables[key]
}

// surveyRegion notes the names that a region changes, or has copies of.
func (p *parser) surveyRegion(g *pragma, body []syntax.Stmt) {
	p.changing, p.privatized, p.twins = changedIn(body), map[string]bool{}, p.findTwins(body)
	p.repointed = map[string]bool{}
	for _, name := range pointedFirst(body) {
		p.repointed[name] = true
	}
	eachStmt(append([]syntax.Stmt{g.source}, body...), func(s syntax.Stmt) {
		if s, ok := s.(*syntax.Directive); ok {
			clause, depth := "", 0
			for _, t := range s.Tokens {
				if depth += map[string]int{"(": 1, ")": -1}[t.Text]; depth == 0 {
					clause = t.Text
				} else if clause == "private" || clause == "firstprivate" || clause == "reduction" {
					p.privatized[t.Text] = p.privatized[t.Text] || depth == 1
				}
			}
		}
	})
}

// findTwins collects the components that a region reaches by designators which may turn out to be one,
// as c(old)%x and c(new)%x may.
func (p *parser) findTwins(body []syntax.Stmt) map[string]bool {
	twins, byRoot, anywhere, pointed := map[string]bool{}, map[[2]string]string{}, map[string]string{}, map[string]bool{}
	eachExpr(body, func(e syntax.Expr) {
		c, ok := e.(*syntax.Component)
		if !ok {
			return
		}
		key, text := [2]string{rootName(c), c.Name}, syntax.Format(c.X)
		p.attempt(func() {
			root := p.lookup(key[0]).entity
			pointed[c.Name] = pointed[c.Name] || root != nil && (root.Attributes&syntax.Pointer != 0 || p.associated[root] != nil)
		})
		byRoot[key], anywhere[c.Name] = cmp.Or(byRoot[key], text), cmp.Or(anywhere[c.Name], text)
		twins[c.Name] = twins[c.Name] || byRoot[key] != text && strings.Contains(text, "(") || pointed[c.Name] && anywhere[c.Name] != text
	})
	return twins
}

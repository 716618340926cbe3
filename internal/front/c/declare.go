package c

import (
	"gangway/internal/ir"
)

// declaration is a variable in a declare directive of a function, or of the file if that is nil.
type declaration struct {
	variable *ir.Var
	in       *functionBody
}

// declareDirective opens a data region that lasts to the end of the block, or of the program.
func (p *parser) declareDirective(g *pragma) {
	s, atFile := g.Site(), p.scope == p.file
	var here ir.VarSet
	for _, item := range s.Items {
		p.checkDeclared(item, here.Has(item.Var))
		here.Add(item.Var)
		item.Var.Declared = item.Var.Declared || atFile
	}
	site := p.addSite(s)
	if p.show(g, site); atFile {
		p.host.declares = append(p.host.declares, site)
		return
	}
	separator := ""
	if p.followsLabel(g.token) {
		separator = "; "
	}
	p.host.replacePragma(g.token, func() string { return separator + p.dataText(site) })
}

func (p *parser) checkDeclared(item *ir.Item, repeated bool) {
	v, key := item.Var, declaration{item.Var, p.body}
	isExtern := p.symbolOf[v].extern
	needsScope := item.Action == ir.Copy || item.Action == ir.CopyOut || item.Action == ir.Present
	switch {
	case p.body == nil && needsScope:
		p.log.Errorf(item.Pos, "'%s' is not allowed in a 'declare' at file scope", item.Action)
	case item.Action == ir.Link && p.body != nil && !isExtern:
		p.log.Errorf(item.Pos, "inside a function, '%s' in 'link' must be an extern variable", item.Text)
	case ir.VarOf(item.Place) == nil:
		p.log.Errorf(item.Pos, "'%s' in 'declare' must be a variable, not a part of one", item.Text)
	case repeated:
		p.log.Errorf(item.Pos, "'%s' appears more than once in this 'declare'", v.Name)
	case p.declared[key] && p.body != nil:
		p.log.Warnf(item.Pos, "OpenACC allows '%s' in only one 'declare' of a function; Gangway nests the regions", v.Name)
	case isExtern && needsScope:
		p.log.Warnf(item.Pos, "OpenACC does not allow the extern variable '%s' in 'declare %s'; other compilers may refuse it", v.Name, item.Action)
	case item.Text != v.Name:
		p.log.Remarkf(item.Pos, "OpenACC allows only names in 'declare'; Gangway maps the section")
	}
	p.declared[key] = true
}

func (p *parser) followsLabel(token int) bool { return p.token(token-1).text == ":" }

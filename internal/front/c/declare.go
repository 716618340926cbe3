package c

// declareDirective opens a data region that lasts to the end of the block, or of the program.
func (p *parser) declareDirective(g *pragma) {
	s, atFile := g.Site(), p.scope == p.file
	if p.body == nil {
		g.CheckDeclare(s, nil)
	} else {
		g.CheckDeclare(s, p.body)
	}
	for _, item := range s.Items {
		item.Var.Declared = item.Var.Declared || atFile
	}
	site := p.addSite(s)
	g.Show(s)
	if atFile {
		p.host.declares = append(p.host.declares, site)
		return
	}
	separator := ""
	if p.followsLabel(g.token) {
		separator = "; "
	}
	p.host.replacePragma(g.token, func() string { return separator + p.dataText(site) })
}

func (p *parser) followsLabel(token int) bool { return p.token(token-1).text == ":" }

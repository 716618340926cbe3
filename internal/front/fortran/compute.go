package fortran

import (
	"regexp"
	"slices"

	"gangway/internal/diag"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

func (p *parser) computeConstruct(g *pragma, body []syntax.Stmt, end *syntax.Directive) {
	saved, site := p.context, p.newSite(g)
	p.around = g.Enter(p.around)
	r := p.around.NewRegion(site.Site)
	p.region = r
	p.surveyRegion(g, body)
	site.rehearsal = p.rehearse(body)
	p.bind() // for the copies that its clauses make
	r.Body = p.capture(func() {
		g.Region(r)
		if p.block.Stmts != nil {
			p.forbid("the bounds of a private section on a compute construct must be plain")
		}
		p.withSteadyComponents(func() {
			p.enterBody(body, 0)
			p.withRegionPointers(body, func() {
				if end == nil {
					p.loopConstruct(g, body, new(int))
				} else {
					p.statements(body)
				}
			})
		})
	})
	p.warnOfLostPointers(body)
	p.noteSpares(r)
	p.applyVisible(g, r)
	g.CheckRegion(r)
	p.context = saved
	p.block.Add(&ir.Compute{Origin: ir.Origin{Pos: g.D.Pos}, Region: r})
	p.spliceRegion(site, g.source, body, end)
}

// applyVisible gives a region the clause on each of its variables, of those around it and its own.
func (p *parser) applyVisible(g *pragma, r *ir.Region) {
	defer p.rules.Visible.Restore(p.rules.Visible.Mark())
	g.Show(r.Site)
	named := ir.Free(r.Body)
	for _, reduction := range r.Reductions {
		named.Add(ir.RootOf(reduction.Place))
	}
	for _, v := range named.List {
		if h := p.byVar[v]; h != nil {
			p.rules.ApplyVisible(r, v, h.name())
		}
	}
}

// spliceRegion keeps the region's own code in a dead branch, where gfortran checks it and gives its usual
// warnings.
func (p *parser) spliceRegion(site *hostSite, start *syntax.Directive, body []syntax.Stmt, end *syntax.Directive) {
	tests := p.inputTests(site)
	call := func() []string { return append(tests(), site.rehearsal.around(site.call("gw_compute"))...) }
	if end != nil {
		site.End = end.Pos
		whole := p.withOpenMP(syntax.Span{From: start.Span.From, To: end.Span.To})
		p.insert(whole.From, func() []string { return append(call(), "if (.false.) then") })
		p.insert(whole.To, lines("end if"))
		return
	}
	do := body[0].(*syntax.Do)
	if site.End = (diag.Pos{Source: p.file.Source, Offset: do.End.From}); !do.SharesEnd {
		whole := p.withOpenMP(syntax.Span{From: start.Span.From, To: do.End.To})
		p.insert(whole.From, func() []string { return append(call(), "if (.false.) then") })
		p.insert(whole.To, lines("end if"))
		return
	}
	label := 0 // of the statement that ends the loop around it too
	eachStmt(body, func(s syntax.Stmt) {
		if s.Head().Span == do.End {
			label = s.Head().Label
		}
	})
	p.insert(start.Span.From, call)
	p.replace(syntax.Span{From: do.Span.From, To: do.End.To}, lines(labelled(label, "continue")))
}

var (
	parallelLoop = regexp.MustCompile(`(?i)^\s*.\$omp\s*(end\s*)?(parallel\s*(do|loop)|simd|target\s*teams\s*(distribute|loop))`)
	// noCode matches comments, directives and line markers.
	noCode      = regexp.MustCompile(`^([ \t\r;]*(!.*)?\n|#.*\n)*[ \t]*$`)
	noFixedCode = regexp.MustCompile(`^([ \t\r;]*(!.*)?\n|[#cC*].*\n)*[ \t]*$`)
)

// withOpenMP widens a region's text over the OpenMP directives of its loop, which gfortran allows no
// statement to part from that. So a loop that has both kinds of directive is OpenACC's.
func (p *parser) withOpenMP(region syntax.Span) syntax.Span {
	if !p.options.OpenMP {
		return region
	}
	text, all, gap := p.file.Text, p.file.OpenMP, noCode
	if p.options.Fixed {
		gap = noFixedCode
	}
	firstFrom := func(offset int) int {
		i, _ := slices.BinarySearchFunc(all, offset, func(s syntax.Span, offset int) int { return s.From - offset })
		return i
	}
	for i, to := firstFrom(region.From)-1, region.From; i >= 0 && gap.MatchString(text[all[i].To:to]); i, to = i-1, all[i].From {
		if m := parallelLoop.FindStringSubmatch(text[all[i].From:all[i].To]); m != nil && m[1] == "" {
			region.From = all[i].From
			break
		}
	}
	if i := firstFrom(region.To); i < len(all) && gap.MatchString(text[region.To:all[i].From]) {
		if m := parallelLoop.FindStringSubmatch(text[all[i].From:all[i].To]); m != nil && m[1] != "" {
			region.To = all[i].To
		}
	}
	p.flow.regions = append(p.flow.regions, region)
	return region
}

package host

import (
	"fmt"
	"regexp"
	"slices"

	"gangway/internal/diag"
	"gangway/internal/front/fortran/hoist"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/lower"
	"gangway/internal/front/fortran/rehearsal"
	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// computeConstruct lowers a region, and puts a call of the runtime in its place. The end is nil for a combined
// construct, whose body is its loop.
func (wk *walker) computeConstruct(g *lower.Pragma, body []syntax.Stmt, end *syntax.Directive) {
	var site *site
	var ahead *rehearsal.Plan
	wk.Restoring(func() {
		site = wk.sites.newSite(g)
		wk.around = g.Enter(wk.around)
		r := wk.around.NewRegion(site.Site)
		wk.hostVars.Region = r
		wk.hostVars.SurveyRegion(g.Source, body)
		ahead = wk.rehearser.Rehearse(body)
		wk.device.Region(g, body, end == nil, surroundings{wk.outline, body})
		wk.outline.warnOfLostPointers(body)
		wk.sites.noteSpares(site, r)
		wk.applyVisible(g, r)
		g.CheckRegion(r)
	})
	wk.code.Block.Add(&ir.Compute{Origin: ir.Origin{Pos: g.D.Pos}, Region: site.Region})
	wk.outline.flow.hasRegion = true
	tests := wk.sites.inputTests(site)
	call := func() []string { return append(tests(), ahead.Around(site.call("gw_compute"))...) }
	wk.spliceRegion(site, call, g.Source, body, end)
}

// applyVisible gives a region the clause on each of its variables, of those around it and its own.
func (wk *walker) applyVisible(g *lower.Pragma, r *ir.Region) {
	defer wk.Rules.Visible.Restore(wk.Rules.Visible.Mark())
	g.Show(r.Site)
	named := ir.Free(r.Body)
	for _, reduction := range r.Reductions {
		named.Add(ir.RootOf(reduction.Place))
	}
	for _, v := range named.List {
		if h := wk.hostVars.ByVar[v]; h != nil {
			wk.Rules.ApplyVisible(r, v, h.AccName())
		}
	}
}

// spliceRegion keeps the region's own code in a dead branch, where gfortran checks it and gives its usual
// warnings.
func (wk *walker) spliceRegion(site *site, call func() []string, start *syntax.Directive, body []syntax.Stmt,
	end *syntax.Directive) {
	if end != nil {
		site.End = end.Pos
		whole := wk.withOpenMP(syntax.Span{From: start.Span.From, To: end.Span.To})
		wk.editor.Insert(whole.From, func() []string { return append(call(), "if (.false.) then") })
		wk.editor.Insert(whole.To, splice.Lines("end if"))
		return
	}
	do := body[0].(*syntax.Do)
	site.End = diag.Pos{Source: wk.File.Source, Offset: do.End.From}
	if !do.SharesEnd {
		whole := wk.withOpenMP(syntax.Span{From: start.Span.From, To: do.End.To})
		wk.editor.Insert(whole.From, func() []string { return append(call(), "if (.false.) then") })
		wk.editor.Insert(whole.To, splice.Lines("end if"))
		return
	}
	label := 0 // of the statement that ends the loop around it too
	syntax.EachStmt(body, func(s syntax.Stmt) {
		if s.Head().Span == do.End {
			label = s.Head().Label
		}
	})
	wk.editor.Insert(start.Span.From, call)
	wk.editor.Replace(syntax.Span{From: do.Span.From, To: do.End.To}, splice.Lines(splice.Labelled(label, "continue")))
}

var (
	parallelLoop = regexp.MustCompile(
		`(?i)^\s*.\$omp\s*(end\s*)?(parallel\s*(do|loop)|simd|target\s*teams\s*(distribute|loop))`)
	// noCode matches comments, directives and line markers.
	noCode      = regexp.MustCompile(`^([ \t\r;]*(!.*)?\n|#.*\n)*[ \t]*$`)
	noFixedCode = regexp.MustCompile(`^([ \t\r;]*(!.*)?\n|[#cC*].*\n)*[ \t]*$`)
)

// withOpenMP widens a region's text over the OpenMP directives of its loop, which gfortran allows no
// statement to part from that. So a loop that has both kinds of directive is OpenACC's.
func (wk *walker) withOpenMP(region syntax.Span) syntax.Span {
	if !wk.Options.OpenMP {
		return region
	}
	text := wk.File.Text
	all := wk.File.OpenMP
	gap := noCode
	if wk.Options.Fixed {
		gap = noFixedCode
	}
	firstFrom := func(offset int) int {
		i, _ := slices.BinarySearchFunc(all, offset, func(s syntax.Span, offset int) int { return s.From - offset })
		return i
	}
	to := region.From
	for i := firstFrom(to) - 1; i >= 0 && gap.MatchString(text[all[i].To:to]); i-- {
		to = all[i].From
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
	wk.outline.flow.regions = append(wk.outline.flow.regions, region)
	return region
}

// inputTests gives the host code that stops the program if the device has another value for a subscript that the host
// reads, as it may if a region in another file has changed that.
func (si *sites) inputTests(site *site) func() []string {
	var inputs []hoist.Input
	if site.If == "" && site.Self == "" {
		inputs = si.hoister.Inputs()
	}
	return func() (code []string) {
		for _, input := range inputs {
			text := si.hostVars.Spell(input.Word("@"), site.NameOf)
			if text == "" {
				continue
			}
			message := splice.KeptString("the host's '" + input.Spelling + "' chooses a component for this region, " +
				"but the device's differs; bring them into line with an 'update' directive")
			code = append(code, hostvar.Guarded(text, func(value string) string {
				return fmt.Sprintf("if (.not. %s) call gw_fail(%s, %s)", splice.IsCurrent(value),
					splice.PlaceString(site.Pos), message)
			})...)
		}
		if code == nil {
			return nil
		}
		return splice.InBlock(code...)
	}
}

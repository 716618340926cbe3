package c

import (
	"slices"

	"gangway/internal/ir"
)

// visibility holds the data clauses of the enclosing constructs and of declare directives.
type visibility struct {
	clauses map[*ir.Var][]visibleClause
	order   []*ir.Var
}

// visibleClause is an item of a site, or with neither a deviceptr clause.
type visibleClause struct {
	item *ir.Item
	site *hostSite
	// hasSiblings is set when another visible clause names the same variable.
	hasSiblings bool
}

func (v *visibility) mark() int { return len(v.order) }

func (v *visibility) restore(mark int) {
	for _, variable := range v.order[mark:] {
		v.clauses[variable] = v.clauses[variable][:len(v.clauses[variable])-1]
	}
	v.order = v.order[:mark]
}

func (v *visibility) add(variable *ir.Var, clause visibleClause) {
	if v.clauses == nil {
		v.clauses = map[*ir.Var][]visibleClause{}
	}
	v.clauses[variable], v.order = append(v.clauses[variable], clause), append(v.order, variable)
}

// on finds the innermost clause on a variable itself, or else one on a part of it.
func (v *visibility) on(variable *ir.Var) (found visibleClause, ok bool) {
	for _, clause := range slices.Backward(v.clauses[variable]) {
		if clause.item == nil || ir.VarOf(clause.item.Place) != nil {
			return clause, true
		}
		found, ok = clause, true
	}
	return found, ok
}

func (p *parser) show(g *pragma, site *hostSite) {
	for _, item := range site.Items {
		p.visible.add(item.Var, visibleClause{item, site, len(p.visible.clauses[item.Var]) > 0})
	}
	for _, v := range g.DevicePointers() {
		p.visible.add(v, visibleClause{})
	}
}

// enter opens a construct; the caller restores the context.
func (p *parser) enter(g *pragma) {
	inherited := ir.NoDefault
	if p.construct != nil {
		inherited = p.construct.defaultClause
	}
	p.construct = &construct{kind: g.D.Kind, parent: p.construct, defaultClause: g.Default(inherited), scope: p.scope}
}

func (p *parser) closeConstruct(text string) {
	p.host.insert(int(p.tokens[p.next-1].end), text)
}

func (p *parser) computeConstruct(g *pragma) {
	defer p.visible.restore(p.visible.mark())
	saved, site := p.context, p.addSite(g.Site())
	r := &ir.Region{Site: site.Site, Body: ir.NewBlock(), Visible: map[*ir.Var]*ir.Item{}, DevicePointers: map[*ir.Var]bool{}, Sections: map[*ir.Var][2]*ir.Var{}}
	site.Region, p.host.named[r] = r, &ir.VarSet{}
	p.enter(g)
	p.region, r.Default, p.regionLoops = r, p.construct.defaultClause, nil
	r.Body = p.scoped(func() {
		if g.Region(r); len(p.block.Stmts) > 0 {
			p.log.Errorf(g.D.Pos, "the bounds of a private section on a compute construct cannot have calls or side effects")
		}
		if p.show(g, site); g.D.Kind.HasLoop() {
			p.loopConstruct(g)
		} else {
			p.block.Add(p.structuredBlock(g))
		}
	})
	p.context, site.End = saved, p.posOf(p.next-1)
	for _, v := range p.host.named[r].List {
		if clause, ok := p.visible.on(v); ok && clause.item == nil {
			r.DevicePointers[v] = true
		} else if ok {
			r.Visible[v], site.enclosing[v] = clause.item, clause
			p.offerSection(site, v)
		}
	}
	g.CheckRegion(r, p.regionLoops)
	p.passMembers(r)
	p.aliasHiddenShapes(site)
	p.block.Add(&ir.Compute{Origin: ir.Origin{Pos: g.D.Pos}, Region: r})
	p.yieldToRegion(g.token)
	p.host.replacePragma(g.token, func() string { return p.computeText(site) })
	p.closeConstruct(" } }")
}

func (p *parser) dataConstruct(g *pragma) {
	defer p.visible.restore(p.visible.mark())
	saved, site := p.context, p.addSite(g.Site())
	p.enter(g)
	p.show(g, site)
	body := p.structuredBlock(g)
	p.context, site.End = saved, p.posOf(p.next-1)
	p.block.Add(body)
	p.host.replacePragma(g.token, func() string { return "{ " + p.dataText(site) + " {" })
	p.closeConstruct(" } }")
}

// foreignBetween lists the other pragmas that stand just before any token from first to last.
func (p *parser) foreignBetween(first, last int) []foreignPragma {
	search := func(token int) int {
		i, _ := slices.BinarySearchFunc(p.foreign, token, func(f foreignPragma, token int) int { return f.before - token })
		return i
	}
	return p.foreign[search(first):search(last+1)]
}

// yieldToRegion removes the other pragmas that claim the region's loops: those inside it, and those
// just before its directive.
func (p *parser) yieldToRegion(start int) {
	others := p.foreignBetween(start, p.next-1)
	for i, other := range others {
		has := func(words ...string) bool {
			return slices.ContainsFunc(other.words, func(word string) bool { return slices.Contains(words, word) })
		}
		omp, replacement := other.words[0] == "omp", ""
		switch {
		case other.before > start && omp:
		case other.before > start || has("diagnostic", "message") || !has("for", "simd", "loop", "taskloop", "distribute", "ivdep", "unroll", "nounroll", "novector"):
			continue
		case omp && has("for") && !has("parallel"): // a team reaches it, and only one thread may launch
			replacement = "#pragma omp single"
		}
		if omp && p.options.OpenMP {
			pos := p.posOf(start)
			pos.Offset = other.offset
			p.log.Warnf(pos, "this OpenMP directive is ignored, because the code that it applies to is an OpenACC region")
		}
		others[i].yielded = true
		p.host.replace(other.offset, other.end, replacement)
	}
}

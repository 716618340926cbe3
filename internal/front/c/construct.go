package c

import (
	"slices"

	"gangway/internal/front/acc"
	"gangway/internal/ir"
)

// nameOf identifies a variable to OpenACC's rules.
func nameOf(v *ir.Var) acc.Name { return acc.Name{Own: v, Root: v} }

func (p *parser) closeConstruct(text string) {
	p.host.insert(int(p.tokens[p.next-1].end), text)
}

func (p *parser) computeConstruct(g *pragma) {
	defer p.rules.Visible.Restore(p.rules.Visible.Mark())
	saved, site := p.context, p.addSite(g.Site())
	p.construct = g.Enter(p.construct)
	r := p.construct.NewRegion(site.Site)
	p.region = r
	p.regionScope = p.scope
	p.host.named[r] = &ir.VarSet{}
	r.Body = p.scoped(func() {
		g.Region(r)
		if len(p.block.Stmts) > 0 {
			p.log.Errorf(g.D.Pos, "the bounds of a private section on a compute construct cannot have calls or side effects")
		}
		g.Show(site.Site)
		if g.D.Kind.HasLoop() {
			p.loopConstruct(g)
		} else {
			p.block.Add(p.structuredBlock(g))
		}
	})
	p.context, site.End = saved, p.posOf(p.next-1)
	for _, v := range p.host.named[r].List {
		if clause := p.rules.ApplyVisible(r, v, nameOf(v)); clause.Item != nil {
			site.enclosing[v] = clause
			p.offerSection(site, v)
		}
	}
	g.CheckRegion(r)
	p.passMembers(r)
	p.aliasHiddenShapes(site)
	p.block.Add(&ir.Compute{Origin: ir.Origin{Pos: g.D.Pos}, Region: r})
	p.yieldToRegion(g.token)
	p.host.replacePragma(g.token, func() string { return p.computeText(site) })
	p.closeConstruct(" } }")
}

func (p *parser) dataConstruct(g *pragma) {
	defer p.rules.Visible.Restore(p.rules.Visible.Mark())
	saved, site := p.context, p.addSite(g.Site())
	p.construct = g.Enter(p.construct)
	g.Show(site.Site)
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

package c

import (
	"gangway/internal/directive"
	"gangway/internal/ir"
)

// deviceMember is a member in a use_device clause: its tokens, and how the body must spell them.
type deviceMember struct {
	from, to  int
	respelled string
}

// hostDataConstruct gives each variable a new identity in the body, which host code spells through
// the device address.
func (p *parser) hostDataConstruct(g *pragma) {
	defer p.rules.Visible.Restore(p.rules.Visible.Mark())
	saved, site := p.context, p.addSite(g.Site())
	p.construct = g.Enter(p.construct)
	p.scope = &scope{parent: p.scope}
	for i, item := range site.Items {
		respelled := site.name("device", i)
		if !ir.IsPointer(item.Place.Type()) {
			respelled = "(*" + respelled + ")"
		}
		v := ir.VarOf(item.Place)
		if v == nil {
			defer p.useDeviceMember(g, item, respelled)()
			continue
		}
		g.CheckUseDevice(item)
		sym := p.declareVariable(&declarator{ctype: ctype{Type: v.Type, quals: v.Quals}, name: v.Name, pos: v.Pos}, ir.Local)
		sym.respelled = respelled
		p.rules.Visible.AddDevicePointer(nameOf(sym.variable))
	}
	body := p.structuredBlock(g)
	p.context, site.End = saved, p.posOf(p.next-1)
	p.block.Add(body)
	p.host.replacePragma(g.token, func() string { return p.hostDataText(site) })
	p.closeConstruct(" } } }")
}

// useDeviceMember accepts a member, as NVIDIA's compiler does, until the caller calls undo.
func (p *parser) useDeviceMember(g *pragma, item *ir.Item, respelled string) (undo func()) {
	member, sym := deviceMember{respelled: respelled}, p.symbolOf[item.Var]
	for _, c := range g.D.Clauses {
		for _, a := range c.Arguments {
			if c.Name == directive.UseDevice && a.Pos == item.Pos {
				member.from, member.to = g.token+1+a.From, g.token+1+a.To
			}
		}
	}
	if _, isMember := item.Place.(*ir.Member); !isMember || item.Dims != nil || p.token(member.from).text != sym.name {
		p.log.Errorf(item.Pos, "'%s' in 'use_device' must be the name of a variable", item.Text)
		return func() {}
	}
	g.CheckUseDevice(item)
	outer := sym.members
	sym.members = append(sym.members, member)
	return func() { sym.members = outer }
}

// respellUse applies the enclosing host_data constructs to the use of a variable at a token.
func (p *parser) respellUse(at int, sym *symbol) {
	if sym.respelled != "" {
		p.host.respell(at, sym.respelled)
	}
	for _, m := range sym.members {
		n := 0
		for m.from+n < m.to && p.token(at+n).text == p.token(m.from+n).text {
			n++
		}
		if m.from+n < m.to || p.inClause || p.onDevice() {
			continue
		}
		for i := range n {
			p.host.respell(at+i, "")
		}
		p.host.respell(at, m.respelled)
	}
}

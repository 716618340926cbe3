package fortran

import (
	"slices"
	"strings"

	"gangway/internal/directive"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// noteDeclared marks the variables that a declare directive gives a device copy of their own.
func (p *parser) noteDeclared(g *pragma, u *syntax.Unit) {
	for _, c := range g.D.Clauses {
		for _, a := range c.Arguments {
			e := p.lookup(g.Arguments.(*arguments).tokens[a.From].Text).entity
			if e == nil || c.Name != directive.Create && c.Name != directive.DeviceResident && (c.Name != directive.CopyIn || !isModule(u)) {
				continue
			}
			if p.declared[e] = true; isModule(u) {
				p.side.Declared[moduleOf(e)+" "+e.Name] = true
			}
		}
	}
}

// declare handles a unit's declare directives, and returns what closes the blocks that they open for its statements.
// Data that outlives a call is mapped for good, and an allocatable whenever it is allocated.
func (p *parser) declare(u *syntax.Unit) (closings []func() []string) {
	for _, d := range u.Specification {
		if !isDeclare(d) {
			continue
		}
		p.try(func() {
			p.prime(d)
			g := p.parseDirective(d)
			site := p.newSite(g)
			if isModule(u) {
				g.CheckDeclare(site.Site, nil)
			} else {
				g.CheckDeclare(site.Site, u)
			}
			g.Show(site.Site)
			p.declaredIn[u] = append(p.declaredIn[u], func() {
				p.site = site
				g.Show(site.Site)
			})
			lasting := len(site.Items) > 0
			site.Items = slices.DeleteFunc(site.Items, func(item *ir.Item) bool {
				e := p.subjects[item].root
				lasting = lasting && e.Attributes&(syntax.InCommon|syntax.Save) != 0 && p.isDeclared(e)
				return isDeferred(e) && p.isDeclared(e) && e.Attributes&syntax.Dummy == 0
			})
			switch {
			case isModule(u):
				p.startup[u], p.unit.Starts = append(p.startup[u], site), true
			case u.Body == nil:
			case lasting:
				p.insert(u.Body[0].Head().Span.From, site.once)
			default:
				p.insert(u.Body[0].Head().Span.From, site.opening)
				closings = append(closings, site.closing)
			}
		})
	}
	for _, e := range sortedValues(u.Entities) {
		if opening := p.watchScope(e, u); opening != nil && u.Body != nil {
			p.insert(u.Body[0].Head().Span.From, lines(opening...))
			closings = append(closings, lines("end block"))
		}
	}
	return closings
}

// showDeclared makes a host unit's declare clauses visible in a procedure that it contains.
func (p *parser) showDeclared(host *syntax.Unit) {
	if !isModule(host) {
		p.in(p.scopeOf(host), func() {
			for _, show := range p.declaredIn[host] {
				show()
			}
		})
	}
}

// once gives a block that maps the site's data the first time that it runs.
func (s *hostSite) once() []string {
	return append(s.begin("logical, save :: gw_done = .false."), "if (.not. gw_done) "+s.invoke("gw_declare"), "gw_done = .true.", "end block")
}

// attachByCall makes a directive of a call of acc_attach or acc_detach. No procedure could do their work,
// since it is handed a copy of the pointer.
func (p *parser) attachByCall(s *syntax.Call, inline bool) {
	if len(s.Args) == 0 {
		return
	}
	words := strings.Split(rootName(s.Callee), "_")[1:]
	site := &hostSite{p: p, number: len(p.unit.Sites), scope: p.scope, names: map[any]string{}}
	site.Site = &ir.Site{Directive: ir.EnterData, Pos: s.Pos, End: s.Pos, Function: procedureOf(p.scope).Name, Finalize: slices.Contains(words, "finalize")}
	p.site = site
	item := p.item(s.Args[0].Value, ir.Attach)
	if item == nil {
		return
	} else if site.Items = []*ir.Item{item}; words[0] == "detach" {
		site.Directive, item.Action = ir.ExitData, ir.Detach
	}
	if len(s.Args) > 1 {
		site.Queues.Default = ir.Queue{Async: true, AsyncQueue: p.hostExpression(s.Args[1].Value, syntax.Integer)}
	}
	p.unit.Sites = append(p.unit.Sites, site.Site)
	p.surround(s, inline, func() []string { return site.call("gw_execute") }, true, nil)
}

func isDeclare(d *syntax.Directive) bool {
	kind, _ := kindOf(d)
	return kind == directive.Declare
}

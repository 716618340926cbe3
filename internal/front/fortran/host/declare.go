package host

import (
	"slices"
	"strings"

	"gangway/internal/directive"
	"gangway/internal/front/fortran/lower"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// noteDeclared marks the variables that a declare directive gives a device copy of their own.
func (wk *walker) noteDeclared(g *lower.Pragma, u *syntax.Unit) {
	for _, c := range g.D.Clauses {
		for _, a := range c.Arguments {
			e := wk.Names.Lookup(g.Tokens[a.From].Text).Entity
			creates := c.Name == directive.Create || c.Name == directive.DeviceResident
			copiesForGood := c.Name == directive.CopyIn && u.IsModule()
			if e == nil || !creates && !copiesForGood {
				continue
			}
			wk.Variables.Declared[e] = true
			if u.IsModule() {
				wk.Side.Declared[syntax.ModuleOf(e)+" "+e.Name] = true
			}
		}
	}
}

// declare handles a unit's declare directives, and returns what closes the blocks that they open for its statements.
// Data that outlives a call is mapped for good, and an allocatable whenever it is allocated.
func (wk *walker) declare(u *syntax.Unit) (closings []func() []string) {
	for _, d := range u.Specification {
		if !syntax.IsDeclare(d) {
			continue
		}
		wk.Try(func() {
			wk.priming.prime(d)
			g := wk.device.ParseDirective(d)
			site := wk.sites.newSite(g)
			if u.IsModule() {
				g.CheckDeclare(site.Site, nil)
			} else {
				g.CheckDeclare(site.Site, u)
			}
			g.Show(site.Site)
			wk.declaredIn[u] = append(wk.declaredIn[u], func() {
				wk.hostVars.Naming = site.Naming
				g.Show(site.Site)
			})
			lasting := len(site.Items) > 0
			site.Items = slices.DeleteFunc(site.Items, func(item *ir.Item) bool {
				e := wk.hostVars.Subjects[item].Entity
				lasting = lasting && e.Has(syntax.InCommon|syntax.Save) && wk.Variables.IsDeclared(e)
				return e.IsDeferred() && wk.Variables.IsDeclared(e) && !e.Has(syntax.Dummy)
			})
			switch {
			case u.IsModule():
				wk.sites.startup[u] = append(wk.sites.startup[u], site)
				wk.Unit.Starts = true
			case u.Body == nil:
			case lasting:
				wk.editor.Insert(u.Body[0].Head().Span.From, site.once)
			default:
				wk.editor.Insert(u.Body[0].Head().Span.From, site.opening)
				closings = append(closings, site.closing)
			}
		})
	}
	for _, e := range syntax.SortedValues(u.Entities) {
		if opening := wk.brackets.watchScope(e, u); opening != nil && u.Body != nil {
			wk.editor.Insert(u.Body[0].Head().Span.From, splice.Lines(opening...))
			closings = append(closings, splice.Lines("end block"))
		}
	}
	return closings
}

// showDeclared makes a host unit's declare clauses visible in a procedure that it contains.
func (wk *walker) showDeclared(host *syntax.Unit) {
	if !host.IsModule() {
		wk.Names.In(wk.Names.ScopeOf(host), func() {
			for _, show := range wk.declaredIn[host] {
				show()
			}
		})
	}
}

// once gives a block that maps the site's data the first time that it runs.
func (s *site) once() []string {
	return append(s.begin("logical, save :: gw_done = .false."), "if (.not. gw_done) "+s.invoke("gw_declare"),
		"gw_done = .true.", "end block")
}

// attachByCall makes a directive of a call of acc_attach or acc_detach. No procedure could do their work,
// since it is handed a copy of the pointer.
func (wk *walker) attachByCall(s *syntax.Call, inline bool) {
	if len(s.Args) == 0 {
		return
	}
	words := strings.Split(syntax.RootName(s.Callee), "_")[1:]
	site := wk.sites.blankSite()
	site.Site = &ir.Site{
		Directive: ir.EnterData,
		Pos:       s.Pos,
		End:       s.Pos,
		Function:  sema.ProcedureOf(wk.Names.Scope).Name,
		Finalize:  slices.Contains(words, "finalize"),
	}
	item := wk.hostVars.Item(s.Args[0].Value, ir.Attach)
	if item == nil {
		return
	}
	site.Items = []*ir.Item{item}
	if words[0] == "detach" {
		site.Directive = ir.ExitData
		item.Action = ir.Detach
	}
	if len(s.Args) > 1 {
		site.Queues.Default = ir.Queue{Async: true, AsyncQueue: wk.hostVars.Expression(s.Args[1].Value, syntax.Integer)}
	}
	wk.Unit.Sites = append(wk.Unit.Sites, site.Site)
	wk.editor.Surround(s, inline, func() []string { return site.call("gw_execute") }, true, nil)
}

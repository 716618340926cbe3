package c

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/acc"
	"gangway/internal/ir"
)

// hostSite is a site with what its host code needs to know.
type hostSite struct {
	*ir.Site
	symbol string
	// prefix starts the names of its temporaries.
	prefix string
	token  int
	// enclosing holds the visible data clause on each variable of a region.
	enclosing map[*ir.Var]acc.Clause
	words     *ir.Words
	// lateValues spells the host values that depend on the layout of the words.
	lateValues map[*ir.Var]func() ir.HostExpr
	// aliases names the types of the hidden declarations whose lengths a region needs.
	aliases map[*symbol]string
}

func (p *parser) addSite(s *ir.Site) *hostSite {
	n := len(p.unit.Sites)
	p.noteSeparateMembers(s)
	if p.unit.Sites = append(p.unit.Sites, s); p.body != nil {
		s.Function = p.body.name
	}
	p.sites[s] = &hostSite{
		Site: s, symbol: p.unit.SiteSymbol(n), prefix: fmt.Sprintf("%s%d_", p.freePrefix(), n),
		aliases: map[*symbol]string{}, token: p.next, enclosing: map[*ir.Var]acc.Clause{}, lateValues: map[*ir.Var]func() ir.HostExpr{},
	}
	return p.sites[s]
}

// freePrefix gives a prefix that no name in the program has.
func (p *parser) freePrefix() string {
	if p.host.prefix == "" {
		for p.host.prefix = "__gw"; strings.Contains(p.source.text, p.host.prefix); {
			p.host.prefix += "w"
		}
	}
	return p.host.prefix
}

func (s *hostSite) name(role string, n int) string { return fmt.Sprintf("%s%s%d", s.prefix, role, n) }
func (s *hostSite) array() string                  { return s.prefix + "words" }

// fill returns the declaration of a site's words, and one expression that sets them and then calls
// the runtime. Being an expression, that can stand among C89's declarations.
func (p *parser) fill(s *hostSite, entry string) (declarations, call string) {
	for _, item := range s.Items {
		p.completeItem(s, item)
	}
	s.words = s.Words()
	var locals strings.Builder
	values := make([]ir.HostExpr, 0, s.words.Count())
	for i, param := range s.words.Params {
		values = append(values, p.paramText(s, param, s.name("value", i), &locals))
	}
	stores := make([]string, s.words.Count())
	for i, value := range append(values, s.words.Values...) {
		if value == "" {
			value = "0"
		}
		stores[i] = fmt.Sprintf("%s[%d] = (long long)(%s), ", s.array(), i, value)
	}
	call, initial := strings.Join(stores, ""), ""
	if s.If != "" {
		always, guarded := strings.Join(stores[:s.words.Guarded], ""), strings.Join(stores[s.words.Guarded:], "")
		call, initial = fmt.Sprintf("%s(void)(%s[%d] && (%s1)), ", always, s.array(), s.words.If, guarded), " = {0}"
	}
	fmt.Fprintf(&locals, "long long %s[%d]%s;", s.array(), max(len(stores), 1), initial)
	if len(stores) == 0 {
		call = s.array() + "[0] = 0, "
	}
	return locals.String(), fmt.Sprintf("(%s__gangway_%s(%s, %s))", call, entry, s.symbol, s.array())
}

func (p *parser) executeText(s *hostSite) string {
	declarations, call := p.fill(s, "execute")
	return "{ " + declarations + " " + call + "; }"
}

// computeText keeps the region's own code in a dead branch, where the host compiler checks it and
// gives its usual warnings.
func (p *parser) computeText(s *hostSite) string {
	declarations, call := p.fill(s, "compute")
	// A region may be handed a variable that it assigns before it ever reads it.
	text := "{\n#pragma GCC diagnostic push\n#pragma GCC diagnostic ignored \"-Wuninitialized\"\n#pragma GCC diagnostic ignored \"-Wmaybe-uninitialized\"\n" +
		p.layoutAssertions(s) + declarations + "\n" + p.apartnessTests(s) + call + ";\n#pragma GCC diagnostic pop\nif ((0)) {"
	for _, v := range p.host.named[s.Region].List { // some are named only in clauses
		if v.Pos.Offset < s.Pos.Offset && ir.IsSized(v.Type) && !ir.IsFunction(v.Type) && (!ir.IsArray(v.Type) || p.symbolOf[v].register.token == 0) {
			text += fmt.Sprintf(" (void)%s;", p.spell(v))
		}
	}
	return text
}

// apartnessTests gives the statements that stop the program if a region's assumptions on its pointers are false.
func (p *parser) apartnessTests(s *hostSite) string {
	var out strings.Builder
	for _, a := range s.Region.Apart {
		fmt.Fprintf(&out, `if ((long long)(%s) == (long long)(%s)) __gangway_refuse_alias(%s, "%s", "%s"); `,
			p.reach(s, a.Pointer, "%s"), p.reach(s, a.Scalar, "&%s"), s.symbol, a.Pointer.Name, a.Scalar.Name)
	}
	return out.String()
}

func (p *parser) dataText(s *hostSite) string {
	declarations, call := p.fill(s, "data_begin")
	return fmt.Sprintf("%s void *%sregion __attribute__((__cleanup__(__gangway_data_end), __unused__)) = %s;", declarations, s.prefix, call)
}

func (p *parser) hostDataText(s *hostSite) string {
	declarations, call := p.fill(s, "use_device")
	text := "{ " + declarations + " " + call + "; { "
	for i, item := range s.Items {
		address := fmt.Sprintf("%s[%d]", s.array(), s.words.Items[item])
		if s.If != "" {
			address = fmt.Sprintf("%s[%d] ? %s : (long long)(%s)", s.array(), s.words.If, address, item.Base)
		}
		text += fmt.Sprintf("__typeof__(%s) %s __attribute__((__unused__)) = (void *)(%s); ", item.Base, s.name("device", i), address)
	}
	return text + "{"
}

// writeEpilogue registers the declare directives at file scope, and tells routines where globals are.
func (p *parser) writeEpilogue() {
	out := &p.host.epilogue
	for _, s := range p.host.declares {
		// An array that is only declared here is mapped by the file that defines it.
		s.Items = slices.DeleteFunc(s.Items, func(item *ir.Item) bool { return item.Pointee && !ir.IsSized(item.Var.Type) })
		for _, item := range s.Items {
			if item.Pointee {
				item.Pointee, item.Size = false, hostf("sizeof(%s)", item.Var.Name)
			}
		}
		declarations, call := p.fill(s, "declare")
		fmt.Fprintf(out, "static void __attribute__((__constructor__(101))) %sdeclare(void) { %s %s; }\n", s.prefix, declarations, call)
	}
	if p.unit.Exported != nil {
		p.writeLocator()
	}
}

// writeLocator defines the function that gives the address of each exported global, and then the words of their items.
func (p *parser) writeLocator() {
	var words []ir.HostExpr
	for _, v := range p.unit.Exported {
		words = append(words, hostf("&%s", p.spell(v)))
	}
	for _, item := range p.unit.Globals.Items {
		if item.Parent == nil {
			p.describeVariable(item, func(format string) ir.HostExpr { return hostf(format, p.spell(item.Var)) })
		}
	}
	out := &p.host.epilogue
	fmt.Fprintf(out, "void *__attribute__((__visibility__(\"hidden\"))) %s(int %s) { switch (%[2]s) {", p.unit.GlobalsSymbol(), p.freePrefix())
	for i, word := range append(words, p.unit.Globals.Words().Values...) {
		if word != "" {
			fmt.Fprintf(out, " case %d: return (void *)%s;", i, word)
		}
	}
	out.WriteString(" } return 0; }\n")
}

package fortran

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// hostSite is a site with what its host code needs to know.
type hostSite struct {
	*ir.Site
	p      *parser
	number int
	scope  *scope
	// names gives the names under which the directive and its region reached variables.
	names map[any]string
	words *ir.Words
	// declarations are those that its words turn out to need.
	declarations []string
	// spares are the variables that need storage even when they do not exist.
	spares ir.VarSet
	// rehearsal is nil unless its region may allocate.
	rehearsal *rehearsal
}

func (p *parser) newSite(g *pragma) *hostSite {
	p.site = &hostSite{p: p, number: len(p.unit.Sites), scope: p.scope, names: map[any]string{}}
	p.site.Site = g.Site()
	p.site.Function = procedureOf(p.scope).Name
	p.unit.Sites = append(p.unit.Sites, p.site.Site)
	return p.site
}

func (p *parser) noteName(e *syntax.Entity, name string) {
	if p.site != nil && p.routine == nil {
		p.site.names[p.storageOf(e)] = name
	}
}

// cellMark starts a host expression that stands for the address of the descriptor of the variable which follows.
const cellMark = "\x02"

var placeholders = regexp.MustCompile(rootMark + `(\d+)` + rootMark)

func rootText(text string) string { return placeholders.FindString(text) }

// spell puts names in place of a word's placeholders. It gives "" if nameOf has none for one.
func (p *parser) spell(word ir.HostExpr, nameOf func(*syntax.Entity) string) string {
	known := true
	text := placeholders.ReplaceAllStringFunc(string(word), func(placeholder string) string {
		n, _ := strconv.Atoi(strings.Trim(placeholder, rootMark)) // digits, by the pattern
		name := nameOf(p.roots[n])
		known = known && name != ""
		return name
	})
	if !known {
		return ""
	}
	return text
}

func (s *hostSite) nameOf(e *syntax.Entity) string {
	storage := s.p.storageOf(e)
	for _, name := range []string{s.names[storage], e.Name} {
		if found := s.p.lookupIn(s.scope, name).entity; name != "" && found != nil && s.p.storageOf(found) == storage {
			return name
		}
	}
	return ""
}

// guarded gives the statements that run one whose text comes last, if the guards ahead of it hold.
func guarded(text string, statement func(last string) string) []string {
	parts := strings.Split(text, guardMark)
	code := []string{statement(parts[len(parts)-1])}
	for i := len(parts) - 2; i >= 0; i-- {
		if len(code) == 1 && !strings.HasPrefix(code[0], "if") {
			code[0] = "if (" + parts[i] + ") " + code[0]
		} else {
			code = append(append([]string{"if (" + parts[i] + ") then"}, code...), "end if")
		}
	}
	return code
}

func (s *hostSite) word(i int) string { return fmt.Sprintf("gw_w%d(%d)", s.number, i+1) }

// store gives the statements that set a word. Data that has no name here is reached through the locator.
func (s *hostSite) store(i int, word ir.HostExpr) []string {
	text := s.p.spell(word, s.nameOf)
	if name, isCell := strings.CutPrefix(text, cellMark); isCell {
		d := hostData{root: s.p.lookupIn(s.scope, name).entity}
		d.dataType, d.rank = s.p.hostTypeOf(d.root)
		return s.p.storeCell(s.word(i), d, name, s.scope)
	} else if text == "" {
		if s.declarations == nil {
			s.declarations = locatorInterface("gw_locate", s.p.unit.GlobalsSymbol())
		}
		text = fmt.Sprintf("gw_locate(%d_4)", s.p.locate(word))
	}
	return guarded(text, func(value string) string { return s.word(i) + " = " + value })
}

// fill gives the statements that set the site's words, and how many there are. The values that kernels
// take by address lie in further words.
func (s *hostSite) fill() (code []string, count int) {
	s.p.at(s.Pos)
	for _, item := range s.Items {
		if h := s.p.byVar[item.Var]; item.Implicit && item.Parent == nil {
			s.p.describeWhole(item, hostData{designator: h.designator, dataType: h.dataType, rank: h.rank(), strided: h.strided}, item.Pointee, false)
			item.IsComponent = h.text != rootText(h.text)
		}
		if h := s.p.byVar[item.Var]; h != nil && item.Parent == nil && item.Cell == "" {
			item.Automatic = h.owner == procedureOf(s.scope) && strings.HasPrefix(item.Text, h.v.Name)
		}
	}
	s.words = s.Words()
	count = s.words.Count()
	origin, stored := count, map[ir.HostExpr]int{}
	store := func(i int, word ir.HostExpr) {
		if earlier, ok := stored[word]; ok {
			code = append(code, s.word(i)+" = "+s.word(earlier))
		} else if word != "" && word != "0" {
			if code = append(code, s.store(i, word)...); strings.Contains(string(word), rootMark) {
				stored[word] = i
			}
		}
	}
	for i, param := range s.words.Params {
		if h := s.p.byVar[param.Host]; h != nil {
			store(i, h.word("$address(@)"))
			code = append(code, slices.Concat(s.checkDense(h), s.checkGaps(h))...)
			continue
		} else if count == origin {
			code, count = append(code, fmt.Sprintf("%s = gw_address(gw_w%d)", s.word(origin), s.number)), count+1
		}
		store(count, param.Host.Value)
		code, count = append(code, fmt.Sprintf("%s = %s+%d", s.word(i), s.word(origin), 8*count)), count+1
	}
	for i, word := range s.words.Values {
		if i += len(s.words.Params); i == s.words.Guarded && s.If != "" {
			code = append(code, "if ("+s.word(s.words.If)+" /= 0) then")
		}
		store(i, word)
	}
	if s.If != "" && s.words.Guarded < s.words.Count() {
		code = append(code, "end if")
	}
	return append(code, s.storeSpares()...), max(count, 1)
}

func (s *hostSite) checkDense(h *hostVariable) []string {
	if !h.mustBeDense || !h.strided {
		return nil
	}
	_, line := s.Pos.Line()
	stop := fmt.Sprintf("error stop 'gangway: the directive at line %d of %s needs %s to be contiguous'",
		line, s.Function, strings.ReplaceAll(h.v.Name, "'", "''"))
	// is_contiguous misses the gaps of a pointer to components or substrings.
	several := h.designator
	several.guards = append(slices.Clip(several.guards), "gw_size("+h.text+",1,8) > 1")
	var code []string
	for _, test := range []ir.HostExpr{h.word(".not. gw_is_contiguous(@)"), several.word("$stride(@,1) /= $bytes(@)")} {
		if text := s.p.spell(test, s.nameOf); text != "" {
			code = append(code, guarded(text, func(fails string) string { return "if (" + fails + ") " + stop })...)
		}
	}
	return code
}

// checkGaps gives the host code that stops the program if an array's second element is not where its stride says.
func (s *hostSite) checkGaps(h *hostVariable) []string {
	if !h.mayHideGaps {
		return nil
	}
	second := []string{"gw_lbound(@,1)+1"}
	for d := 2; d <= h.rank(); d++ {
		second = append(second, fmt.Sprintf("gw_lbound(@,%d)", d))
	}
	d := h.designator
	d.guards = append(slices.Clip(d.guards), fmt.Sprintf("gw_size(%s,1,8) > 1 .and. gw_size(%[1]s,kind=8) > 0", d.text))
	differs := s.p.spell(d.word("$address(@(%s))-$address(@) /= $stride(@,1)", strings.Join(second, ",")), s.nameOf)
	if differs == "" {
		return nil
	}
	message := keptString("a region cannot use '" + h.v.Name + "', a polymorphic pointer to parts of larger elements")
	return guarded(differs, func(test string) string {
		return fmt.Sprintf("if (%s) call gw_fail(%s, %s)", test, placeString(s.Pos), message)
	})
}

func inBlock(code ...string) []string {
	return append(append([]string{"block", "use gangway_host"}, code...), "end block")
}

// begin gives the start of a block that fills the site's words, with further declarations.
func (s *hostSite) begin(declarations ...string) []string {
	stores, count := s.fill()
	code := append([]string{
		"block", "use gangway_host",
		fmt.Sprintf("procedure(gw_site), bind(c, name='%s') :: gw_at%d", s.p.unit.SiteSymbol(s.number), s.number),
		fmt.Sprintf("integer(8) :: gw_w%d(%d)", s.number, count),
	}, append(declarations, s.declarations...)...)
	return append(append(code, fmt.Sprintf("gw_w%d = 0", s.number)), stores...)
}

func (s *hostSite) invoke(entry string) string {
	return fmt.Sprintf("call %s(gw_at%d, gw_w%[2]d)", entry, s.number)
}

// call gives a whole block that calls the runtime. Kernels print through C's buffer, and the host through
// its own.
func (s *hostSite) call(entry string) []string {
	if s.Region != nil && s.p.prints && ir.Has[*ir.Call](s.Region.Body) {
		return append(s.begin(), "call gw_flush()", s.invoke(entry), "call gw_flush_c()", "end block")
	}
	return append(s.begin(), s.invoke(entry), "end block")
}

func (s *hostSite) opening() []string {
	return append(s.begin(fmt.Sprintf("type(gw_region) :: gw_r%d", s.number)), fmt.Sprintf("call gw_data_begin(gw_at%d, gw_w%[1]d, gw_r%[1]d)", s.number))
}

func (s *hostSite) closing() []string {
	return []string{fmt.Sprintf("call gw_data_end(gw_r%d)", s.number), "end block"}
}

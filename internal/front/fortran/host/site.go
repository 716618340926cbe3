package host

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/hoist"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/lower"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// sites writes the code that calls the runtime for each directive.
type sites struct {
	*sema.Source
	code     *build.Builder
	hostVars *hostvar.Table
	hoister  *hoist.Hoister
	device   *lower.Lowerer
	editor   *splice.Editor

	locator locator
	// startup holds each module's declare directives.
	startup map[*syntax.Unit][]*site
}

// site is a directive of host code, with what it takes to write the code that calls the runtime for it.
type site struct {
	*hostvar.Naming
	sites    *sites
	hostVars *hostvar.Table
	number   int
	words    *ir.Words
	// declarations are those that its words turn out to need.
	declarations []string
	// spares are the variables that need storage even when they do not exist.
	spares ir.VarSet
}

// blankSite begins a site, which has no ir.Site yet.
func (si *sites) blankSite() *site {
	return &site{Naming: si.hostVars.BeginNaming(), sites: si, hostVars: si.hostVars, number: len(si.Unit.Sites)}
}

func (si *sites) newSite(g *lower.Pragma) *site {
	site := si.blankSite()
	site.Site = g.Site()
	site.Function = sema.ProcedureOf(si.Names.Scope).Name
	si.Unit.Sites = append(si.Unit.Sites, site.Site)
	return site
}

func (s *site) word(i int) string { return fmt.Sprintf("gw_w%d(%d)", s.number, i+1) }

// store gives the statements that set a word. Data that has no name here is reached through the locator.
func (s *site) store(i int, word ir.HostExpr) []string {
	text := s.hostVars.Spell(word, s.NameOf)
	if name, isCell := strings.CutPrefix(text, hostvar.CellMark); isCell {
		d := hostvar.Data{Root: s.sites.Names.LookupIn(s.Scope, name).Entity}
		d.DataType, d.Rank = s.sites.Types.HostTypeOf(d.Root)
		return s.hostVars.StoreCell(s.word(i), d, name, s.Scope)
	} else if text == "" {
		if s.declarations == nil {
			s.declarations = locatorInterface("gw_locate", s.sites.Unit.GlobalsSymbol(), s.sites.Names.IsPure(s.Scope))
		}
		text = fmt.Sprintf("gw_locate(%d_4)", s.sites.locate(word))
	}
	return hostvar.Guarded(text, func(value string) string { return s.word(i) + " = " + value })
}

// fill gives the statements that set the site's words, and how many there are. The values that kernels
// take by address lie in further words.
func (s *site) fill() (code []string, count int) {
	s.sites.At(s.Pos)
	for _, item := range s.Items {
		if h := s.hostVars.ByVar[item.Var]; item.Implicit && item.Parent == nil {
			s.hostVars.DescribeWhole(item, h.Data(), item.Pointee, false)
			item.IsComponent = h.Text != hostvar.RootText(h.Text)
		}
		if h := s.hostVars.ByVar[item.Var]; h != nil && item.Parent == nil && item.Cell == "" {
			item.Automatic = h.Owner == sema.ProcedureOf(s.Scope) && strings.HasPrefix(item.Text, h.Var.Name)
		}
	}
	s.words = s.Words()
	count = s.words.Count()
	origin := count
	stored := map[ir.HostExpr]int{}
	store := func(i int, word ir.HostExpr) {
		if earlier, ok := stored[word]; ok {
			code = append(code, s.word(i)+" = "+s.word(earlier))
		} else if word != "" && word != "0" {
			code = append(code, s.store(i, word)...)
			if strings.Contains(string(word), hostvar.RootMark) {
				stored[word] = i
			}
		}
	}
	for i, param := range s.words.Params {
		if h := s.hostVars.ByVar[param.Host]; h != nil {
			store(i, h.Word("$address(@)"))
			code = append(code, slices.Concat(s.checkDense(h), s.checkGaps(h))...)
			continue
		} else if count == origin {
			code = append(code, fmt.Sprintf("%s = gw_array_at(gw_w%d)", s.word(origin), s.number))
			count++
		}
		store(count, param.Host.Value)
		code = append(code, fmt.Sprintf("%s = %s+%d", s.word(i), s.word(origin), 8*count))
		count++
	}
	for i, word := range s.words.Values {
		i += len(s.words.Params)
		if i == s.words.Guarded && s.If != "" {
			code = append(code, "if ("+s.word(s.words.If)+" /= 0) then")
		}
		store(i, word)
	}
	if s.If != "" && s.words.Guarded < s.words.Count() {
		code = append(code, "end if")
	}
	return append(code, s.storeSpares()...), max(count, 1)
}

func (s *site) checkDense(h *hostvar.Variable) []string {
	if !h.MustBeDense || !h.Strided {
		return nil
	}
	_, line := s.Pos.Line()
	stop := fmt.Sprintf("error stop 'gangway: the directive at line %d of %s needs %s to be contiguous'",
		line, s.Function, strings.ReplaceAll(h.Var.Name, "'", "''"))
	// is_contiguous misses the gaps of a pointer to components or substrings.
	several := h.Designator
	several.Guards = append(slices.Clip(several.Guards), "gw_size("+h.Text+",1,8) > 1")
	var code []string
	for _, test := range []ir.HostExpr{h.Word(".not. gw_is_contiguous(@)"), several.Word("$stride(@,1) /= $bytes(@)")} {
		if text := s.hostVars.Spell(test, s.NameOf); text != "" {
			code = append(code, hostvar.Guarded(text, func(fails string) string {
				return "if (" + fails + ") " + stop
			})...)
		}
	}
	return code
}

// checkGaps gives the host code that stops the program if an array's second element is not where its stride says.
func (s *site) checkGaps(h *hostvar.Variable) []string {
	if !h.MayHideGaps {
		return nil
	}
	second := []string{"gw_lbound(@,1)+1"}
	for d := 2; d <= h.Rank(); d++ {
		second = append(second, fmt.Sprintf("gw_lbound(@,%d)", d))
	}
	d := h.Designator
	d.Guards = append(slices.Clip(d.Guards), fmt.Sprintf("gw_size(%s,1,8) > 1 .and. gw_size(%[1]s,kind=8) > 0", d.Text))
	differs := s.hostVars.Spell(d.Word("$address(@(%s))-$address(@) /= $stride(@,1)",
		strings.Join(second, ",")), s.NameOf)
	if differs == "" {
		return nil
	}
	message := splice.KeptString("a region cannot use '" + h.Var.Name +
		"', a polymorphic pointer to parts of larger elements")
	return hostvar.Guarded(differs, func(test string) string {
		return fmt.Sprintf("if (%s) call gw_fail(%s, %s)", test, splice.PlaceString(s.Pos), message)
	})
}

// begin gives the start of a block that fills the site's words, with further declarations.
func (s *site) begin(declarations ...string) []string {
	stores, count := s.fill()
	code := append([]string{
		"block", splice.UseRuntime,
		fmt.Sprintf("procedure(gw_site), bind(c, name='%s') :: gw_at%d", s.sites.Unit.SiteSymbol(s.number), s.number),
		fmt.Sprintf("integer(8) :: gw_w%d(%d)", s.number, count),
	}, append(declarations, s.declarations...)...)
	return append(append(code, fmt.Sprintf("gw_w%d = 0", s.number)), stores...)
}

func (s *site) invoke(entry string) string {
	return fmt.Sprintf("call %s(gw_at%d, gw_w%[2]d)", entry, s.number)
}

// call gives a whole block that calls the runtime.
func (s *site) call(entry string) []string {
	return append(s.begin(), s.invoke(entry), "end block")
}

func (s *site) opening() []string {
	return append(s.begin(fmt.Sprintf("type(gw_region) :: gw_r%d", s.number)),
		fmt.Sprintf("call gw_data_begin(gw_at%d, gw_w%[1]d, gw_r%[1]d)", s.number))
}

func (s *site) closing() []string {
	return []string{fmt.Sprintf("call gw_data_end(gw_r%d)", s.number), "end block"}
}

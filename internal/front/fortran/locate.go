package fortran

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// A routine may use variables that its callers cannot name: private ones, those of modules that they do
// not use, and those in common. The locator is a function that evaluates words for such variables, by
// number, each in a scope that can name it. The unit's Exported come first, and then the words of its Globals.

type locator struct {
	words []ir.HostExpr
	index map[ir.HostExpr]int
}

func (p *parser) locate(word ir.HostExpr) int {
	if n, known := p.locator.index[word]; known {
		return n
	}
	p.locator.index[word], p.locator.words = len(p.locator.words), append(p.locator.words, word)
	return len(p.locator.words) - 1
}

func (p *parser) startLocator() {
	p.locator.index = map[ir.HostExpr]int{}
	for _, v := range p.unit.Exported {
		word := v.Value
		if word == "" {
			word = p.byVar[v].word("$address(@)")
		}
		p.locator.words = append(p.locator.words, word)
	}
	for _, item := range p.unit.Globals.Items {
		if h := p.byVar[item.Var]; item.Parent == nil {
			p.describeWhole(item, hostData{designator: h.designator, dataType: h.dataType, rank: h.rank(), strided: h.strided}, item.Pointee, false)
		}
	}
	p.locator.words = append(p.locator.words, p.unit.Globals.Words().Values...)
}

// home is a function that evaluates some of the words.
type home struct {
	// module is the module of this file that it goes in, or nil.
	module                   *syntax.Unit
	uses, declarations, body []string
	names                    map[*syntax.Entity]string
}

func locatorHead(name, symbol string) []string {
	return []string{
		fmt.Sprintf("function %s(gw_n) result(gw_word) bind(c, name='%s')", name, symbol),
		"use, intrinsic :: iso_c_binding, only: gw_c_int => c_int, gw_c_word => c_int64_t",
	}
}

var locatorDummies = []string{"integer(gw_c_int), value :: gw_n", "integer(gw_c_word) :: gw_word"}

func locatorInterface(name, symbol string) []string {
	return slices.Concat([]string{"interface"}, locatorHead(name, symbol), locatorDummies, []string{"end function", "end interface"})
}

// writeLocator adds the functions, once every site has asked for its words.
func (p *parser) writeLocator() {
	var homes []*home
	byKey := map[any]*home{}
	homeOf := func(key any, module *syntax.Unit) *home {
		if byKey[key] == nil {
			byKey[key] = &home{module: module, names: map[*syntax.Entity]string{}}
			homes = append(homes, byKey[key])
		}
		return byKey[key]
	}
	for _, u := range p.file.Units {
		if sites := p.startup[u]; sites != nil {
			h := homeOf(u, u)
			h.body = append(h.body, "case (-1)")
			for _, site := range sites {
				h.body = append(h.body, site.call("gw_declare")...)
			}
		}
	}
	for n, word := range p.locator.words {
		if word == "" {
			continue
		}
		var h *home
		text := p.spell(word, func(e *syntax.Entity) string {
			switch {
			case isModule(e.Owner):
				h = homeOf(e.Owner, e.Owner)
				return e.Name
			case e.Owner == nil:
				h = homeOf(nil, nil)
				p.useInHome(h, e)
			case e.Attributes&syntax.InCommon != 0:
				h = homeOf(boundKey{e.Owner, e.Common}, nil)
				p.declareCommon(h, e)
			default:
				p.forbid("a routine that this region calls uses '" + e.Name + "', which another declaration hides here; rename one of them")
			}
			return h.names[e]
		})
		if h == nil { // it names no variable
			h = homeOf(nil, nil)
		}
		h.body = slices.Concat(h.body, []string{fmt.Sprintf("case (%d)", n)}, guarded(text, func(value string) string { return "gw_word = " + value }))
	}
	if homes != nil {
		p.writeHomes(homes)
	}
}

func (p *parser) useInHome(h *home, e *syntax.Entity) {
	from, ok := p.usedAs[e]
	if !ok {
		p.forbid("a routine in a submodule cannot use '" + e.Name + "', a variable of an ancestor in another file")
	} else if h.names[e] == "" {
		h.names[e] = fmt.Sprint("gw_v", len(h.names))
		h.uses = append(h.uses, fmt.Sprintf("use %s, only: %s => %s", from.module, h.names[e], from.name))
	}
}

func (p *parser) declareCommon(h *home, e *syntax.Entity) {
	if h.names[e] != "" {
		return
	}
	var members []string
	for i, member := range e.Owner.Commons[e.Common] {
		h.names[member] = fmt.Sprint("gw_v", i)
		members = append(members, h.names[member])
		h.declarations = append(h.declarations, p.spellType(p.typeOf(member), p.scopeOf(nil))+" :: "+h.names[member]+p.constantShape(member))
	}
	h.declarations = append(h.declarations, "common /"+e.Common+"/ "+strings.Join(members, ", "))
}

func (p *parser) writeHomes(homes []*home) {
	var interfaces, calls, outside []string
	for i, h := range homes {
		name := fmt.Sprintf("gw_locate_%s_%d", p.unit.ID, i)
		symbol := "__gangway_" + name[len("gw_"):]
		code := slices.Concat(locatorHead(name, symbol), []string{"use gangway_host"}, h.uses, locatorDummies, h.declarations,
			[]string{"gw_word = 0", "select case (gw_n)"}, h.body, []string{"end select", "end function"})
		switch {
		case h.module == nil:
			outside = append(outside, code...)
		case h.module.ContainsAt.To == 0:
			p.insert(h.module.End.From, lines(append([]string{"contains"}, code...)...))
		default:
			p.insert(h.module.End.From, lines(code...))
		}
		interfaces, calls = append(interfaces, locatorInterface(name, symbol)...), append(calls, "gw_word = gw_word + "+name+"(gw_n)")
	}
	p.insert(len(p.file.Text), lines(slices.Concat(outside, locatorHead("gw_locate_"+p.unit.ID, p.unit.GlobalsSymbol()), locatorDummies, interfaces,
		[]string{"gw_word = 0"}, calls, []string{"end function"})...))
}

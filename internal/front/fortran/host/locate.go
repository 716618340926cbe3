package host

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/splice"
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

func (si *sites) locate(word ir.HostExpr) int {
	if n, known := si.locator.index[word]; known {
		return n
	}
	si.locator.index[word] = len(si.locator.words)
	si.locator.words = append(si.locator.words, word)
	return len(si.locator.words) - 1
}

func (si *sites) startLocator() {
	si.locator.index = map[ir.HostExpr]int{}
	for _, v := range si.Unit.Exported {
		word := v.Value
		if word == "" {
			word = si.hostVars.ByVar[v].Word("$address(@)")
		}
		si.locator.words = append(si.locator.words, word)
	}
	for _, item := range si.Unit.Globals.Items {
		if h := si.hostVars.ByVar[item.Var]; item.Parent == nil {
			si.hostVars.DescribeWhole(item, h.Data(), item.Pointee, false)
		}
	}
	si.locator.words = append(si.locator.words, si.Unit.Globals.Words().Values...)
}

// home is a function that evaluates some of the words.
type home struct {
	// module is the module of this file that it goes in, or nil.
	module                   *syntax.Unit
	uses, declarations, body []string
	names                    map[*syntax.Entity]string
}

// commonBlock is one as some unit declares it.
type commonBlock struct {
	unit *syntax.Unit
	name string
}

func locatorHead(name, symbol string) []string {
	return []string{
		fmt.Sprintf("function %s(gw_n) result(gw_word) bind(c, name='%s')", name, symbol),
		"use, intrinsic :: iso_c_binding, only: gw_c_int => c_int, gw_c_word => c_int64_t",
	}
}

var locatorDummies = []string{"integer(gw_c_int), value :: gw_n", "integer(gw_c_word) :: gw_word"}

func locatorInterface(name, symbol string, isPure bool) []string {
	head := locatorHead(name, symbol)
	if isPure {
		head[0] = "pure " + head[0]
	}
	return slices.Concat([]string{"interface"}, head, locatorDummies, []string{"end function", "end interface"})
}

// writeLocator adds the functions, once every site has asked for its words.
func (si *sites) writeLocator() {
	var homes []*home
	byKey := map[any]*home{}
	homeOf := func(key any, module *syntax.Unit) *home {
		if byKey[key] == nil {
			byKey[key] = &home{module: module, names: map[*syntax.Entity]string{}}
			homes = append(homes, byKey[key])
		}
		return byKey[key]
	}
	for _, u := range si.File.Units {
		if sites := si.startup[u]; sites != nil {
			h := homeOf(u, u)
			h.body = append(h.body, "case (-1)")
			for _, site := range sites {
				h.body = append(h.body, site.call("gw_declare")...)
			}
		}
	}
	for n, word := range si.locator.words {
		if word == "" {
			continue
		}
		var h *home
		text := si.hostVars.Spell(word, func(e *syntax.Entity) string {
			switch {
			case e.Owner.IsModule():
				h = homeOf(e.Owner, e.Owner)
				return e.Name
			case e.Owner == nil && si.Names.InheritorOf(e) != nil:
				submodule := si.Names.InheritorOf(e)
				h = homeOf(submodule, submodule)
				return si.Names.NameIn(submodule, e)
			case e.Owner == nil:
				h = homeOf(nil, nil)
				si.useInHome(h, e)
			case e.IsProcedure() && !sema.IsIndirect(e) && !sema.IsInternal(e):
				h = homeOf(e, nil)
				si.declareExternal(h, e)
			case e.Has(syntax.InCommon):
				h = homeOf(commonBlock{e.Owner, e.Common}, nil)
				si.declareCommon(h, e)
			default:
				si.Forbid("a routine that this region calls uses '" + e.Name +
					"', which another declaration hides here; rename one of them")
			}
			return h.names[e]
		})
		if h == nil { // it names no variable
			h = homeOf(nil, nil)
		}
		h.body = slices.Concat(h.body, []string{fmt.Sprintf("case (%d)", n)},
			hostvar.Guarded(text, func(value string) string {
				return "gw_word = " + value
			}))
	}
	if homes != nil {
		si.writeHomes(homes)
	}
}

func (si *sites) useInHome(h *home, e *syntax.Entity) {
	from, ok := si.Names.UsedAs[e]
	if !ok {
		si.Forbid("a routine that this region calls needs '" + e.Name + "', which no module here makes public")
	} else if h.names[e] == "" {
		h.names[e] = fmt.Sprint("gw_v", len(h.names))
		h.uses = append(h.uses, fmt.Sprintf("use %s, only: %s => %s", from.Module, h.names[e], from.Name))
	}
}

// declareExternal declares an external procedure, so that its address can be taken.
func (si *sites) declareExternal(h *home, e *syntax.Entity) {
	h.names[e] = "gw_v0"
	h.declarations = []string{"procedure(gw_site), bind(c, name='" + si.Procedures.CalleeOf(e).Symbol + "') :: gw_v0"}
	if !si.Procedures.CalleeOf(e).Signature.BindC {
		h.names[e] = e.Name
		h.declarations = []string{"external :: " + e.Name}
	}
}

func (si *sites) declareCommon(h *home, e *syntax.Entity) {
	if h.names[e] != "" {
		return
	}
	var members []string
	for i, member := range e.Owner.Commons[e.Common] {
		h.names[member] = fmt.Sprint("gw_v", i)
		members = append(members, h.names[member])
		h.declarations = append(h.declarations, si.Types.SpellType(si.Types.TypeOf(member), si.Names.ScopeOf(nil))+
			" :: "+h.names[member]+si.Types.ConstantShape(member))
	}
	h.declarations = append(h.declarations, "common /"+e.Common+"/ "+strings.Join(members, ", "))
}

func (si *sites) writeHomes(homes []*home) {
	var interfaces, calls, outside []string
	for i, h := range homes {
		name := fmt.Sprintf("gw_locate_%s_%d", si.Unit.ID, i)
		symbol := "__gangway_" + name[len("gw_"):]
		code := slices.Concat(locatorHead(name, symbol), []string{"use gangway_host"}, h.uses, locatorDummies,
			h.declarations,
			[]string{"gw_word = 0", "select case (gw_n)"}, h.body, []string{"end select", "end function"})
		switch {
		case h.module == nil:
			outside = append(outside, code...)
		case h.module.ContainsAt.To == 0:
			si.editor.Insert(h.module.End.From, splice.Lines(append([]string{"contains"}, code...)...))
		default:
			si.editor.Insert(h.module.End.From, splice.Lines(code...))
		}
		interfaces = append(interfaces, locatorInterface(name, symbol, false)...)
		calls = append(calls, "gw_word = gw_word + "+name+"(gw_n)")
	}
	si.editor.Insert(len(si.File.Text), splice.Lines(slices.Concat(outside,
		locatorHead("gw_locate_"+si.Unit.ID, si.Unit.GlobalsSymbol()), locatorDummies, interfaces,
		[]string{"gw_word = 0"}, calls, []string{"end function"})...))
}

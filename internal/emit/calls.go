package emit

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"gangway/internal/ir"
)

// This file prints the gw_calls and gw_globals of gangway_abi.h.

const callsPrefix = "__gangway_calls_"

// calls prints the descriptors of the unit's public routines, and declares those that it needs from other files.
func (p *printer) calls(out *bytes.Buffer) {
	unit := p.program.Unit
	p.outside = map[string]string{}
	for _, calls := range p.allCalls() {
		for _, f := range calls.Outside {
			p.declareOutside(out, f)
		}
	}
	index := p.globals(out)
	for i, f := range unit.Funcs {
		if f.Calls != nil {
			fmt.Fprintf(out, "GW_PUBLIC const gw_calls gw_own_calls_%d __asm__(%s) = %s;\n",
				i, quote(callsPrefix+f.Symbol), p.callsValue(f.Calls, index))
		}
	}
}

// allCalls lists what the unit's routines and regions reach.
func (p *printer) allCalls() []*ir.Calls {
	var all []*ir.Calls
	for _, f := range p.program.Unit.Funcs {
		all = append(all, f.Calls)
	}
	for _, site := range p.program.Unit.Sites {
		all = append(all, site.Calls)
	}
	return slices.DeleteFunc(all, func(calls *ir.Calls) bool { return calls == nil })
}

func (p *printer) declareOutside(out *bytes.Buffer, f *ir.Func) {
	if p.outside[f.Symbol] != "" {
		return
	}
	if f.IsFamily {
		p.outside[f.Symbol] = familyName(f.Symbol)
		return
	}
	p.outside[f.Symbol] = fmt.Sprint("gw_calls_", len(p.outside))
	fmt.Fprintf(out, "extern const gw_calls %s __asm__(%s) __attribute__((weak));\n",
		p.outside[f.Symbol], quote(callsPrefix+f.Symbol))
}

// globals prints the items of the unit's Globals, and gives their indices.
func (p *printer) globals(out *bytes.Buffer) map[*ir.Item]int {
	unit := p.program.Unit
	if unit.Globals == nil || unit.Globals.Items == nil {
		return nil
	}
	words := unit.Globals.Words()
	items, index := p.items(unit.Globals, words)
	fmt.Fprintf(out, "extern void *gw_locate(int) __asm__(%s);\n", quote(unit.GlobalsSymbol()))
	fmt.Fprintf(out, "static const gw_globals gw_own_globals = {%d, %d, %d, %s, gw_locate};\n",
		len(items), words.Count(), len(unit.Exported), table("gw_item", items))
	return index
}

func (p *printer) callsValue(calls *ir.Calls, index map[*ir.Item]int) string {
	var callees, uses []string
	for _, f := range calls.Outside {
		callees = append(callees, "&"+p.outside[f.Symbol])
	}
	for _, use := range calls.Uses {
		uses = append(uses, fmt.Sprintf("%d, %d", index[use.Item], bit(use.Changes)))
	}
	calleeList := "0"
	globals := "0"
	if callees != nil {
		calleeList = "(const gw_calls *const[]){" + strings.Join(callees, ", ") + "}"
	}
	if uses != nil {
		globals = "&gw_own_globals"
	}
	return fmt.Sprintf("{%d, %d, %s, %s, %d, %s, 0}",
		bit(calls.Host), len(callees), calleeList, globals, len(uses), table("gw_use", uses))
}

// siteCalls gives the end of a site's descriptor.
func (p *printer) siteCalls(s *ir.Site) string {
	if s.Calls == nil {
		return ""
	}
	return ",\n    .calls = &(const gw_calls)" + p.callsValue(s.Calls, nil)
}

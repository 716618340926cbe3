package emit

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"gangway/internal/ir"
)

// This file prints the gw_chain of gangway_abi.h.

func chainName(n int) string { return fmt.Sprint("gw_chain_", n) }

// defineChains prints the chains, ahead of the sites that are in them. It returns the end of each such site's descriptor.
func (p *printer) defineChains(out *bytes.Buffer) map[*ir.Site]string {
	unit, endings := p.program.Unit, map[*ir.Site]string{}
	for n, chain := range p.program.Chains {
		var members []string
		for place, member := range chain.Members {
			site := unit.SiteSymbol(slices.Index(unit.Sites, member.Site))
			fmt.Fprintf(out, "\nextern GW_HIDDEN const gw_site %s;", site)
			step := int64(0)
			if member.Loop != nil {
				step = member.Loop.Step
			}
			members = append(members, fmt.Sprintf("&%s, %s, %d, %d", site, slots(member), member.Trips, step))
			endings[member.Site] = fmt.Sprintf(",\n    .chain = &%s, .place = %d", chainName(n), place)
		}
		fmt.Fprintf(out, "\nstatic const gw_chain %s = {%d, %d, %s,\n    GW_ENTRY_OF(%s)};\n", chainName(n),
			len(members), chain.Arguments, table("gw_chain_member", members), p.functionName(p.program.Kernels[chain.Kernel]))
	}
	return endings
}

func slots(member *ir.ChainMember) string {
	var rows []string
	for _, slot := range member.Slots {
		flags := flagSet(map[string]bool{"GW_LOOP_INDEX": slot.IsIndex, "GW_EXPOSED": slot.IsExposed})
		rows = append(rows, fmt.Sprintf("{%d, %s}", slot.Argument, flags))
	}
	if rows == nil {
		return "0"
	}
	return "(const gw_slot[]){" + strings.Join(rows, ", ") + "}"
}

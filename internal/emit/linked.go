package emit

import (
	"bytes"
	"fmt"

	"gangway/internal/ir"
)

// This file prints the gw_linked of gangway_offload.h.

func linkedName(n int) string { return fmt.Sprint("gw_linked_", n) }

// expectLinked declares the kernels that a link may give a site, and returns the end of its descriptor.
func expectLinked(out *bytes.Buffer, n int, s *ir.Site) string {
	if s.LinkSymbol == "" {
		return ""
	}
	fmt.Fprintf(out, "\nextern GW_HIDDEN const gw_linked %s __asm__(%s) __attribute__((weak));",
		linkedName(n), quote(s.LinkSymbol))
	return ",\n    .linked = &" + linkedName(n)
}

// defineLinked prints those kernels' descriptor, for a site of a unit that was made at link time.
func (p *printer) defineLinked(out *bytes.Buffer, n int, s *ir.Site) {
	var globals []string
	for _, param := range s.Region.Params {
		if g := param.Linked; g != nil {
			if !p.global.has(g.Locator) {
				locator := p.global.of(g.Locator, "gw_locate_in")
				fmt.Fprintf(out, "\nextern void *%s(int) __asm__(%s);", locator, quote(g.Locator))
			}
			row := fmt.Sprintf("{%s}, %s, %d", globalUse(g.Global), p.global.of(g.Locator, ""), g.Index)
			globals = append(globals, row)
		}
	}
	fmt.Fprintf(out, `
GW_HIDDEN const gw_linked %s __asm__(%s) = {
    .variants = %s,
    .offloads = %s,
    .global_count = %d, .globals = %s};
`,
		linkedName(n), quote(s.LinkSymbol), table("gw_variant", p.variants(s, s.Words())), p.offloadTable(s),
		len(globals), table("gw_linked_global", globals))
}

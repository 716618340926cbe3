package translate

import (
	"fmt"

	"gangway/internal/ir"
)

// dump prints a unit's routines and directives, with the code of each region.
func dump(unit *ir.Unit) []byte {
	text := []byte{}
	for _, f := range unit.Funcs {
		file, line := f.Pos.Line()
		text = fmt.Appendf(text, "%s:%d: routine %s\n%s\n", file, line, f.Name, ir.Dump(f.Body))
	}
	for _, site := range unit.Sites {
		file, line := site.Pos.Line()
		text = fmt.Appendf(text, "%s:%d: %v in %s\n", file, line, site.Directive, site.Function)
		if site.Region != nil {
			text = append(text, ir.Dump(site.Region.Body)...)
		}
		text = append(text, '\n')
	}
	return text
}

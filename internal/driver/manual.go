package driver

import (
	"fmt"
	"strings"

	"gangway/internal/driver/flags"
	"gangway/internal/driver/toolchain"
)

// A Manual is what a compiler command's man page needs.
type Manual struct {
	Command, Language, HostCompiler string
	// Tables are those of --help. The first row of each is its heading.
	Tables [][][]string
}

// Manuals describes gangcc and gangfc.
func Manuals() []Manual {
	var tables [][][]string
	for _, rows := range flags.HelpTables() {
		tables = append(tables, rows)
	}
	var manuals []Manual
	for _, f := range []*toolchain.Family{toolchain.C, toolchain.Fortran} {
		manuals = append(manuals, Manual{f.StandIn, f.Language, f.Usual, tables})
	}
	return manuals
}

func usage(f *toolchain.Family) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Usage: %s [options] file...\n\nCompiles %s with OpenACC.\n\n", f.StandIn, f.Language)
	text.WriteString(flags.Help())
	fmt.Fprintf(&text, "All other options go to the host compiler, which is $%s or else %s. Its help follows.\n\n",
		f.Variable, f.Usual)
	return text.String()
}

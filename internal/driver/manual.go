package driver

import "strings"

// A Manual is what a compiler command's man page needs.
type Manual struct {
	Command, Language, HostCompiler string
	// Tables are those of --help. The first row of each is its heading.
	Tables [][][]string
}

// Manuals describes gangcc and gangfc.
func Manuals() []Manual {
	var tables [][][]string
	for _, rows := range helpTables() {
		tables = append(tables, rows)
	}
	var manuals []Manual
	for _, f := range []*family{cFamily, fortranFamily} {
		manuals = append(manuals, Manual{f.standIn, f.language, f.usual, tables})
	}
	return manuals
}

// OwnFlagSpellings gives the options that Gangway acts on, for a shell to complete. One that needs a value ends in "=".
func OwnFlagSpellings() []string {
	var words []string
	for _, flag := range allFlags {
		if strings.HasPrefix(flag.syntax, "=") {
			flag.name += "="
		}
		words = append(words, flag.name)
	}
	for _, class := range nvidiaSwitches {
		if class.all+class.fortran+class.link != "" {
			words = append(words, strings.Fields(strings.ReplaceAll(class.patterns, "*", ""))...)
		}
	}
	return words
}

package flags

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"gangway/internal/device"
)

// A Table is a heading row and then the others. The manual has the same ones as --help.
type Table [][]string

func flagTable(heading string, flags []ownFlag) Table {
	rows := Table{{heading, "Meaning"}}
	for _, flag := range flags {
		rows = append(rows, []string{flag.name + flag.syntax, flag.help})
	}
	return rows
}

func nvidiaTable() Table {
	rows := flagTable("NVIDIA's option", nvidiaFlags)
	for _, s := range nvidiaSwitches {
		rows = append(rows, []string{s.patterns, s.help()})
	}
	return rows
}

func subOptionTable(flag string, options []subOption) Table {
	rows := Table{{"Option of " + flag, "Meaning"}}
	for _, option := range options {
		help := option.help
		if help == "" {
			help = nvidiaSwitch{lacking: option.lacking, refused: option.refused}.help()
		}
		rows = append(rows, []string{option.patterns, help})
	}
	return rows
}

func deviceTable() Table {
	rows := Table{{"Device", "Stands for", "Architectures", "Gangs", "Workers", "Vector length", "Read-only cache"}}
	for _, generation := range device.Generations {
		var names, cached []string
		for _, a := range generation.Architectures {
			names = append(names, a.String())
			if a.Limits().ReadOnlyCache {
				cached = append(cached, a.String())
			}
		}
		readOnly := "no"
		if len(cached) == len(names) {
			readOnly = "yes"
		} else if len(cached) > 0 {
			readOnly = "from " + cached[0]
		}
		limits := generation.Usual.Limits()
		rows = append(rows, []string{
			generation.Name, generation.Usual.String(), strings.Join(names, " "),
			strconv.Itoa(limits.Gangs), strconv.Itoa(limits.Workers), strconv.Itoa(limits.Lanes), readOnly,
		})
	}
	pezy := device.PEZYSC
	chips := slices.Sorted(maps.Keys(device.Chips))
	return append(rows, []string{
		pezy.Name, "any PEZY-SC", strings.Join(chips, " "),
		strconv.Itoa(pezy.Gangs), strconv.Itoa(pezy.Workers), strconv.Itoa(pezy.Lanes), "no",
	})
}

// HelpTables describes every option that is not simply passed to the host compiler.
func HelpTables() []Table {
	return []Table{
		flagTable("Gangway's own option", ownFlags), flagTable("Omni's option", omniFlags), deviceTable(),
		nvidiaTable(), subOptionTable("-gpu", gpuOptions), subOptionTable("-acc", accOptions),
	}
}

// print lines up the columns, but gives a cell that is too wide for that a line of its own.
func (t Table) print(text *strings.Builder) {
	const widest = 36
	widths := make([]int, len(t[0])-1)
	for _, row := range t {
		for i := range widths {
			if len(row[i]) <= widest {
				widths[i] = max(widths[i], len(row[i]))
			}
		}
	}
	for _, row := range t {
		for i, width := range widths {
			cell := row[i]
			if len(cell) > width {
				fmt.Fprintf(text, "  %s\n", cell)
				cell = ""
			}
			fmt.Fprintf(text, "  %-*s", width, cell)
		}
		fmt.Fprintf(text, "  %s\n", row[len(widths)])
	}
	text.WriteString("\n")
}

// Help gives the tables as --help prints them.
func Help() string {
	var text strings.Builder
	for _, rows := range HelpTables() {
		rows.print(&text)
	}
	return text.String()
}

// Spellings gives the options that Gangway acts on, for a shell to complete. One that needs a value ends in "=".
func Spellings() []string {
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

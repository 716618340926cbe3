package driver

import (
	"fmt"
	"strconv"
	"strings"

	"gangway/internal/device"
)

// A table is a heading row and then the others. The manual has the same ones as --help.
type table [][]string

func flagTable(heading string, flags []ownFlag) table {
	rows := table{{heading, "Meaning"}}
	for _, flag := range flags {
		rows = append(rows, []string{flag.name + flag.syntax, flag.help})
	}
	return rows
}

func nvidiaTable() table {
	rows := flagTable("NVIDIA's option", nvidiaFlags)
	for _, s := range nvidiaSwitches {
		rows = append(rows, []string{s.patterns, s.help()})
	}
	return rows
}

func subOptionTable(flag string, options []subOption) table {
	rows := table{{"Option of " + flag, "Meaning"}}
	for _, option := range options {
		help := option.help
		if help == "" {
			help = nvidiaSwitch{lacking: option.lacking, refused: option.refused}.help()
		}
		rows = append(rows, []string{option.patterns, help})
	}
	return rows
}

func deviceTable() table {
	rows := table{{"Device", "Stands for", "Architectures", "Gangs", "Workers", "Vector length", "Read-only cache"}}
	for _, generation := range device.Generations {
		var names, cached []string
		for _, a := range generation.Architectures {
			names = append(names, a.String())
			if a.Limits().ReadOnlyCache {
				cached = append(cached, a.String())
			}
		}
		cache := "no"
		if len(cached) == len(names) {
			cache = "yes"
		} else if len(cached) > 0 {
			cache = "from " + cached[0]
		}
		limits := generation.Usual.Limits()
		rows = append(rows, []string{
			generation.Name, generation.Usual.String(), strings.Join(names, " "),
			strconv.Itoa(limits.Gangs), strconv.Itoa(limits.Workers), strconv.Itoa(limits.Lanes), cache,
		})
	}
	pezy := device.PEZYSC
	return append(rows, []string{
		pezy.Name, "any PEZY-SC", strings.Join(chipNames(), " "), strconv.Itoa(pezy.Gangs), strconv.Itoa(pezy.Workers), strconv.Itoa(pezy.Lanes), "no",
	})
}

func helpTables() []table {
	return []table{
		flagTable("Gangway's own option", ownFlags), flagTable("Omni's option", omniFlags), deviceTable(),
		nvidiaTable(), subOptionTable("-gpu", gpuOptions), subOptionTable("-acc", accOptions),
	}
}

func usage(f *family) string {
	var text strings.Builder
	fmt.Fprintf(&text, "Usage: %s [options] file...\n\nCompiles %s with OpenACC.\n\n", f.standIn, f.language)
	for _, rows := range helpTables() {
		rows.print(&text)
	}
	fmt.Fprintf(&text, "All other options go to the host compiler, which is $%s or else %s. Its help follows.\n\n", f.variable, f.usual)
	return text.String()
}

// print lines up the columns, but gives a cell that is too wide for that a line of its own.
func (t table) print(text *strings.Builder) {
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

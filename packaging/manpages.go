package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gangway/internal/cli"
	"gangway/internal/driver"
	"gangway/internal/version"
)

// manPages gives each command's page, made from the same text as its --help.
func manPages(date time.Time) map[string]string {
	pages := map[string]string{"gangway": gangwayPage(date)}
	for _, manual := range driver.Manuals() {
		pages[manual.Command] = compilerPage(manual, date)
	}
	return pages
}

func compilerPage(manual driver.Manual, date time.Time) string {
	p := newPage(manual.Command, "compile "+manual.Language+" with OpenACC", "[options] file...", date)
	p.request("SH", "DESCRIPTION")
	p.text(fmt.Sprintf("%s stands in for %s, with OpenACC on. One program runs on all cores of the host or on a GPU, and picks "+
		"its device when it starts. Options that are not listed here go to the host compiler.", manual.Command, manual.HostCompiler))
	p.request("SH", "OPTIONS")
	for _, rows := range manual.Tables {
		p.request("SS", rows[0][0])
		for _, row := range rows[1:] {
			p.item(row[0], describeRow(rows[0], row))
		}
	}
	return p.finish()
}

// describeRow names the columns of a table that has more than a term and its meaning.
func describeRow(heading, row []string) string {
	if len(row) == 2 {
		return row[1]
	}
	var cells []string
	for i := 1; i < len(row); i++ {
		cells = append(cells, heading[i]+": "+row[i]+".")
	}
	return strings.Join(cells, " ")
}

func gangwayPage(date time.Time) string {
	root := cli.Command()
	root.InitDefaultCompletionCmd()
	p := newPage("gangway", "build, run, check and profile OpenACC programs", "command [arguments]", date)
	p.request("SH", "DESCRIPTION")
	p.text(root.Short + ". With --version it names its release and commit.")
	p.request("SH", "COMMANDS")
	for _, command := range root.Commands() {
		p.subcommand(command)
	}
	return p.finish()
}

func (p *page) subcommand(command *cobra.Command) {
	p.request("SS", "gangway "+command.Use)
	p.text(command.Short + ".\n" + command.Long)
	for _, lines := range []string{command.Flags().FlagUsagesWrapped(72), command.Example} {
		if lines != "" {
			p.request("PP")
			p.request("nf")
			p.text(lines)
			p.request("fi")
		}
	}
}

var environment = [][2]string{
	{"GANGWAY_CC", "The host compiler for C, with any arguments. The default is cc."},
	{"GANGWAY_FC", "The host compiler for Fortran. The default is gfortran."},
	{"GANGWAY_CACHE", "The folder of the cache. The default is $XDG_CACHE_HOME/gangway, or ~/.cache/gangway."},
	{"GANGWAY_DEBUG", "1 prints each command that is run, and the details of an internal error."},
	{"GANGWAY_VERIFY", "1 checks the compiler's own work after every pass."},
	{"ACC_DEVICE_TYPE, ACC_DEVICE_NUM", "The device on which a built program runs; gangway devices lists them."},
	{"ACC_NUM_CORES", "The threads of a built program."},
	{"GANGWAY_TRACE", "1 makes a built program print each launch and transfer."},
}

// A page is text for man(7).
type page struct {
	strings.Builder
	name string
}

func newPage(name, summary, arguments string, date time.Time) *page {
	p := &page{name: name}
	fmt.Fprintf(p, ".TH %s 1 %s \"Gangway %s\"\n.nh\n.ad l\n", strings.ToUpper(name), date.Format(time.DateOnly), version.Release)
	p.request("SH", "NAME")
	p.text(name + " - " + summary)
	p.request("SH", "SYNOPSIS")
	p.request("B", name)
	p.text(arguments)
	return p
}

func (p *page) finish() string {
	p.request("SH", "ENVIRONMENT")
	for _, variable := range environment {
		p.item(variable[0], variable[1])
	}
	p.request("SH", "SEE ALSO")
	for _, other := range []string{"gangcc", "gangfc", "gangway"} {
		if other != p.name {
			p.request("BR", other, "(1),")
		}
	}
	p.text("and the manual, which is installed in " + documentFolder + "docs.")
	return p.String()
}

// roff keeps text from being read as markup, and its dashes and quotes fit to be pasted into a shell.
var roff = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, `"`, `\(dq`, "`", `\(ga`, "~", `\(ti`, "^", `\(ha`, "…", "...")

func (p *page) request(name string, arguments ...string) {
	p.WriteString("." + name)
	for _, argument := range arguments {
		p.WriteString(` "` + roff.Replace(argument) + `"`)
	}
	p.WriteString("\n")
}

func (p *page) text(lines string) {
	for line := range strings.SplitSeq(strings.TrimRight(lines, "\n"), "\n") {
		p.WriteString(`\&` + roff.Replace(line) + "\n")
	}
}

func (p *page) item(term, meaning string) {
	p.request("TP")
	p.request("B", term)
	p.text(meaning)
}

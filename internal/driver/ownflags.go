package driver

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/diag"
)

// An ownFlag is an option that the host compiler never sees as written.
type ownFlag struct {
	name     string
	keywords []string // what may follow "=", separated by commas
	syntax   string
	help     string
	apply    func(inv *invocation, keywords []string)
}

var ownFlags = []ownFlag{
	{
		name: "-acc", keywords: []string{"multicore", "host"}, syntax: "[=multicore|host]",
		help: "Accepted; OpenACC is always on.",
	},
	{name: "-fopenacc", help: "The same as -acc."},
	{
		name: "-mp", help: "The same as -fopenmp: switch on omp directives.",
		apply: func(inv *invocation, _ []string) { inv.addOption("-fopenmp") },
	},
	{
		name: "-Minfo", keywords: infoKeywords(), syntax: "[=accel|all]",
		help: "Say what became of each region and loop, and why.",
		apply: func(inv *invocation, keywords []string) {
			inv.remarks = inv.remarks || len(keywords) == 0
			for _, keyword := range keywords {
				if topic, off := strings.CutPrefix(keyword, "no"); topic == "accel" || topic == "all" {
					inv.remarks = !off
				}
			}
		},
	},
	{
		name: "-Kieee", help: "In regions, use no vector maths and no fused multiply-add.",
		apply: func(inv *invocation, _ []string) { inv.ieee = true },
	},
}

// infoKeywords has all of NVIDIA's, since makefiles pass them; most ask about work that is not ours.
func infoKeywords() []string {
	keywords := strings.Fields("accel all ccff ftn inline intensity ipa loop lre mp opt par pfo stat stdpar time unified vect")
	for _, keyword := range slices.Clone(keywords) {
		keywords = append(keywords, "no"+keyword)
	}
	return keywords
}

// applyOwnFlag reports whether arg is one of ours.
func (inv *invocation) applyOwnFlag(arg string) (bool, error) {
	name, value, hasValue := strings.Cut(arg, "=")
	index := slices.IndexFunc(ownFlags, func(flag ownFlag) bool { return flag.name == name })
	if index < 0 {
		return false, nil
	}
	flag := ownFlags[index]
	var keywords []string
	if hasValue {
		keywords = strings.Split(value, ",")
	}
	for _, keyword := range keywords {
		if !slices.Contains(flag.keywords, keyword) {
			return true, fmt.Errorf("'%s' is not a value of %s%s%s",
				keyword, flag.name, flag.syntax, diag.DidYouMean(keyword, flag.keywords))
		}
	}
	if flag.apply != nil {
		flag.apply(inv, keywords)
	}
	return true, nil
}

func usage() string {
	var text strings.Builder
	text.WriteString("Usage: gangcc [options] file...\n\nCompiles C with OpenACC. Gangway's own options:\n")
	for _, flag := range ownFlags {
		fmt.Fprintf(&text, "  %-24s %s\n", flag.name+flag.syntax, flag.help)
	}
	text.WriteString("\nAll others go to the host compiler, which is $GANGWAY_CC or else cc. Its help follows.\n\n")
	return text.String()
}

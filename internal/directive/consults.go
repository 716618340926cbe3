package directive

import (
	"slices"
	"strings"
	"unicode"
)

// inquiries are what a clause may apply to a variable without reading its elements.
var inquiries = []string{"sizeof", "size", "lbound", "ubound", "allocated", "associated", "present"}

// consults reports whether the clauses in some tokens may call a function, read an element or assign anything. It goes
// by their spelling: brackets after a name that hold no section.
func consults(tokens []Token) bool {
	type group struct{ isSuspect, isSection, isChoice bool }
	var open []group
	for i, t := range tokens {
		last := len(open) - 1
		switch t.Text {
		case "(", "[":
			open = append(open, group{isSuspect: last >= 0 && mayBeApplied(tokens[i-1].Text)})
		case ")", "]":
			if last < 0 || open[last].isSuspect && (!open[last].isSection || open[last].isChoice) {
				return true
			}
			open = open[:last]
		case ":", "?":
			if last >= 0 {
				open[last].isSection = true
				open[last].isChoice = open[last].isChoice || t.Text == "?"
			}
		case "++", "--", "=", "+=", "-=":
			return true
		}
	}
	return false
}

func mayBeApplied(text string) bool {
	isNamePart := func(r rune) bool { return r == '_' || unicode.IsLetter(r) }
	isName := strings.IndexFunc(text, isNamePart) == 0
	return text == ")" || text == "]" || isName && !slices.Contains(inquiries, text)
}

package syntax

import (
	"slices"
	"strings"

	"gangway/internal/directive"
)

// DirectiveWords gives a directive's tokens, parting the names that fixed form lets run together.
func DirectiveWords(d *Directive) []Token {
	tokens := d.Tokens
	for i := 0; i < len(tokens) && i < 2; i++ {
		for _, first := range []string{"end", "parallel", "kernels", "serial", "enter", "exit"} {
			rest, hasPrefix := strings.CutPrefix(tokens[i].Text, first)
			startsName := i == 0 || tokens[0].Text == "end"
			makesName := first == "end" || rest == "loop" || rest == "data"
			if hasPrefix && rest != "" && startsName && makesName {
				tokens = slices.Concat(tokens[:i],
					[]Token{{Text: first, Pos: tokens[i].Pos}, {Text: rest, Pos: tokens[i].Pos}}, tokens[i+1:])
				break
			}
		}
	}
	return tokens
}

// DirectiveKind gives the name of a directive, and whether it is the end of one.
func DirectiveKind(s Stmt) (kind directive.Kind, isEnd bool) {
	d, ok := s.(*Directive)
	if !ok || len(d.Tokens) == 0 {
		return "", false
	}
	tokens := DirectiveWords(d)
	isEnd = tokens[0].Text == "end"
	if isEnd {
		tokens = tokens[1:]
	}
	if len(tokens) > 1 && (tokens[1].Text == "loop" || tokens[1].Text == "data") {
		return directive.Kind(tokens[0].Text + " " + tokens[1].Text), isEnd
	} else if len(tokens) > 0 {
		return directive.Kind(tokens[0].Text), isEnd
	}
	return "", isEnd
}

// IsEndOf reports whether a list starts with the end directive of some construct.
func IsEndOf(stmts []Stmt, kinds ...directive.Kind) bool {
	if len(stmts) == 0 {
		return false
	}
	kind, isEnd := DirectiveKind(stmts[0])
	return isEnd && slices.Contains(kinds, kind)
}

// IsDeclare reports whether a directive is a declare.
func IsDeclare(d *Directive) bool {
	kind, _ := DirectiveKind(d)
	return kind == directive.Declare
}

// NestingOf gives 1 for a token that opens a parenthesis, -1 for one that closes it, and otherwise 0.
func NestingOf(t Token) int {
	return strings.Count(t.Text[:1], "(") - strings.Count(t.Text[:1], ")")
}

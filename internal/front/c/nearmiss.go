package c

import (
	"regexp"
	"slices"

	"gangway/internal/diag"
	"gangway/internal/directive"
)

var (
	anyPragma = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*pragma(.*)`)
	sentinel  = regexp.MustCompile(`^\s+acc\b`)
)

// WarnOfNearMisses reports the pragmas in preprocessed text that seem meant for OpenACC but are not its own, such as
// "#pragma ACC loop". Compilers skip a pragma that they do not know.
func WarnOfNearMisses(text []byte, log *diag.Log) {
	misses := slices.DeleteFunc(anyPragma.FindAllSubmatchIndex(text, -1), func(match []int) bool {
		rest := text[match[2]:match[3]]
		return sentinel.Match(rest) || !directive.Resembles(string(rest))
	})
	if len(misses) == 0 {
		return
	}
	source := lex(string(text), 0).source // for its line markers
	for _, match := range misses {
		log.Warnf(diag.Pos{Source: source, Offset: match[0]},
			"this pragma is no OpenACC directive, which must start with '#pragma acc' and a plain blank")
	}
}

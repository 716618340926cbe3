package driver

import (
	"regexp"
	"slices"
)

// This file mends the sources that NVIDIA's preprocessor takes and gfortran's does not. Lines keep their numbers.

// mendForPreprocessor gives the same text if it needs nothing.
func mendForPreprocessor(text []byte) []byte {
	return shieldDirectives(indentedDirective.ReplaceAll(text, []byte("$1")))
}

// indentedDirective matches a preprocessor line that does not start in column 1. In column 6 a # may mark a continuation.
var indentedDirective = regexp.MustCompile(
	`(?m)^(?: {1,4}| {6,}|[ \t]*\t *)(#[ \t]*(?:if|ifdef|ifndef|elif|else|endif|define|undef|include|error)\b)`)

var (
	macroOfOneName = regexp.MustCompile(`(?m)^#[ \t]*define[ \t]+(\w+)\([^()\n]*\)[ \t]*(\w+)[ \t\r]*$`)
	// callAtLineEnd matches a line of code that ends in name(...), and the start of a directive after it.
	callAtLineEnd = regexp.MustCompile(`(?m)^[^#\n].*?(\w+)[ \t]*\([^()\n]*\)()[ \t\r]*\n\s*#`)
)

// shieldDirectives deals with a macro that drops subscripts, such as
//
//	#define depth(k) depth
//
// Where a use of it ends a line, gfortran looks on for another parenthesis, and takes a directive that it passes for
// text. An empty comment ends that search.
func shieldDirectives(text []byte) []byte {
	dropsSubscripts := map[string]bool{}
	for _, macro := range macroOfOneName.FindAllSubmatch(text, -1) {
		if slices.Equal(macro[1], macro[2]) {
			dropsSubscripts[string(macro[1])] = true
		}
	}
	if len(dropsSubscripts) == 0 {
		return text
	}
	return callAtLineEnd.ReplaceAllFunc(text, func(line []byte) []byte {
		at := callAtLineEnd.FindSubmatchIndex(line)
		if !dropsSubscripts[string(line[at[2]:at[3]])] {
			return line
		}
		return slices.Concat(line[:at[4]], []byte("!"), line[at[4]:])
	})
}

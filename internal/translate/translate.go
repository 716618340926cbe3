// Package translate takes one preprocessed source through the passes, to host and kernel source.
package translate

import (
	"regexp"

	"gangway/internal/diag"
)

var directiveLine = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*pragma[ \t]+acc\b`)

// HasDirectives reports whether preprocessed C holds any OpenACC directive.
func HasDirectives(preprocessed []byte) bool { return directiveLine.Match(preprocessed) }

// C translates preprocessed C. It returns nil if it logged an error.
func C(_ []byte, _ Options, log *diag.Log) *Result {
	log.Errorf(diag.Pos{}, "directives are not translated yet")
	return nil
}

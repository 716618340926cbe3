package directive

import (
	"maps"
	"regexp"
	"slices"
	"strings"
)

// resemblance matches something like "acc" and the name of a directive, with anything but letters around them.
var resemblance = regexp.MustCompile(`(?i)^[^a-z0-9]*(?:open|o)?(?:accc?|aac|ac|cac)[^a-z0-9]*(?:end\s*)?(?:` +
	strings.ReplaceAll(strings.Join(spellings(slices.Sorted(maps.Keys(directiveRules))), "|"), " ", `\s*`) + `)\b`)

// Resembles reports whether the text of a comment or a pragma looks as if it was meant for a directive.
func Resembles(text string) bool { return resemblance.MatchString(text) }

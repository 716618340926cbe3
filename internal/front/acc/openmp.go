package acc

import "regexp"

var (
	privateClause = regexp.MustCompile(`\bprivate\s*\([^)]*\)`)
	word          = regexp.MustCompile(`[\pL\w$]+`)
)

// ReadByOpenMP lists the words of an OpenMP directive that may be variables which it reads.
func ReadByOpenMP(line string) []string {
	return word.FindAllString(privateClause.ReplaceAllString(line, ""), -1)
}

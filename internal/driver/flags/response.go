package flags

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"gangway/internal/driver/process"
)

// expandResponseFiles replaces each @FILE by the words in FILE. As in GCC, one that cannot be read
// stays as it is. open lists the files being expanded.
func expandResponseFiles(args, open []string) ([]string, error) {
	var expanded []string
	for _, arg := range args {
		name, isFile := strings.CutPrefix(arg, "@")
		if !isFile {
			expanded = append(expanded, arg)
			continue
		}
		if slices.Contains(open, name) {
			return nil, fmt.Errorf("response file '%s' includes itself", name)
		}
		text, err := os.ReadFile(name)
		if err != nil {
			expanded = append(expanded, arg)
			continue
		}
		words, err := expandResponseFiles(process.SplitWords(string(text)), append(open, name))
		if err != nil {
			return nil, err
		}
		expanded = append(expanded, words...)
	}
	return expanded, nil
}

package fortran

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// routinesHeader declares the runtime's routines, and calls none.
const routinesHeader = "gangway_routines.h"

var waitsForQueues = regexp.MustCompile(`(?im)acc_(?:wait|async_test|async_wait)|^[ \t]*[!c*]\$acc.*wait`)

// mayWait reports whether a source, or a file that it includes, may wait for a queue.
func mayWait(source []byte, included []string) bool {
	return waitsForQueues.Match(source) || slices.ContainsFunc(included, includeWaits)
}

func includeWaits(path string) bool {
	text, _ := os.ReadFile(path)
	return filepath.Base(path) != routinesHeader && waitsForQueues.Match(text)
}

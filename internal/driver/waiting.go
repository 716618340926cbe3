package driver

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

var waitsForQueues = regexp.MustCompile(`(?im)acc_(?:wait|async_test|async_wait)|^[ \t]*[!c*]\$acc.*wait`)

// waitingFlags keeps a source that waits for queues from reading stale values afterwards. gfortran promises
// its optimiser that no callee keeps an argument's address, though one that starts an async copy does. Only
// points-to analysis uses that promise, so it is turned off, in these sources alone.
func waitingFlags(source []byte, included []string) []string {
	if waitsForQueues.Match(source) || slices.ContainsFunc(included, includeWaits) {
		return []string{"-fno-tree-pta"}
	}
	return nil
}

func includeWaits(path string) bool {
	text, _ := os.ReadFile(path)
	return filepath.Base(path) != routinesHeader && waitsForQueues.Match(text)
}

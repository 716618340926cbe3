package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// tell prints a warning or a note about the whole command, once.
func (j *job) tell(severity, message string) {
	if !j.has("-w") && !slices.Contains(j.told, message) {
		j.told = append(j.told, message)
		fmt.Fprintf(os.Stderr, "%s: %s: %s\n", filepath.Base(os.Args[0]), severity, message)
	}
}

// reject reports an error about a whole input.
func (b *build) reject(in *input, format string, args ...any) error {
	if b.ctx.Err() == nil {
		fmt.Fprintf(os.Stderr, "%s: error: %s\n", in.path, fmt.Sprintf(format, args...))
	}
	return errReported
}

// show passes on messages that were held back.
func show(messages []byte) { _, _ = os.Stderr.Write(messages) }

// debugging reports whether the user asked to see Gangway's own workings.
func debugging() bool { return os.Getenv("GANGWAY_DEBUG") == "1" }

func internalError(what string) error {
	return fmt.Errorf("internal error of Gangway: %q (GANGWAY_DEBUG=1 shows more)", what)
}

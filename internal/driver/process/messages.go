package process

import (
	"fmt"
	"os"
)

// Show passes on messages that were held back.
func Show(messages []byte) { _, _ = os.Stderr.Write(messages) }

// Debugging reports whether the user asked to see Gangway's own workings.
func Debugging() bool { return os.Getenv("GANGWAY_DEBUG") == "1" }

// InternalError describes a fault of our own in one line.
func InternalError(what string) error {
	return fmt.Errorf("internal error of Gangway: %q (GANGWAY_DEBUG=1 shows more)", what)
}

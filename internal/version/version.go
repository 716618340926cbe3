// Package version names this build of Gangway.
package version

import (
	"cmp"
	"fmt"
	"runtime/debug"
)

// Release is the number of the release that this source is, or leads to.
const Release = "0.1.0"

// stamp is set by the linker, to the result of Commit. Without it, Go's own record of the checkout serves.
var stamp string

// Commit describes a checkout: the full hash of its last commit, and whether it differs from that.
func Commit(hash string, modified bool) string {
	if modified {
		return fmt.Sprintf("%.12s-modified", hash)
	}
	return fmt.Sprintf("%.12s", hash)
}

// String gives the release and the commit, as in "0.1.0 (commit 0123456789ab)".
func String() string {
	recorded := map[string]string{}
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			recorded[setting.Key] = setting.Value
		}
	}
	commit := Commit(recorded["vcs.revision"], recorded["vcs.modified"] == "true")
	return fmt.Sprintf("%s (commit %s)", Release, cmp.Or(stamp, commit, "unknown"))
}

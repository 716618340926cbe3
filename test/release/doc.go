// Package release tests what a release promises: its packages, the files that earlier releases wrote, and
// its conduct on a machine that is lacking or failing.
package release

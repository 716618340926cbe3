// Package snapshots keeps the generated code of a few small programs, so that every change to it is
// seen and read. `go test ./test/snapshots -update` refreshes them.
package snapshots

// Package pezy tests what is particular to PEZY-SC, and the Omni compiler's table of devices.
// test/programs runs the ordinary programs on pezy.
package pezy

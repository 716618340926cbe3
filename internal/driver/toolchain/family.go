package toolchain

import (
	"os"

	"gangway/internal/driver/process"
)

// A Family is the host compilers that one of our commands stands in for.
type Family struct {
	StandIn  string // our command
	Language string
	Variable string // the setting that names the compiler
	Usual    string // its default
	members  string
}

// The families of gangcc and gangfc.
var (
	C       = &Family{"gangcc", "C", "GANGWAY_CC", "cc", "GCC or Clang"}
	Fortran = &Family{"gangfc", "Fortran", "GANGWAY_FC", "gfortran", "gfortran 12 or later"}
)

func (f *Family) advice() string { return "set " + f.Variable + " to " + f.members }

// Configured gives the compiler's command, which need not exist. It never reads CC or FC,
// which is often our own command.
func (f *Family) Configured() []string {
	if command := process.SplitWords(os.Getenv(f.Variable)); len(command) > 0 {
		return command
	}
	return []string{f.Usual}
}

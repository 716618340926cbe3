package lower

import (
	"slices"
	"strings"
)

// Passes is a set of the optimisations for the host's processor.
type Passes uint

// The passes, in the order of their names.
const (
	Inline Passes = 1 << iota
	Fuse
	Interchange
	Tile
	Vector
	Outer
	Jam
	Promote
	Stream
	Tally
	Balance
	Crew
	Threshold

	AllPasses = Threshold<<1 - 1
)

// PassNames names each pass, for users.
var PassNames = strings.Fields("inline fuse interchange tile vector outer jam promote stream tally balance crew threshold")

// PassNamed gives the pass with a name, all of them for "all", or none.
func PassNamed(name string) Passes {
	if name == "all" {
		return AllPasses
	} else if i := slices.Index(PassNames, name); i >= 0 {
		return 1 << i
	}
	return 0
}

// Has reports whether a pass is in the set.
func (p Passes) Has(pass Passes) bool { return p&pass != 0 }

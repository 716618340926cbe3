package device

import (
	"strconv"
	"strings"
)

// An Architecture is the compute capability of an NVIDIA GPU: 86 is 8.6, which NVRTC calls sm_86.
type Architecture int

func (a Architecture) String() string { return "cc" + strconv.Itoa(int(a)) }

// A Generation is a family of NVIDIA GPUs.
type Generation struct {
	Name string
	// Usual is the architecture that the name stands for.
	Usual         Architecture
	Architectures []Architecture
}

// Generations lists every known architecture, the oldest first.
var Generations = []Generation{
	{"Fermi", 20, []Architecture{20, 21}},
	{"Kepler", 35, []Architecture{30, 32, 35, 37}},
	{"Maxwell", 52, []Architecture{50, 52, 53}},
	{"Pascal", 60, []Architecture{60, 61, 62}},
	{"Volta", 70, []Architecture{70, 72}},
	{"Turing", 75, []Architecture{75}},
	{"Ampere", 80, []Architecture{80, 86, 87, 88}},
	{"Ada", 89, []Architecture{89}},
	{"Hopper", 90, []Architecture{90}},
	{"Blackwell", 100, []Architecture{100, 101, 103, 110, 120, 121}},
}

// Architectures lists those of every generation.
func Architectures() []Architecture {
	var all []Architecture
	for _, generation := range Generations {
		all = append(all, generation.Architectures...)
	}
	return all
}

// Newest gives the last known architecture, whose limits serve when none is named.
func Newest() Architecture {
	all := Architectures()
	return all[len(all)-1]
}

// ArchitectureNamed reads "cc86", "sm_86" or a generation's name, in any letter case.
func ArchitectureNamed(name string) (Architecture, bool) {
	for _, generation := range Generations {
		if strings.EqualFold(name, generation.Name) {
			return generation.Usual, true
		}
		for _, a := range generation.Architectures {
			if strings.EqualFold(name, a.String()) || strings.EqualFold(name, "sm_"+strconv.Itoa(int(a))) {
				return a, true
			}
		}
	}
	return 0, false
}

// Limits are the most that a launch may have, and what its kernel may use.
type Limits struct {
	Gangs, Workers, Lanes int
	ReadOnlyCache         bool
}

// Limits gives those of every GPU of the architecture.
func (a Architecture) Limits() Limits {
	limits := Limits{Gangs: 1<<31 - 1, Workers: 1024, Lanes: 1024, ReadOnlyCache: a >= 35}
	if a < 30 {
		limits.Gangs = 1<<16 - 1
	}
	return limits
}

// Model gives the architecture as a device.
func (a Architecture) Model() Model { return Model{a.String(), NVIDIA, a.Limits()} }

// Retired reports whether NVRTC has lacked the architecture since version 12.
func (a Architecture) Retired() bool { return a < 50 }

// Major reports whether -gpu=ccall-major has the architecture. A cubin also runs on the later minor
// versions, so it needs only the first of each major one, and 7.5, where NVRTC 13 starts.
func (a Architecture) Major() bool { return a%10 == 0 || a == 75 }

package flags

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/device"
)

// A subOption is a class of the words that NVIDIA's compilers take after -gpu= or -acc=.
type subOption struct {
	patterns string // separated by spaces; a final * matches anything
	help     string
	apply    func(*gpuRequest)
	// lacking is what happens instead, for words that Gangway does not obey and no right program relies on.
	lacking string
	refused string // the same, for those without which a program would compute something else
	ignored bool   // as they only tune, or steer NVIDIA's own tools
}

var gpuOptions = []subOption{
	{
		patterns: "ccall", help: "Compile now for every architecture that NVRTC has.",
		apply: func(r *gpuRequest) { r.optional = device.Architectures() },
	},
	{
		patterns: "ccall-major", help: "The same, for the first of each major version.",
		apply: func(r *gpuRequest) {
			r.optional = slices.DeleteFunc(device.Architectures(), func(a device.Architecture) bool {
				return !a.Major()
			})
		},
	},
	{patterns: "ccnative", help: "Compile when the program runs, for the GPU that it finds. The default."},
	{patterns: "nofma", help: "Use no fused multiply-add on a GPU.",
		apply: func(r *gpuRequest) { r.noContraction = true }},
	{patterns: "fma", help: "Undo nofma.", apply: func(r *gpuRequest) { r.noContraction = false }},
	{
		patterns: "managed managed:* unified unified:* mem:managed mem:unified mem:unified:*",
		help: "Free on host. Not supported on a device with its own memory, so it warns: when GPU code is built, " +
			"and when such a device starts.",
		apply: func(r *gpuRequest) { r.managed = true },
	},
	{patterns: "deepcopy",
		refused: "what a struct's pointers lead to is not copied with it; name those members in data clauses"},
	{patterns: "implicitsections", refused: "a[n] in a data clause is one element; write a section"},
	{patterns: "zeroinit", refused: "new device memory is not cleared; set it in a region"},
	{patterns: "flushz", refused: "arithmetic on a GPU keeps its subnormal numbers"},
	{patterns: "autocompare redundant",
		refused: "regions run on one device only; compare a run under ACC_DEVICE_TYPE=host"},
	{patterns: "fastmath", lacking: fullAccuracy},
	{patterns: "math_uniform", lacking: "a GPU's mathematical functions may differ from the host's in the last digits"},
	{patterns: "mem:separate mem:separate:* nomanaged nounified", help: "Undo managed.",
		apply: func(r *gpuRequest) { r.managed = false }},
	{patterns: "noflushz noimplicitsections", help: "What Gangway does anyway."},
	{
		patterns: "cuda* debug nodebug lineinfo nolineinfo keep keepbin keepgpu keepptx ptxinfo time llvm nollvm rdc " +
			"nordc beta nvlamath",
		ignored: true,
	},
	{
		patterns: "pin pinned pinned:* maxregcount:* loadcache:* unroll nounroll autocollapse noautocollapse " +
			"tripcount:* " +
			"safecache stacklimit:* nostacklimit interceptdeallocations nointerceptdeallocations",
		ignored: true,
	},
}

// accOptions are those besides the targets.
var accOptions = []subOption{
	{patterns: "noautopar", lacking: "loops in a parallel region may still run in parallel"},
	{patterns: "routineseq", lacking: "a function that another file's region calls still needs a routine directive"},
	{
		patterns: "sync",
		help:     "The whole program queues nothing: async directives and routines finish before they return.",
		apply:    func(r *gpuRequest) { r.synchronous = true },
	},
	{patterns: "autopar noroutineseq", help: "What Gangway does anyway."},
	{patterns: "legacy strict verystrict wait nowait", ignored: true},
}

// findSubOption gives nil if word is not in the table.
func findSubOption(word string, options []subOption) *subOption {
	for i, option := range options {
		if matches(word, strings.Fields(option.patterns)...) {
			return &options[i]
		}
	}
	return nil
}

func (c *Command) applySubOption(flag, word string, option *subOption) error {
	switch {
	case option.refused != "":
		return fmt.Errorf("'%s' in %s is not supported: %s", word, flag, option.refused)
	case option.lacking != "":
		c.warn("'%s' in %s is not supported: %s", word, flag, option.lacking)
	case option.ignored:
		c.ignore(flag + "=" + word)
	case option.apply != nil:
		option.apply(&c.gpu)
	}
	return nil
}

func spellings(options []subOption) []string {
	var words []string
	for _, option := range options {
		words = append(words, strings.Fields(strings.ReplaceAll(option.patterns, "*", ""))...)
	}
	return words
}

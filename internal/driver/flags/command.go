// Package flags reads a compiler command line.
//
// [Parse] takes GCC's argument grammar, with Gangway's own options and those of Omni's and NVIDIA's compilers,
// and gives a [Command]. It works in three steps: response files are expanded; each argument is read, where one of
// ours is applied through its row of a table and one of the host compiler's is kept with its [Role]; and what
// depends on the whole line is settled. The same tables give --help and the manual's lists.
//
// Only this package knows how options are spelled. A Command answers in types: the [Stage], the inputs, the
// options of the translator, the [KernelSettings] and the [Linking].
package flags

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/device"
	"gangway/internal/translate"
)

// A Stage is how far a command takes its inputs. Of several, the earliest to stop wins.
type Stage int

// The stages, from the last to the first.
const (
	ToProgram Stage = iota
	ToObject
	ToAssembly
	ToDiagnostics
	ToPreprocessed
	ToDependencies
)

var stageFlags = []string{
	ToObject: "-c", ToAssembly: "-S", ToDiagnostics: "-fsyntax-only", ToPreprocessed: "-E", ToDependencies: "-M",
}

// Flag gives the host compiler's option that stops at the stage.
func (s Stage) Flag() string { return stageFlags[s] }

// An argument is an input, or an option for the host compiler with its value.
type argument struct {
	input *Input
	words []string
	roles Role
}

// A Command is a parsed command line. The zero value is an empty one.
type Command struct {
	Stage        Stage
	Output       string // from -o, or ""
	Dependencies Dependencies
	Targets      device.Targets  // the GPUs to build code for
	Checked      bool            // by -fsanitize=acc
	Trace        translate.Trace // by --dump-ir and --time-passes
	Remarks      bool            // by -Minfo
	CCompiler    string          // from --cc
	Forwarded    []string        // the whole command line, less our own flags
	Warnings     []string        // about the command line
	Ignored      []string        // NVIDIA's options that have no effect
	// InlineLibrary is the folder that -Mextract names, or "".
	InlineLibrary string
	Inspection

	// arguments keeps the user's order, which the linker minds. It lacks the options that each step
	// gives for itself: the stage, -o, -x and those for dependencies.
	arguments  []argument
	ieee       bool
	forNvidia  bool // some option is spelt as only NVIDIA's compilers spell it
	passesOff  []string
	stdpar     []string    // the targets of -stdpar
	gpu        gpuRequest  // what Targets is settled from
	implied    []string    // what the flag just read stands for, until the parser takes it up
	linkLast   []string    // options that follow the inputs of a link
	processor  string      // the option that -tp stands for
	traps      []exception // from -Ktrap
	subnormals subnormals  // from -Mflushz and -Mdaz
}

// Quiet reports whether warnings are off.
func (c *Command) Quiet() bool { return c.has("-w") }

// AsksForHelp reports whether there is a --help.
func (c *Command) AsksForHelp() bool { return c.has("--help") }

// AsksForVersion reports whether there is a --version.
func (c *Command) AsksForVersion() bool { return c.has("--version") }

// HasDebugInfo reports whether some form of -g is in force.
func (c *Command) HasDebugInfo() bool {
	return !matches(c.last("-g", "-g0", "-g1", "-g2", "-g3", "-ggdb*", "-gdwarf*"), "", "-g0")
}

// Architectures lists those of NVIDIA's to compile kernels for now, each once.
func (c *Command) Architectures() []device.Architecture { return c.gpu.architectures() }

func (c *Command) warn(format string, args ...any) {
	c.Warnings = append(c.Warnings, fmt.Sprintf(format, args...))
}

// Inputs lists the files in the order given.
func (c *Command) Inputs() []*Input {
	var inputs []*Input
	for _, arg := range c.arguments {
		if arg.input != nil {
			inputs = append(inputs, arg.input)
		}
	}
	return inputs
}

// Flags gives the host compiler's options that have none of the roles.
func (c *Command) Flags(without Role) []string {
	var words []string
	for _, arg := range c.arguments {
		if arg.roles&without == 0 {
			words = append(words, arg.words...)
		}
	}
	return words
}

// FlagsFor gives the host compiler's options that have one of the roles.
func (c *Command) FlagsFor(roles Role) []string {
	var words []string
	for _, arg := range c.arguments {
		if arg.roles&roles != 0 {
			words = append(words, arg.words...)
		}
	}
	return words
}

// HasRole reports whether any option has one of the roles.
func (c *Command) HasRole(roles Role) bool { return len(c.FlagsFor(roles)) > 0 }

// last gives the last option that matches a pattern, which is the one that counts, or "".
func (c *Command) last(patterns ...string) string {
	for _, arg := range slices.Backward(c.arguments) {
		if arg.input == nil && matches(arg.words[0], patterns...) {
			return arg.words[0]
		}
	}
	return ""
}

func (c *Command) has(patterns ...string) bool { return c.last(patterns...) != "" }

// enabled reports whether -fFEATURE is in force, with or without a value.
func (c *Command) enabled(feature string) bool {
	off := "-fno-" + feature
	last := c.last("-f"+feature, "-f"+feature+"=*", off)
	return last != "" && last != off
}

// disabled reports whether -fno-FEATURE is in force.
func (c *Command) disabled(feature string) bool {
	return c.has("-fno-"+feature) && !c.enabled(feature)
}

// values gives the value of each use of an option, whether it is joined or a word of its own.
func (c *Command) values(option string) []string {
	var values []string
	for _, arg := range c.arguments {
		if arg.input != nil {
			continue
		}
		if joined, ok := strings.CutPrefix(arg.words[0], option); ok && len(arg.words) > 1 {
			values = append(values, arg.words[1])
		} else if ok {
			values = append(values, strings.TrimPrefix(joined, "="))
		}
	}
	return values
}

// HasFortran reports whether any input is Fortran.
func (c *Command) HasFortran() bool {
	return slices.ContainsFunc(c.Inputs(), func(in *Input) bool { return in.Language.IsFortran() })
}

package driver

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/device"
	"gangway/internal/lower"
)

// A stage is how far a command takes its inputs. Of several, the earliest to stop wins.
type stage int

const (
	toProgram stage = iota
	toObject
	toAssembly
	toDiagnostics
	toPreprocessed
	toDependencies
)

var stageFlags = []string{toObject: "-c", toAssembly: "-S", toDiagnostics: "-fsyntax-only", toPreprocessed: "-E", toDependencies: "-M"}

func (s stage) flag() string { return stageFlags[s] }

// An argument is an input, or an option for the host compiler with its value.
type argument struct {
	input *input
	words []string
	roles role
}

// An invocation is a parsed command line.
type invocation struct {
	stage  stage
	output string
	// arguments keeps the user's order, which the linker minds. It lacks the options that each step
	// gives for itself: the stage, -o, -x and those for dependencies.
	arguments    []argument
	dependencies dependencyOptions
	forwarded    []string // the whole command line, less our own flags
	remarks      bool
	ieee         bool
	checked      bool // by -fsanitize=acc
	passesOff    lower.Passes
	gpu          gpuRequest
	targets      device.Targets // what gpu comes to
	warnings     []string       // about the command line
	implied      []string       // what the flag just read stands for, until the parser takes it up
	linkLast     []string       // options that follow the inputs of a link
	cCompiler    string         // from --cc
	ignored      []string       // NVIDIA's options that have no effect
	processor    string         // the option that -tp stands for
	traps        []exception    // from -Ktrap
	subnormals   subnormals     // from -Mflushz and -Mdaz
	inspection
}

func (inv *invocation) warn(format string, args ...any) {
	inv.warnings = append(inv.warnings, fmt.Sprintf(format, args...))
}

func (inv *invocation) inputs() []*input {
	var inputs []*input
	for _, arg := range inv.arguments {
		if arg.input != nil {
			inputs = append(inputs, arg.input)
		}
	}
	return inputs
}

// flags gives the host compiler's options that have none of the roles.
func (inv *invocation) flags(without role) []string {
	var words []string
	for _, arg := range inv.arguments {
		if arg.roles&without == 0 {
			words = append(words, arg.words...)
		}
	}
	return words
}

// flagsFor gives those that have one of the roles.
func (inv *invocation) flagsFor(roles role) []string {
	var words []string
	for _, arg := range inv.arguments {
		if arg.roles&roles != 0 {
			words = append(words, arg.words...)
		}
	}
	return words
}

func (inv *invocation) hasRole(roles role) bool { return len(inv.flagsFor(roles)) > 0 }

// last gives the last option that matches a pattern, which is the one that counts, or "".
func (inv *invocation) last(patterns ...string) string {
	for _, arg := range slices.Backward(inv.arguments) {
		if arg.input == nil && matches(arg.words[0], patterns...) {
			return arg.words[0]
		}
	}
	return ""
}

func (inv *invocation) has(patterns ...string) bool { return inv.last(patterns...) != "" }

// enabled reports whether -fFEATURE is in force, with or without a value.
func (inv *invocation) enabled(feature string) bool {
	off := "-fno-" + feature
	last := inv.last("-f"+feature, "-f"+feature+"=*", off)
	return last != "" && last != off
}

// disabled reports whether -fno-FEATURE is in force.
func (inv *invocation) disabled(feature string) bool {
	return inv.has("-fno-"+feature) && !inv.enabled(feature)
}

// values gives the value of each use of an option, whether it is joined or a word of its own.
func (inv *invocation) values(option string) []string {
	var values []string
	for _, arg := range inv.arguments {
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

func (inv *invocation) hasFortran() bool {
	return slices.ContainsFunc(inv.inputs(), func(in *input) bool { return in.language.isFortran() })
}

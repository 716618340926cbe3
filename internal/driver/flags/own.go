package flags

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/diag"
)

// An ownFlag is an option that the host compiler never sees as written.
type ownFlag struct {
	name string
	// syntax shows what follows the name. If it starts with "=", a value is required. If it is
	// OPTIONS, words separated by spaces are joined to the name.
	syntax    string
	separable bool // a space may stand for the "="
	help      string
	// keywords, if not nil, are all that may follow "=", separated by commas.
	keywords []string
	apply    func(c *Command, values []string) error
}

// ownFlags drives the parser, --help and the manual's table.
var ownFlags = []ownFlag{
	{
		name: "-acc", syntax: "[=gpu|multicore|host,...]", apply: (*Command).applyAcc,
		help: "OpenACC is always on. With gpu, a region that no GPU can run is an error. " +
			"With only multicore or host, build no GPU code.",
	},
	{
		name: "-stdpar", syntax: "[=gpu|multicore,...]", keywords: []string{"gpu", "multicore"}, apply: (*Command).applyStdpar,
		help: "Make each do concurrent a region. With only multicore, it runs on the host's cores and data.",
	},
	{name: "-fopenacc", help: "The same as -acc."},
	{
		name: "--platform", syntax: "=CUDA|OpenCL|PZCL", apply: (*Command).applyPlatform,
		help: "Build GPU code for this platform only.",
	},
	{
		name: "--device", syntax: "=ccNN|NAME", apply: (*Command).applyDevice,
		help: "Name an NVIDIA architecture, or PEZYSC, which is the same as --platform=PZCL. " +
			"If NVRTC or PEZY's SDK is installed, kernels are compiled for it now.",
	},
	{
		name: "-gpu", syntax: "[=ccNN|OPTION,...]", apply: (*Command).applyGPU,
		help: "Like --device, with any number of architectures and NVIDIA's other options.",
	},
	{
		name: "-ta", syntax: "=tesla[:OPTION,...]|multicore|host", apply: (*Command).applyTa,
		help: "The older spelling of -acc and -gpu. nvidia is the same as tesla.",
	},
	{
		name: "--default-veclen", syntax: "=N", apply: (*Command).applyVeclen,
		help: "The vector length on a GPU where no clause gives one. The default is 256; PEZY-SC always has 8.",
	},
	{
		name: "--no-pass", syntax: "=PASS,...", apply: (*Command).applyNoPass,
		help: "Switch off optimisations: " + strings.Join(optimisationNames, ", ") + ".",
	},
	{
		name: "--dump-ir", syntax: "=PASS,...", apply: (*Command).applyDumpIR,
		help: "Print the IR as it is after these passes, or after all.",
	},
	{
		name: "--time-passes", help: "List the passes that run, with the time that each takes.",
		apply: func(c *Command, _ []string) error {
			c.Trace.Times = true
			return nil
		},
	},
	{
		name: "--ldg", help: "Load what a kernel only reads through the read-only cache. The default from cc35 on.",
		apply: func(c *Command, _ []string) error {
			c.gpu.readOnlyCache = switchedOn
			return nil
		},
	},
	{
		name: "--no-ldg", help: "Do not use the read-only cache.",
		apply: func(c *Command, _ []string) error {
			c.gpu.readOnlyCache = switchedOff
			return nil
		},
	},
	{
		name: "-Minfo", syntax: "[=accel|all]", keywords: infoKeywords(), apply: (*Command).applyInfo,
		help: "Say what became of each region and loop, and why. NVIDIA's other keywords print nothing.",
	},
	{name: "-fsanitize=acc", help: "Build a program that checks its own data movement, pointers, loops and waits."},
}

var allFlags = slices.Concat(ownFlags, omniFlags, nvidiaFlags)

// isSeparable reports whether a word is one of our flags whose value is the next word.
func isSeparable(word string) bool {
	return slices.ContainsFunc(allFlags, func(flag ownFlag) bool { return flag.separable && flag.name == word })
}

// alias is a flag that stands for another.
func alias(name, other string) ownFlag {
	return ownFlag{name: name, help: "The same as " + other + ".", apply: func(c *Command, _ []string) error {
		c.implied = []string{other}
		return nil
	}}
}

// infoKeywords has all of NVIDIA's, since makefiles pass them; most ask about work that is not ours.
func infoKeywords() []string {
	keywords := strings.Fields("acc accel all ccff ftn inline intensity ipa loop lre mp opt par pfo stat stdpar time " +
		"unified vect")
	for _, keyword := range slices.Clone(keywords) {
		keywords = append(keywords, "no"+keyword)
	}
	return keywords
}

func (c *Command) applyInfo(keywords []string) error {
	c.Remarks = c.Remarks || len(keywords) == 0
	for _, keyword := range keywords {
		if topic, off := strings.CutPrefix(keyword, "no"); matches(topic, "acc", "accel", "all") {
			c.Remarks = !off
		}
	}
	return nil
}

// applyOwnFlag reports whether arg is one of ours.
func (c *Command) applyOwnFlag(arg string) (bool, error) {
	name, value, hasValue := strings.Cut(arg, "=")
	index := slices.IndexFunc(allFlags, func(flag ownFlag) bool {
		return flag.name == name || flag.syntax == "OPTIONS" && strings.HasPrefix(arg, flag.name)
	})
	if index < 0 || name == "--debug" && hasValue { // with a level it is GCC's
		return c.applyNvidiaSwitch(arg)
	}
	flag := allFlags[index]
	c.forNvidia = c.forNvidia || isNvidias(flag.name)
	if flag.syntax == "OPTIONS" {
		return true, flag.apply(c, strings.Fields(arg[len(flag.name):]))
	}
	if value == "" && strings.HasPrefix(flag.syntax, "=") {
		return true, fmt.Errorf("%s needs a value: %s%s", name, name, flag.syntax)
	}
	var values []string
	if hasValue {
		values = strings.Split(value, ",")
	}
	for _, value := range values {
		if flag.syntax == "" || flag.keywords != nil && !slices.Contains(flag.keywords, value) {
			return true, notAValue(value, name+flag.syntax, flag.keywords)
		}
	}
	if flag.apply == nil {
		return true, nil
	}
	return true, flag.apply(c, values)
}

func notAValue(value, flag string, known []string) error {
	return fmt.Errorf("'%s' is not a value of %s%s", value, flag, diag.DidYouMean(value, known))
}

package flags

import (
	"fmt"
	"strings"
)

// omniFlags are those of the Omni compiler's ompcc and ompf90 that have nothing to do with GPUs.
var omniFlags = []ownFlag{
	{name: "--openacc", help: "The same as -acc."},
	alias("--openmp", "-fopenmp"),
	alias("-omp", "-fopenmp"),
	{
		name: "--cc", syntax: "=COMMAND", help: "The host C compiler, in place of GANGWAY_CC.",
		apply: func(c *Command, parts []string) error {
			c.CCompiler = strings.Join(parts, ",")
			return nil
		},
	},
	{
		name: "--show-env", help: "Print the settings in force, and build nothing.",
		apply: func(c *Command, _ []string) error {
			c.ShowsSettings = true
			return nil
		},
	},
	{
		name: "--dry", help: "Print the commands, and write no file.",
		apply: func(c *Command, _ []string) error {
			c.Dry = true
			return nil
		},
	},
	{
		name: "--tmp", help: "Also write the translation of FILE to " + KeptName + "FILE, with its kernels beside it.",
		apply: func(c *Command, _ []string) error {
			c.KeepsBeside = true
			return nil
		},
	},
	{
		name: "--debug", help: "Keep every intermediate file in the folder " + KeptName + ", and compile with -g.",
		apply: func(c *Command, _ []string) error {
			c.KeepsAll = true
			c.addOption("-g")
			return nil
		},
	},
	stopFlag("pp", AfterPreprocessing, "Keep the intermediate files, and stop after preprocessing."),
	stopFlag("frontend", AfterFrontEnd, "The same, once the regions are parsed."),
	stopFlag("translator", AfterTranslation, "The same, once host code and kernels are generated."),
	stopFlag("backend", AfterTranslation, "The same as --stop-translator."),
	stopFlag("compile", AfterCompiling, "Keep the intermediate files, and stop with an object file for each source."),
	{name: "--Wp", syntax: "OPTIONS", help: "Options for the preprocessor.", apply: unwrapping("--Wp")},
	{name: "--Wn", syntax: "OPTIONS", help: "Options for the host compiler.", apply: unwrapping("--Wn")},
	{
		name: "--Wl", syntax: "OPTIONS", help: "Options for the link only, where they follow the inputs.",
		apply: func(c *Command, words []string) error {
			c.linkLast = append(c.linkLast, words...)
			return nil
		},
	},
	omniToolFlag("--Wf", "front end"),
	omniToolFlag("--Wx", "translator"),
	omniToolFlag("--Wb", "back end"),
}

func stopFlag(step string, at Stop, help string) ownFlag {
	return ownFlag{name: "--stop-" + step, help: help, apply: func(c *Command, _ []string) error {
		c.Stop = max(c.Stop, at)
		c.KeepsAll = true
		return nil
	}}
}

// unwrapping reads the words as if they stood alone, since each option finds its own step.
func unwrapping(flag string) func(*Command, []string) error {
	return func(c *Command, words []string) error {
		if len(words) > 0 && !strings.HasPrefix(words[0], "-") {
			return fmt.Errorf("'%s' is not an option; write one directly after %s, as in %[2]s-DN=8", words[0], flag)
		}
		c.implied = words
		return nil
	}
}

func omniToolFlag(name, tool string) ownFlag {
	return ownFlag{
		name: name, syntax: "OPTIONS", help: "Not supported, and warns: they are for Omni's own " + tool + ".",
		apply: func(c *Command, words []string) error {
			c.warn("'%s%s' is not supported: it is for Omni's own %s", name, strings.Join(words, " "), tool)
			return nil
		},
	}
}

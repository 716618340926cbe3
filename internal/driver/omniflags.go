package driver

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
		apply: func(inv *invocation, parts []string) error { inv.cCompiler = strings.Join(parts, ","); return nil },
	},
	{
		name: "--show-env", help: "Print the settings in force, and build nothing.",
		apply: func(inv *invocation, _ []string) error { inv.showsSettings = true; return nil },
	},
	{
		name: "--dry", help: "Print the commands, and write no file.",
		apply: func(inv *invocation, _ []string) error { inv.dry = true; return nil },
	},
	{
		name: "--tmp", help: "Also write the translation of FILE to " + keptName + "FILE, with its kernels beside it.",
		apply: func(inv *invocation, _ []string) error { inv.keepsBeside = true; return nil },
	},
	{
		name: "--debug", help: "Keep every intermediate file in the folder " + keptName + ", and compile with -g.",
		apply: func(inv *invocation, _ []string) error { inv.keepsAll = true; inv.addOption("-g"); return nil },
	},
	stopFlag("pp", afterPreprocessing, "Keep the intermediate files, and stop after preprocessing."),
	stopFlag("frontend", afterFrontEnd, "The same, once the regions are parsed."),
	stopFlag("translator", afterTranslation, "The same, once host code and kernels are generated."),
	stopFlag("backend", afterTranslation, "The same as --stop-translator."),
	stopFlag("compile", afterCompiling, "Keep the intermediate files, and stop with an object file for each source."),
	{name: "--Wp", syntax: "OPTIONS", help: "Options for the preprocessor.", apply: unwrapping("--Wp")},
	{name: "--Wn", syntax: "OPTIONS", help: "Options for the host compiler.", apply: unwrapping("--Wn")},
	{
		name: "--Wl", syntax: "OPTIONS", help: "Options for the link only, where they follow the inputs.",
		apply: func(inv *invocation, words []string) error { inv.linkLast = append(inv.linkLast, words...); return nil },
	},
	omniToolFlag("--Wf", "front end"),
	omniToolFlag("--Wx", "translator"),
	omniToolFlag("--Wb", "back end"),
}

func stopFlag(stage string, at stop, help string) ownFlag {
	return ownFlag{name: "--stop-" + stage, help: help, apply: func(inv *invocation, _ []string) error {
		inv.stop, inv.keepsAll = max(inv.stop, at), true
		return nil
	}}
}

// unwrapping reads the words as if they stood alone, since each option finds its own step.
func unwrapping(flag string) func(*invocation, []string) error {
	return func(inv *invocation, words []string) error {
		if len(words) > 0 && !strings.HasPrefix(words[0], "-") {
			return fmt.Errorf("'%s' is not an option; write one directly after %s, as in %[2]s-DN=8", words[0], flag)
		}
		inv.implied = words
		return nil
	}
}

func omniToolFlag(name, tool string) ownFlag {
	return ownFlag{
		name: name, syntax: "OPTIONS", help: "Not supported, and warns: they are for Omni's own " + tool + ".",
		apply: func(inv *invocation, words []string) error {
			inv.warn("'%s%s' is not supported: it is for Omni's own %s", name, strings.Join(words, " "), tool)
			return nil
		},
	}
}

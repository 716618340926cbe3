package flags

import (
	"slices"
	"testing"

	"gangway/internal/target"
)

func TestProcessorIsChosenFromTheBuild(t *testing.T) {
	for _, test := range []struct {
		line       string
		amd64      bool
		want       target.Kind
		hasVectors bool
	}{
		{"-O2 a.c", true, target.AVX2, true},
		{"-O2 -ftrapv a.c", true, target.AVX2, false},
		{"-O2 -mno-avx2 a.c", true, target.X8664, true},
		{"-O2 a.c", false, target.AArch64, true},
	} {
		command := mustParse(t, test.line)
		options := command.TranslationOptions(command.Inputs()[0].Language, test.amd64)
		if options.Processor != test.want || slices.Contains(options.Disabled, "vector") == test.hasVectors {
			t.Errorf("%s is built for %v, without %v", test.line, options.Processor, options.Disabled)
		}
	}
}

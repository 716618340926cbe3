package builds_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"gangway/test/harness"
)

func TestMain(m *testing.M) { harness.Main(m) }

// onPath gives the settings under which Gangway's commands are found by name, and drive GCC.
func onPath(t *testing.T) []string {
	t.Helper()
	return []string{
		"PATH=" + filepath.Dir(harness.Tool(t, "gangcc")) + string(os.PathListSeparator) + os.Getenv("PATH"),
		"GANGWAY_CC=" + harness.Require(t, "gcc"), "GANGWAY_FC=" + harness.Require(t, "gfortran"),
	}
}

func TestScripts(t *testing.T) {
	t.Parallel()
	for _, program := range []string{"g++", "python3", "make"} {
		harness.Require(t, program)
	}
	settings := harness.Environ(onPath(t)...)
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Setup: func(env *testscript.Env) error {
			env.Vars = slices.Concat(settings, []string{"WORK=" + env.WorkDir})
			return nil
		},
	})
}

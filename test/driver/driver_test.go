package driver_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"gangway/internal/cli"
	"gangway/internal/driver"
	"gangway/internal/driver/process"
	"gangway/test/harness"
)

func TestMain(m *testing.M) {
	command := func(name string, run func(context.Context, []string) error) func() {
		return func() {
			os.Exit(process.Main(name, func(ctx context.Context) error { return run(ctx, os.Args[1:]) }))
		}
	}
	testscript.Main(m, map[string]func(){
		"gangcc":  command("gangcc", driver.CC),
		"gangfc":  command("gangfc", driver.FC),
		"gangway": command("gangway", cli.Execute),
	})
}

func inCI() bool { return os.Getenv("CI") == "true" }

func installed(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// TestScripts runs testdata/*.txtar with the host compiler in $GANGWAY_CC. Scripts can use the
// conditions [clang] and [has:PROGRAM], the command `exits STATUS PROGRAM ARGS`, and the files in
// testdata/common.
func TestScripts(t *testing.T) {
	harness.EachCompiler(t, runScripts("testdata", "GANGWAY_CC"))
}

// TestFortranScripts does the same for testdata/fortran and $GANGWAY_FC.
func TestFortranScripts(t *testing.T) {
	harness.EachFortranCompiler(t, runScripts(filepath.Join("testdata", "fortran"), "GANGWAY_FC"))
}

func runScripts(folder, variable string) func(*testing.T, string) {
	return func(t *testing.T, compiler string) {
		version, err := exec.CommandContext(t.Context(), compiler, "--version").Output()
		if err != nil {
			t.Fatal(err)
		}
		cache := t.TempDir()
		testscript.Run(t, testscript.Params{
			Dir:                 folder,
			RequireExplicitExec: true,
			RequireUniqueNames:  true,
			Setup: func(env *testscript.Env) error {
				env.Setenv(variable, compiler)
				env.Setenv("GANGWAY_CACHE", cache)
				env.Setenv("GANGWAY_VERIFY", "1")
				env.Setenv("ACC_DEVICE_TYPE", "host")
				return os.CopyFS(env.WorkDir, os.DirFS(filepath.Join("testdata", "common")))
			},
			Condition: func(condition string) (bool, error) {
				if program, ok := strings.CutPrefix(condition, "has:"); ok {
					if !installed(program) && inCI() {
						return false, fmt.Errorf("%s is not installed", program)
					}
					return installed(program), nil
				}
				if condition == "clang" {
					return strings.Contains(string(version), "clang"), nil
				}
				return false, errors.New("unknown condition")
			},
			Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "tidy": tidy},
		})
	}
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM ARGS")
	}
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		ts.Fatalf("want exit status %s, got %v", args[0], err)
	}
}

// tidy fails if a temporary file is left in the work folder, which holds $TMPDIR too.
func tidy(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(filepath.WalkDir(ts.Getenv("WORK"), func(path string, entry os.DirEntry, err error) error {
		if err == nil && strings.Contains(entry.Name(), "gangway-") {
			return fmt.Errorf("%s was left behind", path)
		}
		return err
	}))
}

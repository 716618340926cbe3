package harness

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// hangLimit turns a deadlock into a failure that names the command.
const hangLimit = 3 * time.Minute

// Output is what a command printed.
type Output struct {
	Stdout, Stderr string
}

// Environ returns the environment for Gangway's commands and the programs that they build: a cache
// of the tests' own and the given NAME=VALUE settings, with none of the developer's. Programs
// stay on the host unless a setting says otherwise; "ACC_DEVICE_TYPE=" leaves the choice to them.
func Environ(settings ...string) []string {
	inherited := slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "ACC_") || strings.HasPrefix(setting, "GANGWAY_") ||
			strings.HasPrefix(setting, "OMP_")
	})
	own := []string{"ACC_DEVICE_TYPE=host", "GANGWAY_VERIFY=1", "GANGWAY_CACHE=" + filepath.Join(home, "cache")}
	return slices.Concat(inherited, own, settings)
}

// Try runs a command under Environ(settings...). The error, if any, shows the command and what it
// wrote to standard error.
func Try(t testing.TB, settings []string, program string, args ...string) (Output, error) {
	ctx, cancel := context.WithTimeout(t.Context(), hangLimit)
	defer cancel()
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	command.Env, command.Stdout, command.Stderr = Environ(settings...), &stdout, &stderr
	command.WaitDelay = time.Second // a killed program's children may still hold its pipes
	err := command.Run()
	if ctx.Err() != nil {
		err = fmt.Errorf("still running after %v", hangLimit)
	}
	if err != nil {
		line := strings.Join(slices.Concat(settings, []string{filepath.Base(program)}, args), " ")
		err = fmt.Errorf("%s: %w\n%s", line, err, &stderr)
	}
	return Output{stdout.String(), stderr.String()}, err
}

// Run is Try for a command that must succeed.
func Run(t testing.TB, settings []string, program string, args ...string) Output {
	t.Helper()
	output, err := Try(t, settings, program, args...)
	if err != nil {
		t.Fatalf("%v%s", err, output.Stdout)
	}
	return output
}

// IsFortran reports whether a path has one of the Fortran suffixes that the tests use.
func IsFortran(path string) bool {
	suffix := strings.ToLower(filepath.Ext(path))
	return suffix == ".f" || suffix == ".f90"
}

// Compile builds an executable over the given host compiler, and returns its path and the diagnostics.
// The arguments are flags and sources. The command is gangfc if any is Fortran, and otherwise gangcc.
func Compile(t testing.TB, compiler string, args ...string) (executable, diagnostics string) {
	t.Helper()
	for _, arg := range args {
		if strings.HasSuffix(arg, ".c") || IsFortran(arg) {
			if err := watch(filepath.Dir(arg)); err != nil {
				t.Fatal(err)
			}
		}
	}
	executable = filepath.Join(t.TempDir(), "program")
	tool, variable := "gangcc", "GANGWAY_CC="
	if slices.ContainsFunc(args, IsFortran) {
		tool, variable = "gangfc", "GANGWAY_FC="
		args = append([]string{"-J", filepath.Dir(executable)}, args...)
	}
	output := Run(t, []string{variable + compiler}, Tool(t, tool), slices.Concat(args, []string{"-o", executable})...)
	return executable, output.Stderr
}

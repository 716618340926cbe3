package programs

import (
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
)

// Build compiles the program over a host compiler, checks its count of warnings, and returns the executable.
func (p Program) Build(t *testing.T, compiler string, flags ...string) string {
	t.Helper()
	executable, diagnostics := harness.Compile(t, compiler, slices.Concat([]string{"-O2"}, flags, p.Flags, p.Sources)...)
	got := strings.Count(strings.ToLower(diagnostics), "warning:")
	if got < p.Warnings || got > 0 && p.Warnings == 0 {
		t.Errorf("got %d warnings, want %d:\n%s", got, p.Warnings, diagnostics)
	}
	return executable
}

// CheckEnding fails the test unless a run on the device succeeded, or stopped as the first line says
// that it must. It reports whether the run was one that succeeded.
func (p Program) CheckEnding(t *testing.T, device string, output harness.Output, err error) bool {
	t.Helper()
	want := p.Stops[device]
	if want == "" {
		if err != nil {
			t.Errorf("%v%s", err, output.Stdout)
		}
		return err == nil
	}
	said := output.Stderr
	if p.IsFortran() {
		said += output.Stdout // where a region's stop prints its code
	}
	exit, failed := errors.AsType[*exec.ExitError](err)
	if !failed || !exit.Exited() || !strings.Contains(said, want) {
		t.Errorf("want it to stop and say %q, got %v\n%s", want, err, output.Stdout)
	}
	return false
}

package doctor

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
)

//go:embed samples
var samples embed.FS

// sampleAnswer is the sum of the first thousand odd numbers.
const sampleAnswer = "1000000"

// examineRegion reports whether a language's sample gives the right answer on a device type.
func (e *examination) examineRegion(subject string, l language, deviceType, success string) bool {
	if err := e.runSample(l, deviceType); err != nil {
		e.report(broken, subject, err.Error(), "do what that says; with GANGWAY_DEBUG=1 it says more")
		return false
	}
	e.report(sound, subject, success, "")
	return true
}

func (e *examination) runSample(l language, deviceType string) error {
	source := filepath.Join(e.scratch, l.sample)
	text, err := samples.ReadFile("samples/" + l.sample)
	if err = cmp.Or(err, os.WriteFile(source, text, 0o600)); err != nil {
		return err
	}
	answer, err := e.gangway([]string{"ACC_DEVICE_TYPE=" + deviceType}, "run", "-O0", source)
	if answer = strings.TrimSpace(answer); err == nil && answer != sampleAnswer {
		return fmt.Errorf("a region gave %q instead of %s", answer, sampleAnswer)
	}
	return err
}

// gangway runs this program again, which keeps a driver's crash and a compiler's messages inside the report.
func (e *examination) gangway(settings []string, args ...string) (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(e.ctx, self, args...)
	cmd.Env = slices.Concat(os.Environ(), settings)
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) } // so that it tidies up
	output, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		err = errors.New(strings.TrimSpace(strings.ReplaceAll(string(exit.Stderr), e.scratch+"/", "")))
	}
	return string(output), err
}

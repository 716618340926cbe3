package toolchain

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"gangway/internal/driver/process"
)

const (
	// nestedVariable is set for the host compiler, so that we notice if it leads back to us.
	nestedVariable = "GANGWAY_IS_CALLING_CC"
	// maxCommandBytes is well below the kernel's limits. Longer commands go in a response file.
	maxCommandBytes = 64 << 10
)

// A Step is one run of a host compiler. Its methods give changed copies, so one step can be the stem of several.
type Step struct {
	compiler *Compiler
	args     []string
	stdin    []byte   // nil for our own standard input
	folder   string   // "" for our own working folder
	shown    bool     // but not run
	settings []string // added to the environment
}

// A Source is a file for a step to read.
type Source interface {
	// Arguments name it to the compiler.
	Arguments() []string
	// Piped gives its text if that must come through standard input, and otherwise nil.
	Piped() []byte
}

// Step runs the compiler with just these arguments.
func (c *Compiler) Step(args ...string) Step { return Step{compiler: c, args: args} }

// QuietStep is for steps that the user did not ask for by name, where some flags go unused.
func (c *Compiler) QuietStep(args ...string) Step {
	if c.Clang {
		args = append([]string{"-Qunused-arguments"}, args...)
	}
	return c.Step(args...)
}

// With adds arguments.
func (s Step) With(args ...string) Step {
	s.args = slices.Concat(s.args, args)
	return s
}

// Reading adds a source.
func (s Step) Reading(source Source) Step {
	return s.Feeding(source.Piped()).With(source.Arguments()...)
}

// ReadingC adds a C source of our own.
func (s Step) ReadingC(text []byte) Step { return s.Feeding(text).With("-x", "c", "-") }

// Feeding sets the standard input.
func (s Step) Feeding(text []byte) Step {
	s.stdin = text
	return s
}

// UnlessDry marks a step whose result no later command depends on, which a dry run only prints.
func (s Step) UnlessDry() Step {
	s.shown = s.compiler.Workspace.Dry
	return s
}

// Run lets the compiler speak to the user directly.
func (s Step) Run() error { return s.UnlessDry().start(os.Stdout, os.Stderr) }

// RunKeepingMessages is Run, and gives a copy of the compiler's messages.
func (s Step) RunKeepingMessages() ([]byte, error) {
	var messages bytes.Buffer
	err := s.UnlessDry().start(os.Stdout, io.MultiWriter(&messages, os.Stderr))
	return messages.Bytes(), err
}

// Output returns what the compiler prints, and lets its messages through.
func (s Step) Output() ([]byte, error) {
	var text bytes.Buffer
	err := s.UnlessDry().start(&text, os.Stderr)
	return text.Bytes(), err
}

// Capture shows the user nothing.
func (s Step) Capture() (text, messages []byte, err error) {
	var stdout, stderr bytes.Buffer
	err = s.start(&stdout, &stderr)
	return stdout.Bytes(), stderr.Bytes(), err
}

// Require runs a step of our own, whose messages matter only if it fails.
func (s Step) Require(purpose string) ([]byte, error) {
	text, messages, err := s.Capture()
	if _, failed := errors.AsType[process.ExitStatus](err); failed {
		report := fmt.Sprintf("'%v' could not %s\n%s", s.compiler, purpose, messages)
		return nil, errors.New(strings.TrimSpace(report))
	}
	return text, err
}

// start runs the step to its end. The compiler's refusal comes back as a process.ExitStatus.
func (s Step) start(stdout, stderr io.Writer) error {
	c := s.compiler
	if process.Debugging() {
		fmt.Fprintln(os.Stderr, "+", process.QuoteWords(slices.Concat(c.command, s.args)))
	}
	if c.Workspace.Dry {
		if _, err := fmt.Println(process.QuoteWords(slices.Concat(c.command, s.args))); s.shown || err != nil {
			return err
		}
	}
	args, err := s.shortArguments()
	if err != nil {
		return err
	}
	program := c.command[0]
	if s.folder != "" && strings.Contains(program, "/") {
		if program, err = filepath.Abs(program); err != nil {
			return err
		}
	}
	cmd := process.Command(c.Workspace.Context, program, slices.Concat(c.command[1:], args))
	cmd.Dir = s.folder
	cmd.WaitDelay = 2 * time.Second
	cmd.Env = slices.Concat(os.Environ(), s.settings, []string{nestedVariable + "=1", "TMPDIR=" + c.Workspace.Scratch})
	if s.stdin != nil {
		cmd.Stdin = bytes.NewReader(s.stdin)
	}
	cmd.Stdout = stdout
	cmd.Stderr = stderr
	err = cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return process.ExitStatus(exit.ExitCode())
	} else if ok {
		process.AwaitInterruption(c.Workspace.Context, exit.Sys().(syscall.WaitStatus).Signal())
	}
	// A compiler cache may leave its server holding our pipes.
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	return fmt.Errorf("%s: %w", filepath.Base(c.command[0]), err)
}

func (s Step) shortArguments() ([]string, error) {
	text := process.QuoteWords(s.args)
	if len(text) <= maxCommandBytes {
		return s.args, nil
	}
	file, err := os.CreateTemp(s.compiler.Workspace.Scratch, "arguments-")
	if err != nil {
		return nil, err
	}
	_, err = file.WriteString(text)
	return []string{"@" + file.Name()}, errors.Join(err, file.Close())
}

// OwnStep is for steps on our own code, which take only the target from the user's flags.
func (c *Compiler) OwnStep(args ...string) Step {
	own := c.QuietStep(c.targetFlags...).With(args...)
	own.settings = []string{"LC_ALL=C"} // we read its messages
	return own
}

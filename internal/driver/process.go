package driver

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

const (
	// nestedVariable is set for the host compiler, so that we notice if it leads back to us.
	nestedVariable = "GANGWAY_IS_CALLING_CC"
	// maxCommandBytes is well below the kernel's limits. Longer commands go in a response file.
	maxCommandBytes = 64 << 10
)

// A step is one run of the host compiler.
type step struct {
	build  *build
	args   []string
	stdin  []byte // nil for our own standard input
	folder string // "" for our own working folder
	shown  bool   // but not run
	// settings are added to the environment.
	settings []string
}

func (b *build) compiler(args ...string) step { return step{build: b, args: args} }

// quietCompiler is for steps that the user did not ask for by name, where some flags go unused.
func (b *build) quietCompiler(args ...string) step {
	if b.toolchain.clang {
		args = append([]string{"-Qunused-arguments"}, args...)
	}
	return b.compiler(args...)
}

func (s step) with(args ...string) step {
	s.args = slices.Concat(s.args, args)
	return s
}

func (s step) reading(in *input) step {
	s.stdin = in.piped
	return s.with(in.arguments()...)
}

// unlessDry marks a step whose result no later command depends on, which a dry run only prints.
func (s step) unlessDry() step {
	s.shown = s.build.dry
	return s
}

// run lets the compiler speak to the user directly.
func (s step) run() error {
	return s.unlessDry().start(func(cmd *exec.Cmd) { cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr })
}

// output returns what the compiler prints, and lets its messages through.
func (s step) output() ([]byte, error) {
	var text bytes.Buffer
	err := s.unlessDry().start(func(cmd *exec.Cmd) { cmd.Stdout, cmd.Stderr = &text, os.Stderr })
	return text.Bytes(), err
}

// capture shows the user nothing.
func (s step) capture() (text, messages []byte, err error) {
	var stdout, stderr bytes.Buffer
	err = s.start(func(cmd *exec.Cmd) { cmd.Stdout, cmd.Stderr = &stdout, &stderr })
	return stdout.Bytes(), stderr.Bytes(), err
}

// require runs a step of our own, whose messages matter only if it fails.
func (s step) require(purpose string) ([]byte, error) {
	text, messages, err := s.capture()
	if _, failed := errors.AsType[exitStatus](err); failed {
		report := fmt.Sprintf("'%s' could not %s\n%s", quoteWords(s.build.command), purpose, messages)
		return nil, errors.New(strings.TrimSpace(report))
	}
	return text, err
}

// start runs the step to its end. The compiler's refusal comes back as an exitStatus.
func (s step) start(connect func(*exec.Cmd)) error {
	b := s.build
	if debugging() {
		fmt.Fprintln(os.Stderr, "+", quoteWords(slices.Concat(b.command, s.args)))
	}
	if b.dry {
		if _, err := fmt.Println(quoteWords(slices.Concat(b.command, s.args))); s.shown || err != nil {
			return err
		}
	}
	args, err := s.shortArguments()
	if err != nil {
		return err
	}
	program := b.command[0]
	if s.folder != "" && strings.Contains(program, "/") {
		if program, err = filepath.Abs(program); err != nil {
			return err
		}
	}
	cmd := interruptibleCommand(b.ctx, program, slices.Concat(b.command[1:], args))
	cmd.Dir = s.folder
	cmd.WaitDelay = 2 * time.Second
	cmd.Env = slices.Concat(os.Environ(), s.settings, []string{nestedVariable + "=1", "TMPDIR=" + b.scratch})
	if s.stdin != nil {
		cmd.Stdin = bytes.NewReader(s.stdin)
	}
	connect(cmd)
	err = cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return exitStatus(exit.ExitCode())
	} else if ok {
		awaitInterruption(b.ctx, exit.Sys().(syscall.WaitStatus).Signal())
	}
	// A compiler cache may leave its server holding our pipes.
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	return fmt.Errorf("%s: %w", filepath.Base(b.command[0]), err)
}

func (s step) shortArguments() ([]string, error) {
	text := quoteWords(s.args)
	if len(text) <= maxCommandBytes {
		return s.args, nil
	}
	file, err := os.CreateTemp(s.build.scratch, "arguments-")
	if err != nil {
		return nil, err
	}
	_, err = file.WriteString(text)
	return []string{"@" + file.Name()}, errors.Join(err, file.Close())
}

// interruptibleCommand passes on the signal that cancels ctx, so that the child can tidy up too.
func interruptibleCommand(ctx context.Context, program string, args []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin = os.Stdin
	cmd.Cancel = func() error {
		if stop, ok := errors.AsType[interruption](context.Cause(ctx)); ok {
			return cmd.Process.Signal(stop.signal)
		}
		return cmd.Process.Signal(syscall.SIGTERM)
	}
	return cmd
}

// Package toolchain finds the host compilers and runs them.
//
// A command opens a [Workspace], which holds its temporary folder and the cache. In it, [NewCompiler] gives a
// [Compiler] of the C or the Fortran [Family], and Prepare learns that compiler's [Facts]. Each run of it is a
// [Step]. The compiler also builds, on first use, what Gangway brings to a program: the runtime's object, the
// Fortran modules and the probes. The package knows nothing of command lines or of OpenACC.
package toolchain

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"gangway/internal/driver/process"
)

// A Compiler is a host compiler, aimed at one target.
type Compiler struct {
	Workspace *Workspace
	Family    *Family
	command   []string // the program and its leading arguments

	// Set by Probe.
	Facts
	targetFlags []string
	identity    []string // differs between any two compilers whose objects might

	// Set by Prepare.
	Runtime Runtime
}

// Facts are what a compiler's predefined macros say of it and of its target.
type Facts struct {
	Clang      bool
	Major      int // the compiler's version
	AMD64      bool
	Glibc      int // the minor version on x86-64; otherwise 0
	Pointers64 bool
}

// NewCompiler checks that a command can be run, and does not lead back to Gangway. It starts no process.
func NewCompiler(workspace *Workspace, family *Family, command []string) (*Compiler, error) {
	if os.Getenv(nestedVariable) != "" {
		return nil, errors.New("the host compiler leads back to Gangway; " + family.advice())
	}
	if _, err := exec.LookPath(command[0]); err != nil {
		return nil, fmt.Errorf("cannot run the host compiler '%s': %w; install it, or %s",
			command[0], errors.Unwrap(err), family.advice())
	}
	return &Compiler{Workspace: workspace, Family: family, command: command}, nil
}

// String gives the compiler's command as a shell would take it.
func (c *Compiler) String() string { return process.QuoteWords(c.command) }

// Identity differs between any two probed compilers whose objects might.
func (c *Compiler) Identity() []string { return c.identity }

// Prepare finds what every compilation needs: the facts of Probe, and the runtime's sources. On a warm cache it
// starts no process.
func (c *Compiler) Prepare(targetFlags []string) (err error) {
	if err := c.Probe(targetFlags); err != nil {
		return err
	}
	c.Runtime, err = c.unpackRuntime()
	return err
}

// Probe aims the compiler at the target that some of the user's flags select, and learns its facts.
func (c *Compiler) Probe(targetFlags []string) error {
	c.targetFlags = targetFlags
	defined, err := c.Macros(nil)
	if err != nil {
		return err
	}
	facts := Facts{
		Clang:      defined.Has("__clang__"),
		Major:      defined.number("__GNUC__"),
		AMD64:      defined.Has("__x86_64__"),
		Glibc:      defined.number("__GLIBC_MINOR__"),
		Pointers64: defined.number("__SIZEOF_POINTER__") == 8,
	}
	if c.Family == Fortran && facts.Major < 12 {
		return fmt.Errorf("'%v' is too old, or is not gfortran; %s", c, c.Family.advice())
	}
	if facts.Clang {
		facts.Major = defined.number("__clang_major__")
	}
	c.Facts = facts
	c.identity = slices.Concat(c.commandIdentity(), targetFlags, []string{string(defined)})
	return nil
}

// commandIdentity changes when the compiler is replaced, even behind a launcher such as ccache.
func (c *Compiler) commandIdentity() []string {
	identity := slices.Clone(c.command)
	for _, word := range c.command {
		path, _ := exec.LookPath(word)
		if info, err := os.Stat(path); err == nil {
			identity = append(identity, fmt.Sprint(path, " ", info.Size(), info.ModTime().UnixNano()))
		}
	}
	return identity
}

// BareLinker runs the host compiler's linker directly. A wrapper such as mpicc would add its libraries.
func (c *Compiler) BareLinker() (Step, error) {
	const name = "linker.txt"
	note, err := c.cached(name, c.identity, func(folder string) error {
		program, err := c.OwnStep("-print-prog-name=ld").Require("name its linker")
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, name), bytes.TrimSpace(program), 0o666)
	})
	if err != nil {
		return Step{}, err
	}
	program, err := os.ReadFile(note)
	linker := &Compiler{Workspace: c.Workspace, command: []string{string(program)}}
	return linker.Step(), err
}

// cached gives a file of the cache, which fill makes in a folder if it is missing.
func (c *Compiler) cached(name string, key []string, fill func(folder string) error) (string, error) {
	return c.Workspace.Cache.File(c.Workspace.Context, name, key, fill)
}

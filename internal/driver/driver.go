// Package driver turns a compiler command line into build steps. It owns the argument grammar, the
// host toolchain, the cache, and the temporary files between the translator and the host compiler.
//
// Each command runs inside [Main]. Its arguments are parsed to an invocation, which a build carries out as
// steps of one host compiler. [CC] and [FC] are the compiler commands; the other exported functions serve
// gangway's subcommands and the packages.
package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/version"
)

// A job is one command in progress.
type job struct {
	*invocation
	ctx     context.Context
	scratch string   // a folder that goes away with the job
	strays  []string // temporary files outside scratch
	cache   *cache
	folders int
	told    []string // the warnings and notes printed so far

	explanation *diag.Log // if set, it takes the translator's remarks and warnings, unprinted
}

// A build is a job's work with one host compiler. gfortran compiles C too, so it builds the kernels and
// the runtime that go with its own objects.
type build struct {
	*job
	family  *family
	command []string // the host compiler and its leading arguments

	// Set by prepare.
	toolchain toolchain
	runtime   runtimeSources
	fortran   *build // the one for Fortran sources, if there are any; it may be this one
	modules   ownModules
}

// CC does what cc does with args, with OpenACC on.
func CC(ctx context.Context, args []string) error { return standIn(ctx, cFamily, args) }

// FC does what gfortran does with args, with OpenACC on.
func FC(ctx context.Context, args []string) error { return standIn(ctx, fortranFamily, args) }

func standIn(ctx context.Context, family *family, args []string) error {
	inv, err := parse(args)
	if err != nil {
		return err
	}
	if inv.showsSettings {
		return inv.printSettings()
	}
	return withBuild(ctx, family, inv, func(b *build) error {
		if b.hasRole(query) || len(b.inputs()) == 0 && !b.hasRole(linkerInput) {
			return b.answerQuery()
		}
		return b.makeOutputs()
	})
}

// withBuild runs work, and leaves no temporary file however it ends.
func withBuild(ctx context.Context, family *family, inv *invocation, work func(*build) error) error {
	command, err := family.usable(inv.compilerOf(family))
	if err != nil {
		return err
	}
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(parent, "gangway-")
	if err != nil {
		return fmt.Errorf("cannot make a temporary folder in '%s': %w; %s", parent, errors.Unwrap(err), scratchAdvice)
	}
	b := &build{job: &job{invocation: inv, ctx: ctx, scratch: scratch}, family: family, command: command}
	b.cache = b.openCache()
	defer func() {
		for _, path := range append(b.strays, scratch) {
			_ = os.RemoveAll(path)
		}
	}()
	for _, warning := range inv.warnings {
		b.tell("warning", warning)
	}
	if inv.ignored != nil {
		b.tell("note", "ignoring options that change no result: "+strings.Join(inv.ignored, " "))
	}
	return b.withoutTemporaryName(work(b))
}

// prepare finds what every compilation needs. On a warm cache it starts no process.
func (b *build) prepare() (err error) {
	if b.toolchain, err = b.probeToolchain(); err != nil {
		return err
	}
	if b.runtime, err = b.unpackRuntime(); err != nil || !b.hasFortran() {
		return err
	}
	if b.family == fortranFamily {
		b.fortran = b
		b.modules, err = b.buildModules()
		return err
	}
	b.fortran = &build{job: b.job, family: fortranFamily}
	if b.fortran.command, err = fortranFamily.hostCompiler(); err != nil {
		return err
	}
	return b.fortran.prepare()
}

// builderOf gives the build whose compiler is for an input.
func (b *build) builderOf(in *input) *build {
	if in.language.isFortran() {
		return b.fortran
	}
	return b
}

// newFolder gives each source its own folder, as two may share a base name.
func (b *build) newFolder() (string, error) {
	b.folders++
	folder := filepath.Join(b.scratch, strconv.Itoa(b.folders))
	return folder, os.Mkdir(folder, 0o700)
}

// answerQuery leaves a command that builds nothing to the host compiler. Build systems read the first
// lines of --version to learn its family, so ours comes last.
func (b *build) answerQuery() error {
	if b.has("--help") {
		fmt.Print(usage(b.family))
	}
	if err := b.compiler(b.forwarded...).run(); err != nil {
		return err
	}
	if b.has("--version") {
		fmt.Println(b.family.standIn, "(Gangway)", version.String())
	}
	return nil
}

func (b *build) makeOutputs() error {
	if err := b.checkOutputs(); err != nil {
		return err
	}
	if err := b.prepare(); err != nil {
		return err
	}
	if b.stop > afterCompiling {
		return b.eachInput((*build).stopEarly)
	}
	if b.stage == toProgram {
		return b.link()
	}
	return b.eachInput(func(b *build, in *input) error {
		switch {
		case in.language == objectCode:
			// The host compiler has its own words for an input that this stage does not use.
			return b.compiler(b.stage.flag(), in.path).run()
		case b.stage == toDependencies:
			return b.listDependencies(in)
		case b.stage == toPreprocessed:
			return b.printPreprocessed(in)
		}
		return b.compileAlone(in)
	})
}

// eachInput goes on after an input that the user must mend, as cc does, so one run reports them all.
func (b *build) eachInput(work func(*build, *input) error) error {
	var failure error
	for _, in := range b.inputs() {
		err := work(b.builderOf(in), in)
		if _, reported := errors.AsType[exitStatus](err); reported && b.ctx.Err() == nil {
			failure = err
		} else if err != nil {
			return err
		}
	}
	return failure
}

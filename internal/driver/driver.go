// Package driver carries out a compiler command line, as steps of the translator and of a host compiler.
//
// [CC] and [FC] are the compiler commands; the other exported functions serve gangway's subcommands. Each one has
// package flags parse its arguments, and opens a toolchain.Workspace and a compiler. A source then goes through
// these steps, of which the stage on the command line may leave out the later ones:
//
//   - the host compiler preprocesses it (preprocess.go, fortran.go);
//   - the translator gives its host text and its kernel unit (translate.go);
//   - the host compiler builds the host text while package kernels builds the unit, and the objects are merged
//     (compile.go);
//   - the objects are linked with the runtime (link.go).
//
// A C source with no directives goes to the host compiler as it is.
package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/driver/flags"
	"gangway/internal/driver/process"
	"gangway/internal/driver/toolchain"
	"gangway/internal/version"
)

// A build is one command's work with one host compiler. gfortran compiles C too, so it builds the kernels and
// the runtime that go with its own objects.
type build struct {
	command   *flags.Command
	workspace *toolchain.Workspace
	compiler  *toolchain.Compiler

	explanation *diag.Log // if set, it takes the translator's remarks and warnings, unprinted

	// Set by prepare.
	fortran *build // the one for Fortran sources, if there are any; it may be this one
	modules toolchain.Modules
}

// CC does what cc does with args, with OpenACC on.
func CC(ctx context.Context, args []string) error { return standIn(ctx, toolchain.C, args) }

// FC does what gfortran does with args, with OpenACC on.
func FC(ctx context.Context, args []string) error { return standIn(ctx, toolchain.Fortran, args) }

func standIn(ctx context.Context, family *toolchain.Family, args []string) error {
	command, err := flags.Parse(args)
	if err != nil {
		return err
	}
	if command.ShowsSettings {
		return printSettings(command)
	}
	return withBuild(ctx, family, command, func(b *build) error {
		hasWork := len(command.Inputs()) > 0 || command.HasRole(flags.LinkerInput)
		if command.HasRole(flags.Query) || !hasWork {
			return b.answerQuery()
		}
		return b.makeOutputs()
	})
}

// withBuild runs work, and leaves no temporary file however it ends.
func withBuild(ctx context.Context, family *toolchain.Family, command *flags.Command, work func(*build) error) error {
	workspace, err := toolchain.OpenWorkspace(ctx)
	if err != nil {
		return err
	}
	defer workspace.Close()
	workspace.Dry = command.Dry
	workspace.Quiet = command.Quiet()
	compiler, err := toolchain.NewCompiler(workspace, family, compilerOf(command, family))
	if err != nil {
		return err
	}
	for _, warning := range command.Warnings {
		workspace.Tell("warning", warning)
	}
	if command.Ignored != nil {
		workspace.Tell("note", "ignoring options that change no result: "+strings.Join(command.Ignored, " "))
	}
	err = work(&build{command: command, workspace: workspace, compiler: compiler})
	return workspace.WithoutTemporaryName(err)
}

// prepare finds what every compilation needs. On a warm cache it starts no process.
func (b *build) prepare() error {
	err := b.compiler.Prepare(b.command.FlagsFor(flags.Target))
	if err != nil || !b.command.HasFortran() {
		return err
	}
	if b.compiler.Family == toolchain.Fortran {
		b.fortran = b
		kinds := b.command.KindOptions()
		b.modules, err = b.compiler.BuildModules(kinds.IntegerKind == 8, kinds.PromotedInteger)
		return err
	}
	gfortran, err := toolchain.NewCompiler(b.workspace, toolchain.Fortran, toolchain.Fortran.Configured())
	if err != nil {
		return err
	}
	b.fortran = &build{command: b.command, workspace: b.workspace, compiler: gfortran}
	return b.fortran.prepare()
}

// builderOf gives the build whose compiler is for an input.
func (b *build) builderOf(in *flags.Input) *build {
	if in.Language.IsFortran() {
		return b.fortran
	}
	return b
}

// answerQuery leaves a command that builds nothing to the host compiler. Build systems read the first
// lines of --version to learn its family, so ours comes last.
func (b *build) answerQuery() error {
	if b.command.AsksForHelp() {
		fmt.Print(usage(b.compiler.Family))
	}
	if err := b.compiler.Step(b.command.Forwarded...).Run(); err != nil {
		return err
	}
	if b.command.AsksForVersion() {
		fmt.Println(b.compiler.Family.StandIn, "(Gangway)", version.String())
	}
	return nil
}

func (b *build) makeOutputs() error {
	if err := b.command.CheckOutputs(); err != nil {
		return err
	}
	if err := b.prepare(); err != nil {
		return err
	}
	if folder := b.command.InlineLibrary; folder != "" && !b.command.Dry { // which makefiles have as a target
		if err := os.MkdirAll(folder, 0o777); err != nil {
			return err
		}
	}
	if b.command.Stop > flags.AfterCompiling {
		return b.eachInput((*build).stopEarly)
	}
	if b.command.Stage == flags.ToProgram {
		return b.link()
	}
	return b.eachInput(func(b *build, in *flags.Input) error {
		switch {
		case in.Language == flags.ObjectCode:
			// The host compiler has its own words for an input that this stage does not use.
			return b.compiler.Step(b.command.Stage.Flag(), in.Path).Run()
		case b.command.Stage == flags.ToDependencies:
			return b.listDependencies(in)
		case b.command.Stage == flags.ToPreprocessed:
			return b.printPreprocessed(in)
		}
		return b.compileAlone(in)
	})
}

// eachInput goes on after an input that the user must mend, as cc does, so one run reports them all.
func (b *build) eachInput(work func(*build, *flags.Input) error) error {
	var failure error
	for _, in := range b.command.Inputs() {
		err := work(b.builderOf(in), in)
		if _, reported := errors.AsType[process.ExitStatus](err); reported && b.workspace.Context.Err() == nil {
			failure = err
		} else if err != nil {
			return err
		}
	}
	return failure
}

package driver

import (
	"cmp"
	"slices"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/driver/flags"
	"gangway/internal/driver/relink"
	"gangway/internal/driver/toolchain"
)

// link compiles each source on its own and then links, so that the -fopenmp which the runtime needs
// switches on no omp directive of the user's.
func (b *build) link() error {
	last := cmp.Or(b.fortran, b) // only gfortran knows its libraries
	isLinked := func(in *flags.Input) bool { return in.Language != flags.Header }
	links := b.command.HasRole(flags.LinkerInput) || slices.ContainsFunc(b.command.Inputs(), isLinked)
	objects := map[*flags.Input][]string{}
	linker := last.compiler.Step()
	err := b.eachInput(func(b *build, in *flags.Input) (err error) {
		if in.Language == flags.ObjectCode {
			objects[in] = []string{in.Path}
			return nil
		}
		linker = last.compiler.QuietStep()
		objects[in], err = b.compileForLink(in, links)
		return err
	})
	if err != nil || !links {
		return err
	}
	args := b.command.LinkArguments(objects)
	linking := b.command.Linking()
	if linking.Partial || linking.NoLibraries {
		return linker.With(args...).Run()
	}
	// The runtime comes first and as an object, so no library's acc_ functions can take its place.
	runtime, libraries, err := last.runtimeForLink()
	if err != nil {
		return err
	}
	if last.compiler.Family == toolchain.Fortran {
		linker = linker.With(weaklyUsedByFortran(linking)...)
	}
	messages, err := last.runLinker(func(kernels []string) toolchain.Step {
		return linker.With(runtime...).With(args...).With(kernels...).With(libraries...)
	})
	return b.explainLink(messages, err)
}

// runLinker links with the kernels of those regions that can be compiled again with their routines.
func (b *build) runLinker(linker func(kernels []string) toolchain.Step) (messages []byte, err error) {
	if b.command.Dry || !b.command.CompilesAtLink() {
		return linker(nil).RunKeepingMessages()
	}
	link := &relink.Link{
		Compiler: b.compiler,
		Linker:   linker,
		Output:   b.command.OutputFor(nil),
		Show:     diag.Show{Warnings: !b.command.Quiet(), Remarks: b.command.Remarks},
		Trace:    b.command.Trace,
	}
	return link.Run()
}

// runtimeForLink gives all that Gangway adds to a link. The libraries must follow the objects.
func (b *build) runtimeForLink() (objects, libraries []string, err error) {
	linking := b.command.Linking()
	runtime, err := b.compiler.LinkableRuntime(b.command.Checked, linking.Static)
	if err != nil {
		return nil, nil, err
	}
	objects = []string{runtime}
	if linking.Arithmetic != nil && !linking.Shared { // a library leaves the arithmetic to its program
		startup, err := b.compiler.ArithmeticObject(linking.Arithmetic)
		if err != nil {
			return nil, nil, err
		}
		objects = append(objects, startup)
	}
	wrapping, err := b.checkingLinkFlags()
	return objects, slices.Concat(toolchain.RuntimeLibraries, wrapping), err
}

// weaklyUsedByFortran asks for the functions that a weak reference would not take from an archive. The
// runtime's to libgfortran is weak for the sake of C programs. libgfortran's to the thread library are too,
// but it calls them all once it sees that the runtime has brought in some.
func weaklyUsedByFortran(linking flags.Linking) []string {
	if linking.Shared && !linking.StaticFortran {
		return nil // --as-needed could drop libgfortran all the same, and the library would not load
	}
	var options []string
	for name := range strings.FieldsSeq("flush_i4 st_flush st_write") { // the transfers are in the object of the last
		options = append(options, "-Wl,-u,_gfortran_"+name)
	}
	if linking.Static {
		for name := range strings.FieldsSeq(`cond_broadcast cond_destroy cond_init cond_wait create equal getspecific
			join key_create key_delete mutex_destroy mutex_init mutex_lock mutex_trylock mutex_unlock rwlock_rdlock
			rwlock_unlock rwlock_wrlock self setspecific`) {
			options = append(options, "-Wl,-u,pthread_"+name)
		}
	}
	return options
}

func (b *build) compileForLink(in *flags.Input, links bool) ([]string, error) {
	folder, err := b.workspace.NewFolder()
	if err != nil {
		return nil, err
	}
	plain := b.compiler.QuietStep(b.sourceFlags(in, 0)...).With("-c")
	if in.Language == flags.Header {
		if !links && b.command.Output != "" {
			plain = plain.With("-o", b.command.Output)
		}
		return b.compile(in, folder, plain)
	}
	draft := b.draftFor(in, folder)
	parts, err := b.compile(in, folder, plain.With("-o", draft))
	if parts == nil {
		parts = []string{draft}
	}
	return parts, err
}

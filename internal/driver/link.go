package driver

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
)

// link compiles each source on its own and then links, so that the -fopenmp which the runtime needs
// switches on no omp directive of the user's.
func (b *build) link() error {
	last := cmp.Or(b.fortran, b) // only gfortran knows its libraries
	links := b.hasRole(linkerInput) || slices.ContainsFunc(b.inputs(), func(in *input) bool { return in.language != header })
	objects := map[*input][]string{}
	linker := last.compiler()
	err := b.eachInput(func(b *build, in *input) (err error) {
		if in.language == objectCode {
			objects[in] = []string{in.path}
			return nil
		}
		linker = last.quietCompiler()
		objects[in], err = b.compileForLink(in, links)
		return err
	})
	if err != nil || !links {
		return err
	}
	var args []string
	for _, arg := range b.arguments {
		if arg.roles&fortranOnly == 0 {
			args = append(append(args, arg.words...), objects[arg.input]...)
		}
	}
	args = append(args, b.linkLast...)
	if b.output != "" {
		args = append(args, "-o", b.output)
	}
	if b.has("-r", "-nostdlib", "-nodefaultlibs") {
		return linker.with(args...).run()
	}
	// The runtime comes first and as an object, so no library's acc_ functions can take its place.
	runtime, libraries, err := last.runtimeForLink()
	if err != nil {
		return err
	}
	if last.family == fortranFamily {
		linker = linker.with(b.weaklyUsedByFortran()...)
	}
	return linker.with(runtime...).with(args...).with(libraries...).runLink()
}

// runtimeForLink gives all that Gangway adds to a link. The libraries must follow the objects.
func (b *build) runtimeForLink() (objects, libraries []string, err error) {
	runtime, err := b.linkableRuntime()
	if err != nil {
		return nil, nil, err
	}
	startup, err := b.arithmeticObjects()
	if err != nil {
		return nil, nil, err
	}
	wrapping, err := b.checkingLinkFlags()
	return append([]string{runtime}, startup...), slices.Concat(runtimeLibraries, wrapping), err
}

// weaklyUsedByFortran asks for the functions that a weak reference would not take from an archive. The
// runtime's to libgfortran is weak for the sake of C programs. libgfortran's to the thread library are too,
// but it calls them all once it sees that the runtime has brought in some.
func (inv *invocation) weaklyUsedByFortran() []string {
	if inv.has("-shared") && !inv.has("-static-libgfortran") {
		return nil // --as-needed could drop libgfortran all the same, and the library would not load
	}
	flags := []string{"-Wl,-u,_gfortran_flush_i4"}
	if inv.has("-static", "-static-pie") {
		for name := range strings.FieldsSeq(`cond_broadcast cond_destroy cond_init cond_wait create equal getspecific
			join key_create key_delete mutex_destroy mutex_init mutex_lock mutex_trylock mutex_unlock rwlock_rdlock
			rwlock_unlock rwlock_wrlock self setspecific`) {
			flags = append(flags, "-Wl,-u,pthread_"+name)
		}
	}
	return flags
}

func (b *build) compileForLink(in *input, links bool) ([]string, error) {
	folder, err := b.newFolder()
	if err != nil {
		return nil, err
	}
	plain := b.quietCompiler(b.sourceFlags(in, 0)...).with("-c")
	if in.language == header {
		if !links && b.output != "" {
			plain = plain.with("-o", b.output)
		}
		return b.compile(in, folder, plain)
	}
	draft := b.draftFor(in, folder)
	parts, err := b.compile(in, folder, plain.with("-o", draft))
	if parts == nil {
		parts = []string{draft}
	}
	return parts, err
}

// linkableRuntime gives the runtime's object. The parts of libgomp.a that it needs define acc_ functions
// too, so for a static link they are joined to it beforehand with ours winning. Duplicates in the
// user's own code stay errors.
func (b *build) linkableRuntime() (string, error) {
	object, err := b.runtimeObject()
	if err != nil || b.toolchain.clang || !b.has("-static", "-static-pie") {
		return object, err
	}
	const name = "static.o"
	return b.cache.file(b.ctx, name, append([]string{object}, b.toolchain.identity...), func(folder string) error {
		_, err := b.ownCompiler("-r", "-nostdlib", "-o", filepath.Join(folder, name), object).
			with("-Wl,--allow-multiple-definition", "-l:libgomp.a").require("link OpenMP's static library")
		return err
	})
}

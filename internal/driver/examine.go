package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// A HostCompiler is what `gangway doctor` learns of one.
type HostCompiler struct {
	Command string
	Clang   bool
	Major   int
	// NoLibrary and NoOpenMP say why it cannot link a C program that uses the C library, or OpenMP.
	NoLibrary, NoOpenMP error
}

// ExamineCompiler tries the host compiler for C, or else the one for Fortran.
func ExamineCompiler(ctx context.Context, fortran bool) (found HostCompiler, err error) {
	family := cFamily
	if fortran {
		family = fortranFamily
	}
	err = withBuild(ctx, family, &invocation{}, func(b *build) (err error) {
		if b.toolchain, err = b.probeToolchain(); err != nil {
			return err
		}
		defined, err := b.predefinedMacros(nil)
		found = HostCompiler{
			Command: quoteWords(b.command), Clang: b.toolchain.clang, Major: defined.number("__GNUC__"),
			NoLibrary: b.tryLinking("the C library", "stdio.h", "getchar"),
			NoOpenMP:  b.tryLinking("OpenMP", "omp.h", "omp_get_thread_num", "-fopenmp"),
		}
		if found.Clang {
			found.Major = defined.number("__clang_major__")
		}
		return err
	})
	return found, err
}

func (b *build) tryLinking(library, header, function string, flags ...string) error {
	source := fmt.Appendf(nil, "#include <%s>\nint main(void) { return %s(); }\n", header, function)
	_, err := b.ownCompiler(flags...).with("-o", filepath.Join(b.scratch, "trial")).
		reading(&input{path: "-", explicit: "c", piped: source}).require("link a program with " + library)
	return err
}

// HasNVRTC reports whether a program would find any version of NVRTC.
func HasNVRTC(ctx context.Context) (found bool, err error) {
	err = withProbe(ctx, (*build).cubinProbe, func(probe string) error {
		// No version has this architecture, so nothing is compiled.
		err := exec.CommandContext(ctx, probe, "1", "fast", os.DevNull, os.DevNull).Run()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && (exit.ExitCode() == noNVRTC || exit.ExitCode() == architectureMissing) {
			found, err = exit.ExitCode() != noNVRTC, nil
		}
		return err
	})
	return found, err
}

// ProbeDevices returns what the runtime's device probe prints.
func ProbeDevices(ctx context.Context) (listing string, err error) {
	err = withProbe(ctx, (*build).deviceProbe, func(probe string) error {
		cmd := exec.CommandContext(ctx, probe)
		cmd.Stderr = os.Stderr
		text, err := cmd.Output()
		if err != nil {
			return fmt.Errorf("cannot list the devices: %w", err)
		}
		listing = string(text)
		return nil
	})
	return listing, err
}

func withProbe(ctx context.Context, buildProbe func(*build) (string, error), use func(path string) error) error {
	return withBuild(ctx, cFamily, &invocation{}, func(b *build) error {
		if err := b.prepare(); err != nil {
			return err
		}
		probe, err := buildProbe(b)
		if err != nil {
			return err
		}
		return use(probe)
	})
}

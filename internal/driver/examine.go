package driver

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"gangway/internal/driver/flags"
	"gangway/internal/driver/kernels"
	"gangway/internal/driver/toolchain"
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
	family := toolchain.C
	if fortran {
		family = toolchain.Fortran
	}
	err = withBuild(ctx, family, &flags.Command{}, func(b *build) error {
		if err := b.compiler.Probe(nil); err != nil {
			return err
		}
		found = HostCompiler{
			Command:   b.compiler.String(),
			Clang:     b.compiler.Clang,
			Major:     b.compiler.Major,
			NoLibrary: b.tryLinking("the C library", "stdio.h", "getchar"),
			NoOpenMP:  b.tryLinking("OpenMP", "omp.h", "omp_get_thread_num", "-fopenmp"),
		}
		return nil
	})
	return found, err
}

func (b *build) tryLinking(library, header, function string, options ...string) error {
	source := fmt.Appendf(nil, "#include <%s>\nint main(void) { return %s(); }\n", header, function)
	_, err := b.compiler.OwnStep(options...).With("-o", filepath.Join(b.workspace.Scratch, "trial")).
		ReadingC(source).Require("link a program with " + library)
	return err
}

// HasNVRTC reports whether a program would find any version of NVRTC.
func HasNVRTC(ctx context.Context) (found bool, err error) {
	err = withCCompiler(ctx, func(compiler *toolchain.Compiler) error {
		found, err = kernels.HasNVRTC(compiler)
		return err
	})
	return found, err
}

// ProbeDevices returns what the runtime's device probe prints.
func ProbeDevices(ctx context.Context) (listing string, err error) {
	err = withCCompiler(ctx, func(compiler *toolchain.Compiler) error {
		probe, err := compiler.DeviceProbe()
		if err != nil {
			return err
		}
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

// withCCompiler runs work with the host's C compiler, prepared as for an empty command line.
func withCCompiler(ctx context.Context, work func(*toolchain.Compiler) error) error {
	return withBuild(ctx, toolchain.C, &flags.Command{}, func(b *build) error {
		if err := b.prepare(); err != nil {
			return err
		}
		return work(b.compiler)
	})
}

package kernels

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"gangway/internal/device"
	"gangway/internal/driver/process"
	"gangway/internal/driver/toolchain"
)

// The exit statuses of probe/cubin.c that leave the kernels to be compiled when the program runs.
const (
	noNVRTC             = 3
	architectureMissing = 4
)

// An image is a file's kernels, compiled for one architecture.
type image struct {
	architecture int
	code         []byte
}

// imageFlags compiles the kernels for the devices that were named, and gives the flags that put the
// results in the kernel unit.
func (b *Build) imageFlags() ([]string, error) {
	cubins, err := b.cudaImages()
	if err != nil {
		return nil, err
	}
	binaries, err := b.pzclImages()
	if err != nil || cubins == nil && binaries == nil {
		return nil, err
	}
	header := filepath.Join(b.unit.Folder, "images.h")
	text := slices.Concat(imageHeader(device.CUDA, cubins), imageHeader(device.PZCL, binaries))
	return []string{"-include", header}, os.WriteFile(header, text, 0o600)
}

func (b *Build) cudaImages() ([]image, error) {
	architectures := b.unit.Settings.Architectures
	if len(architectures) == 0 || b.workspace.Dry || b.unit.Code.GPU[device.CUDA] == nil ||
		b.unit.Code.CallsOtherFiles {
		return nil, nil
	}
	source := filepath.Join(b.unit.Folder, "kernels.cu")
	if err := os.WriteFile(source, b.unit.Code.GPU[device.CUDA], 0o600); err != nil {
		return nil, err
	}
	compiler, err := b.compiler.CubinProbe()
	if err != nil {
		return nil, err
	}
	var images []image
	for _, architecture := range architectures {
		cubin, err := b.compileImage(compiler, source, architecture)
		if err != nil {
			return nil, b.reject("%v", err)
		}
		if cubin != nil {
			images = append(images, image{int(architecture), cubin})
		}
	}
	return images, nil
}

// compileImage gives nil if this machine cannot compile for the architecture.
func (b *Build) compileImage(compiler, source string, architecture device.Architecture) ([]byte, error) {
	arithmetic := "fast"
	if b.unit.Settings.NoContraction {
		arithmetic = "exact"
	}
	output := strings.TrimSuffix(source, ".cu") + ".cubin"
	args := []string{strconv.Itoa(int(architecture)), arithmetic, source, output}
	if process.Debugging() {
		fmt.Fprintln(os.Stderr, "+", process.QuoteWords(append([]string{compiler}, args...)))
	}
	log, err := process.Command(b.workspace.Context, compiler, args).CombinedOutput()
	if err == nil {
		return os.ReadFile(output)
	}
	const instead = "so kernels will be compiled when the program runs, for the GPU that it finds"
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case errors.Is(err, syscall.ENOEXEC):
		b.workspace.Tell("note", "a cross compiler cannot use this machine's NVRTC, "+instead)
	case !ran:
		return nil, err
	case exit.ExitCode() == architectureMissing || exit.ExitCode() == noNVRTC && architecture.Retired():
		if slices.Contains(b.unit.Settings.Named, architecture) {
			b.workspace.Tell("note", fmt.Sprintf("NVRTC does not support %v, %s", architecture, instead))
		}
	case exit.ExitCode() != noNVRTC:
		if process.Debugging() {
			process.Show(log)
		}
		ours := process.InternalError(fmt.Sprintf("NVRTC failed on the kernels for %v: %v", architecture, err))
		return nil, cmp.Or(b.workspace.Exhaustion(log), ours)
	}
	return nil, nil
}

// imageHeader defines GW_CUDA_IMAGES or its like. Compilers read strings much faster than lists of numbers,
// and unlike .incbin they leave the output of -S complete.
func imageHeader(platform device.Platform, images []image) []byte {
	if images == nil {
		return nil
	}
	var text, list bytes.Buffer
	for _, image := range images {
		name := fmt.Sprintf("gw_%v_image_%d", platform, image.architecture)
		fmt.Fprintf(&text, "static const char %s[%d] __attribute__((aligned(16))) =\n", name, len(image.code))
		for line := range slices.Chunk(image.code, 1024) {
			writeString(&text, line)
		}
		text.WriteString(";\n")
		fmt.Fprintf(&list, "{%d, sizeof %s, %s}, ", image.architecture, name, name)
	}
	fmt.Fprintf(&text, "#define GW_%v_IMAGES {%s{0, 0, 0}}\n", platform, &list)
	return text.Bytes()
}

// writeString writes a line with a C string literal. Digits are escaped too, so that none joins the
// short escape before it.
func writeString(text *bytes.Buffer, data []byte) {
	text.WriteByte('"')
	for _, c := range data {
		if 'A' <= c && c <= '~' && c != '\\' {
			text.WriteByte(c)
		} else {
			text.WriteByte('\\')
			text.WriteString(strconv.FormatUint(uint64(c), 8))
		}
	}
	text.WriteString("\"\n")
}

// HasNVRTC reports whether a program would find any version of NVRTC.
func HasNVRTC(compiler *toolchain.Compiler) (bool, error) {
	probe, err := compiler.CubinProbe()
	if err != nil {
		return false, err
	}
	// No version has this architecture, so nothing is compiled.
	err = exec.CommandContext(compiler.Workspace.Context, probe, "1", "fast", os.DevNull, os.DevNull).Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		switch exit.ExitCode() {
		case noNVRTC:
			return false, nil
		case architectureMissing:
			return true, nil
		}
	}
	return false, err
}

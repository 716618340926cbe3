package driver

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
	"syscall"

	"gangway/internal/device"
	"gangway/internal/translate"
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
func (b *build) imageFlags(in *input, folder string, result *translate.Result) ([]string, error) {
	cubins, err := b.cudaImages(in, folder, result)
	if err != nil {
		return nil, err
	}
	binaries, err := b.pzclImages(in, folder, result)
	if err != nil || cubins == nil && binaries == nil {
		return nil, err
	}
	header := filepath.Join(folder, "images.h")
	return []string{"-include", header}, os.WriteFile(header, slices.Concat(imageHeader(device.CUDA, cubins), imageHeader(device.PZCL, binaries)), 0o600)
}

func (b *build) cudaImages(in *input, folder string, result *translate.Result) ([]image, error) {
	architectures := b.gpu.architectures()
	if len(architectures) == 0 || b.dry || result.GPU[device.CUDA] == nil || result.CallsOtherFiles {
		return nil, nil
	}
	source := filepath.Join(folder, "kernels.cu")
	if err := os.WriteFile(source, result.GPU[device.CUDA], 0o600); err != nil {
		return nil, err
	}
	compiler, err := b.cubinProbe()
	if err != nil {
		return nil, err
	}
	var images []image
	for _, architecture := range architectures {
		cubin, err := b.compileImage(compiler, source, architecture)
		if err != nil {
			return nil, b.reject(in, "%v", err)
		}
		if cubin != nil {
			images = append(images, image{int(architecture), cubin})
		}
	}
	return images, nil
}

// compileImage gives nil if this machine cannot compile for the architecture.
func (b *build) compileImage(compiler, source string, architecture device.Architecture) ([]byte, error) {
	arithmetic := "fast"
	if b.targets.NoContraction {
		arithmetic = "exact"
	}
	output := withoutSuffix(source) + ".cubin"
	args := []string{strconv.Itoa(int(architecture)), arithmetic, source, output}
	if debugging() {
		fmt.Fprintln(os.Stderr, "+", quoteWords(append([]string{compiler}, args...)))
	}
	log, err := interruptibleCommand(b.ctx, compiler, args).CombinedOutput()
	if err == nil {
		return os.ReadFile(output)
	}
	const instead = "so kernels will be compiled when the program runs, for the GPU that it finds"
	exit, ran := errors.AsType[*exec.ExitError](err)
	switch {
	case errors.Is(err, syscall.ENOEXEC):
		b.tell("note", "a cross compiler cannot use this machine's NVRTC, "+instead)
	case !ran:
		return nil, err
	case exit.ExitCode() == architectureMissing || exit.ExitCode() == noNVRTC && architecture.Retired():
		if slices.Contains(b.gpu.named, architecture) {
			b.tell("note", fmt.Sprintf("NVRTC does not support %v, %s", architecture, instead))
		}
	case exit.ExitCode() != noNVRTC:
		if debugging() {
			show(log)
		}
		return nil, cmp.Or(b.exhaustion(log), internalError(fmt.Sprintf("NVRTC failed on the kernels for %v: %v", architecture, err)))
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

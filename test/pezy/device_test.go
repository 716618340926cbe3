package pezy_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gangway/test/cuda"
	"gangway/test/harness"
)

const (
	scale = "testdata/scale.c"
	total = " 399980000\n$"
)

var (
	noSDK    = []string{"PZSDK_PATH=/no/such folder", "LD_LIBRARY_PATH="}
	unchosen = []string{"ACC_DEVICE_TYPE=", "GANGWAY_TRACE=1"}
)

func build(t *testing.T, settings []string, flags ...string) (program, diagnostics string) {
	t.Helper()
	program = filepath.Join(t.TempDir(), "scale")
	settings = slices.Concat([]string{"PZC_TARGET_ARCH="}, settings)
	return program, harness.Run(t, settings, harness.Tool(t, "gangcc"), append(flags, scale, "-o", program)...).Stderr
}

func TestTheSDKCompilesKernelsWithTheProgram(t *testing.T) {
	t.Parallel()
	sdk := cuda.PZSDK(t)
	program, diagnostics := build(t, sdk, "--device=PEZYSC", "-Kieee")
	expect(t, diagnostics, `^$`)
	dry := harness.Run(t, append(slices.Clone(sdk), "PZC_TARGET_ARCH=sc2"), harness.Tool(t, "gangcc"), "--dry", "--device=PEZYSC", "-Kieee", "-c", scale)
	expect(t, dry.Stdout, `(?m)/bin/pzcc'? --arch sc2 -O3 .*kernels.pzc'? -o .* -ffp-contract=off$`)
	output := harness.Run(t, slices.Concat(sdk, unchosen), program)
	expect(t, output.Stdout, "^pezy"+total)
	expect(t, output.Stderr, `load the built-in kernels`, `!compile the kernels`, `launch on pezy 0, .*grid 1024x1x1, block 8x1x1`)
	expect(t, harness.Run(t, slices.Concat(sdk, unchosen, []string{"ACC_DEVICE_NUM=1"}), program).Stderr, `launch on pezy 1`)

	expect(t, harness.Run(t, slices.Concat(noSDK, unchosen), program).Stdout, "^host"+total)
	expectFailure(t, `no device of type pezy .*libpzcl.so cannot be loaded; set PZSDK_PATH`, append(slices.Clone(noSDK), "ACC_DEVICE_TYPE=pezy"), program)
	expectFailure(t, `PZCL finds no PEZY-SC`, append(slices.Clone(sdk), "ACC_DEVICE_TYPE=pezy", "CUDA_DOUBLE_DEVICES=0"), program)
}

func TestKernelsForAnotherProcessorAreCompiledAgain(t *testing.T) {
	t.Parallel()
	sdk := cuda.PZSDK(t)
	program, _ := build(t, append(slices.Clone(sdk), "PZC_TARGET_ARCH=sc3"), "--platform=PZCL")
	output := harness.Run(t, slices.Concat(sdk, unchosen), program)
	expect(t, output.Stdout, "^pezy"+total)
	expect(t, output.Stderr, `!built-in kernels`, `load the cached kernels`)
}

func TestTheDriverSaysWhatIsWrongWithTheSDK(t *testing.T) {
	t.Parallel()
	program, diagnostics := build(t, noSDK, "--platform=pzcl")
	expect(t, diagnostics, `^gangcc: warning: PEZY's kernel compiler /no/such folder/bin/pzcc is missing.* set PZSDK_PATH`)
	expect(t, harness.Run(t, slices.Concat(cuda.PZSDK(t), unchosen), program).Stdout, "^pezy"+total)

	broken, object := t.TempDir(), filepath.Join(t.TempDir(), "scale.o")
	if err := os.Mkdir(filepath.Join(broken, "bin"), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink("/bin/false", filepath.Join(broken, "bin", "pzcc")); err != nil {
		t.Fatal(err)
	}
	for chip, want := range map[string]string{
		"sc2": `^testdata/scale.c: error: .*pzcc cannot compile the kernels for sc2 \(exit status 1\)`,
		"sc9": `PZC_TARGET_ARCH is 'sc9', but must be one of sc1-64, sc2, `,
	} {
		expectFailure(t, want, []string{"PZSDK_PATH=" + broken, "PZC_TARGET_ARCH=" + chip}, harness.Tool(t, "gangcc"), "--device=PEZYSC", "-c", scale, "-o", object)
	}
	if _, err := os.Stat(object); err == nil {
		t.Error("a failed compilation left an object file")
	}
}

func TestAProgramForEveryDevice(t *testing.T) {
	t.Parallel()
	program, diagnostics := build(t, noSDK)
	expect(t, diagnostics, `^$`)
	doubles := slices.Concat(cuda.PZSDK(t), cuda.Double(t), []string{"GANGWAY_TRACE=1"})
	expect(t, harness.Run(t, slices.Concat(cuda.PZSDK(t), unchosen), program).Stdout, "!^pezy", total)
	for _, c := range []struct{ device, limit, shape string }{
		{"pezy", "0", "grid 1024x1x1, block 8x1x1"},
		{"pezy", "5000", "grid 1024x1x1, block 8x1x1"},
		{"pezy", "21", "grid 21x1x1, block 8x1x1"},
		{"nvidia", "0", "grid 79x1x1, block 256x1x1"},
		{"nvidia", "3", "grid 3x1x1, block 256x1x1"},
	} {
		output := harness.Run(t, append(slices.Clone(doubles), "ACC_DEVICE_TYPE="+c.device, "OMNI_ACC_NUM_GANGS_LIMIT="+c.limit), program)
		expect(t, output.Stdout, "^"+c.device+total)
		expect(t, output.Stderr, c.shape)
	}
	onPEZY := append(cuda.PZSDK(t), "ACC_DEVICE_TYPE=pezy")
	expectFailure(t, `OMNI_ACC_NUM_GANGS_LIMIT is '-1', but must be a whole number from 0`, append(slices.Clone(onPEZY), "OMNI_ACC_NUM_GANGS_LIMIT=-1"), program)

	gangway := harness.Tool(t, "gangway")
	profile := harness.Run(t, onPEZY, gangway, "profile", "--", program)
	expect(t, profile.Stdout+profile.Stderr, `pezy`, `scale.c:16`)
	expect(t, harness.Run(t, onPEZY, gangway, "devices").Stdout, `(?m)^pezy +17 .*PEZY-SC double`)
}

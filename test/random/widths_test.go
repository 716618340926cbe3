package random

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"gangway/test/harness"
)

// script writes a command that runs another with some arguments ahead of its own.
func script(t *testing.T, command string) string {
	path := filepath.Join(t.TempDir(), "command")
	if err := os.WriteFile(path, []byte("#!/bin/sh\nexec "+command+" \"$@\"\n"), 0o700); err != nil { //nolint:gosec // it must run
		t.Fatal(err)
	}
	return path
}

// The other tests use only the vectors that this machine has.
func TestNestsAgreeAtEveryWidth(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("the other processors are reached from x86-64")
	}
	for name, way := range map[string]struct {
		compiler, compilerFlags, emulator string
		flags                             []string
	}{
		"SSE2":                 {compiler: "gcc", flags: []string{"-mno-avx"}},
		"AVX-512 in plain C":   {compiler: "gcc", compilerFlags: " -DGW_PORTABLE -Wno-psabi"},
		"NEON, by way of QEMU": {compiler: "aarch64-linux-gnu-gcc", emulator: "qemu-aarch64"},
	} {
		t.Run(name, func(t *testing.T) {
			compiler := harness.Require(t, way.compiler)
			if way.compilerFlags != "" {
				compiler = script(t, compiler+way.compilerFlags)
			}
			nests(*widthCount).eachBatch(t, func(t *testing.T, batch []*Program) {
				flags := append([]string{"-acc=multicore"}, way.flags...)
				executable := inC.mustBuild(t, batch, []string{"GANGWAY_CC=" + compiler}, harness.Tool(t, "gangcc"), flags...)
				if way.emulator != "" {
					library := harness.Run(t, nil, compiler, "-print-file-name=libc.so.6").Stdout
					root := filepath.Dir(filepath.Dir(strings.TrimSpace(library)))
					executable = script(t, harness.Require(t, way.emulator)+" -L "+root+" "+executable)
				}
				inC.compare(t, batch, serialAnswers(t, batch), executable,
					"ACC_DEVICE_TYPE=host", "ACC_NUM_CORES=3", "GANGWAY_FORK_THRESHOLD=0")
			})
		})
	}
}

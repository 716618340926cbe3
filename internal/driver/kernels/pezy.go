package kernels

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"gangway/internal/device"
	"gangway/internal/driver/process"
)

// The SDK's own makefiles read the same two variables.
const (
	sdkVariable, usualSDK   = "PZSDK_PATH", "/opt/pezy/pzsdk"
	chipVariable, firstChip = "PZC_TARGET_ARCH", "sc1-64"
)

// Environment lists the settings outside a command line that change what a unit is compiled to.
func Environment() []string { return []string{os.Getenv(sdkVariable), os.Getenv(chipVariable)} }

func isExecutable(path string) bool {
	_, err := exec.LookPath(path)
	return err == nil
}

// pzclImages compiles the PZCL kernels with the SDK's compiler, if PEZY-SC was named.
func (b *Build) pzclImages() ([]image, error) {
	if !b.unit.Settings.PEZY || b.unit.Code.GPU[device.PZCL] == nil {
		return nil, nil
	}
	chip := cmp.Or(os.Getenv(chipVariable), firstChip)
	if device.Chips[chip] == 0 {
		chips := slices.Sorted(maps.Keys(device.Chips))
		return nil, fmt.Errorf("%s is '%s', but must be one of %s", chipVariable, chip, strings.Join(chips, ", "))
	}
	compiler, err := filepath.Abs(filepath.Join(cmp.Or(os.Getenv(sdkVariable), usualSDK), "bin", "pzcc"))
	if err != nil {
		return nil, err
	}
	if !isExecutable(compiler) {
		b.workspace.Tell("warning", fmt.Sprintf("PEZY's kernel compiler %s is missing, "+
			"so kernels will be compiled when the program runs; set %s to the SDK's folder", compiler, sdkVariable))
		return nil, nil
	} else if b.unit.Code.CallsOtherFiles {
		return nil, nil
	}
	source := filepath.Join(b.unit.Folder, "kernels.pzc")
	output := filepath.Join(b.unit.Folder, "kernels.pz")
	if err := os.WriteFile(source, b.unit.Code.GPU[device.PZCL], 0o600); err != nil {
		return nil, err
	}
	args := []string{"--arch", chip, "-O3", source, "-o", output}
	if b.unit.Settings.NoContraction {
		args = append(args, "-ffp-contract=off")
	}
	if line := process.QuoteWords(append([]string{compiler}, args...)); b.workspace.Dry {
		_, err := fmt.Println(line)
		return nil, err
	} else if process.Debugging() {
		fmt.Fprintln(os.Stderr, "+", line)
	}
	if log, err := process.Command(b.workspace.Context, compiler, args).CombinedOutput(); err != nil {
		if process.Debugging() {
			process.Show(log)
		}
		if err := b.workspace.Exhaustion(log); err != nil {
			return nil, err
		}
		return nil, b.reject("%s cannot compile the kernels for %s (%v); "+
			"%s names the processor, and GANGWAY_DEBUG=1 shows the log", compiler, chip, err, chipVariable)
	}
	binary, err := os.ReadFile(output)
	return []image{{device.Chips[chip], binary}}, err
}

package driver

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
	"gangway/internal/translate"
)

// The SDK's own makefiles read the same two variables.
const (
	sdkVariable, usualSDK   = "PZSDK_PATH", "/opt/pezy/pzsdk"
	chipVariable, firstChip = "PZC_TARGET_ARCH", "sc1-64"
)

func chipNames() []string { return slices.Sorted(maps.Keys(device.Chips)) }

func isExecutable(path string) bool {
	_, err := exec.LookPath(path)
	return err == nil
}

// pzclImages compiles the PZCL kernels with the SDK's compiler, if PEZY-SC was named.
func (b *build) pzclImages(in *input, folder string, result *translate.Result) ([]image, error) {
	if !b.gpu.pezy || result.GPU[device.PZCL] == nil {
		return nil, nil
	}
	chip := cmp.Or(os.Getenv(chipVariable), firstChip)
	if device.Chips[chip] == 0 {
		return nil, fmt.Errorf("%s is '%s', but must be one of %s", chipVariable, chip, strings.Join(chipNames(), ", "))
	}
	compiler, err := filepath.Abs(filepath.Join(cmp.Or(os.Getenv(sdkVariable), usualSDK), "bin", "pzcc"))
	if err != nil {
		return nil, err
	}
	if !isExecutable(compiler) {
		b.tell("warning", fmt.Sprintf("PEZY's kernel compiler %s is missing, so kernels will be compiled when the program runs; "+
			"set %s to the SDK's folder", compiler, sdkVariable))
		return nil, nil
	} else if result.CallsOtherFiles {
		return nil, nil
	}
	source, output := filepath.Join(folder, "kernels.pzc"), filepath.Join(folder, "kernels.pz")
	if err := os.WriteFile(source, result.GPU[device.PZCL], 0o600); err != nil {
		return nil, err
	}
	args := []string{"--arch", chip, "-O3", source, "-o", output}
	if b.targets.NoContraction {
		args = append(args, "-ffp-contract=off")
	}
	if line := quoteWords(append([]string{compiler}, args...)); b.dry {
		_, err := fmt.Println(line)
		return nil, err
	} else if debugging() {
		fmt.Fprintln(os.Stderr, "+", line)
	}
	if log, err := interruptibleCommand(b.ctx, compiler, args).CombinedOutput(); err != nil {
		if debugging() {
			show(log)
		}
		if err := b.exhaustion(log); err != nil {
			return nil, err
		}
		return nil, b.reject(in, "%s cannot compile the kernels for %s (%v); %s names the processor, and GANGWAY_DEBUG=1 shows the log",
			compiler, chip, err, chipVariable)
	}
	binary, err := os.ReadFile(output)
	return []image{{device.Chips[chip], binary}}, err
}

package driver

import (
	"fmt"
	"strconv"
	"strings"

	"gangway/internal/driver/cache"
	"gangway/internal/driver/flags"
	"gangway/internal/driver/process"
	"gangway/internal/driver/toolchain"
	"gangway/internal/version"
)

// printSettings serves --show-env. It needs no host compiler, so that it can explain a missing one.
func printSettings(command *flags.Command) error {
	folder, err := cache.Folder()
	if err != nil {
		return err
	}
	var platforms, devices []string
	for _, platform := range command.Targets.Platforms {
		platforms = append(platforms, platform.String())
	}
	for _, architecture := range command.Architectures() {
		devices = append(devices, architecture.String())
	}
	for _, setting := range [][2]string{
		{"GANGWAY_VERSION", version.String()},
		{toolchain.C.Variable, process.QuoteWords(compilerOf(command, toolchain.C))},
		{toolchain.Fortran.Variable, process.QuoteWords(compilerOf(command, toolchain.Fortran))},
		{"GANGWAY_CACHE", folder},
		{"OPENACC_DEF", "-D_OPENACC=" + openACCVersion},
		{"OPENACC_PLATFORM", strings.Join(platforms, ",")},
		{"OPENACC_DEVICE", strings.Join(devices, ",")},
		{"DEFAULT_VECLEN", strconv.Itoa(command.Targets.Lanes)},
	} {
		if _, err := fmt.Printf("%s=%q\n", setting[0], setting[1]); err != nil {
			return err
		}
	}
	return nil
}

// compilerOf gives the command of a family's host compiler, which need not exist.
func compilerOf(command *flags.Command, f *toolchain.Family) []string {
	if words := process.SplitWords(command.CCompiler); f == toolchain.C && len(words) > 0 {
		return words
	}
	return f.Configured()
}

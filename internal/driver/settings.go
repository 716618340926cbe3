package driver

import (
	"fmt"
	"strconv"
	"strings"

	"gangway/internal/version"
)

// printSettings serves --show-env. It needs no host compiler, so that it can explain a missing one.
func (inv *invocation) printSettings() error {
	folder, err := CacheFolder()
	if err != nil {
		return err
	}
	var platforms, devices []string
	for _, platform := range inv.targets.Platforms {
		platforms = append(platforms, platform.String())
	}
	for _, architecture := range inv.gpu.architectures() {
		devices = append(devices, architecture.String())
	}
	for _, setting := range [][2]string{
		{"GANGWAY_VERSION", version.String()},
		{cFamily.variable, quoteWords(inv.compilerOf(cFamily))},
		{fortranFamily.variable, quoteWords(inv.compilerOf(fortranFamily))},
		{"GANGWAY_CACHE", folder},
		{"OPENACC_DEF", "-D_OPENACC=" + openACCVersion},
		{"OPENACC_PLATFORM", strings.Join(platforms, ",")},
		{"OPENACC_DEVICE", strings.Join(devices, ",")},
		{"DEFAULT_VECLEN", strconv.Itoa(inv.targets.Lanes)},
	} {
		if _, err := fmt.Printf("%s=%q\n", setting[0], setting[1]); err != nil {
			return err
		}
	}
	return nil
}

// compilerOf gives the command of a family's host compiler, which need not exist.
func (inv *invocation) compilerOf(f *family) []string {
	if command := splitWords(inv.cCompiler); f == cFamily && len(command) > 0 {
		return command
	}
	return f.configured()
}

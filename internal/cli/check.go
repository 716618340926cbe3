package cli

import (
	"github.com/spf13/cobra"

	"gangway/internal/driver"
)

func checkCommand() *cobra.Command {
	return withCompilerFlags(&cobra.Command{
		Use:   "check FILE... [compiler flags] [-- ARGS]",
		Short: "Find the faults that would show only on a GPU",
		Long: "Builds the files with -fsanitize=acc and runs the program with ARGS. It reports stale and uninitialized data,\n" +
			"accesses outside a section, misused pointers, races and missing waits. With any report the status is not 0.",
		Example: "  gangway check solver.c -DN=64 -- input.dat\n  gangway check grid.f90 heat.f90",
	}, func(cmd *cobra.Command, compilerArgs, programArgs []string) error {
		return driver.Check(cmd.Context(), compilerArgs, programArgs)
	})
}

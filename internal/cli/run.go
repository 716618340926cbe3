package cli

import (
	"github.com/spf13/cobra"

	"gangway/internal/driver"
)

func runCommand() *cobra.Command {
	return withCompilerFlags(&cobra.Command{
		Use:     "run FILE... [compiler flags] [-- ARGS]",
		Short:   "Build a program and run it",
		Long:    "Builds the files at -O2 in a temporary folder, runs the program with ARGS, and exits with its status.",
		Example: "  gangway run solver.c -Minfo -DN=512 -- input.dat\n  gangway run grid.f90 heat.f90",
	}, func(cmd *cobra.Command, compilerArgs, programArgs []string) error {
		return driver.Run(cmd.Context(), compilerArgs, programArgs)
	})
}

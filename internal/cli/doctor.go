package cli

import (
	"github.com/spf13/cobra"

	"gangway/internal/doctor"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the compilers, OpenMP, CUDA and OpenCL, and give the cure for each lack",
		Long: "Tries each host compiler, and runs a small region on each device. What is only absent, such as a GPU, leaves\n" +
			"the status 0. What is broken makes it 1.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return doctor.Examine(cmd.Context(), cmd.OutOrStdout()) },
	}
}

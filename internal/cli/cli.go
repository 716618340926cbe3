// Package cli holds the subcommands of gangway, one to a file. Each reads its arguments and prints, and leaves
// the work to another package. The compiler commands are not here, since they follow GCC's grammar.
package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"gangway/internal/version"
)

// Execute runs gangway with the arguments after the program's name.
func Execute(ctx context.Context, args []string) error {
	root := Command()
	root.SetArgs(args)
	return root.ExecuteContext(ctx)
}

// Command gives gangway with all its subcommands.
func Command() *cobra.Command {
	root := &cobra.Command{
		Use:           "gangway",
		Short:         "Gangway builds and runs OpenACC programs",
		Version:       version.String(),
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	root.AddCommand(runCommand(), checkCommand(), flagsCommand(), devicesCommand(), doctorCommand(),
		translateCommand(), explainCommand(), profileCommand())
	return root
}

// withCompilerFlags leaves the arguments of a command unparsed, since compiler flags follow GCC's
// grammar. Only a request for help is picked out.
func withCompilerFlags(command *cobra.Command, run func(cmd *cobra.Command, args, afterDashes []string) error) *cobra.Command {
	command.DisableFlagParsing = true
	command.DisableFlagsInUseLine = true
	command.RunE = func(cmd *cobra.Command, args []string) error {
		var afterDashes []string
		if i := slices.Index(args, "--"); i >= 0 {
			args, afterDashes = args[:i], args[i+1:]
		}
		if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
			return cmd.Help()
		}
		return run(cmd, args, afterDashes)
	}
	return command
}

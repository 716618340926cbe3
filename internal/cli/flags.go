package cli

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gangway/internal/driver"
)

// specialToShell is what pkg-config would put a backslash before.
var specialToShell = regexp.MustCompile("[ \t\"'\\\\$`&|;<>()*?#\\[\\]{}!~]")

func flagsCommand() *cobra.Command {
	command := withCompilerFlags(&cobra.Command{
		Use:     "flags [--cflags] [--libs] [compiler flags]",
		Short:   "Print the flags that another compiler needs to work with Gangway's objects",
		Example: "  g++ main.o solver.o $(gangway flags --libs) -o program",
	}, func(cmd *cobra.Command, args, afterDashes []string) error {
		compiling, linking := slices.Contains(args, "--cflags"), slices.Contains(args, "--libs")
		if !compiling && !linking {
			return errors.New("choose what to print with --cflags or --libs")
		}
		args = slices.DeleteFunc(args, func(arg string) bool { return arg == "--cflags" || arg == "--libs" })
		flags, err := driver.ForeignFlags(cmd.Context(), append(args, afterDashes...), compiling, linking)
		if err != nil {
			return err
		}
		for i, flag := range flags {
			// A shell that substitutes this output would keep a backslash, and leaves a pattern that matches no file.
			if !strings.HasPrefix(flag, "-Wl,") {
				flags[i] = specialToShell.ReplaceAllString(flag, `\$0`)
			}
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(flags, " "))
		return err
	})
	command.Flags().Bool("cflags", false, "for compiling a source that includes openacc.h")
	command.Flags().Bool("libs", false, "for linking, after the objects")
	return command
}

package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gangway/internal/driver"
	"gangway/internal/explain"
)

func explainCommand() *cobra.Command {
	command := withCompilerFlags(&cobra.Command{
		Use:     "explain [--json] [--all] [--color=WHEN] FILE [compiler flags]",
		Short:   "Show the source, with what each loop and variable became on each device, and why",
		Example: "  gangway explain solver.c -DN=512\n  gangway explain --json heat.f90 -Imodules",
	}, func(cmd *cobra.Command, args, afterDashes []string) error {
		isOwn := func(arg string) bool { return arg == "--json" || arg == "--all" || strings.HasPrefix(arg, "--color") }
		own := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return !isOwn(arg) })
		if err := cmd.Flags().Parse(own); err != nil {
			return err
		}
		return runExplain(cmd, append(slices.DeleteFunc(args, isOwn), afterDashes...))
	})
	command.Flags().Bool("json", false, "print the notes as JSON, for editors")
	command.Flags().Bool("all", false, "show the whole source, not only its regions and directives")
	command.Flags().String("color", "auto", "`WHEN` to use colour: auto, always or never")
	command.Flag("color").NoOptDefVal = "always"
	return command
}

func runExplain(cmd *cobra.Command, compilerArgs []string) error {
	colour, err := wantsColour(cmd.Flag("color").Value.String())
	if err != nil {
		return err
	}
	log, failure := driver.Explain(cmd.Context(), compilerArgs)
	if log == nil {
		return failure
	}
	notes, out := explain.Notes(log), cmd.OutOrStdout()
	switch {
	case cmd.Flag("json").Value.String() == "true":
		err = explain.WriteJSON(out, notes)
	case failure != nil: // it has been printed as a build would
	case len(notes) == 0:
		_, err = fmt.Fprintln(out, "There is nothing to explain: the file has no compute region, and no routine with a loop.")
	default:
		err = explain.WriteListing(out, notes, explain.Style{Colour: colour, All: cmd.Flag("all").Value.String() == "true"})
	}
	return cmp.Or(failure, err)
}

func wantsColour(when string) (bool, error) {
	if when != "auto" {
		if when != "always" && when != "never" {
			return false, errors.New("--color takes auto, always or never")
		}
		return when == "always", nil
	}
	info, err := os.Stdout.Stat()
	isTerminal := err == nil && info.Mode()&os.ModeCharDevice != 0
	return isTerminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb", nil
}

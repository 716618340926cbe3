package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gangway/internal/device"
	"gangway/internal/driver"
	"gangway/internal/translate"
)

// units are the values of --emit.
var units = map[string]func(*translate.Result) []byte{
	"host":   func(r *translate.Result) []byte { return r.Host },
	"cpu":    func(r *translate.Result) []byte { return r.CPU },
	"cuda":   func(r *translate.Result) []byte { return r.GPU[device.CUDA] },
	"opencl": func(r *translate.Result) []byte { return r.GPU[device.OpenCLC] },
	"pzcl":   func(r *translate.Result) []byte { return r.GPU[device.PZCL] },
}

func translateCommand() *cobra.Command {
	choices := strings.Join(slices.Sorted(maps.Keys(units)), "|")
	command := withCompilerFlags(&cobra.Command{
		Use:     "translate --emit=" + choices + " FILE [compiler flags]",
		Short:   "Print the source that Gangway generates",
		Example: "  gangway translate --emit=cpu solver.c -DN=512\n  gangway translate --dump-ir=plan solver.c",
	}, func(cmd *cobra.Command, args, afterDashes []string) error {
		name, args := takeEmit(args)
		if name == "" && slices.ContainsFunc(args, isTraceFlag) {
			_, err := driver.Translate(cmd.Context(), append(args, afterDashes...), cmd.OutOrStdout())
			return err
		}
		unit, known := units[name]
		if !known {
			return errors.New("choose what to print with --emit=" + choices)
		}
		result, err := driver.Translate(cmd.Context(), append(args, afterDashes...), cmd.ErrOrStderr())
		if err != nil {
			return err
		}
		if unit(result) == nil {
			return fmt.Errorf("this file needs no %s code", name)
		}
		_, err = cmd.OutOrStdout().Write(unit(result))
		return err
	})
	command.Flags().String("emit", "", "the code that stays on the host, or the kernels: "+choices)
	return command
}

// isTraceFlag reports whether a flag asks for output of its own, so that --emit is not needed.
func isTraceFlag(arg string) bool {
	return strings.HasPrefix(arg, "--dump-ir") || arg == "--time-passes"
}

// takeEmit separates the value of --emit from the compiler's arguments.
func takeEmit(args []string) (value string, rest []string) {
	for i := 0; i < len(args); i++ {
		if joined, ok := strings.CutPrefix(args[i], "--emit="); ok {
			value = joined
		} else if args[i] == "--emit" && i+1 < len(args) {
			i++
			value = args[i]
		} else {
			rest = append(rest, args[i])
		}
	}
	return value, rest
}

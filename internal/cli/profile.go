package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gangway/internal/driver/process"
	"gangway/internal/profile"
)

type profileOptions struct {
	trace string
	all   bool
}

func profileCommand() *cobra.Command {
	var options profileOptions
	command := &cobra.Command{
		Use:   "profile [--trace FILE] [--all] -- PROGRAM [ARGS]",
		Short: "Run a built program, and show the time and bytes of each directive",
		Long: "Runs a program that gangcc or gangfc built, on the device that it would choose anyway. Then prints to standard\n" +
			"error a table of its directives, and the arrays that it copied again and again.",
		Example: "  ACC_DEVICE_TYPE=discrete gangway profile -- ./solver input.dat\n" +
			"  gangway profile --trace run.json -- mpirun -n 4 ./solver",
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("name a program to run: gangway profile -- PROGRAM [ARGS]")
			}
			return options.run(cmd.Context(), cmd.ErrOrStderr(), args)
		},
	}
	command.Flags().SetInterspersed(false)
	command.Flags().StringVar(&options.trace, "trace", "", "write a timeline for Perfetto to `FILE`, with one file per MPI rank")
	command.Flags().BoolVar(&options.all, "all", false, fmt.Sprintf("show every directive, not only the first %d rows", profile.ShortTable))
	return command
}

// run reports on a program that fails too, and then passes on its status.
func (o profileOptions) run(ctx context.Context, out io.Writer, command []string) error {
	if err := o.checkTrace(); err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "gangway-profile-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	records, err := filepath.Abs(folder) // the program may change its working folder
	for name, value := range profile.Settings(records, o.trace != "") {
		err = errors.Join(err, os.Setenv(name, value))
	}
	if err != nil {
		return err
	}
	start := time.Now()
	failure := process.Run(ctx, command[0], command[1:])
	processes, err := profile.Read(folder)
	switch {
	case err != nil:
		return err
	case len(processes) == 0:
		return cmp.Or(failure, fmt.Errorf("'%s' left no profile: it ran no OpenACC directive on this machine, or this version of Gangway did not link it", command[0]))
	}
	return cmp.Or(o.report(out, processes, start), failure)
}

// checkTrace finds a bad path before a long run does.
func (o profileOptions) checkTrace() error {
	if o.trace == "" {
		return nil
	}
	info, err := os.Stat(o.trace)
	if err == nil && info.IsDir() {
		return fmt.Errorf("cannot write the trace '%s': it is a folder", o.trace)
	} else if err == nil {
		return nil
	}
	probe, err := os.CreateTemp(filepath.Dir(o.trace), ".gangway-")
	if err != nil {
		return fmt.Errorf("cannot write the trace '%s': %w", o.trace, errors.Unwrap(err))
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}

func (o profileOptions) report(out io.Writer, processes []*profile.Process, start time.Time) error {
	if err := profile.Report(out, processes, o.all); err != nil || o.trace == "" {
		return err
	}
	files, err := profile.WriteTraces(o.trace, processes, start)
	if err != nil {
		return err
	}
	if len(files) > 2 {
		files = []string{files[0] + " to " + files[len(files)-1]}
	}
	_, err = fmt.Fprintf(out, "\nWrote the timeline to %s, which Perfetto opens.\n", strings.Join(files, " and "))
	return err
}

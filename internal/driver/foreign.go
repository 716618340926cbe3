package driver

import (
	"context"
	"errors"

	"gangway/internal/driver/flags"
	"gangway/internal/driver/toolchain"
)

// ForeignFlags gives what another compiler's driver needs in order to compile calls of the OpenACC API, to link
// Gangway's objects, or both. Of the compiler flags, those that choose the target or the runtime count.
func ForeignFlags(ctx context.Context, compilerArgs []string, compiling, linking bool) (options []string, err error) {
	command, err := flags.Parse(compilerArgs)
	if err != nil {
		return nil, err
	}
	if len(command.Inputs()) > 0 || command.Dry {
		return nil, errors.New("this command builds nothing, so it takes no files and no --dry")
	}
	err = withBuild(ctx, toolchain.C, command, func(b *build) error {
		b.workspace.Cache.Require() // the flags must outlast this command
		if err := b.prepare(); err != nil {
			return err
		}
		if compiling {
			options = []string{"-D_OPENACC=" + openACCVersion, "-isystem", b.compiler.Runtime.Headers()}
		}
		if !linking {
			return nil
		}
		objects, libraries, err := b.runtimeForLink()
		options = append(append(options, objects...), libraries...)
		return err
	})
	return options, err
}

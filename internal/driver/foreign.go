package driver

import (
	"context"
	"errors"
)

// ForeignFlags gives what another compiler's driver needs in order to compile calls of the OpenACC API, to link
// Gangway's objects, or both. Of the compiler flags, those that choose the target or the runtime count.
func ForeignFlags(ctx context.Context, compilerArgs []string, compiling, linking bool) (flags []string, err error) {
	inv, err := parse(compilerArgs)
	if err != nil {
		return nil, err
	}
	if len(inv.inputs()) > 0 || inv.dry {
		return nil, errors.New("this command builds nothing, so it takes no files and no --dry")
	}
	err = withBuild(ctx, cFamily, inv, func(b *build) error {
		b.cache.warn = nil // the flags must outlast this command
		if err := b.prepare(); err != nil {
			return err
		}
		if compiling {
			flags = []string{"-D_OPENACC=" + openACCVersion, "-isystem", b.runtime.path("include")}
		}
		if !linking {
			return nil
		}
		objects, libraries, err := b.runtimeForLink()
		flags = append(append(flags, objects...), libraries...)
		return err
	})
	return flags, err
}

package driver

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
)

// A toolchain is the host compiler, aimed at one target.
type toolchain struct {
	clang       bool
	amd64       bool
	glibc       int // the minor version on x86-64; otherwise 0
	pointers64  bool
	targetFlags []string
	// identity differs between any two toolchains whose objects might.
	identity []string
}

// A family is the host compilers that one of our commands stands in for.
type family struct {
	standIn, language string
	variable, usual   string // the setting that names the compiler, and its default
	members           string
}

var (
	cFamily       = &family{"gangcc", "C", "GANGWAY_CC", "cc", "GCC or Clang"}
	fortranFamily = &family{"gangfc", "Fortran", "GANGWAY_FC", "gfortran", "gfortran 12 or later"}
)

func (f *family) advice() string { return "set " + f.variable + " to " + f.members }

// configured never reads CC or FC, which is often our own command.
func (f *family) configured() []string {
	if command := splitWords(os.Getenv(f.variable)); len(command) > 0 {
		return command
	}
	return []string{f.usual}
}

func (f *family) hostCompiler() ([]string, error) { return f.usable(f.configured()) }

func (f *family) usable(command []string) ([]string, error) {
	if os.Getenv(nestedVariable) != "" {
		return nil, errors.New("the host compiler leads back to Gangway; " + f.advice())
	}
	if _, err := exec.LookPath(command[0]); err != nil {
		return nil, fmt.Errorf("cannot run the host compiler '%s': %w; install it, or %s", command[0], errors.Unwrap(err), f.advice())
	}
	return command, nil
}

func (b *build) probeToolchain() (toolchain, error) {
	flags := b.flagsFor(target)
	defined, err := b.predefinedMacros(flags)
	if err != nil {
		return toolchain{}, err
	}
	if b.family == fortranFamily && defined.number("__GNUC__") < 12 {
		return toolchain{}, fmt.Errorf("'%s' is too old, or is not gfortran; %s", quoteWords(b.command), b.family.advice())
	}
	return toolchain{
		pointers64:  defined.number("__SIZEOF_POINTER__") == 8,
		clang:       defined.has("__clang__"),
		amd64:       defined.has("__x86_64__"),
		glibc:       defined.number("__GLIBC_MINOR__"),
		targetFlags: flags,
		identity:    slices.Concat(b.commandIdentity(), flags, []string{string(defined)}),
	}, nil
}

// commandIdentity changes when the compiler is replaced, even behind a launcher such as ccache.
func (b *build) commandIdentity() []string {
	identity := slices.Clone(b.command)
	for _, word := range b.command {
		path, _ := exec.LookPath(word)
		if info, err := os.Stat(path); err == nil {
			identity = append(identity, fmt.Sprint(path, " ", info.Size(), info.ModTime().UnixNano()))
		}
	}
	return identity
}

// ownCompiler is for steps on our own code, which take only the target from the user's flags.
func (b *build) ownCompiler(args ...string) step {
	own := b.quietCompiler(b.toolchain.targetFlags...).with(args...)
	own.settings = []string{"LC_ALL=C"} // we read its messages
	return own
}

package driver

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// A language is a class of inputs that are built alike.
type language int

const (
	objectCode language = iota // anything for the linker
	cSource
	cPreprocessed
	cxxSource
	cxxPreprocessed
	fortranSource
	fortranPreprocessed
	header // becomes a precompiled header, not an object
	otherSource
	otherPreprocessed
)

// languages gives the names for -x, and the suffixes, of each class.
var languages = map[language]string{
	cSource:             "c .c",
	cPreprocessed:       "cpp-output .i",
	cxxSource:           "c++ .cc .cp .cxx .cpp .CPP .c++ .C",
	cxxPreprocessed:     "c++-cpp-output .ii",
	header:              "c-header c++-header .h .hh .H .hp .hxx .hpp .HPP .h++ .tcc",
	otherSource:         ".S .sx .m .mm .M .cu .cl",
	otherPreprocessed:   "assembler ir .s .mi .mii .ll .bc",
	fortranSource:       "f77-cpp-input f95-cpp-input .F .FOR .FTN .fpp .FPP .F90 .F95 .F03 .F08",
	fortranPreprocessed: "f77 f95 .f .for .ftn .f90 .f95 .f03 .f08",
}

// languageOf classifies a file by the -x in force, or else by its suffix.
func languageOf(path, explicit string) language {
	key, fallback := explicit, otherSource
	if explicit == "" {
		key, fallback = filepath.Ext(path), objectCode
	}
	for class, keys := range languages {
		for known := range strings.FieldsSeq(keys) {
			if known == key {
				return class
			}
		}
	}
	return fallback
}

func (l language) needsPreprocessing() bool {
	return l == cSource || l == cxxSource || l == header || l == otherSource || l == fortranSource
}

func (l language) isFortran() bool { return l == fortranSource || l == fortranPreprocessed }

// An input is a file named on the command line, or "-".
type input struct {
	path     string
	explicit string // the -x in force, or ""
	language language
	piped    []byte // the text of an input that can be read only once
}

// stem is the name that outputs are made from.
func (in *input) stem() string { return withoutSuffix(filepath.Base(in.path)) }

func withoutSuffix(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

// arguments names the input to the host compiler.
func (in *input) arguments() []string {
	path := in.path
	if in.piped != nil && in.explicit != "" {
		path = "-"
	}
	if in.explicit == "" {
		return []string{path}
	}
	return []string{"-x", in.explicit, path}
}

// drainPipe keeps the text of standard input or a pipe, because several steps read each source.
func (in *input) drainPipe(ctx context.Context) (err error) {
	info, statErr := os.Stat(in.path)
	isPipe := statErr == nil && info.Mode()&os.ModeNamedPipe != 0 && in.explicit != ""
	if in.path == "-" || isPipe {
		in.piped, err = interruptibly(ctx, in.read)
	}
	return err
}

func (in *input) read() ([]byte, error) {
	switch {
	case in.piped != nil:
		return in.piped, nil
	case in.path == "-":
		return io.ReadAll(os.Stdin)
	}
	return os.ReadFile(in.path)
}

package flags

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"gangway/internal/driver/process"
)

// A Language is a class of inputs that are built alike.
type Language int

// The classes of inputs.
const (
	ObjectCode Language = iota // anything for the linker
	CSource
	CPreprocessed
	CxxSource
	CxxPreprocessed
	FortranSource
	FortranPreprocessed
	Header // becomes a precompiled header, not an object
	OtherSource
	OtherPreprocessed
)

// languages gives the names for -x, and the suffixes, of each class.
var languages = map[Language]string{
	CSource:             "c .c",
	CPreprocessed:       "cpp-output .i",
	CxxSource:           "c++ .cc .cp .cxx .cpp .CPP .c++ .C",
	CxxPreprocessed:     "c++-cpp-output .ii",
	Header:              "c-header c++-header .h .hh .H .hp .hxx .hpp .HPP .h++ .tcc",
	OtherSource:         ".S .sx .m .mm .M .cu .cl",
	OtherPreprocessed:   "assembler ir .s .mi .mii .ll .bc",
	FortranSource:       "f77-cpp-input f95-cpp-input .F .FOR .FTN .fpp .FPP .F90 .F95 .F03 .F08",
	FortranPreprocessed: "f77 f95 .f .for .ftn .f90 .f95 .f03 .f08",
}

// languageOf classifies a file by the -x in force, or else by its suffix.
func languageOf(path, explicit string) Language {
	key, fallback := explicit, OtherSource
	if explicit == "" {
		key, fallback = filepath.Ext(path), ObjectCode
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

// NeedsPreprocessing reports whether the host compiler runs its preprocessor on such an input.
func (l Language) NeedsPreprocessing() bool {
	return l == CSource || l == CxxSource || l == Header || l == OtherSource || l == FortranSource
}

// IsFortran reports whether such an input is for gfortran.
func (l Language) IsFortran() bool { return l == FortranSource || l == FortranPreprocessed }

// An Input is a file named on the command line, or "-".
type Input struct {
	Path     string
	Language Language
	explicit string // the -x in force, or ""
	piped    []byte // the text of an input that can be read only once
}

// Stem is the name that outputs are made from.
func (in *Input) Stem() string {
	name := filepath.Base(in.Path)
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// Arguments names the input to the host compiler.
func (in *Input) Arguments() []string {
	path := in.Path
	if in.piped != nil && in.explicit != "" {
		path = "-"
	}
	if in.explicit == "" {
		return []string{path}
	}
	return []string{"-x", in.explicit, path}
}

// DrainPipe keeps the text of standard input or a pipe, because several steps read each source.
func (in *Input) DrainPipe(ctx context.Context) (err error) {
	info, statErr := os.Stat(in.Path)
	isPipe := statErr == nil && info.Mode()&os.ModeNamedPipe != 0 && in.explicit != ""
	if in.Path == "-" || isPipe {
		in.piped, err = process.Interruptibly(ctx, in.Read)
	}
	return err
}

// Piped gives the text that DrainPipe has kept, or nil.
func (in *Input) Piped() []byte { return in.piped }

// Read gives the text.
func (in *Input) Read() ([]byte, error) {
	switch {
	case in.piped != nil:
		return in.piped, nil
	case in.Path == "-":
		return io.ReadAll(os.Stdin)
	}
	return os.ReadFile(in.Path)
}

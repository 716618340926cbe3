package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// macros is the output of -dM.
type macros string

func (m macros) value(name string) (string, bool) {
	_, rest, found := strings.Cut(string(m), "#define "+name+" ")
	value, _, _ := strings.Cut(rest, "\n")
	return value, found
}

func (m macros) has(name string) bool {
	_, found := m.value(name)
	return found
}

// number is 0 for a macro that is not defined.
func (m macros) number(name string) int {
	value, _ := m.value(name)
	number, _ := strconv.Atoi(strings.TrimSuffix(value, "L"))
	return number
}

// standard gives the year of the C standard. Drafts count as the standard that they became.
func (m macros) standard() int {
	switch version := m.number("__STDC_VERSION__"); {
	case version > 201710:
		return 2023
	case version > 201112:
		return 2017
	case version > 199901:
		return 2011
	case version == 199901:
		return 1999
	}
	return 1989
}

// libraryProbe reads glibc's header only where it is whole, since a target's C library may be only partly installed.
const libraryProbe = "#if defined __x86_64__ && defined __LP64__ && __has_include(<gnu/stubs-64.h>)\n#include <features.h>\n#endif\n"

// predefinedMacros asks the compiler what it defines under some flags, once.
func (b *build) predefinedMacros(flags []string) (macros, error) {
	const name = "macros.txt"
	// A wrapper script finds the real compiler on the path.
	key := slices.Concat(b.commandIdentity(), flags, []string{os.Getenv("PATH"), libraryProbe})
	path, err := b.cache.file(b.ctx, name, key, func(folder string) error {
		probe := &input{path: "-", explicit: "c", piped: []byte(libraryProbe)}
		text, err := b.compiler(flags...).with("-w", "-E", "-dM").reading(probe).require("list its predefined macros")
		if err != nil {
			return err
		}
		if !macros(text).has("__GNUC__") {
			return fmt.Errorf("'%s' is neither GCC nor Clang; %s", quoteWords(b.command), b.family.advice())
		}
		return os.WriteFile(filepath.Join(folder, name), text, 0o666)
	})
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(path)
	return macros(text), err
}

package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Macros is the output of -dM.
type Macros string

func (m Macros) value(name string) (string, bool) {
	_, rest, found := strings.Cut(string(m), "#define "+name+" ")
	value, _, _ := strings.Cut(rest, "\n")
	return value, found
}

// Has reports whether a macro is defined.
func (m Macros) Has(name string) bool {
	_, found := m.value(name)
	return found
}

// number is 0 for a macro that is not defined.
func (m Macros) number(name string) int {
	value, _ := m.value(name)
	number, _ := strconv.Atoi(strings.TrimSuffix(value, "L"))
	return number
}

// Standard gives the year of the C standard. Drafts count as the standard that they became.
func (m Macros) Standard() int {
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
const libraryProbe = "#if defined __x86_64__ && defined __LP64__ && __has_include(<gnu/stubs-64.h>)\n" +
	"#include <features.h>\n#endif\n"

// Macros asks the compiler what it defines for its target under some more flags, once.
func (c *Compiler) Macros(dialect []string) (Macros, error) {
	flags := slices.Concat(c.targetFlags, dialect)
	const name = "macros.txt"
	// A wrapper script finds the real compiler on the path.
	key := slices.Concat(c.commandIdentity(), flags, []string{os.Getenv("PATH"), libraryProbe})
	path, err := c.cached(name, key, func(folder string) error {
		probe := c.Step(flags...).With("-w", "-E", "-dM").ReadingC([]byte(libraryProbe))
		text, err := probe.Require("list its predefined macros")
		if err != nil {
			return err
		}
		if !Macros(text).Has("__GNUC__") {
			return fmt.Errorf("'%v' is neither GCC nor Clang; %s", c, c.Family.advice())
		}
		return os.WriteFile(filepath.Join(folder, name), text, 0o666)
	})
	if err != nil {
		return "", err
	}
	text, err := os.ReadFile(path)
	return Macros(text), err
}

package flags

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/translate"
)

// The values of --no-pass and of --dump-ir.
var (
	optimisationNames = append([]string{translate.All}, translate.OptimisationNames()...)
	passNames         = append([]string{translate.All}, translate.PassNames()...)
)

func (c *Command) applyNoPass(names []string) error {
	c.passesOff = append(c.passesOff, names...)
	for _, name := range names {
		if slices.Contains(passNames, name) && !slices.Contains(optimisationNames, name) {
			return fmt.Errorf("the pass '%s' cannot be switched off by that name; --no-pass takes: %s",
				name, strings.Join(optimisationNames, ", "))
		}
	}
	return checkNames("--no-pass", names, optimisationNames)
}

func (c *Command) applyDumpIR(names []string) error {
	c.Trace.Dumps = append(c.Trace.Dumps, names...)
	return checkNames("--dump-ir", names, passNames)
}

// checkNames lists all the choices in its error, since the flag's syntax does not.
func checkNames(flag string, names, known []string) error {
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("'%s' is not a value of %s (%s)%s",
				name, flag, strings.Join(known, ", "), diag.DidYouMean(name, known))
		}
	}
	return nil
}

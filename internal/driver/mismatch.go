package driver

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var (
	// missingSymbol matches the words of the GNU linkers and of LLVM's.
	missingSymbol = regexp.MustCompile(`undefined (?:reference to|(?:hidden )?symbol:) .?(__gangway_\w+)`)
	// generatedSymbol matches the names that the user's own objects define.
	generatedSymbol = regexp.MustCompile(`^__gangway_(?:routine|site|globals|kernel)_`)
)

// explainLink follows a link with the runtime. It leaves no half-written program, and explains a failure that
// comes from objects which expect another runtime.
func (b *build) explainLink(messages []byte, err error) error {
	if err != nil && b.workspace.Context.Err() != nil && !b.command.Dry {
		removeRegular(b.command.OutputFor(nil))
	}
	missing := missingSymbol.FindSubmatch(messages)
	if err == nil || missing == nil || generatedSymbol.Match(missing[1]) {
		return err
	}
	switch symbol := string(missing[1]); {
	case !strings.HasPrefix(symbol, "__gangway_check_"):
		return fmt.Errorf("an object or library needs '%s', which this runtime lacks; "+
			"another release of Gangway compiled it, so rebuild it", symbol)
	case b.command.Checked:
		return errors.New("an object or library was compiled with the -fsanitize=acc of another release; " +
			"compile it again")
	}
	return errors.New("an object or library was compiled with -fsanitize=acc; link with that flag too")
}

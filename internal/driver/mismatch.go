package driver

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
)

var (
	// missingSymbol matches the words of the GNU linkers and of LLVM's.
	missingSymbol = regexp.MustCompile(`undefined (?:reference to|(?:hidden )?symbol:) .?(__gangway_\w+)`)
	// generatedSymbol matches the names that the user's own objects define.
	generatedSymbol = regexp.MustCompile(`^__gangway_(?:routine|site|globals|kernel)_`)
)

// runLink is run for a link with the runtime. It leaves no half-written program, and explains a failure that
// comes from objects which expect another runtime.
func (s step) runLink() error {
	var messages bytes.Buffer
	err := s.unlessDry().start(func(cmd *exec.Cmd) { cmd.Stdout, cmd.Stderr = os.Stdout, io.MultiWriter(&messages, os.Stderr) })
	if err != nil && s.build.ctx.Err() != nil && !s.build.dry {
		removeRegular(s.build.outputFor(nil))
	}
	missing := missingSymbol.FindSubmatch(messages.Bytes())
	if err == nil || missing == nil || generatedSymbol.Match(missing[1]) {
		return err
	}
	switch symbol := string(missing[1]); {
	case !strings.HasPrefix(symbol, "__gangway_check_"):
		return fmt.Errorf("an object or library needs '%s', which this runtime lacks; "+
			"another release of Gangway compiled it, so rebuild it", symbol)
	case s.build.checked:
		return errors.New("an object or library was compiled with the -fsanitize=acc of another release; compile it again")
	}
	return errors.New("an object or library was compiled with -fsanitize=acc; link with that flag too")
}

package splice

import (
	"fmt"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/front/fortran/syntax"
)

// Lines gives the code of an edit whose statements are known already.
func Lines(code ...string) func() []string { return func() []string { return code } }

// Labelled puts a label on a statement.
func Labelled(label int, statement string) string { return fmt.Sprint(label, " ", statement) }

// UseRuntime is the statement that lets a block call the runtime. In a pure procedure the Editor writes
// usePureRuntime instead, whose module declares the same procedures to be pure.
const (
	UseRuntime     = "use gangway_host"
	usePureRuntime = "use gangway_pure"
)

// InBlock puts statements in a block that can call the runtime.
func InBlock(code ...string) []string {
	return append(append([]string{"block", UseRuntime}, code...), "end block")
}

// KeptString spells a string for the runtime to keep.
func KeptString(text string) string {
	return "'" + strings.ReplaceAll(text, "'", "''") + "'//gw_nul"
}

// PlaceString spells a file and a line for the runtime to keep.
func PlaceString(pos diag.Pos) string {
	file, line := pos.Line()
	return KeptString(fmt.Sprint(file, ":", line))
}

// JoinTokens spells a statement from its tokens.
func JoinTokens(tokens []syntax.Token) string {
	texts := make([]string, len(tokens))
	for i, t := range tokens {
		texts[i] = t.Text
	}
	return strings.Join(texts, " ")
}

// WatchWords is the length of what describes a variable to gw_watch.
const WatchWords = 5

// IsCurrent spells a test that the host and the device have the same value in a scalar.
func IsCurrent(input string) string {
	return fmt.Sprintf("(gw_is_current(gw_address(%s), gw_storage_size(%[1]s,8)/8) /= 0)", input)
}

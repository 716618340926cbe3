package driver

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gangway/internal/driver/flags"
	"gangway/internal/driver/toolchain"
)

// gccDirectives are the first words after which GCC replaces macros in an acc pragma.
var gccDirectives = strings.Fields(`atomic cache data declare enter exit host_data kernels loop parallel routine
	serial update wait`)

var (
	accPragma      = regexp.MustCompile(`^[ \t]*#[ \t]*pragma[ \t]+acc[ \t]+((\w+).*)`)
	replayedPragma = regexp.MustCompile(`(?s)__gangway_begin\b(.*?)\b__gangway_end`)
)

// unexpandedDirective gives the text after "acc" of a line whose macros GCC has left alone, or nil.
func unexpandedDirective(line []byte) []byte {
	if !bytes.Contains(line, []byte("pragma")) {
		return nil
	}
	match := accPragma.FindSubmatch(line)
	if match == nil || slices.Contains(gccDirectives, string(match[2])) {
		return nil
	}
	if bare := string(bytes.TrimSpace(match[1])); bare == "init" || bare == "shutdown" {
		return nil
	}
	return match[1]
}

// expandUnknownDirectives replaces macros in the directives that GCC does not know, such as set. It
// preprocesses again to see the definitions, and replays them with those directives as ordinary text.
func (b *build) expandUnknownDirectives(in *flags.Input, text []byte, preprocessor toolchain.Step) ([]byte, error) {
	if b.compiler.Clang || countUnexpanded(text) == 0 {
		return text, nil
	}
	annotated, err := preprocessor.With("-w", "-dD").Require("list the macros in force at each directive")
	if err != nil {
		return nil, err
	}
	named := in.Arguments()
	replayed, err := b.compiler.OwnStep(b.command.FlagsFor(flags.Dialect)...).
		With("-E", "-P", "-w", "-undef", "-nostdinc").
		ReadingC(replayScript(annotated)).Require("expand the macros in a directive of " + named[len(named)-1])
	if err != nil {
		return nil, err
	}
	return spliceDirectives(text, replayed), nil
}

func countUnexpanded(text []byte) int {
	count := 0
	for line := range bytes.Lines(text) {
		if unexpandedDirective(line) != nil {
			count++
		}
	}
	return count
}

func replayScript(annotated []byte) []byte {
	script := []byte{}
	for line := range bytes.Lines(annotated) {
		if bytes.HasPrefix(line, []byte("#define ")) || bytes.HasPrefix(line, []byte("#undef ")) {
			script = append(script, line...)
		} else if directive := unexpandedDirective(line); directive != nil {
			script = fmt.Appendf(script, "__gangway_begin %s __gangway_end\n", directive)
		}
	}
	return script
}

// spliceDirectives puts the replayed directives in place of the originals. If unbalanced parentheses
// ran two together, the text stays as it is, for the translator to report.
func spliceDirectives(text, replayed []byte) []byte {
	directives := replayedPragma.FindAllSubmatch(replayed, -1)
	if len(directives) != countUnexpanded(text) {
		return text
	}
	var spliced []byte
	for line := range bytes.Lines(text) {
		if unexpandedDirective(line) != nil {
			oneLine := bytes.ReplaceAll(bytes.TrimSpace(directives[0][1]), []byte("\n"), []byte(" "))
			line = fmt.Appendf(nil, "#pragma acc %s\n", oneLine)
			directives = directives[1:]
		}
		spliced = append(spliced, line...)
	}
	return spliced
}

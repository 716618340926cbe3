package flags

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
)

// parser reads GCC's argument grammar.
type parser struct {
	*Command
	rest     []string
	explicit string // the -x in force
}

// Parse reads the arguments of gangcc or gangfc.
func Parse(args []string) (*Command, error) {
	args, err := expandResponseFiles(args, nil)
	if err != nil {
		return nil, err
	}
	if slices.Equal(args, []string{"-h"}) { // among other words it is the linker's
		args = []string{"--help"}
	}
	p := parser{Command: &Command{}, rest: slices.Clone(args)}
	p.Trace.VerifiesLess = os.Getenv("GANGWAY_VERIFY") != "1"
	for len(p.rest) > 0 {
		if err := p.argument(); err != nil {
			return nil, err
		}
	}
	return p.Command, p.settle()
}

func (p *parser) next() string {
	word := p.rest[0]
	p.rest = p.rest[1:]
	p.Forwarded = append(p.Forwarded, word)
	return word
}

func (p *parser) argument() error {
	if word := p.rest[0]; word != "" {
		p.rest[0] = p.takeSanitizer(word)
		if p.rest[0] == "" {
			p.rest = p.rest[1:]
			return nil
		}
	}
	if isSeparable(p.rest[0]) && len(p.rest) > 1 {
		p.rest = slices.Replace(p.rest, 0, 2, p.rest[0]+"="+p.rest[1])
	}
	if ours, err := p.applyOwnFlag(p.rest[0]); ours {
		p.rest = slices.Concat(p.implied, p.rest[1:])
		p.implied = nil
		return err
	}
	word := p.next()
	if word == "-" || !strings.HasPrefix(word, "-") {
		in := &Input{Path: word, explicit: p.explicit, Language: languageOf(word, p.explicit)}
		p.arguments = append(p.arguments, argument{input: in})
		return nil
	}
	words, err := p.optionWords(word)
	if err != nil {
		return err
	}
	p.option(words)
	return nil
}

// optionWords gives an option in its usual spelling, followed by its value if that is a separate word.
func (p *parser) optionWords(word string) ([]string, error) {
	if short, ok := longSwitches[word]; ok {
		return []string{short}, nil
	}
	name, value, joined := strings.Cut(word, "=")
	short, isLong := longOptions[name]
	if isLong && !joined || slices.Contains(takesValue, word) {
		if len(p.rest) == 0 {
			return nil, fmt.Errorf("missing value after '%s'", word)
		}
		value = p.next()
		if !isLong {
			return []string{word, value}, nil
		}
	}
	switch {
	case isLong && slices.Contains(takesValue, short):
		return []string{short, value}, nil
	case isLong:
		return []string{short + value}, nil
	}
	for _, name := range []string{"-o", "-x", "-MF", "-MT", "-MQ", "-J"} {
		if value, ok := strings.CutPrefix(word, name); ok {
			return []string{name, value}, nil
		}
	}
	return []string{word}, nil
}

func (p *parser) option(words []string) {
	switch name := words[0]; {
	case name == "-o":
		p.Output = words[1]
	case name == "-x":
		p.explicit = words[1]
		if p.explicit == "none" {
			p.explicit = ""
		}
	case p.Dependencies.accept(words):
	case slices.Contains(stageFlags, name):
		p.Stage = max(p.Stage, Stage(slices.Index(stageFlags, name)))
	case strings.HasPrefix(name, "-Wp,"):
		p.preprocessorOptions(strings.Split(name, ",")[1:])
	case name == "-Xclang" && matches(words[1], "-include", "-include-pch") && len(p.rest) >= 2:
		// CMake names a precompiled header so, and Clang would include it again in preprocessed text.
		p.arguments = append(p.arguments, argument{words: append(words, p.next(), p.next()), roles: Preprocessor})
	default:
		p.addOption(words...)
	}
}

// preprocessorOptions reads the parts of -Wp, where -MD and -MMD take the name of the file.
func (p *parser) preprocessorOptions(parts []string) {
	var others []string
	for ; len(parts) > 0; parts = parts[1:] {
		switch name := parts[0]; {
		case matches(name, "-MD", "-MMD") && len(parts) > 1:
			p.Dependencies.Alongside = name
			p.Dependencies.File = parts[1]
			p.Dependencies.Direct = true
			parts = parts[1:]
		case matches(name, "-MF", "-MT", "-MQ") && len(parts) > 1:
			p.Dependencies.accept(parts[:2])
			parts = parts[1:]
		case rolesOf(name)&TextForm != 0:
			p.arguments = append(p.arguments, argument{words: []string{"-Wp," + name}, roles: TextForm | Preprocessor})
		default:
			others = append(others, name)
		}
	}
	if len(others) > 0 {
		p.addOption("-Wp," + strings.Join(others, ","))
	}
}

func (c *Command) addOption(words ...string) {
	c.arguments = append(c.arguments, argument{words: words, roles: rolesOf(words[0])})
}

// settle decides what depends on the whole command line.
func (c *Command) settle() error {
	if err := errors.Join(c.settleTargets(), c.settleChecking()); err != nil {
		return err
	}
	c.settleStop()
	if c.Dependencies.Only != "" {
		c.Stage = ToDependencies
	}
	c.settleNvidiaFlags()
	if c.HasRole(Query) {
		return nil
	}
	sources := 0
	for _, in := range c.Inputs() {
		if in.Path == "-" && in.explicit == "" {
			if c.Stage < ToPreprocessed {
				return errors.New("-E or -x is required when the input is standard input")
			}
			in.Language = CSource
		}
		if flag := c.last("-cpp", "-nocpp"); in.Language.IsFortran() && flag != "" {
			in.Language = FortranPreprocessed
			if flag == "-cpp" {
				in.Language = FortranSource
			}
		}
		if in.Language != ObjectCode {
			sources++
		}
	}
	if sources > 1 && c.Output != "" && c.Stage != ToProgram && c.Stage != ToDiagnostics {
		return fmt.Errorf("cannot give -o with %s and several source files", c.Stage.Flag())
	}
	return nil
}

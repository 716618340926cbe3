package driver

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// parser reads GCC's argument grammar.
type parser struct {
	*invocation
	rest     []string
	explicit string // the -x in force
}

func parse(args []string) (*invocation, error) {
	args, err := expandResponseFiles(args, nil)
	if err != nil {
		return nil, err
	}
	if slices.Equal(args, []string{"-h"}) { // among other words it is the linker's
		args = []string{"--help"}
	}
	p := parser{invocation: &invocation{}, rest: slices.Clone(args)}
	for len(p.rest) > 0 {
		if err := p.argument(); err != nil {
			return nil, err
		}
	}
	return p.invocation, p.settle()
}

func (p *parser) next() string {
	word := p.rest[0]
	p.rest = p.rest[1:]
	p.forwarded = append(p.forwarded, word)
	return word
}

func (p *parser) argument() error {
	if word := p.rest[0]; word != "" {
		if p.rest[0] = p.takeSanitizer(word); p.rest[0] == "" {
			p.rest = p.rest[1:]
			return nil
		}
	}
	if isSeparable(p.rest[0]) && len(p.rest) > 1 {
		p.rest = slices.Replace(p.rest, 0, 2, p.rest[0]+"="+p.rest[1])
	}
	if ours, err := p.applyOwnFlag(p.rest[0]); ours {
		p.rest, p.implied = slices.Concat(p.implied, p.rest[1:]), nil
		return err
	}
	word := p.next()
	if word == "-" || !strings.HasPrefix(word, "-") {
		in := &input{path: word, explicit: p.explicit, language: languageOf(word, p.explicit)}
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
		p.output = words[1]
	case name == "-x":
		if p.explicit = words[1]; p.explicit == "none" {
			p.explicit = ""
		}
	case p.dependencies.accept(words):
	case slices.Contains(stageFlags, name):
		p.stage = max(p.stage, stage(slices.Index(stageFlags, name)))
	case strings.HasPrefix(name, "-Wp,"):
		p.preprocessorOptions(strings.Split(name, ",")[1:])
	case name == "-Xclang" && matches(words[1], "-include", "-include-pch") && len(p.rest) >= 2:
		// CMake names a precompiled header so, and Clang would include it again in preprocessed text.
		p.arguments = append(p.arguments, argument{words: append(words, p.next(), p.next()), roles: preprocessor})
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
			p.dependencies.alongside, p.dependencies.file, p.dependencies.direct = name, parts[1], true
			parts = parts[1:]
		case matches(name, "-MF", "-MT", "-MQ") && len(parts) > 1:
			p.dependencies.accept(parts[:2])
			parts = parts[1:]
		case rolesOf(name)&textForm != 0:
			p.arguments = append(p.arguments, argument{words: []string{"-Wp," + name}, roles: textForm | preprocessor})
		default:
			others = append(others, name)
		}
	}
	if len(others) > 0 {
		p.addOption("-Wp," + strings.Join(others, ","))
	}
}

func (inv *invocation) addOption(words ...string) {
	inv.arguments = append(inv.arguments, argument{words: words, roles: rolesOf(words[0])})
}

// settle decides what depends on the whole command line.
func (inv *invocation) settle() error {
	if err := errors.Join(inv.settleTargets(), inv.settleChecking()); err != nil {
		return err
	}
	inv.settleStop()
	if inv.dependencies.only != "" {
		inv.stage = toDependencies
	}
	inv.settleNvidiaFlags()
	if inv.hasRole(query) {
		return nil
	}
	sources := 0
	for _, in := range inv.inputs() {
		if in.path == "-" && in.explicit == "" {
			if inv.stage < toPreprocessed {
				return errors.New("-E or -x is required when the input is standard input")
			}
			in.language = cSource
		}
		if flag := inv.last("-cpp", "-nocpp"); in.language.isFortran() && flag != "" {
			in.language = map[string]language{"-cpp": fortranSource, "-nocpp": fortranPreprocessed}[flag]
		}
		if in.language != objectCode {
			sources++
		}
	}
	if sources > 1 && inv.output != "" && inv.stage != toProgram && inv.stage != toDiagnostics {
		return fmt.Errorf("cannot give -o with %s and several source files", inv.stage.flag())
	}
	return nil
}

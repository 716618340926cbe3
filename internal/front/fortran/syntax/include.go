package syntax

import (
	"fmt"
	"io/fs"
	"strings"

	"gangway/internal/diag"
)

// assembler joins a source and the files that it includes into one text.
type assembler struct {
	Options
	source   *source
	out      strings.Builder
	log      *diag.Log
	included []string
	seen     map[string]bool
	includes int
	// missing holds the faults of the include lines whose file could not be read.
	missing []diag.Diagnostic
	refused bool
}

func assemble(path string, text []byte, options Options, log *diag.Log) *assembler {
	a := &assembler{Options: options, log: log, seen: map[string]bool{}}
	a.source = &source{LineMap: diag.LineMap{Split: splitLines}}
	a.out.Grow(min(len(text), maxSourceBytes) + len(path) + len(markerText("", 1)))
	a.file(path, text, 0)
	a.source.text = a.out.String()
	return a
}

func (a *assembler) file(path string, text []byte, depth int) {
	a.mark(path, 1)
	if a.out.Len()+len(text) > maxSourceBytes {
		a.refuse(diag.Pos{}, "the preprocessed source is larger than %d bytes", maxSourceBytes)
		return
	}
	file, next := path, 1
	for line := range strings.Lines(decode(text)) {
		next++
		if name, ok := a.includeLine(line); ok {
			a.include(name, line, path, depth)
			if a.refused {
				return
			}
			a.mark(file, next)
			continue
		}
		a.write(line)
		if named, number, ok := parseMarker(line, file); ok {
			file, next = named, number
			a.noteMarker(file, next)
		}
	}
}

// include writes the named file, or else the include line itself, for gfortran to judge.
func (a *assembler) include(name, line, from string, depth int) {
	pos := diag.Pos{Source: a.source, Offset: a.out.Len() + skipWhile(line, 0, isBlank)}
	switch a.includes++; {
	case depth >= maxIncludeDepth:
		a.write(line)
		a.refuse(pos, "include files are nested more than %d deep", maxIncludeDepth)
		return
	case a.includes > maxIncludes:
		a.write(line)
		a.refuse(pos, "more than %d include lines", maxIncludes)
		return
	}
	path, text, err := a.read(name, from)
	if err != nil {
		a.write(line)
		message := fmt.Sprintf("cannot include '%s': %v", name, err)
		a.missing = append(a.missing, diag.Diagnostic{Severity: diag.Error, Pos: pos, Message: message, InLanguage: true})
		return
	}
	if !a.seen[path] {
		a.seen[path] = true
		a.included = append(a.included, path)
	}
	a.file(path, text, depth+1)
}

func (a *assembler) read(name, from string) (path string, text []byte, err error) {
	if a.Include == nil {
		return "", nil, fs.ErrNotExist
	}
	return a.Include(name, from)
}

func (a *assembler) refuse(pos diag.Pos, format string, limit int) {
	a.log.Errorf(pos, format, limit)
	a.refused = true
}

func (a *assembler) write(line string) {
	a.source.Starts = append(a.source.Starts, a.out.Len())
	a.out.WriteString(line)
	if !strings.HasSuffix(line, "\n") {
		a.out.WriteByte('\n')
	}
}

func (a *assembler) mark(file string, line int) {
	a.write(markerText(file, line))
	a.noteMarker(file, line)
}

func (a *assembler) noteMarker(file string, line int) {
	a.source.Markers = append(a.source.Markers, diag.Marker{Index: len(a.source.Starts), Line: line, File: file})
}

// includeLine reads `include 'NAME'`, alone on its line but for a comment.
func (o *Options) includeLine(line string) (name string, ok bool) {
	line = strings.TrimSuffix(line, "\n")
	if o.Fixed {
		line = line[:o.columns(line, 0).end]
		if o.OpenMP && isFixedConditional(line) {
			line = line[len("!$"):]
		}
	} else if line = trimBlanks(line); o.OpenMP && isFreeConditional(line, false) {
		line = line[len("!$"):]
	}
	line = trimBlanks(line)
	for _, letter := range []byte("include") {
		if o.Fixed {
			line = trimBlanks(line)
		}
		if lower(byteAt(line, 0)) != letter {
			return "", false
		}
		line = line[1:]
	}
	if line = trimBlanks(line); !isQuote(byteAt(line, 0)) {
		return "", false
	}
	name, rest, closed := strings.Cut(line[1:], line[:1])
	return name, closed && isComment(rest)
}

// isComment reports whether the rest of a line has no code.
func isComment(rest string) bool {
	rest = trimBlanks(rest)
	return rest == "" || rest[0] == '!'
}

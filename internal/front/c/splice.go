package c

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gangway/internal/ir"
)

// hostEdits is what changes in the host source. Everything else reaches the host compiler as it was.
type hostEdits struct {
	edits []edit
	// pragmas gives the replacement of each directive, by token. It is written after analysis.
	pragmas   map[int]func() string
	respelled map[int]string
	// named lists the variables that each region names itself, and not only through a routine.
	named    map[*ir.Region]*ir.VarSet
	declares []*hostSite
	// prelude and epilogue go at the start and at the end of the file.
	prelude, epilogue strings.Builder
	prefix            string
	accessors         int
	asserted          map[*ir.Struct]bool
	// parted holds the types whose members some earlier directive maps one by one.
	parted map[*ir.Struct]bool
	// mapped is what mappedVariables has found.
	mapped *ir.VarSet
	// operands collects those of an atomic construct in host code, while inAtomic is set.
	inAtomic bool
	operands []operand
}

type edit struct {
	from, to int
	text     string
	// isWanted, if not nil, says after analysis whether to make the edit.
	isWanted *bool
}

func newHostEdits() hostEdits {
	return hostEdits{
		parted:  map[*ir.Struct]bool{},
		pragmas: map[int]func() string{}, respelled: map[int]string{},
		named: map[*ir.Region]*ir.VarSet{}, asserted: map[*ir.Struct]bool{},
	}
}

func (h *hostEdits) replace(from, to int, text string) {
	h.edits = append(h.edits, edit{from: from, to: to, text: text})
}
func (h *hostEdits) insert(at int, text string)     { h.replace(at, at, text) }
func (h *hostEdits) respell(token int, text string) { h.respelled[token] = text }

func (h *hostEdits) insertIf(isWanted *bool, at int, text string) {
	h.edits = append(h.edits, edit{from: at, to: at, text: text, isWanted: isWanted})
}

func (h *hostEdits) replacePragma(token int, text func() string) { h.pragmas[token] = text }

// generated wraps our own code in line markers. They mark it as a system header's, so that the
// user's warning flags do not apply to it.
func (p *parser) generated(offset int, code string) string {
	m := p.MarkerAt(offset)
	resume := ""
	if m.System {
		resume = " 3"
	}
	own := fmt.Sprintf("\n# %d %s 3\n", max(m.Line, 1), m.Quoted) // GCC ignores the flag on line 0
	return own + strings.ReplaceAll(strings.TrimSuffix(code, "\n"), "\n", own) + fmt.Sprintf("\n# %d %s%s\n", m.Line, m.Quoted, resume)
}

const runtimeDeclarations = `extern void __gangway_compute(const void *, long long *), __gangway_execute(const void *, long long *);
extern void *__gangway_data_begin(const void *, long long *), __gangway_data_end(void **);
extern void __gangway_use_device(const void *, long long *), __gangway_declare(const void *, long long *);
extern void __gangway_end_chain(void);
extern void __gangway_lock(void), __gangway_unlock(void), __gangway_refuse_alias(const void *, const char *, const char *);
`

// Splice returns the host source, once analysis has given each region its parameters. A readable
// one has no line markers and no system headers, so it is only for people.
func (f *File) Splice(readable bool) []byte {
	p, h := f.p, &f.p.host
	for i := range p.unit.Sites {
		fmt.Fprintf(&h.prelude, "extern const char %s[] __attribute__((__visibility__(\"hidden\")));\n", p.unit.SiteSymbol(i))
	}
	for _, start := range slices.Sorted(maps.Keys(h.pragmas)) {
		from, to := int(p.tokens[start].offset), int(p.tokens[p.tokens[start].partner].offset)
		text := h.pragmas[start]()
		if text != "" {
			text = p.generated(from, text)
		}
		h.replace(from, to, text)
	}
	for token, text := range h.respelled {
		h.replace(int(p.tokens[token].offset), int(p.tokens[token].end), text)
	}
	p.writeEpilogue()
	top := p.firstLineOfCode()
	h.insert(top, p.generated(top, runtimeDeclarations+h.prelude.String()))
	h.insert(len(p.source.text), p.generated(len(p.source.text), h.epilogue.String()))

	slices.SortStableFunc(h.edits, func(a, b edit) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	var out bytes.Buffer
	done := 0
	for _, e := range h.edits {
		if e.isWanted != nil && !*e.isWanted {
			continue
		}
		if e.from >= done { // a token inside a directive has gone with it
			out.WriteString(p.source.text[done:e.from])
			out.WriteString(e.text)
			done = e.to
		}
	}
	if readable {
		return p.withoutSystemHeaders(out.String())
	}
	return out.Bytes()
}

// firstLineOfCode skips the markers that name the unit and its directory, which must come first.
func (p *parser) firstLineOfCode() int {
	line := 0
	for _, m := range p.Markers[1:] {
		if m.Index != line+1 || line > 0 && !strings.HasSuffix(m.File, "//") {
			break
		}
		line++
	}
	return p.Starts[min(line, len(p.Starts)-1)]
}

func (p *parser) withoutSystemHeaders(text string) []byte {
	users := map[string]bool{}
	for _, m := range p.Markers {
		users[m.Quoted] = users[m.Quoted] || !m.System
	}
	var out bytes.Buffer
	keep, blank := true, true
	for line := range strings.Lines(text) {
		if m := markerLine.FindStringSubmatch(line); m != nil {
			keep = users[m[2]]
		} else if empty := strings.TrimSpace(line) == ""; keep && (!empty || !blank) {
			out.WriteString(line)
			blank = empty
		}
	}
	return out.Bytes()
}

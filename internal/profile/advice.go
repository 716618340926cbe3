package profile

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"gangway/internal/diag"
)

// A copy is worth a word if it is of an array, and the same memory has gone the same way this often before.
const (
	leastBytes   = 1024
	leastRepeats = 3
	mostAdvice   = 3
)

// A habit is the repeated copies of one function that have one cure.
type habit struct {
	file, function string
	cure           string // "data" for a data region, or else the cause of the copies
}

type repeats struct {
	habit
	counts
	most      int64 // copies of one variable
	lines     []int
	variables []*variable
}

type variable struct {
	name     string
	section  string // the widest that a clause names, or the name itself
	widest   int64
	unsized  bool // no clause gives its length
	up, down bool
	copies   int64
}

// advice names the arrays that were copied again and again, the most bytes first.
func (s *summary) advice() []string {
	var all []*repeats
	index := map[habit]*repeats{}
	for _, r := range s.rows {
		for _, w := range r.work {
			if w.kind == launch || w.repeats < leastRepeats || w.bytes < leastBytes*w.calls {
				continue
			}
			h := habit{r.file, r.function, w.cause}
			switch w.cause {
			case "clause", "pointer":
				h.cure = "data"
			case "routine":
				h.function = r.name
			}
			if index[h] == nil {
				index[h] = &repeats{habit: h}
				all = append(all, index[h])
			}
			index[h].include(r.line, w)
		}
	}
	// Halos and results must be updated, so only those that cost much are worth a second thought.
	all = slices.DeleteFunc(all, func(r *repeats) bool { return r.cure != "data" && s.share(r.time) < 20 })
	slices.SortStableFunc(all, func(a, b *repeats) int { return cmp.Compare(b.bytes, a.bytes) })
	var advice []string
	for _, r := range all[:min(len(all), mostAdvice)] {
		advice = append(advice, r.finding(s)+"\n"+r.remedy())
	}
	if len(all) > mostAdvice {
		advice = append(advice, fmt.Sprintf("Less is copied again and again in %s.", sayCount(int64(len(all)-mostAdvice), "more place")))
	}
	return advice
}

func (r *repeats) inFortran() bool {
	return strings.HasPrefix(strings.ToLower(filepath.Ext(r.file)), ".f")
}

// nameOf leaves out the section at the end of what a clause names.
func nameOf(text string) string {
	depth := 0
	for i := len(text) - 1; i >= 0; i-- {
		switch text[i] {
		case ']', ')':
			depth++
		case '[', '(':
			depth--
		case ' ':
		default:
			if depth == 0 {
				return text[:i+1]
			}
		}
	}
	return text
}

func (r *repeats) include(line int, w *tally) {
	r.add(w.counts)
	if !slices.Contains(r.lines, line) {
		r.lines = append(r.lines, line)
	}
	name := nameOf(w.name)
	i := slices.IndexFunc(r.variables, func(v *variable) bool { return v.name == name })
	if i < 0 {
		i, r.variables = len(r.variables), append(r.variables, &variable{name: name, section: name, unsized: true})
	}
	v := r.variables[i]
	v.up, v.down, v.copies = v.up || w.kind == upload, v.down || w.kind == download, v.copies+w.calls
	r.most = max(r.most, v.copies)
	if size := w.bytes / w.calls; w.cause != "pointer" && size > v.widest {
		v.section, v.widest, v.unsized = w.name, size, false
	}
}

func (r *repeats) finding(s *summary) string {
	cost := fmt.Sprintf("%s in all, %.0f%% of the time.", sayBytes(r.bytes), s.share(r.time))
	if r.cure == "routine" {
		return fmt.Sprintf("%s copied the same memory again and again: %s", r.function, cost)
	}
	slices.Sort(r.lines)
	slices.SortFunc(r.variables, func(a, b *variable) int { return cmp.Compare(a.name, b.name) })
	var names, lines []string
	for _, v := range r.variables {
		names = append(names, "'"+v.name+"'")
	}
	for _, line := range r.lines {
		lines = append(lines, strconv.Itoa(line))
	}
	times := fmt.Sprintf("was copied %d times", r.most)
	if len(names) > 1 {
		times = fmt.Sprintf("were copied up to %d times each", r.most)
	}
	where := ""
	if len(lines) > 1 {
		where = ", at lines " + sayList(lines)
	}
	return diag.Printable(fmt.Sprintf("%s:%d: %s %s%s: %s", r.file, r.lines[0], sayList(names), times, where, cost))
}

func (r *repeats) remedy() string {
	switch r.cure {
	case "update":
		return "  Update only the part that the other side reads, and only when it reads it."
	case "always":
		return "  'always' copies data that is present. Drop it where the other side has changed nothing."
	case "firstprivate":
		return "  'firstprivate' copies at each launch. If the region only reads the data, use 'copyin' in a data region."
	case "routine":
		return "  Keep the data on the device between the calls, if the host does not need it there."
	}
	directive, whole := "#pragma acc data", "[0:N]"
	if r.inFortran() {
		directive, whole = "!$acc data", "(1:N)"
	}
	clauses, note := map[string][]string{}, ""
	for _, v := range r.variables {
		clause, section := "copy", v.section
		if !v.down {
			clause = "copyin"
		} else if !v.up {
			clause = "copyout"
		}
		if v.unsized {
			section, note = v.name+whole, "N is the array's length. "
		}
		clauses[clause] = append(clauses[clause], section)
	}
	for _, clause := range []string{"copy", "copyin", "copyout"} {
		if clauses[clause] != nil {
			directive += fmt.Sprintf(" %s(%s)", clause, strings.Join(clauses[clause], ", "))
		}
	}
	return fmt.Sprintf("  Put a data region around the loop that repeats this, in '%s' or a caller:\n      %s\n  %sHost code inside it that uses the data then needs an 'update'.",
		diag.Printable(r.function), diag.Printable(directive), note)
}

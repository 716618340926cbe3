package random

import (
	"cmp"
	"slices"
	"strconv"
)

// clause is empty if its arguments are.
func clause(name, arguments string) string {
	if arguments == "" {
		return ""
	}
	return name + "(" + arguments + ")"
}

// clauses spells those of a construct, given a language's spelling of an expression and of the whole of a
// variable. Some are empty.
func (r *Region) clauses(expr func(Expr) string, whole func(*Variable) string) []string {
	clauses := []string{
		clause("num_gangs", expr(r.Gangs)),
		clause("num_workers", expr(r.Workers)),
		clause("vector_length", expr(r.VectorLength)),
		clause("copy", list(r.Copy, whole)),
		clause("copyin", list(r.CopyIn, whole)),
		clause("present", list(r.Present, whole)),
	}
	if r.Async {
		clauses = append(clauses, "async(1)")
	}
	return append(clauses, r.Queuing.clauses()...)
}

func (q Queuing) clauses() []string {
	clauses := []string{clause("wait", list(q.Waits, strconv.Itoa))}
	if q.Queue != 0 {
		clauses = append(clauses, clause("async", strconv.Itoa(q.Queue)))
	}
	return clauses
}

// words spells a data directive, given a language's spelling of a section.
func (d DataDirective) words(item func(Section) string) []string {
	if d.Name == "wait" {
		return d.clauses()
	}
	words := []string{d.Name}
	for _, c := range d.Clauses {
		words = append(words, clause(c.Name, item(c.Item)))
	}
	if d.Finalize {
		words = append(words, "finalize")
	}
	return append(words, d.clauses()...)
}

// words spells a loop directive likewise. renamed has the operators that are not spelt as in C.
func (d *Directive) words(whole func(*Variable) string, renamed map[Op]string) []string {
	words := slices.Concat([]string{"loop", string(d.Schedule)}, d.Levels)
	if d.Collapse > 0 {
		words = append(words, clause("collapse", strconv.Itoa(d.Collapse)))
	}
	words = append(words, clause("private", list(d.Private, whole)), clause("tile", list(d.Tile, func(size int) string {
		if size == 0 {
			return "*"
		}
		return strconv.Itoa(size)
	})))
	for _, r := range d.Reductions {
		words = append(words, clause("reduction", cmp.Or(renamed[r.Op], string(r.Op))+":"+whole(r.Variable)))
	}
	return words
}

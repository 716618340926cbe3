package random

import (
	"fmt"
	"hash/crc32"
	"strings"
)

// layout is how a Fortran array is declared.
type layout int

const (
	explicitShape layout = iota
	allocatable
	assumedShape
	strided // assumed shape, for a section that skips elements and runs backwards in its last dimension
	pointer // to part of a pool, since dummies may not overlap
)

// choose makes a choice that the model leaves open. It depends only on the seed and the topic.
func choose[T any](f *fortranPrinter, topic string, choices ...T) T {
	return choices[crc32.ChecksumIEEE(fmt.Append(nil, f.program.Seed, topic))>>8%uint32(len(choices))]
}

func (f *fortranPrinter) layout(v *Variable) layout {
	switch {
	case v.Pool != nil:
		return pointer
	case v.fixed || len(v.Extents) == 0 || f.program.isPool(v):
		return explicitShape
	case v.Storage == Named:
		return choose(f, v.Name, explicitShape, allocatable)
	case v.Storage == Flat, v.reduced: // a reduction needs a contiguous array
		return choose(f, v.Name, explicitShape, explicitShape, assumedShape)
	case v.Guard != Unguarded:
		return choose(f, v.Name, explicitShape, explicitShape, assumedShape, assumedShape, strided)
	default:
		return choose(f, v.Name, explicitShape, allocatable, assumedShape, strided, strided)
	}
}

// A dimension has its length both as a number, and as the regions know it.
type dimension struct {
	length int
	hidden string
}

// dimensions lists those of the Fortran array, fastest first.
func dimensions(v *Variable) []dimension {
	var all []dimension
	for at := len(v.Extents) - 1; at >= 0; at-- {
		all = append(all, dimension{v.Extents[at], extent(v, at)})
	}
	if v.Storage == Flat && v.Pool == nil {
		lengths := list(all, func(d dimension) string { return d.hidden })
		return []dimension{{v.Length(), strings.ReplaceAll(lengths, ",", " *")}}
	}
	return all
}

func (f *fortranPrinter) lower(v *Variable, at int) int {
	return choose(f, fmt.Sprint(v.Name, " from ", at), 1, 1, 0, -1, -7, 100)
}

func eachDimension(v *Variable, spell func(at int, d dimension) string) string {
	var texts []string
	for at, d := range dimensions(v) {
		texts = append(texts, spell(at, d))
	}
	return strings.Join(texts, ", ")
}

func colons(rank int) string { return strings.Repeat(", :", rank)[2:] }

func (f *fortranPrinter) bounds(v *Variable, hidden bool) string {
	return eachDimension(v, func(at int, d dimension) string {
		lower := f.lower(v, at)
		if hidden {
			return fmt.Sprintf("%d:%d + %s", lower, lower-1, d.hidden)
		}
		return fmt.Sprintf("%d:%d", lower, lower-1+d.length)
	})
}

func (f *fortranPrinter) declare(v *Variable) {
	if v.Place != nil {
		f.declarePlace(v)
		return
	}
	attribute, shape := "", f.bounds(v, v.Storage != Named)
	switch f.layout(v) {
	case allocatable:
		attribute, shape = ", allocatable", colons(len(dimensions(v)))
	case pointer:
		attribute, shape = ", pointer", colons(len(dimensions(v)))
	case assumedShape, strided:
		shape = eachDimension(v, func(at int, _ dimension) string { return fmt.Sprint(f.lower(v, at), ":") })
	case explicitShape:
		if f.program.isPool(v) {
			attribute = ", target"
		}
	}
	f.line("%s%s :: %s%s", fortranTypes[v.Type], attribute, v.Name, clause("", shape))
}

// allocation gives the bounds of the array that holds v.
func (f *fortranPrinter) allocation(v *Variable) string {
	if f.layout(v) != strided {
		return f.bounds(v, false)
	}
	return eachDimension(v, func(at int, d dimension) string {
		if at == 0 {
			return fmt.Sprint(2 * d.length)
		}
		return fmt.Sprint(d.length)
	})
}

// allocate gives memory to the array that holds v.
func (f *fortranPrinter) allocate(v *Variable) {
	if v.Guard == Unguarded {
		f.line("allocate (%s(%s))", v.Name, f.allocation(v))
		return
	}
	shape := eachDimension(v, func(_ int, d dimension) string { return fmt.Sprint(d.length) })
	if f.layout(v) == strided {
		shape = f.allocation(v)
	}
	f.line("call c_f_pointer(guarded(product([%s]) * storage_size(%s) / 8, %d), %[2]s, [%[1]s])", shape, v.Name, v.Guard-GuardBefore)
}

// actual is the part of that array which is v.
func (f *fortranPrinter) actual(v *Variable) string {
	if f.layout(v) != strided {
		return v.Name
	}
	return v.Name + clause("", eachDimension(v, func(at int, d dimension) string {
		switch at {
		case 0:
			return "::2"
		case len(v.Extents) - 1:
			return fmt.Sprint(d.length, ":1:-1")
		}
		return ":"
	}))
}

// subscripts gives those of the Fortran array, each still counted from 0.
func subscripts(e Element) []Expr {
	if e.Variable.Storage == Flat && e.Variable.Pool == nil {
		return []Expr{linear(e)}
	}
	var reversed []Expr
	for at := len(e.Subscripts) - 1; at >= 0; at-- {
		reversed = append(reversed, e.Subscripts[at])
	}
	return reversed
}

func (f *fortranPrinter) element(e Element) string {
	if f.whole != nil && e.Variable == f.whole.Index {
		if f.indexAt != nil {
			return "(" + f.as(e.Variable.Type, f.indexAt) + ")"
		}
		return fmt.Sprintf("[(%s, %s)]", e.Variable.Name, f.control(f.whole))
	}
	var texts []string
	for at, subscript := range subscripts(e) {
		texts = append(texts, f.subscript(plus(subscript, f.lower(e.Variable, at))))
	}
	return e.Variable.Name + clause("", strings.Join(texts, ", "))
}

// subscript is a triplet where that can follow the index of a loop in array syntax.
func (f *fortranPrinter) subscript(e Expr) string {
	if f.whole == nil || f.indexAt != nil {
		return f.expr(e)
	}
	slope, affine := slopeOf(e, f.whole.Index)
	if !affine || slope == 0 {
		return f.expr(e)
	}
	at := func(index Expr) string {
		inner := fortranPrinter{program: f.program, whole: f.whole, indexAt: index}
		return inner.expr(e)
	}
	first, last, step := triplet(f.whole)
	if slope != 1 {
		step = Binary{Multiply, Constant(slope), step}
	}
	if step == Constant(1) {
		return at(first) + ":" + at(last)
	}
	return at(first) + ":" + at(last) + ":" + f.expr(step)
}

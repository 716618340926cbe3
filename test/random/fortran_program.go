package random

import (
	"fmt"
	"strings"
)

// fortranPrelude serves every program of a file. Its values and digests are those of cPrelude.
const fortranPrelude = `module support
use iso_c_binding
implicit none
interface
integer(c_intptr_t) function mmap(at, bytes, access, flags, file, offset) bind(c)
import
integer(c_intptr_t), value :: at, bytes, offset
integer(c_int), value :: access, flags, file
end function
integer(c_int) function mprotect(at, bytes, access) bind(c)
import
integer(c_intptr_t), value :: at, bytes
integer(c_int), value :: access
end function
end interface
contains
type(c_ptr) function guarded(bytes, at_end)
integer, intent(in) :: bytes, at_end
integer, parameter :: no_access = 0, read_write = 3, private_anonymous = 34
integer(c_intptr_t), parameter :: margin = 65536, zero = 0
integer(c_intptr_t) :: room, start
room = (bytes + margin - 1) / margin * margin
start = mmap(zero, room + 2 * margin, no_access, private_anonymous, -1, zero) + margin
if (mprotect(start, room, read_write) /= 0) error stop
guarded = transfer(start + at_end * (room - bytes), guarded)
end function
integer function hidden(n)
integer, intent(in) :: n
integer, volatile :: copy
copy = n
hidden = copy
end function
function filling(n, seed, limit)
integer, intent(in) :: n, seed, limit
integer :: filling(n), i
do i = 1, n
filling(i) = int(mod(ibits((i + seed + 99) * 2654435761_8, 21, 11), 2_8 * limit + 1) - limit)
end do
end function
subroutine show(name, a)
character(*), intent(in) :: name
integer(8), intent(in) :: a(:)
integer(16) :: digest
integer :: i
digest = 0
do i = 1, size(a)
digest = modulo(digest * 1000003 + a(i) + 2_16**63, 2_16**64) - 2_16**63
end do
write (*, '(1x, 2a, i0)', advance='no') name, '=', digest
end subroutine`

var fortranTypes = []string{Int16: "integer(2)", Int32: "integer", Int64: "integer(8)", Float32: "real", Float64: "real(8)"}

// Form is a source form of Fortran.
type Form int

// The forms.
const (
	Free Form = iota
	Fixed
)

type fortranPrinter struct {
	text    strings.Builder
	form    Form
	depth   int
	program *Program
	inside  *Function // or nil

	copiesValues bool // see SerialFortranApplications

	// shared is set where the gangs have already divided the work, or there is only one.
	shared bool
	// While a loop is printed as array syntax, whole is that loop, and indexAt is nil or the one value
	// that its index has.
	whole   *Loop
	indexAt Expr
}

// Fortran returns a file that prints what C(programs...) prints.
func Fortran(form Form, programs ...*Program) string {
	f := fortranPrinter{form: form}
	for line := range strings.SplitSeq(fortranPrelude, "\n") {
		f.line("%s", line)
	}
	for t, name := range fortranTypes {
		f.open("subroutine store_%d(place, x)", t)
		f.directive("routine seq")
		f.line("%s, intent(out) :: place", name)
		f.line("%s, value :: x", name)
		f.line("place = x")
		f.close("end subroutine")
	}
	f.line("end module")
	for _, f.program = range programs {
		f.module()
		f.setup()
	}
	f.open("program main")
	for _, p := range programs {
		f.line("call program_%d()", p.Seed)
	}
	f.close("end program")
	return f.text.String()
}

// line prints a statement, and continues it wherever the line is full, even inside a token.
func (f *fortranPrinter) line(format string, args ...any) {
	rest := strings.Repeat(" ", f.depth) + fmt.Sprintf(format, args...)
	start, width, join := "", 100, "&\n&"
	if f.form == Fixed {
		start, width, join = "      ", 66, "\n     &"
	}
	for f.text.WriteString(start); len(rest) > width; rest = rest[width:] {
		f.text.WriteString(rest[:width] + join)
	}
	f.text.WriteString(rest + "\n")
}

// directive prints a directive, and continues it between words.
func (f *fortranPrinter) directive(words ...string) {
	line, end, next := "!$acc", " &\n", "!$acc"
	if f.form == Fixed {
		line, end, next = "c$acc", "\n", "c$acc&"
	}
	for word := range strings.FieldsSeq(strings.Join(words, " ")) {
		if len(line)+len(word) >= 72 {
			f.text.WriteString(line + end)
			line = next
		}
		line += " " + word
	}
	f.text.WriteString(line + "\n")
}

func (f *fortranPrinter) open(format string, args ...any) {
	f.line(format, args...)
	f.depth++
}

func (f *fortranPrinter) close(end string) {
	f.depth--
	f.line("%s", end)
}

// module prints a program's named arrays, its functions, and the subroutine that holds its regions.
func (f *fortranPrinter) module() {
	p := f.program
	f.open("module module_%d", p.Seed)
	f.line("use support")
	f.line("implicit none")
	for _, v := range p.Data {
		if isGlobal(v) {
			f.declare(v)
		}
	}
	f.line("contains")
	for _, function := range p.Functions {
		f.function(function)
	}
	f.regions()
	f.close("end module")
}

func (f *fortranPrinter) function(function *Function) {
	f.inside = function
	prefix, kind, passing := "elemental "+fortranTypes[function.Type]+" ", "function", "intent(in)"
	if function.Result == nil {
		// Only a copy may be of the variable that the subroutine assigns.
		prefix, kind, passing = "", "subroutine", "value"
	}
	f.open("%s%s %s(%s)", prefix, kind, function.Name, list(function.Parameters, nameOf))
	if function.Routine {
		f.directive("routine seq")
	}
	for _, v := range function.Parameters {
		if v.ByAddress {
			passing = "intent(inout)"
		}
		f.line("%s, %s :: %s", fortranTypes[v.Type], passing, v.Name)
	}
	f.declareIndices(function.Body)
	f.body(function.Body)
	f.result(function.Result)
	f.close("end " + kind)
}

func (f *fortranPrinter) result(e Expr) {
	if e != nil {
		f.line("%s = %s", f.inside.Name, f.expr(e))
	}
}

func nameOf(v *Variable) string {
	if v.Place != nil {
		return placeName(v)
	}
	return v.Name
}

// interfaceOf returns the dummies of the subroutine that holds the regions, and its arguments. Passing
// them hides the sizes and the strides from the compiler.
func (f *fortranPrinter) interfaceOf(p *Program) (integers []string, arrays []*Variable, arguments []string) {
	add := func(dummy string, value int) {
		integers, arguments = append(integers, dummy), append(arguments, fmt.Sprintf("hidden(%d)", value))
	}
	for _, v := range p.Sizes {
		add(v.Name, v.Initial)
	}
	for _, v := range p.Data {
		if v.Storage == Named {
			continue
		}
		for dimension, length := range v.Extents {
			add(extent(v, dimension), length)
		}
		if v.Pool == nil {
			arrays = append(arrays, v)
		}
	}
	for _, v := range arrays {
		arguments = append(arguments, f.actual(v))
	}
	return integers, arrays, arguments
}

func (f *fortranPrinter) regions() {
	p := f.program
	integers, arrays, _ := f.interfaceOf(p)
	dummies := integers
	for _, v := range arrays {
		dummies = append(dummies, v.Name)
	}
	f.open("subroutine regions(%s)", strings.Join(dummies, ", "))
	for _, name := range integers {
		f.line("integer, intent(in) :: %s", name)
	}
	for _, v := range p.Data {
		if !isGlobal(v) {
			f.declare(v)
		}
	}
	for _, v := range p.Scratch {
		f.declare(v)
	}
	for _, region := range p.Regions {
		f.declareIndices(region.Body)
	}
	for _, v := range p.Data {
		if len(v.Extents) == 0 {
			f.line("%s = %d", v.Name, v.Initial)
		} else if v.Pool != nil {
			f.line("%s(%s) => %s(%d + hidden(%d):)", v.Name, f.bounds(v, true), v.Pool.Name, f.lower(v.Pool, 0), v.Offset)
		}
	}

	mapped := list(p.Mapped, nameOf)
	begin, end := "data copy("+mapped+")", "end data"
	if p.Mapping == Unstructured {
		begin, end = "enter data copyin("+mapped+")", "exit data copyout("+mapped+")"
	}
	if mapped != "" {
		f.directive(begin)
	}
	for _, region := range p.Regions {
		f.compute(region)
	}
	if mapped != "" {
		f.directive(end)
	}

	for _, v := range p.Data {
		if len(v.Extents) == 0 {
			f.line("call show('%s', [int(%[1]s, 8)])", v.Name)
		}
	}
	f.close("end subroutine")
}

// declareIndices declares the indices that C declares in their loops. Fortran's are private anyway.
func (f *fortranPrinter) declareIndices(body []Stmt) {
	for _, s := range body {
		switch s := s.(type) {
		case If:
			f.declareIndices(s.Then)
			f.declareIndices(s.Else)
		case While:
			f.declareIndices(s.Body)
		case *Loop:
			if s.DeclaresIndex {
				f.declare(s.Index)
			}
			f.declareIndices(s.Body)
		}
	}
}

// setup prints the subroutine that fills the arrays, runs the regions and prints the program's line.
func (f *fortranPrinter) setup() {
	p := f.program
	f.open("subroutine program_%d()", p.Seed)
	f.line("use module_%d", p.Seed)
	f.line("implicit none")
	_, passed, arguments := f.interfaceOf(p)
	for _, v := range passed {
		attributes := "allocatable"
		if v.Guard != Unguarded {
			attributes = "pointer, contiguous"
		}
		f.line("%s, %s :: %s(%s)", fortranTypes[v.Type], attributes, v.Name, colons(len(dimensions(v))))
	}
	var arrays []*Variable
	for _, v := range p.Data {
		if len(v.Extents) == 0 || v.Pool != nil {
			continue
		}
		arrays = append(arrays, v)
		if !isGlobal(v) || f.layout(v) == allocatable {
			f.allocate(v)
		}
		f.line("%s = reshape(filling(%d, %d, %d), shape(%[1]s))", f.actual(v), v.Length(), v.Initial, v.limit())
		if v.Holes {
			f.line("where (%s > 4) %[1]s = transfer(-hidden(1), 1.0)", f.actual(v))
		}
	}
	f.line("write (*, '(a)', advance='no') '%d:'", p.Seed)
	f.line("call regions(%s)", strings.Join(arguments, ", "))
	for _, v := range arrays {
		if !v.Holes {
			f.line("call show('%s', [int(%s, 8)])", v.Name, f.actual(v))
		}
	}
	f.line("write (*, '(a)') ''")
	f.line("flush (6)")
	f.close("end subroutine")
}

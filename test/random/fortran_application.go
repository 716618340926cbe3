package random

import (
	"fmt"
	"slices"
	"strings"
)

// fortranSupport is the module for applications whose values have one type. It takes the type's number and name.
const fortranSupport = `module support_%[1]d
implicit none
type record_%[1]d
%[2]s :: x, y, v(0:7)
end type
type tile_%[1]d
%[2]s, allocatable :: u(:)
end type
contains
subroutine fill_%[1]d(a, n, seed, limit)
integer :: n, seed, limit, i
%[2]s :: a(n)
a = [(mod((i + seed) * 37, limit), i = 0, n - 1)]
end subroutine
subroutine show_%[1]d(name, a, n)
character(*) :: name
integer :: n, i
%[2]s :: a(n)
integer(8) :: digest
digest = 0
do i = 1, n
digest = mod(digest * 1009 + int(a(i), 8), 1000000007_8)
end do
write (*, '(1x, 2a, i0)', advance='no') name, '=', digest
end subroutine
end module
`

// FortranApplications returns two files in free form that run the applications in turn. The second has the
// regions and the main program, and uses the modules of the first.
func FortranApplications(programs ...*Program) []string { return fortranFiles(false, programs) }

// SerialFortranApplications is the same, but with a temporary for the value of each array assignment. gfortran
// does not see that an associate name overlaps its selector.
func SerialFortranApplications(programs ...*Program) []string { return fortranFiles(true, programs) }

func fortranFiles(copiesValues bool, programs []*Program) []string {
	other := fortranPrinter{copiesValues: copiesValues}
	f := fortranPrinter{copiesValues: copiesValues}
	for _, t := range []Type{Int32, Int64, Float64} {
		fmt.Fprintf(&other.text, fortranSupport, t, fortranTypes[t])
	}
	for _, p := range programs {
		other.program = p
		other.otherFile()
		f.program = p
		f.thisFile()
	}
	f.open("program main")
	for _, p := range programs {
		f.line("call program_%d()", p.Seed)
	}
	f.close("end program")
	return []string{other.text.String(), f.text.String()}
}

func (f *fortranPrinter) otherFile() {
	p := f.program
	f.open("module other_%d", p.Seed)
	f.line("use support_%d", Int32)
	if t := slices.MaxFunc(p.Data, func(a, b *Variable) int { return int(a.Type - b.Type) }).Type; t != Int32 {
		f.line("use support_%d", t)
	}
	f.moduleContents(OtherFile)
	f.close("end module")
	for _, function := range p.Functions {
		if function.External {
			f.callee(function)
		}
	}
}

func (f *fortranPrinter) thisFile() {
	p := f.program
	f.open("module this_%d", p.Seed)
	f.line("use other_%d", p.Seed)
	f.moduleContents(ThisFile)
	f.steps()
	f.close("end module")
	f.open("subroutine program_%d()", p.Seed)
	f.line("use this_%d", p.Seed)
	f.line("call steps(%s)", list(p.aliasesOfKind(Dummy), func(v *Variable) string { return f.expr(v.Of) }))
	f.close("end subroutine")
}

func (f *fortranPrinter) moduleContents(home Home) {
	f.line("implicit none")
	for _, v := range variablesAt(home, slices.Concat(f.program.Data, f.program.Aliases)) {
		if v.Kind != Common {
			f.declare(v)
		}
	}
	f.line("contains")
	for _, function := range f.program.functionsAt(home) {
		if !function.External {
			f.callee(function)
		}
	}
}

func (f *fortranPrinter) callee(function *Function) {
	f.inside = function
	prefix, kind := "", "subroutine"
	if function.isPure() {
		prefix = "pure "
	}
	if function.hasResult() {
		prefix += "integer "
		kind = "function"
	}
	f.open("%s%s %s(%s)", prefix, kind, function.Name, list(function.Parameters, nameOf))
	passing := "value"
	if function.External {
		passing = "intent(in)"
		f.line("use other_%d", f.program.Seed)
	}
	if function.Routine {
		f.directive("routine seq")
	}
	f.line("integer, %s :: %s", passing, function.Parameters[0].Name)
	for _, v := range slices.Concat(function.Parameters[1:], function.Locals) {
		f.declare(v)
	}
	for _, v := range function.Parameters[1:] {
		switch {
		case function.Overlapping:
		case function.Defines:
			f.line("intent(out) :: %s", v.Name)
		case function.effects.written[v]:
			f.line("intent(inout) :: %s", v.Name)
		default:
			f.line("intent(in) :: %s", v.Name)
		}
	}
	f.body(function.Body)
	f.result(function.Result)
	f.close("end " + kind)
}

// steps prints the subroutine that fills the data, runs the steps and prints the program's line.
func (f *fortranPrinter) steps() {
	p := f.program
	f.open("subroutine steps(%s)", list(p.aliasesOfKind(Dummy), nameOf))
	for _, v := range slices.Concat(p.Data, p.Aliases, p.Scratch) {
		if v.Place == nil || v.Kind == Common || v.Home == Local && v.Kind != Associate {
			f.declare(v)
		}
	}
	f.line("integer :: tile")
	for _, function := range p.Functions {
		if function.External {
			f.line("external :: %s", function.Name)
			f.directive(clause("routine", function.Name), "seq")
		}
	}
	for _, v := range p.Data {
		for _, leaf := range v.leaves() {
			f.fill(leaf)
		}
	}
	for _, alias := range p.aliasesOfKind(Pointer) {
		f.point(alias)
	}
	steps := p.Steps
	for _, alias := range p.aliasesOfKind(Associate) {
		steps = []Stmt{Bind{alias, steps}}
	}
	f.body(steps)

	f.line("write (*, '(a)', advance='no') '%d:'", p.Seed)
	for _, v := range p.Data {
		for _, leaf := range v.leaves() {
			f.show(leaf)
		}
	}
	f.line("write (*, '(a)') ''")
	f.line("flush (6)")
	f.line("contains")
	for _, function := range p.functionsAt(Local) {
		f.callee(function)
	}
	f.close("end subroutine")
}

func (f *fortranPrinter) fill(v *Variable) {
	name := placeName(v)
	switch {
	case v.isScalar():
		f.line("%s = %d", name, v.Initial)
		return
	case v.Kind == Tiles:
		f.open("do tile = 0, %d", v.Extents[0]-1)
		f.line("allocate (%s(tile)%%u(0:%d))", name, rowLength(v)-1)
		f.line("call fill_%d(%s(tile)%%u, %d, 9 * tile, %d)", v.Type, name, rowLength(v), firstLimit(v))
		f.close("end do")
		return
	case v.Kind == Heap:
		f.line("allocate (%s(0:%d))", name, v.Length()-1)
	}
	f.line("call fill_%d(%s, %d, %d, %d)", v.Type, name, v.Length(), v.Initial, firstLimit(v))
}

func (f *fortranPrinter) show(v *Variable) {
	name := placeName(v)
	switch {
	case v.isScalar():
		f.line("call show_%d('%s', [%[2]s], 1)", v.Type, name)
	case v.Kind == Tiles:
		f.open("do tile = 0, %d", v.Extents[0]-1)
		f.line("call show_%d('%s', %[2]s(tile)%%u, %d)", v.Type, name, rowLength(v))
		f.close("end do")
	default:
		f.line("call show_%d('%s', %[2]s, %d)", v.Type, name, v.Length())
	}
}

// applicationStatement prints those that only applications have.
func (f *fortranPrinter) applicationStatement(s Stmt) {
	switch s := s.(type) {
	case *Region:
		f.compute(s)
	case ArrayAssign:
		if f.copiesValues {
			f.line("%s = [%s]", f.expr(s.Target), f.expr(s.Value))
		} else {
			f.line("%s = %s", f.expr(s.Target), f.expr(s.Value))
		}
	case Bind:
		if s.Alias.Kind == Associate {
			f.open("associate (%s => %s)", s.Alias.Name, f.expr(s.Alias.Of))
			f.body(s.Body)
			f.close("end associate")
			return
		}
		f.open("block")
		f.declare(s.Alias)
		f.point(s.Alias)
		f.body(s.Body)
		f.close("end block")
	case DataDirective:
		f.directive(s.words(func(item Section) string { return f.expr(item) })...)
		if s.Body != nil {
			f.body(s.Body)
			f.directive("end data")
		}
	}
}

func (f *fortranPrinter) point(pointer *Variable) {
	bounds := ""
	if !pointer.isScalar() {
		bounds = "(0:)"
	}
	f.line("%s%s => %s", pointer.Name, bounds, f.expr(pointer.Of))
}

func (f *fortranPrinter) declarePlace(v *Variable) {
	if v.Kind == Common {
		for _, member := range v.Members {
			f.declare(member)
		}
		f.line("common %s %s", nameOf(v), list(v.Members, nameOf))
		return
	}
	words := []string{fortranTypes[v.Type]}
	var bounds []string
	for _, length := range slices.Backward(v.Extents) {
		switch {
		case v.Kind == Pointer || v.Kind == Heap:
			bounds = append(bounds, ":")
		case v.Kind == Dummy || v.ByAddress && v.Target:
			bounds = append(bounds, "0:")
		default:
			bounds = append(bounds, fmt.Sprintf("0:%d", length-1))
		}
	}
	switch v.Kind {
	case Record:
		words[0] = fmt.Sprintf("type(record_%d)", v.Type)
	case Tiles:
		words[0] = fmt.Sprintf("type(tile_%d)", v.Type)
		bounds = bounds[1:]
	case Heap:
		words = append(words, "allocatable")
	}
	if v.Kind == Pointer {
		words = append(words, "pointer")
	} else if v.owner().Target {
		words = append(words, "target")
	}
	f.line("%s :: %s%s", strings.Join(words, ", "), v.Name, clause("", strings.Join(bounds, ", ")))
	if v.Kind == Equivalent {
		f.line("equivalence (%s, %s)", v.Name, f.expr(v.Of.First))
	}
	if v.Declared {
		f.directive("declare", clause("create", v.Name))
	}
}

func placeName(v *Variable) string {
	switch {
	case v.Kind == Common:
		return "/" + v.Name + "/"
	case v.Kind == Member && v.parent().Kind == Record:
		return v.parent().Name + "%" + v.Name
	}
	return v.Name
}

func (f *fortranPrinter) section(s Section) string {
	v := s.First.Variable
	lower := 0
	if v.Kind == Associate {
		lower = 1
	}
	var subscripts []string
	for _, subscript := range slices.Backward(s.First.Subscripts) {
		subscripts = append(subscripts, f.expr(plus(subscript, lower)))
	}
	if s.Length > 0 {
		first := s.First.Subscripts[len(subscripts)-1]
		subscripts[0] += ":" + f.expr(plus(first, lower+(s.Length-1)*s.Stride))
		if s.Stride != 1 {
			subscripts[0] += fmt.Sprint(":", s.Stride)
		}
	}
	if v.Kind == Tiles && len(subscripts) > 0 {
		return fmt.Sprintf("%s(%s)%%u(%s)", v.Name, subscripts[1], subscripts[0])
	}
	return placeName(v) + clause("", strings.Join(subscripts, ", "))
}

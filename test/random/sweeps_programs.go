package random

import (
	"fmt"
	"slices"
	"strings"
)

// SweepsInC writes programs as one, which prints a line for each.
func SweepsInC(programs ...*Sweeps) string {
	text := "#include <complex.h>\n#include <stdio.h>\n#include <stdlib.h>\nstatic void pause_here(void) { fflush(stdout); }\n"
	calls := ""
	for _, p := range programs {
		w := &sweepWriter{Sweeps: p}
		w.procedureInC()
		w.callerInC()
		text += w.String()
		calls += fmt.Sprintf("run%d();\n", p.seed)
	}
	return text + "int main(void) {\n" + calls + "}\n"
}

// rowsInC gives the dimensions of an array inside its components.
func (w *sweepWriter) rowsInC(f *field) (dimensions string) {
	for _, axis := range f.order {
		dimensions += fmt.Sprintf("[m%d]", axis)
	}
	return dimensions
}

func (w *sweepWriter) procedureInC() {
	params, count := "int flag", fmt.Sprint(w.fields[0].components)
	for axis := range w.sizes {
		params += fmt.Sprintf(", int n%d, int m%[1]d", axis)
		count += fmt.Sprint(" * m", axis)
	}
	pointer := func(f *field) string {
		if f.isFlat {
			return "double *" + f.name
		}
		return "double (*" + f.name + ")" + w.rowsInC(f)
	}
	for _, f := range w.arguments() {
		params += ", " + pointer(f)
	}
	w.line("__attribute__((noinline)) static double sweep%d(%s) {\nint i0, i1, i2, edge;\ndouble total = 0;", w.seed, params)
	for _, f := range w.fields {
		switch {
		case f.isOnHeap:
			w.line("%s = malloc(sizeof(double) * %s);", pointer(f), count)
		case f.isOwn && f.isFlat:
			w.line("double %s[%s];", f.name, count)
		case f.isOwn:
			w.line("double %s[%d]%s;", f.name, f.components, w.rowsInC(f))
		}
	}
	w.regionsWithData(func(f *field) string {
		if f.isFlat {
			return f.name + "[0:" + count + "]"
		}
		return fmt.Sprintf("%s[0:%d]", f.name, f.components)
	})
	for _, f := range w.fields {
		if f.isOnHeap {
			w.line("free(%s);", f.name)
		}
	}
	w.line("return total;\n}")
}

func (w *sweepWriter) callerInC() {
	count, arguments := len(w.arguments())*w.elements(), "one"
	for _, size := range w.sizes {
		arguments += fmt.Sprintf(", %d * one, %d", size, size+2*margin)
	}
	for i := range w.arguments() {
		arguments += fmt.Sprintf(", (void *)(pool + %d)", w.placeInPool(i))
	}
	w.line(`static void run%d(void) {
volatile int one = 1;
double *pool = malloc(sizeof(double) * %d), total, sum = 0;
for (int i = 0; i < %[2]d; i++) pool[i] = i * 7 %% 23 - 11;
#pragma acc data copy(pool[0:%[2]d])
total = sweep%[1]d(%[3]s);
for (int i = 0; i < %[2]d; i++) sum += pool[i] * (i %% 89 + 1);
printf("%[1]d %%.0f %%.0f\n", total, sum);
free(pool);
}`, w.seed, count, arguments)
}

// SweepsInFortran is [SweepsInC] for free-form Fortran with long lines.
func SweepsInFortran(programs ...*Sweeps) string {
	text := "module sweeps\nimplicit none\ncontains\nsubroutine pause_here()\nflush(6)\nend subroutine\n"
	calls := ""
	for _, p := range programs {
		w := &sweepWriter{Sweeps: p, isFortran: true}
		w.procedureInFortran()
		w.callerInFortran()
		text += w.String()
		calls += fmt.Sprintf("call run%d()\n", p.seed)
	}
	return text + "end module\nprogram main\nuse sweeps\n" + calls + "end program\n"
}

func (w *sweepWriter) shapeInFortran(f *field) string {
	var bounds []string
	for _, axis := range slices.Backward(f.order) {
		bounds = append(bounds, fmt.Sprintf("%d:n%d + %d", -margin, axis, margin-1))
	}
	return fmt.Sprintf("%s(%s, 0:%d)", f.name, strings.Join(bounds, ", "), f.components-1)
}

func (w *sweepWriter) procedureInFortran() {
	integers, arrays := "flag", ""
	for axis := range w.sizes {
		integers += fmt.Sprintf(", n%d, m%[1]d", axis)
	}
	for _, f := range w.arguments() {
		arrays += ", " + f.name
	}
	w.line("subroutine sweep%d(result, %s%s)\ninteger :: %[2]s, i0, i1, i2, edge, step\nreal(8) :: result, total", w.seed, integers, arrays)
	for _, f := range w.fields {
		if f.isOnHeap {
			w.line("real(8), allocatable :: %s(:%s)", f.name, strings.Repeat(", :", len(w.sizes)))
		} else {
			w.line("real(8) :: %s", w.shapeInFortran(f))
		}
	}
	for _, f := range w.fields {
		if f.isOnHeap {
			w.line("allocate(%s)", w.shapeInFortran(f))
		}
	}
	w.line("total = 0")
	w.regionsWithData(func(f *field) string { return f.name })
	w.line("result = total\nend subroutine")
}

func (w *sweepWriter) callerInFortran() {
	arguments := "1"
	for _, size := range w.sizes {
		arguments += fmt.Sprintf(", %d, %d", size, size+2*margin)
	}
	for i := range w.arguments() {
		arguments += fmt.Sprintf(", pool(%d)", w.placeInPool(i))
	}
	w.line(`subroutine run%d()
real(8), allocatable :: pool(:)
real(8) :: total, weighted
integer :: i
allocate(pool(0:%d))
weighted = 0
do i = 0, %[2]d
pool(i) = mod(i * 7, 23) - 11
end do
!$acc data copy(pool)
call sweep%[1]d(total, %[3]s)
!$acc end data
do i = 0, %[2]d
weighted = weighted + pool(i) * (mod(i, 89) + 1)
end do
print '(i0, 2(1x, i0))', %[1]d, int(total, 8), int(weighted, 8)
end subroutine`, w.seed, len(w.arguments())*w.elements()-1, arguments)
}

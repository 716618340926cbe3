package random

import (
	"fmt"
	"slices"
	"strings"
)

// sweepWriter spells the nests of a [Sweeps] program, in C or in Fortran.
type sweepWriter struct {
	*Sweeps
	strings.Builder
	isFortran bool
}

func (w *sweepWriter) line(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) }

// either writes one of two lines.
func (w *sweepWriter) either(inC, inFortran string, args ...any) {
	if w.isFortran {
		inC = inFortran
	}
	if strings.Contains(inC, "%") {
		inC = fmt.Sprintf(inC, args...)
	}
	w.line("%s", inC)
}

func (w *sweepWriter) directive(format string, args ...any) {
	w.either("#pragma acc %s", "!$acc %s", fmt.Sprintf(format, args...))
}

func (w *sweepWriter) set(target, value string) { w.either("%s = %s;", "%s = %s", target, value) }

// element spells an element, given its subscript along each axis.
func (w *sweepWriter) element(f *field, component int, subscripts []string) string {
	var all []string
	flat := fmt.Sprint(component)
	for _, axis := range f.order {
		all = append(all, subscripts[axis])
		flat = fmt.Sprintf("(%s) * m%d + %s + %d", flat, axis, subscripts[axis], margin)
	}
	switch {
	case w.isFortran:
		slices.Reverse(all)
		return fmt.Sprintf("%s(%s, %d)", f.name, strings.Join(all, ", "), component)
	case f.isFlat:
		return fmt.Sprintf("%s[%s]", f.name, flat)
	}
	return fmt.Sprintf("%s[%d][%s + %d]", f.name, component, strings.Join(all, fmt.Sprintf(" + %d][", margin)), margin)
}

func withOffset(text string, offset int) string {
	if offset == 0 {
		return text
	}
	return fmt.Sprintf("%s %+d", text, offset)
}

func (w *sweepWriter) bounds(n *sweepNest, axis int) (first, last string) {
	size := fmt.Sprint("n", axis)
	if n.isSpeltOtherwise {
		return fmt.Sprint(n.ranges[axis].low), withOffset(fmt.Sprint("m", axis), n.ranges[axis].high-1-2*margin)
	}
	return fmt.Sprint(n.ranges[axis].low), withOffset(size, n.ranges[axis].high-1)
}

func (w *sweepWriter) openLoop(n *sweepNest, axis int) {
	first, last := w.bounds(n, axis)
	if n.kind == backwardNest && axis == n.axis {
		w.either("for (i%d = %s; i%[1]d >= %[3]s; i%[1]d--) {", "do i%d = %s, %s, -1", axis, last, first)
	} else {
		w.either("for (i%d = %s; i%[1]d <= %[3]s; i%[1]d++) {", "do i%d = %s, %s", axis, first, last)
	}
}

func (w *sweepWriter) region(r *sweepRegion) {
	first := r.nests[0]
	if r.isBroken {
		w.either("pause_here();", "call pause_here()")
	}
	if first.kind == edgeNest {
		w.setEdge(first)
	}
	if first.isOnHost {
		w.openLoop(first, first.axis)
	}
	if r.isKernels {
		w.directive("kernels")
		w.either("{", "")
	}
	for i, n := range r.nests {
		if n.kind == edgeNest && i > 0 {
			w.setEdge(n)
		}
		if n.flag != 0 {
			w.either("if (flag == %d) {", "if (flag == %d) then", n.flag)
		}
		w.nest(n, r.isKernels)
		if n.flag != 0 {
			w.either("}", "end if")
		}
	}
	if r.isKernels {
		w.either("}", "!$acc end kernels")
	}
	if first.isOnHost {
		w.either("}", "end do")
	}
}

func (w *sweepWriter) setEdge(n *sweepNest) {
	edge, last := w.bounds(n, n.axis)
	if len(n.terms)%2 == 0 {
		edge = last
	}
	w.set("edge", edge)
}

func (w *sweepWriter) isArrayStatement(n *sweepNest, inKernels bool) bool {
	isUnlike := func(t term) bool { return t.kind != shifted || !slices.Equal(t.field.order, n.target.order) }
	return w.isFortran && inKernels && n.isSpeltOtherwise && n.kind == plainNest && !slices.ContainsFunc(n.terms, isUnlike)
}

func (w *sweepWriter) nest(n *sweepNest, inKernels bool) {
	if w.isArrayStatement(n, inKernels) {
		w.statements(n, func(axis, offset int) string {
			first, last := w.bounds(n, axis)
			return withOffset(first, offset) + ":" + withOffset(last, offset)
		})
		return
	}
	loops := slices.DeleteFunc(slices.Clone(n.order), func(axis int) bool {
		return axis == n.axis && (n.isOnHost || n.kind == edgeNest)
	})
	for depth, axis := range loops {
		clauses := ""
		if n.kind == sumNest {
			clauses = " reduction(+:total)"
		}
		switch isSequential := axis == n.axis && (n.kind == forwardNest || n.kind == backwardNest); {
		case depth == 0 && !inKernels:
			w.directive("parallel loop%s", clauses)
		case !isSequential && !w.isAliased && (!inKernels || len(n.terms) > 1):
			w.directive("loop independent%s", clauses)
		}
		w.openLoop(n, axis)
	}
	w.statements(n, func(axis, offset int) string {
		if axis == n.axis && n.kind == edgeNest {
			return withOffset("edge", offset)
		}
		return withOffset(fmt.Sprint("i", axis), offset)
	})
	for range loops {
		w.either("}", "end do")
	}
}

// statements writes the body of a nest, given how to spell an index with an offset.
func (w *sweepWriter) statements(n *sweepNest, index func(axis, offset int) string) {
	at := func(offsets []int) (subscripts []string) {
		for axis, offset := range offsets {
			subscripts = append(subscripts, index(axis, offset))
		}
		return subscripts
	}
	here := make([]int, len(w.sizes))
	for component := range n.target.components {
		value := fmt.Sprint(component + len(n.terms))
		for i, t := range n.terms {
			subscripts := at(t.offsets)
			subscripts[t.axis] = w.subscript(t, subscripts[t.axis], w.element(w.fields[0], 0, at(here)), n.target == w.fields[0])
			value += fmt.Sprintf(" + %d * %s", 2*i+1, w.element(t.field, (component+i)%t.field.components, subscripts))
		}
		if step := map[nestKind]int{forwardNest: -1, backwardNest: 1}[n.kind]; step != 0 {
			neighbour := slices.Clone(here)
			neighbour[n.axis] = step
			value += " - " + w.element(n.target, component, at(neighbour))
		}
		if n.kind == sumNest {
			w.set("total", "total + ("+value+")")
			continue
		}
		if n.usesTotal {
			value += " + total"
		}
		if n.isComplex && w.isFortran {
			value = fmt.Sprintf("aimag(conjg(cmplx(2, %s, 8)) * cmplx(3, %[1]s, 8)) + real(cmplx(%[1]s, 1, 8) * (2, 3))", value)
		} else if n.isComplex {
			value = fmt.Sprintf("cimag(3 * conj(2 + (%s) * I) + 5 * I) + creal((%[1]s) - I)", value)
		}
		w.store(w.element(n.target, component, at(here)), value)
	}
	for round := range n.rounds * n.target.components {
		if n.kind == sumNest {
			break
		}
		own, other := w.element(n.target, round%n.target.components, at(here)), w.element(n.target, 0, at(here))
		w.store(own, fmt.Sprintf("3 * %s - %s + %d", own, other, round))
	}
}

func (w *sweepWriter) store(element, value string) {
	w.either("%s = (int)(%s) %% 101;", "%s = mod(int(%s), 101)", element, value)
}

// subscript spells a term's special subscript. The sign of some data may choose it.
func (w *sweepWriter) subscript(t term, index, data string, isDataStored bool) string {
	last := fmt.Sprintf("n%d - 1", t.axis)
	var inC, inFortran string
	switch t.kind {
	case shifted:
		return index
	case chosen:
		if isDataStored {
			data = "flag"
		}
		inC, inFortran = fmt.Sprintf("(%s > 0 ? %s : %[2]s + 1)", data, index), fmt.Sprintf("merge(%[2]s, %[2]s + 1, %[1]s > 0)", data, index)
	case clamped:
		inC, inFortran = fmt.Sprintf("(%s + 1 < %s ? %[1]s + 1 : %[2]s)", index, last), fmt.Sprintf("min(%s + 1, %s)", index, last)
	case wrapped:
		inC, inFortran = fmt.Sprintf("(%s + 1 + n%d) %% n%[2]d", index, t.axis), fmt.Sprintf("mod(%s + 1 + n%d, n%[2]d)", index, t.axis)
	case mirrored:
		inC = fmt.Sprintf("%s - (%s)", last, index)
		inFortran = inC
	}
	if w.isFortran {
		return inFortran
	}
	return inC
}

// regionsWithData writes all the regions, in a data construct.
func (w *sweepWriter) regionsWithData(section func(*field) string) {
	clauses := ""
	for _, f := range w.fields {
		if f.isSummed {
			clauses += " copyout(" + section(f) + ")"
		} else if f.isOwn {
			clauses += " create(" + section(f) + ")"
		}
	}
	if clauses == "" {
		clauses = " copyin(flag)"
	}
	w.directive("data%s", clauses)
	w.either("{", "")
	if w.ahead != nil {
		w.region(w.ahead)
	}
	if w.steps > 1 {
		w.either("for (int step = 0; step < %d; step++) {", "do step = 1, %d", w.steps)
	}
	for _, r := range w.regions {
		w.region(r)
	}
	if w.steps > 1 {
		w.either("}", "end do")
	}
	w.either("}", "!$acc end data")
	for _, f := range w.fields {
		if f.isSummed && f.defined != nil {
			w.set("total", "total + "+w.element(f, 0, slices.Repeat([]string{"1"}, len(w.sizes))))
		}
	}
}

func (w *sweepWriter) arguments() []*field {
	return slices.DeleteFunc(slices.Clone(w.fields), func(f *field) bool { return f.isOwn })
}

// elements counts those of one array.
func (w *sweepWriter) elements() int {
	count := w.fields[0].components
	for _, size := range w.sizes {
		count *= size + 2*margin
	}
	return count
}

// placeInPool gives where an argument starts among the elements of all.
func (w *sweepWriter) placeInPool(argument int) int {
	if w.isAliased && !w.isFortran && argument == 1 {
		return int(w.seed % 3)
	}
	return argument * w.elements()
}

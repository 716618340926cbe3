package fortran

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// This is what one assignment in device code does about a target that it may have to allocate: its part in the
// region's rehearsal, and its test in the kernel.

// allocateFor sees to it that the target of an assignment has the right shape, or else that the program stops.
func (p *parser) allocateFor(s *syntax.Assign, target, given *value) {
	if given.rank() != target.rank() || target.class || !p.mayAllocate(s) {
		return
	}
	var wrong ir.Expr
	for d, dim := range p.extents(given) {
		if !ir.Equal(dim.extent, target.dims[d].extent) {
			wrong = either(wrong, ir.Compare(ir.Ne, dim.extent, target.dims[d].extent))
		}
	}
	if wrong == nil && target.rank() > 0 || target.exists == nil {
		return
	}
	cause := "the host cannot tell ahead of the region that it must be allocated, or to what shape"
	if p.routine != nil {
		cause = "a routine cannot allocate"
	} else if own := p.site.reallocationFor(s); own != nil {
		const hindrance = "the region has used it before, or reads values that only the device has, or it is private"
		if p.allocateAhead(own, s, target, given, wrongShape(s, hindrance)) {
			return
		} else if own.code != nil {
			cause = hindrance
		}
	}
	p.when(either(ir.Compare(ir.Eq, target.exists, ir.Number(0, target.exists.Type())), wrong), func() {
		p.stopBecause(wrongShape(s, cause))
	})
}

func (s *hostSite) reallocationFor(assignment *syntax.Assign) *reallocation {
	if s == nil || s.rehearsal == nil {
		return nil
	}
	return s.rehearsal.reached[assignment]
}

func either(x, y ir.Expr) ir.Expr {
	if x == nil {
		return y
	} else if y == nil {
		return x
	}
	return ir.Logical(ir.Or, x, y)
}

func wrongShape(s *syntax.Assign, cause string) string {
	const cure = "give it the shape of the right side before the region"
	return fmt.Sprintf("this assignment would have to allocate '%s', but %s; %s", syntax.Format(s.Target), cause, cure)
}

// allocateAhead writes the host's code for one assignment, and reports whether the kernel needs no test.
func (p *parser) allocateAhead(own *reallocation, s *syntax.Assign, target, given *value, fault string) bool {
	r := p.site.rehearsal
	own.code = nil // from an earlier lowering of the region
	d, ok := p.variableIn(s.Target)
	if !ok || target.whole == nil || p.byVar[ir.RootOf(target.whole)] == nil && !p.privatized[rootName(s.Target)] {
		return false
	}
	if d.component != nil && p.hostVariableAt(target.whole) == nil {
		return false // its subscripts change
	}
	host := &hostEvaluation{p: p, r: r}
	var bounds []string
	right := ".true."
	_, isSection := s.Value.(*syntax.Apply)
	for n, dim := range given.dims {
		extent, lower := host.integer(dim.extent), "1"
		if rootName(s.Value) != "" && !isSection {
			lower = host.integer(dim.lower)
		}
		bounds = append(bounds, fmt.Sprintf("%s:%[1]s+%s-1", lower, extent))
		right = fmt.Sprintf("%s .and. gw_size(@,%d,8) == %s", right, n+1, extent)
	}
	if host.failed {
		return false
	}
	isSure := !own.chosen && host.inputs == nil
	inputs := slices.Concat(own.inputs, host.inputs)
	own.code = slices.Concat(host.code, p.reallocationCode(s, d, bounds, right, inputs, isSure, fault))
	return isSure
}

// hostVariableAt gives the variable of which a place is the whole, or nil.
func (p *parser) hostVariableAt(place ir.Expr) *hostVariable {
	if h := p.byVar[ir.RootOf(place)]; h != nil && h.whole != nil && ir.Equal(h.whole, place) {
		return h
	}
	return nil
}

// reallocationCode allocates a target with some bounds unless its shape is right. If it may not, and the kernel will
// not test the shape, it stops the program.
func (p *parser) reallocationCode(s *syntax.Assign, d hostData, bounds []string, right string, inputs []string,
	stops bool, fault string) []string {
	r, name, text := p.site.rehearsal, rootName(s.Target), syntax.Format(s.Target)
	number := r.numberOf(s.Target)
	code := slices.Concat([]string{"gw_go = .true."}, p.storeHere("gw_go", d.word(".not. (%s)", right), name))
	code = append(code, "if (gw_go) then", fmt.Sprintf("gw_go = .not. gw_used(%d)", number))

	// Only storage that exists can have been used under another name.
	isPrivate, isTarget := p.privatized[name], d.root.Attributes&(syntax.Target|syntax.Pointer) != 0 || p.isAlias(name)
	allocated := "if (gw_allocated(" + text + ")) gw_go = "
	if isPrivate {
		code = append(code, allocated+".false.")
	}
	code = append(code, allocated+fmt.Sprintf("gw_go .and. .not. gw_shared(%d)", number))
	if isTarget || p.outlivesCalls(d.root) || d.component != nil {
		code = append(code, allocated+"gw_go .and. .not. gw_called")
	}
	for _, input := range inputs {
		code = append(code, "if (gw_go) gw_go = "+isCurrent(input))
	}

	shape := ""
	if bounds != nil {
		shape = "(" + strings.Join(bounds, ",") + ")"
	}
	code = append(code, "if (gw_go) then")
	if isPrivate { // its copies take their shape from it, and it is not to change
		lent := fmt.Sprintf("gw_lent(%d)", number)
		code = append(code, "allocate("+text+shape+")", lent+" = .true.")
		r.after = append(r.after, "if ("+lent+") deallocate("+text+")", lent+" = .false.")
	} else {
		code = append(code, p.replaceStorage(s, d, shape)...)
	}
	if stops {
		code = append(code, "else", fmt.Sprintf("call gw_fail(%s, %s)", placeString(s.Pos), keptString(fault)))
	}
	return append(code, "end if", "end if")
}

func (p *parser) replaceStorage(s *syntax.Assign, d hostData, shape string) []string {
	name, text, declared := rootName(s.Target), syntax.Format(s.Target), 0
	if d.component == nil && p.isDeclared(d.root) {
		declared = 1
	}
	code := slices.Concat([]string{"call gw_finish()", "gw_v = 0"}, p.storeHere("gw_v(1:2,1)", p.storageWords(d), name),
		[]string{"if (gw_allocated(" + text + ")) deallocate(" + text + ")", "allocate(" + text + shape + ")"},
		p.storeHere("gw_v(1:2,2)", p.storageWords(d), name))
	if d.component != nil {
		cell := d.parent.word("[$address(@)+%d, %d_8]", d.offset, d.rank)
		code = append(code, p.storeHere("gw_v(3:4,2)", cell, name)...)
	}
	call := fmt.Sprintf("call gw_reallocated(gw_v, %d_8, %s, %s)", declared, keptString(text), placeString(s.Pos))
	return append(code, call)
}

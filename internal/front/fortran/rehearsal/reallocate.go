package rehearsal

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/splice"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// This is what one assignment in device code does about a target that it may have to allocate: its part in the
// region's rehearsal, and its test in the kernel.

// AllocateFor sees to it that the target of an assignment has the right shape, or else that the program stops.
func (rh *Rehearser) AllocateFor(s *syntax.Assign, target, given *sema.Value) {
	if given.Rank() != target.Rank() || target.Class || !rh.mayAllocate(s) {
		return
	}
	var wrong ir.Expr
	for d, dim := range rh.code.Extents(given) {
		if !ir.Equal(dim.Extent, target.Dims[d].Extent) {
			wrong = arith.Either(wrong, ir.Compare(ir.Ne, dim.Extent, target.Dims[d].Extent))
		}
	}
	if wrong == nil && target.Rank() > 0 || target.Exists == nil {
		return
	}
	cause := "the host cannot tell ahead of the region that it must be allocated, or to what shape"
	if rh.hostVars.InRoutine {
		cause = "a routine cannot allocate"
	} else if own := rh.current.reallocationFor(s); own != nil {
		const hindrance = "the region has used it before, or reads values that only the device has, or it is private"
		if rh.allocateAhead(own, s, target, given, wrongShape(s, hindrance)) {
			return
		} else if own.code != nil {
			cause = hindrance
		}
	}
	rh.code.When(arith.Either(ir.Compare(ir.Eq, target.Exists, ir.Number(0, target.Exists.Type())), wrong), func() {
		rh.code.StopBecause(wrongShape(s, cause))
	})
}

// reallocationFor gives nil unless the rehearsal, which may be nil, reaches an assignment.
func (r *Plan) reallocationFor(assignment *syntax.Assign) *reallocation {
	if r == nil {
		return nil
	}
	return r.reached[assignment]
}

func wrongShape(s *syntax.Assign, cause string) string {
	const cure = "give it the shape of the right side before the region"
	return fmt.Sprintf("this assignment would have to allocate '%s', but %s; %s", syntax.Format(s.Target), cause, cure)
}

// allocateAhead writes the host's code for one assignment, and reports whether the kernel needs no test.
func (rh *Rehearser) allocateAhead(own *reallocation, s *syntax.Assign, target, given *sema.Value, fault string) bool {
	r := rh.current
	own.code = nil // from an earlier lowering of the region
	d, ok := rh.resolver.VariableIn(s.Target)
	if !ok || target.Whole == nil {
		return false
	}
	if rh.hostVars.ByVar[ir.RootOf(target.Whole)] == nil && !rh.hostVars.Privatized[syntax.RootName(s.Target)] {
		return false
	}
	if d.Component != nil && rh.hostVars.VariableAt(target.Whole) == nil {
		return false // its subscripts change
	}
	host := &hostEvaluation{rehearser: rh, r: r}
	var bounds []string
	right := ".true."
	_, isSection := s.Value.(*syntax.Apply)
	for n, dim := range given.Dims {
		extent := host.integer(dim.Extent)
		lower := "1"
		if syntax.RootName(s.Value) != "" && !isSection {
			lower = host.integer(dim.Lower)
		}
		bounds = append(bounds, fmt.Sprintf("%s:%[1]s+%s-1", lower, extent))
		right = fmt.Sprintf("%s .and. gw_size(@,%d,8) == %s", right, n+1, extent)
	}
	if host.failed {
		return false
	}
	isSure := !own.chosen && host.inputs == nil
	inputs := slices.Concat(own.inputs, host.inputs)
	own.code = slices.Concat(host.code, rh.reallocationCode(s, d, bounds, right, inputs, isSure, fault))
	return isSure
}

// reallocationCode allocates a target with some bounds unless its shape is right. If it may not, and the kernel will
// not test the shape, it stops the program.
func (rh *Rehearser) reallocationCode(s *syntax.Assign, d hostvar.Data, bounds []string, right string, inputs []string,
	stops bool, fault string) []string {
	r := rh.current
	name := syntax.RootName(s.Target)
	text := syntax.Format(s.Target)
	number := r.numberOf(s.Target)
	code := slices.Concat([]string{"gw_go = .true."}, rh.hostVars.StoreHere("gw_go", d.Word(".not. (%s)", right), name))
	code = append(code, "if (gw_go) then", fmt.Sprintf("gw_go = .not. gw_used(%d)", number))

	// Only storage that exists can have been used under another name.
	isPrivate := rh.hostVars.Privatized[name]
	isTarget := d.Root.Has(syntax.Target|syntax.Pointer) || rh.Variables.IsAlias(name)
	allocated := "if (gw_allocated(" + text + ")) gw_go = "
	if isPrivate {
		code = append(code, allocated+".false.")
	}
	code = append(code, allocated+fmt.Sprintf("gw_go .and. .not. gw_shared(%d)", number))
	if isTarget || rh.Variables.OutlivesCalls(d.Root) || d.Component != nil {
		code = append(code, allocated+"gw_go .and. .not. gw_called")
	}
	for _, input := range inputs {
		code = append(code, "if (gw_go) gw_go = "+splice.IsCurrent(input))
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
		code = append(code, rh.replaceStorage(s, d, shape)...)
	}
	if stops {
		code = append(code, "else",
			fmt.Sprintf("call gw_fail(%s, %s)", splice.PlaceString(s.Pos), splice.KeptString(fault)))
	}
	return append(code, "end if", "end if")
}

func (rh *Rehearser) replaceStorage(s *syntax.Assign, d hostvar.Data, shape string) []string {
	name := syntax.RootName(s.Target)
	text := syntax.Format(s.Target)
	declared := 0
	if d.Component == nil && rh.Variables.IsDeclared(d.Root) {
		declared = 1
	}
	code := slices.Concat([]string{"call gw_finish()", "gw_v = 0"},
		rh.hostVars.StoreHere("gw_v(1:2,1)", rh.hostVars.StorageWords(d), name),
		[]string{"if (gw_allocated(" + text + ")) deallocate(" + text + ")", "allocate(" + text + shape + ")"},
		rh.hostVars.StoreHere("gw_v(1:2,2)", rh.hostVars.StorageWords(d), name))
	if d.Component != nil {
		cell := d.Parent.Word("[$address(@)+%d, %d_8]", d.Offset, d.Rank)
		code = append(code, rh.hostVars.StoreHere("gw_v(3:4,2)", cell, name)...)
	}
	call := fmt.Sprintf("call gw_reallocated(gw_v, %d_8, %s, %s)", declared, splice.KeptString(text),
		splice.PlaceString(s.Pos))
	return append(code, call)
}

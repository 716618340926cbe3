package fortran

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/syntax"
)

// gfortran copies an array to a temporary where a dummy needs its elements side by side, and for a contiguous dummy
// it does so even if they are. No clause has seen the temporary's address. So on separate memory the runtime lends
// the call its argument instead: the array itself if it has no gaps, and otherwise a copy that it knows about.
//
//	call smooth(a)      if (gw_may_be_apart() /= 0) then
//	                      gw_a0 => what gw_lend gives for a
//	                      call smooth(gw_a0)
//	                      call gw_take_back()
//	                    else
//	                      call smooth(a)
//	                    end if

// lendArguments gives the first branch above, for a statement that is given as tokens; or nil if it borrows nothing.
func (p *parser) lendArguments(b *bracket, s syntax.Stmt, calls []*hostCall, tokens []syntax.Token) (code []string) {
	assignment, _ := s.(*syntax.Assign)
	if assignment != nil && assignment.Pointer {
		return nil
	}
	var returns []string
	for _, call := range calls {
		for i, arg := range call.args {
			d, ok := p.copiedArgument(call, i)
			from := slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.Pos == arg.Value.Position() })
			if !ok || from < 0 {
				continue
			}
			written := 0
			if call.mayWrite(i) && (assignment == nil || !p.mayBeTarget(assignment.Target, arg.Value)) {
				written = 1
			}
			pointer, words := fmt.Sprint("gw_a", len(returns)), fmt.Sprint("gw_l", len(returns))
			shape := "(" + strings.Repeat(":,", d.rank-1) + ":)"
			spec, name := p.spellType(d.dataType, p.scope), keptString(syntax.Format(arg.Value))
			b.declarations = append(b.declarations, spec+", pointer, contiguous :: "+pointer+shape)
			code = append(code, p.arrayWords(b, words, d, rootName(arg.Value))...)
			code = append(code,
				fmt.Sprintf("%s(1) = gw_lend(%[1]s, %d_8, %s, %s)", words, written, name, placeString(s.Head().Pos)),
				fmt.Sprintf("call gw_c_f_pointer(gw_c_ptr(%s(1)), %s, %[1]s(4:%[3]d))", words, pointer, 3+d.rank))
			returns = append(returns, "call gw_take_back()")
			tokens = slices.Concat(tokens[:from], []syntax.Token{{Text: pointer}}, tokens[endOfArgument(tokens, from):])
		}
	}
	if returns == nil {
		return nil
	}
	if assignment != nil && p.passesTarget(assignment, calls) {
		// gfortran can no longer see that, and might have the function write straight into the target.
		start := assignment.Value.Position().Offset
		value := slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.Pos.Offset >= start })
		tokens = slices.Concat(tokens[:value], []syntax.Token{{Text: "("}}, tokens[value:], []syntax.Token{{Text: ")"}})
	}
	return slices.Concat([]string{"if (gw_may_be_apart() /= 0) then"}, code, []string{joinTokens(tokens)}, returns)
}

// copiedArgument describes an argument if gfortran may pass a copy of it to a procedure that may use the device.
func (p *parser) copiedArgument(call *hostCall, i int) (hostData, bool) {
	e := call.args[i].Value
	if !p.mayHaveGaps(e) {
		return hostData{}, false
	}
	d, ok := p.variableIn(e)
	if !ok || d.rank == 0 || d.class || d.length < 0 || !p.canSpell(d.dataType) {
		return d, false
	}
	p.narrow(call)
	part, isComponent := e.(*syntax.Component)
	ofEachElement := isComponent && d.component == nil && p.declaredRank(part) == 0
	takesGaps := func(c choice) bool {
		dummy := c.dummies[i]
		isScalar := dummy.Dims == nil && dummy.Attributes&syntax.AssumedRank == 0
		if isScalar || isDeferred(dummy) || dummy.Type != nil && dummy.Type.Class {
			return true
		}
		anyShape := isStrided(dummy) || dummy.Attributes&(syntax.AssumedRank|syntax.Contiguous) == syntax.AssumedRank
		return anyShape && (!ofEachElement || dummy.Attributes&syntax.Target != 0)
	}
	return d, !slices.ContainsFunc(call.choices, takesGaps) && p.mayUseDevice(call)
}

func (p *parser) declaredRank(e *syntax.Component) int {
	path := p.declaredType(e.X).derived.find(e.Name)
	return len(path[len(path)-1].Dims)
}

// mayHaveGaps is false for a scalar, for what is no variable, and for an array that is simply contiguous.
func (p *parser) mayHaveGaps(e syntax.Expr) bool {
	apply, isSection := e.(*syntax.Apply)
	if !isSection {
		d, ok := p.variableIn(e)
		return ok && d.rank > 0 && d.strided
	}
	ranges, gaps, ended := 0, false, false
	for _, arg := range apply.Args {
		r, isRange := arg.Value.(*syntax.Range)
		if isRange {
			ranges++
			gaps = gaps || ended || r.Step != nil
		}
		ended = ended || !isRange || r.Low != nil || r.High != nil
	}
	return ranges > 0 && (gaps || p.mayHaveGaps(apply.X))
}

// mayWrite reports whether the callee may change an argument.
func (call *hostCall) mayWrite(i int) bool {
	return call.choices == nil || slices.ContainsFunc(call.choices, func(c choice) bool { return !hasIntentIn(c.dummies[i]) })
}

// mayBeTarget is for an argument and the target of the assignment that it is in. A function may not change that
// target, and the argument's old values must not come back over its new ones.
func (p *parser) mayBeTarget(x, y syntax.Expr) bool {
	isAlias := func(e syntax.Expr) bool {
		root := p.lookup(rootName(e)).entity
		return root != nil && (root.Attributes&syntax.Pointer != 0 || p.associated[root] != nil)
	}
	if !isAlias(x) && !isAlias(y) && rootName(x) != rootName(y) {
		return false
	}
	target, ok := p.variableIn(x)
	given, _ := p.variableIn(y)
	return !ok || target.sameAs(given.dataType) && (target.rank > 0 || rootName(x) == rootName(y))
}

func (p *parser) passesTarget(s *syntax.Assign, calls []*hostCall) bool {
	return slices.ContainsFunc(calls, func(call *hostCall) bool {
		return slices.ContainsFunc(call.args, func(arg syntax.Arg) bool {
			return rootName(arg.Value) != "" && p.mayBeTarget(s.Target, arg.Value)
		})
	})
}

// arrayWords declares the words that describe an array to the runtime, and gives the statements that set them.
func (p *parser) arrayWords(b *bracket, words string, d hostData, name string) []string {
	declaration := fmt.Sprintf("integer(8) :: %s(%d)", words, 3+2*d.rank)
	if !slices.Contains(b.declarations, declaration) {
		b.declarations = append(b.declarations, declaration)
	}
	values := []string{"$address(@)", p.elementBytes(d), fmt.Sprint(d.rank, "_8")}
	for _, inquiry := range []string{"gw_size(@,%d,8)", "$stride(@,%d)"} {
		for n := 1; n <= d.rank; n++ {
			values = append(values, fmt.Sprintf(inquiry, n))
		}
	}
	return append([]string{words + " = 0"}, p.storeHere(words, d.word("[%s]", strings.Join(values, ", ")), name)...)
}

// expectResult lets the result of an array function reach the device copy of the variable that it is assigned to.
// Whether the function writes into that variable or into a temporary is gfortran's choice.
func (p *parser) expectResult(b *bracket, s syntax.Stmt) {
	assignment, ok := s.(*syntax.Assign)
	if !ok || assignment.Pointer {
		return
	}
	apply, ok := assignment.Value.(*syntax.Apply)
	if !ok {
		return
	}
	calls := p.hostCalls([]syntax.Expr{apply}, nil)
	if len(calls) == 0 || calls[0].callee != apply.X {
		return
	}
	call := calls[0]
	p.narrow(call)
	hasOtherResult := func(c choice) bool { return !hasPlainArrayResult(c.Unit) }
	if len(call.choices) == 0 || slices.ContainsFunc(call.choices, hasOtherResult) {
		return
	}
	d, ok := p.variableIn(assignment.Target)
	if !ok || d.rank == 0 || d.class || !p.mayUseDevice(call) || !p.returns(call, d.dataType) {
		return
	}
	// The first function to start under the expected name takes the result for its own.
	name := ""
	if len(call.choices) == 1 && call.choices[0].named {
		name = call.choices[0].Name
	}
	for _, inner := range calls[1:] {
		isNamesake := slices.ContainsFunc(inner.choices, func(c choice) bool { return c.Name == name })
		if isNamesake || name == "" && p.mayUseDevice(inner) {
			return
		}
	}
	words := p.arrayWords(b, "gw_y", d, rootName(assignment.Target))
	expect := fmt.Sprintf("call gw_expect_result(gw_y, %s, %s)", keptString(name), placeString(assignment.Pos))
	b.enclose(append(slices.Clip(words), expect), append(slices.Clip(words), "call gw_result_assigned(gw_y)"))
}

func hasPlainArrayResult(u *syntax.Unit) bool {
	return u.Result != nil && u.Result.Dims != nil && !isDeferred(u.Result)
}

func (p *parser) returns(call *hostCall, t dataType) (same bool) {
	p.attempt(func() {
		same = !slices.ContainsFunc(call.choices, func(c choice) bool { return !p.typeOf(c.Result).sameAs(t) })
	})
	return same && (t.derived == nil || !t.derived.ownsMemory())
}

// announceResult has an array function tell the runtime where its result is.
func (p *parser) announceResult(u *syntax.Unit) {
	own := p.signatureOf(u)
	if u.Body == nil || own.Pure || own.Elemental || u.HasEntry || !hasPlainArrayResult(own) || !p.leavesHost(u) {
		return
	}
	if d, ok := p.variableIn(&syntax.Name{Name: own.Result.Name}); ok {
		word := d.word("call gw_result_is($address(@), gw_size(@,kind=8)*%s, %s)",
			p.elementBytes(d), keptString(u.Name))
		call := p.spell(word, func(e *syntax.Entity) string { return e.Name })
		p.insert(u.Body[0].Head().Span.From, lines(inBlock(call)...))
	}
}

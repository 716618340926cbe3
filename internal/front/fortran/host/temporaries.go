package host

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/front/fortran/hostcall"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/splice"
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
func (br *brackets) lendArguments(b *bracket, s syntax.Stmt, calls []*hostcall.Call,
	tokens []syntax.Token) (code []string) {
	assignment, _ := s.(*syntax.Assign)
	if assignment != nil && assignment.Pointer {
		return nil
	}
	var returns []string
	for _, call := range calls {
		for i, arg := range call.Args {
			d, ok := br.copiedArgument(call, i)
			from := slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.Pos == arg.Value.Position() })
			if !ok || from < 0 {
				continue
			}
			written := 0
			if call.MayWrite(i) && (assignment == nil || !br.mayBeTarget(assignment.Target, arg.Value)) {
				written = 1
			}
			pointer := fmt.Sprint("gw_a", len(returns))
			words := fmt.Sprint("gw_l", len(returns))
			shape := "(" + strings.Repeat(":,", d.Rank-1) + ":)"
			spec := br.Types.SpellType(d.DataType, br.Names.Scope)
			name := splice.KeptString(syntax.Format(arg.Value))
			b.declarations = append(b.declarations, spec+", pointer, contiguous :: "+pointer+shape)
			code = append(code, br.arrayWords(b, words, d, syntax.RootName(arg.Value))...)
			code = append(code,
				fmt.Sprintf("%s(1) = gw_lend(%[1]s, %d_8, %s, %s)", words, written, name,
					splice.PlaceString(s.Head().Pos)),
				fmt.Sprintf("call gw_c_f_pointer(gw_c_ptr(%s(1)), %s, %[1]s(4:%[3]d))", words, pointer, 3+d.Rank))
			returns = append(returns, "call gw_take_back()")
			tokens = slices.Concat(tokens[:from], []syntax.Token{{Text: pointer}}, tokens[endOfArgument(tokens, from):])
		}
	}
	if returns == nil {
		return nil
	}
	if assignment != nil && br.passesTarget(assignment, calls) {
		// gfortran can no longer see that, and might have the function write straight into the target.
		start := assignment.Value.Position().Offset
		value := slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.Pos.Offset >= start })
		tokens = slices.Concat(tokens[:value], []syntax.Token{{Text: "("}}, tokens[value:], []syntax.Token{{Text: ")"}})
	}
	return slices.Concat([]string{"if (gw_may_be_apart() /= 0) then"}, code,
		[]string{splice.JoinTokens(tokens)}, returns)
}

// copiedArgument describes an argument if gfortran may pass a copy of it to a procedure that may use the device.
func (br *brackets) copiedArgument(call *hostcall.Call, i int) (hostvar.Data, bool) {
	e := call.Args[i].Value
	if !br.mayHaveGaps(e) {
		return hostvar.Data{}, false
	}
	d, ok := br.resolver.VariableIn(e)
	if !ok || d.Rank == 0 || d.Class || d.Length < 0 || !br.Types.CanSpell(d.DataType) {
		return d, false
	}
	br.resolver.Narrow(call)
	part, isComponent := e.(*syntax.Component)
	ofEachElement := isComponent && d.Component == nil && br.Types.DeclaredRank(part) == 0
	takesGaps := func(c hostcall.Choice) bool {
		dummy := c.Takers[i]
		isScalar := dummy.Dims == nil && !dummy.Has(syntax.AssumedRank)
		if isScalar || dummy.IsDeferred() || dummy.Type != nil && dummy.Type.Class {
			return true
		}
		anyShape := dummy.IsStrided() || dummy.Attributes&(syntax.AssumedRank|syntax.Contiguous) == syntax.AssumedRank
		return anyShape && (!ofEachElement || dummy.Has(syntax.Target))
	}
	return d, !slices.ContainsFunc(call.Choices, takesGaps) && br.resolver.MayUseDevice(call)
}

// mayHaveGaps is false for a scalar, for what is no variable, and for an array that is simply contiguous.
func (br *brackets) mayHaveGaps(e syntax.Expr) bool {
	apply, isSection := e.(*syntax.Apply)
	if !isSection {
		d, ok := br.resolver.VariableIn(e)
		return ok && d.Rank > 0 && d.Strided
	}
	ranges := 0
	gaps := false
	ended := false
	for _, arg := range apply.Args {
		r, isRange := arg.Value.(*syntax.Range)
		if isRange {
			ranges++
			gaps = gaps || ended || r.Step != nil
		}
		ended = ended || !isRange || r.Low != nil || r.High != nil
	}
	return ranges > 0 && (gaps || br.mayHaveGaps(apply.X))
}

// mayBeTarget is for an argument and the target of the assignment that it is in. A function may not change that
// target, and the argument's old values must not come back over its new ones.
func (br *brackets) mayBeTarget(x, y syntax.Expr) bool {
	isAlias := func(e syntax.Expr) bool {
		root := br.Names.Lookup(syntax.RootName(e)).Entity
		return root != nil && (root.Has(syntax.Pointer) || br.Names.Associated[root] != nil)
	}
	if !isAlias(x) && !isAlias(y) && syntax.RootName(x) != syntax.RootName(y) {
		return false
	}
	target, ok := br.resolver.VariableIn(x)
	given, _ := br.resolver.VariableIn(y)
	return !ok || target.SameAs(given.DataType) && (target.Rank > 0 || syntax.RootName(x) == syntax.RootName(y))
}

func (br *brackets) passesTarget(s *syntax.Assign, calls []*hostcall.Call) bool {
	return slices.ContainsFunc(calls, func(call *hostcall.Call) bool {
		return slices.ContainsFunc(call.Args, func(arg syntax.Arg) bool {
			return syntax.RootName(arg.Value) != "" && br.mayBeTarget(s.Target, arg.Value)
		})
	})
}

// arrayWords declares the words that describe an array to the runtime, and gives the statements that set them.
func (br *brackets) arrayWords(b *bracket, words string, d hostvar.Data, name string) []string {
	declaration := fmt.Sprintf("integer(8) :: %s(%d)", words, 3+2*d.Rank)
	if !slices.Contains(b.declarations, declaration) {
		b.declarations = append(b.declarations, declaration)
	}
	values := []string{"$address(@)", br.hostVars.ElementBytes(d), fmt.Sprint(d.Rank, "_8")}
	for _, inquiry := range []string{"gw_size(@,%d,8)", "$stride(@,%d)"} {
		for n := 1; n <= d.Rank; n++ {
			values = append(values, fmt.Sprintf(inquiry, n))
		}
	}
	return append([]string{words + " = 0"},
		br.hostVars.StoreHere(words, d.Word("[%s]", strings.Join(values, ", ")), name)...)
}

// expectResult lets the result of an array function reach the device copy of the variable that it is assigned to.
// Whether the function writes into that variable or into a temporary is gfortran's choice.
func (br *brackets) expectResult(b *bracket, s syntax.Stmt) {
	assignment, ok := s.(*syntax.Assign)
	if !ok || assignment.Pointer {
		return
	}
	apply, ok := assignment.Value.(*syntax.Apply)
	if !ok {
		return
	}
	calls := br.resolver.Calls([]syntax.Expr{apply}, nil)
	if len(calls) == 0 || calls[0].Callee != apply.X {
		return
	}
	call := calls[0]
	br.resolver.Narrow(call)
	hasOtherResult := func(c hostcall.Choice) bool { return !hasPlainArrayResult(c.Unit) }
	if len(call.Choices) == 0 || slices.ContainsFunc(call.Choices, hasOtherResult) {
		return
	}
	d, ok := br.resolver.VariableIn(assignment.Target)
	if !ok || d.Rank == 0 || d.Class || !br.resolver.MayUseDevice(call) || !br.returns(call, d.DataType) {
		return
	}
	// The first function to start under the expected name takes the result for its own.
	name := ""
	if len(call.Choices) == 1 && call.Choices[0].Named {
		name = call.Choices[0].Name
	}
	for _, inner := range calls[1:] {
		isNamesake := slices.ContainsFunc(inner.Choices, func(c hostcall.Choice) bool { return c.Name == name })
		if isNamesake || name == "" && br.resolver.MayUseDevice(inner) {
			return
		}
	}
	words := br.arrayWords(b, "gw_y", d, syntax.RootName(assignment.Target))
	expect := fmt.Sprintf("call gw_expect_result(gw_y, %s, %s)", splice.KeptString(name),
		splice.PlaceString(assignment.Pos))
	b.enclose(append(slices.Clip(words), expect), append(slices.Clip(words), "call gw_result_assigned(gw_y)"))
}

func hasPlainArrayResult(u *syntax.Unit) bool {
	return u.Result != nil && u.Result.Dims != nil && !u.Result.IsDeferred()
}

func (br *brackets) returns(call *hostcall.Call, t sema.DataType) (same bool) {
	br.Attempt(func() {
		same = !slices.ContainsFunc(call.Choices, func(c hostcall.Choice) bool {
			return !br.Types.TypeOf(c.Result).SameAs(t)
		})
	})
	return same && (t.Derived == nil || !t.Derived.OwnsMemory())
}

// announceResult has an array function tell the runtime where its result is.
func (br *brackets) announceResult(u *syntax.Unit) {
	own := br.Names.SignatureOf(u)
	mayCallRuntime := u.Body != nil && (!own.Pure || br.Side.PureDevice) && !own.Elemental
	if !mayCallRuntime || u.HasEntry || !hasPlainArrayResult(own) || !br.resolver.LeavesHost(u) {
		return
	}
	if d, ok := br.resolver.VariableIn(&syntax.Name{Name: own.Result.Name}); ok {
		word := d.Word("call gw_result_is($address(@), gw_size(@,kind=8)*%s, %s)",
			br.hostVars.ElementBytes(d), splice.KeptString(u.Name))
		call := br.hostVars.Spell(word, func(e *syntax.Entity) string { return e.Name })
		br.editor.Insert(u.Body[0].Head().Span.From, splice.Lines(splice.InBlock(call)...))
	}
}

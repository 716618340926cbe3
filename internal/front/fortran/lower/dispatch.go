package lower

import (
	"slices"

	"gangway/internal/front/family"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/sidefile"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// No device code calls through an address. A call that chooses its procedure at run time tests for each that its file
// knows, so those can be inlined. It then asks the members that other files have enrolled in the family (package family):
//
//	a = s%area()    becomes    if      (type of s == circle)     a = circle_area(s)
//	                           else if (type of s == square)     a = square_area(s)
//	                           else if (!family(type of s, s, &a))  stop

// dispatch makes one call of the member of a family that its key chooses.
func (ca *calls) dispatch(c *sema.Callee, values []*sema.Value, isFunction bool) (result *sema.Value) {
	if isFunction {
		result = ca.resultTemporary(c.Signature, values, ca.resultType(c))
		result.IsVariable = true // until each member's call has assigned it
	}
	key := ca.code.Hold(c.Family.Key)
	if at := c.Family.Object; at >= 0 { // its type is then read once
		values = slices.Clone(values)
		object := *values[at]
		object.Dynamic = key
		values[at] = &object
	}
	var isMissing ir.Expr
	asking := ir.NewBlock()
	members := c.Family.Members
	if c.Family.Symbol != "" {
		ca.Attempt(func() { // which fails if the arguments cannot pass between files
			asking = ca.code.Capture(func() { isMissing = ir.Apply(ir.Not, ca.askFamily(c, key, values, result)) })
		})
	}
	// A team waits around each call, and PoCL takes minutes over many such branches. These are all enrolled anyway.
	if levels := c.Family.Routine.Levels.Default; isMissing != nil && levels != 0 && levels&ir.Gang == 0 {
		members = nil
	}
	ca.code.Into(ca.code.Block, func() {
		for _, member := range members {
			ca.code.Otherwise(family.IsAmong(key, member.Keys), func() {
				ca.keep(result, ca.callOnce(member.Callee, ca.argumentsOf(member, c.Family, values), isFunction))
			})
		}
		ca.code.Block.Add(asking.Stmts...)
		ca.code.When(isMissing, func() {
			ca.code.StopBecause("the procedure that '" + c.Entity.Name + "' stands for here has no device version; " +
				"give it a 'routine' directive, and compile its file with gangfc")
		})
	})
	if result != nil {
		result.IsVariable = false
	}
	return result
}

// argumentsOf gives a member the object as the type that it declares for that.
func (ca *calls) argumentsOf(member sema.Member, among *sema.Family, values []*sema.Value) []*sema.Value {
	if among.Object < 0 {
		return values
	}
	values = slices.Clone(values)
	dummy := ca.Types.TypeOf(member.Signature.Dummies[among.Object])
	values[among.Object] = ca.code.Viewed(values[among.Object], dummy.Derived, true)
	return values
}

// keep moves what one member has returned into the result of the whole call. For a subroutine both are nil.
func (ca *calls) keep(result, returned *sema.Value) {
	if result != nil {
		ca.code.Each(result.Dims, func(index []ir.Expr) { ca.code.Set(result.At(index), returned.At(index)) })
	}
}

// askFamily calls the member in another file that has a key, and tests that there is one.
func (ca *calls) askFamily(c *sema.Callee, key ir.Expr, values []*sema.Value, result *sema.Value) ir.Expr {
	ca.requireNoOwnPointers(c)
	s := &passer{calls: ca, after: ir.NewBlock(), args: []ir.Expr{key}}
	var returned *sema.Value
	if result != nil {
		returned = s.passResult(c, values, result.DataType)
	}
	s.passExternally(c, values)
	if result != nil && returned == nil { // its own variable, so that the other members' stays in a register
		returned = ca.code.Temporary("returned", result.DataType, nil)
		s.args = append(s.args, ir.Cast(sema.AddressOf(returned), sema.VoidPointer))
		s.noteReach(returned, &syntax.Entity{})
		s.defines = append(s.defines, returned.Expr())
	}
	call := &ir.Call{Origin: ca.Origin(), Result: ir.NewTemp("found", ir.Int), Func: ca.routines.familyFunc(c, s.args)}
	call.Args = s.args
	call.Reaches = s.reaches
	call.Defines = s.defines
	ca.code.Block.Add(call)
	ca.code.Block.Add(s.after.Stmts...)
	ca.keep(result, returned)
	return ir.Use(call.Result)
}

func (ro *routines) familyFunc(c *sema.Callee, args []ir.Expr) *ir.Func {
	symbol := c.Family.Symbol
	if ro.linkedFuncs[symbol] == nil {
		f := family.Func(c.Entity.Name, symbol, c.Family.Routine, args)
		f.Pos = ro.Pos
		f.Pure = c.Signature != nil && c.Signature.Pure
		ro.linkedFuncs[symbol] = f
	}
	return ro.linkedFuncs[symbol]
}

// withMember adds a key to a procedure among some members, and the procedure too if it is new.
func withMember(members []sema.Member, c *sema.Callee, key ir.Expr) []sema.Member {
	at := slices.IndexFunc(members, func(m sema.Member) bool { return m.Symbol == c.Symbol })
	if at < 0 {
		return append(members, sema.Member{Callee: c, Keys: []ir.Expr{key}})
	}
	members[at].Keys = append(members[at].Keys, key)
	return members
}

// needDeviceVersion refuses a procedure unless devices have a version of their own.
func (ro *routines) needDeviceVersion(c *sema.Callee) {
	if c.Body == nil && ro.Side.Routines[c.Symbol] == nil {
		ro.Refuse("this call of '%s', which is in another file and has no 'routine' directive,", c.Entity.Name)
	} else if c.Body != nil && ro.lowerRoutine(c.Body).failed != nil {
		panic(ro.lowerRoutine(c.Body).failed)
	}
}

// routineOrSeq gives a routine directive, which may be nil, without its bind clauses.
func routineOrSeq(info *sidefile.Routine) *ir.Routine {
	if info == nil {
		return &ir.Routine{}
	}
	return info.ToIR()
}

// bindingFamily names the procedures that a type and its relatives bind to a name.
func bindingFamily(d *sema.Derived, name string, routine *ir.Routine) string {
	return family.Symbol(d.Introducer(name).FullName()+"%"+name, routine)
}

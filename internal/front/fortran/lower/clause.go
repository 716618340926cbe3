package lower

import (
	"slices"
	"strings"

	"gangway/internal/directive"
	"gangway/internal/front/acc"
	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/hoist"
	"gangway/internal/front/fortran/hostcall"
	"gangway/internal/front/fortran/hostvar"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// clauses parses directives, and reads the arguments of their clauses.
type clauses struct {
	*sema.Source
	code     *build.Builder
	hostVars *hostvar.Table
	hoister  *hoist.Hoister
	exprs    *expressions
	locals   *locals
	routines *routines
}

// arguments implements acc.Arguments for one directive's tokens.
type arguments struct {
	*clauses
	tokens []syntax.Token
	kind   directive.Kind
}

// read runs a rule on an argument, and reports whether it succeeded. gfortran never sees a directive, so
// every fault in one is ours to explain.
func (a *arguments) read(arg directive.Argument, rule func(syntax.Expr)) bool {
	failed := a.Attempt(func() {
		a.At(arg.Pos)
		e, ok := syntax.ParseExpr(a.tokens[arg.From:arg.To])
		if !ok {
			a.Fail("this argument is not an expression")
		}
		rule(e)
	})
	if failed != nil {
		a.Log.Errorf(failed.Pos, "%s", failed.Message)
	}
	return failed == nil
}

func (a *arguments) HostInteger(arg directive.Argument) (text ir.HostExpr, constant *ir.IntConst) {
	a.read(arg, func(e syntax.Expr) {
		constant = a.hostVars.Constant(e, syntax.Integer)
		text = hostvar.SpellOnHost(e, constant)
	})
	return text, constant
}

func (a *arguments) HostCondition(arg directive.Argument) (text ir.HostExpr) {
	a.read(arg, func(e syntax.Expr) {
		for _, object := range hostcall.New(a.Source, a.hostVars).ObjectsForAPI([]syntax.Expr{e}, nil) {
			object.Value = &syntax.Apply{X: &syntax.Name{Name: hostcall.StorageOf}, Args: []syntax.Arg{{Value: object.Value}}}
		}
		text = a.hostVars.Condition(e)
	})
	return text
}

func (a *arguments) Integer(arg directive.Argument) (n ir.Expr) {
	a.read(arg, func(e syntax.Expr) { n = a.code.AsIndex(a.code.Need(a.exprs.scalarOf(e), syntax.Integer)) })
	return n
}

func (a *arguments) Bound(arg directive.Argument) *ir.Func {
	name, isString := strings.CutPrefix(strings.TrimSuffix(arg.Text, `"`), `"`)
	e := a.Names.Lookup(strings.ToLower(name)).Entity
	if e == nil && isString && a.Procedures.Externals[strings.ToLower(name)] == nil {
		return &ir.Func{Name: name, Symbol: name}
	} else if e == nil {
		e = &syntax.Entity{Name: strings.ToLower(name), Owner: sema.ProcedureOf(a.Names.Scope)}
	}
	c := a.Procedures.CalleeOf(e)
	a.routines.bindings[c.Symbol] = c
	return &ir.Func{Name: e.Name, Symbol: c.Symbol}
}

func (a *arguments) Datum(arg directive.Argument) (d *ir.Datum) {
	a.read(arg, func(e syntax.Expr) {
		clause := arg.From
		for depth := 0; depth >= 0; clause-- {
			switch a.tokens[clause-1].Text {
			case ")":
				depth++
			case "(":
				depth--
			}
		}
		if a.tokens[clause-1].Text == "private" && a.isOwnPointer(syntax.PointerName(e)) {
			return // each iteration has its own
		}
		isReduction := a.tokens[clause-1].Text == "reduction"
		if op := a.tokens[clause+1].Text; isReduction && !reducible(op, a.exprs.evaluate(e).Base) {
			a.Fail("the '%s' reduction cannot apply to '%s', which has the wrong type", op, syntax.Format(e))
		}
		d = a.datum(e, isReduction)
		d.Pos = arg.Pos
		d.Text = syntax.Format(e)
	})
	return d
}

// isOwnPointer reports whether a name, which may be "", is that of a pointer that device code points for itself.
func (cl *clauses) isOwnPointer(name string) bool {
	if name == "" {
		return false
	}
	return cl.routines.current == nil && cl.hostVars.Repointed[name] || cl.exprs.name(name).Repointable
}

// reducible tells logicals and strings from integers, as the IR's types cannot.
func reducible(op string, base syntax.Base) bool {
	return base != syntax.Character && strings.HasPrefix(op, ".") == (base == syntax.Logical)
}

// datum describes what a private, firstprivate or reduction clause names. Where it can, it takes all of an
// array; otherwise all but its last dimension.
func (cl *clauses) datum(e syntax.Expr, isReduction bool) *ir.Datum {
	whole := e
	subscripts := []syntax.Arg(nil)
	if apply, ok := e.(*syntax.Apply); ok && slices.ContainsFunc(apply.Args, isRange) {
		whole = apply.X
		subscripts = apply.Args
	}
	v := cl.dense(whole, isReduction)
	if !v.IsVariable || subscripts != nil && len(subscripts) != v.Rank() {
		cl.Fail("expected a variable, an array section or a component")
	} else if _, isPart := v.First().(*ir.Part); isPart {
		cl.Refuse("making copies of '%s', a part of a complex number,", syntax.Format(e))
	}
	cl.locals.copied.Add(ir.RootOf(v.First()))
	if v.Rank() == 0 {
		return &ir.Datum{Place: v.Expr()}
	}
	last := v.Dims[v.Rank()-1]
	if v.Whole != nil && last.Extent != nil && (subscripts == nil || !isReduction) {
		return &ir.Datum{Place: v.Whole}
	} else if !ir.IsConst(sema.Contiguous(v), 1) {
		cl.Refuse("making copies of '%s', whose elements may lie apart,", syntax.Format(e))
	}
	var count ir.Expr
	array := v.First()
	offset := arith.Zero
	for range v.Rank() {
		element, ok := array.(*ir.Index)
		if !ok {
			cl.Refuse("making copies of '%s'", syntax.Format(e))
		}
		array = element.X
	}
	if subscripts == nil {
		count = cl.code.ExtentOf(last)
	} else if r, ok := subscripts[v.Rank()-1].Value.(*syntax.Range); ok {
		offset, _, count = cl.exprs.rangeIn(last, &syntax.Range{Low: r.Low, High: r.High})
	} else {
		offset = arith.Minus(cl.exprs.index(subscripts[v.Rank()-1].Value), last.Lower)
		count = arith.One
	}
	if v.Present != nil {
		count = ir.Choose(v.Exists, count, arith.Zero)
	}
	return &ir.Datum{Place: &ir.Index{X: array, I: offset}, Count: count}
}

// dense gives an array in the form of which copies can be made, and has the construct use that form.
func (cl *clauses) dense(e syntax.Expr, keepsValue bool) *sema.Value {
	v := cl.exprs.expr(e)
	name, isName := e.(*syntax.Name)
	if isName && !keepsValue && v.IsVariable && cl.Names.Lookup(name.Name).IsAlias {
		return cl.partFromSelector(name.Name, v)
	}
	if isName && v.Rank() == 0 && v.Present != nil && cl.routines.current != nil {
		return cl.locals.spareInRoutine(name, v)
	}
	isDense := ir.IsConst(sema.Contiguous(v), 1) && (v.Whole == nil || ir.VarOf(v.Whole) != nil)
	if v.Rank() == 0 || !isName || !v.IsVariable || isDense {
		return v
	}
	entity := cl.Names.Lookup(name.Name).Entity
	isHosts := entity != nil && cl.routines.current == nil && !cl.locals.isLocal(entity)
	if isHosts && !v.Repointable {
		h := cl.hostVars.Variable(entity, hostvar.DenseForm)
		hostvar.NoteOptional(h, entity)
		v = h.Value
	} else if !keepsValue {
		original := v
		v = cl.exprs.snapshot(name.Name)
		v.Exists = original.Exists
		v.Present = original.Present
	}
	cl.Names.Scope.Bound[name.Name] = sema.Meaning{Value: v}
	return v
}

// partFromSelector gives a private associate name a variable of its own, so that its selector stays shared.
func (cl *clauses) partFromSelector(name string, alias *sema.Value) *sema.Value {
	own := cl.code.Temporary(name, alias.DataType, cl.code.Extents(alias))
	for d := range own.Dims {
		own.Dims[d].Lower = alias.Dims[d].Lower
	}
	if own.Rank() == 0 { // in case the loop only reads it
		cl.code.Assign(own, alias, nil)
	}
	cl.Names.Scope.Bound[name] = sema.Meaning{Value: own}
	return own
}

func (a *arguments) Window(arg directive.Argument) (w *ir.Window) {
	if !a.routines.onDevice() {
		return nil
	}
	a.read(arg, func(e syntax.Expr) {
		var v *sema.Value
		effects := a.code.Capture(func() { v = a.exprs.expr(e) })
		w = &ir.Window{Pos: arg.Pos, Text: syntax.Format(e)}
		if effects.Stmts != nil || !v.IsVariable {
			return
		}
		lengths := make([]int64, v.Rank())
		apply, isSection := e.(*syntax.Apply)
		if isSection {
			lengths = make([]int64, len(apply.Args))
		}
		for d, own := 0, v.Dims; d < len(lengths); d++ {
			lengths[d] = 1
			if !isSection || syntax.IsSubstring(apply.Args[d:d+1]) {
				if len(own) == 0 {
					return
				}
				lengths[d] = constantDifference(own[0].Extent)
				own = own[1:]
			}
		}
		slices.Reverse(lengths)
		if len(lengths) > 0 && slices.Min(lengths) > 0 {
			w.First = v.First()
			w.Lengths = lengths
		}
	})
	return w
}

// constantDifference gives an extent such as that of i-1:i+1, in which the variables cancel; or 0.
func constantDifference(extent ir.Expr) int64 {
	var total int64
	weights := map[*ir.Var]int64{}
	var add func(e ir.Expr, sign int64) bool
	add = func(e ir.Expr, sign int64) bool {
		e = ir.Unconverted(e)
		if n, fixed := ir.ConstOf(e); fixed {
			total += sign * n
			return true
		} else if v := ir.VarOf(e); v != nil {
			weights[v] += sign
			return true
		}
		b, ok := e.(*ir.Binary)
		switch {
		case ok && b.Op == ir.Max && ir.IsConst(b.Y, 0):
			return add(b.X, sign)
		case ok && b.Op <= ir.Sub:
			return add(b.X, sign) && add(b.Y, sign*(1-2*int64(b.Op)))
		}
		return false
	}
	if extent == nil || !add(extent, 1) {
		return 0
	}
	for _, weight := range weights {
		if weight != 0 {
			return 0
		}
	}
	return total
}

// Item reads an argument of a data clause.
func (a *arguments) Item(arg directive.Argument, action ir.Action) (item *ir.Item) {
	a.read(arg, func(e syntax.Expr) {
		if a.namesProcedurePointer(e) {
			a.Log.Remarkf(arg.Pos, "'%s' needs no clause: regions call what the host has chosen", syntax.Format(e))
			return
		}
		if a.kind == directive.Data || a.kind == directive.Declare || a.kind.Construct() != "" {
			action = a.hostVars.StructuredAction(e, action)
		}
		item = a.hostVars.Item(e, action)
		if item != nil {
			a.hoister.NoteDeepCopy(a.kind, e, item)
		}
	})
	return item
}

func (cl *clauses) namesProcedurePointer(e syntax.Expr) bool {
	name, isName := e.(*syntax.Name)
	if !isName {
		return false
	}
	entity := cl.Names.Lookup(name.Name).Entity
	return entity != nil && entity.IsProcedure() && entity.Has(syntax.Pointer)
}

func (a *arguments) Subject(item *ir.Item) acc.Subject { return a.hostVars.Subjects[item].Subject }

package fortran

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/directive"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// arguments implements acc.Arguments for one directive's tokens.
type arguments struct {
	*parser
	tokens []syntax.Token
	kind   directive.Kind
}

// read runs a rule on an argument, and reports whether it succeeded. gfortran never sees a directive, so
// every fault in one is ours to explain.
func (a *arguments) read(arg directive.Argument, rule func(syntax.Expr)) bool {
	failed := a.attempt(func() {
		a.at(arg.Pos)
		e, ok := syntax.ParseExpr(a.tokens[arg.From:arg.To])
		if !ok {
			a.fail("this argument is not an expression")
		}
		rule(e)
	})
	if failed != nil {
		a.log.Errorf(failed.pos, "%s", failed.message)
	}
	return failed == nil
}

// hostExpression checks an expression that host code will evaluate, as far as device code could have it.
func (p *parser) hostExpression(e syntax.Expr, base syntax.Base) ir.HostExpr {
	return spellOnHost(e, p.hostConstant(e, base))
}

func spellOnHost(e syntax.Expr, constant *ir.IntConst) ir.HostExpr {
	if constant != nil && constant.Value == int64(int32(constant.Value)) {
		return ir.HostExpr(fmt.Sprint(constant.Value))
	}
	return ir.HostExpr("gw_value(" + syntax.Format(e) + ")")
}

// hostConstant does the checking for hostExpression, and gives the value if that is a constant.
func (p *parser) hostConstant(e syntax.Expr, base syntax.Base) *ir.IntConst {
	calls := false
	syntax.Walk(e, func(e syntax.Expr) bool {
		if apply, ok := e.(*syntax.Apply); ok {
			name, isName := apply.X.(*syntax.Name)
			if isName && !p.isData(p.lookup(name.Name), apply.Args) {
				_, isIntrinsic := intrinsics[name.Name]
				calls = calls || !isIntrinsic || p.lookup(name.Name).exists()
			}
		}
		return true
	})
	var v *value
	if !calls {
		if failed := p.attempt(func() { v = p.aside(func() *value { p.region = nil; return p.scalarOf(e) }) }); failed != nil && !failed.unsupported {
			panic(failed)
		}
	}
	switch {
	case v == nil:
		return nil
	case v.base != base && base == syntax.Logical:
		p.fail("'%s' must be a logical", syntax.Format(e))
	case v.base != base:
		p.fail("'%s' must be an integer", syntax.Format(e))
	}
	constant, _ := ir.Cast(v.expr(), ir.Long).(*ir.IntConst)
	return constant
}

func (a *arguments) HostInteger(arg directive.Argument) (text ir.HostExpr, constant *ir.IntConst) {
	a.read(arg, func(e syntax.Expr) {
		constant = a.hostConstant(e, syntax.Integer)
		text = spellOnHost(e, constant)
	})
	return text, constant
}

func (a *arguments) HostCondition(arg directive.Argument) (text ir.HostExpr) {
	a.read(arg, func(e syntax.Expr) { text = a.hostExpression(e, syntax.Logical) })
	return text
}

func (a *arguments) Integer(arg directive.Argument) (n ir.Expr) {
	a.read(arg, func(e syntax.Expr) { n = a.asIndex(a.need(a.scalarOf(e), syntax.Integer)) })
	return n
}

func (a *arguments) Bound(arg directive.Argument) *ir.Func {
	name, isString := strings.CutPrefix(strings.TrimSuffix(arg.Text, `"`), `"`)
	e := a.lookup(strings.ToLower(name)).entity
	if e == nil && isString && a.externals[strings.ToLower(name)] == nil {
		return &ir.Func{Name: name, Symbol: name}
	} else if e == nil {
		e = &syntax.Entity{Name: strings.ToLower(name), Owner: procedureOf(a.scope)}
	}
	c := a.calleeOf(e)
	a.bindings[c.symbol] = c
	return &ir.Func{Name: e.Name, Symbol: c.symbol}
}

func (a *arguments) Datum(arg directive.Argument) (d *ir.Datum) {
	a.read(arg, func(e syntax.Expr) {
		clause := arg.From
		for depth := 0; depth >= 0; clause-- {
			depth += map[string]int{")": 1, "(": -1}[a.tokens[clause-1].Text]
		}
		if name := pointerName(e); a.tokens[clause-1].Text == "private" && name != "" && (a.routine == nil && a.repointed[name] || a.name(name).repointable) {
			return // each iteration has its own
		}
		isReduction := a.tokens[clause-1].Text == "reduction"
		if op := a.tokens[clause+1].Text; isReduction && !reducible(op, a.aside(func() *value { return a.expr(e) }).base) {
			a.fail("the '%s' reduction cannot apply to '%s', which has the wrong type", op, syntax.Format(e))
		}
		d = a.datum(e, isReduction)
		d.Pos, d.Text = arg.Pos, syntax.Format(e)
	})
	return d
}

// reducible tells logicals and strings from integers, as the IR's types cannot.
func reducible(op string, base syntax.Base) bool {
	return base != syntax.Character && strings.HasPrefix(op, ".") == (base == syntax.Logical)
}

// datum describes what a private, firstprivate or reduction clause names. Where it can, it takes all of an
// array; otherwise all but its last dimension.
func (p *parser) datum(e syntax.Expr, isReduction bool) *ir.Datum {
	whole, subscripts := e, []syntax.Arg(nil)
	if apply, ok := e.(*syntax.Apply); ok && slices.ContainsFunc(apply.Args, func(arg syntax.Arg) bool { _, ok := arg.Value.(*syntax.Range); return ok }) {
		whole, subscripts = apply.X, apply.Args
	}
	v := p.dense(whole, isReduction)
	if !v.isVariable || subscripts != nil && len(subscripts) != v.rank() {
		p.fail("expected a variable, an array section or a component")
	} else if _, isPart := v.first().(*ir.Part); isPart {
		p.refuse("making copies of '%s', a part of a complex number,", syntax.Format(e))
	}
	p.copied.Add(ir.RootOf(v.first()))
	if v.rank() == 0 {
		return &ir.Datum{Place: v.expr()}
	}
	last := v.dims[v.rank()-1]
	if v.whole != nil && last.extent != nil && (subscripts == nil || !isReduction) {
		return &ir.Datum{Place: v.whole}
	} else if !ir.IsConst(contiguous(v), 1) {
		p.refuse("making copies of '%s', whose elements may lie apart,", syntax.Format(e))
	}
	var count ir.Expr
	array, offset := v.first(), zero
	for range v.rank() {
		element, ok := array.(*ir.Index)
		if !ok {
			p.refuse("making copies of '%s'", syntax.Format(e))
		}
		array = element.X
	}
	if subscripts == nil {
		count = p.extentOf(last)
	} else if r, ok := subscripts[v.rank()-1].Value.(*syntax.Range); ok {
		offset, _, count = p.rangeIn(last, &syntax.Range{Low: r.Low, High: r.High})
	} else {
		offset, count = minus(p.index(subscripts[v.rank()-1].Value), last.lower), one
	}
	if v.present != nil {
		count = ir.Choose(v.exists, count, zero)
	}
	return &ir.Datum{Place: &ir.Index{X: array, I: offset}, Count: count}
}

// dense gives an array in the form of which copies can be made, and has the construct use that form.
func (p *parser) dense(e syntax.Expr, keepsValue bool) *value {
	v := p.expr(e)
	name, isName := e.(*syntax.Name)
	if isName && !keepsValue && v.isVariable && p.lookup(name.Name).isAlias {
		return p.partFromSelector(name.Name, v)
	}
	if isName && v.rank() == 0 && v.present != nil && p.routine != nil {
		return p.spareInRoutine(name, v)
	}
	if v.rank() == 0 || !isName || !v.isVariable || ir.IsConst(contiguous(v), 1) && (v.whole == nil || ir.VarOf(v.whole) != nil) {
		return v
	}
	if entity := p.lookup(name.Name).entity; entity != nil && !v.repointable && p.routine == nil && p.frameOf(entity) == nil {
		h := p.hostVariable(entity, denseForm)
		noteOptional(h, entity)
		v = h.value
	} else if !keepsValue {
		original := v
		v = p.snapshot(name.Name)
		v.exists = original.exists
		v.present = original.present
	}
	p.scope.bound[name.Name] = meaning{value: v}
	return v
}

// partFromSelector gives a private associate name a variable of its own, so that its selector stays shared.
func (p *parser) partFromSelector(name string, alias *value) *value {
	own := p.temporary(name, alias.dataType, p.extents(alias))
	for d := range own.dims {
		own.dims[d].lower = alias.dims[d].lower
	}
	if own.rank() == 0 { // in case the loop only reads it
		p.assign(own, alias, nil)
	}
	p.scope.bound[name] = meaning{value: own}
	return own
}

func (a *arguments) Window(arg directive.Argument) (w *ir.Window) {
	if !a.onDevice() {
		return nil
	}
	a.read(arg, func(e syntax.Expr) {
		var v *value
		effects := a.capture(func() { v = a.expr(e) })
		w = &ir.Window{Pos: arg.Pos, Text: syntax.Format(e)}
		if effects.Stmts != nil || !v.isVariable {
			return
		}
		lengths := make([]int64, v.rank())
		apply, isSection := e.(*syntax.Apply)
		if isSection {
			lengths = make([]int64, len(apply.Args))
		}
		for d, own := 0, v.dims; d < len(lengths); d++ {
			if lengths[d] = 1; !isSection || isSubstring(apply.Args[d:d+1]) {
				if len(own) == 0 {
					return
				}
				lengths[d], own = constantDifference(own[0].extent), own[1:]
			}
		}
		slices.Reverse(lengths)
		if len(lengths) > 0 && slices.Min(lengths) > 0 {
			w.First = v.first()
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

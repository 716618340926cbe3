package ir

import (
	"strconv"
	"strings"
)

// Precedence gives C's binding strength for a binary operator; higher binds tighter.
func (op Op) Precedence() int {
	return [...]int{Add: 9, Sub: 9, Mul: 10, Div: 10, Rem: 10, Shl: 8, Shr: 8, BitAnd: 5, BitOr: 3, BitXor: 4,
		Min: 12, Max: 12, Eq: 6, Ne: 6, Lt: 7, Le: 7, Gt: 7, Ge: 7, And: 2, Or: 1, Neg: 11, Not: 11, BitNot: 11}[op]
}

// Format spells an expression for messages, leaving out conversions.
func Format(e Expr) string { return format(e, 0) }

func format(e Expr, context int) string {
	const prefix, postfix = 11, 12
	wrap := func(precedence int, text string) string {
		if precedence < context {
			return "(" + text + ")"
		}
		return text
	}
	switch e := e.(type) {
	case *IntConst:
		return strconv.FormatInt(e.Value, 10)
	case *RealConst:
		return e.Digits
	case *Ref:
		return e.Var.Name
	case *Index:
		if text := formatListed(e); text != "" {
			return text
		} else if v := VarOf(e.X); v != nil && v.IsMember {
			return v.Name
		}
		return format(e.X, postfix) + "[" + Format(e.I) + "]"
	case *Member:
		whole, selector := e.Selection()
		// The text of a member that has no name already ends in a selector.
		return strings.TrimSuffix(format(whole, postfix), selector) + selector + e.Field.Name
	case *Part:
		if e.Imag {
			return "cimag(" + Format(e.X) + ")"
		}
		return "creal(" + Format(e.X) + ")"
	case *AddressOf:
		return wrap(prefix, "&"+format(e.X, prefix))
	case *Unary:
		return wrap(prefix, e.Op.String()+format(e.X, postfix))
	case *Binary:
		if e.Op == Min || e.Op == Max {
			return e.Op.String() + formatList([]Expr{e.X, e.Y})
		}
		p := e.Op.Precedence()
		return wrap(p, format(e.X, p)+" "+e.Op.String()+" "+format(e.Y, p+1))
	case *Convert:
		return format(e.X, context)
	case *Select:
		return wrap(0, format(e.Cond, 1)+" ? "+Format(e.Then)+" : "+Format(e.Else))
	case *FuncAddress:
		return wrap(prefix, "&"+e.Func.Name)
	case *Intrinsic:
		return ScalarName(e.ID, GenericType(e.ID, e.T, e.Args)) + formatList(e.Args)
	}
	return `"..."`
}

// formatListed spells an element of an array whose notation lists its subscripts, or gives "" for another.
func formatListed(e Expr) string {
	var subscripts []Expr
	for element, ok := e.(*Index); ok; element, ok = e.(*Index) {
		subscripts = append(subscripts, element.I)
		e = element.X
	}
	v := VarOf(e)
	if !NotationOf(v).Listed {
		return ""
	} else if len(v.LowerBounds) == 0 || len(subscripts) < len(v.LowerBounds) {
		return v.Name
	}
	for d, lower := range v.LowerBounds {
		if moved, ok := subscripts[d].(*Binary); ok && moved.Op == Sub && Equal(moved.Y, lower) {
			subscripts[d] = moved.X
		} else if _, fixed := ConstOf(lower); fixed {
			subscripts[d] = Arith(Add, Cast(subscripts[d], Long), lower)
		}
	}
	return v.Name + formatList(subscripts[:len(v.LowerBounds)])
}

func formatList(exprs []Expr) string {
	texts := make([]string, len(exprs))
	for i, e := range exprs {
		texts[i] = Format(e)
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

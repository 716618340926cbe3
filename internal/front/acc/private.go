package acc

import (
	"slices"

	"gangway/internal/diag"
	"gangway/internal/directive"
	"gangway/internal/ir"
)

// This file reads the clauses that make copies: private, firstprivate and reduction.

// privatized records which clause of a directive names each datum.
type privatized map[string]directive.Name

func (b *Builder) datum(c *directive.Clause, a directive.Argument, seen privatized) *ir.Datum {
	d := b.Datum(a)
	if d == nil {
		return nil
	}
	earlier, repeated := seen[d.Text]
	if repeated && (earlier != c.Name || c.Name == directive.Reduction) {
		b.Log.Errorf(a.Pos, "'%s' is already in a '%s' clause of this directive", d.Text, earlier)
	}
	seen[d.Text] = c.Name
	if repeated {
		return nil
	}
	return d
}

func (b *Builder) data(name directive.Name, seen privatized) []ir.Datum {
	var data []ir.Datum
	b.eachArgument(name, func(c *directive.Clause, a directive.Argument) {
		if name == directive.Private && b.reduces(a) {
			b.Log.Warnf(a.Pos, "OpenACC does not allow '%s' in both 'private' and 'reduction'; Gangway reduces it",
				a.Text)
		} else if d := b.datum(c, a, seen); d != nil {
			data = append(data, *d)
		}
	})
	return data
}

// reduces reports whether an argument is a name that a reduction clause of the directive has too.
func (b *Builder) reduces(name directive.Argument) (found bool) {
	b.eachArgument(directive.Reduction, func(_ *directive.Clause, a directive.Argument) {
		found = found || a.Text != "" && a.Text == name.Text
	})
	return found
}

var reductionOps = map[string]ir.Op{
	"+": ir.Add, "-": ir.Add, "*": ir.Mul, "max": ir.Max, "min": ir.Min,
	"&": ir.BitAnd, "|": ir.BitOr, "^": ir.BitXor, "&&": ir.And, "||": ir.Or, ".eqv.": ir.Eq, ".neqv.": ir.BitXor,
}

// NewReduction makes a reduction from the grammar's spelling of its operator.
func NewReduction(operator string, datum ir.Datum) ir.Reduction {
	return ir.Reduction{Datum: datum, Op: reductionOps[operator], Logical: operator == ".neqv."}
}

func (b *Builder) reductions(seen privatized) []ir.Reduction {
	var reductions []ir.Reduction
	b.eachArgument(directive.Reduction, func(c *directive.Clause, a directive.Argument) {
		d := b.datum(c, a, seen)
		if d == nil {
			return
		}
		if r := NewReduction(c.Modifiers[0], *d); b.file.checkReduction(a.Pos, r) {
			reductions = append(reductions, r)
		}
	})
	return reductions
}

// checkReduction reports whether the operator can apply to the data.
func (f *File) checkReduction(pos diag.Pos, r ir.Reduction) bool {
	isMember := func(e ir.Expr) bool {
		_, ok := e.(*ir.Member)
		return ok && ir.RootOf(e) == ir.RootOf(r.Place)
	}
	switch {
	case !reducible(r.Op, r.Place.Type()):
		itsType := "the wrong type"
		if f.language.SharesTypes {
			itsType = "the type '" + r.Place.Type().String() + "'"
		}
		f.Log.Errorf(pos, "the '%s' reduction cannot apply to '%s', which has %s",
			f.language.Notation.Operator(r), r.Text, itsType)
		return false
	case ir.QualsOf(r.Place)&ir.Const != 0:
		f.Log.Errorf(pos, "the reduction variable '%s' is constant", r.Text)
		return false
	case ir.Contains(r.Place, isMember):
		f.Log.Warnf(pos, "OpenACC does not allow a reduction on %s; other compilers may refuse it", f.language.Member)
	}
	return true
}

func reducible(op ir.Op, t ir.Type) bool {
	if s, ok := ir.Innermost(t).(*ir.Struct); ok {
		return !s.Union && !slices.ContainsFunc(s.Fields, func(f *ir.Field) bool { return !reducible(op, f.Type) })
	}
	switch t = ir.Innermost(t); op {
	case ir.BitAnd, ir.BitOr, ir.BitXor, ir.Eq:
		return ir.IsInteger(t)
	case ir.Min, ir.Max:
		return ir.IsInteger(t) || ir.IsReal(t)
	}
	return ir.IsNumber(t)
}

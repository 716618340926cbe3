package emit

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// The binding strengths that are not those of a binary operator.
const (
	assignmentLevel = 0
	prefixLevel     = 11
	postfixLevel    = 12
)

var (
	realFormats = map[*ir.Basic]string{
		ir.Half: "((_Float16)%s)", ir.Float: "%sf", ir.Double: "%s", ir.LongDouble: "%sL", ir.Quad: "GW_QUAD(%s)",
	}
	integerSuffixes = map[ir.Type]string{
		ir.UInt: "u", ir.Long: "L", ir.ULong: "uL", ir.LongLong: "LL", ir.ULongLong: "uLL",
	}
	stringPrefixes = map[ir.Type]string{ir.Int: "L", ir.UShort: "u", ir.UInt: "U"}
)

// expr spells an expression, in parentheses if it binds less tightly than level.
func (p *printer) expr(e ir.Expr, level int) string {
	var out strings.Builder
	p.write(&out, e, level)
	return out.String()
}

func (p *printer) write(out *strings.Builder, e ir.Expr, level int) {
	// spell writes strings as they are, and each expression at the level that follows it.
	spell := func(own int, parts ...any) {
		if own < level {
			out.WriteByte('(')
		}
		for i, part := range parts {
			switch part := part.(type) {
			case string:
				out.WriteString(part)
			case ir.Expr:
				p.write(out, part, parts[i+1].(int))
			}
		}
		if own < level {
			out.WriteByte(')')
		}
	}
	switch e := p.wrapped(e).(type) {
	case *ir.IntConst:
		if p.dialect != nil && e.Value == 0 && ir.IsPointer(e.T) && level < ir.Add.Precedence() {
			out.WriteString("0") // which suits every address space
		} else {
			spell(p.integer(e))
		}
	case *ir.RealConst:
		fmt.Fprintf(out, realFormats[e.T], e.Digits)
	case *ir.String:
		out.WriteString(stringLiteral(e))
	case *ir.Ref:
		out.WriteString(p.variable(e.Var))
	case *ir.FuncAddress:
		out.WriteString(p.functionName(e.Func))
	case *ir.Index:
		switch base, offset := ir.Flatten(e); {
		case ir.IsRunTimeSized(e.Type()):
			p.writeOffset(out, base, offset, level)
		case p.dialect != nil && isVolatileAccess(e):
			spell(prefixLevel, "*"+p.volatileCast(base), base.(*ir.Convert).X, prefixLevel)
		case ir.IsPointer(base.Type()) && ir.IsConst(offset, 0) && (!ir.IsScalar(e.Type()) || ir.VarOf(base) == nil):
			spell(prefixLevel, "*", base, prefixLevel)
		default:
			spell(postfixLevel, base, postfixLevel, "[", offset, assignmentLevel, "]")
		}
	case *ir.Member:
		p.recordName(e.X.Type().(*ir.Struct))
		if whole, ok := e.X.(*ir.Index); ok && ir.IsPointer(whole.X.Type()) && ir.IsConst(whole.I, 0) {
			spell(postfixLevel, whole.X, postfixLevel, "->", p.records.fields[e.Field])
		} else {
			spell(postfixLevel, e.X, postfixLevel, ".", p.records.fields[e.Field])
		}
	case *ir.Part:
		member, operator := partNames(e)
		if p.dialect != nil {
			spell(postfixLevel, e.X, postfixLevel, member)
		} else {
			spell(prefixLevel, operator, e.X, postfixLevel)
		}
	case *ir.AddressOf:
		if element, ok := e.X.(*ir.Index); ok {
			base, offset := ir.Flatten(element)
			if _, isFixed := ir.ConstOf(offset); p.meaning.WrapsPointers && !isFixed {
				spell(prefixLevel, p.wrappedOffset(e, base, offset))
			} else {
				p.writeOffset(out, base, offset, level)
			}
		} else {
			spell(prefixLevel, "&", e.X, postfixLevel)
		}
	case *ir.Unary:
		spell(prefixLevel, e.Op.String(), e.X, postfixLevel)
	case *ir.Binary:
		if own := e.Op.Precedence(); e.Op == ir.Min || e.Op == ir.Max {
			spell(postfixLevel, "gw_"+e.Op.String()+"(", e.X, assignmentLevel, ", ", e.Y, assignmentLevel, ")")
		} else {
			spell(own, e.X, own, " "+e.Op.String()+" ", e.Y, own+1)
		}
	case *ir.Convert:
		spell(prefixLevel, "("+p.typeOf(e)+")", e.X, prefixLevel)
	case *ir.Select:
		spell(assignmentLevel, e.Cond, 1, " ? ", e.Then, 1, " : ", e.Else, assignmentLevel)
	case *ir.Intrinsic:
		if e.ID == prim.TypeOf {
			out.WriteString(p.typeArgument(e.Args[0]))
		} else {
			out.WriteString(p.primitiveName(e.ID, e.T, e.Args) + p.arguments(e.Args))
		}
	}
}

// partNames gives a part of a complex number as a member of a GPU's struct, and as an operator of GNU C.
func partNames(e *ir.Part) (member, operator string) {
	if e.Imag {
		return ".im", "__imag__ "
	}
	return ".re", "__real__ "
}

// isVolatileAccess recognises *(volatile T *)pointer, which is how the lowering for GPUs spells each one.
func isVolatileAccess(e *ir.Index) bool {
	_, isCast := e.X.(*ir.Convert)
	isWord := ir.IsScalar(e.Type()) && !ir.IsComplex(e.Type())
	return isCast && ir.IsConst(e.I, 0) && ir.QualsOf(e)&ir.Volatile != 0 && isWord
}

func (p *printer) arguments(args []ir.Expr) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = p.expr(arg, assignmentLevel)
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

func (p *printer) writeOffset(out *strings.Builder, base, offset ir.Expr, level int) {
	if ir.IsConst(offset, 0) {
		p.write(out, base, level)
	} else {
		p.write(out, &ir.Binary{Op: ir.Add, X: base, Y: offset}, level)
	}
}

func (p *printer) integer(c *ir.IntConst) (level int, text any) {
	suffix := integerSuffixes[c.T]
	if p.dialect != nil {
		suffix = strings.Replace(suffix, "LL", "L", 1)
	}
	switch {
	case ir.IsPointer(c.T):
		return prefixLevel, fmt.Sprintf("(%s)%dL", p.declaration(c.T, 0, ""), c.Value)
	case !ir.IsSigned(c.T):
		return postfixLevel, strconv.FormatUint(uint64(c.Value), 10) + suffix
	case c.Value == math.MinInt64 || c.Value == math.MinInt32:
		return postfixLevel, fmt.Sprintf("(%d%s - 1)", c.Value+1, suffix)
	case c.Value < 0:
		return prefixLevel, strconv.FormatInt(c.Value, 10) + suffix
	}
	return postfixLevel, strconv.FormatInt(c.Value, 10) + suffix
}

func stringLiteral(s *ir.String) string {
	units := s.Units[:len(s.Units)-1]
	if ir.SizeOf(s.T.Elem) == 1 {
		text := make([]byte, len(units))
		for i, unit := range units {
			text[i] = byte(unit)
		}
		return quote(string(text))
	}
	text := stringPrefixes[s.T.Elem] + `"`
	for _, unit := range units {
		text += fmt.Sprintf(`\x%x`, unit)
	}
	return text + `"`
}

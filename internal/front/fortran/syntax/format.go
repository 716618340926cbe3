package syntax

import (
	"math/big"
	"strconv"
	"strings"
)

// Format spells an expression as Fortran, with no blanks outside strings. It adds the parentheses that the
// tree's shape needs.
func Format(e Expr) string {
	var f formatter
	f.expr(e, 0)
	return f.String()
}

type formatter struct{ strings.Builder }

// write adds strings and expressions, of which it skips nil.
func (f *formatter) write(parts ...any) {
	for _, part := range parts {
		switch part := part.(type) {
		case string:
			f.WriteString(part)
		case Expr:
			f.expr(part, 0)
		case []Expr:
			for i, item := range part {
				f.comma(i)
				f.expr(item, 0)
			}
		}
	}
}

func (f *formatter) comma(index int) {
	if index > 0 {
		f.WriteByte(',')
	}
}

func levelOf(e Expr) int {
	switch e := e.(type) {
	case *Binary:
		return binaryLevel(e.Op)
	case *Unary:
		switch e.Op {
		case "+", "-":
			return sumLevel
		case ".not.":
			return notLevel
		}
		return definedUnaryLevel
	case *Literal:
		if e.Base != Character && strings.HasPrefix(e.Text, "-") {
			return sumLevel
		}
	}
	return primaryLevel
}

// expr adds an expression at a place that needs at least a level of precedence.
func (f *formatter) expr(e Expr, needed int) {
	level := levelOf(e)
	if level < needed {
		f.write("(", e, ")")
		return
	}
	switch e := e.(type) {
	case *Name:
		f.write(e.Name)
	case *Literal:
		f.literal(e)
	case *ComplexValue:
		f.write("(", e.Re, ",", e.Im, ")")
	case *Apply:
		f.write(e.X, "(")
		for i, arg := range e.Args {
			if f.comma(i); arg.Keyword != "" {
				f.write(arg.Keyword, "=")
			}
			f.write(arg.Value)
		}
		f.write(")")
	case *Range:
		if f.write(e.Low, ":", e.High); e.Step != nil {
			f.write(":", e.Step)
		}
	case *Star:
		f.write("*")
	case *Component:
		f.write(e.X, "%", e.Name)
	case *Unary:
		f.write(e.Op)
		f.expr(e.X, level+1)
	case *Binary:
		left, right := level, level+1
		if level == powerLevel {
			left, right = right, left
		}
		f.expr(e.X, left)
		f.write(e.Op)
		f.expr(e.Y, right)
	case *Paren:
		f.write("(", e.X, ")")
	case *Constructor:
		if f.write("["); e.Type != nil {
			f.typeSpec(e.Type)
			f.write("::")
		}
		f.write(e.Items, "]")
	case *ImpliedDo:
		if f.write("(", e.Items, ",", e.Var, "=", e.Start, ",", e.End); e.Step != nil {
			f.write(",", e.Step)
		}
		f.write(")")
	}
}

func (f *formatter) typeSpec(t *TypeSpec) {
	if t.Definition != nil {
		f.write(t.Definition.Name)
		return
	}
	f.write(t.Name)
	for _, intrinsic := range intrinsicTypes {
		if intrinsic.spec.Base == t.Base && intrinsic.spec.Double == t.Double {
			f.write(strings.ReplaceAll(intrinsic.keyword, " ", ""))
		}
	}
	switch {
	case t.Length != nil && t.Kind != nil:
		f.write("(len=", t.Length, ",kind=", t.Kind, ")")
	case t.Length != nil:
		f.write("(len=", t.Length, ")")
	case t.Kind != nil:
		f.write("(kind=", t.Kind, ")")
	}
}

// nonFinite gives the single-precision bits of the values that have no literal.
var nonFinite = map[string]string{"inf": "2139095040", "nan": "2143289344"}

func (f *formatter) literal(l *Literal) {
	magnitude := strings.TrimLeft(l.Text, "+-")
	switch {
	case l.Base == Character:
		f.text(l)
		return
	case l.BOZ:
		value, _ := strconv.ParseUint(l.Text, 10, 64)
		f.write("z'", strconv.FormatUint(value, 16), "'")
		return
	case l.Base == Real && nonFinite[magnitude] != "":
		if f.write(strings.TrimSuffix(l.Text, magnitude), "real(transfer(", nonFinite[magnitude], "_4,1._4)"); l.Kind != nil {
			f.write(",", l.Kind)
		}
		f.write(")")
		return
	case l.Base == Real:
		f.write(decimal(l.Text))
	default:
		f.write(l.Text)
	}
	if l.Kind != nil {
		f.write("_", l.Kind)
	}
}

// decimal spells a real, which a module file may give in C's notation.
func decimal(text string) string {
	const widestMantissa = 113
	if strings.ContainsAny(text, "xX") {
		if value, _, err := big.ParseFloat(text, 0, widestMantissa, big.ToNearestEven); err == nil {
			return value.Text('e', -1)
		}
	}
	if !strings.ContainsAny(text, ".edq") {
		return text + "."
	}
	return text
}

// text adds a string. Control characters cannot stand in a source, and a flag changes what a backslash
// means, so those are joined on by their codes.
func (f *formatter) text(l *Literal) {
	quoted := func(plain string) {
		if l.Kind != nil {
			f.write(l.Kind, "_")
		}
		f.write("'", strings.ReplaceAll(plain, "'", "''"), "'")
	}
	isPlain := func(c byte) bool { return c >= ' ' && c != '\\' }
	end := skipWhile(l.Text, 0, isPlain)
	if end == len(l.Text) {
		quoted(l.Text)
		return
	}
	f.write("(")
	for quoted(l.Text[:end]); end < len(l.Text); {
		if f.write("//achar(", strconv.Itoa(int(l.Text[end]))); l.Kind != nil {
			f.write(",", l.Kind)
		}
		f.write(")//")
		start := end + 1
		end = skipWhile(l.Text, start, isPlain)
		quoted(l.Text[start:end])
	}
	f.write(")")
}

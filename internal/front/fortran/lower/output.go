package lower

import (
	"fmt"
	"regexp"
	"strings"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Device code prints with C's printf, in gfortran's widths. One statement is one call where it can be, so
// that threads do not mix their lines.

// output lowers the statements that print, or end the program.
type output struct {
	*sema.Source
	code  *build.Builder
	exprs *expressions

	// prints is set once device code calls C's library.
	prints bool
	// formats holds the format statements of each unit, by label.
	formats map[*syntax.Unit]map[int]syntax.Span
}

type line struct {
	output *output
	format string
	args   []ir.Expr
	// edits are what is left of an explicit format, which starts again as all; nil for list-directed output.
	edits, all []string
	wasText    bool
}

func (ou *output) library(name string, result ir.Type, args ...ir.Expr) {
	signature := &ir.Signature{Result: result}
	for _, arg := range args {
		signature.Params = append(signature.Params, arg.Type())
	}
	ou.prints = true
	ou.code.Block.Add(&ir.Call{
		Origin: ou.Origin(),
		Func:   &ir.Func{Name: "__builtin_" + name, Symbol: "__builtin_" + name, Type: signature, Builtin: true},
		Args:   args,
	})
}

func (l *line) flush() {
	if l.format != "" {
		l.output.library("printf", ir.Int, append([]ir.Expr{ir.Text(l.format)}, l.args...)...)
	}
	l.format = ""
	l.args = nil
}

func (l *line) literal(text string) { l.format += strings.ReplaceAll(text, "%", "%%") }

func (l *line) add(format string, args ...ir.Expr) {
	l.format += format
	l.args = append(l.args, args...)
}

func (ou *output) print(s *syntax.Print) {
	if _, star := s.Unit.(*syntax.Star); !star {
		if unit, fixed := ou.Types.ConstantOf(s.Unit); !fixed || unit != 6 {
			ou.Refuse("writing to a unit other than the standard output")
		}
	}
	l := &line{output: ou}
	if _, star := s.Format.(*syntax.Star); !star {
		l.all = ou.splitFormat(s.Format)
		l.edits = l.all
	}
	l.items(s.Items)
	l.controls()
	l.literal("\n")
	l.flush()
}

func (l *line) items(items []syntax.Expr) {
	for _, item := range items {
		var v *sema.Value
		if loop, ok := item.(*syntax.ImpliedDo); ok {
			v = l.output.exprs.constructor(&syntax.Constructor{Items: []syntax.Expr{loop}})
		} else {
			v = l.output.exprs.expr(item)
		}
		const mostInOneCall = 64
		if count, fixed := ir.ConstOf(l.output.code.Size(v)); fixed && count <= mostInOneCall {
			for _, e := range l.output.code.ElementsOf(v) {
				l.item(v.DataType, e)
			}
			continue
		} else if l.all != nil {
			l.output.Refuse("printing a large array, or one whose size is not constant, with a format")
		}
		l.flush()
		l.output.code.Each(v.Dims, func(index []ir.Expr) {
			l.item(v.DataType, v.At(index))
			l.flush()
		})
	}
}

func (l *line) item(t sema.DataType, e ir.Expr) {
	if t.Base == syntax.Integer && t.Kind > 8 {
		l.output.Refuse("printing an %s", t)
	}
	if l.all != nil {
		l.formatted(t, e)
		return
	}
	number := func(x ir.Expr) {
		if t.Kind == 4 {
			l.add("%#13.9G    ", ir.Cast(x, ir.Double))
		} else {
			l.add("%#21.17G     ", ir.Cast(x, ir.Double))
		}
	}
	switch t.Base {
	case syntax.Integer:
		l.add(fmt.Sprintf("%%%dld", integerWidths[t.Kind]), ir.Cast(e, ir.Long))
	case syntax.Logical:
		l.add(" %c", truthLetter(e))
	case syntax.Real:
		number(e)
	case syntax.Complex:
		l.add(" (%.17G,%.17G)", ir.Cast(&ir.Part{X: e}, ir.Double), ir.Cast(&ir.Part{X: e, Imag: true}, ir.Double))
	case syntax.Character:
		if !l.wasText {
			l.literal(" ")
		}
		l.text(e, ir.SizeOf(e.Type()))
	default:
		l.output.Refuse("printing a %s", t)
	}
	l.wasText = t.Base == syntax.Character
}

// integerWidths are those of list-directed output, by kind.
var integerWidths = map[int]int{1: 5, 2: 7, 4: 12, 8: 21}

func truthLetter(e ir.Expr) ir.Expr {
	return ir.Choose(arith.AsTest(e), ir.Number('T', ir.Int), ir.Number('F', ir.Int))
}

// text prints a string in a field, letter by letter since it has no terminator.
func (l *line) text(s ir.Expr, width int64) {
	length := ir.SizeOf(s.Type())
	l.literal(strings.Repeat(" ", int(max(width-length, 0))))
	if known, ok := sema.LiteralText(s); ok && !strings.Contains(known, "\x00") {
		l.literal(known[:min(width, length)])
		return
	}
	for i := range min(width, length) {
		l.add("%c", ir.Cast(build.Letter(s, ir.LongConst(i)), ir.Int))
	}
}

var editSyntax = regexp.MustCompile(`^(?i)[ ,]*(?:('(?:[^']|'')*'|"(?:[^"]|"")*")|` +
	`(\d{0,3})\s*(x|/|a\d{0,3}|[il]\d{1,3}|(?:f|es)\d{1,3}\.\d{1,2}))[ ,]*`)

// formatText gives a format that is a constant string, or the label of a format statement.
func (ou *output) formatText(format syntax.Expr) (text string, known bool) {
	v := ou.exprs.scalarOf(format)
	label, isLabel := ir.ConstOf(v.Expr())
	if !isLabel {
		return sema.LiteralText(v.Expr())
	}
	u := sema.ProcedureOf(ou.Names.Scope)
	if ou.formats[u] == nil {
		ou.formats[u] = map[int]syntax.Span{}
		syntax.EachStmt(u.Body, func(s syntax.Stmt) {
			if other, ok := s.(*syntax.Other); ok && other.Keyword == "format" {
				ou.formats[u][other.Label] = other.Span
			}
		})
	}
	if span, ok := ou.formats[u][int(label)]; ok {
		for _, token := range ou.File.Tokens(span) {
			text += token.Text
		}
	}
	_, text, known = strings.Cut(text, "format")
	return text, known
}

// splitFormat splits a constant format, of the kinds that printf can follow, into its descriptors.
func (ou *output) splitFormat(format syntax.Expr) []string {
	text, known := ou.formatText(format)
	text = strings.TrimSpace(text)
	edits := []string{}
	for text = strings.TrimSuffix(strings.TrimPrefix(text, "("), ")"); known && text != ""; {
		m := editSyntax.FindStringSubmatch(text)
		known = m != nil
		if !known {
			break
		}
		repeat := 1
		_, _ = fmt.Sscan(m[2], &repeat) // with no count, once
		for range repeat {
			edits = append(edits, m[1]+strings.ToLower(m[3]))
		}
		text = text[len(m[0]):]
	}
	if !known {
		ou.Refuse("a format that is not a constant list of A, I, F, ES, L, X and / descriptors")
	}
	return edits
}

// controls follows the format up to its next descriptor for data.
func (l *line) controls() {
	for ; len(l.edits) > 0; l.edits = l.edits[1:] {
		switch edit := l.edits[0]; edit[0] {
		case '\'', '"':
			l.literal(strings.ReplaceAll(edit[1:len(edit)-1], edit[:1]+edit[:1], edit[:1]))
		case 'x':
			l.literal(" ")
		case '/':
			l.literal("\n")
		default:
			return
		}
	}
}

func (l *line) formatted(t sema.DataType, e ir.Expr) {
	l.controls()
	if len(l.edits) == 0 {
		l.literal("\n")
		l.edits = l.all
		l.controls()
	}
	if len(l.edits) == 0 {
		l.output.Fail("the format has no descriptor for this item")
	}
	size := strings.TrimLeft(l.edits[0], "ailfes")
	switch letters := strings.TrimSuffix(l.edits[0], size); {
	case letters == "a" && t.Base == syntax.Character:
		width := t.Length
		_, _ = fmt.Sscan(size, &width) // with none, its own
		l.text(e, width)
	case letters == "i" && t.Base == syntax.Integer:
		l.add("%"+strings.TrimLeft(size, "0")+"ld", ir.Cast(e, ir.Long))
	case letters == "l" && t.Base == syntax.Logical:
		l.add("%"+strings.TrimLeft(size, "0")+"c", truthLetter(e))
	case letters == "f" && t.Base == syntax.Real:
		l.add("%#"+strings.TrimLeft(size, "0")+"f", ir.Cast(e, ir.Double))
	case letters == "es" && t.Base == syntax.Real:
		l.add("%#"+strings.TrimLeft(size, "0")+"E", ir.Cast(e, ir.Double))
	default:
		l.output.Refuse("printing %s with the descriptor '%s'", t, l.edits[0])
	}
	l.edits = l.edits[1:]
}

func (ou *output) stop(s *syntax.Stop) {
	l := &line{output: ou}
	status := ir.Number(0, ir.Int)
	if s.Error {
		l.literal("ERROR ")
		status = ir.Number(1, ir.Int)
	}
	if s.Code != nil || s.Error {
		l.literal("STOP ")
	}
	if s.Code != nil {
		code := ou.code.Need(ou.exprs.scalarOf(s.Code), syntax.Integer, syntax.Character)
		if code.Base == syntax.Integer {
			status = ou.code.Hold(ir.Cast(code.Expr(), ir.Int))
			l.add("%d", status)
		} else {
			l.text(code.Expr(), code.Length)
		}
	}
	if l.format != "" {
		l.literal("\n")
	}
	l.flush()
	ou.library("exit", ir.Void, status)
}

// halt lowers a call of GNU Fortran's abort or exit.
func (ou *output) halt(name string, args []syntax.Arg) {
	switch {
	case name == "abort":
		ou.library(name, ir.Void)
	case len(args) == 0:
		ou.library(name, ir.Void, ir.Number(0, ir.Int))
	default:
		ou.library(name, ir.Void,
			ir.Cast(ou.code.Need(ou.exprs.scalarOf(args[0].Value), syntax.Integer).Expr(), ir.Int))
	}
}

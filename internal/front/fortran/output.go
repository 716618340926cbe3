package fortran

import (
	"fmt"
	"regexp"
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Device code prints with C's printf, in gfortran's widths. One statement is one call where it can be, so
// that threads do not mix their lines.

type line struct {
	p      *parser
	format string
	args   []ir.Expr
	// edits are what is left of an explicit format, which starts again as all; nil for list-directed output.
	edits, all []string
	wasText    bool
}

func (p *parser) library(name string, result ir.Type, args ...ir.Expr) {
	signature := &ir.Signature{Result: result}
	for _, arg := range args {
		signature.Params = append(signature.Params, arg.Type())
	}
	p.prints = true
	p.block.Add(&ir.Call{Origin: p.origin(), Func: &ir.Func{Name: "__builtin_" + name, Symbol: "__builtin_" + name, Type: signature, Builtin: true}, Args: args})
}

func (l *line) flush() {
	if l.format != "" {
		l.p.library("printf", ir.Int, append([]ir.Expr{ir.Text(l.format)}, l.args...)...)
	}
	l.format, l.args = "", nil
}

func (l *line) literal(text string) { l.format += strings.ReplaceAll(text, "%", "%%") }

func (l *line) add(format string, args ...ir.Expr) {
	l.format, l.args = l.format+format, append(l.args, args...)
}

func (p *parser) print(s *syntax.Print) {
	if _, star := s.Unit.(*syntax.Star); !star {
		if unit, fixed := p.constantOf(s.Unit); !fixed || unit != 6 {
			p.refuse("writing to a unit other than the standard output")
		}
	}
	l := &line{p: p}
	if _, star := s.Format.(*syntax.Star); !star {
		l.all = p.splitFormat(s.Format)
		l.edits = l.all
	}
	l.items(s.Items)
	l.controls()
	l.literal("\n")
	l.flush()
}

func (l *line) items(items []syntax.Expr) {
	for _, item := range items {
		var v *value
		if loop, ok := item.(*syntax.ImpliedDo); ok {
			v = l.p.constructor(&syntax.Constructor{Items: []syntax.Expr{loop}})
		} else {
			v = l.p.expr(item)
		}
		const mostInOneCall = 64
		if count, fixed := ir.ConstOf(l.p.size(v)); fixed && count <= mostInOneCall {
			for _, e := range l.p.elementsOf(v) {
				l.item(v.dataType, e)
			}
			continue
		} else if l.all != nil {
			l.p.refuse("printing a large array, or one whose size is not constant, with a format")
		}
		l.flush()
		l.p.each(v.dims, func(index []ir.Expr) { l.item(v.dataType, v.at(index)); l.flush() })
	}
}

func (l *line) item(t dataType, e ir.Expr) {
	if t.base == syntax.Integer && t.kind > 8 {
		l.p.refuse("printing an %s", t)
	}
	if l.all != nil {
		l.formatted(t, e)
		return
	}
	number := func(x ir.Expr) {
		if t.kind == 4 {
			l.add("%#13.9G    ", ir.Cast(x, ir.Double))
		} else {
			l.add("%#21.17G     ", ir.Cast(x, ir.Double))
		}
	}
	switch t.base {
	case syntax.Integer:
		l.add(fmt.Sprintf("%%%dld", map[int]int{1: 5, 2: 7, 4: 12, 8: 21}[t.kind]), ir.Cast(e, ir.Long))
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
		l.p.refuse("printing a %s", t)
	}
	l.wasText = t.base == syntax.Character
}

func truthLetter(e ir.Expr) ir.Expr {
	return ir.Choose(asTest(e), ir.Number('T', ir.Int), ir.Number('F', ir.Int))
}

// text prints a string in a field, letter by letter since it has no terminator.
func (l *line) text(s ir.Expr, width int64) {
	length := ir.SizeOf(s.Type())
	l.literal(strings.Repeat(" ", int(max(width-length, 0))))
	if known, ok := literalText(s); ok && !strings.Contains(known, "\x00") {
		l.literal(known[:min(width, length)])
		return
	}
	for i := range min(width, length) {
		l.add("%c", ir.Cast(letter(s, ir.LongConst(i)), ir.Int))
	}
}

var editSyntax = regexp.MustCompile(`^(?i)[ ,]*(?:('(?:[^']|'')*'|"(?:[^"]|"")*")|(\d{0,3})\s*(x|/|a\d{0,3}|[il]\d{1,3}|(?:f|es)\d{1,3}\.\d{1,2}))[ ,]*`)

// formatText gives a format that is a constant string, or the label of a format statement.
func (p *parser) formatText(format syntax.Expr) (text string, known bool) {
	v := p.scalarOf(format)
	label, isLabel := ir.ConstOf(v.expr())
	if !isLabel {
		return literalText(v.expr())
	}
	u := procedureOf(p.scope)
	if p.formats[u] == nil {
		p.formats[u] = map[int]syntax.Span{}
		eachStmt(u.Body, func(s syntax.Stmt) {
			if other, ok := s.(*syntax.Other); ok && other.Keyword == "format" {
				p.formats[u][other.Label] = other.Span
			}
		})
	}
	if span, ok := p.formats[u][int(label)]; ok {
		for _, token := range p.file.Tokens(span) {
			text += token.Text
		}
	}
	_, text, known = strings.Cut(text, "format")
	return text, known
}

// splitFormat splits a constant format, of the kinds that printf can follow, into its descriptors.
func (p *parser) splitFormat(format syntax.Expr) []string {
	text, known := p.formatText(format)
	text = strings.TrimSpace(text)
	edits := []string{}
	for text = strings.TrimSuffix(strings.TrimPrefix(text, "("), ")"); known && text != ""; {
		m := editSyntax.FindStringSubmatch(text)
		if known = m != nil; !known {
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
		p.refuse("a format that is not a constant list of A, I, F, ES, L, X and / descriptors")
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

func (l *line) formatted(t dataType, e ir.Expr) {
	if l.controls(); len(l.edits) == 0 {
		l.literal("\n")
		l.edits = l.all
		l.controls()
	}
	if len(l.edits) == 0 {
		l.p.fail("the format has no descriptor for this item")
	}
	size := strings.TrimLeft(l.edits[0], "ailfes")
	switch letters := strings.TrimSuffix(l.edits[0], size); {
	case letters == "a" && t.base == syntax.Character:
		width := t.length
		_, _ = fmt.Sscan(size, &width) // with none, its own
		l.text(e, width)
	case letters == "i" && t.base == syntax.Integer:
		l.add("%"+strings.TrimLeft(size, "0")+"ld", ir.Cast(e, ir.Long))
	case letters == "l" && t.base == syntax.Logical:
		l.add("%"+strings.TrimLeft(size, "0")+"c", truthLetter(e))
	case (letters == "f" || letters == "es") && t.base == syntax.Real:
		l.add("%#"+strings.TrimLeft(size, "0")+map[string]string{"f": "f", "es": "E"}[letters], ir.Cast(e, ir.Double))
	default:
		l.p.refuse("printing %s with the descriptor '%s'", t, l.edits[0])
	}
	l.edits = l.edits[1:]
}

func (p *parser) stop(s *syntax.Stop) {
	l, status := &line{p: p}, ir.Number(0, ir.Int)
	if s.Error {
		l.literal("ERROR ")
		status = ir.Number(1, ir.Int)
	}
	if s.Code != nil || s.Error {
		l.literal("STOP ")
	}
	if s.Code != nil {
		if code := p.need(p.scalarOf(s.Code), syntax.Integer, syntax.Character); code.base == syntax.Integer {
			status = p.hold(ir.Cast(code.expr(), ir.Int))
			l.add("%d", status)
		} else {
			l.text(code.expr(), code.length)
		}
	}
	if l.format != "" {
		l.literal("\n")
	}
	l.flush()
	p.library("exit", ir.Void, status)
}

// stopBecause ends the program with an error at the current line.
func (p *parser) stopBecause(reason string) { p.block.Add(ir.Stop(p.pos, reason)) }

// halt lowers a call of GNU Fortran's abort or exit.
func (p *parser) halt(name string, args []syntax.Arg) {
	switch {
	case name == "abort":
		p.library(name, ir.Void)
	case len(args) == 0:
		p.library(name, ir.Void, ir.Number(0, ir.Int))
	default:
		p.library(name, ir.Void, ir.Cast(p.need(p.scalarOf(args[0].Value), syntax.Integer).expr(), ir.Int))
	}
}

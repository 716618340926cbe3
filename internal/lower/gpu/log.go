package gpu

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// The kinds of record, as in gangway_offload.h.
const (
	printRecord = iota
	abortRecord
	exitRecord
	outOfStackRecord
	errorRecord
	writeRecord
)

// expandOutput appends the code for a call that prints or ends the program, and reports whether it is one.
// The host does the formatting, so every device prints just what the C library would.
func (l *lowering) expandOutput(b *ir.Block, call *ir.Call, name string, checked bool) bool {
	args := call.Args
	if checked && len(args) > 0 && call.Func.Symbol != ir.PrintSymbol {
		args = args[1:]
	}
	switch {
	case name == "printf" && len(args) > 0:
		l.record(b, printRecord, args...)
		return true
	case call.Func.Symbol == ir.PrintSymbol && ir.IsConst(args[0], ir.StandardError):
		l.record(b, errorRecord, args[1:]...)
		return true
	case call.Func.Symbol == ir.PrintSymbol:
		l.record(b, printRecord, args[1:]...)
		return true
	case call.Func.Symbol == ir.FlushSymbol:
		return true
	case name == "puts" && len(args) == 1:
		l.record(b, printRecord, ir.Text("%s\n"), args[0])
		return true
	case name == "putchar" && len(args) == 1:
		l.record(b, printRecord, ir.Text("%c"), args[0])
		return true
	case name == "assert_fail" && len(args) == 4:
		l.record(b, abortRecord, ir.Text("%s:%u: the assertion '%s' failed"), args[1], args[2], args[0])
	case call.Func.Stops():
		l.record(b, abortRecord, append([]ir.Expr{ir.Text("%s: %s")}, args...)...)
	case name == "abort" || name == "trap" || name == "unreachable":
		l.record(b, abortRecord, formatAt(call.Pos, ": "+call.Func.Name+" was called"))
	case name == "exit" && len(args) == 1:
		l.record(b, exitRecord, ir.Text(""), args[0])
	default:
		return false
	}
	b.Add(lower.Call(prim.Halt))
	return true
}

// formatAt gives a printf format that prints a place in the source, and then some text.
func formatAt(pos diag.Pos, text string) ir.Expr {
	file, line := pos.Line()
	return ir.Text(strings.ReplaceAll(fmt.Sprintf("%s:%d%s", file, line, text), "%", "%%"))
}

// literalOf gives the text of a pointer to a string literal.
func literalOf(e ir.Expr) (string, bool) {
	address, ok := ir.Unconverted(e).(*ir.AddressOf)
	if !ok {
		return "", false
	}
	first, ok := address.X.(*ir.Index)
	if !ok || !ir.IsConst(first.I, 0) {
		return "", false
	}
	literal, ok := first.X.(*ir.String)
	if !ok || ir.SizeOf(literal.T.Elem) != 1 {
		return "", false
	}
	var text []byte
	for _, unit := range literal.Units[:slices.Index(literal.Units, 0)] {
		text = append(text, byte(unit))
	}
	return string(text), true
}

var conversion = regexp.MustCompile(`%[-+ #0'\d.*hlLqjzt]*[^-+ #0'\d.*hlLqjzt]`)

// textLimits gives, for each argument that is text to a call of printf, the most bytes of it that are read.
// With a precision, the text needs no terminator.
func textLimits(args []ir.Expr) map[int]ir.Expr {
	limits := map[int]ir.Expr{0: unlimited}
	i := 0
	format, isKnown := literalOf(args[0])
	for i, arg := range args {
		if elem := ir.ElemOf(arg.Type()); !isKnown && ir.IsInteger(elem) && ir.SizeOf(elem) == 1 {
			limits[i] = unlimited
		}
	}
	for _, spec := range conversion.FindAllString(format, -1) {
		if strings.HasSuffix(spec, "%") {
			continue
		}
		i += strings.Count(spec, "*") + 1
		spec, isText := strings.CutSuffix(spec, "s")
		if !isText || i >= len(args) {
			continue
		}
		_, precision, isLimited := strings.Cut(spec, ".")
		limits[i] = unlimited
		if precision == "*" && ir.IsInteger(args[i-1].Type()) {
			limits[i] = ir.Cast(ir.Cast(args[i-1], ir.UInt), ir.Long) // so a negative one sets no limit
		} else if bytes, err := strconv.ParseInt("0"+precision, 10, 32); isLimited && err == nil {
			limits[i] = ir.LongConst(bytes)
		}
	}
	return limits
}

// record appends the code that logs a format and its arguments.
func (l *lowering) record(out *ir.Block, kind int, args ...ir.Expr) {
	r := l.newRecord()
	form := func(f ir.ItemForm) { r.word(ir.LongConst(int64(f))) }
	limits := textLimits(args)
	for i, arg := range args {
		text, isLiteral := literalOf(arg)
		isText := ir.IsPointer(arg.Type()) && limits[i] != nil
		switch {
		case isText && isLiteral:
			form(ir.TextForm)
			r.literal(text)
		case isText:
			length := ir.NewTemp("length", ir.Long)
			r.ahead.Add(l.callLibrary("strnlen", length, arg, limits[i]))
			form(ir.TextForm)
			r.text(arg, ir.Use(length))
		case ir.IsReal(arg.Type()):
			form(ir.RealForm)
			r.number(arg)
		case ir.IsScalar(arg.Type()):
			form(ir.IntegerForm)
			r.number(arg)
		}
	}
	out.Add(r.close(kind))
}

// recordWriter makes the code for one record, which must know its size before it stores anything.
type recordWriter struct {
	*lowering
	ahead, stores *ir.Block
	at            *ir.Var
	size          ir.Expr
}

func (l *lowering) newRecord() *recordWriter {
	return &recordWriter{l, ir.NewBlock(), ir.NewBlock(), ir.NewTemp("record", ir.Long), ir.LongConst(8)}
}

func (r *recordWriter) put(bytes ir.Expr, call *ir.Call) {
	r.size = ir.Arith(ir.Add, r.size, bytes)
	r.stores.Add(call)
	r.stores.Set(ir.Use(r.at), ir.Arith(ir.Add, ir.Use(r.at), bytes))
}

func (r *recordWriter) word(value ir.Expr) {
	r.put(ir.LongConst(8), lower.Call(prim.LogWord, ir.Use(r.at), value))
}

func (r *recordWriter) number(value ir.Expr) {
	if ir.IsReal(value.Type()) {
		value = bitsOf(ir.Cast(value, ir.Double))
	}
	r.word(ir.Cast(value, ir.Long))
}

// padded gives the bytes of the words that hold a text and its terminator.
func padded(length ir.Expr) ir.Expr {
	return ir.Arith(ir.BitAnd, ir.Arith(ir.Add, length, ir.LongConst(8)), ir.LongConst(-8))
}

func (r *recordWriter) literal(text string) {
	r.put(padded(ir.LongConst(int64(len(text)))), lower.Call(prim.LogLiteral, ir.Use(r.at), ir.Text(text)))
}

func (r *recordWriter) text(start, length ir.Expr) {
	r.stores.Set(ir.At(ir.Cast(ir.Use(r.at), bytePointer), length), intConst(0))
	r.put(padded(length), r.callLibrary("memcpy", nil, ir.Use(r.at), start, length))
}

func (r *recordWriter) close(kind int) *ir.Block {
	lower.Evaluate(r.ahead, r.at, prim.LogOpen, ir.Use(r.context), intConst(kind), r.size)
	r.ahead.When(ir.Use(r.at)).Add(r.stores.Stmts...)
	return r.ahead
}

package lower

import (
	"strings"

	"gangway/internal/front/fortran/arith"
	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Device code formats nothing. It hands a statement's specifiers and data to the runtime, and the host's libgfortran
// carries it out. Only a loop among the data makes that more than one call:
//
//	write (u, f) n, a    becomes    s = write(0, unit u, format f, n)
//	                                for i in 0..size(a): write(s, a[i])
//	                                write(s, last)

// output lowers the statements that print, or end the program.
type output struct {
	*sema.Source
	code  *build.Builder
	exprs *expressions
}

// The units that gfortran connects to the standard streams.
const (
	errorUnit  = 0
	outputUnit = 6
)

// transfer is an output statement that is being lowered.
type transfer struct {
	*output
	origin ir.Origin
	// piece has the items that no call has taken yet.
	piece ir.Piece
}

func (ou *output) newTransfer() *transfer {
	t := &transfer{output: ou, origin: ou.Origin(), piece: ir.Piece{Earlier: arith.Zero}}
	file, line := ou.Pos.Line()
	t.addText(ir.SourceFile, build.Text(file).Expr())
	t.addInteger(ir.SourceLine, ir.LongConst(int64(line)))
	return t
}

func (t *transfer) add(item ir.OutputItem) { t.piece.Items = append(t.piece.Items, item) }

func (t *transfer) addInteger(role ir.OutputRole, n ir.Expr) {
	t.add(ir.OutputItem{Role: role, Value: ir.Cast(n, ir.Long)})
}

func (t *transfer) addText(role ir.OutputRole, s ir.Expr) {
	t.add(ir.OutputItem{Role: role, Form: ir.TextForm, Value: readOnly(ir.At(s, arith.Zero)), Length: ir.Bytes(s.Type())})
}

func readOnly(place ir.Expr) ir.Expr {
	return &ir.Convert{X: ir.Address(place), T: &ir.Pointer{Elem: ir.UChar, Quals: ir.Const}}
}

// send hands over the items so far.
func (t *transfer) send() {
	if t.piece.Items == nil && !t.piece.IsLast {
		return
	}
	call := ir.Write(t.origin, t.piece)
	if ir.IsConst(t.piece.Earlier, 0) && !t.piece.IsLast {
		call.Result = ir.NewTemp("statement", ir.Long)
		t.piece.Earlier = ir.Use(call.Result)
	}
	t.code.Block.Add(call)
	t.piece.Items = nil
}

func (t *transfer) finish() {
	t.piece.IsLast = true
	t.send()
}

// repeat runs a rule, which adds items, in loops over a shape.
func (t *transfer) repeat(dims []sema.Dimension, rule func(index []ir.Expr)) {
	t.send()
	t.code.Each(dims, func(index []ir.Expr) {
		rule(index)
		t.send()
	})
}

func (ou *output) print(s *syntax.Print) {
	t := ou.newTransfer()
	internal := t.unit(s.Unit)
	if _, star := s.Format.(*syntax.Star); star {
		t.addInteger(ir.ListDirected, arith.Zero)
	} else if s.Format != nil {
		t.addText(ir.FormatText, ou.format(s.Format))
	}
	if ou.Options.DECFormats {
		t.addInteger(ir.DECDefaults, arith.Zero)
	}
	if s.Advance != nil {
		t.addText(ir.Advancing, ou.code.Need(ou.exprs.scalarOf(s.Advance), syntax.Character).Expr())
	}
	if s.Flushes {
		t.addInteger(ir.Flushes, arith.Zero)
	}
	t.list(s.Items)
	if internal != nil { // with the last piece, since that is the call which changes it
		t.add(ir.OutputItem{Role: ir.InternalUnit, Form: ir.AddressForm, Value: ir.Offset(internal, arith.Zero)})
		t.addInteger(ir.InternalLength, ir.Bytes(internal.Type()))
	}
	t.finish()
}

// unit adds an external unit, or gives the string that is an internal one.
func (t *transfer) unit(e syntax.Expr) (internal ir.Expr) {
	if _, star := e.(*syntax.Star); star {
		t.addInteger(ir.ExternalUnit, ir.LongConst(outputUnit))
		return nil
	}
	v := t.code.Need(t.exprs.expr(e), syntax.Integer, syntax.Character)
	if v.Rank() > 0 {
		t.Refuse("writing to an array")
	} else if v.Base == syntax.Character {
		return v.Expr()
	}
	t.addInteger(ir.ExternalUnit, v.Expr())
	return nil
}

// format gives a format that is a string, or the label of a format statement.
func (ou *output) format(e syntax.Expr) ir.Expr {
	v := ou.exprs.expr(e)
	if v.Rank() > 0 {
		ou.Refuse("a format that is an array")
	} else if v.Base == syntax.Character {
		return v.Expr()
	}
	label, _ := ir.ConstOf(v.Expr())
	span, found := sema.ProcedureOf(ou.Names.Scope).Formats[int(label)]
	if !found {
		ou.Refuse("a format that is neither a string nor a label")
	}
	var text strings.Builder
	for _, token := range ou.File.Tokens(span) {
		text.WriteString(token.Text)
	}
	_, list, _ := strings.Cut(text.String(), "format")
	return build.Text(list).Expr()
}

func (t *transfer) list(items []syntax.Expr) {
	for _, item := range items {
		if loop, ok := item.(*syntax.ImpliedDo); ok {
			t.impliedDo(loop)
		} else if !t.concatenation(item) {
			t.value(t.exprs.expr(item))
		}
	}
}

func (t *transfer) impliedDo(loop *syntax.ImpliedDo) {
	indexType := t.Types.IndexTypeOf(loop.Var)
	start, step, trips := t.exprs.triplet(loop.Start, loop.End, loop.Step)
	indexAt := func(k ir.Expr) *sema.Value {
		return sema.Scalar(indexType, ir.Cast(arith.Plus(start, arith.Times(k, step)), t.Types.IRType(indexType)))
	}
	t.repeat([]sema.Dimension{{Extent: trips}}, func(index []ir.Expr) {
		t.Names.In(t.Names.Scope, func() {
			t.Names.Bind()[loop.Var.Name] = sema.Meaning{Value: indexAt(index[0])}
			t.list(loop.Items)
		})
	})
	// As after a do loop, the variable has its next value. That of a parallel region is each thread's own.
	region := t.exprs.hostVars.Region
	if region == nil || region.Site.Directive == ir.Serial {
		t.code.Assign(t.exprs.expr(loop.Var), indexAt(trips), nil)
	}
}

// concatenation adds a // b part by part, which needs no memory for the whole. It reports whether e is such a one.
func (t *transfer) concatenation(e syntax.Expr) bool {
	operands := joinedIn(e)
	if len(operands) == 1 {
		return false
	}
	var parts []ir.Expr
	code := t.code.Capture(func() {
		for _, operand := range operands {
			if v := t.exprs.expr(operand); v.Base == syntax.Character && v.Rank() == 0 {
				parts = append(parts, v.Expr())
			}
		}
	})
	if len(parts) < len(operands) {
		return false
	}
	t.code.Block.Add(code.Stmts...)
	t.addText(ir.Characters, parts[0])
	for _, part := range parts[1:] {
		t.addText(ir.MoreCharacters, part)
	}
	return true
}

func joinedIn(e syntax.Expr) []syntax.Expr {
	if join, ok := e.(*syntax.Binary); ok && join.Op == "//" {
		return append(joinedIn(join.X), join.Y)
	}
	return []syntax.Expr{e}
}

func (t *transfer) value(v *sema.Value) {
	count, fixed := ir.ConstOf(t.code.Size(v))
	if !fixed || count > build.LeastLoop {
		t.repeat(v.Dims, func(index []ir.Expr) { t.datum(v.DataType, v.At(index)) })
		return
	}
	for _, e := range t.code.ElementsOf(v) {
		t.datum(v.DataType, e)
	}
}

func (t *transfer) datum(dataType sema.DataType, e ir.Expr) {
	switch dataType.Base {
	case syntax.Integer:
		t.number(ir.IntegerDatum, dataType, e)
	case syntax.Logical:
		t.number(ir.LogicalDatum, dataType, e)
	case syntax.Real:
		t.number(ir.RealDatum, dataType, e)
	case syntax.Complex:
		part := sema.DataType{Base: syntax.Real, Kind: dataType.Kind}
		e = t.code.Share(e)
		t.number(ir.ComplexDatum, part, &ir.Part{X: e})
		t.number(ir.RealDatum, part, &ir.Part{X: e, Imag: true})
	case syntax.Character:
		t.addText(ir.Characters, e)
	default:
		t.components(sema.Scalar(dataType, t.code.Share(e)))
	}
}

func (t *transfer) number(role ir.OutputRole, dataType sema.DataType, e ir.Expr) {
	item := ir.OutputItem{Role: role, Kind: dataType.Kind}
	switch {
	case dataType.Kind > 8:
		item.Form = ir.TextForm
		item.Value = readOnly(t.code.Stored(sema.Scalar(dataType, e)).Expr())
		item.Length = ir.Bytes(t.Types.IRType(dataType))
	case dataType.Base == syntax.Real:
		item.Form = ir.RealForm
		item.Value = ir.Cast(e, ir.Double)
	default:
		item.Value = ir.Cast(e, ir.Long)
	}
	t.add(item)
}

func (t *transfer) components(v *sema.Value) {
	mayBeDefined := v.Derived == nil || v.Class || t.Names.Lookup("write(formatted)").Exists() ||
		t.Names.Lookup("write(unformatted)").Exists()
	if mayBeDefined || v.Derived.HasProcedures {
		t.Refuse("writing a %s, which may have a procedure of its own for that,", v.DataType)
	}
	for _, path := range v.Derived.All() {
		if c := path[len(path)-1]; c.Opaque || c.IsDeferred() {
			t.Refuse("writing the component '%s'", c.Name)
		}
		t.value(t.code.ComponentValue(v, path))
	}
}

// stop prints the code as gfortran does, and exits.
func (ou *output) stop(s *syntax.Stop) {
	t := ou.newTransfer()
	t.addInteger(ir.Stops, arith.Zero)
	status := ir.Number(0, ir.Int)
	heading := "STOP "
	if s.Error {
		status = ir.Number(1, ir.Int)
		heading = "ERROR STOP "
	}
	if s.Code != nil || s.Error {
		t.addInteger(ir.ExternalUnit, ir.LongConst(errorUnit))
		t.addText(ir.FormatText, build.Text("(a,g0)").Expr())
		t.addText(ir.Characters, build.Text(heading).Expr())
	}
	if s.Code != nil && !t.concatenation(s.Code) {
		code := ou.code.Need(ou.exprs.scalarOf(s.Code), syntax.Integer, syntax.Character)
		if code.Base == syntax.Integer {
			code = sema.Scalar(code.DataType, ou.code.Hold(code.Expr()))
			status = ir.Cast(code.Expr(), ir.Int)
		}
		t.value(code)
	}
	t.finish()
	ou.library("exit", status)
}

// halt lowers a call of GNU Fortran's abort or exit.
func (ou *output) halt(name string, args []syntax.Arg) {
	status := ir.Number(0, ir.Int)
	if len(args) > 0 {
		status = ir.Cast(ou.code.Need(ou.exprs.scalarOf(args[0].Value), syntax.Integer).Expr(), ir.Int)
	}
	if name == "abort" {
		ou.library(name)
		return
	}
	t := ou.newTransfer()
	t.addInteger(ir.Stops, arith.Zero)
	t.finish()
	ou.library(name, status)
}

// flush lowers a call of GNU Fortran's flush.
func (ou *output) flush(args []syntax.Arg) {
	s := &syntax.Print{Unit: &syntax.Star{}, Flushes: true}
	if len(args) > 0 {
		s.Unit = args[0].Value
	}
	ou.print(s)
}

func (ou *output) library(name string, args ...ir.Expr) {
	ou.code.Block.Add(ir.RuntimeCall(ou.Origin(), "__builtin_"+name, ir.Void, args...))
}

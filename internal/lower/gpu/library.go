package gpu

import (
	"strings"

	"gangway/internal/device"
	"gangway/internal/ir"
	"gangway/internal/lower"
)

var (
	bytePointer = ir.PointerTo(ir.UChar)
	// unlimited is more bytes than any string has.
	unlimited = ir.LongConst(1 << 62)
)

// plainName gives the name of a library function, however the headers disguise it.
func plainName(f *ir.Func) (name string, checked bool) {
	name = strings.TrimLeft(strings.TrimPrefix(f.Name, "__builtin_"), "_")
	return strings.CutSuffix(name, "_chk")
}

// expandLibrary gives device code for a call of the C library, or nil if there is none.
func (l *lowering) expandLibrary(call *ir.Call) []ir.Stmt {
	b := ir.NewBlock()
	value := l.libraryValue(b, call)
	if value == nil {
		return nil
	}
	if call.Result != nil {
		b.Add(&ir.Decl{Var: call.Result, Init: ir.Cast(value, call.Result.Type)})
	}
	return append([]ir.Stmt{&ir.Block{Origin: call.Origin}}, b.Stmts...)
}

// libraryValue appends the code for a call of the C library, and gives its result; or nil if there is no such code.
func (l *lowering) libraryValue(b *ir.Block, call *ir.Call) ir.Expr {
	name, checked := plainName(call.Func)
	args := call.Args
	f := l.libraryFunction(name)
	if f != nil && (len(args) == len(f.Params) || checked && len(args) > len(f.Params)) {
		inner := l.callLibrary(name, ir.NewTemp("result", f.Type.Result), args[:len(f.Params)]...)
		b.Add(inner)
		return ir.Use(inner.Result)
	}
	if value := expandMaths(b, name, args); value != nil {
		return value
	}
	if value := l.expandHeap(b, call.Pos, name, args); value != nil {
		return value
	}
	if call.Func.Symbol == ir.WriteSymbol && !isInternalWrite(call) {
		return l.logPiece(b, ir.PieceOf(call))
	}
	if !l.expandOutput(b, call, name, checked) {
		return nil
	}
	if name == "putchar" {
		return ir.Cast(args[0], ir.UChar)
	}
	return zero
}

func (l *lowering) callLibrary(name string, result *ir.Var, args ...ir.Expr) *ir.Call {
	call := &ir.Call{Result: result, Func: l.libraryFunction(name)}
	for i, arg := range args {
		call.Args = append(call.Args, ir.Cast(arg, call.Func.Params[i].Type))
	}
	return call
}

// libraryFunction gives one of the string functions as a routine, so that it serves every kind of
// memory; or nil.
func (l *lowering) libraryFunction(name string) *ir.Func {
	if f, known := l.library[name]; known {
		return f
	}
	a := ir.NewTemp("a", bytePointer)
	b := ir.NewTemp("b", bytePointer)
	n := ir.NewTemp("n", ir.Long)
	var f *ir.Func
	switch name {
	case "memcpy", "memmove":
		f = lower.NewFunc(name, bytePointer, a, b, n)
		each := f.Body.Count("i", zero, ir.Use(n))
		i := ir.Use(each.Var)
		if name == "memmove" {
			movesUp := ir.Compare(ir.Gt, ir.Cast(ir.Use(a), ir.ULong), ir.Cast(ir.Use(b), ir.ULong))
			fromEnd := ir.Arith(ir.Sub, ir.Arith(ir.Sub, ir.Use(n), one), i)
			i = each.Body.Hold("at", ir.Choose(movesUp, fromEnd, i))
		}
		each.Body.Set(ir.At(ir.Use(a), i), ir.At(ir.Use(b), i))
		f.Body.Add(&ir.Return{Value: ir.Use(a)})
	case "memset":
		b.Type = ir.Int
		f = lower.NewFunc(name, bytePointer, a, b, n)
		each := f.Body.Count("i", zero, ir.Use(n))
		each.Body.Set(ir.At(ir.Use(a), ir.Use(each.Var)), ir.Use(b))
		f.Body.Add(&ir.Return{Value: ir.Use(a)})
	case "strlen":
		f = lower.NewFunc(name, ir.Long, a)
		countBytes(f.Body, a, unlimited)
	case "strnlen":
		f = lower.NewFunc(name, ir.Long, a, n)
		countBytes(f.Body, a, ir.Use(n))
	case "memcmp", "strncmp":
		f = lower.NewFunc(name, ir.Int, a, b, n)
		compareBytes(f.Body, a, b, ir.Use(n), name == "strncmp")
	case "strcmp":
		f = lower.NewFunc(name, ir.Int, a, b)
		compareBytes(f.Body, a, b, unlimited, true)
	}
	l.library[name] = f
	if f != nil {
		f.Bodies = map[device.Type]*ir.Block{}
		for _, t := range l.targets.Types() {
			f.Bodies[t] = f.Body
		}
	}
	return f
}

func countBytes(code *ir.Block, a *ir.Var, most ir.Expr) {
	n := ir.Use(code.Let("length", zero))
	below := ir.Compare(ir.Lt, ir.Cast(n, ir.ULong), ir.Cast(most, ir.ULong))
	more := &ir.While{Cond: ir.Logical(ir.And, below, ir.At(ir.Use(a), n)), Body: ir.NewBlock()}
	more.Body.Set(n, ir.Arith(ir.Add, n, one))
	code.Add(more, &ir.Return{Value: n})
}

func compareBytes(code *ir.Block, a, b *ir.Var, count ir.Expr, terminated bool) {
	each := code.Count("i", zero, count)
	x := ir.Cast(ir.At(ir.Use(a), ir.Use(each.Var)), ir.Int)
	y := ir.Cast(ir.At(ir.Use(b), ir.Use(each.Var)), ir.Int)
	ends := ir.Compare(ir.Ne, x, y)
	if terminated {
		ends = ir.Logical(ir.Or, ends, ir.Apply(ir.Not, x))
	}
	each.Body.When(ends).Add(&ir.Return{Value: ir.Arith(ir.Sub, x, y)})
	code.Add(&ir.Return{Value: intConst(0)})
}

package c

import (
	"slices"
	"strings"

	"gangway/internal/ir"
)

// Only the host has stdout and stderr, so device code names them by their file descriptors:
//
//	fputs(text, stderr);    becomes    __gangway_fprintf(2, "%s", text);

// streamCall lowers a call of the library that writes to one of those two. It gives nil for any other call.
func (p *parser) streamCall(origin ir.Origin, f *function, args []ir.Expr) ir.Expr {
	if !p.onDevice() || !f.Library || len(args) == 0 {
		return nil
	}
	first := p.descriptorOf(args[0])
	last := p.descriptorOf(args[len(args)-1])
	call := func(symbol string, args ...ir.Expr) ir.Expr {
		made := ir.RuntimeCall(origin, symbol, ir.Int, args...)
		made.Func.Name = f.Name
		made.Result = ir.NewTemp("t", ir.Int)
		p.block.Add(made)
		return ir.Use(made.Result)
	}
	switch name := strings.TrimSuffix(f.Name, "_unlocked"); {
	case name == "fprintf" && first != nil:
		return call(ir.PrintSymbol, slices.Concat([]ir.Expr{first}, p.pass(origin, f.Type, args)[1:])...)
	case name == "__fprintf_chk" && first != nil:
		return call(ir.PrintSymbol, slices.Concat([]ir.Expr{first}, p.pass(origin, f.Type, args)[2:])...)
	case name == "fputs" && last != nil:
		call(ir.PrintSymbol, last, ir.Text("%s"), p.pass(origin, f.Type, args)[0])
		return ir.Number(1, ir.Int)
	case (name == "fputc" || name == "putc") && last != nil:
		letter := p.block.Hold("letter", ir.Cast(ir.Cast(p.pass(origin, f.Type, args)[0], ir.UChar), ir.Int))
		call(ir.PrintSymbol, last, ir.Text("%c"), letter)
		return letter
	case name == "fflush" && first != nil:
		return call(ir.FlushSymbol, first)
	}
	return nil
}

// descriptorOf gives the file descriptor of a standard stream, or nil for any other expression.
func (p *parser) descriptorOf(stream ir.Expr) ir.Expr {
	v := ir.VarOf(ir.Unconverted(stream))
	switch {
	case v == nil || v.Storage != ir.Global || !p.MarkerAt(v.Pos.Offset).System:
		return nil
	case v.Name == "stdout":
		return ir.Number(ir.StandardOutput, ir.Int)
	case v.Name == "stderr":
		return ir.Number(ir.StandardError, ir.Int)
	}
	return nil
}

package emit

import (
	"fmt"
	"strings"

	"gangway/internal/ir"
)

// This file spells, for a GPU, what device.Meaning and Unit.MixesTypes ask for.
//
//	-fwrapv                  x + 1       (int)((unsigned)x + 1u)
//	-fwrapv-pointer          p + n       (int *)((unsigned long)p + (unsigned long)n * sizeof *p)
//	-fno-strict-aliasing     int *p      gw_any_int *p
//	Fortran's complex        multiply    quick_multiply

// unsignedFor gives the type in which arithmetic of type t must be done to wrap around, or nil if t will do.
func (p *printer) unsignedFor(t ir.Type) ir.Type {
	switch {
	case !ir.IsInteger(t) || !ir.IsSigned(t):
		return nil
	case p.dialect == nil && p.program.Unit.Wraps && ir.SizeOf(t) < 4:
		return ir.UInt // the host's C compiler has -fwrapv, but would promote Fortran's short integers
	case !p.meaning.WrapsIntegers:
		return nil
	case ir.SizeOf(t) == 8:
		return ir.ULong
	}
	return ir.UInt
}

// wrapped gives an operation that could overflow as one that cannot, and any other expression as it is.
func (p *printer) wrapped(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.Binary:
		overflows := e.Op == ir.Add || e.Op == ir.Sub || e.Op == ir.Mul || e.Op == ir.Shl
		if t := p.unsignedFor(e.T); t != nil && overflows {
			return ir.Cast(&ir.Binary{Op: e.Op, X: ir.Cast(e.X, t), Y: ir.Cast(e.Y, t), T: t}, e.T)
		}
	case *ir.Unary:
		if t := p.unsignedFor(e.T); t != nil && e.Op == ir.Neg {
			return ir.Cast(ir.Apply(ir.Neg, ir.Cast(e.X, t)), e.T)
		}
	}
	return e
}

// wrappedOffset spells the address of an element so that it may wrap around.
func (p *printer) wrappedOffset(address, base, offset ir.Expr) string {
	return fmt.Sprintf("(%[1]s)((unsigned long)%[2]s + (unsigned long)%[3]s * sizeof *%[2]s)",
		p.typeOf(address), p.expr(base, prefixLevel), p.expr(offset, prefixLevel))
}

// anyTypesPrelude has a twin of each type that a compiler could tell from the others.
const anyTypesPrelude = `#ifndef GW_ANY
#define GW_ANY(name, T) typedef T __attribute__((may_alias)) gw_any_##name;
GW_ANY(short, short) GW_ANY(unsigned_short, unsigned short) GW_ANY(int, int) GW_ANY(unsigned, unsigned)
GW_ANY(long, long) GW_ANY(unsigned_long, unsigned long) GW_ANY(gw_address, gw_address)
GW_ANY(gw_wide, gw_wide) GW_ANY(gw_wide_pair, gw_wide_pair)
GW_ANY(float, float) GW_ANY(gw_complex_float, gw_complex_float)
#ifdef GW_DOUBLES
GW_ANY(double, double) GW_ANY(gw_complex_double, gw_complex_double)
#endif
#endif

`

// aliasing gives the name for a type whose usual one is given.
func (p *printer) aliasing(t *ir.Basic, name string) string {
	if !p.dialect.marksAliasing || t == ir.Void || t.Bytes == 1 {
		return name
	}
	return "gw_any_" + strings.ReplaceAll(name, " ", "_")
}

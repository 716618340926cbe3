package c

import (
	"slices"
	"strings"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

var nonLocalJumps = []string{"setjmp", "sigsetjmp", "longjmp", "siglongjmp"}

// libraryResult gives the result of a function that the host compiler knows without its header, or nil. Programs
// call those through __builtin_, or with no declaration, which then does not mean that they return int.
func (p *parser) libraryResult(name string) ir.Type {
	switch name {
	case "memcpy", "memmove", "mempcpy", "memset", "memchr", "malloc", "calloc", "realloc", "aligned_alloc":
		return voidPointer
	case "strcpy", "strncpy", "stpcpy", "stpncpy", "strcat", "strncat", "strchr", "strrchr", "strstr", "strpbrk",
		"strdup", "strndup", "index", "rindex":
		return ir.PointerTo(p.char)
	case "strlen", "strnlen", "strspn", "strcspn", "fwrite":
		return ir.ULong
	case "imaxabs":
		return ir.Long
	case "memcmp", "strcmp", "strncmp", "printf", "sprintf", "snprintf", "puts", "putchar":
		return ir.Int
	case "abort", "exit", "free", "bzero", "bcopy":
		return ir.Void
	}
	for suffix, t := range map[string]ir.Type{"": ir.Double, "f": ir.Float, "l": ir.LongDouble} {
		if plain, ok := strings.CutSuffix(name, suffix); ok && slices.Contains(otherMaths, plain) {
			return t
		}
	}
	return nil
}

// otherMaths are the real functions of math.h that are not intrinsics.
var otherMaths = strings.Fields("frexp modf remquo scalbln nexttoward drem gamma scalb significand j0 j1 jn y0 y1 yn")

// builtinCall reads a call of a builtin or an intrinsic, from its parenthesis on. For any other name
// it reads nothing and returns nil.
func (p *parser) builtinCall(name string, sym *symbol) ir.Expr {
	origin := p.lastOrigin()
	short, builtin := strings.CutPrefix(name, "__builtin_")
	switch {
	case p.onDevice() && slices.Contains(nonLocalJumps, strings.TrimLeft(short, "_")):
		p.failAt(origin.Pos, "'%s' is not allowed in device code, since a program may not branch into or out of a region", name)
	case p.onDevice() && short == "alloca" && (sym == nil || sym.function != nil && sym.function.definition == nil):
		p.failAt(origin.Pos, "'alloca' is not supported in device code; declare an array of that length")
	case name == "_Generic":
		return p.genericSelection()
	case name == "__tg_promote": // Clang's tgmath.h uses only its type
		if args := p.arguments(); len(args) == 1 && !ir.IsInteger(args[0].Type()) {
			return args[0]
		}
		return ir.Number(0, ir.Double)
	case strings.HasPrefix(name, "__tg_"):
		return p.genericMath(origin, name[len("__tg_"):], p.arguments())
	case strings.HasPrefix(name, "__atomic_") || strings.HasPrefix(name, "__sync_") || strings.HasPrefix(name, "__c11_atomic_"):
		return p.atomicBuiltin(origin, name)
	case builtin && intrinsics[short] != nil, !builtin && p.libraryIntrinsic(name, sym) != nil:
		return p.intrinsic(origin, intrinsics[short], p.arguments())
	case sym == nil && !slices.Contains([]ir.Type{nil, ir.Int, ir.Void}, p.libraryResult(name)):
		return p.passThrough(origin, "__builtin_"+name, p.libraryResult(name), p.arguments())
	case !builtin:
		return nil
	}
	if e := p.compileTimeBuiltin(short); e != nil {
		return e
	}
	if short == "tgmath" {
		return p.gnuGenericMath(origin)
	}
	args := p.arguments()
	switch library := p.file.symbols[short]; {
	case classifiers[short] != prim.None:
		return p.classify(origin, name, classifiers[short], args)
	case short == "complex" && len(args) == 2 && ir.IsReal(args[0].Type()) && args[0].Type() == args[1].Type():
		return ir.Invoke(prim.MakeComplex, complexOf(args[0].Type()), args...)
	case (short == "expect" || short == "expect_with_probability") && len(args) > 1:
		return p.convert(args[0], ir.Long)
	case short == "assume_aligned" && len(args) > 1:
		return p.convert(args[0], voidPointer)
	case short == "prefetch" || short == "assume":
		return nothing{}
	case (short == "object_size" || short == "dynamic_object_size") && len(args) == 2: // the answer for "unknown"
		return ir.Choose(ir.Compare(ir.Lt, p.convert(args[1], ir.Int), ir.Number(2, ir.Int)), ir.Number(-1, ir.ULong), ir.Number(0, ir.ULong))
	case strings.HasSuffix(short, "printf_chk"): // from _FORTIFY_SOURCE
		return p.passThrough(origin, name, ir.Int, args)
	case short == "trap" || short == "unreachable":
		return p.passThrough(origin, name, ir.Void, args)
	case strings.HasSuffix(short, "_overflow"):
		return p.passThrough(origin, name, ir.Bool, args)
	case (library == nil || library.function == nil) && p.libraryResult(short) != nil:
		return p.passThrough(origin, name, p.libraryResult(short), args)
	case library != nil && library.function != nil:
		return p.callFunction(origin, library.function, args)
	}
	p.failAt(origin.Pos, "'%s' is not supported in device code", name)
	return nil
}

// compileTimeBuiltin reads the builtins whose operands are types, or are not all evaluated.
func (p *parser) compileTimeBuiltin(name string) (e ir.Expr) {
	start := p.next
	p.expect("(")
	switch name {
	case "offsetof":
		whole := ir.Deref(ir.Number(0, ir.PointerTo(p.typeName().Type)))
		p.expect(",")
		e = ir.Cast(p.foldOffset(ir.Address(p.postfix(p.selectMember(whole)))), ir.ULong)
	case "types_compatible_p":
		a := p.typeName()
		p.expect(",")
		b := p.typeName()
		if a.isEnum && b.isEnum && compatible(a.Type, b.Type) {
			p.fail(enumsAreIntegers)
		}
		e = truthValue(compatible(a.Type, b.Type))
	case "constant_p":
		p.unevaluated(func() {
			_, constant := ir.ConstOf(p.assignment())
			e = truthValue(constant)
		})
	case "choose_expr":
		first, arms := p.constant() != 0, [2]int{}
		for i := range arms {
			p.expect(",")
			arms[i] = p.next
			p.skipTo(",")
		}
		if !first {
			arms[0] = arms[1]
		}
		e = p.assignmentAt(arms[0])
	default:
		p.next = start
		return nil
	}
	p.expect(")")
	return e
}

func truthValue(b bool) ir.Expr {
	if b {
		return ir.Number(1, ir.Int)
	}
	return ir.Number(0, ir.Int)
}

// atomicBuiltin types the builtins behind stdatomic.h. Kernels hold atomic objects as volatile ones,
// so Clang's own family becomes the one that it shares with GCC.
func (p *parser) atomicBuiltin(origin ir.Origin, name string) ir.Expr {
	args := p.arguments()
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
	}
	if operation, ok := strings.CutPrefix(name, "__c11_atomic_"); ok {
		switch name = "__atomic_" + operation; {
		case has("compare_exchange") && len(args) == 5:
			name, args = "__atomic_compare_exchange_n", slices.Insert(args, 3, truthValue(false))
		case operation == "init":
			name, args = "__atomic_store_n", append(args, truthValue(false))
		case has("load", "store", "exchange"):
			name += "_n"
		}
	}
	var result ir.Type = ir.Void
	switch {
	case has("compare_exchange", "bool_compare", "__atomic_test_and_set", "lock_free"):
		result = ir.Bool
	case has("fetch", "load_n", "exchange_n", "val_compare", "lock_test") && len(args) > 0 && ir.IsPointer(args[0].Type()):
		result = ir.ElemOf(args[0].Type())
	}
	return p.passThrough(origin, name, result, args)
}

// passThrough leaves a builtin with effects to the compiler of the kernels.
func (p *parser) passThrough(origin ir.Origin, name string, result ir.Type, args []ir.Expr) ir.Expr {
	signature := &ir.Signature{Result: result}
	for _, arg := range args {
		signature.Params = append(signature.Params, arg.Type())
	}
	callee := &ir.Func{Name: name, Symbol: name, Type: signature, Builtin: true}
	return p.emitCall(&ir.Call{Origin: origin, Func: callee}, signature, args)
}

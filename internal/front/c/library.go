package c

import (
	"strings"

	"gangway/internal/ir"
)

// intrinsics holds the functions of the C library, and GCC's builtins, that depend only on their
// arguments.
var intrinsics = func() map[string]*ir.Signature {
	table := map[string]*ir.Signature{}
	add := func(names, suffix string, result ir.Type, params ...ir.Type) {
		for _, name := range strings.Fields(names) {
			table[name+suffix] = &ir.Signature{Result: result, Params: params}
		}
	}
	for suffix, x := range map[string]*ir.Basic{"": ir.Double, "f": ir.Float, "l": ir.LongDouble} {
		z := complexOf(x)
		add("inf huge_val", suffix, x)
		add(`acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp10 exp2 expm1 fabs floor lgamma log
			log10 log1p log2 logb nearbyint rint round sin sinh sqrt tan tanh tgamma trunc`, suffix, x, x)
		add("atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder", suffix, x, x, x)
		add("fma", suffix, x, x, x, x)
		add("ldexp scalbn powi", suffix, x, x, ir.Int)
		add("ilogb", suffix, ir.Int, x)
		add("lrint lround", suffix, ir.Long, x)
		add("llrint llround", suffix, ir.LongLong, x)
		add("nan", suffix, x, ir.PointerTo(ir.SignedChar))
		add("cabs carg cimag creal", suffix, x, z)
		add("cacos cacosh casin casinh catan catanh ccos ccosh cexp clog conj cproj csin csinh csqrt ctan ctanh", suffix, z, z)
		add("cpow", suffix, z, z, z)
	}
	for suffix, x := range map[string]*ir.Basic{"": ir.UInt, "l": ir.ULong, "ll": ir.ULongLong} {
		add("clrsb clz ctz ffs parity popcount", suffix, ir.Int, x)
	}
	add("abs", "", ir.Int, ir.Int)
	add("labs", "", ir.Long, ir.Long)
	add("llabs", "", ir.LongLong, ir.LongLong)
	add("bswap16", "", ir.UShort, ir.UShort)
	add("bswap32", "", ir.UInt, ir.UInt)
	add("bswap64", "", ir.ULong, ir.ULong)
	add(ir.OnDevice, "", ir.Int, ir.Int)
	return table
}()

// builtinOnly lists the intrinsics whose plain names are the program's to use.
var builtinOnly = []string{"inf", "huge_val", "clz", "ctz", "parity", "popcount", "bswap", "powi", "clrsb"}

// libraryIntrinsic gives the signature of the intrinsic that a name means here, or nil. A program
// may define a function of its own with a library's name.
func (p *parser) libraryIntrinsic(name string, sym *symbol) *ir.Signature {
	signature := intrinsics[name]
	for _, prefix := range builtinOnly {
		if strings.HasPrefix(name, prefix) {
			return nil
		}
	}
	if signature == nil || sym == nil {
		return signature
	}
	f := sym.function
	if f == nil || f.internal || f.definition != nil && !f.replaceable || f.Type.Result != signature.Result ||
		!f.Type.Unprototyped && len(f.Type.Params) != len(signature.Params) {
		return nil
	}
	return signature
}

func (p *parser) intrinsic(origin ir.Origin, name string, args []ir.Expr) ir.Expr {
	signature := intrinsics[name]
	args = p.pass(origin, signature, args)
	switch name {
	case "creal", "crealf", "creall":
		return &ir.Part{X: args[0]}
	case "cimag", "cimagf", "cimagl":
		return &ir.Part{X: args[0], Imag: true}
	}
	return &ir.Intrinsic{Name: name, Args: args, T: signature.Result}
}

// genericMath calls the form of a maths function that suits the type of its arguments, as tgmath.h does.
func (p *parser) genericMath(origin ir.Origin, name string, args []ir.Expr) ir.Expr {
	plain := intrinsics[name]
	if plain == nil || len(args) != len(plain.Params) {
		p.failAt(origin.Pos, "the type-generic '%s' is not supported in device code; call its typed form", name)
	}
	widest, isComplex := ir.Float, false
	for i, arg := range args {
		if t, ok := arg.Type().(*ir.Basic); ok && plain.Params[i] != ir.Int {
			if isComplex = isComplex || ir.IsComplex(t); ir.IsInteger(t) {
				t = ir.Double
			}
			if t.Rank > widest.Rank {
				widest = realOf(t)
			}
		}
	}
	if isComplex && name == "fabs" {
		name = "cabs"
	} else if isComplex && intrinsics["c"+name] != nil {
		name = "c" + name
	}
	return p.intrinsic(origin, name+map[*ir.Basic]string{ir.Float: "f", ir.LongDouble: "l"}[widest], args)
}

// gnuGenericMath reads __builtin_tgmath(functions..., arguments...), whose second function is the
// form for double.
func (p *parser) gnuGenericMath(origin ir.Origin) ir.Expr {
	all := p.arguments()
	var names []string
	for ; len(all) > 0 && ir.IsFunction(ir.ElemOf(all[0].Type())); all = all[1:] {
		names = append(names, ir.Format(ir.Deref(all[0])))
	}
	if len(names) < 2 {
		p.failAt(origin.Pos, "invalid use of __builtin_tgmath")
	}
	return p.genericMath(origin, names[1], all)
}

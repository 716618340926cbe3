package c

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// intrinsic is the form of a primitive for one type, such as sqrtf.
type intrinsic struct {
	id prim.ID
	*ir.Signature
}

var (
	// intrinsics holds, by name, the functions of the C library and GCC's builtins that depend only on their arguments.
	intrinsics = map[string]*intrinsic{}
	// classifiers holds the type-generic tests of math.h.
	classifiers = map[string]prim.ID{"signbitf": prim.SignBit, "signbitl": prim.SignBit}
)

func init() {
	for _, id := range prim.All() {
		if id.Has(prim.Classifies) {
			classifiers[id.String()] = id
		} else if id.Has(prim.Library) {
			for _, t := range formsOf(id) {
				intrinsics[ir.ScalarName(id, t)] = formOf(id, t)
			}
		}
	}
	for _, t := range formsOf(prim.Inf) {
		intrinsics["huge_val"+ir.PrecisionSuffix(t)] = formOf(prim.Inf, t)
	}
	intrinsics[prim.OnDevice.String()] = formOf(prim.OnDevice, nil)
}

// formsOf lists the types for which a function of the library has a name.
func formsOf(id prim.ID) []*ir.Basic {
	switch info := id.Info(); info.Affix {
	case prim.Precision:
		if slices.Contains(info.Params, prim.ComplexT) {
			return []*ir.Basic{ir.ComplexFloat, ir.ComplexDouble, ir.ComplexLongDouble}
		}
		return []*ir.Basic{ir.Float, ir.Double, ir.LongDouble}
	case prim.Rank:
		return []*ir.Basic{ir.UInt, ir.ULong, ir.ULongLong}
	case prim.RankFirst:
		return []*ir.Basic{ir.Int, ir.Long, ir.LongLong}
	case prim.Bits:
		return []*ir.Basic{ir.UShort, ir.UInt, ir.ULong}
	}
	return nil
}

func formOf(id prim.ID, t *ir.Basic) *intrinsic {
	signature := &ir.Signature{Result: typeOfKind(id.Info().Result, t)}
	for _, kind := range id.Info().Params {
		signature.Params = append(signature.Params, typeOfKind(kind, t))
	}
	return &intrinsic{id, signature}
}

func typeOfKind(kind prim.Kind, t *ir.Basic) ir.Type {
	switch kind {
	case prim.Int:
		return ir.Int
	case prim.Long:
		return ir.Long
	case prim.LongLong:
		return ir.LongLong
	case prim.Text:
		return ir.PointerTo(ir.SignedChar)
	case prim.PartOfT:
		return t.Part
	}
	return t
}

// libraryIntrinsic gives the signature of the intrinsic that a name means here, or nil. A program
// may define a function of its own with a library's name.
func (p *parser) libraryIntrinsic(name string, sym *symbol) *ir.Signature {
	form := intrinsics[name]
	if form == nil || form.id.Has(prim.BuiltinOnly) {
		return nil
	}
	signature := form.Signature
	if sym == nil {
		return signature
	}
	f := sym.function
	if f == nil || f.internal || f.definition != nil && !f.replaceable || f.Type.Result != signature.Result ||
		!f.Type.Unprototyped && len(f.Type.Params) != len(signature.Params) {
		return nil
	}
	return signature
}

func (p *parser) intrinsic(origin ir.Origin, form *intrinsic, args []ir.Expr) ir.Expr {
	args = p.pass(origin, form.Signature, args)
	if form.id == prim.CReal || form.id == prim.CImag {
		return &ir.Part{X: args[0], Imag: form.id == prim.CImag}
	}
	return ir.Invoke(form.id, form.Result, args...)
}

// classify calls one of the type-generic tests of math.h.
func (p *parser) classify(origin ir.Origin, name string, id prim.ID, args []ir.Expr) ir.Expr {
	if ir.CheckPrimitive(id, ir.Int, args) != nil {
		p.failAt(origin.Pos, "invalid arguments to '%s'", name)
	}
	return ir.Invoke(id, ir.Int, args...)
}

// genericMath calls the form of a maths function that suits the type of its arguments, as tgmath.h does.
func (p *parser) genericMath(origin ir.Origin, name string, args []ir.Expr) ir.Expr {
	plain := intrinsics[name]
	if plain == nil || plain.id.Info().Affix != prim.Precision || len(args) != len(plain.Params) {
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
	id := plain.id
	if twin := id.Info().ForComplex; isComplex && twin != prim.None {
		id = twin
	}
	if slices.Contains(id.Info().Params, prim.ComplexT) {
		widest = complexOf(widest)
	}
	if !slices.Contains(formsOf(id), widest) {
		widest = formsOf(id)[1] // that for double
	}
	return p.intrinsic(origin, formOf(id, widest), args)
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

package prim

// This file lists what programs can ask for: C's library, GCC's builtins, and acc_on_device.

func builtin(name string, result Kind, params ...Kind) ID {
	return pure(name, result, params...).with(Library)
}

func maths(name string, result Kind, params ...Kind) ID {
	return builtin(name, result, params...).affixed(Precision)
}

func unary(name string) ID { return maths(name, RealT, RealT) }

func binary(name string) ID { return maths(name, RealT, RealT, RealT) }

// ofComplex defines a function of a complex number, which GPUs have under another name.
func ofComplex(name, onGPU string, result Kind) ID {
	return maths(name, result, ComplexT).onGPU(onGPU).with(OnComplex)
}

func test(name string, params ...Kind) ID { return builtin(name, Int, params...).with(Classifies) }

func count(name string) ID { return builtin(name, Int, UnsignedT).affixed(Rank) }

// The functions of reals that processors have instructions for.
var (
	Ceil      = unary("ceil").with(HasVectorForm).costs(InstructionCost)
	CopySign  = binary("copysign").with(HasVectorForm).costs(InstructionCost)
	FAbs      = unary("fabs").with(HasVectorForm).costs(InstructionCost).forComplex(CAbs)
	Floor     = unary("floor").with(HasVectorForm).costs(InstructionCost)
	FMax      = binary("fmax").with(HasVectorForm | OwnScalarForm).costs(InstructionCost)
	FMin      = binary("fmin").with(HasVectorForm | OwnScalarForm).costs(InstructionCost)
	NearbyInt = unary("nearbyint").with(HasVectorForm).costs(InstructionCost)
	Rint      = unary("rint").with(HasVectorForm).costs(InstructionCost)
	Trunc     = unary("trunc").with(HasVectorForm).costs(InstructionCost)
	Sqrt      = unary("sqrt").with(HasVectorForm).costs(RootCost).forComplex(CSqrt)
	FMA       = maths("fma", RealT, RealT, RealT, RealT).costs(InstructionCost)
)

// The other functions of reals.
var (
	Acos  = unary("acos").with(HasVectorForm).forComplex(CAcos)
	Acosh = unary("acosh").with(HasVectorForm).forComplex(CAcosh)
	Asin  = unary("asin").with(HasVectorForm).forComplex(CAsin)
	Asinh = unary("asinh").with(HasVectorForm).forComplex(CAsinh)
	Atan  = unary("atan").with(HasVectorForm).forComplex(CAtan)
	Atan2 = binary("atan2").with(HasVectorForm)
	Atanh = unary("atanh").with(HasVectorForm).forComplex(CAtanh)
	Cbrt  = unary("cbrt").with(HasVectorForm)
	Cos   = unary("cos").with(HasVectorForm | OwnScalarForm).forComplex(CCos)
	Cosh  = unary("cosh").with(HasVectorForm).forComplex(CCosh)
	Erf   = unary("erf").with(HasVectorForm)
	Erfc  = unary("erfc").with(HasVectorForm)
	Exp   = unary("exp").with(HasVectorForm | OwnScalarForm).forComplex(CExp)
	Exp2  = unary("exp2").with(HasVectorForm)
	Expm1 = unary("expm1").with(HasVectorForm)
	Hypot = binary("hypot").with(HasVectorForm)
	Log   = unary("log").with(HasVectorForm | OwnScalarForm).forComplex(CLog)
	Log10 = unary("log10").with(HasVectorForm)
	Log1p = unary("log1p").with(HasVectorForm)
	Log2  = unary("log2").with(HasVectorForm)
	Pow   = binary("pow").with(HasVectorForm | OwnScalarForm).forComplex(CPow)
	Sin   = unary("sin").with(HasVectorForm | OwnScalarForm).forComplex(CSin)
	Sinh  = unary("sinh").with(HasVectorForm).forComplex(CSinh)
	Tan   = unary("tan").with(HasVectorForm).forComplex(CTan)
	Tanh  = unary("tanh").with(HasVectorForm).forComplex(CTanh)

	Exp10     = unary("exp10")
	FDim      = binary("fdim")
	FMod      = binary("fmod")
	LGamma    = unary("lgamma")
	Logb      = unary("logb")
	NextAfter = binary("nextafter")
	Remainder = binary("remainder")
	Round     = unary("round")
	TGamma    = unary("tgamma")

	BesselJ = maths("jn", RealT, Int, RealT).with(BuiltinOnly).onGPU("gw_bessel_j")
	BesselY = maths("yn", RealT, Int, RealT).with(BuiltinOnly).onGPU("gw_bessel_y")

	Ldexp   = maths("ldexp", RealT, RealT, Int)
	Scalbn  = maths("scalbn", RealT, RealT, Int)
	Powi    = maths("powi", RealT, RealT, Int).with(BuiltinOnly).onGPU("gw_powi")
	ILogb   = maths("ilogb", Int, RealT)
	LRint   = maths("lrint", Long, RealT)
	LRound  = maths("lround", Long, RealT)
	LLRint  = maths("llrint", LongLong, RealT)
	LLRound = maths("llround", LongLong, RealT)
	Inf     = maths("inf", RealT).with(BuiltinOnly)
	NaN     = maths("nan", RealT, Text)
)

// The functions of complex numbers.
var (
	MakeComplex = builtin("complex", ComplexT, PartOfT, PartOfT).onGPU("gw_complex_make").with(OnComplex)
	CPow        = maths("cpow", ComplexT, ComplexT, ComplexT).onGPU("gw_complex_pow").with(OnComplex)
	CReal       = maths("creal", PartOfT, ComplexT) // which the IR spells as a Part
	CImag       = maths("cimag", PartOfT, ComplexT) // likewise

	CAbs   = ofComplex("cabs", "gw_complex_abs", PartOfT)
	CArg   = ofComplex("carg", "gw_complex_arg", PartOfT)
	Conj   = ofComplex("conj", "gw_complex_conjugate", ComplexT)
	CAcos  = ofComplex("cacos", "gw_complex_acos", ComplexT)
	CAcosh = ofComplex("cacosh", "gw_complex_acosh", ComplexT)
	CAsin  = ofComplex("casin", "gw_complex_asin", ComplexT)
	CAsinh = ofComplex("casinh", "gw_complex_asinh", ComplexT)
	CAtan  = ofComplex("catan", "gw_complex_atan", ComplexT)
	CAtanh = ofComplex("catanh", "gw_complex_atanh", ComplexT)
	CCos   = ofComplex("ccos", "gw_complex_cos", ComplexT)
	CCosh  = ofComplex("ccosh", "gw_complex_cosh", ComplexT)
	CExp   = ofComplex("cexp", "gw_complex_exp", ComplexT)
	CLog   = ofComplex("clog", "gw_complex_log", ComplexT)
	CSin   = ofComplex("csin", "gw_complex_sin", ComplexT)
	CSinh  = ofComplex("csinh", "gw_complex_sinh", ComplexT)
	CSqrt  = ofComplex("csqrt", "gw_complex_sqrt", ComplexT)
	CTan   = ofComplex("ctan", "gw_complex_tan", ComplexT)
	CTanh  = ofComplex("ctanh", "gw_complex_tanh", ComplexT)
	CProj  = ofComplex("cproj", "gw_complex_proj", ComplexT)
)

// The tests of reals.
var (
	IsNaN          = test("isnan", Number)
	IsInf          = test("isinf", Number)
	IsInfSign      = test("isinf_sign", Number)
	IsFinite       = test("isfinite", Number)
	IsNormal       = test("isnormal", Number)
	SignBit        = test("signbit", Number)
	IsGreater      = test("isgreater", Number, Number)
	IsGreaterEqual = test("isgreaterequal", Number, Number)
	IsLess         = test("isless", Number, Number)
	IsLessEqual    = test("islessequal", Number, Number)
	IsLessGreater  = test("islessgreater", Number, Number)
	IsUnordered    = test("isunordered", Number, Number)
	FPClassify     = test("fpclassify", Integer, Integer, Integer, Integer, Integer, Number)
)

// The functions of integers.
var (
	Abs           = builtin("abs", SignedT, SignedT).affixed(RankFirst).costs(InstructionCost)
	ByteSwap      = builtin("bswap", UnsignedT, UnsignedT).affixed(Bits).with(BuiltinOnly)
	FirstSet      = count("ffs")
	LeadingZeros  = count("clz").with(BuiltinOnly)
	TrailingZeros = count("ctz").with(BuiltinOnly)
	LeadingSigns  = count("clrsb").with(BuiltinOnly)
	Parity        = count("parity").with(BuiltinOnly)
	PopCount      = count("popcount").with(BuiltinOnly)
)

// OnDevice is acc_on_device. Lowering turns it into ContextIs.
var OnDevice = pure("acc_on_device", Int, Int)

// Package prim is the table of primitives: the operations that the IR names but does not spell out. They are the
// functions of C's library that depend only on their arguments, and what the preludes of generated code provide.
//
// A pass knows a primitive by its ID, and asks the table about it. One ID serves every type: Sqrt of a float is
// printed as sqrtf, and Sqrt of four doubles as gw_sqrt_f64x4. Names are for printing and for reading source alone.
package prim

// ID is the number of a row of the table. Numbers change as rows are added.
type ID uint16

// None is the ID of no primitive.
const None ID = 0

// Kind is what an argument or a result must be.
type Kind uint8

// The kinds. Those from RealT on speak of one type, T, which is the same throughout a call.
const (
	Nothing Kind = iota // the result of a procedure
	Any
	Int
	Long
	LongLong
	Integer // of any type
	Real    // of any type
	Number  // an integer or a real
	Complex // of any type
	Pointer
	Text     // a pointer to characters
	Context  // a prelude's own struct, or a pointer to one
	Vector   // of any type
	TypeName // TypeOf something

	RealT // or a vector of reals, if the primitive HasVectorForm
	ComplexT
	SignedT
	UnsignedT
	ScalarT
	VectorT
	PartOfT    // a part of a complex T, or a lane of a vector T
	PointerToT // which says what T is, if nothing else does
)

// IsT reports whether a value of this kind has the type T itself.
func (k Kind) IsT() bool { return RealT <= k && k <= VectorT }

// Traits is a set of facts about a primitive.
type Traits uint16

// The traits.
const (
	// Pure primitives have no effects, so they may be expressions. The others are called by statements.
	Pure Traits = 1 << iota
	// Loads is set for a pure one that reads memory, so that it may trap, and its value may change.
	Loads
	// Variadic lets the last parameter repeat any number of times, none included.
	Variadic
	// Library is set for the functions that C compilers have as builtins.
	Library
	// BuiltinOnly is set for those of them whose plain names are the program's to use.
	BuiltinOnly
	// OwnScalarForm is set for those of them that the CPU's prelude replaces, to agree with vector code.
	OwnScalarForm
	// HasVectorForm is set for a function of reals that the CPU's prelude also has for vectors.
	HasVectorForm
	// Classifies is set for the type-generic tests of math.h.
	Classifies
	// OnComplex is set for those that a GPU's prelude has only with its complex numbers.
	OnComplex
	// Uniform is set for those whose value is the same in all the threads of a GPU's launch.
	Uniform
	// Collective is set for those that all the threads of a team must reach together.
	Collective
	// Atomic is set for the indivisible operations on what their first argument points at.
	Atomic
)

// Cost says roughly how long a primitive takes.
type Cost uint8

// The costs.
const (
	CallCost        Cost = iota // a function of the maths library
	InstructionCost             // about an addition
	RootCost                    // a square root
)

// Affix says how a primitive's name shows the type T.
type Affix uint8

// The affixes, with examples.
const (
	NoAffix     Affix = iota
	Precision         // sqrtf, sqrt, sqrtl
	Rank              // clz, clzl, clzll
	RankFirst         // abs, labs, llabs
	Bits              // bswap32, bswap64
	ScalarName        // gw_min_int, gw_min_double
	VectorName        // gw_splat_f64x4
	VectorNames       // gw_f64x4_of_i32x4, with the argument's type last
	UnitName          // the ID of the translation unit, in place of a type
)

// Info is what the table says of a primitive.
type Info struct {
	Result Kind
	Params []Kind
	Traits Traits
	Cost   Cost
	// ForComplex is the same function of a complex number, or None.
	ForComplex ID

	Name  string
	Affix Affix
	// OnGPU, if set, is the name in a GPU's prelude. It takes the affix of Precision.
	OnGPU string
}

var table = []*Info{None: {}}

// All lists the primitives.
func All() []ID {
	var all []ID
	for id := None + 1; int(id) < len(table); id++ {
		all = append(all, id)
	}
	return all
}

// Info gives the primitive's row, which must not be changed.
func (id ID) Info() *Info { return table[id] }

// Has reports whether the primitive has all the given traits.
func (id ID) Has(traits Traits) bool { return id.Info().Traits&traits == traits }

func (id ID) String() string { return id.Info().Name }

// The rest of this file builds the table.

func define(name string, result Kind, params ...Kind) ID {
	table = append(table, &Info{Name: name, Result: result, Params: params})
	return ID(len(table) - 1)
}

func pure(name string, result Kind, params ...Kind) ID {
	return define(name, result, params...).with(Pure)
}

func procedure(name string, params ...Kind) ID { return define(name, Nothing, params...) }

func (id ID) with(traits Traits) ID {
	id.Info().Traits |= traits
	return id
}

func (id ID) costs(cost Cost) ID {
	id.Info().Cost = cost
	return id
}

func (id ID) affixed(affix Affix) ID {
	id.Info().Affix = affix
	return id
}

func (id ID) onGPU(name string) ID {
	id.Info().OnGPU = name
	return id
}

func (id ID) forComplex(twin ID) ID {
	id.Info().ForComplex = twin
	return id
}

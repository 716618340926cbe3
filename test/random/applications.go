package random

import (
	"fmt"
	"math/rand/v2"
)

// The sizes of an application. Its arrays are small, so that statements often meet at one element.
const (
	shortLength = 8  // of rows, members and scratch arrays; a power of two
	longLength  = 40 // of other arrays
	rowCount    = 12
	// modulus bounds what one statement adds to a value. With tripBudget for each nest of loops and
	// calls, that keeps an Int32 from overflowing. No value is negative.
	modulus    = 1009
	tripBudget = 400
)

// Dialect is the language that an application is for. Each has its own aliases, and its own rules for them.
type Dialect int

// The dialects.
const (
	ForC Dialect = iota
	ForFortran
)

// An author generates an application. Its variables hold either counters or values of one type, so that most
// of them could be aliases of each other, or be passed to the same routines.
type author struct {
	*generator
	fortran   bool
	valueType Type

	caller     *Function // that is being generated, or nil
	concurrent bool      // the statements are in a do concurrent, and so call only pure procedures

	copies   map[*Variable]*copies // of each of the program's Data
	steps    []Stmt                // of the host's innermost block so far
	queues   []int                 // to choose from; 0 is none
	repeated bool                  // the steps are in a loop, and so must leave the same data present
}

// GenerateApplication returns the application for a seed, the same one every time. That is a small program in
// two files, with aliases, routines that have side effects, and data directives on several queues.
func GenerateApplication(seed uint64, dialect Dialect) *Program {
	p := &Program{Seed: seed, Application: &Application{}}
	g := &author{
		generator: &generator{Rand: rand.New(rand.NewPCG(seed, 2+uint64(dialect))), program: p},
		fortran:   dialect == ForFortran,
	}
	g.valueType = choice(g, Int32, Int32, Int64, Float64, Float64)
	g.queues = choice(g, []int{0}, []int{0, 1}, []int{1}, []int{1, 2}, []int{0, 1, 2, 3})
	g.objects()
	g.hostAliases()
	for range g.between(1, 3) {
		g.callee()
	}
	g.hostProgram()
	return p
}

func choice[T any](g *author, choices ...T) T { return pick(g.generator, choices...) }

// newVariable returns a local variable.
func (g *author) newVariable(prefix string, kind Kind, counter bool, extents ...int) *Variable {
	v := &Variable{Name: g.name(prefix), Type: g.valueType, Extents: extents, Initial: g.IntN(shortLength)}
	v.Place = &Place{Kind: kind, Counter: counter, Target: !g.fortran}
	if counter {
		v.Type = Int32
	}
	switch kind {
	case Record:
		addMember(v, "x")
		addMember(v, "y")
		addMember(v, "v", shortLength)
	case Common:
		addMember(v, g.name("c"))
		addMember(v, g.name("c"))
		addMember(v, g.name("c"), shortLength)
	}
	return v
}

func addMember(v *Variable, name string, extents ...int) {
	member := &Variable{Name: name, Type: v.Type, Extents: extents, Initial: (v.Initial + len(v.Members)) % shortLength}
	member.Place = &Place{Kind: Member, Of: whole(v), Counter: v.Counter}
	v.Members = append(v.Members, member)
}

// objects chooses the program's Data.
func (g *author) objects() {
	g.addObject(g.newVariable("k", Plain, true))
	g.addObject(g.newVariable("s", Plain, false))
	g.addObject(g.newVariable("a", choice(g, Plain, Plain, Heap), false, longLength))
	for range g.between(1, 2) {
		switch g.IntN(6) {
		case 0:
			g.addObject(g.newVariable("a", choice(g, Plain, Heap), g.chance(30), choice(g, shortLength, longLength)))
		case 1, 2:
			g.addObject(g.newVariable("m", Plain, false, rowCount, shortLength))
		case 3, 4:
			g.addObject(g.newVariable("r", Record, g.chance(30)))
		default:
			g.addObject(g.newVariable("tiles", Tiles, false, shortLength, shortLength))
		}
	}
	if g.fortran && g.chance(35) {
		block := g.newVariable("block", Common, g.chance(40))
		block.Name = fmt.Sprintf("%s_%d", block.Name, g.program.Seed)
		g.addObject(block)
	}
}

func (g *author) addObject(v *Variable) {
	switch v.Kind {
	case Plain, Record:
		v.Home = choice(g, Local, ThisFile, OtherFile)
		v.Declared = v.Home != Local && g.chance(20)
	case Common:
		v.Home = OtherFile
	}
	v.Target = v.Target || g.chance(60)
	g.program.Data = append(g.program.Data, v)
}

// grantsOf allows any use of some variables and their members.
func grantsOf(variables ...*Variable) []grant {
	var grants []grant
	for _, v := range variables {
		if v.Kind == Record {
			grants = append(grants, grant{variable: v, mode: writable})
		}
		for _, leaf := range v.leaves() {
			grants = append(grants, grant{variable: leaf, mode: writable})
		}
	}
	return grants
}

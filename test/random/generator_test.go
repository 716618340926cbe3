package random

import (
	"regexp"
	"testing"

	"gangway/test/harness"
)

func TestProgramsAreValid(t *testing.T) { sample{Generate, *programCount, cpuBatchSize}.expectValid(t) }

// expectValid checks that the programs have no undefined behaviour, and that each loop that claims to be
// independent gives the same answers when it runs backwards.
func (s sample) expectValid(t *testing.T) {
	s.eachBatch(t, func(t *testing.T, batch []*Program) {
		want := serialAnswers(t, batch)
		var reversed []*Program
		for _, p := range batch {
			twin := s.generate(p.Seed)
			for _, region := range twin.Regions {
				reverseClaimedLoops(region.Body)
			}
			reversed = append(reversed, twin)
		}
		executable := inC.mustBuild(t, reversed, nil, harness.Require(t, "gcc"), "-O0", "-ftrivial-auto-var-init=pattern",
			"-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all")
		inC.compare(t, batch, want, executable)
	})
}

func reverseClaimedLoops(body []Stmt) {
	for _, s := range body {
		switch s := s.(type) {
		case If:
			reverseClaimedLoops(s.Then)
			reverseClaimedLoops(s.Else)
		case While:
			reverseClaimedLoops(s.Body)
		case *Loop:
			reverseClaimedLoops(s.Body)
			if s.claimed {
				reverse(s)
			}
		}
	}
}

// reverse makes a loop count down the distance from its first index, and skip what its step would.
func reverse(l *Loop) {
	distance := Element{Variable: &Variable{Name: l.Index.Name + "_distance", Type: Int32}}
	var span Expr = Binary{Subtract, l.Limit, l.From}
	index := Binary{Add, l.From, distance}
	if l.Down {
		span, index.Op = Binary{Subtract, l.From, l.Limit}, Subtract
	}
	if !l.Inclusive {
		span = Binary{Subtract, span, Constant(1)}
	}
	*l = Loop{
		Directive: l.Directive, Index: distance.Variable, DeclaresIndex: true,
		From: span, Limit: Constant(0), Step: Constant(1), Down: true, Inclusive: true,
		Body: []Stmt{
			Declare{l.Index},
			Assign{Target: Element{Variable: l.Index}, Value: index},
			If{Condition: Compare{"==", Binary{Remainder, distance, l.Step}, Constant(0)}, Then: l.Body},
		},
	}
}

func TestSeedFixesTheProgram(t *testing.T) {
	for seed := range uint64(200) {
		if first, second := C(Generate(seed), GenerateNests(seed)), C(Generate(seed), GenerateNests(seed)); first != second {
			t.Fatalf("seed %d gave two programs:\n%s\n%s", seed, first, second)
		}
	}
}

func TestFeaturesAreCommon(t *testing.T) {
	expectCommon(t, func(seed uint64) string { return C(Generate(seed))[len(cPrelude):] },
		`acc parallel loop`, `acc kernels loop`, `acc serial`, `acc loop.* gang`, `acc loop.* worker`, `acc loop.* vector`,
		`loop seq`, `loop auto`, `loop independent`, `collapse\(2`, `collapse\(3`, `tile\(\S+, `, `num_gangs\(n`,
		`private\(`, `reduction\(\+:s`, `reduction\(max:t`, `reduction\(.:a`, `acc atomic`, `acc routine`, `async`,
		`enter data`, `store_\w+\(&`, `v\d+\[.*\] = .*v\d+\[`, `i\d+ < i\d+;`, `i\d+--`, `i\d+ \+= n`, `hidden\(0\)`,
	)
}

func expectCommon(t *testing.T, write func(seed uint64) string, features ...string) {
	const programs, least = 2000, 40
	var texts []string
	for seed := range uint64(programs) {
		texts = append(texts, write(seed))
	}
	for _, feature := range features {
		pattern, count := regexp.MustCompile(feature), 0
		for _, text := range texts {
			if pattern.MatchString(text) {
				count++
			}
		}
		if count < least {
			t.Errorf("only %d of %d programs match %s", count, programs, feature)
		}
	}
}

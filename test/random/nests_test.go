package random

import (
	"cmp"
	"math"
	"os"
	"testing"

	"gangway/test/harness"
)

func nests(count int) sample { return sample{GenerateNests, count, 24} }

func TestNestsAreValid(t *testing.T) { nests(*nestCount).expectValid(t) }

func TestFortranNestsAreValid(t *testing.T) { nests(*fortranNestCount).expectValidFortran(t) }

func TestNestsAgreeWithSerialBuild(t *testing.T) {
	test := nests(*nestCount).expectAgreement
	if *hostOnly {
		test(t, harness.Require(t, cmp.Or(os.Getenv("GANGWAY_CC"), "gcc")))
	} else {
		harness.EachCompiler(t, test)
	}
}

func TestFortranNestsAgreeWithSerialBuild(t *testing.T) {
	nests(*fortranNestCount).expectFortranAgreement(t)
}

func TestInexactFunctionsRoundOneWay(t *testing.T) {
	functions := map[string]func(float64) float64{"sqrt": math.Sqrt, "exp": math.Exp, "log": math.Log, "sin": math.Sin, "cos": math.Cos}
	for _, name := range inexact {
		for point := 1; point <= mathsPoints; point++ {
			scaled := mathsScale*functions[name](float64(point)/mathsGrid) + 0.5
			const ulp = 1.0 / (1 << 23)
			if math.Abs(scaled-math.Round(scaled)) <= 8*ulp*max(math.Abs(scaled), 1) || math.Abs(scaled) > termLimit {
				t.Errorf("%s at point %d gives %v", name, point, scaled)
			}
		}
	}
}

func TestNestFeaturesAreCommon(t *testing.T) {
	expectCommon(t, func(seed uint64) string { return C(GenerateNests(seed))[len(cPrelude):] },
		`acc parallel loop`, `acc kernels\s`, `loop.* vector`, `loop seq`, `collapse\(3`, `tile\(`, `private\(p`,
		`reduction\(\+:s`, `reduction\(\*:`, `reduction\(m..:t`, `= fm..f?\(s`, `= NAN`, `acc atomic`,
		`t\d+ \+= \(a.*\] \* a`, `i\d+ < i\d+`, `i\d+ < \(a\d+`, `i\d+--`, `hidden\(0\)`, `while \(`, `break;`, `continue;`, `t\d+ = i\d+;\s+break;`,
		`return;`, `f\d+_\d+\(.*&a`, `expf?\(`, `!= 0(\) {\s+\S+ =| \?) .* [/%] (\(int\))?[anv]`, `guarded\(.*, 0\)`, `= .*v\d+\[`,
	)
}

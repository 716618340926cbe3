package random

import (
	"slices"
	"strings"
	"testing"

	"gangway/test/harness"
)

// eachFortranBatch writes the programs with even seeds in free form, and the others in fixed form.
func (s sample) eachFortranBatch(t *testing.T, test func(t *testing.T, l language, batch []*Program)) {
	s.eachBatch(t, func(t *testing.T, batch []*Program) {
		for form, suffix := range []string{Free: ".f90", Fixed: ".f"} {
			half := slices.DeleteFunc(slices.Clone(batch), func(p *Program) bool { return p.Seed%2 != uint64(form) })
			if len(half) > 0 {
				write := func(programs ...*Program) []string { return []string{Fortran(Form(form), programs...)} }
				test(t, language{suffix, write}, half)
			}
		}
	})
}

func TestFortranIsValid(t *testing.T) {
	sample{Generate, *fortranCount, cpuBatchSize}.expectValidFortran(t)
}

// expectValidFortran checks that, with its directives ignored, the Fortran of a program stays in bounds and
// prints what its C prints. So the C's answers serve for both.
func (s sample) expectValidFortran(t *testing.T) {
	s.eachFortranBatch(t, func(t *testing.T, l language, batch []*Program) {
		executable := l.mustBuild(t, batch, nil, harness.Require(t, "gfortran"), "-O0", "-std=f2018", "-fcheck=bounds,do,pointer")
		l.compare(t, batch, serialAnswers(t, batch), executable)
	})
}

func TestFortranAgreesWithSerialBuild(t *testing.T) {
	sample{Generate, *fortranCount, cpuBatchSize}.expectFortranAgreement(t)
}

func (s sample) expectFortranAgreement(t *testing.T) {
	harness.Require(t, "gfortran")
	s.eachFortranBatch(t, func(t *testing.T, l language, batch []*Program) {
		l.compareOnCPUs(t, batch, serialAnswers(t, batch), l.mustBuild(t, batch, nil, harness.Tool(t, "gangfc"), cpuFlags()...))
	})
}

func TestFortranAgreesOnGPUs(t *testing.T) {
	harness.Require(t, "gfortran")
	sample{Generate, (*gpuCount + 1) / 2, gpuBatchSize}.eachFortranBatch(t, func(t *testing.T, l language, batch []*Program) {
		l.compareOnGPUs(t, batch, serialAnswers(t, batch), l.mustBuild(t, batch, nil, harness.Tool(t, "gangfc"), "-O0"))
	})
}

func TestFortranFeaturesAreCommon(t *testing.T) {
	write := func(seed uint64) string {
		_, own, _ := strings.Cut(Fortran(Free, Generate(seed)), "end module")
		return strings.ReplaceAll(own, "&\n&", "")
	}
	expectCommon(t, write,
		`:: a\d+\(-7:-?\d+[,)]`, `:: a\d+\(0:-1 \+ a`, `:: a\d+\(100:[,)]`, `allocatable :: a`, `regions\(.*::2, .*:1:-1\)`, `v\d+\(.*\) => pool`,
		`(?m)^ +a\d+\([^=\n]*:[^=\n]*\) = .*a\d+\([^=\n]*:`, `= .*\[\(i\d+, i`, `= .*(sum|product|maxval|minval|iall|iany|iparity)\(`,
		`end block`, `reduction\(ieor:`, `acc atomic`, `end parallel loop`, `acc.* &\n!\$acc`,
	)
}

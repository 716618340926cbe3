package diagnostics_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gangway/internal/device"
	"gangway/internal/diag"
)

var (
	fortranProcedure = regexp.MustCompile(`(?ms)^  subroutine .*?^  end subroutine.*?\n`)
	fortranRegion    = regexp.MustCompile(`(?ms)^ *!\$acc (serial|kernels|parallel).*?(^ *!\$acc end (serial|kernels|parallel)|^ {2,4}end do).*?\n`)
	fortranDeclares  = regexp.MustCompile(`(?m)^.*::.*\n`)
	// fortranNoise would only lead to errors about files that are not there.
	fortranNoise = regexp.MustCompile(`(?m)^ *(include |use checks|use openacc|call check|call finish|! ).*\n`)
	fortranWords = vocabulary{
		regexp.MustCompile(`!\$acc|\.[a-z]+\.|\d[\w.]*|\w+|'[^'\n]*'|::|\*\*|[<>=/]=|=>|//|\S|\n`),
		strings.Fields(`0 1 -1 1.5 1d0 (1,2) 2147483647 huge(1_8) 's' .true. [1,2] [1.] integer real complex logical character type class
			,pointer ,allocatable ,optional ,value ,parameter ,target * ** // % (:) (:,:) (1) (::2) (*) ( ) () [ ] , ; : = => == < .and. .not.
			exit cycle return stop if else where forall do end sum size max matmul merge reshape maxloc present associated null() transfer
			gang worker vector seq auto collapse(2) tile(2,*) loop parallel kernels atomic private reduction`),
	}
)

// fortranSeeds are our test programs: whole, by procedure, and by region, so that most run quickly.
func fortranSeeds(t testing.TB) (all []string) {
	for _, pattern := range []string{"testdata/*.f90", "../programs/testdata/*.f90", "../../examples/*.f90"} {
		for _, path := range glob(t, pattern) {
			text := fortranNoise.ReplaceAllString(read(t, path), "")
			if all = append(all, text); filepath.Dir(path) == "testdata" {
				continue
			}
			for _, body := range append(fortranProcedure.FindAllString(text, -1), fortranProcedure.ReplaceAllString(text, "")) {
				declarations := strings.Join(fortranDeclares.FindAllString(fortranRegion.ReplaceAllString(body, ""), -1), "")
				for _, region := range fortranRegion.FindAllString(body, -1) {
					all = append(all, declarations+region+"end\n")
				}
			}
		}
	}
	return all
}

func FuzzFortran(f *testing.F) {
	for _, seed := range fortranSeeds(f) {
		f.Add(seed, []byte{}, false)
	}
	for _, path := range glob(f, "../programs/testdata/*.f") {
		f.Add(fortranNoise.ReplaceAllString(read(f, path), ""), []byte{}, true)
	}
	f.Fuzz(func(t *testing.T, text string, edits []byte, fixed bool) {
		defer watchForHang()()
		var log diag.Log
		text = fortranWords.edited(text, edits)
		checkOutcome(t, text, translateFortran("fuzz.f90", text, fixed, device.DefaultTargets(), &log), &log)
		for _, d := range log.Sorted() {
			if strings.HasPrefix(d.Message, "internal error") {
				t.Errorf("%s, for:\n%s", d.Message, text)
			}
		}
	})
}

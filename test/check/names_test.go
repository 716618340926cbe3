package check_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gangway/test/harness"
)

// Lines come by two ways: from the translator for directives and regions, and from debug information for host code.
func TestNamesComeThroughIntact(t *testing.T) {
	for _, c := range []struct{ suffix, element, source string }{
		{".c", "größe[1]", `int main(void) {
    static int größe[4];
#pragma acc parallel loop copyin(größe)
    for (int i = 0; i < 4; i++) größe[i] = i;
    return ((volatile int *)größe)[1];
}
`},
		{".f90", "extent(2)", `program names
  integer :: extent(4) = 0, i
  !$acc parallel loop copyin(extent)
  do i = 1, 4; extent(i) = i; end do
  print *, extent(2)
end program
`},
	} {
		t.Run(c.suffix, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), `naïve "100%s" it's\n`+c.suffix)
			if err := os.WriteFile(path, []byte(c.source), 0o600); err != nil {
				t.Fatal(err)
			}
			output, _ := harness.Try(t, nil, harness.Tool(t, "gangway"), "check", "-w", path)
			for _, want := range []string{path + ":5: error: the host reads '" + c.element + "'", path + ":4: the device wrote", path + ":3: "} {
				if !strings.Contains(output.Stderr, want) {
					t.Errorf("want %q in\n%s", want, output.Stderr)
				}
			}
		})
	}
}

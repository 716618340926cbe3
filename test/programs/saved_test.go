package programs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gangway/test/harness"
)

// Each example is saved with every oddity at once.
func TestExamplesAsPeopleSaveThem(t *testing.T) {
	t.Parallel()
	for name, want := range exampleOutputs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			source := filepath.Join("../../examples", name)
			if name == "heat.c" {
				source, want = smallPlate(t, source), smallPlateOutput
			}
			executable, _ := harness.Compile(t, harness.GPUCompilerFor(t, name), "-O0", "-g", saveOddly(t, source))
			for _, device := range harness.Devices {
				expectOutput(t, want, device, executable, "ACC_DEVICE_TYPE="+device, "OMP_WAIT_POLICY=passive")
			}
			if name == "kernels.c" || name == "plate.f90" { // a GPU's source has the path in its line markers
				expectOutput(t, want, "opencl", executable, harness.Ways(t, "opencl")[0].Settings...)
			}
		})
	}
}

func saveOddly(t *testing.T, source string) string {
	text, err := os.ReadFile(source)
	if err != nil {
		t.Fatal(err)
	}
	comment := " // caf\xe9"
	if harness.IsFortran(source) {
		comment = " ! caf\xe9"
	}
	odd := "\ufeff"
	for line := range strings.SplitSeq(string(text), "\n") {
		if code := strings.TrimLeft(line, " "); code != line {
			line = "\t" + code
		}
		if strings.Contains(line, "#pragma acc ") || strings.Contains(line, "!$acc ") {
			line = strings.ReplaceAll(line, " ", "\t")
		}
		if !strings.HasSuffix(line, `\`) {
			line += comment
		}
		odd += line + "\r\n"
	}
	path := filepath.Join(t.TempDir(), `it's "my" `+filepath.Base(source))
	if err := os.WriteFile(path, []byte(odd), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

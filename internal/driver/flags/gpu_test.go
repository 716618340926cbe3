package flags

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"gangway/internal/device"
)

func TestTargets(t *testing.T) {
	both, cuda, opencl := device.Platforms(), []device.Platform{device.CUDA}, []device.Platform{device.OpenCLC}
	required := device.Targets{Platforms: both, Required: true, Lanes: 256, ReadOnlyCache: true}
	for _, test := range []struct {
		lines []string
		want  device.Targets
	}{
		{[]string{"", "-acc", "-fopenacc", "-acc=strict", "--no-ldg --ldg"}, device.DefaultTargets()},
		{[]string{"-acc=multicore", "-acc=host -gpu=cc80", "-ta=multicore,host", "-acc=gpu -acc=host", "-ta=host -acc"},
			device.Targets{}},
		{[]string{
			"-acc=gpu", "-acc=host,gpu", "-acc=gpu,multicore", "-acc=host -acc=gpu", "-gpu", "-gpu=ccall",
			"-gpu=nofma,fma", "-ta=nvidia",
			"-ta=tesla:cc35,host", "-ta=multicore,tesla", "--device=Kepler", "--platform=opencl,pzcl,cuda,CUDA",
		}, required},
		{[]string{"--platform=CUDA", "--platform=OpenCL --platform=cuda"},
			device.Targets{Platforms: cuda, Required: true, Lanes: 256, ReadOnlyCache: true}},
		{[]string{"--platform=OpenCL --device=cc70"},
			device.Targets{Platforms: opencl, Required: true, Lanes: 256, ReadOnlyCache: true}},
		{
			[]string{"--device=cc30", "--ldg --device=fermi", "-gpu=cc90,cc32", "--no-ldg -gpu=cc90"},
			device.Targets{Platforms: both, Required: true, Lanes: 256},
		},
		{[]string{"--default-veclen=1024"}, device.Targets{Platforms: both, Lanes: 1024, ReadOnlyCache: true}},
		{[]string{"-Kieee", "-ffp-contract=off"},
			device.Targets{Platforms: both, Lanes: 256, ReadOnlyCache: true, NoContraction: true}},
		{
			[]string{"-gpu=nofma", "-ta=tesla:nofma", "-ta=nvidia,cc70,nofma", "-Kieee -gpu=fma"},
			device.Targets{Platforms: both, Required: true, Lanes: 256, ReadOnlyCache: true, NoContraction: true},
		},
	} {
		for _, line := range test.lines {
			if diff := cmp.Diff(test.want, mustParse(t, line).Targets,
				cmpopts.IgnoreFields(device.Targets{}, "Named")); diff != "" {
				t.Errorf("%q: %s", line, diff)
			}
		}
	}
}

func TestArchitectures(t *testing.T) {
	for line, want := range map[string]string{
		"-gpu=ccnative":                       "[]",
		"-gpu=cc90,sm_80 -ta=tesla:hopper":    "[cc80 cc90]",
		"--device=Fermi,Kepler,Maxwell,Volta": "[cc20 cc35 cc52 cc70]",
		"-gpu=ccall-major,cc86":               "[cc20 cc30 cc50 cc60 cc70 cc75 cc80 cc86 cc90 cc100 cc110 cc120]",
	} {
		if got := fmt.Sprint(mustParse(t, line).gpu.architectures()); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func TestManualHasTheTablesOfHelp(t *testing.T) {
	var manual []byte
	for _, page := range []string{"commands", "omni", "nvidia"} {
		text, err := os.ReadFile("../../../docs/" + page + ".md")
		if err != nil {
			t.Fatal(err)
		}
		manual = append(manual, text...)
	}
	for _, rows := range HelpTables() {
		want := "\n| " + strings.Join(rows[0], " | ") + " |\n" + strings.Repeat("|---", len(rows[0])) + "|\n"
		for _, row := range rows[1:] {
			name := strings.NewReplacer(" ", "`, `", "|", `\|`).Replace(row[0])
			rest := strings.ReplaceAll(strings.Join(row[1:], " | "), KeptName, `\_\_omni_tmp\_\_`)
			want += "| `" + name + "` | " + rest + " |\n"
		}
		if !strings.Contains(string(manual), want+"\n") {
			t.Errorf("the manual lacks this table:%s", want)
		}
	}
}

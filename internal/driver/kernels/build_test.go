package kernels

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gangway/internal/driver/flags"
	"gangway/internal/driver/toolchain"
)

func TestKernelFlags(t *testing.T) {
	const always = "-std=gnu11 -w -fPIC -fno-lto -fno-math-errno -fno-trapping-math "
	gcc := toolchain.Facts{AMD64: true, Glibc: 36}
	clang := toolchain.Facts{AMD64: true, Glibc: 36, Clang: true}
	for _, test := range []struct {
		tools      toolchain.Facts
		hasKernels bool
		line       string
		want       []string
	}{
		{gcc, true, "",
			[]string{"-DGW_VECTOR_MATH=36 -O1 -DGW_HAS_WIDE", "-DGW_VECTOR_MATH=36 -O3 -march=x86-64-v3 -DGW_WIDE"}},
		{gcc, false, "", []string{"-DGW_VECTOR_MATH=36 -O3"}},
		{gcc, true, "-O3 -O0", []string{"-DGW_VECTOR_MATH=36 -O0"}},
		{gcc, true, "-Og -Kieee -ffp-contract=fast", []string{"-ffp-contract=fast -ffp-contract=off -Og"}},
		{gcc, true, "-Ofast -mno-avx2", []string{"-ffast-math -DGW_VECTOR_MATH=36 -mno-avx2 -O3"}},
		{clang, true, "-O1 -march=native", []string{"-DGW_VECTOR_MATH=36 -fveclib=libmvec -march=native -O3"}},
		{clang, false, "-Kieee", []string{"-ffp-contract=off -O3"}},
		{toolchain.Facts{Glibc: 36}, true, "-g -fwrapv -fsanitize=address -funsigned-char",
			[]string{"-g -fwrapv -fsanitize=address -funsigned-char -O3"}},
		{toolchain.Facts{}, true, "-fopenmp -Wall -DA -I. -include a.h -std=c89 --coverage -fprofile-arcs -flto " +
			"-fno-pie -gsplit-dwarf", []string{"-O3"}},
	} {
		command, err := flags.Parse(strings.Fields(test.line))
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, options := range variantFlags(command.KernelSettings(flags.CSource), test.tools, test.hasKernels) {
			got = append(got, strings.Join(options, " "))
		}
		want := slices.Clone(test.want)
		for i := range want {
			if !test.tools.Clang {
				want[i] = "-fno-tree-loop-distribution -fno-predictive-commoning -fno-var-tracking-assignments " +
					want[i]
			}
			want[i] = always + want[i]
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%q: %s", test.line, diff)
		}
	}
}

func TestTwinsComeOutOfTheLastBuild(t *testing.T) {
	got := withTwinsApart([][]string{{"-O1"}, {"-O3"}})
	want := [][]string{{"-O1"}, {"-O3", "-DGW_HAS_TWINS"}, {"-O3", "-DGW_WIDE", "-DGW_TWINS"}}
	if !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %q, want %q", got, want)
	}
}

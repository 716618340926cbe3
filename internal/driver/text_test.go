package driver

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestRenameLocals(t *testing.T) {
	const text = "\t.globl\tkernel\nkernel:\n.L2:\n\tmovl\t$.LC0, %eax\n\tleaq\tCSWTCH.1(%rip), %rax\n\tcall\tcall@PLT\n" +
		"\tjne\t.L2\n\t.local\tcall\nCSWTCH.1:\n.LC0:\n\t.string\t\"\\\" .L2\"\n"
	const want = "\t.globl\tkernel\nkernel:\n.L2.k:\n\tmovl\t$.LC0.k, %eax\n\tleaq\tCSWTCH.1.k(%rip), %rax\n\tcall\tcall.k@PLT\n" +
		"\tjne\t.L2.k\n\t.local\tcall.k\nCSWTCH.1.k:\n.LC0.k:\n\t.string\t\"\\\" .L2\"\n"
	if diff := cmp.Diff(want, string(renameLocals([]byte(text), ".k"))); diff != "" {
		t.Error(diff)
	}
}

func TestWithoutFolder(t *testing.T) {
	const rules = "a.o: a\\ b.c \\\n /my\\ cache/entry/openacc.h b.h\n\n/my\\ cache/entry/openacc.h:\nb.h:\nc.o:  c.c\n"
	const want = "a.o: a\\ b.c \\\n b.h\n\nb.h:\nc.o:  c.c\n"
	if diff := cmp.Diff(want, withoutFolder(rules, "entry")); diff != "" {
		t.Error(diff)
	}
}

func TestStandard(t *testing.T) {
	for version, want := range map[string]int{
		"199409L": 1989, "199901L": 1999, "201112L": 2011, "201710L": 2017, "202000L": 2023, "202311L": 2023,
	} {
		if got := macros("#define __STDC__ 1\n#define __STDC_VERSION__ " + version + "\n").standard(); got != want {
			t.Errorf("%s: got %d, want %d", version, got, want)
		}
	}
	if got := macros("#define __STDC__ 1\n").standard(); got != 1989 {
		t.Errorf("with no version: got %d", got)
	}
}

func TestPanicBecomesOneLine(t *testing.T) {
	t.Setenv("GANGWAY_DEBUG", "")
	_, err := interruptibly(t.Context(), func() (int, error) { panic("two\nlines") })
	if err == nil || !strings.HasPrefix(err.Error(), "internal error of Gangway") || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v", err)
	}
}

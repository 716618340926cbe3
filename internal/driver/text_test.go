package driver

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestRenameLocals(t *testing.T) {
	const text = "\t.globl\tkernel\nkernel:\n.L2:\n\tmovl\t$.LC0, %eax\n\tleaq\tCSWTCH.1(%rip), " +
		"%rax\n\tcall\tcall@PLT\n" +
		"\tjne\t.L2\n\t.local\tcall\nCSWTCH.1:\n.LC0:\n\t.string\t\"\\\" .L2\"\n"
	const want = "\t.globl\tkernel\nkernel:\n.L2.k:\n\tmovl\t$.LC0.k, %eax\n\tleaq\tCSWTCH.1.k(%rip), " +
		"%rax\n\tcall\tcall.k@PLT\n" +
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

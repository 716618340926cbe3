package diagnostics_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"gangway/internal/diag"
	"gangway/internal/front/c"
	"gangway/internal/ir"
	"gangway/test/harness"
)

// randomRecord defines the type tN, whose members may have the types before it.
func randomRecord(r *rand.Rand, n int) string {
	pick := func(choices ...string) string { return choices[r.IntN(len(choices))] }
	attribute := func() string {
		return pick("", "", "", "", "", "", "__attribute__((packed))", fmt.Sprintf("__attribute__((aligned(%d)))", 1<<r.IntN(6)))
	}
	var members strings.Builder
	for m := range 1 + r.IntN(6) {
		width := r.IntN(4)
		integer, bits := []string{"char", "short", "unsigned", "long"}[width], 8<<width
		switch r.IntN(8) {
		case 0, 1:
			fmt.Fprintf(&members, "%s m%d : %d %s; ", integer, m, 1+r.IntN(bits), pick("", "", "", "__attribute__((packed))"))
		case 2:
			fmt.Fprintf(&members, "%s : %d; ", integer, r.IntN(2)*r.IntN(bits))
		case 3:
			fmt.Fprintf(&members, "t%d m%d %s; ", r.IntN(min(n, 40)), m, attribute())
		case 4:
			fmt.Fprintf(&members, "%s m%d[%d] %s; ", integer, m, r.IntN(4), attribute())
		default:
			fmt.Fprintf(&members, "%s m%d %s; ", pick(integer, integer, "double", "long double", "float _Complex", "void *", "loose", "strict"), m, attribute())
		}
	}
	return fmt.Sprintf("#pragma pack(%s)\ntypedef %s { %s} %s t%d;\n", pick("", "", "", "", "1", "2", "4", "8"), pick("struct", "struct", "union"), &members, attribute(), n)
}

// The host compiler confirms the size, the alignment and the offsets that the front end finds.
func TestLayoutAgreesWithTheHostCompiler(t *testing.T) {
	const count = 2000
	r := rand.New(rand.NewPCG(1, 2))
	var text, uses strings.Builder
	text.WriteString("typedef char t0; typedef long loose __attribute__((aligned(2))); typedef short strict __attribute__((aligned(8)));\n")
	definitions := make([]string, count)
	for n := 1; n < count; n++ {
		definitions[n] = randomRecord(r, n)
		text.WriteString(definitions[n])
		fmt.Fprintf(&uses, "t%d v%[1]d;", n)
	}
	var log diag.Log
	file := c.Parse([]byte(text.String()+"void f(void) {\n#pragma acc serial\n{"+uses.String()+"}}"), c.Options{}, &log)
	if log.Errors() > 0 {
		t.Fatal(log.Sorted()[0].Message)
	}
	for i, v := range ir.Declared(file.Unit.Sites[0].Region.Body).List {
		claim := fmt.Sprintf("sizeof(t%d) == %d && _Alignof(t%[1]d) == %[3]d", i+1, ir.SizeOf(v.Type), ir.AlignOf(v.Type))
		for _, f := range v.Type.(*ir.Struct).Fields {
			if !f.BitField {
				claim += fmt.Sprintf(" && __builtin_offsetof(t%d, %s) == %d", i+1, f.Name, f.Offset)
			}
		}
		fmt.Fprintf(&text, "_Static_assert(%s, %q);\n", claim, definitions[i+1])
	}
	path := write(t, text.String())
	harness.EachCompiler(t, func(t *testing.T, compiler string) {
		if _, err := harness.Try(t, nil, compiler, "-w", "-Wno-packed-bitfield-compat", "-fsyntax-only", path); err != nil {
			t.Errorf("%.2000s", err)
		}
	})
}

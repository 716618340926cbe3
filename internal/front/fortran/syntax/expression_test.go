package syntax

import (
	"strings"
	"testing"
)

func parseInDirective(t *testing.T, text string) (Expr, bool) {
	t.Helper()
	return ParseExpr(parseClean(t, "!$acc "+text, Options{}).Directives[0].Tokens)
}

// grouping shows the shape of a tree of operators.
func grouping(e Expr) string {
	switch e := e.(type) {
	case *Binary:
		return "<" + grouping(e.X) + e.Op + grouping(e.Y) + ">"
	case *Unary:
		return "<" + e.Op + grouping(e.X) + ">"
	}
	return Format(e)
}

func TestExpressions(t *testing.T) {
	for _, c := range [][2]string{
		{"a - b - c * d / e", "<<a-b>-<<c*d>/e>>"},
		{"-a ** b ** c * d + e", "<<-<<a**<b**c>>*d>>+e>"},
		{"a * -b * c ** -d", "<<a*<-b>>*<c**<-d>>>"},
		{"a .XOR. b .or. .not. c .lt. d // e .and. f", "<a.neqv.<b.or.<<.not.<c<<d//e>>>.and.f>>>"},
		{".u. a ** 2 .b. c .eqv. d", "<<<.u.a>**2>.b.<c.eqv.d>>"},
		{"1.eq.2.and.1.E+2.ne..5D0", "<<1==2>.and.<1.e+2/=.5d0>>"},
		{"[007_8, 1._DP, .TRUE._1, Z'fF', '17'o, k_\"a'\"\"\", 'abc'(1:2)]", `[7_8,1._dp,.true._1,z'ff',z'f',k_'a''"','abc'(1:2)]`},
		{"a(:, 1:n, ::2, i:, k=*)%b()", "a(:,1:n,::2,i:,k=*)%b()"},
		{"(/ ((i, -j, i=1,2), j=1,n,2), (1,2), (a/2) /)", "[((i,-j,i=1,2),j=1,n,2),(1,2),(a/2)]"},
		{"f([character(2,kind=4) ::], [double precision :: 1], [real(i), t], [t :: x])", "f([character(len=2,kind=4)::],[doubleprecision::1],[real(i),t],[t::x])"},
	} {
		e, ok := parseInDirective(t, c[0])
		if !ok {
			t.Errorf("cannot read %s", c[0])
			continue
		}
		expect(t, c[0], grouping(e), c[1])
	}
	for _, text := range []string{"a b", "a +", "(a", "a(1,)", "(1,2,3)", "'a", "a[1]", "/a/", "z'10000000000000000'"} {
		_, ok := parseInDirective(t, text)
		expect(t, text, ok, false)
	}
}

func TestFormatOfBuiltTrees(t *testing.T) {
	a, negative, eight := &Name{Name: "a"}, &Literal{Text: "-1"}, &Literal{Text: "8"}
	sum, power := &Binary{Op: "+", X: a, Y: a}, &Binary{Op: "**", X: a, Y: a}
	for want, e := range map[string]Expr{
		"a+a-(a+a)":                            &Binary{Op: "-", X: sum, Y: sum},
		"(a**a)**a**a":                         &Binary{Op: "**", X: power, Y: power},
		"(-1)*(-1)":                            &Binary{Op: "*", X: negative, Y: negative},
		"-(a+a)":                               &Unary{Op: "-", X: sum},
		"-3.75e-01_8":                          &Literal{Base: Real, Text: "-0x1.8p-2", Kind: eight},
		"2.":                                   &Literal{Base: Real, Text: "2"},
		"-real(transfer(2139095040_4,1._4),8)": &Literal{Base: Real, Text: "-inf", Kind: eight},
	} {
		expect(t, want, Format(e), want)
	}
}

func TestWalk(t *testing.T) {
	e, _ := parseInDirective(t, "-a(1_k:b)%c + (skipped) * [real(d) :: (e, i=f,g)]")
	var visited []string
	Walk(e, func(e Expr) bool {
		switch e := e.(type) {
		case *Name:
			visited = append(visited, e.Name)
		case *Binary:
			visited = append(visited, e.Op)
		}
		_, isParen := e.(*Paren)
		return !isParen
	})
	expect(t, "the order", strings.Join(visited, " "), "+ a k b * d e i f g")
}

package syntax

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gangway/internal/diag"
)

var fixedForm = Options{Fixed: true, LineLength: 72}

func parseClean(t *testing.T, text string, options Options) *File {
	t.Helper()
	var log diag.Log
	f := Parse("t.f90", []byte(text), options, &log)
	for _, d := range log.Sorted() {
		t.Errorf("%s, in:\n%s", d.Message, text)
	}
	return f
}

func expect[T any](t *testing.T, input string, got, want T) {
	t.Helper()
	if !cmp.Equal(got, want) {
		t.Errorf("for %.2000s\n got: %v\nwant: %v", input, got, want)
	}
}

// inFixedForm indents lines that have only short statements, but for their labels and sentinels.
func inFixedForm(text string) string {
	return join(strings.Split(text, "\n"), "\n", func(line string) string {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "!") {
			return line
		}
		digits := skipWhile(line, 0, isDigit)
		return fmt.Sprintf("%-6s%s", line[:digits], line[digits:])
	})
}

// expectInBothForms also checks that the tokens of the fixed form's statements are the same program.
func expectInBothForms(t *testing.T, text string, view func(*File) string, want string) {
	t.Helper()
	expect(t, text, view(parseClean(t, text, Options{})), want)
	fixed := parseClean(t, inFixedForm(text), Options{Fixed: true})
	expect(t, "fixed "+text, view(fixed), want)
	again := respell(fixed, Options{Fixed: true})
	expect(t, again, view(parseClean(t, again, Options{})), want)
}

// respell writes a file in free form from its tokens.
func respell(f *File, options Options) string {
	s := scan(&File{Text: f.Text, Source: f.Source}, options, &diag.Log{})
	return join(s.items, "\n", func(it item) string {
		if it.directive != nil {
			return "!$acc " + tokenTexts(it.directive.Tokens)
		}
		return tokenTexts(f.Tokens(Span{int(s.code.offsets[it.from]), int(s.code.offsets[it.to-1]) + 1}))
	})
}

func firstBody(f *File) string { return outlineList(f.Units[0].Body) }

var statementCases = [][2]string{
	{"a(i,:)%b = 1; p(1:n) => q", "assign a(i,:)%b 1; assign pointer p(1:n) q"},
	{"if = 1; real(1) = 2; end = 3; do10i = 1.5; call = then", "assign if 1; assign real(1) 2; assign end 3; assign do10i 1.5; assign call then"},
	{"if (if) then = else", "if inline if {assign then else}"},
	{"call f; call o%g(1, n=x, *10); call h(%val(x), 4ha'!;)", "call f; other {alternate return}; call h %val(x) 'a''!;'"},
	{"x: if (a) then; i=1; elseif (b) then x; else iffy; i=2; 5 endif x", "x: if a b {assign i 1} {} {assign i 2} end 5"},
	{"if (x) 1,2,3; goto 4; go to (5,6), i; goto k; assign 7 to k", "goto [1 2 3] arithmetic x; goto [4]; goto [5 6] i; other {assigned go to}; other {assign}"},
	{"do 10 e1=1,n\ndo 10, j=1,m,2\n10 a=1\nb=2", "do e1 1 n {do shared j 1 m 2 {10 assign a 1}}; assign b 2"},
	{"do 10 while (a)\n10 enddo\no: do; exit o; cycle; end do o", "do while a {} end 10; o: do {leave {o}; leave cycle}"},
	{"do while = 1, 2; enddo", "do while 1 2 {}"},
	{"do concurrent (integer(8) :: i=1:n:2, j=1:m, i>j) local(a) local_init(b) shared(c) reduce(max:s) default(none); enddo", "do concurrent 8 i 1 n 2 j 1 m i>j a b s {}"},
	{"selectcase (i); case (1, 3:5, :0); a=1; case default; endselect", "select i 1 3:5 :0 {assign a 1} {}"},
	{"select type (y => x); type is (real(8)); class is (real_box); class default; end select", "selecttype {y} {real(kind=8),class real_box} x 8 {} {} {}"},
	{"select rank (x); rank (1); rank (*); rank default; end select", "selecttype rank x 1 * {} {} {}"},
	{"where (m) a=1; where (m); a=2; else where (n); elsewhere; a=3; endwhere", "where m {assign a 1}; where m n {assign a 2} {} {assign a 3}"},
	{"if (c) forall (i=1:n) a(i)=0; forall (i=1:n, m); a(i)=1; end forall", "if inline c {forall i 1 n {assign a(i) 0}}; forall i 1 n m {assign a(i) 1}"},
	{"associate (a => b%c, d => 1); x=a; end associate", "associate {a,d} b%c 1 {assign x a}"},
	{"data: block; integer i; i=1; end block data", "data: block has{i integer} {assign i 1}"},
	{"critical; i=1; end critical; endfile 1", "other {critical}; assign i 1; other {end critical}; other {end file} 1"},
	{"return; return 1; stop; error stop 'x', quiet=q; continue", "return; other {alternate return}; stop; stop error 'x'; continue"},
	{"print *; print 10, (a(i), i=1,n); write (fmt='(a)', unit=6) s", "print * *; print * 10 (a(i),i=1,n); print 6 '(a)' s"},
	{"write (*,*) 2hhi; write (1) x; write (*,*,err=1) (/1/); read (1,*) x", "print * * 'hi'; print 1 x; other {write} * * 1 [1]; other {read} 1 * x"},
	{"allocate (real(8) :: a(0:n), b%c, stat=i); deallocate (a)", "allocate a(0:n) b%c i; allocate frees a"},
	{"i=1\n10 format (1x3ha'!,i5)\ndata j/1/\nentry e", "assign i 1; 10 other {format}; other {data}; other {entry}"},
	{"a[1] = 2; if (a[1] > 0) then; i=1; end if", "other {coarray}; if * {assign i 1}"},
	{"a = = 1; if (a b+) then; i=1; end if; do i=1,; end do; if (a) b=", "other; if * {assign i 1}; do while * {}; if inline a {other}"},
	{"record /s/ r; r.a.b = 1; if (r.a.eq.1) i=1", "assign r%a%b 1; if inline r%a==1 {assign i 1}"},
	{"do 10 i=1,2\n!$acc wait\n10 continue\n!$acc declare", "do i 1 2 {acc wait; 10 continue}; acc declare"},
}

func TestStatements(t *testing.T) {
	for _, c := range statementCases {
		expectInBothForms(t, c[0]+"\nend", firstBody, c[1])
	}
}

var declarationCases = [][2]string{
	{"real*8 d1, h(2); complex*16 z; byte b; doubleprecision x", "has{b integer(kind=1); d1 real(kind=8); h{:2} real(kind=8); x doubleprecision; z complex(kind=8)}"},
	{"character*8, a*4(3), b, c(2)*(*); character(:,4), pointer :: d", "has{a{:3} character(len=4); b character(len=8); c{:2} character(len=*); d character(len=:,kind=4) pointer}"},
	{"real x/1.0/, y(2)/2*4h/,/,/, z", "has{x real save data; y{:2} real save data; z real}"},
	{"real(kind=dp), dimension(0:,:), intent(in out), optional :: a, b(-1:*), c(..)", "has{a{0:,:} real(kind=dp) optional in out; b{-1:*} real(kind=dp) optional in out; c real(kind=dp) optional in out ranked}"},
	{"integer, parameter, public :: n=2, m(2)=(/1,2/); integer :: k=1", "public{m; n} has{k integer save =1; m{:2} integer parameter =[1,2]; n integer parameter =2}"},
	{"type(integer_list) a; type(real(8)) b; class(*), pointer :: c=>null()", "has{a integer_list; b real(kind=8); c class * pointer save =null()}"},
	{"dimension a(2); target :: a; save a, /c/; allocatable b(:); value v; external f; bind(c) :: g", "has{a{:2} target save; b{:} allocatable; f external; g bind; v value}"},
	{"save; private; public :: a, operator(.eq.), assignment(=); private b", "private save public{a; assignment(=); !b; operator(==)}"},
	{"parameter (a=1, b=(2,3)); parameter c=4, d=5", "has{a parameter =1; b parameter =(2,3); c parameter =4; d parameter =5}"},
	{"implicit real(8) (a-b, z), integer(i), character*2 (c)", "implicit{a real(kind=8); b real(kind=8); c character(len=2); i integer; z real(kind=8)}"},
	{"implicit none (type, external)", "none"},
	{"implicit none (external); namelist /n/ a; import", ""},
	{"common a, /b/ c(2), d // e /b/ f", "has{a common; c{:2} common; d common; e common; f common} commons{=a,e; b=c,d,f}"},
	{"equivalence (a(1), b); data c, (d(i/2), i=1,2) /3*'/'/, e%f /1/", "has{a equivalenced; b equivalenced; c save data; d save data; e save data}"},
	{"use a; use, intrinsic :: b, only: c, d => e; use f, only_g => h; use i, only:", "use{a; b intrinsic only{c=c; d=e}; f{only_g=h}; i only}"},
	{"enum, bind(c); enumerator a, b; enumerator :: c=7, d, e; end enum", "has{a integer(kind=4) parameter =0; b integer(kind=4) parameter =1; c integer(kind=4) parameter =7; d integer(kind=4) parameter =c+1; e integer(kind=4) parameter =c+2}"},
	{"procedure(f), pointer :: p; procedure(real) q; procedure() r", "has{p pointer external like{f}; q real external; r external}"},
	{
		"type, extends(b), private :: t; private; real :: x(2)=0; procedure(f), pointer, nopass :: p; contains; procedure a=>b, c; procedure(i), deferred, pass(s) :: d; generic :: operator(+) => a, c; final :: z; end type",
		"public{!t} types{t extends{b}{x{:2} real =0; p pointer external like{f}} bindings{a,c,d,operator(+)} final}",
	},
	{
		"interface g; module procedure a, b; subroutine c(x); end; end interface g; generic, public :: operator(/) => a; abstract interface; real function f(); end function; end interface",
		"public{operator(/)} has{c external {subroutine c{x} has{x dummy}}; f external {function f result f has{f real}}} generics{g=a,b,c; operator(/)=a}",
	},
	{"real a[*], b(+), c; pointer (p, d(2)); type(t(4)) e; real, device :: f", "has{a real unreadable; b{:+*} real unreadable; c real; d{:2}; e t unreadable; f real unreadable; p integer(kind=8)}"},
	{"type t(k); integer, kind :: k; end type; structure /s/; union; map; real x; end map; end union; end structure; record /s/ r", "types{s unreadable; t{k integer unreadable} unreadable} has{r s unreadable}"},
	{"real a(2); f(x, y) = x+y; g() = 1; a(i) = 1; h(i) = 2", "has{a{:2} real; f [x y]=x+y; g []=1} body{assign a(i) 1; assign h(i) 2}"},
	{"use m; real f; f(x) = x; g(x) = x", "use{m} has{f real [x]=x} body{assign g(x) x}"},
	{"character c; c(i:j) = 'a'", "has{c character} body{assign c(i:j) 'a'}"},
}

func TestDeclarations(t *testing.T) {
	for _, c := range declarationCases {
		expectInBothForms(t, c[0]+"\nend", outline, strings.TrimSpace("program "+c[1]))
	}
}

var unitCases = [][2]string{
	{"real*8 function f(x); end; real functionx(2); end", "function f{x} result f has{f real(kind=8); x dummy} program has{functionx{:2} real}"},
	{"pure character(2) recursive function f() bind(c, name='g') result(r); endfunction f", "function f pure recursive bind'g' result r has{r character(len=2)}"},
	{"impure elemental subroutine s(a, *); entry e(b); end", "subroutine s{a,*} elemental entry has{a dummy; b dummy}"},
	{"module procedures; end module; block data; end block data; program p; end", "module procedures block data program p"},
	{"submodule (a:b) c; contains; module procedure p; end procedure; module subroutine s; end; end submodule", "submodule c of{a:b} has{p; s} contains{procedure p subroutine s separate}"},
	{"!$acc wait\ni=1\nend", "program body{acc wait; assign i 1}"},
	{
		"!$acc routine(a)\nmodule m\n!$acc declare\ntype t\n!$acc wait(1)\nend type\ncontains\n!$acc routine(b)\nsubroutine s\n!$acc routine\n!$acc data\n!$acc routine(c)\nend\n!$acc wait(2)\nend",
		"module m types{t} has{s} spec{acc declare; acc routine ( b )} contains{subroutine s spec{acc routine} body{acc data; acc routine ( c )}} strays{acc routine ( a ); acc wait ( 1 ); acc wait ( 2 )}",
	},
}

func TestUnits(t *testing.T) {
	for _, c := range unitCases {
		expectInBothForms(t, c[0], outline, c[1])
	}
}

func TestSourceForms(t *testing.T) {
	fill := func(line string) string { return fmt.Sprintf("%-72s", line) }
	for _, c := range []struct {
		options    Options
		text, want string
	}{
		{Options{}, "a&\n\n! it's\n# 9 \"x\"\n  &b = 1 + & ! c\n 2", "assign ab 1+2"},
		{Options{}, "s = 'a !&\n ! c\n &&b''; &\n  c'", "assign s 'a !&b''; c'"},
		{Options{}, "\ufeffI\t=\f1 ! caf\xe9\r\n;;J=2\r", "assign i 1; assign j 2"},
		{Options{}, "i=1\n!$ i=2\ni=3 !$acc no\n!$accno\n!$acc", "assign i 1; assign i 3"},
		{Options{}, "record /s/ r; i = r.a.b .op. 1", "assign i r%a%b.op.1"},
		{Options{OpenMP: true}, "!$ i=2+&\n!$omp x\n !$&3", "assign i 2+3"},
		{Options{}, " !$ACC Parallel num_& ! c\n\n!$acc&gangs(1)&\n!$acc\tif(A.AND.'X!')", "acc parallel num_gangs ( 1 ) if ( a .and. 'X!' )"},
		{Options{}, "!$acc data copy(/a/,//,b(::2)) if(1.e0/=c)", "acc data copy ( / a / , / / , b ( : : 2 ) ) if ( 1.e0 /= c )"},
		{Options{Backslash: true}, `s = 'a\n\x41\q\\'`, `assign s ('a'//achar(10)//'A'//achar(92)//'q'//achar(92)//'')`},
		{fixedForm, "C a\n* b\n  ! c\n 1 0  a b = 1 2\n\n     !+ 3 ! d\n     0i=1", "10 assign ab 12+3; assign i 1"},
		{fixedForm, "10\ti=1+\n\t12\n\tj=2", "10 assign i 1+2; assign j 2"},
		{fixedForm, fill("      i=1") + "2\n" + fill("") + "x", "assign i 1"},
		{Options{Fixed: true}, fill("      i=1") + "2", "assign i 12"},
		{Options{Fixed: true, LineLength: 12}, "      s='a\r\n     &b'", "assign s 'a  b'"},
		{Options{Fixed: true, LineLength: 12}, "      s=4ha\n     &!b", "assign s 'a !b'"},
		{fixedForm, "      i=1\nd     i=2\nc$    i=3", "assign i 1"},
		{Options{Fixed: true, DLines: true, OpenMP: true}, "D 1   i=2\nc$ 2  i=3\n*$   &4\nc$x   y", "1 assign i 2; 2 assign i 34"},
		{fixedForm, "C$ACC0PARALLEL LOOP\nc x\n*$acc+copy(a b) ! c\n!$acc&num_\n!$acc&gangs(1)\nc$acc\twait\n  !$acc no", "acc parallel loop copy ( ab ) num_gangs ( 1 ); acc wait"},
		{Options{Fixed: true, LineLength: 10}, "c$acc kern0001\nc$acc&els", "acc kernels"},
	} {
		expect(t, c.text, firstBody(parseClean(t, c.text+"\n      end", c.options)), c.want)
	}
	expect(t, "UTF-16", outline(parseClean(t, "\xff\xfee\x00n\x00d\x00", Options{})), "program")
	const interrupted = "i=1+&\n!$acc wait\n2\nend"
	expect(t, interrupted, outline(parseClean(t, interrupted, Options{})), "program body{assign i 1+2} strays{acc wait}")
}

func TestSpansAndNames(t *testing.T) {
	f := parseClean(t, `subroutine s(a) ! c
  real a ; 1 format(a ) ! c
  !$omp barrier
  !$acc wait(q) &
  !$acc async
  2 if (a%b > f(k=c)) read (u, end=3) (d(i)%e, i=1,n) ! c
  x: if (g) then; else if (h) then; 3 end if x
contains
4 end`, Options{})
	u := f.Units[0]
	inline, construct := u.Body[1].(*If), u.Body[2].Head()
	spans := []Span{u.Head, f.OpenMP[0], u.Body[0].Head().Span, inline.Span, inline.Arms[0].Body[0].Head().Span, construct.Span, construct.End, u.ContainsAt, u.End}
	expect(t, "spans", join(spans, "|", func(s Span) string { return f.Text[s.From:s.To] }),
		"subroutine s(a)|  !$omp barrier\n|  !$acc wait(q) &\n  !$acc async\n|2 if (a%b > f(k=c)) read (u, end=3) (d(i)%e, i=1,n)|"+
			"read (u, end=3) (d(i)%e, i=1,n)|x: if (g) then|3 end if x|contains|4 end")
	expect(t, "the specification's end", strings.HasSuffix(f.Text[:u.SpecificationEnd], "format(a )"), true)
	expect(t, "the end's label", u.EndLabel, 4)
	expect(t, "names", join(u.Body, "|", func(s Stmt) string { return strings.Join(s.Head().Names, " ") }), "q|a f c u d i i n|g h")
	generic := parseClean(t, "interface operator(//)\nend interface operator(//)\nend", Options{})
	expect(t, "an operator's tokens", respell(generic, Options{}), "interface operator ( // )\nend interface operator ( // )\nend")
	expect(t, "tokens", tokenTexts(f.Tokens(spans[4])), "read ( u , end = 3 ) ( d ( i ) % e , i = 1 , n )")
}

func including(files map[string]string, options Options) Options {
	options.Include = func(name, _ string) (string, []byte, error) {
		text, ok := files[name]
		if !ok {
			return "", nil, fs.ErrNotExist
		}
		return `my "dir"/` + name, []byte(text), nil
	}
	return options
}

func TestIncludes(t *testing.T) {
	files := map[string]string{"A.h": "\ufeff      include 'b'\n      j=2", "b": "      i=1\n"}
	f := parseClean(t, "# 7 \"u.F\"\n      IN CLUDE \"A.h\" ! c\n      k=3\n      include 'b'\n      include 'gone'\n      end", including(files, fixedForm))
	expect(t, "paths", f.Included, []string{`my "dir"/A.h`, `my "dir"/b`})
	places := func(f *File) string {
		return join(f.Units[0].Body, "; ", func(s Stmt) string {
			file, line := f.LineAt(s.Head().Span.From)
			return fmt.Sprint(outlineStmt(s), " ", file, ":", line)
		})
	}
	const want = `assign i 1 my "dir"/b:1; assign j 2 my "dir"/A.h:2; assign k 3 u.F:8; assign i 1 my "dir"/b:1`
	expect(t, "places", places(f), want)
	expect(t, "the markers in the text", places(parseClean(t, f.Text, fixedForm)), want)
}

func TestColumns(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a b.F90")
	if err := os.WriteFile(path, []byte("\ufeff\tx = y + &\r\n  y\r\n y = LONG + y\r\nend"), 0o600); err != nil {
		t.Fatal(err)
	}
	f := Parse(path, []byte("\tx = y + &\r\n  y\r\n y = z + y\r\nend"), Options{}, &diag.Log{})
	var got []string
	for _, s := range f.Units[0].Body {
		Walk(s.(*Assign).Value, func(e Expr) bool {
			if name, ok := e.(*Name); ok {
				at := f.Source.Locate(name.Pos.Offset)
				got = append(got, fmt.Sprintf("%d:%d %s", at.Line, at.Column, at.Text))
			}
			return true
		})
	}
	expect(t, path, got, []string{"1:6 \tx = y + &", "2:3   y", "3:2  y = LONG + y", "3:13  y = LONG + y"})
}

func TestFaults(t *testing.T) {
	const directive = "\n!$acc wait"
	files := map[string]string{"self": "include 'self'", "many": strings.Repeat("include 'none'\n", 1000), "none": ""}
	for _, c := range [][2]string{
		{"!$acc wait &\ni=1\nend", "1 error: the directive ends with '&', but no '!$acc' line continues it"},
		{"end\n!$acc wait &", "2 error: the directive ends with '&', but no '!$acc' line continues it"},
		{"!$acc wait\n!$acc& async\nend", "2 warning: this continuation line is ignored, since it continues no directive"},
		{"include 'gone'\ndo\nend if", ""},
		{"include 'gone'\nend" + directive, "1 language error: cannot include 'gone': file does not exist"},
		{"do\nend if\nend" + directive, "2 language error: expected 'end do'"},
		{"program p\ndo 10 i=1,2" + directive, "2 language error: no 'end do' closes this statement"},
		{"do\nelse\nend do\nend" + directive, "2 language error: 'else' cannot stand before 'end do'"},
		{"contains\ni=1\nend" + directive, "2 language error: a statement cannot stand here"},
		{"include 'self'", "1 error: include files are nested more than 200 deep"},
		{strings.Repeat("include 'many'\n", 100), "901 error: more than 100000 include lines"},
		{strings.Repeat("do\n", maxNesting-1), ""},
		{strings.Repeat("do\n", maxNesting), "1000 error: statements are nested more than 1000 deep"},
		{"x=" + strings.Repeat("(", maxNesting-1) + "1", ""},
		{"x=" + strings.Repeat("[real(", maxNesting), "1 error: expressions are nested more than 1000 deep"},
		{"x=1" + strings.Repeat("+1", maxOperators), ""},
		{"x=[1" + strings.Repeat(",1+1", 2*maxOperators) + "]", ""},
		{"x=(1+1)" + strings.Repeat("+1", maxOperators), "1 error: more than 10000 operators in a row"},
		{"x=a" + strings.Repeat("%b", maxOperators+1), "1 error: more than 10000 operators in a row"},
	} {
		var log diag.Log
		Parse("t.f90", []byte(c[0]), including(files, Options{}), &log)
		expect(t, c[0], join(log.Sorted(), "\n", func(d diag.Diagnostic) string {
			_, line := d.Pos.Line()
			return fmt.Sprint(line, when(d.InLanguage, " language"), " ", d.Severity, ": ", d.Message)
		}), c[1])
	}
}

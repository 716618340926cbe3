package c

import (
	"regexp"
	"strconv"
	"strings"

	"gangway/internal/diag"
)

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	identifier
	number
	stringLiteral
	charLiteral
	punctuator
	pragmaStart // "#pragma acc"; the directive's tokens follow, then pragmaEnd
	pragmaEnd
)

type token struct {
	text        string // with GNU's alternative keywords and digraphs in their usual spelling
	offset, end int32
	// partner is the matching bracket or pragmaEnd, or 0 if there is none.
	partner int32
	kind    tokenKind
}

// foreignPragma is a pragma that is not OpenACC's.
type foreignPragma struct {
	offset, end int
	before      int // the token that follows it
	words       []string
	// yielded is set if it is ignored, since its code is a region.
	yielded bool
}

type lexer struct {
	*source
	at       int
	standard int
	tokens   []token
	open     []int // unmatched brackets
	foreign  []foreignPragma
	// mismatched is the first bracket outside directives that has no proper partner, or 0.
	mismatched int
}

var usualSpelling = map[string]string{
	"__restrict__": "__restrict", "__const": "const", "__const__": "const",
	"__volatile": "volatile", "__volatile__": "volatile", "__inline": "inline", "__inline__": "inline",
	"__signed": "signed", "__signed__": "signed", "__complex": "_Complex", "__complex__": "_Complex",
	"__typeof": "__typeof__", "__typeof_unqual": "__typeof_unqual__", "__asm": "__asm__",
	"__attribute": "__attribute__", "__alignof": "_Alignof", "__alignof__": "_Alignof",
	"__real": "__real__", "__imag": "__imag__", "__thread": "_Thread_local",
	"<:": "[", ":>": "]", "<%": "{", "%>": "}",
}

var c23Spelling = map[string]string{
	"alignas": "_Alignas", "alignof": "_Alignof", "static_assert": "_Static_assert",
	"thread_local": "_Thread_local", "typeof_unqual": "__typeof_unqual__", "constexpr": "__constexpr__",
}

var longPunctuators = map[string]bool{
	"...": true, "<<=": true, ">>=": true, "->": true, "++": true, "--": true, "<<": true, ">>": true, "<=": true,
	">=": true, "==": true, "!=": true, "&&": true, "||": true, "+=": true, "-=": true, "*=": true, "/=": true,
	"%=": true, "&=": true, "|=": true, "^=": true, "<:": true, ":>": true, "<%": true, "%>": true,
}

func lex(text string, standard int) *lexer {
	l := &lexer{source: newSource(text), standard: standard, tokens: make([]token, 0, len(text)/4)}
	// Token 0 is never read, so that 0 can mean no token.
	l.tokens = append(l.tokens, token{})
	l.scan(len(text))
	l.add(endOfFile, len(text))
	if l.mismatched == 0 && len(l.open) > 0 {
		l.mismatched = l.open[len(l.open)-1]
	}
	return l
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' || c >= 0x80
}

func wordEnd(text string, i int) int {
	for i < len(text) && (isWordByte(text[i]) || text[i] == '\\' && i+1 < len(text) && text[i+1]|0x20 == 'u') {
		i++
	}
	return i
}

func (l *lexer) lineEnd() int {
	if n := strings.IndexByte(l.text[l.at:], '\n'); n >= 0 {
		return l.at + n
	}
	return len(l.text)
}

func (l *lexer) add(kind tokenKind, end int) {
	t := token{kind: kind, text: l.text[l.at:end], offset: int32(l.at), end: int32(end)}
	if usual, ok := usualSpelling[t.text]; ok {
		t.text = usual
	} else if usual, ok := c23Spelling[t.text]; ok && l.standard >= 2023 {
		t.text = usual
	} else if t.text == "restrict" && l.standard >= 1999 {
		t.text = "__restrict"
	} else if kind == identifier {
		t.text = plainName(t.text)
	}
	l.at = end
	l.tokens = append(l.tokens, t)
}

func (l *lexer) scan(end int) {
	for l.at < end {
		rest := l.text[l.at:end]
		switch c := rest[0]; {
		case c <= ' ':
			l.at++
		case c == '#' && end == len(l.text) && (l.at == 0 || l.startsLine()):
			l.hashLine()
		case strings.HasPrefix(rest, "//"):
			l.at = l.lineEnd()
		case strings.HasPrefix(rest, "/*"):
			body, _, _ := strings.Cut(rest[2:], "*/")
			l.at = min(l.at+len(body)+4, end)
		case isDigit(c) || c == '.' && len(rest) > 1 && isDigit(rest[1]):
			l.add(number, l.at+l.numberLength(rest))
		case c == '"' || c == '\'' || wordEnd(rest, 0) > 0:
			l.wordOrLiteral(rest)
		default:
			l.punctuator(rest)
		}
	}
}

func (l *lexer) startsLine() bool {
	before := strings.TrimRight(l.text[:l.at], " \t")
	return before == "" || before[len(before)-1] == '\n'
}

func (l *lexer) numberLength(rest string) int {
	n := 1
	for n < len(rest) {
		c, previous := rest[n], rest[n-1]|0x20
		signed := (c == '+' || c == '-') && (previous == 'e' || previous == 'p')
		separator := c == '\'' && l.standard >= 2023 && n+1 < len(rest) && isWordByte(rest[n+1])
		if !isWordByte(c) && c != '.' && !signed && !separator {
			break
		}
		n++
	}
	return n
}

func (l *lexer) wordOrLiteral(rest string) {
	n := wordEnd(rest, 0)
	prefix := rest[:n]
	if strings.HasSuffix(prefix, "R") && l.rawString(rest) {
		return
	}
	if n == len(rest) || rest[n] != '"' && rest[n] != '\'' || n > 0 && prefix != "L" && prefix != "u" && prefix != "U" && prefix != "u8" {
		l.add(identifier, l.at+n)
		return
	}
	quote := rest[n]
	for n++; n < len(rest) && rest[n] != quote && rest[n] != '\n'; n++ {
		if rest[n] == '\\' {
			n++
		}
	}
	switch {
	case n >= len(rest) || rest[n] != quote:
		l.add(punctuator, l.at+min(n, len(rest)))
	case quote == '"':
		l.add(stringLiteral, l.at+n+1)
	default:
		l.add(charLiteral, l.at+n+1)
	}
}

var rawOpening = regexp.MustCompile(`^(L|u8|u|U|)R"([^\s()\\"]{0,16})\(`)

// rawString reads GNU's R"delimiter(text)delimiter" as the ordinary literal that means the same.
func (l *lexer) rawString(rest string) bool {
	m := rawOpening.FindStringSubmatch(rest[:min(len(rest), 24)])
	if m == nil {
		return false
	}
	body, after, closed := strings.Cut(rest[len(m[0]):], ")"+m[2]+`"`)
	if !closed {
		l.add(punctuator, l.at+len(rest))
		return true
	}
	l.add(stringLiteral, l.at+len(rest)-len(after))
	l.tokens[len(l.tokens)-1].text = m[1] + `"` + strings.ReplaceAll(body, `\`, `\\`) + `"`
	return true
}

func (l *lexer) punctuator(rest string) {
	n := min(3, len(rest))
	for n > 1 && !longPunctuators[rest[:n]] {
		n--
	}
	l.add(punctuator, l.at+n)
	this := len(l.tokens) - 1
	switch l.tokens[this].text {
	case "(", "[", "{":
		l.open = append(l.open, this)
	case ")", "]", "}":
		top := len(l.open) - 1
		if l.mismatched == 0 && (top < 0 || closers[l.tokens[l.open[top]].text] != l.tokens[this].text) {
			l.mismatched = this
		}
		if top >= 0 {
			l.tokens[l.open[top]].partner, l.open = int32(this), l.open[:top]
		}
	}
}

var closers = map[string]string{"(": ")", "[": "]", "{": "}"}

var (
	markerLine = regexp.MustCompile(`^#\s*(?:line\s+)?(\d+)\s+("(?:[^"\\]|\\.)*")(.*)`)
	pragmaLine = regexp.MustCompile(`^#\s*pragma\s+(\w+)`)
	pragmaWord = regexp.MustCompile(`\w+`)
)

func (l *lexer) hashLine() {
	end := l.lineEnd()
	line := l.text[l.at:end]
	if m := markerLine.FindStringSubmatch(line); m != nil {
		first, _ := strconv.Atoi(m[1])
		l.Markers = append(l.Markers, diag.Marker{
			Index: l.Index(l.at) + 1, Line: first, Quoted: m[2],
			File: string(appendUnits(nil, m[2][1:len(m[2])-1])), System: strings.Contains(m[3], "3"),
		})
	} else if m := pragmaLine.FindStringSubmatch(line); m != nil && m[1] == "acc" {
		l.directive(l.at+len(m[0]), end)
	} else if m != nil {
		l.foreign = append(l.foreign, foreignPragma{
			offset: l.at, end: end, before: len(l.tokens), words: pragmaWord.FindAllString(line, -1)[1:],
		})
	}
	l.at = end
}

// directive keeps a directive's brackets apart from the program's, in case they do not balance.
func (l *lexer) directive(sentinelEnd, end int) {
	start, open, mismatched := len(l.tokens), l.open, l.mismatched
	l.add(pragmaStart, sentinelEnd)
	l.open = nil
	l.scan(end)
	l.at, l.open, l.mismatched = end, open, mismatched
	l.tokens[start].partner = int32(len(l.tokens))
	l.add(pragmaEnd, end)
}

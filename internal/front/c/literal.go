package c

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

var (
	integerLiteral = regexp.MustCompile(`^(0x[0-9a-f]+|0b[01]+|\d+)([ulij]*)$`)
	realLiteral    = regexp.MustCompile(`^(0x[0-9a-f.]+p[-+]?\d+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)([ij]?)([a-z\d]*?)([ij]?)$`)
	realSuffixes   = map[string]*ir.Basic{
		"": ir.Double, "d": ir.Double, "f": ir.Float, "l": ir.LongDouble, "w": ir.LongDouble, "q": ir.Quad, "f16": ir.Half,
		"f32": ir.Float, "f64": ir.Double, "f32x": ir.Double, "f64x": ir.LongDouble, "f128": ir.Quad,
	}
)

func (p *parser) numberLiteral() ir.Expr {
	text := strings.ToLower(strings.ReplaceAll(p.text(), "'", ""))
	var value ir.Expr
	imaginary := false
	if m := integerLiteral.FindStringSubmatch(text); m != nil {
		value, imaginary = p.integerLiteral(m[1], m[2]), strings.ContainsAny(m[2], "ij")
	} else if m := realLiteral.FindStringSubmatch(text); m != nil && realSuffixes[m[3]] != nil && strings.ContainsAny(m[1], ".ep") {
		t := realSuffixes[m[3]]
		if m[3] == "" && p.options.FloatConstants {
			t = ir.Float
		}
		value, imaginary = &ir.RealConst{Digits: m[1], T: t}, m[2]+m[4] != ""
	} else {
		p.fail("the constant '%s' is not supported here", p.text())
	}
	p.next++
	if !imaginary {
		return value
	}
	t := complexOf(value.Type())
	return ir.Invoke(prim.MakeComplex, t, ir.Number(0, t.Part), ir.Cast(value, t.Part))
}

// integerLiteral gives a constant the first type that holds it, as C11 6.4.4.1 lists them.
func (p *parser) integerLiteral(digits, suffix string) ir.Expr {
	value, err := strconv.ParseUint(digits, 0, 64)
	if err != nil {
		p.fail("invalid integer constant '%s'", p.text())
	}
	unsigned, decimal := strings.Contains(suffix, "u"), digits[0] != '0'
	types := []*ir.Basic{ir.Int, ir.UInt, ir.Long, ir.ULong, ir.LongLong, ir.ULongLong}
	for _, t := range types[2*min(strings.Count(suffix, "l"), 2):] {
		largest := uint64(math.MaxUint64) >> (64 - 8*t.Bytes)
		if t.Signed && !unsigned && value <= largest/2 || !t.Signed && (unsigned || !decimal) && value <= largest {
			return ir.Number(int64(value), t)
		}
	}
	return ir.Number(int64(value), ir.ULongLong)
}

var escapeSequence = regexp.MustCompile(`^\\(?:[0-7]{1,3}|x[0-9a-fA-F]+|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)`)

// decode calls emit with each character of a literal's body. A numeric escape, or a byte that is not
// UTF-8, is one raw code unit.
func decode(body string, emit func(value uint32, raw bool)) {
	for body != "" {
		escape := ""
		if body[0] == '\\' {
			escape = escapeSequence.FindString(body)
		}
		if escape == "" {
			r, size := utf8.DecodeRuneInString(body)
			if size == 1 {
				r = rune(body[0])
			}
			emit(uint32(r), size == 1)
			body = body[size:]
			continue
		}
		body = body[len(escape):]
		letter := escape[1]
		if simple := strings.IndexByte("abeEfnrtv", letter); simple >= 0 {
			emit(uint32("\a\b\x1b\x1b\f\n\r\t\v"[simple]), true)
		} else if octal, err := strconv.ParseUint(escape[1:], 8, 32); err == nil {
			emit(uint32(octal), true)
		} else if hex, err := strconv.ParseUint(escape[2:], 16, 32); err == nil {
			emit(uint32(hex), letter == 'x')
		} else {
			emit(uint32(letter), true)
		}
	}
}

// appendUnits appends the bytes that a narrow literal's body stands for.
func appendUnits(bytes []byte, body string) []byte {
	decode(body, func(value uint32, raw bool) {
		if raw {
			bytes = append(bytes, byte(value))
		} else {
			bytes = utf8.AppendRune(bytes, rune(value))
		}
	})
	return bytes
}

func units(body string, width int64) []uint32 {
	var all []uint32
	if width == 1 {
		for _, b := range appendUnits(nil, body) {
			all = append(all, uint32(b))
		}
		return all
	}
	decode(body, func(value uint32, raw bool) {
		if high, low := utf16.EncodeRune(rune(value)); width == 2 && !raw && value > 0xffff {
			all = append(all, uint32(high), uint32(low))
		} else {
			all = append(all, value)
		}
	})
	return all
}

// splitLiteral gives the body of a literal and its type of character; nil for a narrow one.
func splitLiteral(text string) (string, *ir.Basic) {
	quote := strings.IndexAny(text, `"'`)
	return text[quote+1 : len(text)-1], map[string]*ir.Basic{"L": ir.Int, "u": ir.UShort, "U": ir.UInt}[text[:quote]]
}

func (p *parser) stringLiteral() *ir.String {
	elem := p.char
	var bodies []string
	for ; p.kind() == stringLiteral; p.next++ {
		body, wide := splitLiteral(p.text())
		if bodies = append(bodies, body); wide != nil {
			elem = wide
		}
	}
	var all []uint32
	for _, body := range bodies {
		all = append(all, units(body, elem.Bytes)...)
	}
	return newString(all, elem)
}

func newString(units []uint32, elem *ir.Basic) *ir.String {
	return &ir.String{Units: append(units, 0), T: &ir.Array{Elem: elem, Len: int64(len(units) + 1)}}
}

func (p *parser) charLiteral() ir.Expr {
	body, wide := splitLiteral(p.text())
	if body == "" {
		p.fail("empty character constant")
	}
	if strings.HasPrefix(p.text(), "u8") {
		wide = ir.UChar
	}
	p.next++
	if wide != nil {
		return ir.Number(int64(units(body, wide.Bytes)[0]), wide)
	}
	var value int64
	all := units(body, 1)
	for _, unit := range all {
		value = value<<8 | int64(unit)
	}
	if len(all) == 1 {
		return ir.Cast(ir.Number(value, p.char), ir.Int)
	}
	return ir.Number(value, ir.Int)
}

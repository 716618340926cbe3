package emit

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gangway/internal/ir"
)

// names gives each thing in one name space an identifier of its own.
type names struct {
	given map[any]string
	// next holds the names in use, each with the last number tried after it.
	next map[string]int
}

func (n *names) has(thing any) bool { return n.given[thing] != "" }

// emptied forgets the names, and keeps the room that they took.
func (n *names) emptied() names {
	clear(n.given)
	clear(n.next)
	return *n
}

func (n *names) of(thing any, wish string) string {
	if name := n.given[thing]; name != "" {
		return name
	}
	if n.given == nil {
		n.given = map[any]string{}
		n.next = map[string]int{}
	}
	wish = strings.Map(inName, wish)
	name := wish
	for n.next[name] != 0 {
		n.next[wish]++
		name = wish + "_" + strconv.Itoa(n.next[wish])
	}
	n.given[thing] = name
	n.next[name] = 1
	return name
}

func inName(r rune) rune {
	if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		return r
	}
	return '_'
}

// reserved lists the words that the user's language or standard may have left free, and ours does not.
var reserved = func() map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(`auto break case char const continue default do double else enum extern
		float for goto
		if inline int long register restrict return short signed sizeof static struct switch typedef union unsigned void
		volatile while asm typeof linux unix i386 defined`) {
		words[word] = true
	}
	return words
}()

// harmless keeps a user's name clear of keywords, of the compiler's names, and of ours.
func harmless(name string) string {
	isOdd := name == "" || name[0] == '_' || name[0] == '$' || name[0] >= utf8.RuneSelf
	if isOdd || reserved[name] || strings.HasPrefix(strings.ToLower(name), "gw_") {
		return "u_" + name
	}
	return name
}

func (p *printer) variable(v *ir.Var) string {
	if v.Storage == ir.Static {
		return p.global.of(v, "gw_s_"+v.Name)
	}
	if name := p.locals.given[v]; name != "" {
		return name
	}
	if own, ok := v.Type.(*ir.Opaque); ok && own.InPrelude && p.dialect != nil {
		return p.locals.of(v, v.Name) // so that the prelude's macros can name the context
	}
	return p.locals.of(v, p.harmless(v.Name))
}

// harmless on a GPU also adds an underscore, since its languages and headers have names past listing.
func (p *printer) harmless(name string) string {
	if p.dialect != nil {
		return harmless(name) + "_"
	}
	return harmless(name)
}

// quote makes a C string literal that holds exactly the bytes of text.
func quote(text string) string {
	return string(appendQuoted(nil, text))
}

func appendQuoted(out []byte, text string) []byte {
	out = append(out, '"')
	for _, b := range []byte(text) {
		switch {
		case b == '"' || b == '\\' || b == '?':
			out = append(out, '\\', b)
		case b == '\n':
			out = append(out, `\n`...)
		case b < ' ' || b > '~':
			out = fmt.Appendf(out, `\%03o`, b)
		default:
			out = append(out, b)
		}
	}
	return append(out, '"')
}

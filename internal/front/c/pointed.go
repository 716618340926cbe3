package c

import "gangway/internal/ir"

// markPointed finds the variables to which the file makes a pointer that a region might be handed. It goes by
// the tokens, since most function bodies are never parsed, and so takes all variables of one name alike.
//
// An address that is only an argument is left out, as in scanf("%d", &n); unless it is a global's, and the
// function is in this file.
func (p *parser) markPointed() {
	kept, lent := map[string]bool{}, map[string]bool{}
	var open []int // the brackets around a token
	for i, t := range p.tokens {
		if len(open) > 0 && int(p.tokens[open[len(open)-1]].partner) == i {
			open = open[:len(open)-1]
		}
		if int(t.partner) > i {
			open = append(open, i)
		}
		name := p.addressedAt(i)
		if name == "" {
			continue
		}
		var callee *symbol
		if len(open) > 0 && p.tokens[open[len(open)-1]].text == "(" {
			callee = p.file.symbols[p.tokens[open[len(open)-1]-1].text]
		}
		switch {
		case callee == nil || callee.function == nil:
			kept[name] = true
		case callee.function.definition != nil:
			lent[name] = true
		}
	}
	for v := range p.symbolOf {
		v.Pointed = kept[v.Name] || lent[v.Name] && v.Storage == ir.Global
	}
}

// addressedAt gives the name of the variable whose address a token takes, or "".
func (p *parser) addressedAt(i int) string {
	if p.tokens[i].text != "&" || i == 0 {
		return ""
	}
	before := p.tokens[i-1]
	if before.kind == number || before.text == "]" || before.kind == identifier && before.text != "return" {
		return "" // it is a binary operator
	}
	for i++; p.token(i).text == "("; {
		i++
	}
	after := p.token(i + 1).text
	if p.token(i).kind != identifier || after == "[" || after == "." || after == "->" {
		return ""
	}
	return p.token(i).text
}

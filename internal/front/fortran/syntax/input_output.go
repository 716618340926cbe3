package syntax

import (
	"slices"
	"strconv"
)

// fileKeywords start the statements that work on files, other than print, write and flush.
var fileKeywords = []string{"read", "open", "close", "inquire", "rewind", "backspace", "end file", "wait"}

// fileStatement: (arguments | exprOrStar) [,] [expr {, expr}]
func (p *parser) fileStatement(keyword string) Stmt {
	start := p.mark()
	s := &Other{Keyword: keyword}
	switch {
	case p.sees("("):
		s.Specifiers = p.arguments()
	case keyword == "read":
		s.Specifiers = []Arg{{Value: &Star{At{p.head.Pos}}}, {Value: p.exprOrStar()}}
	default:
		s.Specifiers = []Arg{{Value: p.expr()}}
	}
	if p.accept(","); !p.atEnd() {
		s.Items = p.exprs()
	}
	if p.failed || !p.atEnd() {
		p.reset(start)
		return p.other(keyword)
	}
	for i, specifier := range s.Specifiers {
		if group, isName := specifier.Value.(*Name); isName && IsFormat(specifier, i) {
			s.Members = p.membersOf(group)
		}
	}
	return s
}

// membersOf gives the members of a namelist, or nil if the name is none or another declaration may hide one of them.
func (p *parser) membersOf(group *Name) (members []Expr) {
	var inner []*Unit
	u := p.unit()
	for ; u != nil && u.Namelists[group.Name] == nil; u = u.Host {
		inner = append(inner, u)
	}
	if u == nil {
		return nil
	}
	for _, name := range u.Namelists[group.Name] {
		hides := func(u *Unit) bool { return u.Entities[name] != nil || u.Entities[group.Name] != nil || u.Uses != nil }
		if slices.ContainsFunc(inner, hides) {
			return nil
		}
		members = append(members, &Name{At: group.At, Name: name})
	}
	return members
}

// write: write arguments [,] [expr {, expr}]
func (p *parser) write() Stmt {
	whole := p.fileStatement("write").(*Other)
	s := &Print{Items: whole.Items}
	for i, specifier := range whole.Specifiers {
		switch {
		case specifier.Keyword == "unit" || specifier.Keyword == "" && i == 0:
			s.Unit = specifier.Value
		case IsFormat(specifier, i):
			s.Format = specifier.Value
		case specifier.Keyword == "advance":
			s.Advance = specifier.Value
		default:
			return whole
		}
	}
	if s.Unit == nil || whole.Members != nil {
		return whole
	}
	return s
}

// print: print (* | expr) {, expr}
func (p *parser) print() Stmt {
	s := &Print{Unit: &Star{At{p.head.Pos}}, Format: p.exprOrStar()}
	if p.accept(",") && !p.atEnd() {
		s.Items = p.exprs()
	}
	return s
}

// flush: flush (expr | arguments)
func (p *parser) flush() Stmt {
	whole := p.fileStatement("flush").(*Other)
	if len(whole.Specifiers) != 1 {
		return whole
	}
	return &Print{Unit: whole.Specifiers[0].Value, Flushes: true}
}

// InFull gives a print or a write as the statement with specifiers that it is short for.
func (s *Print) InFull() *Other {
	whole := &Other{Header: s.Header, Keyword: "write", Specifiers: []Arg{{Value: s.Unit}}, Items: s.Items}
	if s.Format != nil {
		whole.Specifiers = append(whole.Specifiers, Arg{Value: s.Format})
	}
	if s.Advance != nil {
		whole.Specifiers = append(whole.Specifiers, Arg{"advance", s.Advance})
	}
	return whole
}

// IsFormat reports whether the specifier at some position is the format, or the namelist that stands in its place.
func IsFormat(specifier Arg, position int) bool {
	return specifier.Keyword == "fmt" || specifier.Keyword == "nml" || specifier.Keyword == "" && position == 1
}

// JumpOf gives the label to which a specifier such as err= leads, or 0.
func JumpOf(specifier Arg) int {
	literal, isLiteral := specifier.Value.(*Literal)
	if !isLiteral || !slices.Contains([]string{"err", "end", "eor"}, specifier.Keyword) {
		return 0
	}
	label, _ := strconv.Atoi(literal.Text) // 0 for what is no label
	return label
}

// JumpsOf lists the labels to which a statement may go.
func JumpsOf(s Stmt) (labels []int) {
	switch s := s.(type) {
	case *Goto:
		return s.Labels
	case *Other:
		for _, specifier := range s.Specifiers {
			if label := JumpOf(specifier); label != 0 {
				labels = append(labels, label)
			}
		}
	}
	return labels
}

// AddDefined adds the variables to which a statement on a file may give values.
func (s *Other) AddDefined(names map[string]bool) {
	for _, specifier := range s.Specifiers {
		names[RootName(specifier.Value)] = true
	}
	AddNames(names, s.Members...)
	s.AddChanging(names)
}

// AddChanging adds those that change as the statement goes through its items.
func (s *Other) AddChanging(names map[string]bool) {
	var add func(items []Expr)
	add = func(items []Expr) {
		for _, item := range items {
			if loop, ok := item.(*ImpliedDo); ok {
				names[loop.Var.Name] = true
				add(loop.Items)
			} else if s.Keyword == "read" {
				names[RootName(item)] = true
			}
		}
	}
	add(s.Items)
}

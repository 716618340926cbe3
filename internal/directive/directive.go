package directive

import (
	"slices"

	"gangway/internal/device"
	"gangway/internal/diag"
)

// Token is one token of a directive, after the sentinel.
type Token struct {
	Text string
	Pos  diag.Pos
}

// Span is the tokens from From up to, but not including, To.
type Span struct{ From, To int }

// Argument is one item in a clause's parentheses.
type Argument struct {
	Span
	Pos     diag.Pos
	Keyword string // such as "dim" in gang(dim:2), or "devnum"
	Text    string // of an argument that is one token, such as a name or "*"
}

// Clause is one clause.
type Clause struct {
	Name      Name
	Pos       diag.Pos
	Modifiers []string // of a variable list; for a reduction, the operator
	Arguments []Argument
	// Group is the device_type clause that this clause follows, or nil.
	Group *Clause
}

// Directive is one parsed directive.
type Directive struct {
	Kind Kind
	Pos  diag.Pos
	// Own holds the parentheses after the name of wait, cache, routine, sync and flush.
	Own     Clause
	Clauses Clauses
	// Consults is set if evaluating the clauses may do more than read scalars and the shapes of arrays.
	Consults bool
}

// Clauses is a list of clauses, in source order.
type Clauses []*Clause

// Find returns the first clause with the given name, or nil.
func (cs Clauses) Find(name Name) *Clause {
	for _, c := range cs {
		if c.Name == name {
			return c
		}
	}
	return nil
}

// Has reports whether the list has a clause with the given name.
func (cs Clauses) Has(name Name) bool { return cs.Find(name) != nil }

// Modified reports whether the clause has the given modifier.
func (c *Clause) Modified(modifier string) bool { return slices.Contains(c.Modifiers, modifier) }

// Keyword returns the argument with the given keyword, or nil.
func (c *Clause) Keyword(keyword string) *Argument {
	for i := range c.Arguments {
		if c.Arguments[i].Keyword == keyword {
			return &c.Arguments[i]
		}
	}
	return nil
}

// NamedDevices lists the known device types that the directive's device_type clauses name.
func (d *Directive) NamedDevices() []device.Type {
	var types []device.Type
	for _, facts := range device.Table {
		if d.group(func(name string) bool { return device.Named(name) == facts.Type }) != nil {
			types = append(types, facts.Type)
		}
	}
	return types
}

func (d *Directive) group(matches func(name string) bool) *Clause {
	for _, c := range d.Clauses {
		if c.Name == DeviceType && slices.ContainsFunc(c.Arguments, func(a Argument) bool { return matches(a.Text) }) {
			return c
		}
	}
	return nil
}

// On lists the clauses that apply to one device type; device.None stands for any that is not named.
// A device-specific clause displaces a default clause of the same name, or one that it excludes.
func (d *Directive) On(t device.Type) Clauses {
	group := d.group(func(name string) bool { return t != device.None && device.Named(name) == t })
	if group == nil {
		group = d.group(func(name string) bool { return name == "*" })
	}
	var specific, all Clauses
	for _, c := range d.Clauses {
		if group != nil && c.Group == group {
			specific = append(specific, c)
		}
	}
	for _, c := range d.Clauses {
		displaced := slices.ContainsFunc(specific, func(s *Clause) bool { return s.Name == c.Name || d.excludes(s.Name, c.Name) })
		if c.Group == nil && c.Name != DeviceType && !displaced {
			all = append(all, c)
		}
	}
	return append(all, specific...)
}

func (d *Directive) excludes(a, b Name) bool {
	return a != b && slices.ContainsFunc(directiveRules[d.Kind].exclusive, func(names []Name) bool {
		return slices.Contains(names, a) && slices.Contains(names, b)
	})
}

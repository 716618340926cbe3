package acc

import (
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/directive"
	"gangway/internal/ir"
)

// Builder builds the IR for one directive.
type Builder struct {
	Arguments
	D   *directive.Directive
	Log *diag.Log

	file *File
	// sizes are kept from Loop for CheckRegion.
	sizes []levelSize
}

// Builder starts on a directive.
func (f *File) Builder(d *directive.Directive, arguments Arguments) *Builder {
	return &Builder{Arguments: arguments, D: d, Log: f.Log, file: f}
}

func perDevice[T any](d *directive.Directive, build func(directive.Clauses) T) ir.PerDevice[T] {
	values := ir.PerDevice[T]{Default: build(d.On(device.None))}
	for _, t := range d.NamedDevices() {
		if values.Named == nil {
			values.Named = map[device.Type]T{}
		}
		values.Named[t] = build(d.On(t))
	}
	return values
}

// eachArgument calls visit with the arguments of all the clauses of one name.
func (b *Builder) eachArgument(name directive.Name, visit func(*directive.Clause, directive.Argument)) {
	for _, c := range b.D.Clauses {
		for _, a := range c.Arguments {
			if c.Name == name {
				visit(c, a)
			}
		}
	}
}

func (b *Builder) hostInteger(a directive.Argument) ir.HostExpr {
	text, _ := b.HostInteger(a)
	return text
}

// constant reads an integer constant from 1 to most, and gives 1 after an error.
func (b *Builder) constant(a directive.Argument, what string, most int64) int {
	return b.constantFrom(1, a, what, most)
}

func (b *Builder) constantFrom(least int64, a directive.Argument, what string, most int64) int {
	e := b.Integer(a)
	value, ok := ir.ConstOf(e)
	if ok && least <= value && value <= most {
		return int(value)
	}
	if e != nil {
		b.Log.Errorf(a.Pos, "%s must be a constant from %d to %d", what, least, most)
	}
	return 1
}

// gangDim reads the n of gang(dim:n).
func (b *Builder) gangDim(a directive.Argument) int {
	return b.constant(a, "the dimension of 'gang'", 3)
}

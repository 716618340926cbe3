package fortran

import (
	"strings"

	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Presets are the values that gfortran's -finit flags give to local variables. Each is nil if no flag gives one.
type Presets struct {
	Integer *int64
	Real    *float64
	Logical *bool
	// Character is the code of every letter.
	Character *int64
	// Derived extends them to the components that have no default value.
	Derived bool
}

// areZero reports whether zeroed memory has the value, if any, that variables of a type start with.
func (s Presets) areZero(base syntax.Base) bool {
	switch base {
	case syntax.Integer:
		return s.Integer == nil || *s.Integer == 0
	case syntax.Real, syntax.Complex:
		return s.Real == nil || *s.Real == 0
	case syntax.Logical:
		return s.Logical == nil || !*s.Logical
	case syntax.Character:
		return s.Character == nil || *s.Character == 0
	}
	return true
}

// preset gives the value that a variable of an intrinsic type starts with, or nil.
func (p *parser) preset(t dataType) *value {
	s := p.options.Presets
	switch {
	case t.base == syntax.Integer && s.Integer != nil:
		return p.converted(scalar(indexType, ir.LongConst(*s.Integer)), t)
	case t.base == syntax.Real && s.Real != nil:
		return scalar(t, p.realNumber(*s.Real, t))
	case t.base == syntax.Complex && s.Real != nil:
		part := p.preset(dataType{base: syntax.Real, kind: t.kind})
		return p.makeComplex(t, part, part)
	case t.base == syntax.Logical && s.Logical != nil:
		truth := zero
		if *s.Logical {
			truth = one
		}
		return scalar(t, ir.Cast(truth, p.irType(t)))
	case t.base == syntax.Character && s.Character != nil:
		return text(strings.Repeat(string([]byte{byte(*s.Character)}), int(t.length)))
	}
	return nil
}

// start gives a new local variable or a function's result the value that the flags and its type's defaults ask for.
func (p *parser) start(v *value) {
	p.applyPresets(v)
	if v.derived != nil {
		p.initialize(v)
	}
}

func (p *parser) applyPresets(v *value) {
	if initial := p.preset(v.dataType); initial != nil {
		p.assign(v, initial, nil)
	}
	if v.derived == nil || !p.options.Presets.Derived {
		return
	}
	for _, path := range v.derived.all() {
		if c := path[len(path)-1]; !c.opaque && !isDeferred(c.Entity) && c.Init == nil {
			p.applyPresets(p.componentValue(v, path))
		}
	}
}

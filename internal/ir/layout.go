package ir

// Struct is a structure or union, laid out as the System V ABIs prescribe.
type Struct struct {
	Tag   string
	Union bool
	// Notation is how messages spell its members; nil is the default.
	Notation *Notation
	Fields   []*Field
	// Packed, MaxAlign and MinAlign come from the packed attribute, the pack pragma and the aligned
	// attribute.
	Packed             bool
	MaxAlign, MinAlign int64
	// Layout sets the rest.
	Complete    bool
	Size, Align int64
}

// Field is a member of a Struct.
type Field struct {
	Name     string // "" for an anonymous struct or union, or for padding
	Type     Type
	Quals    Quals
	Holding  Holding
	BitField bool
	Bits     int64
	Packed   bool
	MinAlign int64
	// Layout sets the rest. A bit-field starts Shift bits into the byte at Offset.
	Index         int
	Offset, Shift int64
}

func (t *Struct) String() string {
	keyword := "struct"
	if t.Union {
		keyword = "union"
	}
	if t.Tag == "" {
		return keyword
	}
	return keyword + " " + t.Tag
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }

// Layout places the fields, and completes the type.
func (t *Struct) Layout() {
	var next, end int64 // in bits
	t.Align = max(1, t.MinAlign)
	for i, f := range t.Fields {
		if t.Union {
			next = 0
		}
		natural := AlignOf(f.Type)
		packed := t.Packed || f.Packed
		align := natural
		if packed {
			align = 1
		}
		align = max(align, f.MinAlign)
		if t.MaxAlign > 0 {
			align = min(align, t.MaxAlign)
		}
		width := f.Bits
		switch unit := 8 * natural; {
		case !f.BitField:
			next = roundUp(next, 8*align)
			width = 8 * SizeOf(f.Type)
		case width == 0, !packed && t.MaxAlign == 0 && next/unit != (next+width-1)/unit:
			next = roundUp(next, unit)
		}
		f.Index = i
		f.Offset = next / 8
		f.Shift = next % 8
		next += width
		end = max(end, next)
		if !f.BitField || f.Name != "" {
			t.Align = max(t.Align, align)
		}
	}
	t.Size = roundUp(roundUp(end, 8)/8, t.Align)
	t.Complete = true
}

// SizeOf gives the bytes in a type of fixed size, and 0 for an array of unknown or run-time length.
func SizeOf(t Type) int64 {
	switch t := t.(type) {
	case *Basic:
		return t.Bytes
	case *Pointer:
		return 8
	case *Array:
		return max(t.Len, 0) * SizeOf(t.Elem)
	case *Struct:
		return t.Size
	}
	return 1
}

// AlignOf gives the alignment of a type.
func AlignOf(t Type) int64 {
	switch t := t.(type) {
	case *Basic:
		if t.Part != nil {
			return t.Part.Bytes
		}
	case *Array:
		return AlignOf(t.Elem)
	case *Struct:
		return max(t.Align, 1)
	}
	return SizeOf(t)
}

// Length gives the length of one dimension, as a Long.
func (t *Array) Length() Expr {
	if t.Extent != nil {
		return Use(t.Extent)
	}
	return LongConst(max(t.Len, 0))
}

// ElementCount gives the number of innermost elements in t, as a Long.
func ElementCount(t Type) Expr {
	if a, ok := t.(*Array); ok {
		return Arith(Mul, a.Length(), ElementCount(a.Elem))
	}
	return LongConst(1)
}

// Bytes gives the size of any dense type, as a Long.
func Bytes(t Type) Expr { return Arith(Mul, ElementCount(t), LongConst(SizeOf(Innermost(t)))) }

// Step gives the distance between neighbours in an array, or behind a pointer, counted in the
// innermost elements.
func Step(t Type) Expr {
	if a, ok := t.(*Array); ok && a.Stride != nil {
		return Use(a.Stride)
	}
	return ElementCount(ElemOf(t))
}

// ByteStep is Step in bytes.
func ByteStep(t Type) Expr {
	if a, ok := t.(*Array); ok && a.InBytes {
		return Step(t)
	}
	return Arith(Mul, Step(t), LongConst(SizeOf(Innermost(ElemOf(t)))))
}

// IsSized reports whether the size of t is known, if only at run time.
func IsSized(t Type) bool {
	switch t := t.(type) {
	case *Array:
		return (t.Len >= 0 || t.Extent != nil) && IsSized(t.Elem)
	case *Struct:
		return t.Complete
	case *Opaque:
		return false
	}
	return true
}

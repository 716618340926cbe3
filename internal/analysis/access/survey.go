package access

import (
	"slices"

	"gangway/internal/analysis/poly"
	"gangway/internal/ir"
)

// Access is one read or write of memory, other than a plain variable.
type Access struct {
	Place  ir.Expr
	Writes bool
	// Own is set when the place is part of a variable that the surveyed code declares.
	Own bool
	// Loops lists the loops of the surveyed code that are around the access, outermost first.
	Loops []*ir.For

	address poly.Poly
	stream  streamKey
}

// Survey is the accesses of a loop's body, for estimating what they cost. It sees through variables, so that in
//
//	k = i*n;  for (j = 0; j < n; j++) a[k + j] = 0;
//
// the store moves by one element with j, and by a row with i.
type Survey struct {
	Accesses []Access

	algebra
	findsStreams bool
	declared     *ir.VarSet
	loops        []*ir.For
	// replaced lists the assignments so far, each with the value that it replaced.
	replaced []assignment
}

type assignment struct {
	variable *ir.Var
	value    poly.Poly
	// isFirst is set if the variable had no value that was followed.
	isFirst bool
}

// NewSurvey collects the accesses of some code.
func NewSurvey(code *ir.Block) *Survey {
	s := &Survey{algebra: estimating(symbols{})}
	s.collect(code)
	return s
}

func (s *Survey) collect(code *ir.Block) {
	s.declared = ir.Declared(code)
	s.values = map[*ir.Var]poly.Poly{}
	s.stmt(code)
}

// estimating gives an algebra that takes the usual case for granted.
func estimating(s symbols) algebra {
	return algebra{overflow: noneWrap, symbols: s, dense: &ir.VarSet{}}
}

// Along gives the stride of each access as a loop runs, around the code or in it, and all other loops stand still.
func (s *Survey) Along(loop *ir.For) []Stride {
	step := Stride{Invariant, 1} // one that is known only at run time is seldom large
	if size, isFixed := ir.ConstOf(loop.Step); isFixed {
		step = constantStride(size)
	}
	if ir.IsPointer(loop.Var.Type) {
		step = step.times(s.sizeOf(s.unit(loop.Var.Type)))
	}
	t := tracker{algebra: &s.algebra}
	t.ofVariable = func(sym *symbol) Stride {
		if sym.variable == loop.Var {
			return step
		}
		return Stride{}
	}
	strides := make([]Stride, len(s.Accesses))
	for i, a := range s.Accesses {
		strides[i] = t.of(a.address)
	}
	return strides
}

// NewBytes gives roughly how much data each iteration of a tight nest is the first to touch.
func NewBytes(nest []*ir.For) (bytes int64) {
	s := &Survey{algebra: estimating(comparableSymbols()), findsStreams: true}
	s.collect(nest[len(nest)-1].Body)
	reused := make([]bool, len(s.Accesses))
	for _, loop := range nest {
		for i, stride := range s.Along(loop) {
			reused[i] = reused[i] || stride.Kind == Same
		}
	}
	counted := map[streamKey]bool{}
	for i, a := range s.Accesses {
		if !a.Own && !reused[i] && !counted[a.stream] {
			counted[a.stream] = true
			bytes += ir.SizeOf(a.Place.Type())
		}
	}
	return bytes
}

func (s *Survey) record(place ir.Expr, writes bool) {
	if ir.VarOf(place) != nil {
		return
	}
	isOwn := s.declared.Has(ir.VarOf(ir.Outermost(place)))
	a := Access{Place: place, Writes: writes, Own: isOwn, Loops: s.loops, address: s.address(place)}
	if s.findsStreams {
		a.stream = s.streamOf(place)
	}
	s.Accesses = append(s.Accesses, a)
}

func (s *Survey) stmt(stmt ir.Stmt) {
	around := s.loops
	if loop, ok := stmt.(*ir.For); ok {
		s.loops = append(slices.Clip(around), loop)
	}
	ir.EachOwnLoad(stmt, func(place ir.Expr) { s.record(place, false) })
	if target := ir.StoredBy(stmt); target != nil {
		s.record(*target, true)
	}
	before := len(s.replaced)
	s.follow(stmt)
	for _, block := range ir.Blocks(stmt) {
		for _, inner := range block.Stmts {
			s.stmt(inner)
		}
	}
	if _, isBranch := stmt.(*ir.If); isBranch {
		s.join(before)
	}
	s.loops = around
}

// follow notes the value that a statement itself gives to a variable.
func (s *Survey) follow(stmt ir.Stmt) {
	switch stmt := stmt.(type) {
	case *ir.Decl:
		if stmt.Init != nil && ir.IsScalar(stmt.Var.Type) {
			s.assign(stmt.Var, s.estimate(stmt.Init))
		}
	case *ir.Assign:
		if v := ir.VarOf(stmt.Target); v != nil && ir.IsScalar(v.Type) {
			s.assign(v, s.estimate(stmt.Value))
		}
	case *ir.For:
		// The index's own symbol stands for how far it has come.
		s.assign(stmt.Var, s.estimate(stmt.Start).Plus(s.named(valueOfVariable, stmt.Var)))
	}
}

// estimate is value, but of a real number it keeps only what that depends on, which is all that strides need.
func (s *Survey) estimate(e ir.Expr) poly.Poly {
	if isWord(e.Type()) {
		return s.value(e)
	}
	sources := symbol{kind: jumbling}
	ir.Inspect(e, func(e ir.Expr) {
		if v := ir.VarOf(e); v != nil {
			sources.operands = append(sources.operands, s.variable(v))
		}
	})
	return s.add(sources)
}

func (s *Survey) assign(v *ir.Var, value poly.Poly) {
	old, isFollowed := s.values[v]
	s.replaced = append(s.replaced, assignment{v, old, !isFollowed})
	s.values[v] = value
}

// join gives each variable that a branch assigned a value that may be any of those it had, as after
//
//	left = i - 1;  if (left < 0) left = n - 1;
func (s *Survey) join(before int) {
	assigned := s.replaced[before:]
	s.replaced = s.replaced[:before]
	var seen ir.VarSet
	for _, old := range assigned {
		v := old.variable
		if !old.isFirst && !slices.Equal(old.value, s.values[v]) {
			s.values[v] = s.add(symbol{kind: following, operands: []poly.Poly{old.value, s.values[v]}})
		}
		if !seen.Has(v) { // a branch around this one needs only the oldest value
			seen.Add(v)
			s.replaced = append(s.replaced, old)
		}
	}
}

package gpu

import (
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// wordUpdates gives the primitive for each update of lower.FetchForm.
var wordUpdates = map[ir.Op]prim.ID{
	ir.Add: prim.WordAdd, ir.Sub: prim.WordSub, ir.BitAnd: prim.WordAnd, ir.BitOr: prim.WordOr, ir.BitXor: prim.WordXor,
}

func wordType(bytes int64) *ir.Basic {
	if bytes == 8 {
		return ir.ULong
	}
	return ir.UInt
}

// bitsOf gives the representation of a scalar that is not complex.
func bitsOf(e ir.Expr) ir.Expr {
	t := wordType(ir.SizeOf(e.Type()))
	switch {
	case e.Type() == ir.Float:
		return ir.Invoke(prim.BitsOfFloat, t, e)
	case ir.IsReal(e.Type()):
		return ir.Invoke(prim.BitsOfDouble, t, e)
	}
	return ir.Cast(e, t)
}

func fromBits(bits ir.Expr, t ir.Type) ir.Expr {
	switch {
	case t == ir.Float:
		return ir.Invoke(prim.FloatOfBits, t, bits)
	case ir.IsReal(t):
		return ir.Invoke(prim.DoubleOfBits, t, bits)
	}
	return ir.Cast(bits, t)
}

// atomically appends one of the prelude's operations on a word, and returns the word's earlier value.
func atomically(b *ir.Block, operation prim.ID, word ir.Expr, operands ...ir.Expr) ir.Expr {
	t := ir.ElemOf(word.Type())
	return lower.Evaluate(b, ir.NewTemp("seen", t), operation, append([]ir.Expr{word}, operands...)...)
}

func (p *platform) lowerAtomics(code *ir.Block) {
	lower.Expand(code, func(s ir.Stmt) []ir.Stmt {
		atomic, ok := s.(*ir.Atomic)
		if !ok {
			return nil
		}
		t := atomic.Target.Type()
		b := &ir.Block{Origin: atomic.Origin}
		old := atomic.Old
		if old == nil {
			old = ir.NewTemp("old", t)
		}
		target := ir.Use(b.Let("target", ir.Address(atomic.Target)))
		switch {
		case ir.IsComplex(t):
			p.lockedAtomic(b, target, ir.Use(old), atomic.New)
		case ir.SizeOf(t) < 4:
			narrowAtomic(b, target, ir.Use(old), atomic.New)
		default:
			p.wordAtomic(b, target, &ir.Atomic{Old: old, New: atomic.New})
		}
		return []ir.Stmt{&ir.Decl{Var: old}, b}
	})
}

func (p *platform) wordAtomic(b *ir.Block, target ir.Expr, s *ir.Atomic) {
	t := s.Old.Type
	old := ir.Use(s.Old)
	word := ir.Cast(target, ir.PointerTo(wordType(ir.SizeOf(t))))
	op, operand := lower.FetchForm(s)
	switch addend := realAddend(s); {
	case s.New == nil:
		b.Set(old, fromBits(atomically(b, prim.WordLoad, word), t))
	case !ir.Mentions(s.New, s.Old):
		b.Set(old, fromBits(atomically(b, prim.WordSwap, word, bitsOf(s.New)), t))
	case operand != nil && (ir.SizeOf(t) == 4 || op <= ir.Sub):
		b.Set(old, atomically(b, wordUpdates[op], word, bitsOf(operand)))
	case addend != nil && p.Can().RealAtomics:
		b.Set(old, atomically(b, prim.WordAddReal, target, addend))
	default:
		retry(b, word, func(b *ir.Block, seen ir.Expr) ir.Expr {
			b.Set(old, fromBits(seen, t))
			return bitsOf(s.New)
		})
	}
}

// realAddend gives what an update of a real number adds to it, or nil.
func realAddend(s *ir.Atomic) ir.Expr {
	e, ok := s.New.(*ir.Binary)
	if !ok || !ir.IsReal(e.T) || e.Op > ir.Sub {
		return nil
	}
	self := e.X
	other := e.Y
	if e.Op == ir.Sub {
		other = ir.Apply(ir.Neg, other)
	} else if ir.VarOf(other) == s.Old {
		self, other = other, self
	}
	if ir.VarOf(self) != s.Old || ir.Mentions(other, s.Old) {
		return nil
	}
	return other
}

// retry appends a loop that replaces a word by what next makes of it, until no other thread comes between.
func retry(b *ir.Block, word ir.Expr, next func(b *ir.Block, seen ir.Expr) ir.Expr) {
	expected := ir.Use(b.Let("expected", atomically(b, prim.WordLoad, word)))
	again := ir.Use(b.Let("again", intConst(1)))
	attempt := &ir.While{Cond: again, Body: ir.NewBlock()}
	seen := atomically(attempt.Body, prim.WordReplace, word, expected, next(attempt.Body, expected))
	attempt.Body.Set(again, ir.Compare(ir.Ne, seen, expected))
	attempt.Body.Set(expected, seen)
	b.Add(attempt)
}

// narrowAtomic works on the word around a small integer.
func narrowAtomic(b *ir.Block, target, old, value ir.Expr) {
	address := b.Hold("address", ir.Cast(target, ir.Long))
	word := b.Hold("word", ir.Cast(ir.Arith(ir.BitAnd, address, ir.LongConst(-4)), ir.PointerTo(ir.UInt)))
	byteInWord := ir.Arith(ir.BitAnd, address, ir.LongConst(3))
	shift := b.Hold("shift", ir.Cast(ir.Arith(ir.Mul, byteInWord, ir.LongConst(8)), ir.Int))
	ones := ir.Number(1<<(8*ir.SizeOf(old.Type()))-1, ir.UInt)
	extract := func(b *ir.Block, seen ir.Expr) { b.Set(old, ir.Arith(ir.BitAnd, ir.Arith(ir.Shr, seen, shift), ones)) }
	if value == nil {
		extract(b, atomically(b, prim.WordLoad, word))
		return
	}
	retry(b, word, func(b *ir.Block, seen ir.Expr) ir.Expr {
		extract(b, seen)
		kept := ir.Arith(ir.BitAnd, seen, ir.Apply(ir.BitNot, ir.Arith(ir.Shl, ones, shift)))
		return ir.Arith(ir.BitOr, kept, ir.Arith(ir.Shl, ir.Arith(ir.BitAnd, bitsOf(value), ones), shift))
	})
}

// lockedAtomic works on a complex number under the device's lock. The work is inside the loop that takes
// the lock, so that lanes in lockstep cannot starve its holder. A compiler that could see that the work ends the
// loop would move it out, so the loop's test is hidden. The work goes by atomic operations, which no cache hides
// from the next holder, and the release depends on their results, since some GPUs' fences wait for nothing.
func (p *platform) lockedAtomic(b *ir.Block, target, old, value ir.Expr) {
	part := old.Type().(*ir.Basic).Part
	words := ir.Cast(target, ir.PointerTo(wordType(part.Bytes)))
	again := ir.Use(b.Let("again", one))
	attempt := &ir.While{Cond: lower.Pure(prim.Hidden, again), Body: ir.NewBlock()}
	held := attempt.Body.When(lower.Evaluate(attempt.Body, ir.NewTemp("held", ir.Int), prim.TryLock, ir.Use(p.context)))
	var seen [2]ir.Expr
	for i := range seen {
		seen[i] = atomically(held, prim.WordLoad, ir.Offset(words, intConst(i)))
		held.Set(&ir.Part{X: old, Imag: i == 1}, fromBits(seen[i], part))
	}
	if value != nil {
		value = held.Hold("value", value)
		for i := range seen {
			bits := bitsOf(&ir.Part{X: value, Imag: i == 1})
			seen[i] = atomically(held, prim.WordSwap, ir.Offset(words, intConst(i)), bits)
		}
	}
	held.Add(lower.Call(prim.ReleaseLock, ir.Use(p.context), ir.Cast(ir.Arith(ir.BitOr, seen[0], seen[1]), ir.Long)))
	held.Set(again, zero)
	b.Add(attempt)
}

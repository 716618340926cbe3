package cpu

import (
	"sync"

	"gangway/internal/analysis/access"
	"gangway/internal/analysis/depend"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower/simd"
)

// This file runs the passes of package simd on each function.

// OrderBlocks brings products of matrices, and nests like them, to the order in which they can run in blocks.
func (l *Lowering) OrderBlocks() { l.eachCode((*simd.Code).Reorder) }

// SplitComplex writes complex arithmetic in reals, in the loops that lanes can then run.
func (l *Lowering) SplitComplex() {
	l.eachCode(func(code *simd.Code) { code.SplitComplex(l.Program.Unit.QuickComplex) })
}

// Promote marks the loops in whose vectors an element that an inner loop updates can stay in a register.
func (l *Lowering) Promote() { l.eachCode((*simd.Code).MarkPromotions) }

// OfferOuterLanes prices the ways in which outer loops can supply the lanes.
func (l *Lowering) OfferOuterLanes() { l.eachCode((*simd.Code).OfferOuterLanes) }

// OfferJams prices the ways in which outer loops can be unrolled and jammed.
func (l *Lowering) OfferJams() { l.eachCode((*simd.Code).OfferJams) }

// Vectorize writes vector code for the loops that gain by it. The others are left for MarkLanes.
func (l *Lowering) Vectorize(prefetches bool) {
	l.eachCode(func(code *simd.Code) {
		if code.Vectorize(prefetches) {
			l.Program.VectorBytes = max(l.Program.VectorBytes, l.processor.Vectors.Bytes)
		}
	})
}

func (l *Lowering) eachCode(pass func(*simd.Code)) {
	for _, f := range l.Program.Funcs {
		if ir.Has[*ir.For](f.Body) {
			pass(l.codeOf(f))
		}
	}
}

func (l *Lowering) codeOf(f *ir.Func) *simd.Code {
	log := l.log
	if l.spare[f] {
		log = &diag.Log{}
	}
	return &simd.Code{
		Body:        f.Body,
		Processor:   l.processor,
		Overflow:    access.OverflowIn(l.Program.Unit),
		Dependences: sync.OnceValue(func() depend.Context { return l.dependenceContext(f.Body, l.inMemoryIn(f)) }),
		Log:         log,
		IsWidest:    f.IsWidest,
	}
}

// inMemoryIn gives the variables that a function still names although other code may change them.
func (l *Lowering) inMemoryIn(f *ir.Func) *ir.VarSet {
	if region := l.regionOf(f); region != nil {
		return region.InMemory()
	}
	return l.Unbound(f)
}

package gpu

import (
	"slices"

	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target"
	"gangway/internal/target/prim"
)

// budget counts the bytes placed in one kind of memory.
type budget int64

func (b *budget) takes(t ir.Type, limit int64) bool {
	size := ir.SizeOf(t)
	switch {
	case ir.IsRunTimeSized(t):
		return false
	case size <= target.GPU.RegisterBytes && limit == target.GPU.PrivateBytes:
		return true
	case int64(*b)+size > limit:
		return false
	}
	*b += budget(size)
	return true
}

// placed is a function whose variables have their places on one platform.
type placed struct {
	f    *function
	body *ir.Block
	*classes
	// stack is the bytes that it always takes of a thread's stack in global memory; with openStack, it
	// may take more.
	stack     int64
	openStack bool
}

func (p *platform) place(f *function) *placed {
	if p.placed[f] != nil {
		return p.placed[f]
	}
	result := &placed{f: f, body: ir.CloneSharing(f.Body), classes: newClasses()}
	p.placed[f] = result
	if !p.targets.ReadOnlyCache || !p.Can().ReadOnlyCache {
		unmarkReadOnly(result.body)
	}
	entered := 0 // the statements before the context exists
	if f.isKernel {
		entered = 1
	}
	p.pace(f, result.body, entered)
	p.reachStatics(result.body, p.survey(f).statics, entered)
	p.lowerAtomics(result.body)

	var private budget
	homes := map[*ir.Var]ir.Space{}
	ir.Each(result.body, func(decl *ir.Decl) {
		switch v := decl.Var; {
		case f.shared.Has(v) && p.Can().SharedMemory:
			homes[v] = ir.SharedSpace
		case f.owners[v] == threadLevel && p.keepsPrivate(&private, v.Type):
			homes[v] = ir.PrivateSpace
		default:
			homes[v] = ir.GlobalSpace
		}
	})
	if !p.Can().GenericPointers {
		p.inferSpaces(result, homes)
	}
	p.useStack(result, homes, entered)
	p.lowerHalts(result)
	if p.Can().ClosesWaits {
		p.closeWaits(result)
	}
	return result
}

// keepsPrivate reports whether a thread's own memory has room for one more variable, and counts it.
func (p *platform) keepsPrivate(taken *budget, t ir.Type) bool {
	if limit := p.Can().PrivateBytes; limit > 0 {
		_, isOurs := t.(*ir.Opaque)
		return isOurs || ir.IsScalar(t) || taken.takes(t, limit)
	}
	return taken.takes(t, target.GPU.PrivateBytes)
}

// useStack moves the variables whose home is global memory to their owners' stacks. Those of a fixed
// size are taken on entry, since a jump may pass their declarations.
func (p *platform) useStack(f *placed, homes map[*ir.Var]ir.Space, entered int) {
	pointers := lower.Indirection{}
	entry := ir.NewBlock()
	take := func(b *ir.Block, v *ir.Var) ir.Expr {
		above, _ := member(threadLevel, f.f.owners[v])
		if pointers[v] == nil {
			pointers.Add(v)
		}
		top := lower.Pure(prim.StackTop, ir.Use(p.context), above)
		b.Add(&ir.Decl{Var: pointers[v], Init: ir.Cast(top, pointers[v].Type)})
		return ir.Invoke(prim.Push, contextType, ir.Use(p.context), ir.Bytes(v.Type))
	}
	checkRoom := func(b *ir.Block, pushed ir.Expr, pos diag.Pos) {
		full := b.When(lower.Pure(prim.StackOverflows, pushed))
		message := formatAt(pos, ": a private array does not fit on the stack")
		p.record(full, outOfStackRecord, message, lower.Pure(prim.StackUsed, pushed))
		full.Add(lower.Call(prim.Halt))
	}
	inStack := func(v *ir.Var) bool { home, ok := homes[v]; return ok && home == ir.GlobalSpace }
	var visit func(b *ir.Block)
	visit = func(b *ir.Block) {
		for i := 0; i < len(b.Stmts); i++ {
			decl, ok := b.Stmts[i].(*ir.Decl)
			if !ok || !inStack(decl.Var) {
				for _, inner := range ir.Blocks(b.Stmts[i]) {
					visit(inner)
				}
				continue
			}
			v := decl.Var
			here := ir.NewBlock()
			if ir.IsRunTimeSized(v.Type) && !ir.Free(ir.NewBlock(b.Stmts[i+1:]...)).Has(v) {
				b.Stmts[i] = here // only private copies of it are used
				continue
			}
			if ir.IsRunTimeSized(v.Type) {
				// What follows has a context of its own, so the stack is back as it was however that ends.
				rest := ir.NewBlock(b.Stmts[i+1:]...)
				deeper := p.context.Twin()
				pushed := take(here, v)
				checkRoom(here, pushed, v.Pos)
				here.Add(&ir.Decl{Var: deeper, Init: pushed})
				visit(rest)
				ir.Rename(rest, p.context, deeper)
				f.openStack = true
				b.Stmts = slices.Concat(b.Stmts[:i], here.Stmts, rest.Stmts)
				return
			} else if pointers[v] == nil {
				entry.Set(ir.Use(p.context), take(entry, v))
				f.stack += (ir.SizeOf(v.Type) + 15) &^ 15
			}
			b.Stmts[i] = here
			if decl.Init != nil {
				here.Set(ir.Use(v), decl.Init)
			}
		}
	}
	visit(f.body)
	if entry.Stmts != nil { // once for all, since each way out of a kernel adds much to PoCL's time
		checkRoom(entry, ir.Use(p.context), f.f.Pos)
	}
	pointers.Apply(f.body)
	f.body.Stmts = slices.Insert(f.body.Stmts, entered, entry.Stmts...)
}

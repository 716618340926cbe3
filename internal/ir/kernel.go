package ir

import (
	"maps"
	"slices"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/target/prim"
)

// Kernel is a region's code for one class of device types.
//
// Until it is planned, Body is the user's code, around which stand Setup and the region's Locals and Cached.
// Planning joins them all in Body, which then runs once, and fans out at Spread loops.
type Kernel struct {
	Class []device.Type
	Body  *Block
	// Setup declares a gang's own copies. It is nil once the kernel is planned.
	Setup *Block
	// Reductions are the construct's own, and FirstPrivate the scalars of its firstprivate clauses.
	Reductions   []Reduction
	FirstPrivate []*Var
	// Summary names the parallelism used, for traces.
	Summary string
}

// Whole gives the code of a kernel that is not yet planned, with statements that stand for its reduction clauses.
// The result shares its statements with the kernel.
func (k *Kernel) Whole() *Block {
	code := NewBlock(slices.Clone(k.Setup.Stmts)...)
	code.Add(k.Body)
	for _, r := range k.Reductions {
		place := r.Place
		if r.Count != nil {
			each := code.Count("element", LongConst(0), r.Count)
			place = At(Address(place), Use(each.Var))
			each.Body.Set(place, place)
		} else {
			code.Set(place, place)
		}
	}
	return code
}

// DistinctKernels lists a region's kernels once each, the CPU's first.
func (r *Region) DistinctKernels() []*Kernel {
	var kernels []*Kernel
	for _, t := range append(device.CPUTypes(), slices.Sorted(maps.Keys(r.Kernels))...) {
		if !slices.Contains(kernels, r.Kernels[t]) {
			kernels = append(kernels, r.Kernels[t])
		}
	}
	return kernels
}

// CachedScalar is a scalar that all gangs share, and the local that holds it while a region runs.
type CachedScalar struct {
	Variable, Local *Var
	Written         bool
}

// InMemory collects the variables that a region's kernels work on in place.
func (r *Region) InMemory() *VarSet {
	all := &VarSet{}
	for _, param := range r.Params {
		if param.InMemory() {
			all.Add(param.Var)
		}
	}
	return all
}

// Shared collects the variables that all gangs have in common: those in memory, and the locals that hold some.
func (r *Region) Shared() *VarSet {
	all := r.InMemory()
	for _, c := range r.Cached {
		all.Add(c.Local)
	}
	return all
}

// Wrap declares the region's locals around its code, and stores the shared ones back. A value that has
// not changed is not stored, in case a region on another queue has changed it.
func (r *Region) Wrap(code *Block) *Block {
	whole := NewBlock()
	after := NewBlock()
	for _, v := range r.Locals {
		whole.Add(&Decl{Var: v})
	}
	for _, c := range r.Cached {
		whole.Add(&Decl{Var: c.Local, Init: Use(c.Variable)})
		if !c.Written {
			continue
		}
		now := Use(c.Local)
		before := Use(whole.Let("before", Use(c.Local)))
		changed := Compare(Ne, now, before)
		if IsReal(now.Type()) {
			sign := func(e Expr) Expr {
				return Truth(Invoke(prim.SignBit, Int, e))
			}
			changed = Logical(Or, changed, Compare(Ne, sign(now), sign(before)))
		}
		after.When(changed).Set(Use(c.Variable), now)
	}
	whole.Add(code.Stmts...)
	whole.Add(after.Stmts...)
	return whole
}

// SectionOf gives the byte offsets between which a kernel's pointer has a visible section, or nils. If the region's
// Params lack them, it adds them.
func (r *Region) SectionOf(pointer *Var) (from, to Expr) {
	i := slices.IndexFunc(r.Params, func(param *Param) bool { return param.Var == pointer })
	if i < 0 || r.Params[i].Section[0] == nil {
		return nil, nil
	}
	edges := r.Params[i].Section
	if !slices.ContainsFunc(r.Params, func(param *Param) bool { return param.Var == edges[0] }) {
		r.Params = append(r.Params, &Param{Var: edges[0], Host: edges[0]}, &Param{Var: edges[1], Host: edges[1]})
	}
	return Use(edges[0]), Use(edges[1])
}

// LinkedGlobal is a global of a routine that a link has brought in from another file.
type LinkedGlobal struct {
	Global *Var
	// Locator is that file's GlobalsSymbol, and Index the global's place in its Exported.
	Locator string
	Index   int
}

// Clash is where the iterations of a loop that the user calls parallel meet, in a variable of which they could not
// be given copies. It is only for messages, so copies of the loop share it.
type Clash struct {
	Root         *Var
	Write, Rival Touch
	// IsScratch is set when each iteration reads back what it has stored.
	IsScratch bool
}

// Touch is a read or a write of a place.
type Touch struct {
	Pos   diag.Pos
	Place Expr
	Write bool
}

// Clash gives what keeps a loop in order against its directive, or nil.
func (s *For) Clash() *Clash {
	if s.Directive == nil {
		return nil
	}
	return s.Directive.Clash
}

package data

import (
	"cmp"
	"fmt"
	"slices"

	"gangway/internal/analysis/loops"
	"gangway/internal/analysis/reduction"
	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
)

// variant is a region specialized for one class of devices.
type variant struct {
	*loops.Device
	*ir.Kernel
	region *ir.Region
	host   hostView
}

func decideRegion(r *ir.Region, classes [][]device.Type, devices map[device.Type]*loops.Device, host hostView) {
	site := r.Site
	finding := diag.Finding{Kind: diag.Region, Text: fmt.Sprintf("%s region in '%s'", site.Directive, site.Function)}
	devices[classes[0][0]].Log.Add(diag.Diagnostic{Pos: site.Pos, Finding: finding, Detail: &diag.Detail{End: site.End}})
	r.Kernels = map[device.Type]*ir.Kernel{}
	var variants []*variant
	for _, class := range classes {
		v := newVariant(r, devices[class[0]].For(class, len(classes)), host)
		v.Class = class
		for _, member := range class {
			r.Kernels[member] = v.Kernel
		}
		variants = append(variants, v)
	}
	fruitless := variants[0].fruitlessStores()
	a := decideAttributes(r, variants, host)
	variants[0].noteLostValues(fruitless, a)
	if site.Directive == ir.Serial {
		return
	}
	for _, v := range variants {
		v.separateScratch(a)
	}
}

func newVariant(r *ir.Region, d *loops.Device, host hostView) *variant {
	kernel := &ir.Kernel{Body: specialize(r.Body, d.Type), Setup: ir.NewBlock(), Reductions: slices.Clone(r.Reductions)}
	v := &variant{Device: d, Kernel: kernel, region: r, host: host}
	privatize(v.Body, d.Log, func(x *ir.Var) bool {
		isCopiedOut := r.Site.Directive == ir.Kernels || r.Visible[x] != nil
		return isCopiedOut && host.neededAfter(x)
	})
	for _, datum := range r.Private {
		if needsCopy(datum, v.Body, nil, d.Log) {
			v.declareCopy(datum)
		}
	}
	for _, datum := range r.FirstPrivate {
		if x := ir.VarOf(datum.Place); x != nil && ir.IsScalar(x.Type) {
			v.FirstPrivate = append(v.FirstPrivate, x)
		} else if v.mayWrite(ir.RootOf(datum.Place)) {
			own, original := v.declareCopy(datum)
			v.Setup.Set(ir.Use(own), original)
		}
	}
	open := nesting{allowed: allLevels, gangDims: 3, inLoop: true, reductions: r.Reductions}
	open.lenient = r.Site.Directive == ir.Kernels
	checkNesting(d, v.Body, open)
	return v
}

// declareCopy gives each gang a copy of a datum. It also returns the datum, as a place of the copy's type.
func (v *variant) declareCopy(datum ir.Datum) (own *ir.Var, original ir.Expr) {
	own, original = reduction.StandIn(v.Setup, datum, v.Body)
	v.Setup.Add(&ir.Decl{Origin: ir.Origin{Pos: datum.Pos}, Var: own})
	return own, original
}

func (v *variant) separateScratch(a *attributes) {
	s := newScratcher(v.SurveyRegion(v.region, v.Whole()))
	all := s.studies
	all.reductions = v.Reductions
	s.isPartlyMapped = func(x *ir.Var) bool { return v.region.Visible[x] != nil && v.region.Visible[x].Dims != nil }
	s.readOutside = func(x *ir.Var) bool { return a.shared.Has(x) && v.host.mayReadAfter(x, all) }
	s.usedOutside = func(x *ir.Var) bool { return v.host.usesElsewhere(x, all) }
	s.separateScratch(v.Body, enclosure{forGangs: true})
}

// mayWrite reports whether the body does anything with root but read its elements.
func (v *variant) mayWrite(root *ir.Var) bool {
	may := false
	ir.Each(v.Body, func(s *ir.Assign) { may = may || ir.RootOf(s.Target) == root })
	ir.Each(v.Body, func(s *ir.Atomic) { may = may || ir.RootOf(s.Target) == root })
	ir.Each(v.Body, func(s ir.Stmt) {
		ir.Slots(s, func(slot *ir.Expr) { may = may || exposesAddress(*slot, root) })
	})
	return may
}

func exposesAddress(e ir.Expr, root *ir.Var) bool {
	if element, ok := e.(*ir.Index); ok && ir.VarOf(element.X) == root {
		return exposesAddress(element.I, root)
	}
	exposes := ir.IsPointer(e.Type()) && ir.RootOf(e) == root
	ir.Operands(e, func(e ir.Expr) { exposes = exposes || exposesAddress(e, root) })
	return exposes
}

// rename changes a variable throughout the variant.
func (v *variant) rename(with map[*ir.Var]ir.Expr) {
	carrier := &ir.For{Var: ir.NewTemp("", ir.Long), Body: ir.NewBlock(v.Setup, v.Body), Directive: &ir.LoopDirective{Reductions: v.Reductions}}
	ir.Rewrite(carrier, ir.Substitute(with))
	for i, x := range v.FirstPrivate {
		v.FirstPrivate[i] = cmp.Or(ir.VarOf(with[x]), x)
	}
}

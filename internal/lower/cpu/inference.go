package cpu

import (
	"slices"

	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

var inferenceType = ir.PointerTo(&ir.Opaque{Name: "gw_inference", InPrelude: true})

// footprint makes the function behind gw_item.infer. It runs on the host ahead of the region, so it asks the
// runtime for each value of which the device may have a newer copy.
//
//	for (i = 0; i < grid->n; i++) a[i] = 0;
//
//	if (*gw_current(inference, &grid->n) >= 1)
//	    gw_reaches(inference, GW_FILLED, 0, 8 * *gw_current(inference, &grid->n));
func footprint(site *ir.Site, item *ir.Item) *ir.Func {
	a := &ahead{site.Region, ir.NewTemp("words", lower.WordsType), ir.NewTemp("inference", inferenceType)}
	f := lower.NewFunc(lower.NameOf(site)+"_extent", ir.Void, a.words, a.inference)
	code := ir.NewBlock()
	for _, span := range item.Footprint {
		certainty := ir.Number(int64(span.Certainty), ir.Int)
		code.When(a.value(span.When)).Add(lower.Call(prim.Reaches, ir.Use(a.inference), certainty, a.value(span.Low), a.value(span.High)))
	}
	f.Body = lower.Bind(site.Region, a.words, code)
	return f
}

// reached makes the function behind gw_item.reached.
func reached(site *ir.Site, item *ir.Item) *ir.Func {
	a := &ahead{site.Region, ir.NewTemp("words", lower.WordsType), ir.NewTemp("inference", inferenceType)}
	f := lower.NewFunc(lower.NameOf(site)+"_reached", ir.Int, a.words, a.inference)
	answer := func(n int64) ir.Expr { return ir.Number(n, ir.Int) }
	const never, perhaps, surely = 0, 1, 2 // enum gw_reached
	ifPossible := ir.Choose(a.value(item.Reached.Surely), answer(surely), answer(perhaps))
	code := ir.NewBlock(&ir.Return{Value: ir.Choose(a.value(item.Reached.Possibly), ifPossible, answer(never))})
	f.Body = lower.Bind(site.Region, a.words, code)
	return f
}

// ahead rewrites a region's expressions for the host to evaluate before the region runs.
type ahead struct {
	region           *ir.Region
	words, inference *ir.Var
}

func (a *ahead) value(e ir.Expr) ir.Expr {
	switch e := e.(type) {
	case *ir.Ref:
		return a.variable(e.Var)
	case *ir.Index, *ir.Member, *ir.Part:
		if ir.IsPlace(e) && ir.IsNumber(e.Type()) {
			return a.load(ir.Address(a.place(e)))
		}
		return a.place(e)
	case *ir.AddressOf:
		return ir.Address(a.place(e.X))
	case *ir.Convert:
		if from := e.X.Type(); e.T == ir.Long && ir.IsInteger(from) && !ir.IsSigned(from) && ir.SizeOf(from) >= 4 {
			return lower.Pure(prim.Unsigned, ir.Use(a.inference), ir.Cast(a.value(e.X), ir.Long), ir.Number(min(ir.SizeOf(from), 8), ir.Int))
		}
	case *ir.Binary:
		// A read that the runtime declines gives 0, and the result is then thrown away.
		if _, fixed := ir.ConstOf(e.Y); (e.Op == ir.Div || e.Op == ir.Rem) && ir.IsInteger(e.T) && !fixed {
			divisor := a.value(e.Y)
			return ir.Arith(e.Op, a.value(e.X), ir.Choose(divisor, divisor, ir.Number(1, e.T)))
		}
	}
	return ir.Rebuild(e, a.value)
}

// place rewrites the subscripts and pointers on the way to a place, but does not read the place.
func (a *ahead) place(e ir.Expr) ir.Expr {
	if ir.VarOf(e) != nil {
		return e
	}
	container := ir.Container(e)
	return ir.Rebuild(e, func(operand ir.Expr) ir.Expr {
		if operand == container {
			return a.place(operand)
		}
		return a.value(operand)
	})
}

func (a *ahead) variable(v *ir.Var) ir.Expr {
	i := slices.IndexFunc(a.region.Params, func(param *ir.Param) bool { return param.Var == v })
	if i < 0 || !ir.IsNumber(v.Type) || !a.region.Params[i].Current && !a.region.Params[i].InMemory() {
		return ir.Use(v)
	}
	return a.load(ir.Cast(ir.At(ir.Use(a.words), ir.Number(int64(i), ir.Int)), ir.PointerTo(v.Type)))
}

func (a *ahead) load(address ir.Expr) ir.Expr {
	return ir.Deref(ir.Invoke(prim.Current, address.Type(), ir.Use(a.inference), address))
}

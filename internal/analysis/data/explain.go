package data

import (
	"cmp"
	"fmt"

	"gangway/internal/diag"
	"gangway/internal/ir"
)

// explainVariables says what every outer variable of the region became, and why. -Minfo has only those
// with no clause.
func (a *attributes) explainVariables() {
	r := a.region
	say := func(name, message, advice string) {
		finding := diag.Finding{Kind: diag.Variable, Subject: name, Text: message}
		a.log.Add(diag.Diagnostic{Pos: r.Site.Pos, Finding: finding, Detail: &diag.Detail{Advice: advice}})
	}
	for _, param := range r.Params {
		switch v := param.Host; {
		case v.Storage == ir.Temporary || v.Value != "" && param.Item == nil || ir.IsFunction(v.Type):
		case a.isFirstPrivate(v):
			say(v.Name, "firstprivate (by a clause here)", "")
		case param.Item != nil:
			message, advice := a.explainItem(v, param.Item)
			say(cmp.Or(a.spellings[param.Item], v.Name), message, advice)
		case r.DevicePointers[v]:
			say(v.Name, "a device address (by 'deviceptr')", "")
		default:
			say(v.Name, a.explainValue(v), "")
		}
	}
	for _, item := range r.Site.Items {
		if item.Parent != nil {
			say(item.Text, "attached if its target is present (a pointer in '"+item.Parent.Text+"' with no clause)", "")
		}
	}
	for _, d := range r.Private {
		say(d.Text, "private (by a clause here)", "")
	}
	for _, v := range a.region.Locals {
		if v.Storage != ir.Temporary {
			say(v.Name, "private (assigned before it is read)", "")
		}
	}
}

func (a *attributes) explainValue(v *ir.Var) string {
	changes := a.usage.changes(v)
	switch {
	case a.region.Site.Directive == ir.Kernels && changes:
		return "passed by value (its last value is not needed)"
	case a.region.Site.Directive == ir.Kernels:
		return "passed by value (a scalar that is only read)"
	case changes && a.usage.neededAfter(v):
		return "firstprivate (a scalar with no clause), so the host does not see what the region assigns"
	}
	return "firstprivate (a scalar with no clause)"
}

func (a *attributes) explainItem(v *ir.Var, item *ir.Item) (message, advice string) {
	switch clause := a.region.Visible[v]; {
	case !item.Implicit:
		return fmt.Sprintf("%s (by a clause here)", item.Action), ""
	case v.Declared:
		return "present (by 'declare')", ""
	case a.spellings[item] == "" && clause != nil:
		_, line := clause.Pos.Line()
		return fmt.Sprintf("present (by '%s' at line %d)", clause.Action, line), ""
	case item.Action == ir.Present:
		return "present (by 'default(present)')", ""
	case item.Action == ir.NoCreate:
		return "not copied (the region does not follow it)", ""
	case item.Pointee && item.Footprint == nil:
		return "must be present (no clause, and its extent cannot be inferred)",
			fmt.Sprintf("if it is not, add '%s(%s%s)', with its length for N", item.Action, item.Text, ir.NotationOf(v).Section("N"))
	}
	why := "only read"
	if a.usage.reduced.Has(v) {
		why = "reduced"
	} else if item.Action == ir.Copy {
		why = "written"
	}
	return fmt.Sprintf("implicit %s at each launch, unless present (no clause; %s)", item.Action, why), ""
}

func explainPrivate(loop *ir.For, log *diag.Log) {
	for _, d := range loop.Directive.Private {
		if log.Explains {
			const text = "private to each iteration (by a clause here)"
			log.Remark(loop.Directive.Pos, diag.Finding{Kind: diag.Variable, Subject: d.Text, Text: text})
		}
	}
}

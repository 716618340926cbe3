package hostvar

import (
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// Procedure gives one of the host's procedures, dummy procedures or procedure pointers as a value.
func (hv *Table) Procedure(e *syntax.Entity) *sema.Value {
	key := variableKey{of: e}
	if h := hv.hostVariables[key]; h != nil {
		return h.Value
	}
	d := Designator{}.then(hv.placeholder(e), e.Attributes, sema.DataType{})
	var present ir.Expr
	if e.Has(syntax.Optional) {
		present = HostValue(e.Name+"_present", Designator{Guards: d.Guards[:1]}.Word("1"))
	}
	v := sema.ProcedureAt(e, HostValue(e.Name+"_address", d.Word("gw_procedure(gw_funloc(@))")))
	v.Present = present
	hv.hostVariables[key] = &Variable{Designator: d, Value: v}
	return v
}

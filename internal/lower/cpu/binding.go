package cpu

import (
	"gangway/internal/ir"
	"gangway/internal/lower"
)

// binding is the variables that a function still uses by name. Loops are easier to reason about like that, so
// the function is not made to fetch them until they have been outlined.
type binding struct {
	// A kernel has the parameters of its region, and a routine its globals.
	region  *ir.Region
	globals []*ir.Var
	// pointers holds the parameters through which a routine reaches its globals.
	pointers lower.Indirection
}

// Bind makes each kernel take its variables from the words that the host passes, and each routine reach its
// globals through its hidden parameters.
//
//	a[0] = n;        double *a = (double *)args[0];
//	                 int n = *(int *)args[1];
//	                 a[0] = n;
func (l *Lowering) Bind() {
	for f, b := range l.bindings {
		if b.region != nil {
			f.Body = lower.Bind(b.region, wordsOf(f), f.Body)
		} else {
			b.pointers.Apply(f.Body)
		}
	}
	l.bindings = nil
}

// wordsOf gives the parameter of a kernel that leads to the host's words.
func wordsOf(kernel *ir.Func) *ir.Var { return kernel.Params[1] }

// Unbound gives the variables that a function may use until Bind, although they are not its parameters.
func (l *Lowering) Unbound(f *ir.Func) *ir.VarSet {
	unbound := &ir.VarSet{}
	if b := l.bindings[f]; b != nil {
		unbound.Add(b.globals...)
	}
	if region := l.regionOf(f); region != nil {
		for _, param := range region.Params {
			unbound.Add(param.Var)
		}
	}
	return unbound
}

// regionOf gives the region that a function stands for, or nil for any other function.
func (l *Lowering) regionOf(f *ir.Func) *ir.Region {
	if b := l.bindings[f]; b != nil {
		return b.region
	}
	return nil
}

package gpu

import (
	"fmt"
	"slices"
	"strings"

	"gangway/internal/device"
	"gangway/internal/diag"
	"gangway/internal/ir"
	"gangway/internal/target/prim"
)

// isForeign reports whether t is a number type that GPUs lack.
func isForeign(t ir.Type) bool {
	switch t {
	case ir.LongDouble, ir.Quad, ir.Half, ir.Int128, ir.UInt128, ir.ComplexLongDouble:
		return true
	}
	return false
}

// survey is what one function asks of a device, apart from its callees.
type survey struct {
	callees []*function
	statics []*ir.Var
	refusal *ir.Refusal
}

func (l *lowering) survey(f *function) *survey {
	if f.surveyed != nil {
		return f.surveyed
	}
	s := &survey{}
	f.surveyed = s
	if f.Body == nil {
		return s
	}
	pos := f.Pos
	statics := &ir.VarSet{}
	refuse := func(format string, args ...any) {
		if s.refusal == nil {
			s.refusal = &ir.Refusal{Pos: pos, Reason: fmt.Sprintf(format, args...)}
		}
	}
	check := func(t ir.Type) {
		if isForeign(t) {
			refuse("GPUs have no '%s'", strings.Replace(t.String(), ir.Quad.Name, "__float128", 1))
		}
	}
	for _, t := range append(slices.Clone(f.Type.Params), f.Type.Result) {
		check(t)
	}
	ir.Each(f.Body, func(stmt ir.Stmt) {
		if stmt.Position().Source != nil {
			pos = stmt.Position()
		}
		if call, ok := stmt.(*ir.Call); ok {
			if callee := l.functions[call.Func]; callee != nil {
				s.callees = append(s.callees, callee)
			} else if why := whyUncallable(call); why != "" {
				refuse("%s", why)
			}
		} else if loop, ok := stmt.(*ir.For); ok && loop.Var.Storage == ir.Static {
			statics.Add(loop.Var)
		} else if decl, ok := stmt.(*ir.Decl); ok && f.isKernel && isForeign(decl.Var.Type) {
			return // a use has a better position than the kernel's argument
		}
		ir.Slots(stmt, func(slot *ir.Expr) {
			ir.Inspect(*slot, func(e ir.Expr) {
				check(e.Type())
				if bitField(e) != nil {
					refuse("a GPU can read a bit-field only from a struct that has an address")
				} else if v := ir.VarOf(e); v != nil && v.Storage == ir.Static {
					statics.Add(v)
				} else if v != nil && v.Storage == ir.Global {
					refuse("the address of '%s' cannot be in a static variable on a GPU", v.Name)
				}
			})
		})
	})
	ir.Each(f.Body, func(decl *ir.Decl) { check(decl.Var.Type) })
	s.statics = statics.List
	return s
}

// whyUncallable says why a GPU cannot call a function that is no routine of ours, or gives "".
func whyUncallable(call *ir.Call) string {
	f := call.Func
	switch {
	case f == nil:
		return "a GPU cannot call through a pointer to a function"
	case ir.PrimitiveOf(call) != prim.None:
		return ""
	case isHostStatement(call):
		return "a GPU cannot carry out " + f.Name
	case isInternalWrite(call):
		return "a GPU cannot write to a string"
	case isPrintf(f):
		return "a GPU cannot tell how much 'printf' prints, by its result or by %n"
	case f.Builtin || f.Type.Variadic || strings.HasPrefix(f.Name, "acc_"):
		return fmt.Sprintf("'%s' cannot be called on a GPU", f.Name)
	case f.Body != nil:
		return fmt.Sprintf("a call of '%s' has the wrong number of arguments", f.Name)
	}
	return fmt.Sprintf("'%s' has no body here and no 'routine' directive, so a GPU cannot call it", f.Name)
}

// reach is all that some code runs: itself, its callees, and the initializers of their statics.
type reach struct {
	functions []*function
	recursive *function
}

func (l *lowering) reachOf(root *function) *reach {
	r := &reach{}
	active := map[*function]bool{}
	var visit func(f *function, isCall bool)
	visit = func(f *function, isCall bool) {
		if running, seen := active[f]; seen {
			if running && isCall && r.recursive == nil {
				r.recursive = f
			}
			return
		}
		r.functions = append(r.functions, f)
		active[f] = true
		s := l.survey(f)
		for _, callee := range s.callees {
			visit(callee, true)
		}
		active[f] = false
		for _, v := range s.statics {
			visit(l.initializerOf(v), false)
		}
	}
	visit(root, false)
	return r
}

// refusal says why a platform cannot run some code, or gives nil.
func (p *platform) refusal(root *function) *ir.Refusal {
	if p.targets.TrapsOverflow {
		return &ir.Refusal{Pos: root.Pos, Reason: "it is built with -ftrapv, and GPUs do not trap overflow"}
	}
	r := p.reachOf(root)
	for _, f := range r.functions {
		if refusal := p.survey(f).refusal; refusal != nil {
			return refusal
		}
	}
	if r.recursive != nil && !p.Can().Recursion {
		reason := fmt.Sprintf("'%s' is recursive, which %s does not allow", r.recursive.Name, p.Platform)
		return &ir.Refusal{Pos: r.recursive.Pos, Reason: reason}
	}
	return nil
}

// reportRefusals tells the user of the regions that some GPUs cannot run. That is a warning if a flag
// asked for GPUs.
func (l *lowering) reportRefusals(offloads *ir.Offloads) {
	for _, site := range l.unit.Sites {
		if site.Region == nil {
			continue
		}
		var refusals []ir.Refusal
		refused := map[ir.Refusal][]device.Type{}
		for _, program := range offloads.Programs {
			for _, t := range program.Platform.Types() {
				if refusal := program.Refusals[site.Region.Kernels[t]]; refusal != nil {
					if refused[*refusal] == nil {
						refusals = append(refusals, *refusal)
					}
					refused[*refusal] = append(refused[*refusal], t)
				}
			}
		}
		severity := diag.Remark
		if l.targets.Required {
			severity = diag.Warning
		}
		_, line := site.Pos.Line()
		for _, refusal := range refusals {
			devices := device.List(refused[refusal])
			message := fmt.Sprintf("the region at line %d cannot run on %s: %s", line, devices, refusal.Reason)
			l.log.Add(diag.Diagnostic{Severity: severity, Pos: refusal.Pos, Message: message})
		}
	}
}

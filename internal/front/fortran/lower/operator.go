package lower

import (
	"strings"

	"gangway/internal/front/fortran/build"
	"gangway/internal/front/fortran/sema"
	"gangway/internal/front/fortran/syntax"
	"gangway/internal/ir"
)

// unary applies an intrinsic operator, or else a defined one.
func (ex *expressions) unary(op string, x *sema.Value) *sema.Value {
	if result := ex.code.IntrinsicUnary(op, x); result != nil {
		return result
	}
	return ex.calls.definedOperator(op, x)
}

// operation lowers a binary operation. Programs rely on gfortran to skip the right side of .and. or .or. once the
// left has settled the answer, though the standard does not promise that:
//
//	present(x) .and. f(x)    becomes    holds = present(x); if (holds) holds = f(x)
func (ex *expressions) operation(e *syntax.Binary) *sema.Value {
	x := ex.expr(e.X)
	var y *sema.Value
	code := ex.code.Capture(func() { y = ex.expr(e.Y) })
	areTruths := x.Base == syntax.Logical && y.Base == syntax.Logical && x.Rank()+y.Rank() == 0
	if e.Op != ".and." && e.Op != ".or." || !areTruths || !ex.maySkip(code, e.X) {
		ex.code.Block.Add(code.Stmts...)
		return ex.anyBinary(e.Op, x, y)
	}
	t := sema.DataType{Base: syntax.Logical, Kind: max(x.Kind, y.Kind)}
	holds := ex.code.Accumulator("holds", ir.Cast(x.Expr(), ex.Types.IRType(t)))
	unsettled := holds
	if e.Op == ".or." {
		unsettled = ir.Apply(ir.Not, holds)
	}
	ex.code.When(unsettled, func() {
		ex.code.Block.Add(code.Stmts...)
		ex.code.Set(holds, y.Expr())
	})
	return sema.Scalar(t, holds)
}

// maySkip reports whether the statements of a right operand are to run only if it is needed. A few plain reads
// are cheaper than a branch, unless the left operand asks whether their data exists.
func (ex *expressions) maySkip(right *ir.Block, left syntax.Expr) bool {
	if ir.Has[*ir.Call](right) {
		return ex.Options.ShortCircuits
	}
	named := map[string]bool{}
	if len(right.Stmts) > 0 {
		syntax.AddNames(named, left)
	}
	return named["present"] || named["allocated"] || named["associated"]
}

// anyBinary applies an intrinsic operator, or else a defined one.
func (ex *expressions) anyBinary(op string, x, y *sema.Value) *sema.Value {
	if result := ex.code.IntrinsicBinary(op, x, y); result != nil {
		return result
	}
	return ex.calls.definedOperator(op, x, y)
}

func (ca *calls) definedOperator(op string, operands ...*sema.Value) *sema.Value {
	args := make([]sema.Actual, len(operands))
	var types []string
	for i, v := range operands {
		args[i].Value = v
		types = append(types, v.String())
	}
	specific := ca.Procedures.Choose(ca.Names.Lookup("operator("+op+")").Specifics, args)
	if specific != nil {
		return ca.call(specific, args, true)
	}
	bound := ca.boundOperation("operator("+op+")", args)
	if bound == nil {
		ca.Fail("'%s' cannot apply to %s", op, strings.Join(types, " and "))
	}
	return ca.makeBoundCall(*bound, true)
}

// definedAssignment calls the procedure that stands for an assignment, and reports whether there is one.
func (ca *calls) definedAssignment(target, given, mask *sema.Value) bool {
	args := []sema.Actual{{Value: target}, {Value: given}}
	specific := ca.Procedures.Choose(ca.Names.Lookup("assignment(=)").Specifics, args)
	bound := ca.boundOperation("assignment(=)", args)
	isDefined := specific != nil || bound != nil
	switch {
	case isDefined && mask == nil:
		// The right side counts as in parentheses, so the procedure's stores do not change it.
		if given.IsVariable && !given.Derived.OwnsMemory() && ca.code.MayAlter(target, given) {
			ca.Types.NeedDeclaredType(given, "an overlapping assignment")
			args[1].Value = ca.code.Stored(given)
		} else if !given.IsVariable && given.Rank() > 0 {
			args[1].Value = ca.code.Stored(given)
		}
		if bound != nil {
			ca.makeBoundCall(*bound, false)
		} else {
			ca.call(specific, args, false)
		}
		return true
	case mask != nil && (isDefined || target.Derived.HoldsBoundAssignment()):
		ca.Refuse("a defined assignment in 'where'")
	}
	if target.Exists != nil { // or else select type has settled its type
		ca.Types.NeedDeclaredType(target, "changing the whole")
	}
	ca.Types.NeedNoFinal(target.DataType, "this assignment")
	return false
}

// assignParts is the intrinsic assignment of a type whose components may have type-bound assignments of their own.
func (ca *calls) assignParts(target, given *sema.Value) {
	given = ca.code.Stored(given)
	ca.code.Each(ca.code.Extents(target), func(index []ir.Expr) {
		to := sema.Variable(target.DataType, target.At(index), nil)
		from := sema.Variable(given.DataType, given.At(index[:given.Rank()]), nil)
		for _, path := range target.Derived.All() {
			if c := path[len(path)-1]; c.IsDeferred() || !c.Derived.HoldsBoundAssignment() {
				ca.code.Set(build.MemberAt(to.Expr(), path), build.MemberAt(from.Expr(), path))
			} else {
				ca.assignPart(ca.code.ComponentValue(to, path), ca.code.ComponentValue(from, path))
			}
		}
	})
}

func (ca *calls) assignPart(target, given *sema.Value) {
	if bound := ca.boundOperation("assignment(=)", []sema.Actual{{Value: target}, {Value: given}}); bound != nil {
		ca.makeBoundCall(*bound, false)
	} else {
		ca.assignParts(target, given)
	}
}

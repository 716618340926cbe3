// Package family builds the IR by which a call reaches a routine that is chosen at run time, in any file.
//
// A family is the routines that may stand at one kind of call: those bound to one name in related types, or those of
// one interface. A key chooses among them: the number of a dynamic type, or the host's address of a function.
//
// A file cannot know what others add to a family. So each has one member for all of its own, and the runtime lists
// the members of all files. A call of the family tries them in turn.
//
//	type, extends(shape) :: ring           int member(long key, void *s, long type, void *result) {
//	contains                                   if (key == ring) { *result = ring_area(s, type); return 1; }
//	  procedure :: area => ring_area           return 0;
//	end type                               }
package family

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"gangway/internal/diag"
	"gangway/internal/ir"
)

// Symbol names a family, from a description that is the same in every file. Its routines agree on their level of
// parallelism.
func Symbol(description string, routine *ir.Routine) string {
	return fmt.Sprintf("family_%.8x_%d", sha256.Sum256([]byte(description)), routine.Levels.Default)
}

// Func gives the function for a call of a family. The arguments are the key, those of the routine, and the address
// for its result if it returns one. The call gives 0 if no file has a routine for the key.
func Func(name, symbol string, routine *ir.Routine, args []ir.Expr) *ir.Func {
	f := &ir.Func{Name: name, Symbol: symbol, Type: &ir.Signature{Result: ir.Int}, Routine: routine, IsFamily: true}
	for _, arg := range args {
		f.Type.Params = append(f.Type.Params, arg.Type())
	}
	return f
}

// A Choice is a routine, with the keys that choose it.
type Choice struct {
	Func *ir.Func
	Keys []ir.Expr
}

// IsAmong tests that a key has one of some values.
func IsAmong(key ir.Expr, values []ir.Expr) ir.Expr {
	test := ir.Compare(ir.Eq, key, values[0])
	for _, value := range values[1:] {
		test = ir.Logical(ir.Or, test, ir.Compare(ir.Eq, key, value))
	}
	return test
}

// Enrol adds a unit's member of a family. The choices all have the type of the first.
func Enrol(unit *ir.Unit, symbol string, routine *ir.Routine, pos diag.Pos, choices []Choice) {
	signature := choices[0].Func.Type
	key := ir.NewTemp("key", ir.Long)
	f := &ir.Func{
		Name:     choices[0].Func.Name + "_member",
		Symbol:   symbol + "_" + unit.ID,
		Type:     &ir.Signature{Result: ir.Int},
		Pos:      pos,
		Params:   []*ir.Var{key},
		Body:     ir.NewBlock(),
		Routine:  routine,
		Public:   true,
		MemberOf: symbol,
	}
	var args []ir.Expr
	for _, t := range signature.Params {
		param := ir.NewTemp("argument", t)
		f.Params = append(f.Params, param)
		args = append(args, ir.Use(param))
	}
	result := ir.NewTemp("result", ir.PointerTo(ir.Void))
	if signature.Result != ir.Void {
		f.Params = append(f.Params, result)
	}
	for _, param := range f.Params {
		f.Type.Params = append(f.Type.Params, param.Type)
	}
	for _, choice := range choices {
		call := &ir.Call{Origin: ir.Origin{Pos: pos}, Func: choice.Func, Args: slices.Clone(args)}
		chosen := f.Body.When(IsAmong(ir.Use(key), choice.Keys))
		chosen.Add(call)
		if signature.Result != ir.Void {
			call.Result = ir.NewTemp("value", signature.Result)
			chosen.Set(ir.Deref(ir.Cast(ir.Use(result), ir.PointerTo(signature.Result))), ir.Use(call.Result))
		}
		chosen.Add(&ir.Return{Value: ir.Number(1, ir.Int)})
	}
	f.Body.Add(&ir.Return{Value: ir.Number(0, ir.Int)})
	unit.Funcs = append(unit.Funcs, f)
}

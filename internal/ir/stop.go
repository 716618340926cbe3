package ir

import (
	"fmt"

	"gangway/internal/diag"
)

// StopSymbol is the function that ends the program with an error of ours. It takes a place and a message, and touches
// none of the program's data, so a loop that may call it is as parallel as one that does not.
const StopSymbol = "__gangway_stop"

// Stop gives a call of StopSymbol.
func Stop(pos diag.Pos, message string) *Call {
	file, line := pos.Line()
	args := []Expr{Text(fmt.Sprint(file, ":", line)), Text(message)}
	signature := &Signature{Result: Void, Params: []Type{args[0].Type(), args[1].Type()}}
	stop := &Func{Name: StopSymbol, Symbol: StopSymbol, Type: signature, Builtin: true}
	return &Call{Origin: Origin{Pos: pos}, Func: stop, Args: args}
}

// Stops reports whether f, which may be nil, is the function that Stop calls.
func (f *Func) Stops() bool { return f != nil && f.Symbol == StopSymbol }

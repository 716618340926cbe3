// Package simplify removes what passing arguments leaves behind in inlined code, so that it reads as if it had been
// written in place:
//
//	int t = n;                                   {
//	{                                                for (k = 0; k < n; k++)
//	    int *count = &t;                                 sum += a[k];
//	    double *total = &sum;                    }
//	    int is_scaled = 0;
//	    for (k = 0; k < *count; k++)
//	        *total += is_scaled ? 2 * a[k] : a[k];
//	}
//
// A variable whose address is no longer taken is back in a register, and an array whose extent becomes a constant has
// a fixed size. Only the variables of inlined code and the compiler's temporaries disappear; messages still need the
// user's own.
package simplify

import (
	"gangway/internal/ir"
)

// Unit simplifies the regions and routines that hold inlined code, and narrows the reals of all. They must not have plans yet.
func Unit(unit *ir.Unit) {
	for _, f := range unit.Funcs {
		for _, class := range unit.Classes {
			Block(f.Bodies[class[0]], func(*ir.Var) bool { return false })
			narrowReals(f.Bodies[class[0]])
		}
	}
	for _, site := range unit.Sites {
		if site.Region == nil {
			continue
		}
		for _, kernel := range site.Region.DistinctKernels() {
			Block(kernel.Body, site.Region.InMemory().Has)
			narrowReals(kernel.Body)
		}
	}
}

// maxRounds allows for an address that is kept in a struct whose own address is passed on.
const maxRounds = 4

// Block simplifies some code, if it holds inlined code. Of the local variables that it does not declare, inMemory
// tells those that may change other than by their names.
func Block(code *ir.Block, inMemory func(*ir.Var) bool) {
	if ir.InlinedBlocks(code) == nil {
		return
	}
	// Each address that is put in place of a pointer may free a variable for the next round.
	for again, round := true, 0; again && round < maxRounds; round++ {
		splitStructs(code)
		p := newPropagator(code, inMemory)
		p.block(code, false)
		p.reshape(code)
		removeUnread(code)
		again = p.placedAddress
	}
}

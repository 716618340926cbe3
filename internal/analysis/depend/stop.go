package depend

import "gangway/internal/ir"

// NoEffect gives the summary of a function that touches none of the program's data.
func NoEffect(f *ir.Func) *Summary {
	return &Summary{params: make([]effect, len(f.Type.Params)), spans: make([]*span, len(f.Type.Params))}
}

package simd

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
	"gangway/internal/target"
)

// Access is how one read or write of memory moves with each loop of a nest.
type Access struct {
	Place  ir.Expr
	Writes bool
	// Bytes holds the rough distance from one iteration to the next, for each loop; -1 if it is irregular.
	Bytes []int64
	line  int64
}

// IsNear reports whether neighbouring iterations of a loop reach different places in one cache line.
func (a Access) IsNear(level int) bool { return 0 < a.Bytes[level] && a.Bytes[level] < a.line }

// IsFar reports whether each iteration of a loop reaches another cache line.
func (a Access) IsFar(level int) bool { return a.Bytes[level] >= a.line }

// Accesses describes what the outermost loops of a tight nest do to shared memory, or gives nil.
func Accesses(loop *ir.For, depth int, p *target.Processor) (accesses []Access) {
	n, why := machine{Processor: p}.prepare(loop)
	if why != "" {
		return nil
	}
	levels := n.counted.Nest(depth)
	if len(levels) < depth {
		return nil
	}
	body := levels[depth-1].Body
	motions := make([]access.Motion, depth)
	for i, level := range levels {
		// A variable moves with a loop only if it is computed from that loop's index.
		motions[i] = access.Motion{Loop: level, Moving: &ir.VarSet{}, Overflow: access.UnsignedWrap, Dense: &ir.VarSet{}}
		motions[i].Moving.Add(level.Var)
		ir.Each(body, func(s *ir.Assign) {
			if motions[i].Moves(s.Value) {
				motions[i].Moving.Add(ir.VarOf(s.Target))
			}
		})
	}
	eachAccess(body, func(place ir.Expr, writes bool) {
		if n.own.Has(ir.VarOf(ir.Outermost(place))) {
			return
		}
		a := Access{Place: place, Writes: writes, line: p.Memory.LineBytes}
		for _, m := range motions {
			if own := m.Place(place); !own.IsRegular() {
				a.Bytes = append(a.Bytes, -1)
			} else {
				a.Bytes = append(a.Bytes, own.Distance())
			}
		}
		accesses = append(accesses, a)
	})
	return accesses
}

// BytesPerIteration gives roughly how much new data each iteration of a tight nest touches.
func BytesPerIteration(accesses []Access) (bytes int64) {
	streams := access.NewStreams()
	for _, a := range accesses {
		if !slices.Contains(a.Bytes, 0) && streams.Add(a.Place) {
			bytes += ir.SizeOf(a.Place.Type())
		}
	}
	return bytes
}

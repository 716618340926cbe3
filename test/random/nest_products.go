package random

// reorderedProduct is a product of matrices whose sequential loop is not the innermost. It may have other loops beside
// it, and a factor that is held in a scalar.
func (g *nester) reorderedProduct(s site) *Loop {
	depth := g.uniformSpan(s, 33)
	if g.region.Construct == Kernels && g.chance(40) {
		return g.sequentialLoop(s, depth, func(inner site) []Stmt {
			return []Stmt{g.parallelNest(inner, 2, g.productInPlace)}
		})
	}
	return g.parallelNest(s, pick(g.generator, 1, 1, 1, 2), func(row site, _ []*axis) (body []Stmt) {
		beside := func() {
			if g.chance(30) {
				flat := row
				flat.room = 0
				body = append(body, g.parallelNest(flat, 1, g.nestBody))
			}
		}
		beside()
		if depth.trips() > g.tripsLeft(row) {
			depth = g.uniformSpan(row, g.tripsLeft(row))
		}
		body = append(body, g.sequentialLoop(row, depth, func(inner site) (held []Stmt) {
			if g.chance(30) {
				held = g.temporary(&inner)
			}
			return append(held, g.parallelNest(inner, 1, g.productInPlace))
		}))
		beside()
		return body
	})
}

// productInPlace updates an element of each parallel iteration with a product, and with any local that is at hand.
func (g *nester) productInPlace(s site, _ []*axis) []Stmt {
	to := g.output(s, g.sumType())
	total := g.newSink(to.own(), iterations(s.parallelAxes()))
	s.sinks = []*sink{total}
	body := g.products(s)
	for _, l := range s.locals {
		body = append(body, g.feed(s, total, g.read(s, l)))
	}
	to.bound = total.bound
	g.sources = append(g.sources, to)
	return body
}

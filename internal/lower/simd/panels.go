package simd

import "gangway/internal/ir"

// pack makes a strip's rows read what they share from panels, in which it lies side by side whatever its own layout.
//
//	for i                                   for k
//	    for lane                                for lane
//	        for k                                   panel[k][lane] = b[first + lane][k]
//	            ... b[first + lane][k]      for i
//	                                            for lane
//	                                                for k
//	                                                    ... panel[k][lane]
//
// It declares the panels in home, and returns them with the loop that fills them. The depth's bounds must be the same
// throughout, and every one of its trips must read the shared places, which nothing may change.
func (s *strip) pack(home *ir.Block, depth *ir.For, shared []ir.Expr) (panels *ir.VarSet, filling *ir.For) {
	trips := home.Let("depth", depth.Trips())
	panels = &ir.VarSet{}
	copies := ir.NewBlock()
	readers := s.row.Stmts[len(s.row.Stmts)-1].(*ir.For)
	writers := s.overLanes(s.low, s.high, copies)
	filling = &ir.For{
		Origin: depth.Origin, Var: depth.Var.Twin(), Declares: true,
		Start: depth.Start, Cmp: depth.Cmp, Limit: depth.Limit, Step: depth.Step, Body: ir.NewBlock(writers),
	}
	asRead := ir.Substitute(map[*ir.Var]ir.Expr{s.column: ir.Arith(ir.Add, s.first, ir.Use(readers.Var))})
	asWritten := ir.Substitute(map[*ir.Var]ir.Expr{readers.Var: ir.Use(writers.Var), depth.Var: ir.Use(filling.Var)})
	trip := ir.Arith(ir.Sub, ir.Cast(ir.Use(depth.Var), ir.Long), ir.Cast(depth.Start, ir.Long))
	for _, place := range shared {
		row := &ir.Array{Elem: laneOf(place.Type()), Len: s.lanes}
		panel := ir.NewTemp(ir.RootOf(place).Name+"_panel", &ir.Array{Elem: row, Len: -1, Extent: trips})
		home.Add(&ir.Decl{Var: panel})
		panels.Add(panel)

		element := ir.At(ir.At(ir.Use(panel), trip), ir.Use(readers.Var))
		read := ir.Replace(place, asRead)
		replacePlace(depth.Body, read, ir.Cast(element, place.Type()))
		copies.Set(ir.Replace(element, asWritten), ir.Replace(read, asWritten))
	}
	return panels, filling
}

package simd

import (
	"slices"

	"gangway/internal/analysis/access"
	"gangway/internal/ir"
)

// leastStripLanes is the shortest strip that is faster than registers.
const leastStripLanes = 32

// stripper moves the loop over a strip of iterations inside the long loops of a nest. The code between
// those falls into segments, and a variable that several segments use becomes an array.
type stripper struct {
	*nest
	length   int64
	segments []*segment
	// home holds the block that declares each variable.
	home map[*ir.Var]*ir.Block
}

type segment struct {
	// code holds the statements, and stands in parent for the loop that will run them.
	code, parent *ir.Block
}

// canSplit reports whether the loop over a strip can go inside s.
func (n *nest) canSplit(s ir.Stmt) bool { return !n.diverges(s) && n.cpu.hasLongLoop(s) }

func (n *nest) isUniformStore(s ir.Stmt) bool {
	store, ok := s.(*ir.Assign)
	return ok && !n.varies(store.Target)
}

// stripLength gives the longest strip whose private arrays stay in a core's own cache.
func (n *nest) stripLength() int64 {
	var bytes int64
	for _, v := range n.own.List {
		if ir.IsArray(v.Type) && n.varying.Has(v) {
			bytes += typicalBytes(v.Type)
		}
	}
	length := n.cpu.Loops.StripTrips
	for length*bytes > n.cpu.Memory.OwnCacheBytes {
		length /= 2
	}
	return length
}

func typicalBytes(t ir.Type) int64 {
	array, isArray := t.(*ir.Array)
	switch {
	case !isArray:
		return ir.SizeOf(t)
	case array.Len < 0:
		return access.TypicalLength * typicalBytes(array.Elem)
	}
	return array.Len * typicalBytes(array.Elem)
}

// suitsStrips reports whether some long loop can be split, and no segment would repeat, for each lane, a
// change to a variable that all lanes share.
func (n *nest) suitsStrips() bool {
	splits, suits := false, true
	ir.Walk(n.loop.Body, func(s ir.Stmt) bool {
		if s == ir.Stmt(n.loop.Body) || n.canSplit(s) {
			splits = splits || n.cpu.isLong(s)
			return true
		}
		if decl, ok := s.(*ir.Decl); ok {
			suits = suits && (ir.IsScalar(ir.Innermost(decl.Var.Type)) || !n.varying.Has(decl.Var))
		} else if !n.isUniformStore(s) {
			inside := ir.Declared(s)
			suits = suits && !slices.ContainsFunc(ir.Assigned(s).List, func(v *ir.Var) bool {
				return n.own.Has(v) && !inside.Has(v) && !n.varying.Has(v)
			})
		}
		return false
	})
	return splits && suits
}

// inStrips appends code for a span, whose count is a multiple of the width. It uses up the nest.
//
//	for i                               for each strip of i
//	    t = 0                               for i in the strip: t[i] = 0
//	    for k                               for k
//	        t += a[k][i]                        for i in the strip: t[i] += a[k][i]
//	    b[i] = t                            for i in the strip: b[i] = t[i]
func (n *nest) inStrips(b *ir.Block, whole span, w width, length int64, dense *ir.VarSet) {
	s := &stripper{nest: n, length: length, home: map[*ir.Var]*ir.Block{}}
	s.split(n.loop.Body)
	body, strip := stripMine(b, n.loop, whole, length)
	s.expand(strip)
	for _, each := range s.segments {
		loop := *n.loop
		loop.Body = ir.NewBlock(each.code.Stmts...)
		each.code.Stmts = nil
		used := ir.Free(loop.Body)
		isUnused := func(r ir.Reduction) bool { return !used.Has(ir.VarOf(r.Place)) }
		inner := &nest{cpu: n.cpu, loop: &loop, reductions: slices.DeleteFunc(slices.Clone(n.reductions), isUnused)}
		inner.classify()
		inner.inRegisters(each.code, strip, w, 1, false, dense)
	}
	body.Add(n.loop.Body.Stmts...)
}

func (s *stripper) split(b *ir.Block) {
	stmts := b.Stmts
	b.Stmts = nil
	var open *segment
	for _, stmt := range stmts {
		switch decl, isDecl := stmt.(*ir.Decl); {
		case isDecl:
			s.home[decl.Var] = b
			b.Add(stmt)
		case s.isUniformStore(stmt) && open != nil && !ir.Free(open.code).Has(ir.RootOf(stmt.(*ir.Assign).Target)):
			b.Stmts = slices.Insert(b.Stmts, len(b.Stmts)-1, stmt)
		case s.isUniformStore(stmt) || s.canSplit(stmt):
			for _, inner := range ir.Blocks(stmt) {
				s.split(inner)
			}
			b.Add(stmt)
			open = nil
		default:
			if open == nil {
				open = &segment{ir.NewBlock(), b}
				s.segments = append(s.segments, open)
				b.Add(open.code)
			}
			open.code.Add(stmt)
		}
	}
}

// expand gives each varying variable to the one segment that uses it, or else an element for each lane.
func (s *stripper) expand(strip span) {
	users := map[*ir.Var][]*segment{}
	for _, each := range s.segments {
		for _, v := range ir.Free(each.code).List {
			users[v] = append(users[v], each)
		}
	}
	arrays := map[*ir.Var]*ir.Var{}
	for _, v := range s.varying.List {
		home := s.home[v]
		if home == nil {
			continue
		}
		at := slices.IndexFunc(home.Stmts, func(s ir.Stmt) bool { return ir.DeclaredBy(s) == v })
		if only := users[v]; len(only) == 1 && only[0].parent == home {
			only[0].code.Stmts = slices.Insert(only[0].code.Stmts, 0, home.Stmts[at])
			home.Stmts = slices.Delete(home.Stmts, at, at+1)
		} else {
			arrays[v] = ir.NewTemp(v.Name, withLanes(v.Type, s.length))
			home.Stmts[at] = &ir.Decl{Var: arrays[v]}
		}
	}
	distance := ir.Arith(ir.Sub, ir.Cast(ir.Use(s.loop.Var), ir.Long), ir.Cast(strip.first, ir.Long))
	lane := ir.Arith(ir.Mul, distance, strip.step)
	var replacer ir.Replacer
	replacer = func(e ir.Expr) ir.Expr {
		if !ir.IsPlace(e) || arrays[ir.VarOf(ir.Outermost(e))] == nil {
			return nil
		}
		var element func(e ir.Expr) ir.Expr
		element = func(e ir.Expr) ir.Expr {
			if index, ok := e.(*ir.Index); ok {
				return &ir.Index{X: element(index.X), I: ir.Replace(index.I, replacer)}
			}
			return ir.Use(arrays[ir.VarOf(e)])
		}
		return &ir.Index{X: element(e), I: lane}
	}
	for _, each := range s.segments {
		ir.Rewrite(each.code, replacer)
	}
}

// withLanes adds an innermost dimension to a scalar or an array of scalars.
func withLanes(t ir.Type, lanes int64) ir.Type {
	if array, ok := t.(*ir.Array); ok {
		return &ir.Array{Elem: withLanes(array.Elem, lanes), Len: array.Len, Extent: array.Extent}
	}
	return &ir.Array{Elem: t, Len: lanes}
}

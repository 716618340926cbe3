package ir

// EachLoad visits the places whose values e reads, inner ones first. The array or struct that only holds such
// a place is not read, and nor is a place whose address is taken.
func EachLoad(e Expr, visit func(place Expr)) {
	address, isAddress := e.(*AddressOf)
	switch {
	case isAddress:
		EachLoadWithin(address.X, visit)
	case IsPlace(e):
		EachLoadWithin(e, visit)
		visit(e)
	default:
		Operands(e, func(operand Expr) { EachLoad(operand, visit) })
	}
}

// EachLoadWithin is EachLoad for what it takes to find a place: its subscripts and pointers.
func EachLoadWithin(place Expr, visit func(place Expr)) {
	container := Container(place)
	Operands(place, func(operand Expr) {
		if operand == container {
			EachLoadWithin(operand, visit)
		} else {
			EachLoad(operand, visit)
		}
	})
}

// EachOwnLoad is EachLoad for the expressions that a statement itself holds.
func EachOwnLoad(s Stmt, visit func(place Expr)) {
	target := StoredBy(s)
	Slots(s, func(slot *Expr) {
		if slot == target {
			EachLoadWithin(*slot, visit)
		} else {
			EachLoad(*slot, visit)
		}
	})
}

// StoredBy gives the place that a statement itself stores into, or nil.
func StoredBy(s Stmt) *Expr {
	switch s := s.(type) {
	case *Assign:
		return &s.Target
	case *Atomic:
		return &s.Target
	}
	return nil
}

package gpu

import (
	"gangway/internal/ir"
	"gangway/internal/lower"
	"gangway/internal/target/prim"
)

// isInternalWrite reports whether a call is of Fortran's write to a string, which only the host could fill.
func isInternalWrite(call *ir.Call) bool {
	if call.Func.Symbol != ir.WriteSymbol {
		return false
	}
	for _, item := range ir.PieceOf(call).Items {
		if item.Form == ir.AddressForm {
			return true
		}
	}
	return false
}

// logPiece appends the code that logs a piece of a Fortran output statement. It gives the statement's ticket, by
// which the host tells its pieces from those of other threads.
func (l *lowering) logPiece(out *ir.Block, piece ir.Piece) ir.Expr {
	ticket := piece.Earlier
	if ir.IsConst(ticket, 0) && !piece.IsLast {
		ticket = lower.Evaluate(out, ir.NewTemp("ticket", ir.Long), prim.LogTicket, ir.Use(l.context))
	}
	r := l.newRecord()
	r.word(ticket)
	if piece.IsLast {
		r.word(one)
	} else {
		r.word(zero)
	}
	for _, item := range piece.Items {
		r.word(item.Tag())
		if item.Form != ir.TextForm {
			r.number(item.Value)
			continue
		}
		r.word(item.Length)
		if text, isLiteral := literalOf(item.Value); isLiteral && ir.IsConst(item.Length, int64(len(text))) {
			r.literal(text)
		} else {
			r.text(item.Value, item.Length)
		}
	}
	out.Add(r.close(writeRecord))
	return ticket
}

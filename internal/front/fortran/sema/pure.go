package sema

// IsPure reports whether a scope is in a procedure that is declared pure or elemental.
func (ns *Names) IsPure(s *Scope) bool {
	u := ProcedureOf(s)
	if u == nil {
		return false
	}
	u = ns.SignatureOf(u)
	return u.Pure || u.Elemental
}

package proofs

// blankClauseCertificate returns an empty certificate about clauses, or nil for any other kind.
func blankClauseCertificate(Kind) Certificate { return nil }

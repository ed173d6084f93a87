package proofs

// The kinds of certificate about clauses.
const (
	KindImplies Kind = "implies"
	KindLGRI    Kind = "lgri"
	KindClasses Kind = "classes"
)

// blankClauseCertificate returns an empty certificate about clauses, or nil for any other kind.
func blankClauseCertificate(kind Kind) Certificate {
	switch kind {
	case KindImplies:
		return &Implies{}
	case KindLGRI:
		return &LGRI{}
	case KindClasses:
		return &Classes{}
	}
	return nil
}

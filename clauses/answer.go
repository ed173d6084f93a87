package clauses

// Answer is the outcome of a question that a limit may leave open.
type Answer uint8

// The answers. The zero value is Undecided.
const (
	Undecided Answer = iota
	No
	Yes
)

func answerOf(holds bool) Answer {
	if holds {
		return Yes
	}
	return No
}

func (a Answer) String() string {
	return [...]string{"undecided", "no", "yes"}[a]
}

// And is the answer to both questions together: any No decides it, and otherwise any Undecided leaves it open.
func (a Answer) And(b Answer) Answer {
	if a == No || b == No {
		return No
	}
	return min(a, b)
}

// Bool returns nil for Undecided, which is how JSON shows it.
func (a Answer) Bool() *bool {
	if a == Undecided {
		return nil
	}
	holds := a == Yes
	return &holds
}

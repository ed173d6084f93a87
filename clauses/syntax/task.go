package syntax

// Task is a question of least generalization, with everything that can change its answer.
type Task struct {
	Background []Clause
	Examples   []Clause
	// Clausal asks for the least among all function-free clauses, in place of definite ones.
	// Modes allow one positive literal, so with a Bias it changes nothing.
	Clausal bool
	// Bias narrows the language, if it is not nil.
	Bias *Bias
	// PartSize narrows the language to clauses whose parts have at most so many variables, unless it is 0.
	// A part is a set of body literals that variables outside the head connect.
	PartSize int
	// Ignore has predicates to leave out of the background, the examples' bodies and the modes.
	Ignore []Predicate
}

// Implication is the question whether some clauses imply each of some goals.
type Implication struct {
	Clauses []Clause
	Goals   []Clause
	// Ignore has predicates to leave out of Clauses.
	Ignore []Predicate
}

package proofs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/limits"
)

// Node deals with the generalizations that subsume its clause, which is that of the branch that leads to it.
// The root deals with all of them. Here a clause stands for itself with the background's model added to its
// body, unless there are modes. Exactly one field is set.
type Node struct {
	Split *Split `json:"split,omitempty"`
	// Implies shows that the node's clause, the examples and the background imply the claimed clause.
	Implies *Judgement `json:"implies,omitempty"`
	// Escapes shows that a witness does not imply the node's clause, so that none of these generalizations is least.
	Escapes *Escape `json:"escapes,omitempty"`
	// Repeats shows that the node's clause subsumes one that has been dealt with.
	Repeats *Repeat `json:"repeats,omitempty"`
}

// Split is a countermodel of an example. Every generalization is false in it, in one of the ways that the branches list.
type Split struct {
	// Example counts from 0.
	Example  int      `json:"example"`
	Model    string   `json:"model,omitempty"`
	Branches []Branch `json:"branches"`
}

// Branch takes the generalizations that derive one false atom in the countermodel. Among all clauses,
// there is one branch, without a head, for the clause that has every false atom as a positive literal.
type Branch struct {
	Head string `json:"head,omitempty"`
	// Saturation is subsumed by the clause "head if the model", as far as the language can express that.
	Saturation Image `json:"saturation"`
	// Merged is subsumed by the lgg of the node's clause and Saturation. Branches of the root have none.
	Merged *Image `json:"merged,omitempty"`
}

// Image is a clause, with a substitution that maps an lgg into it.
type Image struct {
	Clause string `json:"clause"`
	// Map gives, for each variable of the lgg, its type, its left term, its right term and its image.
	Map [][4]string `json:"map"`
}

// Escape is a countermodel of the node's clause in which a witness, counted from 0, is true.
type Escape struct {
	Witness int    `json:"witness"`
	Model   string `json:"model,omitempty"`
}

// Repeat is a substitution into the clause of a branch. Branches count from 0 in the order in which their subtrees end.
type Repeat struct {
	Branch int               `json:"branch"`
	Map    map[string]string `json:"map"`
}

// node checks the next node and its subtree. The clause is nil at the root.
func (k *lgriChecker) node(ctx context.Context, clause *syntax.Clause) error {
	if len(k.nodes) == 0 {
		return errors.New("the tree ends before every case is dealt with")
	}
	n, none := k.nodes[0], len(k.witnesses) > 0
	k.nodes = k.nodes[1:]
	switch {
	case n.Split != nil:
		return k.split(ctx, clause, *n.Split)
	case n.Implies != nil && !none:
		premises := []*instances{k.asPremises}
		if clause != nil {
			premises = append(premises, k.newInstances(*clause))
		}
		return explained(k.entails(ctx, k.clause, *n.Implies, premises...), "the clause is not shown to be least")
	case n.Escapes != nil && clause != nil && 0 <= n.Escapes.Witness && n.Escapes.Witness < len(k.witnesses):
		_, err := k.countermodel(ctx, k.witnesses[n.Escapes.Witness:][:1], *clause, n.Escapes.Model)
		return explained(err, "a witness may imply %.200s", clause)
	case n.Repeats != nil && clause != nil && 0 <= n.Repeats.Branch && n.Repeats.Branch < len(k.finished):
		return k.repeats(*clause, *n.Repeats)
	}
	return errors.New("a leaf of the tree does not support this status")
}

func (k *lgriChecker) repeats(c syntax.Clause, r Repeat) error {
	theta, err := k.termMap(r.Map)
	if err != nil {
		return err
	}
	for _, l := range k.signed(c) {
		image := literal{l.relation, slices.Clone(l.args)}
		for i, t := range l.args {
			if t.isVariable() {
				image.args[i] = theta[t]
			}
		}
		if !k.finished[r.Branch].has(image) {
			return fmt.Errorf("%.200s does not map into the earlier branch", k.atom(l))
		}
	}
	return nil
}

// side returns the literals that a clause of the tree stands for.
func (k *lgriChecker) side(c syntax.Clause) *world {
	if k.bias != nil || k.anyHead {
		return newWorld(nil, k.signed(c)...)
	}
	return newWorld(k.base, k.signed(c)...)
}

func (k *lgriChecker) split(ctx context.Context, clause *syntax.Clause, s Split) error {
	const deepest = 100_000
	k.depth++
	defer func() { k.depth-- }()
	if k.depth > deepest {
		return fmt.Errorf("the tree is deeper than the limit of %d splits", deepest)
	}
	if s.Example < 0 || s.Example >= len(k.examples) {
		return fmt.Errorf("there is no example number %d", s.Example)
	}
	model, err := k.countermodel(ctx, nil, k.examples[s.Example], s.Model)
	if err != nil {
		return fmt.Errorf("example %d: %w", s.Example+1, err)
	}
	sources, err := k.cases(ctx, model, k.examples[s.Example], s.Branches)
	if err != nil {
		return err
	}
	for i, branch := range s.Branches {
		next, err := k.image(ctx, sources[i], nil, branch.Saturation)
		if err == nil && clause != nil {
			if branch.Merged == nil {
				return errors.New("a branch is not merged with the clause above it")
			}
			next, err = k.image(ctx, k.side(*clause), k.side(next), *branch.Merged)
		}
		if err != nil {
			return fmt.Errorf("merging example %d: %w", s.Example+1, err)
		}
		if err := k.node(ctx, &next); err != nil {
			return err
		}
		k.finished = append(k.finished, k.side(next))
	}
	return nil
}

// cases returns, for each branch, the clause that its generalizations subsume, and checks that no case is missing.
func (k *lgriChecker) cases(ctx context.Context, model *world, example syntax.Clause, branches []Branch) ([]*world, error) {
	if k.anyHead {
		if len(branches) != 1 {
			return nil, errors.New("among all clauses, a split has exactly one branch")
		}
		return []*world{k.falsifiedBy(ctx, model)}, limits.Err(ctx)
	}
	sources, listed := make([]*world, len(branches)), newWorld(nil)
	for i, branch := range branches {
		head, err := syntax.ParseTerm(branch.Head)
		if err != nil || !head.Is(k.target.Name, k.target.Arity) {
			return nil, fmt.Errorf("the head of a branch is not an atom of %s", k.target)
		}
		listed.add(k.literal(head))
		sources[i] = newWorld(model, k.positive(k.literal(head)))
	}
	heads := slices.Values([][]term{k.literal(example.Head[0]).args})
	if !k.oneStep {
		heads = tuples(model.individuals(), k.target.Arity)
	}
	for args := range heads {
		head := literal{k.relation(k.target, inBody), args}
		switch {
		case ctx.Err() != nil:
			return nil, limits.Err(ctx)
		case !model.has(head) && !listed.has(head) && k.head.agrees(head, head):
			return nil, fmt.Errorf("no branch deals with the generalizations that derive %.200s", k.atom(head))
		}
	}
	return sources, nil
}

// falsifiedBy returns the clause that exactly this model falsifies: its true atoms as the body, and its false ones as the head.
func (k *lgriChecker) falsifiedBy(ctx context.Context, model *world) *world {
	clause, individuals := newWorld(model), model.individuals()
	for _, r := range k.inputRelations() {
		for args := range tuples(individuals, k.predicates[r].Arity) {
			if ctx.Err() != nil {
				return clause
			}
			if atom := (literal{r, args}); !model.has(atom) {
				clause.add(k.positive(atom))
			}
		}
	}
	return clause
}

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
		premises := rulesOf(k.Examples...)
		if clause != nil {
			premises = append(rulesOf(*clause), premises...)
		}
		return explained(k.entails(ctx, premises, k.clause, *n.Implies), "the clause is not shown to be least")
	case n.Escapes != nil && clause != nil && 0 <= n.Escapes.Witness && n.Escapes.Witness < len(k.witnesses):
		_, err := k.countermodel(ctx, rulesOf(k.witnesses[n.Escapes.Witness]), *clause, n.Escapes.Model)
		return explained(err, "a witness may imply %.200s", clause)
	case n.Repeats != nil && clause != nil && 0 <= n.Repeats.Branch && n.Repeats.Branch < len(k.finished):
		earlier := k.side(k.finished[n.Repeats.Branch])
		for _, l := range signedLiterals(*clause) {
			if image, _ := binding(n.Repeats.Map).ground(l); !earlier.has(image) {
				return fmt.Errorf("%.200s does not map into the earlier branch", l)
			}
		}
		return nil
	}
	return errors.New("a leaf of the tree does not support this status")
}

func explained(err error, format string, args ...any) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", fmt.Sprintf(format, args...), err)
}

// side returns the literals that a clause of the tree stands for.
func (k *lgriChecker) side(c syntax.Clause) *world {
	if k.Bias != nil || k.diagrams {
		return newWorld(nil, signedLiterals(c)...)
	}
	return newWorld(k.base, signedLiterals(c)...)
}

func (k *lgriChecker) split(ctx context.Context, clause *syntax.Clause, s Split) error {
	const deepest = 100_000
	k.depth++
	defer func() { k.depth-- }()
	if k.depth > deepest {
		return fmt.Errorf("the tree is deeper than the limit of %d splits", deepest)
	}
	if s.Example < 0 || s.Example >= len(k.Examples) {
		return fmt.Errorf("there is no example number %d", s.Example)
	}
	model, err := k.countermodel(ctx, nil, k.Examples[s.Example], s.Model)
	if err != nil {
		return fmt.Errorf("example %d: %w", s.Example+1, err)
	}
	sources, err := k.cases(ctx, model, k.Examples[s.Example], s.Branches)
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
		k.finished = append(k.finished, next)
	}
	return nil
}

// cases returns, for each branch, the clause that its generalizations subsume, and checks that no case is missing.
func (k *lgriChecker) cases(ctx context.Context, model *world, example syntax.Clause, branches []Branch) ([]*world, error) {
	if k.diagrams {
		if len(branches) != 1 {
			return nil, errors.New("among all clauses, a split has exactly one branch")
		}
		diagram, err := k.diagram(ctx, model)
		return []*world{diagram}, err
	}
	sources, listed := make([]*world, len(branches)), newWorld(nil)
	for i, branch := range branches {
		head, err := syntax.ParseTerm(branch.Head)
		if err != nil || head.Predicate() != k.Target {
			return nil, fmt.Errorf("the head of a branch is not an atom of %s", k.Target)
		}
		listed.add(literalsOf([]syntax.Term{head}, false)[0])
		sources[i] = newWorld(k.base, slices.Concat(literalsOf([]syntax.Term{head}, true), model.own)...)
	}
	var missing error
	isListed := func(head literal) bool {
		if !listed.has(head) && (k.Bias == nil || agrees(k.Bias.Head[0], head, head)) {
			missing = fmt.Errorf("no branch deals with the generalizations that derive %.200s", head)
		}
		return missing == nil && ctx.Err() == nil
	}
	if k.OneStep {
		isListed(literalsOf(example.Head, false)[0])
	} else {
		model.falseAtoms(k.Target, isListed)
	}
	return sources, errors.Join(missing, limits.Err(ctx))
}

// diagram returns the clause that exactly this model falsifies.
func (k *lgriChecker) diagram(ctx context.Context, model *world) (*world, error) {
	diagram := newWorld(nil, slices.Concat(k.base.own, model.own)...)
	for _, p := range syntax.PredicatesOf(k.Atoms()) {
		model.falseAtoms(p, func(atom literal) bool {
			atom.positive = true
			diagram.add(atom)
			return ctx.Err() == nil
		})
	}
	return diagram, limits.Err(ctx)
}

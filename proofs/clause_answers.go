package proofs

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/clauses/syntax"
)

// Seal ties the answers to the question, so that a claim fails if one is edited and the other is left. It proves
// nothing about the answers, since anyone can seal. Call it last. A claim without evaluated predicates has no seal.
func (claim *LGRIClaim) Seal() { claim.AnswersFor = claim.seal() }

func (claim *LGRIClaim) seal() string {
	if len(claim.Evaluated) == 0 {
		return ""
	}
	hash := sha256.New()
	for _, text := range []string{
		claim.Background, claim.Examples, claim.Modes, strconv.Itoa(claim.Depth), strconv.Itoa(claim.PartSize),
		strings.Join(claim.Ignore, "\n"), strings.Join(claim.Evaluated, "\n"), claim.Answers,
	} {
		text = string([]rune(text)) // as JSON carries it
		hash.Write(fmt.Appendf(nil, "%d:%s", len(text), text))
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// trusted says what the claim takes on trust.
func (claim *LGRIClaim) trusted() string {
	if len(claim.Evaluated) == 0 {
		return ""
	}
	const text = "\nThe claim is relative to these answers. They are taken on trust, as the complete answers to the calls that the %s." +
		"\nevaluated predicates:\n%s%s"
	allowing := "modes allow"
	if claim.Modes == "" {
		allowing = "language allows"
	}
	return fmt.Sprintf(text, allowing, quoted(strings.Join(claim.Evaluated, ", ")), restsOn("answers", claim.Answers))
}

// prolog is a background as it is written, in which some predicates stand for their answers.
type prolog struct {
	clauses   []syntax.Clause
	evaluated map[syntax.Predicate]bool
	// target is the examples' predicate as they are written, and structuredHead is set if a head mode for it is abbreviated.
	target         syntax.Predicate
	structuredHead bool
}

func (p prolog) unevaluated() []syntax.Clause {
	return slices.DeleteFunc(slices.Clone(p.clauses), func(c syntax.Clause) bool { return c.IsDefinite() && p.evaluated[c.Head[0].Predicate()] })
}

// takeAnswers adds the answers to the theory as facts. That is only right if they are the same whatever clause is
// added, and if no rule can ask for others. A flat head needs the same care, since it hides the target's name.
func (k *task) takeAnswers(t *theory, p prolog, answers []syntax.Clause) error {
	t.evaluated = p.evaluated
	for evaluated := range p.evaluated {
		t.defined[t.relation(evaluated, inBody)] = true
	}
	for _, a := range answers {
		if !a.IsGroundFact() || !p.evaluated[a.Head[0].Predicate()] {
			return fmt.Errorf("the answer %.200s is not a ground fact of an evaluated predicate", a)
		}
		if !t.isLeftOut(a.Head[0]) {
			t.facts = append(t.facts, a.Head[0])
		}
	}
	used, err := k.usedByModes(t)
	if err != nil || len(p.evaluated) == 0 && !p.structuredHead {
		return err
	}
	for _, rule := range t.premises {
		for _, atom := range rule.atoms()[len(rule.Head):] {
			if p.evaluated[atom.Predicate()] {
				return fmt.Errorf("a rule that is not evaluated calls %s, which is", atom.Predicate())
			}
			used = append(used, atom.Predicate())
		}
	}
	switch {
	case k.clausal:
		return errors.New("with evaluated predicates, a claim can only be about definite clauses")
	case k.someExample(func(e syntax.Clause) bool { return !e.IsGroundFact() }):
		return errors.New("with evaluated predicates or a head mode with structure, the examples must be ground facts")
	case slices.Contains(used, p.target) || slices.Contains(used, k.target):
		return fmt.Errorf("with evaluated predicates or a head mode with structure, no body mode or rule may use %s", p.target)
	case p.evaluated[k.target] || p.reachesTarget(k.abbreviations):
		return fmt.Errorf("%s is evaluated, or an evaluated predicate depends on it", p.target)
	case k.target != p.target && (t.defined[t.relation(p.target, inBody)] || t.defined[t.relation(k.target, inBody)]):
		return fmt.Errorf("with a head mode with structure, the background may have no clause for %s", p.target)
	}
	return nil
}

// usedByModes returns the predicates of the usable body modes. An abbreviation among them must be evaluated,
// unless its literal has a predicate that is left out.
func (k *task) usedByModes(t *theory) (used []syntax.Predicate, err error) {
	if k.bias == nil {
		return nil, nil
	}
	k.bias.body = slices.DeleteFunc(k.bias.body, func(m mode) bool {
		p := t.predicates[m.relation].Predicate
		literal, abbreviated := k.abbreviations[p]
		return t.leftOut[m.relation] || abbreviated && !t.evaluated[p] &&
			(t.isLeftOut(literal) || slices.ContainsFunc(syntax.Clause{Body: []syntax.Term{literal}}.Calls(), t.isLeftOut))
	})
	k.bias.index()
	for _, m := range k.bias.usable() {
		p := t.predicates[m.relation].Predicate
		if _, abbreviated := k.abbreviations[p]; abbreviated && !t.evaluated[p] {
			return nil, fmt.Errorf("the modes allow %s, which is not listed as evaluated", p)
		}
		used = append(used, p)
	}
	return used, nil
}

// callsItsArguments has the predicates of Prolog that take goals, or goals that lack some arguments.
var callsItsArguments = setOf(strings.Fields(`, ; | -> *-> \+ ^ not call once ignore catch findall forall bagof setof
	aggregate_all maplist include exclude partition foldl phrase`))

// reachesTarget follows the goals that the text spells out. One that a program builds as it runs is part of what is trusted.
func (p prolog) reachesTarget(abbreviations map[syntax.Predicate]syntax.Term) bool {
	bodies, named := map[syntax.Predicate][]syntax.Term{}, map[string][]syntax.Predicate{p.target.Name: {p.target}}
	for _, c := range p.clauses {
		if len(c.Body) > 0 && c.IsDefinite() {
			head := c.Head[0].Predicate()
			if bodies[head] == nil {
				named[head.Name] = append(named[head.Name], head)
			}
			bodies[head] = append(bodies[head], c.Body...)
		}
	}
	for flat, literal := range abbreviations {
		bodies[flat] = append(bodies[flat], literal)
	}
	queue, seen := slices.Collect(maps.Keys(p.evaluated)), map[syntax.Predicate]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		for goals := slices.Clone(bodies[queue[0]]); len(goals) > 0; goals = goals[1:] {
			queue = append(queue, goals[0].Predicate())
			if !callsItsArguments[goals[0].Name] {
				continue
			}
			for _, arg := range goals[0].Args {
				if arg.Kind == syntax.Symbol {
					goals = append(goals, arg)
					queue = append(queue, slices.DeleteFunc(slices.Clone(named[arg.Name]), func(q syntax.Predicate) bool { return q.Arity < len(arg.Args) })...)
				}
			}
		}
	}
	return seen[p.target]
}

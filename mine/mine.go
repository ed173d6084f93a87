package mine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/job"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/prop"
)

// Options adjust Mine. The zero value asks for the borders of each component.
type Options struct {
	// Minimal applies equation (1.5) to the solution set itself, so that the
	// number of components is its dimension on this data. It also asks for Result.Chain.
	Minimal bool
	// Count asks for the sizes of the solution set and of the components.
	Count bool
	// MaxLength, if not nil, leaves out longer patterns. It makes any set of strings finite.
	MaxLength *int
	// List adds every solution to the JSON of the result, and makes infinitely many an error.
	List bool
	// Frequencies adds those of the borders' members to the JSON.
	Frequencies bool
	// Top asks for so many solutions with the best score By, in Result.Top. That needs no minimum frequency, since it
	// does without the solution set. So there are no Solutions or Components, unless Count or Minimal asks for them.
	Top int
	By  Score
	// Closed keeps only the solutions that no more specific solution equals in every frequency.
	// They are no version spaces, so there are no Components.
	Closed bool
	// Weights has the tables that the query's sums, maxima and minima name.
	Weights []*WeightTable
}

// Mine returns the solution set of a query on the given data, as the borders of
// disjoint version spaces. This is step 5 of the paper's Table 1.1.
//
// Patterns are made of the items or letters of the query and of all data sets,
// unless the query has an alphabet. Written rules are ignored. If any data set is
// from a FASTA file, all strings of the query and the data are taken in upper case.
//
// If a limit stops it, Mine returns the components that it has finished, with an
// error for which limits.Stopped is true. With any other error the result is nil.
func Mine(ctx context.Context, q *prop.Query, data []*DataSet, settings ...Options) (*Result, error) {
	options := jobs.Merge(settings)
	data = withDerived(data, append(dataNames(essentials(q).Predicates), options.By.DataSets()...))
	given := data
	if options.MaxLength != nil && *options.MaxLength < 0 {
		return nil, errors.New("the maximum length is negative")
	}
	if options.Closed && options.Minimal {
		return nil, fmt.Errorf("closed solutions have no components, so leave out %s or %s", jobs.Option("Options.Closed", ""), jobs.Option("Options.Minimal", ""))
	}
	if options.Top > 0 && options.List {
		return nil, fmt.Errorf("a ranking is a list already, so leave out %s", jobs.Option("Options.List", ""))
	}
	var notes []string
	if hasCaseless(data) {
		data, notes = upperData(data)
	}
	q = respell(q, data)
	bare := essentials(q)
	if err := checkData(data); err != nil {
		return nil, err
	}
	language, err := settleLanguage(q, data)
	if language != prop.Clusterings {
		// A missing data set is the likelier cause of an unknown language.
		err = cmp.Or(checkPredicates(bare.Predicates, data), err)
	}
	if err != nil {
		return nil, err
	}
	if err := checkRanking(options, language, data); err != nil {
		return nil, err
	}
	tables, err := checkWeights(bare.Predicates, options.Weights)
	if err != nil {
		return nil, err
	}
	var queried []string
	if len(data) == 0 && language == prop.Itemsets {
		queried = weighedItems(tables)
	}
	for _, p := range q.Predicates {
		queried = append(queried, symbols(p.Call)...)
	}
	if language == prop.Strings && q.Alphabet != nil {
		q.Alphabet = withComposed(q.Alphabet, append(symbolsOf(data), queried...))
	}
	result := &Result{Language: language, Data: given, options: options}
	result.Scope, result.Notices = "data", slices.Concat(notes, warnings(q, bare.Predicates, data))
	bare.Language, bare.Alphabet = language, q.Alphabet
	switch language {
	case prop.Strings:
		var sp *stringSpace
		sp, err = newStringSpace(ctx, data, queried, q.Alphabet)
		if err == nil {
			err = newSolver(ctx, sp, bare, data).mine(result, options)
		}
	case prop.Concepts:
		var sp *conceptSpace
		sp, err = newConceptSpace(ctx, data, queried, q.Alphabet)
		if err == nil {
			err = newSolver(ctx, sp, bare, data).mine(result, options)
		}
	default:
		var sp *itemsetSpace
		sp, err = newItemsetSpace(ctx, data, queried, q.Alphabet)
		if err == nil {
			sp.useWeights(tables)
			if options.Top == 0 {
				sp.rankForSums(bare, data)
			}
			err = newSolver(ctx, sp, bare, data).mine(result, options)
		}
	}
	if err != nil && !limits.Stopped(err) {
		return nil, err
	}
	result.stop = err
	if err == nil {
		result.Answer = job.Yes
	}
	return result, err
}

func (s *solver[S]) mine(result *Result, options Options) error {
	if options.MaxLength != nil {
		s.scope = s.AtMost(s.scope, *options.MaxLength)
	}
	if options.Top > 0 {
		var err error
		result.Top, err = s.top(options)
		if err != nil || !options.Count && !options.Minimal {
			return err
		}
	}
	s.scope = s.solve(s.query.Formula, s.scope)
	if options.Closed {
		var err error
		result.Solutions, err = s.closedSet(s.scope)
		return err
	}
	solutions := s.set(s.scope, options.Count)
	if err := s.stopped(); err != nil {
		return err
	}
	if options.List && !solutions.finite {
		return fmt.Errorf("there are infinitely many solutions, so they cannot be listed; bound them with %s", jobs.Option("Options.MaxLength", "N"))
	}
	result.Solutions = solutions
	if s.isEmpty(s.scope) {
		return nil
	}
	if !options.Minimal {
		return s.quickComponents(result, options)
	}
	descent, err := s.minimalComponents(result, options)
	if err != nil {
		return err
	}
	result.Chain, err = s.chain(descent)
	return err
}

func (s *solver[S]) set(patterns S, count bool) *Set {
	set := &Set{members: s.view(patterns), finite: s.isFinite(patterns)}
	if count && set.finite {
		set.size = s.Count(patterns)
	}
	return set
}

// component finds the borders of a convex set, and adds it to the result.
func (s *solver[S]) component(result *Result, members S, formula string, options Options) error {
	limits.Report(s.ctx, "finding the borders of component %d", len(result.Components)+1)
	c := Component{Members: result.Solutions, G: s.set(s.Minimal(members), true), Formula: formula}
	if members != s.scope {
		c.Members = s.set(members, options.Count)
	}
	// Finitely many strings have finitely many substrings, so no finite S bounds an infinite set.
	switch {
	case c.Members.finite:
		c.S = s.set(s.Maximal(members), true)
	case c.G.finite:
		c.Reason = "the component is infinite, so no finite S bounds it; " + jobs.Option("Options.MaxLength", "N") + " makes it finite"
	default:
		c.G, c.Reason = nil, "G is infinite, and so is the component, which no finite S bounds; "+jobs.Option("Options.MaxLength", "N")+" makes it finite"
	}
	if err := s.stopped(); err != nil {
		return err
	}
	result.Components = append(result.Components, c)
	return nil
}

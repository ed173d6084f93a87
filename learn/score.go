package learn

import (
	"context"
	"maps"
	"slices"

	"github.com/thetakit/thetakit/clauses"
	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/limits"
)

// Score counts what programs cover of examples that they were not learned from.
type Score struct {
	clauses.Coverage
	// Folds is 0 for a test set. OwnFolds is set if they are the data set's.
	Folds    int
	OwnFolds bool
}

// Accuracy is the share of examples that are right. Like Precision and Recall, it is 0 if there is nothing to count.
func (s *Score) Accuracy() float64 {
	return share(s.Positive+s.Negatives-s.Negative, s.Positives+s.Negatives)
}

// Precision is the share of covered examples that are positive.
func (s *Score) Precision() float64 { return share(s.Positive, s.Positive+s.Negative) }

// Recall is the share of positive examples that are covered.
func (s *Score) Recall() float64 { return share(s.Positive, s.Positives) }

func share(part, whole int) float64 { return float64(part) / float64(max(whole, 1)) }

// MarshalJSON adds the three shares.
func (s *Score) MarshalJSON() ([]byte, error) {
	return jobs.Marshal(struct {
		Accuracy  float64          `json:"accuracy"`
		Precision float64          `json:"precision"`
		Recall    float64          `json:"recall"`
		Coverage  clauses.Coverage `json:"coverage"`
		Folds     int              `json:"folds,omitempty"`
		OwnFolds  bool             `json:"own_folds,omitempty"`
	}{s.Accuracy(), s.Precision(), s.Recall(), s.Coverage, s.Folds, s.OwnFolds})
}

func (s *Score) add(ctx context.Context, task syntax.Task, program, positives, negatives []syntax.Clause) error {
	a, err := assess(ctx, task, program, positives, negatives)
	if err == nil {
		s.Positive, s.Positives = s.Positive+a.Coverage.Positive, s.Positives+a.Coverage.Positives
		s.Negative, s.Negatives = s.Negative+a.Coverage.Negative, s.Negatives+a.Coverage.Negatives
	}
	return err
}

func crossValidate(ctx context.Context, task syntax.Task, options Options) (*Score, error) {
	positives, negatives := task.Examples, options.Negatives
	score := &Score{Folds: options.Folds}
	ranks := options.ownFolds(positives)
	score.OwnFolds = ranks != nil
	for fold := range options.Folds {
		limits.Report(ctx, "fold %d of %d", fold+1, options.Folds)
		split := func(examples []syntax.Clause) (training, test []syntax.Clause) {
			for i, e := range examples {
				if score.OwnFolds {
					own, _ := options.FoldOf(e)
					i = ranks[own]
				}
				if i%options.Folds == fold {
					test = append(test, e)
				} else {
					training = append(training, e)
				}
			}
			return training, test
		}
		task.Examples, options.TestPositives = split(positives)
		options.Negatives, options.TestNegatives = split(negatives)
		r, err := fit(ctx, task, options)
		if err == nil {
			err = score.add(ctx, task, r.Clauses(), options.TestPositives, options.TestNegatives)
		}
		if err != nil {
			return nil, err
		}
	}
	return score, nil
}

// ownFolds returns the rank of each of the data set's folds, or nil unless every example has one and each new fold gets a positive example.
func (o Options) ownFolds(positives []syntax.Clause) map[int]int {
	ranks := map[int]int{}
	for i, e := range slices.Concat(positives, o.Negatives) {
		if o.FoldOf == nil {
			return nil
		}
		fold, ok := o.FoldOf(e)
		if !ok || i == len(positives) && len(ranks) < o.Folds {
			return nil
		}
		ranks[fold] = 0
	}
	for rank, fold := range slices.Sorted(maps.Keys(ranks)) {
		ranks[fold] = rank
	}
	if len(ranks) < o.Folds {
		return nil
	}
	return ranks
}

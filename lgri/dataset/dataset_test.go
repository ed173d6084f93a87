package dataset_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/lgri"
	"github.com/thetakit/thetakit/lgri/dataset"
)

// load writes the files into a folder that becomes the current one, and reads the data set at path.
func load(t *testing.T, files map[string]string, path string, choice dataset.Choice) (*dataset.Set, syntax.Task, error) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	}
	set, err := dataset.Load(t.Context(), dataset.Files{Examples: path})
	if err != nil {
		return nil, syntax.Task{}, err
	}
	task, err := set.Task(choice)
	return set, task, err
}

func popper(bias string) map[string]string {
	return map[string]string{"bk.pl": "e(a,b). q(b).", "exs.pl": "pos(p(a)). neg(p(b)).", "bias.pl": "head_pred(p,1). body_pred(e,2).\n" + bias}
}

func TestPopperModes(t *testing.T) {
	for bias, want := range map[string]string{
		"":                             "modeh(p(+any)). modeb(e(+any,-any)). modeb(e(-any,+any)).",
		"direction(e,(out,in)).":       "modeh(p(+any)). modeb(e(-any,+any)).",
		"type(p,(s,)). type(e,(s,t)).": "modeh(p(+s)). modeb(e(+s,-t)). modeb(e(-s,+t)).",
		"type(p, (s, )). type(e,(s,t)). body_pred(q,1).":   "modeh(p(+s)). modeb(e(+s,-t)). modeb(e(-s,+t)). modeb(q(+s)). modeb(q(+t)).",
		"direction(e,(in,in)). enable_recursion. %* a. *%": "modeh(p(+any)). modeb(e(+any,+any)). modeb(p(+any)).",
	} {
		set, task, err := load(t, popper(bias), ".", dataset.Choice{})
		require.NoError(t, err)
		assert.Equal(t, want, strings.Join(strings.Fields(task.Bias.String()), " "))
		assert.Empty(t, task.Bias.Assumption)
		assert.Equal(t, 5, task.PartSize, "six variables, less the head's")
		assert.Zero(t, task.Bias.Depth)
		assert.Empty(t, set.Notices)
		assert.Equal(t, "[p(a).] [p(b).]", fmt.Sprint(set.Positives, set.Negatives))
	}
}

func TestPopperListsWhatItDoesNotApply(t *testing.T) {
	set, _, err := load(t, popper("max_body(3).\n:- clause(C), % why\n  #count{V : var(C,V), V = 1..2} != 1.\nbody_pred(r,1)."), ".", dataset.Choice{})
	require.NoError(t, err)
	assert.Equal(t, []string{
		"bias.pl:3: not applied: :- clause(C),#count{V:var(C,V),V=1..2}!=1.",
		"bias.pl:5: r/1 has a mode but no clauses, so no literal of it is true; the nearest is q/1",
	}, set.Notices)
}

func TestAleph(t *testing.T) {
	set, task, err := load(t, map[string]string{
		"d.b": `:- set(i,3), set(noise,5). :- modeh(1,p(+s)). :- modeb(*,e(+s,#t)). :- mode(1,q(+s)). :- determination(p/1,e/2).
			e(a,b). q(a). false :- hypothesis(_,Body,_), long(Body).`,
		"d.f": "p(a).", "d.n": "p(b). p(c).",
	}, "d.b", dataset.Choice{})
	require.NoError(t, err)
	assert.Equal(t, "[e(+s,#t)] 3", fmt.Sprint(task.Bias.Body, task.Bias.Depth))
	assert.Equal(t, "[e(a,b). q(a).] [p(b). p(c).]", fmt.Sprint(task.Background, set.Negatives))
	assert.Equal(t, []string{"d.b:1: directives not applied: set(noise,5)", "d.b:2: constraint on hypotheses not applied"}, set.Notices)
}

func TestSingleFiles(t *testing.T) {
	for text, depth := range map[string]string{
		":- modeh(p(+s)). :- modeb(q(+s)). :- [more]. example(p(a),1). example(p(b),-1,4). example(p(c),0.5).":                                            "3",
		"modeh(1,p(+s)). modeb(1,q(+s)). q(a). pos(p(a)). neg(p(b)). pos(p(c)).":                                                                          "2",
		"modeh(1,p(+s)). modeb(1,q(+s)). :- begin_bg. q(a). :- end_bg. :- begin_in_pos. p(a). p(c). :- end_in_pos. :- begin_in_neg. p(b). :- end_in_neg.": "2",
	} {
		set, task, err := load(t, map[string]string{"d.pl": text, "more.pl": "q(a)."}, "d.pl", dataset.Choice{})
		require.NoError(t, err)
		assert.Equal(t, "[q(a).] [p(a). p(c).] [p(b).] "+depth, fmt.Sprint(task.Background, task.Examples, set.Negatives, task.Bias.Depth), text)
		assert.Empty(t, set.Notices)
	}
}

func TestPosMayBeAnOrdinaryPredicate(t *testing.T) {
	set, _, err := load(t, map[string]string{"d.pl": "pos(1). pos(two)."}, "d.pl", dataset.Choice{})
	require.NoError(t, err)
	assert.Equal(t, "[pos(1). pos(two).]", fmt.Sprint(set.Positives))
}

func TestChoices(t *testing.T) {
	files := map[string]string{"d.pl": "pos(p(1)). pos(t(x)). pos(p(2)). pos(p(3)). pos(p(4)). neg(t(y)). neg(p(5)). edge(1,2)."}
	set, task, err := load(t, files, "d.pl", dataset.Choice{Target: syntax.Predicate{Name: "p", Arity: 1}, Examples: "3-4, 1,3", Depth: 1})
	require.NoError(t, err)
	assert.Equal(t, "[p(1). p(3). p(4).] [p(5).] [edge(+any,-any) edge(-any,+any)]", fmt.Sprint(task.Examples, set.Negatives, task.Bias.Body))

	for message, choice := range map[string]dataset.Choice{
		"from 1 to 5":           {Examples: "2-6"},
		"they are for p/1, t/1": {Target: syntax.Predicate{Name: "p", Arity: 2}},
		"the nearest is edge/2": {Ignore: []syntax.Predicate{{Name: "egde", Arity: 2}}},
	} {
		_, _, err := load(t, files, "d.pl", choice)
		assert.ErrorContains(t, err, message)
	}
}

func TestFaults(t *testing.T) {
	for message, files := range map[string]map[string]string{
		"there is no exs.pl":                    {"bk.pl": ""},
		"bias.pl:2:1: a direction is in or out": popper("direction(e,(in,up))."),
		"bias.pl:2:1: cannot read this type":    popper("type(e,(a,b)."),
		"but none for p/1":                      popper("type(e,(a,b))."),
		"exs.pl: there are no positive":         {"bk.pl": "", "exs.pl": "neg(p(a))."},
		"exs.pl:1:12: examples that a rule":     {"bk.pl": "", "exs.pl": "pos(p(a)). pos(p(X)) :- q(X)."},
		"bias.pl:1:17: e has arity 2":           popper("type(p,(a,)). type(e,(a,))."),
	} {
		_, _, err := load(t, files, ".", dataset.Choice{})
		assert.ErrorContains(t, err, message)
	}
}

func FuzzModes(f *testing.F) {
	f.Add("head_pred(p,1). body_pred(e,2). type(p,(s,)). type(e,(s,s)). direction(e,(in,out)). :- clause(C).")
	f.Add(":- modeh(1,p(+s)), set(i,2). modeb(*,e(+s,#t)). determination(p/1,e/2).")
	folder := f.TempDir()
	files := dataset.Files{Examples: filepath.Join(folder, "d.pl"), Modes: filepath.Join(folder, "modes.pl")}
	require.NoError(f, os.WriteFile(files.Examples, []byte("e(a,b). e(b,b). pos(p(a)). pos(p(b))."), 0o600))
	f.Fuzz(func(t *testing.T, text string) {
		require.NoError(t, os.WriteFile(files.Modes, []byte(text), 0o600))
		set, err := dataset.Load(t.Context(), files)
		if err != nil {
			return
		}
		task, err := set.Task(dataset.Choice{})
		require.NoError(t, err)
		if result, err := lgri.Generalize(t.Context(), task, lgri.Options{Certify: true}); err == nil {
			require.NoError(t, result.Certificate.Check(t.Context()))
		}
	})
}

func ExampleLoad() {
	ctx := context.Background()
	set, _ := dataset.Load(ctx, dataset.Files{Examples: "../../examples/clauses/gardens.pl"})
	task, _ := set.Task(dataset.Choice{})
	result, _ := lgri.Generalize(ctx, task, lgri.Options{Negatives: set.Negatives, Prune: true})
	fmt.Println(result.Pruned)
	fmt.Printf("%+v\n", *result.PrunedCoverage)
	// Output:
	// visited(A) :- bed(A,B), sunny(B), flowering(B).
	// {Positive:3 Positives:3 Negative:0 Negatives:2}
}

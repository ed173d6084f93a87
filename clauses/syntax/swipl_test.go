package syntax_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
	"github.com/thetakit/thetakit/internal/logic/clausetest"
)

// shapes prints the structure of each text as SWI-Prolog reads it, with names as character codes, so that
// neither side's printer is trusted. With it comes the text that writeq gives.
const shapes = `
shape('$VAR'(N,t)) :- !, format("v~w", [N]).
shape(T) :- T == [], !, write(nil).
shape(T) :- float(T), !, catch((X is rational(T), format("f~w", [X])), _, format("f~w", [T])).
shape(T) :- number(T), !, format("n~w", [T]).
shape(T) :- string(T), !, string_codes(T, C), format("s~w", [C]).
shape(T) :- T =.. [F|Args], atom_codes(F, C), format("a~w(", [C]), forall(member(A, Args), (shape(A), write(' '))), write(')').
name_all([], _). name_all(['$VAR'(N,t)|Vs], N) :- M is N+1, name_all(Vs, M).
show(Text) :- catch(term_string(T, Text), _, fail), \+ (sub_term(S, T), is_dict(S)), !,
	\+ \+ (term_variables(T, Vs), name_all(Vs, 0), shape(T)), nl, writeq(T), nl.
show(_) :- write('error\nerror\n').
main :- forall(text(Codes), (string_codes(Text, Codes), show(Text))).
`

func codes(text string) string {
	return strings.ReplaceAll(fmt.Sprint([]rune(text)), " ", ",")
}

func shape(t syntax.Term) string {
	variables := syntax.Variables(t)
	return syntax.Fold(t, func(sub syntax.Term, args []string) string {
		switch sub.Kind {
		case syntax.Variable:
			return fmt.Sprint("v", slices.Index(variables, sub.Name))
		case syntax.EmptyList:
			return "nil"
		case syntax.String:
			return "s" + codes(sub.Name)
		case syntax.Float:
			if exact := sub.Rat().SetFloat64(sub.Float64()); exact != nil {
				return "f" + strings.Replace(exact.RatString(), "/", "r", 1)
			}
			return "f" + sub.Name
		case syntax.Symbol:
			return "a" + codes(sub.Name) + "(" + strings.Join(append(slices.Clone(args), ""), " ") + ")"
		}
		return "n" + sub.Name
	})
}

func readBySWIProlog(t *testing.T, texts []string) (structures, written []string) {
	program := shapes
	for _, text := range texts {
		program += "text(" + codes(text) + ").\n"
	}
	lines := clausetest.SWIProlog(t, program)
	require.Len(t, lines, 2*len(texts))
	for pair := range slices.Chunk(lines, 2) {
		structures, written = append(structures, pair[0]), append(written, pair[1])
	}
	return structures, written
}

var (
	infixes  = strings.Fields(`:- --> => ; | -> *-> , := = \= == @< is =.. < >= as :< : + - /\ * / // mod rdiv << xor ** ^`)
	prefixes = strings.Fields(`:- ?- dynamic table \+ - + \ $ not #`)
	leaves   = append(strings.Fields(`a b X Y _ [] '[]' {} '{}' 'A' '' é 'É' 1 -1 0 007 1.5 -0.5 1e3 1.0e-7 1.0e22 0x1F 0'a 0''' 16'ff 1_000 2r4 -1r3
		1.0Inf -1.0Inf 1.5NaN 123456789012345678901234567890 "s" "it""s" '\n' '\x41\' '\\' '\'' ! ','  '|'`), "`ab`", "1 000", "'a b'", `'a\c  b'`)
)

func randomText(rng *rand.Rand, depth int) string {
	pick := func(options ...string) string { return options[rng.IntN(len(options))] }
	if depth == 0 {
		return pick(pick(leaves...), pick(leaves...), pick(leaves...), "a", "1", pick(infixes...), pick(prefixes...))
	}
	inner := func() string { return randomText(rng, rng.IntN(depth)) }
	switch rng.IntN(9) {
	case 0:
		return pick(prefixes...) + pick(" ", " ", "") + inner()
	case 1:
		return "(" + inner() + ")"
	case 2:
		return pick("f", "'g h'", "-", "=", "mod", "'[|]'", "'{}'") + "(" + inner() + pick("", ","+inner()) + ")"
	case 3:
		return pick("["+inner()+"]", "["+inner()+","+inner()+"]", "["+inner()+"|"+inner()+"]", " {"+inner()+"}")
	}
	return inner() + pick(" ", " ", "") + pick(infixes...) + pick(" ", " ", "") + inner()
}

func TestTextIsReadAsSWIPrologReadsIt(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	var texts []string
	for range 12_000 {
		texts = append(texts, randomText(rng, 1+rng.IntN(4)))
	}
	structures, written := readBySWIProlog(t, texts)
	agreed, refused := 0, 0
	for i, text := range texts {
		term, err := syntax.ParseTerm(text)
		switch {
		case structures[i] == "error":
		case err != nil:
			refused++
		default:
			agreed++
			assert.Equal(t, structures[i], shape(term), "%s is read as %s, and by SWI-Prolog as %s", text, term, written[i])
		}
	}
	assert.Greater(t, agreed, 5000)
	assert.Less(t, refused, agreed/20, "only odd corners may be refused")
}

func TestSWIPrologReadsWhatIsPrinted(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 0))
	names := slices.Concat(infixes, prefixes, []string{"f", "{}", "[]", "[|]", "a b", "é", "", "\x7f\n"})
	var draw func(depth int) syntax.Term
	draw = func(depth int) syntax.Term {
		if depth == 0 {
			leaf, err := syntax.ParseTerm(leaves[rng.IntN(len(leaves))])
			require.NoError(t, err)
			return leaf
		}
		term := syntax.Term{Name: names[rng.IntN(len(names))]}
		for range []int{0, 1, 2, 2, 2, 3}[rng.IntN(6)] {
			term.Args = append(term.Args, draw(rng.IntN(depth)))
		}
		return term
	}
	var terms []syntax.Term
	var texts []string
	for range 6000 {
		terms = append(terms, syntax.Compound("t", draw(4)))
		texts = append(texts, terms[len(terms)-1].String())
	}
	structures, _ := readBySWIProlog(t, texts)
	for i, term := range terms {
		assert.Equal(t, shape(term), structures[i], texts[i])
		again, err := syntax.ParseTerm(texts[i])
		require.NoError(t, err)
		assert.True(t, again.Equal(term), texts[i])
	}
}

package syntax_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/clauses/syntax"
)

func loadBeside(t *testing.T, text string) (syntax.Program, error) {
	folder := t.TempDir()
	for name, content := range map[string]string{
		"main.pl":   text,
		"open.pl":   ":- module(open, [q/1, r/1, op(700, xfx, likes)]).\nq(a). r(b).",
		"secret.pl": ":- module(secret, [q/1]).\nq(X) :- r(X). r(b).",
		"codes.pl":  ":- set_prolog_flag(double_quotes, codes).\nc(\"a\").",
		"more.pl":   "q(z).",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600))
	}
	return syntax.Load(t.Context(), filepath.Join(folder, "main.pl"))
}

func TestDirectivesThatAreUnderstood(t *testing.T) {
	for text, want := range map[string]string{
		":- use_module(open, [q/1, r/1]).\na likes b.": "q(a).\nr(b).\nlikes(a,b).\n",
		":- reexport(open).":                           "q(a).\nr(b).\n",
		":- user:consult(more).":                       "q(z).\n",
		"user:q(a). user:(p :- user:q(a)).":            "q(a).\np :- q(a).\n",
		":- [codes].\ns(\"a\").":                       "c([97]).\ns(\"a\").\n",
		":- include(codes).\ns(\"a\").":                "c([97]).\ns([97]).\n",
		"q(y).\n:- include(more).":                     "q(y).\nq(z).\n",
		":- multifile q/1.\nq(y).\n:- [more].":         "q(y).\nq(z).\n",
		":- set_prolog_flag(double_quotes, atom).\ns(\"a\").\n:- set_prolog_flag(double_quotes, chars).\ns(\"a\").": "s(a).\ns([a]).\n",
		":- if(current_predicate(use_rendering/1)).\n:- use_rendering(prolog).\n:- endif.\np.":                      "p.\n",
		":- initialization(main).\nmain :- write(hello).":                                                           "main :- write(hello).\n",
	} {
		program, err := loadBeside(t, text)
		require.NoError(t, err, text)
		assert.Equal(t, want, syntax.Format(program.Clauses), text)
	}
}

func TestDirectivesThatWouldLoseSomethingAreRefused(t *testing.T) {
	for text, cause := range map[string]string{
		":- use_module(secret).":                "has r/1, which is not imported",
		":- use_module(open, [q/1]).":           "has r/1, which is not imported",
		":- use_module(open, [q/1 as z, r/1]).": "has q/1, which is not imported",
		"q(y).\n:- [more].":                     "SWI-Prolog would forget",
		":- [more].\nq(y).":                     "SWI-Prolog would forget",
		"other:q(a).":                           "for the module other",
		":- initialization(assertz(q(a))).":     "by assertz would be lost",
		":- initialization(main, main).\nmain :- go.\ngo :- retract(a).": "by retract would be lost",
		":- maplist(assertz, [q(a)]).":                                   "by assertz would be lost",
		":- forall(member(M, [q(+t)]), modeb(1, M)).":                    "by modeb would be lost",
		":- load_files(more, [if(changed)]).":                            "by load_files would be lost",
		":- if(true).\n:- modeb(1, q(+t)).\n:- endif.":                   "depends on :- if",
		":- if(fail).\n:- [more].\n:- endif.":                            "depends on :- if",
		":- if(fail).\n:- op(200, xfy, =).\n:- endif.":                   "depends on :- if",
		":- set_prolog_flag(var_prefix, true).":                          "changes what the text means",
		":- table path(_,_,min).":                                        "would change the answers",
		"term_expansion(a, b).":                                          "would rewrite the clauses",
		":- encoding(iso_latin_1).\np(é).":                               "declares the encoding",
	} {
		_, err := loadBeside(t, text)
		assert.ErrorContains(t, err, cause, text)
	}
}

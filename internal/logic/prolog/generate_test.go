package prolog_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// grammar has the alternatives, apart by blanks, for each $name.
type grammar map[string]string

var nonterminal = regexp.MustCompile(`\$[a-z]+`)

// draw expands a text. Below the depth, a recursive name takes its first alternative, which must not be recursive.
func (g grammar) draw(rng *rand.Rand, text string, depth int) string {
	return nonterminal.ReplaceAllStringFunc(text, func(name string) string {
		options := strings.Fields(g[name[1:]])
		left := depth
		if slices.Contains(nonterminal.FindAllString(g[name[1:]], -1), name) {
			left--
		}
		if left < 0 {
			options, left = options[:1], 0
		}
		return g.draw(rng, strings.ReplaceAll(options[rng.IntN(len(options))], "·", " "), left)
	})
}

// vocabulary has terms, and a call of every supplied predicate. A middle dot stands for a blank.
var vocabulary = grammar{
	"v":          "X Y Z",
	"i":          "1 0 2 3",
	"n":          "$i $i $i -1 -7 2.5 -0.5 1.0 0.0 1r3 9223372036854775807 -9223372036854775808 100000000000000000000",
	"k":          "a b c 1 2",
	"t":          `$k $k $v $v $n "s" [] f($t) g($t,$t) $l`,
	"l":          "[$k,$k] [] [$k] [$k,$k,$k] [$k,$k,$k,$k] [$k,$v]",
	"ol":         "$v $v $l [$k|$v]",
	"ok":         "$v $v $k",
	"oi":         "$v $v $i",
	"place":      "_ $i",
	"bad":        "$i $i $i $i $i a -1 1.0",
	"ns":         "[$n,$n] [] [$i] [$i,$n,$i]",
	"set":        "[a] [] [a,b] [1,b,c] [1,2,a] [b,c]",
	"ps":         "[$k-$k,$k-$k,$k-$k] [] [$k-$k]",
	"text":       `ab '' abab 'a,b' 'Éa' "ab" "b" b 12 '12' '-3' '1.5' "0x1f" '·7' 2.5`,
	"ot":         "$v $v $text",
	"e":          "$n $n $n $n pi a [1] ($e)$op($e) ($e)$op($e) ($e)$op($e) $f($e) $f($e) $h($e,$e) ($n)$pow($small)",
	"op":         `+ - * / // ·mod· ·rem· ·div· /\ \/ ·xor· ·rdiv·`,
	"pow":        "** ^ << >>",
	"small":      "2 0 1 3 -1 -2 0.5",
	"f":          `- + abs sign integer round truncate floor ceiling float float_integer_part float_fractional_part sqrt \ msb numerator denominator rational`,
	"h":          "min max gcd copysign",
	"cmp":        `< > =< >= =:= =\=`,
	"rel":        `= \= == \== =@= \=@=`,
	"ord":        "@< @> @=< @>=",
	"g":          `$k $n "s" [] '' 'A' f($g) g($g,$g) [$g]`,
	"type":       "var nonvar atom number atomic compound callable integer float rational string is_list ground",
	"arithmetic": `X·is·$e X·is·$e X·is·$e ($e)·$cmp·($e)`,
	"term": `$t·$rel·$t $g·$ord·$g compare(X,$g,$g) $type($t) functor($t,Y,Z) functor(X,$k,$bad) arg($place,g($t,$t),$t) arg($bad,$t,X)
		$t·=..·Y X·=..·$l copy_term($t,$t) term_variables($t,$v) ?=($t,$t) subsumes_term($t,$t) unify_with_occurs_check($t,$t) dif($g,$g)
		between($bad,$bad,$oi) between(1,inf,$i) succ($oi,$oi) succ($bad,X) succ(X,$bad) plus($oi,$oi,$oi) abs($n,X) length($ol,$bad) length($l,X) length($k,X)
		sort([$g,$g,$g,$g],X) msort([$g,$g,$g,$g],X) sort($i,$ord,$ps,X) keysort($ps,X) keysort($l,X) msort($t,X) predsort(compare,[$g,$g,$g,$g],X)`,
	"list": `member($ok,$l) memberchk($ok,$ol) append($ol,$ol,$l) append($l,$ol,$v) append([$l,$l],$v) prefix($ol,$l) select($ok,$l,$ol) select($k,X,$l)
		selectchk($ok,$l,$ol) select($ok,$l,$k,$ol) selectchk($ok,$l,$k,$ol) nextto($ok,$ok,$l) delete($l,$ok,$ol) nth0($oi,$l,$ok) nth1($oi,$l,$ok) nth1($bad,$ol,$k)
		nth0($oi,$l,$ok,$ol) nth1($oi,$l,$ok,$ol) last($l,$ok) same_length($l,$ol) proper_length($ol,$oi) reverse($l,$ol) reverse(X,[$k,$k])
		permutation($l,$ol) permutation(X,[$k,$k,$k]) flatten([$t,$l],$ol) clumped($l,X) sum_list($ns,X) sumlist($l,X) max_list($ns,X) min_list($ns,X)
		max_member(X,[$g,$g,$g]) min_member(X,[$g,$g,$g]) numlist($bad,$i,X) pairs_keys_values($ps,X,Y) pairs_keys_values(X,$l,$l) pairs_keys($ps,X)
		pairs_values($ps,X) transpose_pairs($ps,X) group_pairs_by_key($ps,X) is_set($ol) list_to_set($ol,X) subset($l,$l) subtract($l,$l,$ol)
		intersection($l,$l,$ol) union($l,$l,$ol) list_to_ord_set($l,X) is_ordset($ol) ord_empty($ol) ord_seteq($set,$set) ord_memberchk($k,$set)
		ord_union([$set,$set],X) $merge($set,$set,X) ord_subset($set,$set) ord_disjoint($set,$set) ord_intersect($set,$set)
		ord_add_element($set,$k,X) ord_del_element($set,$k,X) ord_selectchk($k,$set,X)`,
	"merge": "ord_union ord_intersection ord_subtract ord_symdiff",
	"apply": `maplist($type,$l) maplist(succ,$l,X) maplist(plus,[$i,$i],[$i,$i],X) maplist(nth1,[$i],[$l],X,Y) foldl(plus,$l,0,X) foldl(select,[$k],[$l],0,X)
		include($type,$l,X) exclude($type,$l,X) partition($type,$l,X,Y) convlist(atom_length,$set,X) map_list_to_pairs(atom_length,$set,X)
		maplist([A,B]>>(B=A-Y),$l,X) maplist({Y}/[A]>>(A=Y),$l) forall(member(A,$l),$type(A)) ignore($t·=·$t) findall(A,member(A,$l),X,$ol)
		bagof(A,member(A-Y,$ps),X) setof(A,member(A-Y,$ps),X) setof(A-B,B^member(A-B,$ps),X) setof(A,B^member(A-B,$ps),X) bagof(A,member(A-Y,[1-f(_),2-f(_),3-$k]),X)
		aggregate_all($aggregate,member(A,$ns),X) lists:append(X,Y,$l) user:member(X,$l) call(lists:member,X,$l) call($n) call(X) phrase($body,$l) phrase($body,$l,X)`,
	"aggregate": "count sum(A) bag(A) set(A) max(A) min(A) max(A,w(A)) min(A,w(A))",
	"body":      `[$k] [] [$v] ($body,$body) ($body;$body) ($body->$body;$body) (\+·$body) ! {$v=$k} "a" call(select,$k)`,
	"string": `$convert($text,$v) $convert(X,[0'1,0'2]) $convert(X,[a,b]) $convert(ab,$text) $convert(X,Y) atom_length($text,$oi) string_length($text,X)
		char_code($ok,$oi) atom_number($text,X) atom_number(X,$n) number_codes(X,$digits) number_chars(X,$digits) number_codes($n,X) number_chars($n,X)
		number_string(X,$digits) string_to_atom($text,X) text_to_string($text,X) text_to_string([a,b],X) upcase_atom($text,X) downcase_atom($text,X) string_upper($text,X) string_lower($text,X)
		atom_concat($ot,$ot,$ot) string_concat($ot,$ot,$ot) sub_atom($text,X,Y,$place,Z) sub_atom($text,$place,$place,X,Y) sub_string($text,X,Y,Z,$text) sub_string($text,X,$place,$place,Y)
		atomic_list_concat([$text,$ot],X) atomic_list_concat([$text,$ot],',',$ot) atomic_list_concat(X,b,$text) split_string($sentence,$chars,$chars,X)`,
	"convert":  "atom_codes atom_chars atom_string string_codes string_chars name",
	"digits":   `"12" "·12" "-1.5" "+3" "a" "1a" "" "0'a" "1e3"`,
	"sentence": `"a,b" "·a,·b·" ",a,,b," "" "a··b" "a,·,b·,·c"`,
	"chars":    `"," "" "·" ",·"`,

	"arg":  "$v $v $v $k $k f($v) [$v|$v]",
	"leaf": `e($arg,$arg) e($v,$v) $call $call $call member($v,[$k,$k]) $v=$k $v\=$k $v==$k var($v) $v@<b $v·<·2 $v·is·$v+1 ! ! true fail`,
	"goal": `$leaf $leaf $leaf $leaf $leaf $leaf ($goal,$goal) ($goal;$goal) ($goal;$goal) ($goal->$goal;$goal) ($goal*->$goal;$goal) ($goal->$goal) ($goal*->$goal)
		(\+·($goal)) not($goal) once($goal) call($goal) (G=($goal),G) forall($goal,$goal) findall($v,$goal,$v) bagof($v,$goal,$v) ignore($goal)
		catch($goal,$ball,$goal) catch(($goal,$goal),$ball,$goal) ($goal,throw(ball($k)))`,
	"ball": "ball(_) ball($arg) error(_,_) _",
	"rule": `[$k] [$v] [] $nt $nt ($rule,$rule) ($rule,$rule) ($rule;$rule) ($rule->$rule;$rule) (\+·$rule) ! {$leaf} "a" call(select,$k)`,
}

// randomProgram draws a program without recursion whose top is p/3.
func randomProgram(rng *rand.Rand) string {
	g := grammar{}
	for name, options := range vocabulary {
		g[name] = options
	}
	var text strings.Builder
	add := func(count int, shape string) {
		for range count {
			fmt.Fprintln(&text, g.draw(rng, shape, 2))
		}
	}
	g["call"], g["nt"] = "e($arg,$arg)", "[$v]"
	add(1+rng.IntN(4), "e($k,$k).")
	add(rng.IntN(2)*rng.IntN(40), "e($t,$t).") // enough for an index
	add(1+rng.IntN(2), "s($arg) --> $rule.")
	g["nt"] = "s($arg)"
	add(1+rng.IntN(2), "t($arg) --> $rule, $rule.")
	add(rng.IntN(2), "t($arg), [$k] --> $rule.")
	g["call"] += " phrase(t($arg),[$k,$k],$v)"
	for _, head := range []string{"r($arg)", "q($arg,$arg)"} {
		add(1+rng.IntN(3), head+" :- $goal, $goal.")
		add(rng.IntN(2), head+".")
		g["call"] += " " + head
	}
	add(2, "p(X,Y,Z) :- $call, $goal.")
	return text.String()
}

package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thetakit/thetakit/prop"
)

// labelled puts the points in boxes, and reports whether those fit a page.
func labelled(q *prop.Query, points []point, paper bool) (nodes []node, fit bool) {
	// A row of 20 boxes with three short names each is as wide as a picture gets. The lines are those of all rows together.
	const rowColumns, mostLines = 300, 90
	label, longestName := func(at point) string { return q.Label(at.pattern(q)) }, 0
	for v := range q.Predicates {
		longestName = max(longestName, textWidth(q.DisplayName(v))/letterWidth)
	}
	if paper {
		names, _ := shortNames(q)
		label, longestName = func(at point) string { return paperLabel(names, at) }, 0
	}
	ranks := ranksOf(points)
	sizes := make([]int, slices.Max(ranks)+1)
	for _, rank := range ranks {
		sizes[rank]++
	}
	// Lines are short enough for a page to be read without zooming, unless a single name is longer.
	columns := min(max(rowColumns/2/slices.Max(sizes), longestName+len("{,"), rowColumns/20), pageColumns)
	widths, heights := make([]int, len(sizes)), make([]int, len(sizes))
	for i, at := range points {
		lines := wrapList(label(at), columns)
		nodes = append(nodes, node{at, ranks[i], box{lines: lines}})
		widths[ranks[i]] += linesWidth(lines) / letterWidth
		heights[ranks[i]] = max(heights[ranks[i]], len(lines))
	}
	height := 0
	for _, lines := range heights {
		height += lines
	}
	return nodes, slices.Max(widths) <= rowColumns && height <= mostLines
}

func paperLabel(names []string, at point) string {
	var holding []string
	for v, name := range names {
		if at.bits.Bit(v) == 1 {
			holding = append(holding, name)
		}
	}
	return "{" + strings.Join(holding, ", ") + "}"
}

// meanings explains the names that stand for calls.
func meanings(q *prop.Query) (lets []prop.Let) {
	for _, p := range q.Predicates {
		if p.Call != nil && p.Call.Text != p.Name {
			lets = append(lets, prop.Let{Name: p.Name, Formula: p.Call.Text})
		}
	}
	return lets
}

// shortNames names the monotone form of each predicate. They keep their own names if all are short,
// and are otherwise m1, m2, …, as in the paper.
func shortNames(q *prop.Query) (names []string, meanings []prop.Let) {
	const longest = 8 // a box lists up to six names, and a row has up to 20 boxes
	own := !slices.ContainsFunc(q.Predicates, func(p prop.Predicate) bool { return utf8.RuneCountInString(p.Name) > longest })
	for v, p := range q.Predicates {
		sign := ""
		if p.Antimonotone {
			sign = "!"
		}
		meaning := cmp.Or(p.Label, p.Name)
		if p.Call != nil {
			meaning = p.Call.Text
		}
		if !own {
			names = append(names, fmt.Sprint("m", v+1))
			meanings = append(meanings, prop.Let{Name: names[v], Formula: sign + meaning})
			continue
		}
		names = append(names, sign+p.Name)
		if meaning != p.Name {
			meanings = append(meanings, prop.Let{Name: p.Name, Formula: meaning})
		}
	}
	return names, meanings
}

// printWith writes formulas with the given names for the monotone forms of the predicates.
func printWith(q *prop.Query, names []string, formulas []prop.Formula) ([]prop.Let, []string) {
	renamed := q.Clone()
	formulas = renamed.Graph.Copy(q.Graph, func(v int) prop.Formula {
		name, negated := strings.CutPrefix(names[v], "!")
		renamed.Predicates[v].Name = name
		return renamed.Graph.Var(v).NotIf(negated != q.Predicates[v].Antimonotone)
	}, formulas...)
	return renamed.Print(formulas...)
}

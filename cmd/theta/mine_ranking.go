package main

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/big"
	"strconv"

	"github.com/thetakit/thetakit/mine"
)

type scoreFlag struct{ score *mine.Score }

func (scoreFlag) String() string { return "" }
func (scoreFlag) Type() string   { return "score" }

func (f scoreFlag) Set(text string) (err error) {
	*f.score, err = mine.ParseScore(text)
	return err
}

func (p *minePrinter) rankingHeadline() string {
	noun := "solution"
	if p.options.Closed {
		noun = "closed solution"
	}
	if len(p.Top) < p.options.Top {
		return fmt.Sprintf("all %s, by %s", amount(big.NewInt(int64(len(p.Top))), noun), p.options.By)
	}
	return fmt.Sprintf("the best %s by %s", amount(big.NewInt(int64(len(p.Top))), noun), p.options.By)
}

// ranking prints the best solutions as a table.
func (p *minePrinter) ranking() {
	scores, width := make([]string, len(p.Top)), len("score")
	for i, r := range p.Top {
		scores[i] = scoreText(p.options.By.Measure, r.Score)
		width = max(width, len(scores[i]))
	}
	indent := len(strconv.Itoa(len(p.Top))) + 2
	fmt.Fprintf(p, "\n%*s%*s  ", indent, "", width, "score")
	p.heading("")
	for i, r := range p.Top {
		p.row(fmt.Sprintf("%*d  %*s  ", indent-2, i+1, width, scores[i]), abridged(r.Pattern, p.Language), r.Frequencies)
	}
}

// scoreText has as many decimals as tell the scores of a measure apart.
func scoreText(m mine.Measure, score float64) string {
	if math.IsInf(score, 1) {
		return "infinite"
	}
	decimals := map[mine.Measure]int{mine.ChiSquare: 2, mine.Growth: 2, mine.WRAcc: 4, mine.Confidence: 3}
	return strconv.FormatFloat(score, 'f', decimals[m], 64)
}

// rankingTable writes an infinite score as inf, which pandas reads as a number.
func (p *minePrinter) rankingTable(out *csv.Writer) {
	_ = out.Write(p.patternHeader([]string{"rank", "score"}))
	for i, r := range p.Top {
		score := strconv.FormatFloat(r.Score, 'f', -1, 64)
		if math.IsInf(r.Score, 1) {
			score = "inf"
		}
		_ = out.Write(p.patternCells([]string{strconv.Itoa(i + 1), score}, r.Pattern, r.Frequencies))
	}
}

package proofs

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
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

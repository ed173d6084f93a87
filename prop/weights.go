package prop

import "math/big"

// Weights gives items their weights, which are not negative.
type Weights map[string]*big.Rat

// Weighs reports whether the kind is a threshold on the sum, the maximum or the minimum of the weights of an itemset.
func (k Kind) Weighs() bool { return SumAtMost <= k && k <= MinAtMost }

// FormatDecimal writes a number that is a finite decimal, with no more digits than it needs.
func FormatDecimal(n *big.Rat) string {
	digits, _ := n.FloatPrec()
	return n.FloatString(digits)
}

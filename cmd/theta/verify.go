package main

import (
	"bufio"
	"context"
	"fmt"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/limits"
	"github.com/thetakit/thetakit/proofs"
)

func verifyCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "verify CERTIFICATE",
		Short: "Check a certificate, without trusting the search that wrote it",
		Long: `Verify prints the claim of a certificate and checks the evidence against it.
It exits 0 if the evidence proves the claim, 1 if it does not, and 2 if the file is not a certificate.`,
		Example: `  theta dim -e 'm1 | m2 & !m3' --proof proof.json
  theta verify proof.json`,
		Args: files(1, 1),
		RunE: a.run(func(ctx context.Context, args []string) error {
			file, err := input.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			certificate, err := proofs.Read(file.Name, file)
			if err != nil {
				return err
			}
			err = certificate.Check(ctx)
			if limits.Stopped(err) {
				return err
			}
			r := verifyReport{Holds: err == nil, Kind: certificate.Kind(), Claim: certificate.Statement()}
			if err != nil {
				r.Reason = err.Error()
			}
			return a.answer(r, exitFor(r.Holds))
		}),
	}
}

type verifyReport struct {
	Holds  bool        `json:"holds"`
	Kind   proofs.Kind `json:"kind"`
	Claim  string      `json:"claim"`
	Reason string      `json:"reason,omitempty"`
}

func (r verifyReport) text(w *bufio.Writer) {
	if r.Holds {
		fmt.Fprintf(w, "verified: %s\n", r.Claim)
	} else {
		fmt.Fprintf(w, "not verified: %s\nclaim: %s\n", strings.Map(printable, r.Reason), r.Claim)
	}
}

// printable keeps a reason that quotes the certificate from commanding the terminal.
func printable(r rune) rune {
	if r != '\n' && unicode.IsControl(r) {
		return unicode.ReplacementChar
	}
	return r
}

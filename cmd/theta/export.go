package main

import (
	"bufio"
	"errors"

	"github.com/spf13/cobra"
)

func exportCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export cnf|tptp",
		Short: "Write a question as DIMACS or TPTP, for any solver or prover",
		Example: `  theta export cnf q.query --theta 2 | cadical
  theta export tptp --bk background.pl hypothesis.pl goal.pl | eprover --auto`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return usageError(cmd, errors.New("name a format: cnf or tptp"))
		},
	}
	cmd.AddCommand(exportCNFCommand(a), exportTPTPCommand(a))
	return cmd
}

func addExportFlag(cmd *cobra.Command, path *string) {
	cmd.Flags().StringVarP(path, "output", "o", "-", "write to this `file`")
}

// export writes an exported question to a file, and prints it if there is none or that fails.
// With --json, the answer has the text, or the name of its file.
func (a *app) export(path string, text []byte) error {
	saved := path != "-" && a.save(path, text)
	if saved {
		return a.answer(exportReport{File: path}, exitYes)
	}
	return a.answer(exportReport{Text: string(text)}, exitYes)
}

type exportReport struct {
	Text string `json:"text,omitempty"`
	File string `json:"file,omitempty"`
}

func (r exportReport) text(w *bufio.Writer) { w.WriteString(r.Text) }

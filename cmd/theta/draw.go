package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thetakit/thetakit/draw"
	"github.com/thetakit/thetakit/internal/jobs"
)

func drawCommand(a *app) *cobra.Command {
	var flags searchFlags
	var output, format string
	var options draw.Options
	cmd := &cobra.Command{
		Use:   "draw QUERY -o FILE.svg|FILE.dot",
		Short: "Draw the patterns of a query, with its components and a longest chain",
		Long: fmt.Sprintf(`Draw writes the Hasse diagram of a query's admissible patterns, with the most general at the top. It colours
the components, and traces a longest alternating chain. Up to 4 predicates it dashes the other patterns.
For more than %d patterns, or labels that would not fit a page, it draws the chain through the components.`, draw.MaxPatterns),
		Example: `  theta draw -e 'm1 | m2 & !m3' -o query.svg
  theta draw q.query --structural --format dot -o - | dot -Tpdf > query.pdf`,
	}
	cmd.RunE = a.run(func(ctx context.Context, args []string) error {
		render, err := renderer(output, format)
		if err != nil {
			return usageError(cmd, err)
		}
		q, err := a.readQuery(&flags.queryInput, args)
		if err != nil {
			return err
		}
		if options.Inadmissible && len(q.Predicates) > draw.MaxPredicates {
			a.notice("note: --inadmissible has no effect on more than %d predicates", draw.MaxPredicates)
		}
		options.Search = flags.options()
		picture, err := draw.Draw(ctx, q, options)
		if err != nil {
			return err
		}
		if output == "-" && !a.json {
			return a.writeFile(output, render(picture))
		}
		r := drawReport{Picture: picture}
		saved := a.save(output, render(picture))
		if saved {
			r.file = output
		}
		return a.answer(r, exitYes)
	})
	flags.addScope(cmd, 1)
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `file` to write; - is standard output")
	cmd.Flags().StringVar(&format, "format", "", "`svg|dot`, if the file's extension does not say (default svg for -)")
	cmd.Flags().BoolVar(&options.Inadmissible, "inadmissible", false, fmt.Sprintf("also draw the patterns that are not admissible, for up to %d predicates", draw.MaxPredicates))
	cmd.Flags().BoolVar(&options.Paper, "paper", false, "label patterns as the paper does, with short names for the monotone forms of the predicates")
	return cmd
}

func renderer(output, format string) (func(*draw.Picture) []byte, error) {
	switch {
	case output == "":
		return nil, errors.New("name the file to write with -o")
	case format == "" && output == "-":
		format = "svg"
	case format == "":
		format = strings.TrimPrefix(filepath.Ext(output), ".")
	}
	switch strings.ToLower(format) {
	case "svg":
		return (*draw.Picture).SVG, nil
	case "dot", "gv":
		return (*draw.Picture).DOT, nil
	}
	return nil, errors.New("the formats are svg and dot; end the file's name in one, or give --format")
}

type drawReport struct {
	*draw.Picture
	// file is empty if it could not be written.
	file string
}

// MarshalJSON puts the name of the file before what the picture says of itself.
func (r drawReport) MarshalJSON() ([]byte, error) {
	picture, err := r.Picture.MarshalJSON()
	if err != nil || r.file == "" {
		return picture, err
	}
	file, err := jobs.Marshal(r.file)
	return fmt.Appendf(nil, `{"file":%s,%s`, file, picture[len("{"):]), err
}

func (r drawReport) text(w *bufio.Writer) {
	if r.file == "" {
		fmt.Fprintf(w, "dimension %d; the picture was not written\n", r.Upper)
		return
	}
	content := "all patterns"
	switch {
	case !r.IsLattice() && r.Upper == 0:
		content = "no component to draw"
	case !r.IsLattice():
		content = "the layers and a chain through them"
	case r.LeavesOut():
		content = "the admissible patterns"
	}
	fmt.Fprintf(w, "wrote %s: dimension %d, with %s\n", r.file, r.Upper, content)
}

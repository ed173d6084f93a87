package mine

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/thetakit/thetakit/internal/jobs"
	"github.com/thetakit/thetakit/prop"
	"github.com/thetakit/thetakit/source"
)

// Advice is tried on the file before it is given, so that following it does not lead to another error.

// remedy is a change of options that a message may advise.
type remedy struct {
	option string // as jobs.Option writes it
	gloss  string // what follows the option in the message
	apply  func(*ReadOptions)
}

// doubt is a fault that one more option settles, whichever layout was meant.
type doubt struct {
	error
	remedy remedy
}

func (r *reader) asFormat(format Format, gloss string) remedy {
	value := format.String()
	if r.inCompany {
		value = r.name + "=" + value
	}
	return remedy{jobs.Option("ReadOptions.Format", value), gloss, func(o *ReadOptions) { o.Format = format }}
}

func withDelimiter(delimiter rune) remedy {
	name := map[rune]string{',': "comma", ';': "semicolon", '\t': "tab"}[delimiter]
	return remedy{jobs.Option("ReadOptions.Delimiter", name), "", func(o *ReadOptions) { o.Delimiter = delimiter }}
}

func withColumns(gloss string, picks ...string) remedy {
	return remedy{listOption("ReadOptions.Columns", picks), gloss, func(o *ReadOptions) { o.Columns = picks }}
}

func excluding(gloss string, picks ...string) remedy {
	return remedy{listOption("ReadOptions.Exclude", picks), gloss, func(o *ReadOptions) { o.Exclude = append(picks, o.Exclude...) }}
}

func withMissing(gloss string, values ...string) remedy {
	return remedy{listOption("ReadOptions.Missing", values), gloss, func(o *ReadOptions) { o.Missing = append(values, o.Missing...) }}
}

// listOption writes the values as a row of CSV.
func listOption(field string, values []string) string {
	return jobs.Option(field, strings.Join(spellAll(values, func(value string) string {
		if !strings.ContainsAny(value, ",\"\n") {
			return value
		}
		return `"` + strings.ReplaceAll(value, `"`, `""`) + `"`
	}), ","))
}

// pick returns what advice calls a column: its name, or its number if the name would not single it out.
func (s *sheet) pick(column int) string {
	name := s.names[column]
	for other, otherName := range s.names {
		if name == "" || strings.ContainsAny(name, "]=") || other != column && otherName == name {
			return strconv.Itoa(column + 1)
		}
	}
	return name
}

// try returns the options that make the file readable with a remedy: its own, and those that settle any doubts that follow.
func (r *reader) try(first remedy) (options string, works bool) {
	const mostDoubts = 8 // each costs a reading of the file
	changed := r.given
	for next, doubts := first, 0; doubts <= mostDoubts; doubts++ {
		next.apply(&changed)
		options = strings.TrimSpace(options + " " + next.option)
		trial := newReader(r.ctx, r.name, r.file, changed)
		trial.advises = false
		err := trial.scan()
		d, isDoubt := errors.AsType[doubt](err)
		if !isDoubt {
			return options, err == nil && len(trial.strays) <= len(r.strays)
		}
		next = d.remedy
	}
	return "", false
}

// advice returns the end of a message that offers those of the remedies that work, or nothing if none does.
func (r *reader) advice(remedies ...remedy) string {
	if !r.advises {
		return ""
	}
	var offers []string
	for _, candidate := range remedies {
		if options, works := r.try(candidate); works {
			offers = append(offers, strings.TrimSpace(options+" "+candidate.gloss))
		}
	}
	if len(offers) == 0 {
		return ""
	}
	return "; give " + strings.Join(offers, ", or ")
}

// advise adds to a fault the remedies that work.
func (r *reader) advise(fault error, remedies ...remedy) error {
	advice := r.advice(remedies...)
	placed, isPlaced := errors.AsType[*source.Error](fault)
	if isPlaced { // its text ends with the line that it points at
		placed.Cause += advice
		return placed
	}
	return fmt.Errorf("%w%s", fault, advice)
}

// doubt is advise for a fault that a trial may get past with the first remedy.
func (r *reader) doubt(fault error, remedies ...remedy) error {
	return doubt{r.advise(fault, remedies...), remedies[0]}
}

// Unwrap keeps the place of the fault within reach.
func (d doubt) Unwrap() error { return d.error }

// layouts returns a remedy for each layout of CSV.
func (r *reader) layouts() []remedy {
	return []remedy{
		r.asFormat(Basket, "(a transaction a row)"),
		r.asFormat(Table, "(a header; items are column=value)"),
		r.asFormat(Long, "(a header, then id and item)"),
		r.asFormat(OneHot, "(a header, then 0, 1 or counts)"),
	}
}

// languageAdvice says how the files of the data sets that are not in a language can be read in it.
func languageAdvice(language prop.Language, data []*DataSet) string {
	var options, instead []string
	for _, d := range data {
		if d.Source == "" || (d.language == prop.Strings) == (language == prop.Strings) {
			continue
		}
		if d.words {
			instead = append(instead, "[ReadOptions.Words]")
		}
		switch {
		case d.origin == textColumn:
			options, instead = append(options, "[ReadOptions.Format = table]"), append(instead, "[ReadOptions.Text]")
		case d.origin == cellsOfCSV:
			options = append(options, "[ReadOptions.Text = COLUMN]")
		case d.language == prop.Strings:
			options = append(options, jobs.Option("ReadOptions.Format", d.Name+"=dat"))
		default:
			options = append(options, jobs.Option("ReadOptions.Format", d.Name+"=txt"))
		}
	}
	if len(options) == 0 {
		return ""
	}
	advice := fmt.Sprintf("; to read %s, give %s", language, strings.Join(sortedSet(options), " "))
	if len(instead) > 0 {
		advice += " in place of " + strings.Join(sortedSet(instead), " and ")
	}
	return advice
}

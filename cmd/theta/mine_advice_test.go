package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/kballard/go-shellquote"
	"github.com/stretchr/testify/require"
)

func adviceFiles() map[string]string {
	var measured, single strings.Builder
	measured.WriteString("id;my weight;x;y\n")
	single.WriteString("code\n")
	for i := range 60 {
		fmt.Fprintf(&measured, "%d;%s;note %d;%c\n", i, map[bool]string{true: "n/a, ask", false: fmt.Sprintf("1.%03d", 7*i)}[i == 9], i, "ab"[i%2])
		fmt.Fprintf(&single, "%d\n", 100+i)
	}
	return map[string]string{
		"measured.csv": measured.String(), "single.csv": single.String(),
		"table.csv": "x,y,z\na,b,c\nd,e,f\n", "pairs.csv": "t1,a\nt1,b\n", "swapped.csv": "item,order\na,1\n",
		"ragged.csv": "a,b\nc\n", "ragged-mixed.csv": "a;b\nc,d;e;f\n", "mixed.csv": "a,b\nc;d\n", "commas.tsv": "a,b\nc,d\n",
		"index.csv": ",x,y\n0,a,b\n1,a,c\n", "twice.csv": "z,z,,x,y\na,b,c,d,e\n", "table.xyz": "x,y\na,b\n", "table.txt": "x,y,z,k\na,b,c,d\n",
		"slips.csv": "a,b,c\n1,?,0\n0,1,x\n1,1,1\n1,1,1\n", "ids.csv": "n,m,a\n5012,1,1\n1007,0,0\n", "commas.dat": "a,b;c\n",
		"plain.dat": "a b\n", "other.dat": "a c\n", "lines.txt": "ab\n", "records.txt": ">x\nAC\n", "lines.fa": "ACGT\n",
	}
}

// offer matches a run of flags with their values.
var offer = regexp.MustCompile(`--[a-z-]+ ('[^']*'|[^ \n]*[^ \n,;])( --[a-z-]+ ('[^']*'|[^ \n]*[^ \n,;]))*`)

// TestAdviceLeadsToNoError adds each piece of advice, as it is printed, to the command that got it.
func TestAdviceLeadsToNoError(t *testing.T) {
	folder := t.TempDir()
	for name, text := range adviceFiles() {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	run := func(line string) (string, error) {
		args, err := shellquote.Split("mine " + line)
		require.NoError(t, err)
		cmd := exec.CommandContext(t.Context(), "theta", args...)
		cmd.Dir = folder
		out, err := cmd.CombinedOutput()
		return string(out), err
	}
	placeholders := strings.NewReplacer("ID,ITEM", "x,y", "COLUMN", "x", "FILE", "plain.dat", "length N", "length 2")
	const short = "-e 'length_at_most(p, 1)' --data "
	for _, line := range []string{
		short + "table.csv", short + "pairs.csv", short + "index.csv", short + "twice.csv", short + "table.xyz", short + "measured.csv",
		short + "ragged.csv", short + "ragged-mixed.csv", short + "ragged.csv --format table", short + "ragged.csv --split-by a",
		short + "mixed.csv --format basket", short + "commas.tsv --format basket", short + "commas.dat", short + "records.txt", short + "lines.fa",
		short + "table.csv --format long", short + "pairs.csv --format long", short + "swapped.csv --format long",
		short + "index.csv --format table", short + "twice.csv --format table", short + "slips.csv --format onehot", short + "ids.csv --format onehot",
		short + "table.txt --split-by k", short + "table.csv --words", short + "plain.dat --words",
		short + "measured.csv --split-by y", short + "single.csv --format table", short + "swapped.csv --bins 2 --data E=single.csv",
		short + "A=commas.dat --data B=table.csv --format table", short + "A=plain.dat --data B=lines.txt", short + "A=lines.txt --data B=table.csv --format long --columns x,y",
		`-e 'is_more_specific(p, "a")' --data table.csv --split-by z --bins 3`, `-e 'is_more_specific(p, "a")' --data A=plain.dat --data B=other.dat`,
		"-e 'is_more_specific(p, {a})' --data lines.txt", "-e 'minimum_frequency(p, 1, E)' --data plain.dat",
		"-e true --data lines.txt --list", "-e true --data lines.txt --closed", "-e true --data plain.dat --top 1 --by frequency:E",
	} {
		out, _ := run(line)
		offers := slices.Compact(offer.FindAllString(out, -1))
		offers = slices.DeleteFunc(offers, func(advice string) bool { return strings.HasPrefix(advice, "--words needs") })
		require.NotEmpty(t, offers, "%s\n%s", line, out)
		for _, advice := range offers {
			followed, err := run(line + " " + placeholders.Replace(advice))
			require.NoError(t, err, "%s\n%s\nwith %s:\n%s", line, out, advice, followed)
		}
	}
}

package input_test

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/thetakit/thetakit/internal/input"
	"github.com/thetakit/thetakit/source"
)

func TestDecodeGivesTheSameTextHoweverItWasSaved(t *testing.T) {
	for _, saved := range []string{
		"é\nb", "é\r\nb", "é\rb", "\xef\xbb\xbfé\nb", "\xff\xfe\xe9\x00\r\x00\n\x00b\x00", "\xfe\xff\x00\xe9\x00\n\x00b",
	} {
		f, err := input.Decode("f", []byte(saved))
		require.NoError(t, err)
		assert.Equal(t, "é\nb", f.Text)
	}
}

func TestOtherEncodingsAreRefusedWithTheirPlace(t *testing.T) {
	for _, saved := range []string{"a\ncr\xe8me", "a\ncr\x00"} {
		_, err := input.Decode("f", []byte(saved))
		assert.ErrorContains(t, err, "f:2:3: this is not UTF-8")
	}
}

func TestAnOversizedFileIsRefusedUnread(t *testing.T) {
	path := filepath.Join(t.TempDir(), "big")
	require.NoError(t, os.WriteFile(path, nil, 0o600))
	require.NoError(t, os.Truncate(path, input.MaxBytes+1))
	_, err := input.Read(path)
	assert.ErrorContains(t, err, "limit")
}

func compress(t *testing.T, text string) []byte {
	t.Helper()
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return out.Bytes()
}

func TestCompressedFilesAreReadWholeOrRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.txt.GZ")
	whole := append(compress(t, "\ufeffa\r\n"), compress(t, "b\n")...) // as bgzip and cat make them
	require.NoError(t, os.WriteFile(path, whole, 0o600))
	f, err := input.Read(path)
	require.NoError(t, err)
	assert.Equal(t, "a\nb\n", f.Text)

	for _, broken := range [][]byte{whole[:len(whole)-3], []byte("plain text, misnamed"), nil} {
		require.NoError(t, os.WriteFile(path, broken, 0o600))
		_, err = input.Read(path)
		assert.ErrorContains(t, err, "d.txt.GZ: cannot decompress")
	}
}

func TestNormalGivesOneSpelling(t *testing.T) {
	assert.Equal(t, "cr\u00e8me\tX\u00b2", input.Normal("\ufeffcre\u0300me\tX\u00b2"))
	for r := range rune(1 << 16) {
		if unicode.Is(unicode.Zs, r) {
			assert.Equal(t, "a b", input.Normal("a"+string(r)+"b"))
		}
	}
}

func TestExtLooksPastCompression(t *testing.T) {
	for path, want := range map[string]string{"a.CSV": ".csv", "a.b.Fa.GZ": ".fa", "a.gz": "", "-": ""} {
		assert.Equal(t, want, input.Ext(path), path)
	}
}

func TestCaretStandsUnderTheFault(t *testing.T) {
	f := source.New("f", "x\n長さ\t? y")
	assert.Equal(t, "f:2:4: bad\n  長さ ? y\n       ^", f.Errorf(strings.Index(f.Text, "?"), "bad").Error())
	long := source.New("f", strings.Repeat("a", 5000))
	assert.Less(t, len(long.Errorf(2500, "bad").Error()), 250)
}

func TestNearest(t *testing.T) {
	nearest, distance := input.Nearest("Mlk", []string{"bread", "milk"})
	assert.Equal(t, "milk", nearest)
	assert.Equal(t, 1, distance)
	nearest, _ = input.Nearest("Milk", []string{"oil", "whole milk"})
	assert.Equal(t, "whole milk", nearest)
}

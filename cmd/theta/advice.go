package main

import (
	"strings"
	"unicode"

	"github.com/kballard/go-shellquote"

	"github.com/thetakit/thetakit/internal/jobs"
)

// flagNames has the flags that are not named after their fields, as --max-length is after MaxLength.
var flagNames = map[string]string{
	"Options.Certify":   "--proof",
	"Options.Negatives": "--neg",
	"Files.Negatives":   "--neg",
	"Files.Background":  "--bk",
	"Task.Bias":         "--modes",
	"Task.Clausal":      "--language",
}

// withFlags rewrites the options that a message of the library advises as flags, ready to be typed.
func withFlags(message string) string {
	return jobs.Reword(message, func(field, value string) string {
		flag, listed := flagNames[field]
		if !listed {
			flag = flagFor(field[strings.IndexByte(field, '.')+1:])
		}
		if field == "Task.Clausal" {
			value = map[string]string{"true": "clausal", "false": "definite"}[value]
		}
		if value == "" {
			return flag
		}
		return flag + " " + shellquote.Join(value)
	})
}

func flagFor(field string) string {
	flag := "-"
	for _, r := range field {
		if unicode.IsUpper(r) {
			flag += "-"
		}
		flag += string(unicode.ToLower(r))
	}
	return flag
}

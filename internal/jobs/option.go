package jobs

import (
	"regexp"
	"strings"
)

// A message of the library may advise an option. It names it as Go does, in a form that the command can find and turn
// into its flag, so the library knows nothing of flags and the advice is written once.

// A fixed piece of advice may be written out in that form: [ReadOptions.Format = basket].

// Option writes the advice to set a field, such as Options.MaxLength, to a value, which may be empty.
func Option(field, value string) string {
	return "[" + strings.TrimSuffix(field+" = "+value, " = ") + "]"
}

var optionInText = regexp.MustCompile(`\[((?:Options|ReadOptions|Task|Choice|Files|Mine)\.[A-Z]\w*)(?: = ([^\]]*))?\]`)

// Reword replaces each piece of advice in a message with what say makes of its field and value.
func Reword(message string, say func(field, value string) string) string {
	return optionInText.ReplaceAllStringFunc(message, func(advice string) string {
		parts := optionInText.FindStringSubmatch(advice)
		return say(parts[1], parts[2])
	})
}

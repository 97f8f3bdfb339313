package lang

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
)

// QuoteText returns s as a literal: in single quotes, unless it holds
// characters that only an escape can show.
func QuoteText(s string) string {
	if words.Printable(s) == s {
		return "'" + strings.ReplaceAll(s, "'", "''") + "'"
	}
	return doubleQuoted(s)
}

func doubleQuoted(s string) string {
	return `"` + words.Printable(strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(s)) + `"`
}

// QuoteName returns a field's name as a condition writes it: bare if it can be.
func QuoteName(name string) string {
	if words.IsName(name) && !words.IsReserved(name) {
		return name
	}
	return backticked(name)
}

func backticked(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

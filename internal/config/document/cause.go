package document

import (
	"regexp"
	"strings"
)

// commonCauses explain the syntax errors that people often make and that the YAML parser words obscurely.
var commonCauses = []struct {
	line  *regexp.Regexp
	cause string
}{
	{regexp.MustCompile(`^ *\t`), "a line is indented with a tab, where YAML takes only spaces"},
	{regexp.MustCompile(`(^|:|-)\x{a0}`), "a line has a no-break space (U+00A0) where a plain one belongs"},
	{regexp.MustCompile("^```"), "it is inside a Markdown code fence"},
	{regexp.MustCompile(`^\s*/[/*]`), "a line starts with //, but JSON has no comments, and YAML's start with #"},
}

// YAMLCause adds to the parser's reason for failing at a line any common cause that it finds there or just above.
func YAMLCause(file string, line int, reason string) string {
	lines := strings.SplitN(file, "\n", line+1)
	end := min(line, len(lines))
	for _, text := range lines[max(0, end-3):end] {
		for _, common := range commonCauses {
			if common.line.MatchString(text) {
				return reason + "; " + common.cause
			}
		}
	}
	return reason
}

// jsonCause returns why JSON fails at an offset, in plainer words than reason if it can.
func jsonCause(file string, offset int, reason string) string {
	before, rest := strings.TrimSpace(file[:offset]), file[offset:]
	if strings.HasSuffix(before, ",") && (strings.HasPrefix(rest, "}") || strings.HasPrefix(rest, "]")) {
		return "JSON has no comma after the last item"
	}
	return reason
}

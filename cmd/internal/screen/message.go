package screen

import (
	"cmp"
	"strings"

	"github.com/rowsift/rowsift/internal/files/rowerr"
)

// flags has the command's flag for each option that package rows names.
var flags = map[string]string{
	rowerr.DecimalOption.Field:    "--decimal",
	rowerr.DelimiterOption.Field:  "--delimiter",
	rowerr.EncodingOption.Field:   "--encoding",
	rowerr.FooterOption.Field:     "--footer",
	rowerr.HeaderRowsOption.Field: "--header-rows",
	rowerr.QuoteOption.Field:      "--quote",
	rowerr.RaggedOption.Field:     "--ragged",
	rowerr.RawCellsOption.Field:   "--raw-cells",
	rowerr.FormatOption.Field:     "--format",
	rowerr.MaxRowOption.Field:     "--max-row-size",
	rowerr.NoHeaderOption.Field:   "--no-header",
	rowerr.PatternOption.Field:    "--pattern",
	rowerr.SheetOption.Field:      "--sheet",
	rowerr.RowsOption.Field:       "--rows",
	rowerr.SelectOption.Field:     "--select",
	rowerr.SkipOption.Field:       "--skip",
	rowerr.ToOption.Field:         "--to",
}

// Message returns the text of an error, with flags in place of the Go options that it names.
func Message(err error) string {
	return rowerr.Spell(err, func(option rowerr.Option) string {
		flag := cmp.Or(flags[option.Field], option.Field)
		if option.Field == rowerr.RowsOption.Field && option.Value != "" { // A shell would expand its [*].
			return flag + " " + ShellWord(option.Value)
		}
		return strings.TrimSuffix(flag+" "+option.Value, " ")
	})
}

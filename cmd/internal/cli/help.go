package cli

import (
	"fmt"

	"github.com/alecthomas/kong"
)

// newParser returns the parser of the flags and arguments that a struct declares.
func newParser(grammar any, options ...kong.Option) (*kong.Kong, error) {
	return kong.New(grammar, append(options, kong.PostBuild(addLongHelp))...)
}

// addLongHelp gives each flag or argument with an about tag its text from longHelp.
// Kong's variables could do that too, but it expands all of them again for each flag, which slows every start.
func addLongHelp(parser *kong.Kong) error {
	return kong.Visit(parser.Model, func(node kong.Visitable, next kong.Next) error {
		if value, ok := node.(*kong.Value); ok && value.Tag.Has("about") {
			key := value.Tag.Get("about")
			if value.Help = longHelp[key]; value.Help == "" {
				return fmt.Errorf("there is no help text named %s", key)
			}
		}
		return next(nil)
	})
}

// longHelp holds the help texts that are too long for a struct tag, which cannot span lines.
var longHelp = map[string]string{
	"param":      "The value of $NAME. NAME=@FILE is a list, one value a line. Repeats.",
	"tz":         "The zone of date(), hour() and times that name none, such as Europe/Oslo, -05:00 or Local (UTC).",
	"on-invalid": "Whether a value that cannot be read is an error (the default) or null.",

	"explain.condition": "The condition to explain. With --rules, leave it out for all the rules.",
	"explain.line":      "Explain the row on line N of the file, with the values that each part saw.",

	"filter.condition": "Reads like a SQL WHERE clause: \"year = 1999 and origin in ('RSW', 'DFW')\".",
	"filter.files":     "Files to read, plain, gzip or zstd; none, or -, is standard input.",
	"condition-file":   "Read the condition from FILE.",
	"filter.form":      "Take the condition from a filter form, in YAML or JSON.",
	"filter.schema":    "Check the condition against a JSON Schema or a data file first.",
	"require":          "Exit with status 1 unless that many rows are selected.",
	"filter.select":    "Write only these columns, paths or expressions, such as a,b.c,total=price*qty.",

	"column": "A column, such as 'sku=items[*].sku:text'; name and type are optional. " +
		"Repeats. Without any, every leaf is a column.",
	"input-prefix": "Goes before their names (input_).",
	"array-prefix": "With a number, tells arrays of the same name apart (f).",
	"case":         "The letter case of names: lower, upper or keep (the default).",
	"cast": "What a value that is not of its column's type does: fail (the default), " +
		"null, or null-times for null in date and timestamp columns only.",
	"inner": "Omit rows whose array is empty, null or missing. Otherwise they are kept, with nulls.",

	"form.to":       "Print a form, in YAML (the default with -e) or JSON.",
	"form.platform": "With -e, write values for Matillion on snowflake, redshift, synapse, bigquery or delta.",

	"format": "csv, tsv, jsonl, json, parquet, xlsx, logfmt, combined, " +
		"prefixed or fields. Otherwise by extension, else by content.",
	"pattern": "Read lines that fit a regular expression. Its named groups are the columns.",
	"quote": "How a quote is written in a cell: doubled (the default), " +
		"after a backslash, or with no quoting at all.",
	"ragged":     "Rows may differ in length: missing cells are null, and extra ones are c4, c5, … by their places.",
	"footer":     "Leave out the last N rows of each file. 0 keeps a last row labelled Total.",
	"null":       "A cell that means null, in place of NA and its kin. Repeats.",
	"first-year": "The first of the hundred years that two-digit years lie in, such as 1930.",

	"output": "Write to FILE. An existing one is replaced only on success.",

	"sql.dialect":     "spark, snowflake, redshift, bigquery, synapse, postgres, mysql, duckdb or sqlite.",
	"sql.column":      "The column, or table.column, of a field. Repeats; then no other field is allowed.",
	"sql.column-type": "The type of a field's column, such as jsonb. Repeats.",
	"sql.column-tz":   "The zone whose clock the timestamp columns without one hold (that of --tz; on mysql, UTC).",
	"sql.form":        "Take the condition from a filter form.",
	"sql.schema":      "What the columns hold: a JSON Schema, or a data file to infer one from.",
}

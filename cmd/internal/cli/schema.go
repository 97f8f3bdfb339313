package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config/project"
	"github.com/rowsift/rowsift/rows"
	"github.com/rowsift/rowsift/schema"
)

var schemaSubcommand = subcommand{
	name:    "schema",
	summary: "Write the JSON Schema of the rows in CSV and JSON files.",
	examples: `
rowsift schema events.jsonl -o events.schema.json
rowsift schema --rows features earthquakes.geojson
rowsift lint --schema events.schema.json alerts.yaml`,
	new: func() command { return new(schemaCommand) },
}

type schemaCommand struct {
	Files  []string `arg:"" optional:"" name:"file" help:"Files to read, each to its end. With none, standard input."`
	Output string   `short:"o" placeholder:"FILE" help:"Write to FILE, which appears whole or not at all."`

	inputFlags  `group:"Reading:"`
	badRowFlags `group:"Bad rows:"`
}

func (c *schemaCommand) run(ctx context.Context, con *console) error {
	in, err := c.input(con, c.Files)
	if err != nil {
		return err
	}
	out := &outputs{con: con, input: in}
	defer out.discard()
	dst, err := out.open(ctx, c.Output)
	if err != nil {
		return err
	}
	bad, err := c.open(ctx, out)
	if err != nil {
		return err
	}
	bar := newProgressBar(con)
	survey, err := surveyRows(ctx, in, rows.Job{OnBadRow: bad.handler(), Progress: bar.show})
	bar.clear()
	if err != nil {
		return withWaysOut(err)
	}
	if _, err := dst.Write(survey.JSON()); err != nil {
		return err
	}
	bad.report(con)
	return out.commit()
}

// maxSchemaBytes is beyond the largest published schemas. A longer file is data.
const maxSchemaBytes = 16 << 20

// schemaName is that of a file that is never data.
var schemaName = words.Regexp(`(?i)(schema\.json|\.jsonc|\.ya?ml)$`)

// foreignSchemaName is that of a schema in another language, which must not be taken for rows.
var foreignSchemaName = words.Regexp(
	`(?i)\.(proto|avsc|avdl|thrift|fbs|capnp|graphqls?|gql|xsd|cue|prisma|sql|go|ts|py|java|rs|toml)$`)

// loadSchema reads the file of a --schema flag: a JSON Schema, or data to infer one
// from. Data is read as the flags say, which may be nil. No name gives a nil schema.
func loadSchema(ctx context.Context, con *console, name string, reading *inputFlags) (*schema.Schema, error) {
	if name == "" {
		return nil, nil
	}
	if foreignSchemaName().MatchString(name) {
		return nil, fmt.Errorf("cannot use %s as a schema: give a JSON Schema, or a file of rows\n"+
			"  hint: a Go program can write one for a struct with schema.For, "+
			"and for a message with protorow.Schema", name)
	}
	file, err := os.Open(name)
	if err != nil && strings.Contains(name, "#") {
		return schema.Load(name)
	} else if err != nil {
		return nil, fmt.Errorf("cannot read the schema %s: %w", name, errors.Unwrap(err))
	}
	defer file.Close()
	head, err := io.ReadAll(io.LimitReader(file, maxSchemaBytes))
	if err != nil {
		return nil, fmt.Errorf("cannot read the schema %s: %w", name, errors.Unwrap(err))
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), head)
	if schemaName().MatchString(name) || rows.FormatOf(name) != rows.JSONLines && project.IsSchema(string(text)) {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			return schema.Load(name)
		}
		s, err := schema.Parse(text)
		if err != nil {
			return nil, fmt.Errorf("%s:%w", name, err)
		}
		return s, nil
	}
	source := rows.Source{Name: name}
	if !isRegular(statSource(source)) {
		source.Reader = io.MultiReader(bytes.NewReader(head), file) // a pipe cannot be opened again
	}
	return inferSchema(ctx, con, source, reading)
}

func inferSchema(ctx context.Context, con *console, source rows.Source, reading *inputFlags) (*schema.Schema, error) {
	if reading == nil {
		reading = new(inputFlags)
	}
	in, err := reading.input(con, []string{source.Name})
	if err != nil {
		return nil, err
	}
	// The flags were given for the rows to filter, which may be in another format.
	switch format := rows.FormatOf(source.Name); {
	case format.IsJSON():
		in = rows.Input{RowsPath: in.RowsPath, Encoding: in.Encoding, MaxRowBytes: in.MaxRowBytes}
	case format != rows.Auto && !slices.Contains([]rows.Format{rows.CSV, rows.TSV}, in.Format):
		in.Format, in.RowsPath = rows.Auto, ""
	}
	in.Sources = []rows.Source{source}
	survey, err := surveyRows(ctx, in, rows.Job{})
	if err != nil {
		// Not wrapped: flags for bad rows do not reach a schema's file.
		return nil, fmt.Errorf("%s\n  %s was read as rows to infer a schema from; "+
			"a JSON Schema is one valid object with \"properties\"", err.Error(), source.Name)
	}
	return survey.Schema()
}

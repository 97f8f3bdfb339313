// Package rowerr makes the errors and warnings of package rows. Each has a code,
// and names the options that would settle the matter. A program sees those as Go
// fields, such as Input.Delimiter, and the command spells them as its flags.
package rowerr

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
)

// A Code is the kind of an error. docs/files.md lists them.
type Code string

// The codes.
const (
	File        Code = "file"
	Compression Code = "compression"
	Encoding    Code = "encoding"
	Format      Code = "format"
	Delimiter   Code = "delimiter"
	Header      Code = "header"
	Columns     Code = "columns"
	Quote       Code = "quote"
	Ragged      Code = "ragged"
	Footer      Code = "footer"
	DecimalMark Code = "decimal-mark"
	JSON        Code = "json"
	Log         Code = "log"
	Pattern     Code = "pattern"
	Workbook    Code = "workbook"
	Sheet       Code = "sheet"
	Parquet     Code = "parquet"
	RowsPath    Code = "rows-path"
	RowSize     Code = "row-size"
	Select      Code = "select"
	Output      Code = "output"
	Formula     Code = "formula"
	AbsentField Code = "absent-field"
)

// An Option is a field of rows.Input or rows.FilterOptions, with the value to give it, if any.
type Option struct{ Field, Value string }

// The options that messages name.
var (
	DecimalOption    = Option{Field: "Input.Notation.Decimal"}
	DelimiterOption  = Option{Field: "Input.Delimiter"}
	EncodingOption   = Option{Field: "Input.Encoding"}
	FooterOption     = Option{Field: "Input.Footer"}
	HeaderRowsOption = Option{Field: "Input.HeaderRows"}
	QuoteOption      = Option{Field: "Input.Quote"}
	RaggedOption     = Option{Field: "Input.Ragged"}
	RawCellsOption   = Option{Field: "WriteOptions.RawCells"}
	FormatOption     = Option{Field: "Input.Format"}
	MaxRowOption     = Option{Field: "Input.MaxRowBytes"}
	NoHeaderOption   = Option{Field: "Input.NoHeader"}
	RowsOption       = Option{Field: "Input.RowsPath"}
	PatternOption    = Option{Field: "Input.Pattern"}
	SheetOption      = Option{Field: "Input.Sheet"}
	SkipOption       = Option{Field: "Input.Skip"}
	SelectOption     = Option{Field: "FilterOptions.Select"}
	ToOption         = Option{Field: "WriteOptions.Format"}
)

// With returns the option set to a value.
func (o Option) With(value any) Option { return Option{o.Field, fmt.Sprint(value)} }

func (o Option) String() string {
	if o.Value == "" {
		return o.Field
	}
	return o.Field + "=" + o.Value
}

// An Error is a message whose options are yet to be spelled.
type Error struct {
	code   Code
	format string
	args   []any
}

// New returns an error as fmt.Errorf would. Options and other errors among the
// arguments take the verb %v. The arguments must not share a row's bytes.
func New(code Code, format string, args ...any) *Error { return &Error{code, format, args} }

// Phrase returns a part of a message, to be an argument of New.
func Phrase(format string, args ...any) *Error { return New("", format, args...) }

func (e *Error) Error() string { return e.spell(Option.String) }

// Code returns the kind of the error.
func (e *Error) Code() string { return string(e.code) }

// Options lists the fields that the message names.
func (e *Error) Options() (fields []string) {
	e.spell(func(o Option) string {
		if !slices.Contains(fields, o.Field) {
			fields = append(fields, o.Field)
		}
		return ""
	})
	return fields
}

// Unwrap returns the errors among the arguments.
func (e *Error) Unwrap() (causes []error) {
	for _, arg := range e.args {
		if cause, ok := arg.(error); ok {
			causes = append(causes, cause)
		}
	}
	return causes
}

func (e *Error) spell(name func(Option) string) string {
	args := slices.Clone(e.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Option:
			args[i] = name(arg)
		case error:
			args[i] = Spell(arg, name)
		}
	}
	return fmt.Sprintf(e.format, args...)
}

// Spell returns the text of any error, with the options that it names spelled by name.
func Spell(err error, name func(Option) string) string {
	if inner, ok := errors.AsType[*Error](err); ok {
		return strings.Replace(err.Error(), inner.Error(), inner.spell(name), 1)
	}
	return err.Error()
}

// OnFile words an error for the name that the user knows the file by, as in
// "cannot read a.csv: permission denied". It keeps the code that err has.
func OnFile(verb, name string, err error) error {
	code := File
	switch cause := err.(type) { //nolint:errorlint // only the outermost error repeats the name
	case nil:
		return nil
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	case *Error:
		code = cause.code
	}
	return New(code, "cannot %s %s: %v", verb, name, err)
}

// At puts a file's name and a line in front of an error.
func At(name string, line int, err error) error { return fmt.Errorf("%s:%d: %w", name, line, err) }

// NotUTF8 adds the way out to the reason why a text is not UTF-8.
func NotUTF8(reason string) error {
	return New(Encoding, "%s\n  hint: name the file's encoding, as in %v (Western Europe and the Americas); "+
		"others are windows-1250 (Central Europe), windows-1251 (Cyrillic), shift_jis, gb18030, big5 and euc-kr",
		reason, EncodingOption.With("windows-1252"))
}

// Quoted returns the start of a text from a file, in quotes.
func Quoted(text string) string { return "'" + words.Excerpt(text) + "'" }

package schema

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/survey"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

const (
	// maxKeys is above the widest tables. An object with more has data for keys, and is left open.
	maxKeys = 2000
	// maxSurveyDepth is far beyond real rows, and keeps the schema itself within JSON's depth limit.
	maxSurveyDepth = 100
)

// A Survey infers a schema from the rows it is shown. Its zero value is ready.
//
// It is not safe for concurrent use. To share the work, give each worker a Survey of its
// own, and add to a common one only the rows for which the worker's reports something new.
type Survey struct {
	rows    survey.Survey[shape]
	columns bool
}

// started returns the survey of the rows, with its settings.
func (s *Survey) started() *survey.Survey[shape] {
	s.rows.Note, s.rows.MaxDepth, s.rows.MaxFields = noteJSON, maxSurveyDepth, maxKeys
	if s.columns {
		s.rows.MaxFields = 0
	}
	return &s.rows
}

// A shape is what the values in one place have meant. A cell, unlike JSON, does not show its kind.
type shape struct {
	kinds    lang.Kind
	null     bool
	fraction bool
	// notDates says that some number is no date, as 20060426 is.
	notDates bool
	format   format
}

// AddJSON takes a JSON object, and reports whether it showed anything new.
func (s *Survey) AddJSON(row []byte) (changed bool, err error) {
	span, err := rawjson.Validate(mem.String(row), rawjson.DefaultDepth)
	if err != nil {
		return false, err
	}
	if span[0] != '{' {
		return false, &rawjson.SyntaxError{Cause: rawjson.NotObject, Reason: "a row must be a JSON object"}
	}
	return s.started().Add(&s.rows.Root, span), nil
}

// AddRecord takes the cells of a CSV record under their header, and reports whether they showed
// anything new. Notations, if given, say how each column writes its numbers and dates.
// With no cells it takes just the header.
func (s *Survey) AddRecord(header, cells []string, notations ...lang.Notation) (changed bool) {
	s.columns = true
	for i, name := range header {
		var notation lang.Notation
		if i < len(notations) {
			notation = notations[i]
		}
		column := &s.started().Field(&s.rows.Root, name, i).Notes
		if i < len(cells) && column.addCell(value.Cell(cells[i], notation)) {
			changed = true
		}
	}
	return changed
}

func (s *shape) addCell(cell value.Value) (changed bool) {
	switch {
	case cell.IsNull():
		return setFlag(&s.null)
	case s.kinds.Has(lang.Text) && s.format == plain:
		return false
	}
	text := strings.TrimSpace(cell.Text())
	if number, reading := cell.Read(lang.Number, nil); reading == value.Readable && !isPadded(text) {
		return s.addNumber(!number.IsInteger(), text)
	}
	if strings.EqualFold(text, "true") || strings.EqualFold(text, "false") {
		return s.addKind(lang.Boolean)
	}
	return s.addText(cell)
}

// isPadded reports whether a number has a leading zero, as codes do.
func isPadded(number string) bool { return len(number) > 1 && number[0] == '0' && number[1]-'0' <= 9 }

func setFlag(flag *bool) (changed bool) {
	changed, *flag = !*flag, true
	return changed
}

func (s *shape) addKind(kind lang.Kind) (changed bool) {
	changed = !s.kinds.Has(kind)
	s.kinds |= kind
	return changed
}

func (s *shape) addNumber(fraction bool, spelling string) bool {
	changed := s.addKind(lang.Number)
	if !s.notDates {
		if _, reading := value.Text(spelling).Read(lang.Time, nil); reading != value.Readable {
			s.notDates, changed = true, true
		}
	}
	return fraction && setFlag(&s.fraction) || changed
}

func (s *shape) addText(text value.Value) bool {
	before, found := s.format, plain
	switch read, reading := text.Read(lang.Time, nil); {
	case reading == value.Missing && strings.Contains(text.Text(), "0000-00-00"):
		return setFlag(&s.null) // among dates it reads as null
	case reading != value.Readable, value.MayBeCode(text.Text()), strings.Trim(text.Text(), "0123456789 ") == "":
		// 10.12.45 and "20060426" read as dates, but are as likely a version and a number.
		// Plain text can be compared as any of those.
	case read.IsDay():
		found = date
	default:
		found = dateTime
	}
	if s.addKind(lang.Text) {
		s.format = found
		return true
	}
	s.format = before.or(found)
	return s.format != before
}

func noteJSON(place *survey.Place[shape], json string) (changed bool) {
	s := &place.Notes
	switch json[0] {
	case 't', 'f':
		return s.addKind(lang.Boolean)
	case '"':
		return (!s.kinds.Has(lang.Text) || s.format != plain) && s.addText(value.Text(rawjson.Text(json)))
	case '[':
		return s.addKind(lang.List)
	case '{':
		return s.addKind(lang.Object)
	}
	return s.addNumber(!s.fraction && strings.ContainsAny(json, ".eE"), json)
}

// JSON returns the JSON Schema of what has been seen.
func (s *Survey) JSON() []byte {
	row := s.rows.Root
	row.Notes.kinds = lang.Object
	root := describePlace(row, s.columns)
	if s.columns {
		root = root.with(extension, object{}.with("columns", literal("true")))
	}
	return writeFile(root)
}

// Schema returns what [Parse] makes of [Survey.JSON], marked as complete.
func (s *Survey) Schema() (*Schema, error) {
	schema, err := Parse(s.JSON())
	if err == nil {
		schema.Complete = true
	}
	return schema, err
}

// describePlace returns a place's schema. If its fields are columns, a mix of kinds in one is just text.
func describePlace(place survey.Place[shape], columns bool) object {
	s := place.Notes
	if s.kinds == lang.Null {
		return object{} // null so far says nothing of what may come
	}
	spelled := s.format
	if s.kinds == lang.Number && !s.notDates {
		spelled = date
	}
	o := typed(s.kinds, spelled, !s.fraction, s.null || place.HasNull)
	if place.Element != nil && place.Element.Kinds != lang.Null {
		o = o.with("items", describePlace(*place.Element, false))
	}
	if place.Partial || len(place.Fields) == 0 {
		return o
	}
	var properties object
	for _, field := range place.Fields {
		field := *field
		if kinds := field.Notes.kinds; columns && kinds.Only(lang.Scalar) && len(kinds.Each()) > 1 {
			field.Notes = shape{kinds: lang.Text, null: field.Notes.null}
		}
		properties = properties.with(field.Name(), describePlace(field, false))
	}
	return o.with("properties", properties)
}

package rowsift_test

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
)

// tester gives a filter's answer for one row, held in one way.
type tester func(*rowsift.Filter) (rowsift.Truth, error)

// A testCase is one line of a file in testdata, with the row above it.
type testCase struct {
	place, want, condition string
	testers                map[string]tester
	// header is nil unless the row is one of CSV.
	header []string
}

func allCases(t *testing.T) iter.Seq[testCase] {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no case files")
	}
	return func(yield func(testCase) bool) {
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			var c testCase
			for i, line := range strings.Split(string(text), "\n") {
				word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
				c.place, c.want, c.condition = fmt.Sprintf("%s:%d", file, i+1), word, strings.TrimSpace(rest)
				switch {
				case word == "row":
					c.testers, c.header = jsonTesters(t, c.condition), nil
				case word == "csv":
					c.testers, c.header = csvTesters(t, c.condition)
				case word != "" && word[0] != '#' && !yield(c):
					return
				}
			}
		}
	}
}

func TestCases(t *testing.T) {
	for c := range allCases(t) {
		runCase(t, c.place, c.want, c.condition, c.testers, c.header)
	}
}

func runCase(t *testing.T, place, want, condition string, testers map[string]tester, header []string) {
	var options []rowsift.Option
	f, err := rowsift.Compile(condition)
	mistake, _ := errors.AsType[*rowsift.Error](err)
	if mistake != nil && header != nil && mistake.Diagnostics[0].Code == lang.CodeHyphen { // Only the header can tell.
		options = append(options, rowsift.WithSchema(lang.HeaderOf(header)))
		f, err = rowsift.Compile(condition, options...)
	}
	if err != nil {
		if want != "error" {
			t.Errorf("%s: want %s, got %v", place, want, err)
		}
		return
	}
	reprinted, err := rowsift.Compile(f.String(), options...)
	if err != nil {
		t.Fatalf("%s: the canonical text does not compile: %v", place, err)
	}
	for kind, test := range testers {
		for _, filter := range []*rowsift.Filter{f, reprinted} {
			truth, err := test(filter)
			got := truth.String()
			if mistake, ok := errors.AsType[*rowsift.Error](err); ok {
				got = "error"
				if kind == "typed struct" && onlyForeseen(mistake) {
					continue
				}
			}
			if kind == "own row" && err != nil && strings.Contains(err.Error(), "only by name") {
				continue // A Row that does not list its fields cannot be searched by *.
			}
			if got != want || (truth == rowsift.Invalid) != (err != nil) {
				t.Errorf("%s: as %s: want %s, got %s (%v): %s", place, kind, want, got, err, condition)
			}
		}
	}
}

// onlyForeseen reports whether the mistakes are those that known types bring to light.
func onlyForeseen(mistake *rowsift.Error) bool {
	foreseen := []lang.Code{lang.CodeIncomparable, lang.CodeWrongKind, lang.CodeUnknownField, lang.CodeNotCondition}
	return !slices.ContainsFunc(
		mistake.Diagnostics,
		func(d rowsift.Diagnostic) bool { return !slices.Contains(foreseen, d.Code) },
	)
}

type ownRow map[string]any

func (r ownRow) Field(name string) (any, bool) {
	v, ok := r[name]
	return v, ok
}

func jsonTesters(t *testing.T, text string) map[string]tester {
	var decoded map[string]any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err := decoder.Decode(&decoded); err != nil {
		t.Fatal(err)
	}
	var raw map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &raw); err != nil {
		t.Fatal(err)
	}
	native := withNativeNumbers(decoded).(map[string]any)
	testers := map[string]tester{
		"JSON": func(f *rowsift.Filter) (rowsift.Truth, error) { return f.TestJSON([]byte(text)) },
	}
	testers["explained"] = func(f *rowsift.Filter) (rowsift.Truth, error) {
		why, err := f.Explain(decoded)
		if err != nil {
			return rowsift.Invalid, err
		}
		for _, part := range why.All() {
			if why.Truth == rowsift.Invalid && part.Err != nil {
				return why.Truth, part.Err
			}
		}
		return why.Truth, nil
	}
	testers["in a set"] = func(f *rowsift.Filter) (rowsift.Truth, error) {
		truth, err := f.TestJSON([]byte(text))
		names, _ := rowsift.NewSet(map[string]*rowsift.Filter{"rule": f}).MatchJSON(nil, []byte(text))
		if (len(names) == 1) != (truth == rowsift.True) {
			return truth, fmt.Errorf("the set gives %v", names)
		}
		return truth, err
	}
	for kind, row := range map[string]any{
		"decoded map": decoded, "native map": native, "map of raw messages": raw, "own row": ownRow(native),
		"typed struct": structOf(native),
	} {
		testers[kind] = func(f *rowsift.Filter) (rowsift.Truth, error) { return f.Test(row) }
	}
	return testers
}

func withNativeNumbers(x any) any {
	switch v := x.(type) {
	case json.Number:
		if n, err := v.Int64(); err == nil {
			return n
		} else if f, _ := v.Float64(); strings.ContainsAny(string(v), ".eE") {
			return f
		}
	case []any:
		v = slices.Clone(v)
		for i := range v {
			v[i] = withNativeNumbers(v[i])
		}
		return v
	case map[string]any:
		v = maps.Clone(v)
		for key := range v {
			v[key] = withNativeNumbers(v[key])
		}
		return v
	}
	return x
}

// structOf returns a pointer to a struct whose fields have the types of the map's values.
func structOf(row map[string]any) any {
	keys := slices.Sorted(maps.Keys(row))
	fields := make([]reflect.StructField, len(keys))
	for i, key := range keys {
		fields[i] = reflect.StructField{
			Name: fmt.Sprint("F", i),
			Type: reflect.TypeFor[any](),
			Tag:  reflect.StructTag(fmt.Sprintf("json:%q", key)),
		}
		if row[key] != nil {
			fields[i].Type = reflect.TypeOf(row[key])
		}
	}
	value := reflect.New(reflect.StructOf(fields))
	for i, key := range keys {
		if row[key] != nil {
			value.Elem().Field(i).Set(reflect.ValueOf(row[key]))
		}
	}
	return value.Interface()
}

func csvTesters(t *testing.T, text string) (map[string]tester, []string) {
	header, record, _ := strings.Cut(text, " |")
	lines, err := csv.NewReader(strings.NewReader(header + "\n" + strings.TrimSpace(record))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return map[string]tester{"CSV": func(f *rowsift.Filter) (rowsift.Truth, error) {
		bound, err := f.BindCSV(lines[0])
		if err != nil {
			return rowsift.Invalid, err
		}
		return bound.Test(lines[1])
	}}, lines[0]
}

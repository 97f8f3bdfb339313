package repl

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/rowsift/rowsift/assist"
	"github.com/rowsift/rowsift/cmd/internal/scan"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/schema"
	"github.com/rowsift/rowsift/sqlgen"
)

// completion is what may take the place of the text from start to the cursor.
type completion struct {
	start      int
	candidates []candidate
	// sampled says that the candidates come from the rows.
	sampled bool
}

type candidate struct {
	text string
	// then is added once the candidate is the only one: a space, a dot or a bracket.
	then string
	note string
}

// complete finds the completions of the text before the cursor.
func (s *Session) complete(before string) completion {
	found := s.completeInput(before)
	// A name with control codes in it must not reach the terminal.
	found.candidates = slices.DeleteFunc(found.candidates, func(c candidate) bool {
		return c.text != words.Printable(c.text)
	})
	return found
}

func (s *Session) completeInput(before string) completion {
	name, _, isCommand := cutCommand(before)
	if !isCommand {
		return s.completeSource(before)
	}
	colon := strings.IndexByte(before, ':')
	gap := strings.IndexFunc(before[colon:], unicode.IsSpace)
	if gap < 0 {
		var all []candidate
		for _, c := range commands() {
			if c.doc != "" {
				all = append(all, candidate{":" + c.name, " ", c.doc})
			}
		}
		return completion{start: colon, candidates: starting(all, before[colon:])}
	}
	argument := strings.TrimLeftFunc(before[colon+gap:], unicode.IsSpace)
	var found completion
	switch c, err := findCommand(name); {
	case err != nil:
	case c.takes == takesSource:
		found = s.completeSource(argument)
	case c.takes == takesFile:
		found = completeFile(argument)
	case c.takes == takesDialect:
		found.candidates = starting(plainCandidates(sqlgen.Names()), argument)
	case c.takes == takesTopic:
		found.candidates = starting(plainCandidates(helpTopics()), argument)
	}
	found.start += len(before) - len(argument)
	return found
}

func plainCandidates(texts []string) (all []candidate) {
	for _, text := range texts {
		if c := (candidate{text: text}); !slices.Contains(all, c) {
			all = append(all, c)
		}
	}
	return all
}

// starting keeps the candidates that start with typed, whatever its case.
func starting(all []candidate, typed string) []candidate {
	return slices.DeleteFunc(all, func(c candidate) bool {
		return !strings.HasPrefix(strings.ToLower(c.text), strings.ToLower(typed))
	})
}

func completeFile(typed string) completion {
	folder, start := filepath.Split(typed)
	entries, _ := os.ReadDir(expandHome(folder) + ".")
	found := completion{start: len(folder)}
	for _, entry := range entries {
		c := candidate{text: entry.Name()}
		if entry.IsDir() {
			c.then = "/"
		}
		if strings.HasPrefix(c.text, start) && (start != "" || c.text[0] != '.') {
			found.candidates = append(found.candidates, c)
		}
	}
	return found
}

func (s *Session) completeSource(before string) completion {
	all := s.assist(before)
	found := completion{start: all.Span.Start}
	for _, item := range all.Items {
		next := candidate{item.Text, item.Then, item.Doc}
		if item.Kind == assist.FieldItem || item.Kind == assist.VariableItem {
			next.note = item.Detail
		}
		found.candidates = append(found.candidates, next)
		found.sampled = found.sampled || item.Kind == assist.FieldItem || item.Kind == assist.ValueItem
	}
	return found
}

// assist completes the end of a source, from the sampled rows and the parameters.
func (s *Session) assist(source string) assist.Completions {
	known := &schema.Schema{Row: s.sampleType, Params: map[string]*lang.Type{}}
	for name, v := range s.env().Params {
		known.Params[name] = &lang.Type{Kinds: v.Kind(), Doc: words.Excerpt(s.formatValue(v))}
	}
	return assist.Complete(source, len(source), known)
}

// typeOf returns a sampled field as a type, whose enum is its common values.
func typeOf(f *scan.Field) *lang.Type {
	t := lang.TypeOf(kindsOf(f))
	for _, common := range f.Commonest() {
		switch {
		case common.Cut:
		case common.Kind == lang.Boolean:
			t.Enum = append(t.Enum, lang.ValueOf(common.Text == "true"))
		case literal(f, common) == common.Text:
			t.Enum = append(t.Enum, lang.ValueOf(json.Number(common.Text)))
		default:
			t.Enum = append(t.Enum, lang.ValueOf(common.Text))
		}
	}
	for _, child := range f.Children() {
		if step := child.Path[len(child.Path)-1]; step.Expands() {
			t.Element = typeOf(child)
		} else {
			t.Fields = append(t.Fields, lang.Field{Name: step.Name, Type: typeOf(child)})
		}
	}
	return t
}

// commonStart is what all the candidates start with.
func commonStart(all []candidate) string {
	common := []rune(all[0].text)
	for _, c := range all[1:] {
		other, n := []rune(c.text), 0
		for n < min(len(common), len(other)) && common[n] == other[n] {
			n++
		}
		common = common[:n]
	}
	return string(common)
}

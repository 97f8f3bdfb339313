package lsp

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/rowsift/rowsift/internal/config/project"
	"github.com/rowsift/rowsift/lint"
	"github.com/rowsift/rowsift/schema"
)

const goFile = "package p\n\nimport \"github.com/rowsift/rowsift\"\n\nvar f = rowsift.MustCompile(%s)\n"

func summary(diagnostics []diagnostic) string {
	var all []string
	for _, d := range diagnostics {
		all = append(all, fmt.Sprintf("%d:%d-%d:%d %s", d.Range.Start.Line, d.Range.Start.Character, d.Range.End.Line,
			d.Range.End.Character, d.Code))
	}
	return strings.Join(all, ", ")
}

func TestDiagnostics(t *testing.T) {
	e := start(t)
	for _, c := range [][3]string{
		{"a.rowsift", "totl > 5 and customer.", "0:0-0:4 unknown-field, 0:21-0:22 unfinished"},
		{"a.rowsift", "-- 😀\r\nnote = '😀😀' and totl > 5\r\n", "1:18-1:22 unknown-field"},
		{"a.rowsift", "total > 5 and\rtotl > 5", "1:0-1:4 unknown-field"},
		{"rules.yaml", "a: 1\r\nfilter: >\r\n  note = '😀' and\r\n  note = '😀' or totl\r\n", "3:17-3:21 unknown-field"},
		{"rules.json", `{"😀": 1, "filter": "note = '\ud83d\ude00' and totl > 5"}`, "0:47-0:51 unknown-field"},
		{"rules.toml", "[a]\r\nwhere = \"note like 'é*'\"\r\n", "1:19-1:23 wrong-wildcard"},
		{
			"rules.yaml", "filter:\n  conditions:\n    - {field: totl, operator: equals, value: 1}\n",
			"2:14-2:18 unknown-field",
		},
		{"rules.yaml", "filter: \"total >\n", "1:0-1:0 bad-file"},
		{"a.go", fmt.Sprintf(goFile, `"note = \"😀\" or totl > 1"`), "4:46-4:50 unknown-field"},
		{"a.go", "package p\n\nfunc (", ""},
		{"workflow.yaml", "condition: always()\n", ""},
		{"old/a.rowsift", "totl >", ""},
		{"notes.txt", "totl >", ""},
	} {
		if got := summary(e.open(c[0], c[1])); got != c[2] {
			t.Errorf("%s %q:\ngot  %s\nwant %s", c[0], c[1], got, c[2])
		}
	}
}

func TestChanges(t *testing.T) {
	e := start(t)
	e.open("rules.yaml", "a: 😀\r\nfilter: note = '😀' and total > 5\r\n")
	for _, c := range []struct {
		at         textRange
		text, want string
	}{
		{textRange{position{1, 27}, position{1, 28}}, "", "1:24-1:28 unknown-field"},
		{textRange{position{0, 99}, position{0, 99}}, "\r\nb: 2", "2:24-2:28 unknown-field"}, // past the end of a line
		{textRange{position{2, 16}, position{2, 18}}, "x", "2:23-2:27 unknown-field"},
		{textRange{position{2, 23}, position{99, 0}}, "total = 1", ""},
	} {
		if got := summary(e.change("rules.yaml", c.at, c.text)); got != c.want {
			t.Errorf("after %q: got %s, want %s", c.text, got, c.want)
		}
	}
	e.notify("textDocument/didChange",
		object{"textDocument": object{"uri": e.uri("rules.yaml")}, "contentChanges": []object{{"text": "filter: x"}}})
	if got := summary(e.diagnostics()); got != "0:8-0:9 unknown-field" {
		t.Errorf("after a change of the whole text: %s", got)
	}
	e.notify("textDocument/didClose", object{"textDocument": object{"uri": e.uri("rules.yaml")}})
	if got := e.diagnostics(); got == nil || len(got) > 0 {
		t.Errorf("closing leaves %v", got)
	}
}

func TestCompletion(t *testing.T) {
	e := start(t)
	const form = "filter:\n  conditions:\n    - "
	for _, c := range [][4]string{
		{"a.rowsift", "note = '😀' and\r\n'😀' = customer.¦\r\n", "name", "note = '😀' and\r\n'😀' = customer.name\r\n"},
		{"a.rowsift", "any(items, i -> i.¦) and to", "sku", "any(items, i -> i.sku) and to"},
		{"a.rowsift", "low¦", "lower", "lower("},
		{"rules.yaml", "filter: to¦tl > 5 # why\n", "total", "filter: total > 5 # why\n"},
		{"rules.yaml", "filter: total ¦\nb: 1\n", "between", "filter: total between\nb: 1\n"},
		{"rules.yaml", "filter: ¦\n", "total", "filter: total\n"},
		{"rules.yaml", "filter: ship¦\n", "`Ship Mode`", "filter: \"`Ship Mode`\"\n"},
		{"rules.yaml", "filter: status = ¦\n", "'new'", "filter: status = 'new'\n"},
		{"rules.yaml", "filter: status = ¦\n", "'paid: late'", "filter: \"status = 'paid: late'\"\n"},
		{"rules.yaml", "filter: status = '¦'\n", "'new'", "filter: status = 'new'\n"},
		{"rules.yaml", "filter: 'status = ¦'\n", "'won''t'", "filter: 'status = ''won''''t'''\n"},
		{
			"rules.yaml", "filter: |\r\n  note = '😀' and\r\n  items.¦\r\n", "[*].sku",
			"filter: |\r\n  note = '😀' and\r\n  items[*].sku\r\n",
		},
		{"rules.yaml", "filter: \"customer.¦\nb: 1\n", "name", "filter: \"customer.name\nb: 1\n"},
		{"rules.json", `{"filter": "note = \"😀\" or tot¦"}`, "total", `{"filter": "note = \"😀\" or total"}`},
		{"rules.toml", "filter = \"total > 1 and ¦\n", "note", "filter = \"total > 1 and note\n"},
		{
			"a.go", fmt.Sprintf(goFile, `"total > 1 and " + "sta¦"`), "status",
			fmt.Sprintf(goFile, `"total > 1 and " + "status"`),
		},
		{"rules.yaml", form + "field: customer.¦\n", "name", form + "field: customer.name\n"},
		{
			"rules.yaml", form + "{field: note, operator: st¦}\n", "starts with",
			form + "{field: note, operator: starts with}\n",
		},
		{"rules.yaml", form + "{field: total, operator: st¦}\n", "", ""},
		{
			"rules.yaml", form + "field: status\n      value: ¦\n", "paid: late",
			form + "field: status\n      value: \"paid: late\"\n",
		},
		{"rules.yaml", "name: tot¦\nfilter: total > 1\n", "", ""},
	} {
		content, cursor := e.openAtBar(c[0], c[1])
		var list completionList
		e.ask("completion", c[0], cursor, &list)
		i := slices.IndexFunc(list.Items, func(item completionItem) bool { return item.Label == c[2] })
		switch {
		case c[2] == "" && len(list.Items) == 0:
		case i < 0:
			t.Errorf("%q: want %q among %+v", c[1], c[2], list.Items)
		case applied(content, list.Items[i].TextEdit) != c[3]:
			t.Errorf("%q:\ngot  %q\nwant %q", c[1], applied(content, list.Items[i].TextEdit), c[3])
		}
	}
}

func TestHoverAndSignature(t *testing.T) {
	e := start(t)
	content, cursor := e.openAtBar("rules.yaml", "a: 1\r\nfilter: note = '😀' or round(to¦tal")
	var h hover
	e.ask("hover", "rules.yaml", cursor, &h)
	marked := applied(content, textEdit{h.Range, "X"})
	if h.Contents.Value != "total: number\n\nThe sum, with tax." || !strings.HasSuffix(marked, "round(X") {
		t.Errorf("got %q at %q", h.Contents.Value, marked)
	}
	var help signatureHelp
	e.ask("signatureHelp", "rules.yaml", cursor, &help)
	if len(help.Signatures) != 1 || !strings.HasPrefix(help.Signatures[0].Label, "round(") {
		t.Errorf("got %+v", help)
	}
}

func TestCodeActions(t *testing.T) {
	e := start(t)
	content, cursor := e.openAtBar("rules.json",
		"{\r\n\"filter\": \"note = '😀' and to¦tl > 1\",\r\n\"where\": \"note != null\"}")
	var actions []codeAction
	e.ask("codeAction", "rules.json", cursor, &actions)
	var got []string
	for _, action := range actions {
		got = append(got, action.Kind, action.Title, applied(content, action.Edit.Changes[e.uri("rules.json")]...))
	}
	want := []string{
		quickFix, "Change to total", strings.Replace(content, "totl", "total", 1),
		fixAll, "Apply all of rowsift's certain fixes", strings.Replace(content, "!= null", "is not null", 1),
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestFormatting(t *testing.T) {
	e := start(t)
	for _, c := range [][3]string{
		{"a.rowsift", "note=='😀'&&total>1\r\n", "note = '😀' and total > 1\r\n"},
		{
			"rules.yaml", "😀:  {filter: \"total>1\"} # as is\r\nwhere: total >\r\ncondition: note==''\r\n",
			"😀:  {filter: \"total > 1\"} # as is\r\nwhere: total >\r\ncondition: note = ''\r\n",
		},
		{"rules.yaml", "filter: total>1\n[", "filter: total>1\n["},
	} {
		e.open(c[0], c[1])
		var edits []textEdit
		e.ask("formatting", c[0], position{}, &edits)
		if got := applied(c[1], edits...); got != c[2] {
			t.Errorf("got  %q\nwant %q", got, c[2])
		}
	}
}

// The editor says nothing of these changes, so the server must notice them.
func TestChangedFilesRecheck(t *testing.T) {
	e := start(t)
	got := summary(e.open("rules.yaml", "filter: customer.tier = 1\nwhen: x >\n"))
	if got != "0:17-0:21 unknown-field" {
		t.Fatal(got)
	}
	for _, c := range [][3]string{
		{"customer.yaml", "type: object\nproperties: {tier: {type: number}}\n", ""},
		{"customer.yaml", "{", "0:0-0:0 "},
		{"customer.yaml", "type: object\nproperties: {rank: {}}\n", "0:17-0:21 unknown-field"},
		{".rowsift.yaml", "files: [{paths: rules.yaml, keys: when}]\n", "1:8-1:9 unfinished"},
		{".rowsift.yaml", "rules: []\n", "0:0-0:0 "},
	} {
		e.write("new", c[1])
		if err := os.Rename(filepath.Join(e.folder, "new"), filepath.Join(e.folder, c[0])); err != nil {
			t.Fatal(err)
		}
		if got := summary(e.diagnostics()); got != c[2] {
			t.Errorf("with %s as %q: got %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestFilesThatNoEntryListsAreServed(t *testing.T) {
	e := start(t)
	e.write(".rowsift.yaml", "files: [{paths: rules.yaml}]\n")
	for name, content := range map[string]string{"a.rowsift": "a = null", "a.go": fmt.Sprintf(goFile, "`a = null`")} {
		if got := summary(e.open(name, content)); !strings.HasSuffix(got, "null-comparison") {
			t.Errorf("%s: %q", name, got)
		}
	}
}

// The editor's folder has a # in its name too.
func TestASchemaThatComesLaterIsFound(t *testing.T) {
	e := start(t)
	e.write(".rowsift.yaml", "files: [{paths: rules.yaml, schema: 'later.yaml#/row'}]\n")
	if got := summary(e.open("rules.yaml", "filter: totl > 1\n")); got != "0:0-0:0 " {
		t.Fatal(got)
	}
	e.write("new", "row: {properties: {total: {}}}\n")
	if err := os.Rename(filepath.Join(e.folder, "new"), filepath.Join(e.folder, "later.yaml")); err != nil {
		t.Fatal(err)
	}
	if got := summary(e.diagnostics()); got != "0:8-0:12 unknown-field" {
		t.Error(got)
	}
}

func TestDefinitions(t *testing.T) {
	e := start(t)
	e.write(".rowsift.yaml", "files: [{paths: rules.yaml, definitions: shared, schema: order.schema.yaml}]\n")
	content, cursor := e.openAtBar("rules.yaml", "shared:\n  large: totl > 100\nfilter: $la¦rge and note = 'a'\n")
	if got := summary(e.open("rules.yaml", content)); got != "1:9-1:13 unknown-field" {
		t.Errorf("diagnostics: %s", got)
	}
	var shown hover
	if e.ask("hover", "rules.yaml", cursor, &shown); shown.Contents.Value != "$large\n\ntotl > 100" {
		t.Errorf("hover: %q", shown.Contents.Value)
	}
	var target location
	e.ask("definition", "rules.yaml", cursor, &target)
	if want := (location{e.uri("rules.yaml"), textRange{position{1, 2}, position{1, 19}}}); target != want {
		t.Errorf("definition: %v", target)
	}
	var list completionList
	if e.ask("completion", "rules.yaml", cursor, &list); len(list.Items) != 1 || list.Items[0].Label != "$large" {
		t.Errorf("completion: %v", list.Items)
	}
}

func TestLifecycle(t *testing.T) {
	e := connect(t)
	fails := func(method string, params object, code int64) {
		t.Helper()
		err := e.conn.Call(t.Context(), method, params, nil)
		if refused, ok := errors.AsType[*jsonrpc2.Error](err); !ok || refused.Code != code {
			t.Errorf("%s: got %v, want code %d", method, err, code)
		}
	}
	fails("textDocument/hover", object{}, codeNotInitialized)
	e.call("initialize", object{}, nil)
	fails("textDocument/rename", object{}, jsonrpc2.CodeMethodNotFound)
	fails("textDocument/hover", object{"position": "top"}, jsonrpc2.CodeInvalidParams)
	e.notify("$/cancelRequest", object{"id": 1})
	e.ask("hover", "never-opened.rowsift", position{}, nil)
	e.notify("textDocument/didOpen",
		object{"textDocument": object{"uri": "untitled:1", "languageId": "rowsift", "text": "a >"}})
	if got := summary(e.diagnostics()); got != "0:2-0:3 unfinished" {
		t.Errorf("a document with no file: %s", got)
	}
	e.call("shutdown", nil, nil)
	fails("textDocument/hover", object{}, jsonrpc2.CodeInvalidRequest)
	e.notify("exit", nil)
	if err := <-e.served; err != nil {
		t.Error(err)
	}

	e = start(t)
	e.notify("exit", nil)
	if err := <-e.served; err == nil {
		t.Error("exit without shutdown is no error")
	}
}

var typedFiles = map[string]string{
	"a.rowsift": "-- é\r\nany(items, i -> i.sku in ('😀', \"b\")) and total != null",
	"rules.yaml": "a: &a\r\n  filter: 'status = ''new'''\r\nwhere: >\r\n" +
		"  items.sku\r\ncondition: {conditions: [{field: note, value: [x]}]}\r\nb: *a",
	"rules.json": `{"filter": ["note = \"\u00e9\" or totl", ""]}`,
	"rules.toml": "[a]\nfilter = '''\ntotal>1'''\nwhere = \"\"",
	"a.go":       fmt.Sprintf(goFile, "\"total > \" + `1 and\nlower(`"),
}

// askEverything puts every request to a document, and checks that the edits
// of completions are such as the protocol allows.
func askEverything(t *testing.T, s *schema.Schema, name, content string, offset int) {
	d := &openFile{text: newText(content), name: name, entries: []project.Entry{{Options: lint.Options{Schema: s}}}}
	at := d.position(offset)
	at = d.position(d.offset(at)) // no cursor stands between \r and \n
	d.check()
	for method, answer := range requests {
		result, _ := answer(d, &params{Position: at, Range: textRange{at, at}})
		list, _ := result.(completionList)
		for _, item := range list.Items {
			r := item.TextEdit.Range
			if r.Start.Line != at.Line || r.End.Line != at.Line || r.Start.Character > at.Character ||
				r.End.Character < at.Character {
				t.Fatalf("%s at %v of %q edits %v", method, at, content, r)
			}
		}
	}
}

func smallSchema(t testing.TB) *schema.Schema {
	s, err := schema.Parse([]byte(strings.Replace(orderSchema, "{$ref: customer.yaml}", "{}", 1)))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestHalfTypedDocuments(t *testing.T) {
	s := smallSchema(t)
	for name, content := range typedFiles {
		for i := range content {
			askEverything(t, s, name, content[:i], i)
			askEverything(t, s, name, content, i)
		}
	}
}

func FuzzDocuments(f *testing.F) {
	for name, content := range typedFiles {
		f.Add(name, content[:len(content)/2], content[len(content)/2:])
	}
	s := smallSchema(f)
	f.Fuzz(func(t *testing.T, name, before, after string) {
		if utf8.ValidString(before) && utf8.ValidString(after) { // as all text in JSON is
			askEverything(t, s, name, before+after, len(before))
		}
	})
}

// BenchmarkEdit compares the answer to one keystroke, through the protocol, with
// linting the file afresh. The file has 5,000 lines and 1,000 conditions.
func BenchmarkEdit(b *testing.B) {
	var file strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&file, "- name: rule %d\n  owner: team-%d\n  severity: page\n  enabled: true\n"+
			"  filter: total > %[1]d and status = 'new' and any(items, i -> i.sku like 'A%[2]d%%')\n", i, i%7)
	}
	e := start(b)
	if found := e.open("rules.yaml", file.String()); len(found) > 0 {
		b.Fatal(found)
	}
	const line = 2504
	b.Run("keystroke", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			// Every edit gives a condition that has not been seen, and every other one a mistake.
			text := fmt.Sprintf("%s > %d", []string{"total", "totl"}[i%2], i)
			found := e.change("rules.yaml", textRange{position{line, 10}, position{line, 999}}, text)
			if len(found) != i%2 {
				b.Fatal(found)
			}
		}
	})
	b.Run("completion", func(b *testing.B) {
		for b.Loop() {
			var list completionList
			if e.ask("completion", "rules.yaml", position{line, 12}, &list); len(list.Items) == 0 {
				b.Fatal("no items")
			}
		}
	})
	b.Run("afresh", func(b *testing.B) {
		for b.Loop() {
			s, err := schema.Load(filepath.Join(e.folder, "order.schema.yaml"))
			report, _ := lint.File("rules.yaml", file.String(), nil, lint.Options{Schema: s})
			if err != nil || report.Conditions != 1000 {
				b.Fatal(report.Conditions, err)
			}
		}
	})
}

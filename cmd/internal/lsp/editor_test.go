package lsp

import (
	"context"
	"encoding/json"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/rowsift/rowsift/schema"
)

const orderSchema = `
type: object
properties:
  total: {type: number, description: "The sum, with tax."}
  note: {type: string}
  Ship Mode: {type: string}
  status: {type: string, enum: [new, "paid: late", "won't"]}
  customer: {$ref: customer.yaml}
  items: {type: array, items: {type: object, properties: {sku: {type: string}}}}
`

var projectFiles = map[string]string{
	".rowsift.yaml": "files:\n  - paths: ['rules*', '*.rowsift', '*.go']\n" +
		"    schema: order.schema.yaml\nexclude: [old]\n",
	"order.schema.yaml": orderSchema,
	"customer.yaml":     "type: object\nproperties: {name: {type: string}}\n",
}

// An editor talks to a server over pipes, in a folder that has projectFiles.
type editor struct {
	t         testing.TB
	folder    string
	conn      *jsonrpc2.Conn
	published chan publishedDiagnostics
	served    chan error
	version   int
}

func connect(t testing.TB) *editor {
	e := &editor{
		t: t, folder: filepath.Join(t.TempDir(), "é #1"), published: make(chan publishedDiagnostics, 100),
		served: make(chan error, 1),
	}
	if err := os.Mkdir(e.folder, 0o700); err != nil {
		t.Fatal(err)
	}
	for name, content := range projectFiles {
		e.write(name, content)
	}
	serverIn, editorOut := io.Pipe()
	editorIn, serverOut := io.Pipe()
	var log strings.Builder
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		e.served <- Serve(ctx, serverIn, serverOut,
			Config{Log: &log, LoadSchema: func(_ context.Context, name string) (*schema.Schema, error) {
				if name == "" {
					return nil, nil
				}
				return schema.Load(name)
			}})
		close(e.served)
	}()
	stream := jsonrpc2.NewBufferedStream(stdio{editorIn, editorOut}, jsonrpc2.VSCodeObjectCodec{})
	e.conn = jsonrpc2.NewConn(ctx, stream,
		jsonrpc2.HandlerWithError(func(_ context.Context, _ *jsonrpc2.Conn, r *jsonrpc2.Request) (any, error) {
			var p publishedDiagnostics
			err := json.Unmarshal(*r.Params, &p)
			e.published <- p
			return nil, err
		}))
	t.Cleanup(func() {
		stop()
		for range e.served { // wait for the server to end
			continue
		}
		editorOut.Close()
		serverOut.Close()
		if strings.Contains(log.String(), "internal error") {
			t.Error(log.String())
		}
	})
	return e
}

func start(t testing.TB) *editor {
	e := connect(t)
	e.call("initialize", object{"capabilities": object{}}, nil)
	e.notify("initialized", object{})
	return e
}

type object = map[string]any

func (e *editor) write(name, content string) {
	if err := os.WriteFile(filepath.Join(e.folder, name), []byte(content), 0o600); err != nil {
		e.t.Fatal(err)
	}
}

func (e *editor) uri(name string) string {
	path := "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(e.folder, name)), "/")
	return (&url.URL{Scheme: "file", Path: path}).String()
}

func (e *editor) call(method string, params object, result any) {
	e.t.Helper()
	if err := e.conn.Call(e.t.Context(), method, params, result); err != nil {
		e.t.Fatal(method, ": ", err)
	}
}

func (e *editor) notify(method string, params object) {
	if err := e.conn.Notify(e.t.Context(), method, params); err != nil {
		e.t.Fatal(method, ": ", err)
	}
}

func (e *editor) diagnostics() []diagnostic {
	e.t.Helper()
	select {
	case p := <-e.published:
		return p.Diagnostics
	case <-time.After(time.Minute):
		e.t.Fatal("no diagnostics came")
		return nil
	}
}

func (e *editor) open(name, content string) []diagnostic {
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri(name), "text": content}})
	return e.diagnostics()
}

func (e *editor) change(name string, at textRange, text string) []diagnostic {
	e.version++
	e.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": e.uri(name), "version": e.version},
		"contentChanges": []object{{"range": at, "text": text}},
	})
	return e.diagnostics()
}

// ask sends a request about a position.
func (e *editor) ask(method, name string, at position, result any) {
	e.t.Helper()
	e.call("textDocument/"+method,
		object{"textDocument": object{"uri": e.uri(name)}, "position": at, "range": textRange{at, at}}, result)
}

// openAtBar opens a text whose ¦ marks the cursor, and returns it without that.
func (e *editor) openAtBar(name, marked string) (content string, cursor position) {
	before, after, _ := strings.Cut(marked, "¦")
	e.open(name, before+after)
	lines := strings.Split(before, "\n")
	return before + after, position{len(lines) - 1, len(utf16.Encode([]rune(lines[len(lines)-1])))}
}

// applied makes edits as an editor would, in UTF-16, and shares no code with the server.
func applied(content string, edits ...textEdit) string {
	units := utf16.Encode([]rune(content))
	index := func(p position) int {
		i := 0
		for range p.Line {
			i += slices.Index(units[i:], '\n') + 1
		}
		return i + p.Character
	}
	slices.SortFunc(edits, func(a, b textEdit) int { return index(b.Range.Start) - index(a.Range.Start) })
	for _, edit := range edits {
		units = slices.Replace(units, index(edit.Range.Start), index(edit.Range.End),
			utf16.Encode([]rune(edit.NewText))...)
	}
	return string(utf16.Decode(units))
}

// Package lsp is the language server. It checks, completes, describes and formats
// the conditions in the files that an editor has open.
//
// It knows the protocol and the state of the session, and little of conditions.
// Findings come from package lint, completions from package assist, and the
// places of conditions in files from package config.
package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/schema"
)

// Config is what the command line gives a server.
type Config struct {
	// LoadSchema reads the schema that a rule names. The name is "" if there is none.
	LoadSchema func(ctx context.Context, name string) (*schema.Schema, error)
	// Schema names that of the files for which no rule does.
	Schema string
	// Zone is that of times that name none; nil is UTC.
	Zone    *time.Location
	Version string
	// Log takes what goes wrong outside any document.
	Log io.Writer
}

// pollInterval is how often schemas and project files are looked at for changes.
// Polling works with every editor, and for files outside its workspace.
const pollInterval = 500 * time.Millisecond

type server struct {
	Config
	log *log.Logger

	// mu lets one message, or one poll, be handled at a time.
	mu                    sync.Mutex
	conn                  *jsonrpc2.Conn
	initialized, shutDown bool
	documents             map[string]*openFile // by URI
	workspace             workspace
}

// Serve answers an editor until it sends exit or closes in. It is an error for
// that to come before a request to shut down.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	s := &server{
		Config: config, log: log.New(config.Log, "rowsift: ", 0),
		documents: map[string]*openFile{}, workspace: newWorkspace(),
	}
	stream := jsonrpc2.NewBufferedStream(stdio{in, out}, jsonrpc2.VSCodeObjectCodec{})
	handler := jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed()
	conn := jsonrpc2.NewConn(ctx, stream, handler, jsonrpc2.SetLogger(s.log))
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for {
		select {
		case <-poll.C:
			_, err := s.guarded(func() (any, error) { return nil, s.refresh(ctx, false) })
			if err != nil && !errors.Is(err, jsonrpc2.ErrClosed) {
				s.log.Print(err)
			}
		case <-conn.DisconnectNotify():
			s.mu.Lock()
			defer s.mu.Unlock()
			if !s.shutDown {
				return cmp.Or(context.Cause(ctx), errors.New("the editor left without asking the server to shut down"))
			}
			return nil
		}
	}
}

// stdio joins two streams that belong to the process, and so are never closed.
type stdio struct {
	io.Reader
	io.Writer
}

func (stdio) Close() error { return nil }

func refusal(code int64, message string) error { return &jsonrpc2.Error{Code: code, Message: message} }

// guarded runs one piece of work alone. A panic in it becomes an error, since
// one document must not cost the user the server.
func (s *server) guarded(work func() (any, error)) (result any, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Printf("internal error: %v\n%s", cause, debug.Stack())
			result, err = nil, refusal(jsonrpc2.CodeInternalError, fmt.Sprint("internal error: ", cause))
		}
	}()
	return work()
}

func (s *server) handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	return s.guarded(func() (any, error) {
		s.conn = conn
		switch {
		case request.Method == "exit":
			return nil, conn.Close()
		case request.Method == "initialize":
			s.initialized = true
			result := initializeResult{Capabilities: json.RawMessage(capabilities)}
			result.ServerInfo.Name, result.ServerInfo.Version = "rowsift", s.Version
			return result, nil
		case !s.initialized:
			return nil, refusal(codeNotInitialized, "initialize must come first")
		case s.shutDown:
			return nil, refusal(jsonrpc2.CodeInvalidRequest, "the server has shut down")
		case request.Method == "shutdown":
			s.shutDown = true
			return nil, nil
		}
		return s.dispatch(ctx, request)
	})
}

// requests answer a question about an open document.
var requests = map[string]func(*openFile, *params) (any, error){
	"textDocument/completion":    (*openFile).complete,
	"textDocument/signatureHelp": (*openFile).signatureHelp,
	"textDocument/hover":         (*openFile).hover,
	"textDocument/definition":    (*openFile).definition,
	"textDocument/codeAction":    (*openFile).codeActions,
	"textDocument/formatting":    (*openFile).format,
}

// notifications tell the server of a change. It ignores any others.
var notifications = map[string]func(*server, context.Context, *params) error{
	"textDocument/didOpen":            (*server).didOpen,
	"textDocument/didChange":          (*server).didChange,
	"textDocument/didClose":           (*server).didClose,
	"textDocument/didSave":            (*server).didSave,
	"workspace/didChangeWatchedFiles": (*server).didSave,
}

func (s *server) dispatch(ctx context.Context, request *jsonrpc2.Request) (any, error) {
	answer, notice := requests[request.Method], notifications[request.Method]
	switch {
	case answer == nil && notice == nil && request.Notif:
		return nil, nil
	case answer == nil && notice == nil:
		return nil, refusal(jsonrpc2.CodeMethodNotFound, "rowsift does not serve "+request.Method)
	}
	var p params
	if request.Params == nil || json.Unmarshal(*request.Params, &p) != nil {
		return nil, refusal(jsonrpc2.CodeInvalidParams, "the parameters do not fit "+request.Method)
	}
	if notice != nil {
		return nil, notice(s, ctx, &p)
	}
	if d := s.documents[p.TextDocument.URI]; d != nil {
		return answer(d, &p)
	}
	return nil, nil
}

func (s *server) didOpen(ctx context.Context, p *params) error {
	d := newOpenFile(p.TextDocument.URI, p.TextDocument.LanguageID)
	d.text, d.version = newText(p.TextDocument.Text), p.TextDocument.Version
	s.documents[d.uri] = d
	s.configure(ctx, d)
	return s.publish(ctx, d)
}

func (s *server) didChange(ctx context.Context, p *params) error {
	d := s.documents[p.TextDocument.URI]
	if d == nil {
		return nil
	}
	for _, change := range p.ContentChanges {
		content := change.Text
		if change.Range != nil {
			content = lang.Fix{Span: d.span(*change.Range), Text: change.Text}.Apply(d.content)
		}
		d.text = newText(content)
	}
	d.version = p.TextDocument.Version
	return s.publish(ctx, d)
}

func (s *server) didClose(ctx context.Context, p *params) error {
	delete(s.documents, p.TextDocument.URI)
	none := publishedDiagnostics{URI: p.TextDocument.URI, Diagnostics: []diagnostic{}}
	return s.conn.Notify(ctx, "textDocument/publishDiagnostics", none)
}

func (s *server) didSave(ctx context.Context, _ *params) error { return s.refresh(ctx, true) }

// publish checks a document, and sends its diagnostics.
func (s *server) publish(ctx context.Context, d *openFile) error {
	return s.conn.Notify(ctx, "textDocument/publishDiagnostics", publishedDiagnostics{d.uri, d.version, d.check()})
}

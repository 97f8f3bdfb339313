//go:build go1.27 && goexperiment.jsonv2

package govalue

import (
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"testing"
)

type (
	streamed      struct{ Secret string }
	streamedPIN   int
	streamedFirst string
	declining     struct{ Shown string }
	appendedText  string
	appendedPIN   int
	appendedKey   struct{ secret string }
)

func stars(enc *jsontext.Encoder) error { return enc.WriteToken(jsontext.String("***")) }

func (*streamed) MarshalJSONTo(enc *jsontext.Encoder) error     { return stars(enc) }
func (streamedPIN) MarshalJSONTo(enc *jsontext.Encoder) error   { return stars(enc) }
func (streamedFirst) MarshalJSONTo(enc *jsontext.Encoder) error { return stars(enc) }
func (s streamedFirst) MarshalJSON() ([]byte, error)            { return json.Marshal(string(s)) }
func (declining) MarshalJSONTo(*jsontext.Encoder) error         { return errors.ErrUnsupported }
func (appendedText) AppendText(dst []byte) ([]byte, error)      { return append(dst, "***"...), nil }
func (s appendedText) MarshalText() ([]byte, error)             { return []byte(s), nil }
func (appendedPIN) AppendText(dst []byte) ([]byte, error)       { return append(dst, "####"...), nil }

func (appendedKey) AppendText(dst []byte) ([]byte, error) { return append(dst, "key"...), nil }

func TestTheMethodsAndTagsOfNewerGo(t *testing.T) {
	type inner struct{ A, B int }
	for _, x := range []any{
		&streamed{"hunter2"}, streamedFirst("hunter2"),
		declining{"yes"},
		appendedText("hunter2"),
		map[appendedKey]int{{"hunter2"}: 1},
		struct {
			B     string
			Inner *inner `json:",embed"`
			Named inner  `json:"named,embed"`
		}{"outer", &inner{1, 2}, inner{3, 4}},
		struct {
			A    int
			Rest map[string]appendedText `json:",embed"`
		}{1, map[string]appendedText{"b": "hunter2"}},
		struct {
			A    int
			Rest jsontext.Value `json:",embed"`
		}{1, jsontext.Value(`{"b": [2]}`)},
	} {
		raw, err := json.Marshal(x)
		if err != nil {
			t.Fatal(err)
		}
		if differs := difference(Of(x), rawJSON(raw)); differs != "" {
			t.Errorf("%T is %s, and its JSON is %s: %s", x, Of(x), raw, differs)
		}
	}
	for x, want := range map[any]string{streamedPIN(1234): "***", appendedPIN(1234): "####"} {
		if got := Of(x).String(); got != want || !standard.Masks(x, nil) {
			t.Errorf("%T prints as %s, or is not masked", x, got)
		}
	}
}

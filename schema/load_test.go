package schema_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/rowsift/rowsift/schema"
)

const project = `
-- orders/order.json --
{"type": "object",
	"properties": {"to": {"$ref": "../common/types.yaml#/$defs/address"}, "line": {"$ref": "line item.json"}}}
-- orders/line item.json --
{"type": "object", "properties": {"order": {"$ref": "order.json"}, "qty": {"type": "integer"}}}
-- common/types.yaml --
$defs:
  address: {type: object, properties: {zip: {$ref: "#/$defs/zip"}}}
  zip: {type: string}
  wrong: {type: strng}
-- published.json --
{"$id": "https://example.com/v1/published.json", "properties": {
  "a": {"$ref": "common/types.yaml#/$defs/zip"}, "b": {"$ref": "https://example.com/v1/common/types.yaml#/$defs/zip"}}}
-- named#1.json --
{"$id": "urn:example:named", "properties": {"a": {"$ref": "common/types.yaml#/$defs/zip"}}}
-- remote.json --
{"properties": {"a": {"$ref": "https://example.com/types.json"}}}
-- absolute.json --
{"properties": {"a": {"$ref": "/types.json"}}}
-- missing.json --
{"properties": {"a": {"$ref": "gone.json"}}}
-- folder.json --
{"properties": {"a": {"$ref": "common"}}}
-- uses-wrong.json --
{"properties": {"a": {"$ref": "common/types.yaml#/$defs/wrong"}}}
-- openapi.yaml --
openapi: 3.0.3
x-rowsift: {parameters: {limit: {type: number}}}
components:
  schemas:
    Order:
      type: object
      example: {id: "7"}
      properties:
        id: {type: string, nullable: true}
        user: {$ref: "#/components/schemas/User"}
    User: {type: object, properties: {name: {type: string}}}
-- crds.yaml --
kind: CustomResourceDefinition
spec:
  names: {kind: Widget}
  versions:
    - {name: v1beta1, schema: {openAPIV3Schema: {type: object, properties: {old: {type: boolean}}}}}
    - {name: v1, storage: true, schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}}}}
---
kind: CustomResourceDefinition
spec:
  names: {kind: Gadget}
  validation: {openAPIV3Schema: {properties: {kind: {enum: [Gadget]}}}}
-- crd.yaml --
kind: CustomResourceDefinition
spec: {versions: [{name: v1, schema: {openAPIV3Schema: {properties: {a: {type: string}}}}}]}
---
kind: Namespace
`

// metadata ends the fields of every Kubernetes object.
const metadata = "metadata: {name: text, namespace: text, labels: {*: ?}, annotations: {*: ?}, " +
	"creationTimestamp: text|time, *: ?}}"

func TestLoad(t *testing.T) {
	dir := t.TempDir()
	if err := txtar.Write(txtar.Parse([]byte(project)), dir); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	const implied = "apiVersion: text, kind: text, " + metadata
	for name, want := range map[string]string{
		"orders/order.json":                      "{to: {zip: text}, line: {order: {to: ?, line: ?}, qty: integer}}",
		"common/types.yaml#/$defs/address":       "{zip: text}",
		"published.json":                         "{a: text, b: text}",
		"named#1.json":                           "{a: text}",
		"openapi.yaml#/components/schemas/Order": "{id: text, user: {name: text}}",
		"openapi.yaml#User":                      "{name: text}",
		"crds.yaml#Widget":                       "{size: integer, " + implied,
		"crds.yaml#Widget.v1beta1":               "{old: boolean, " + implied,
		"crds.yaml#Gadget":                       "{kind: text in ['Gadget'], apiVersion: text, " + metadata,
		"crd.yaml":                               "{a: text, " + implied,

		"openapi.yaml": "openapi.yaml:1:1: this file holds several schemas; " +
			"after the file's name, put one of #Order, #User",
		"openapi.yaml#/components/schemas/Ordr": "#/components/schemas/Ordr leads nowhere; did you mean Order?",
		"openapi.yaml#Pet":                      "#Pet leads nowhere; after the file's name, put one of #Order, #User",
		"crds.yaml":                             "one of #Widget.v1beta1, #Widget, #Gadget",
		"common/types.yaml#/$defs/zip":          "describes text, but a row is an object",
		"remote.json": "remote.json:1:31: " +
			"'https://example.com/types.json' is outside this file, and nothing is fetched",
		"absolute.json":   "nothing is fetched; copy it",
		"missing.json":    "cannot read gone.json",
		"folder.json":     "it is not an ordinary file",
		"uses-wrong.json": "types.yaml:4:17: 'strng' is not a type",
		"gone.json#/a":    "cannot read gone.json",
	} {
		s, err := schema.Load(name)
		if err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v\nwant %s", name, err, want)
		} else if err == nil && show(s.Row, 3) != want {
			t.Errorf("%s: %s\nwant %s", name, show(s.Row, 3), want)
		}
	}
	if s, _ := schema.Load("openapi.yaml#User"); s.Params["limit"] == nil {
		t.Error("the parameters at the top of the file are lost")
	}
	want := []string{
		filepath.FromSlash("orders/order.json"), filepath.FromSlash("common/types.yaml"),
		filepath.FromSlash("orders/line item.json"),
	}
	if s, _ := schema.Load("orders/order.json"); !slices.Equal(s.Files, want) {
		t.Errorf("the files are %q", s.Files)
	}
	text, _ := os.ReadFile("published.json")
	if _, err := schema.Parse(text); err == nil {
		t.Error("Parse has read a file")
	}
}

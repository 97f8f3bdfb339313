package rowsift_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/schema"
)

func TestACSVSchemaAllowsOnlyItsColumns(t *testing.T) {
	allowed := &lang.Type{Kinds: lang.Object, Closed: true, Columns: true, Fields: []lang.Field{{Name: "Is Admin"}}}
	f := rowsift.MustCompile("is_admin = 'allowed'", rowsift.WithSchema(allowed))
	for _, row := range []any{
		map[string]any{"Is Admin": "allowed", "is_admin": "hidden"},
		named{"Is Admin": "allowed", "is_admin": "hidden"},
		json.RawMessage(`{"Is Admin": "allowed", "is_admin": "hidden"}`),
		struct {
			A string `json:"Is Admin"`
			B string `json:"is_admin"`
		}{"allowed", "hidden"},
	} {
		if ok, err := f.Match(row); !ok {
			t.Errorf("%T: got false, %v", row, err)
		}
	}
	bound, err := f.BindCSV([]string{"is_admin", "Is Admin"})
	if err != nil {
		t.Fatal(err)
	}
	if ok, err := bound.Match([]string{"hidden", "allowed"}); !ok {
		t.Errorf("a record: got false, %v", err)
	}
}

func TestASchemaHoldsForStructsToo(t *testing.T) {
	type account struct{ Profile struct{ Name, Secret string } }
	allowed := schema.For[account]().Row
	allowed.Fields[0].Type.Fields = allowed.Fields[0].Type.Fields[:1]
	row := account{}
	row.Profile.Secret = "hunter2"
	if e, err := rowsift.MustCompile("Profile is null", rowsift.WithSchema(allowed)).
		Explain(row); err != nil ||
		strings.Contains(e.String(), "hunter2") {
		t.Errorf("Explain gives %v, %v", e, err)
	}
	typed, err := rowsift.CompileFor[account](
		"Profile[$key] = 'hunter2'",
		rowsift.WithSchema(allowed),
		params("key", "Name"),
	)
	if err != nil {
		t.Fatal(err)
	}
	_, err = typed.Rebind(named{"key": "Secret"})
	if _, joined := rowsift.And(typed.Filter).Rebind(named{"key": "Secret"}); !isMistake(err) || !isMistake(joined) {
		t.Errorf("rebinding to a hidden field gives %v and %v", err, joined)
	}
	answers(t, row, "true Profile.Secret = 'hunter2'") // Editing the schema has left the type alone.
}

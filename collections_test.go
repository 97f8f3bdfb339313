package rowsift_test

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
)

func TestListsAndObjectsAreEqualPartByPart(t *testing.T) {
	raw := json.RawMessage(`{
		"tags": ["a", "b"], "same": ["a", "b"], "turned": ["b", "a"], "holes": [1, null], "none": [], "n": 1,
		"old": {"size": 1, "owner": {"ids": [1.0, 2]}, "note": null}, "new": {"owner": {"ids": [1, 2]}, "size": 1},
		"other": {"size": 1, "owner": {"ids": [1]}}, "weights": ["20 kg"]}`)
	var decoded map[string]any
	if err := json.Unmarshal(raw, &decoded); err != nil {
		t.Fatal(err)
	}
	for _, row := range []any{raw, decoded} {
		answers(t, row, `
			true    tags = same and tags != turned and tags = ['a', 'b'] and tags = $tags and tags != ['a']
			true    none = []
			true    holes = holes and holes != [1, 2] and [tags, 1] != [1, tags] and tags is distinct from absent
			true    old = new and old != other and any([1], x -> old is not distinct from new and old != other)
			unknown tags = absent
			invalid tags = n
			invalid tags = old
			invalid tags < same
			invalid weights = [20]
			error   n in ($tags)
			true    'size' in old and 'note' in old and 'Size' not in old and 'a' in $set and tags[0] in $set
			true    n not in $set
			unknown absent in old
			invalid tags in old`, params("tags", []string{"a", "b"}, "set", map[string]bool{"a": true}))
	}
	type pod struct{ Labels, Wanted map[string]string }
	labels := map[string]string{"app": "web"}
	answers(
		t,
		pod{labels, labels},
		"true Labels = Wanted and 'app' in Labels and 'web' not in Labels\nerror Labels < Wanted",
	)
}

func TestComparingWholesIsBounded(t *testing.T) {
	cycle := []any{nil, nil}
	cycle[0], cycle[1] = cycle, cycle
	for condition, limits := range map[string]rowsift.Limits{
		"cycle = cycle":      {},
		"all(l, x -> l = l)": {Work: 10_000},
	} {
		_, err := rowsift.MustCompile(condition, rowsift.WithLimits(limits)).
			Match(named{"cycle": cycle, "l": make([]int, 100)})
		if invalid, ok := errors.AsType[*rowsift.InvalidError](err); !ok || invalid.Code != lang.CodeWorkLimit {
			t.Errorf("%s gives %v", condition, err)
		}
	}
}

func TestComparingWholesReachesNoHiddenField(t *testing.T) {
	user := &lang.Type{Kinds: lang.Object, Closed: true, Fields: []lang.Field{{Name: "name"}}}
	row := &lang.Type{Kinds: lang.Object, Closed: true, Fields: []lang.Field{{Name: "user", Type: user}}}
	answers(t, named{"user": named{"name": "ann", "pin": 7}}, `
		error user = json('{"name": "ann", "pin": 7}')
		error user is distinct from user
		error 'pin' in user
		true  'name' in user`, rowsift.WithSchema(row))
}

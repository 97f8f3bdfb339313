package absent

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/lang"
)

// randomObject has few names, so that most keys are known from some other place.
func randomObject(random *rand.Rand, depth int) string {
	var members []string
	for _, i := range random.Perm(3)[:random.IntN(3)] {
		members = append(members, fmt.Sprintf(`"%c":%s`, 'a'+i, randomValue(random, depth-1)))
	}
	return "{" + strings.Join(members, ",") + "}"
}

func randomValue(random *rand.Rand, depth int) string {
	switch kind := random.IntN(40); {
	case depth == 0 || kind > 20:
		return []string{"1", "null", `"text"`, "[]"}[random.IntN(4)]
	case kind == 0:
		return fmt.Sprintf("%q", `{"c":`+randomValue(random, 0)+"}")
	case kind < 6:
		return "[" + randomValue(random, depth-1) + "]"
	}
	return randomObject(random, depth)
}

func TestPassingOverKnownRowsMissesNothing(t *testing.T) {
	name, each := func(s string) lang.Step { return lang.Step{Name: s} }, lang.Step{Kind: lang.EachStep}
	paths := []lang.Path{{name("never")}, {name("a"), each, name("b")}, {name("b"), name("c"), each, each, name("a")}}
	for seed := range uint64(60) {
		random, keys := rand.New(rand.NewPCG(seed, 1)), rawjson.NewPlan(rawjson.DefaultDepth)
		if seed%2 == 0 {
			keys.Key(keys.Element(keys.Key(rawjson.Root, "a")), "b")
		}
		scanner, quick, slow := keys.NewScanner(), NewWatch(nil, paths), NewWatch(nil, paths)
		see := quick.NewObserver(scanner)
		for range 300 {
			row := randomObject(random, 4)
			if random.IntN(50) == 0 && scanner.Scan([]byte(row+"}")) == nil {
				t.Fatal("a row with a brace too many is valid")
			}
			if err := scanner.Scan([]byte(row)); err != nil {
				t.Fatal(err)
			}
			see()
			slow.walk(&slow.root, row)
			slow.survey.Add(&slow.survey.Root, row)
			for _, path := range paths {
				if got, want := stepsSeen(quick, path), stepsSeen(slow, path); got != want {
					t.Fatalf("seed %d, after %s: %d steps of %v are seen, want %d", seed, row, got, path, want)
				}
			}
		}
		got, want := newCatalog(quick.survey), newCatalog(slow.survey)
		if !slices.Equal(got.names, want.names) || !maps.Equal(got.texts, want.texts) {
			t.Fatalf("seed %d: the fields are %v, want %v", seed, got.names, want.names)
		}
	}
}

func stepsSeen(w *Watch, path lang.Path) (steps int) {
	for steps < len(path) && w.root.gap(path[:steps+1]) == nil {
		steps++
	}
	return steps
}

func TestOnlyRowsWithNewKeysAreLookedAt(t *testing.T) {
	scanner := rawjson.NewPlan(rawjson.DefaultDepth).NewScanner()
	scanner.TrackKeys(true)
	for _, c := range []struct {
		row   string
		isNew bool
	}{
		{`{}`, true},
		{`{"a":{"eror":1},"b":{"id":1}}`, true},
		{`{"b":{"id":2},"a":{"eror":"x"}}`, false},
		{`{"b":{"eror":1}}`, true},
		{`{"b":[{"eror":1}]}`, true},
		{`{"b":[{"eror":2}]}`, false},
	} {
		if err := scanner.Scan([]byte(c.row)); err != nil || scanner.FoundNewKey() != c.isNew {
			t.Errorf("%s: FoundNewKey() = %v, with the error %v", c.row, scanner.FoundNewKey(), err)
		}
	}
}

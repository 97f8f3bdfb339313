package rowsift_test

import (
	"encoding/json"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
)

func TestRebindOfANameThatTwoPartsHold(t *testing.T) {
	guard := rowsift.MustCompile("tenant = $id", params("id", 7))
	owned := rowsift.MustCompile("owner = $id and size > $min", rowsift.WithParams(named{"id": 1, "min": 0}))
	joined := rowsift.And(guard, owned)
	if _, err := joined.Rebind(named{"id": 8}); err == nil || !strings.Contains(err.Error(), "more than one") {
		t.Errorf("got %v", err)
	}
	rebound, err := joined.Rebind(named{"min": 5})
	if err != nil {
		t.Fatal(err)
	}
	for size, want := range map[int]bool{5: false, 6: true} {
		if got, err := rebound.Match(named{"tenant": 7, "owner": 1, "size": size}); got != want {
			t.Errorf("size %d: got %v, %v", size, got, err)
		}
	}
}

type document struct {
	Tenant int       `json:"tenant"`
	Owner  string    `json:"owner"`
	Size   int       `json:"size"`
	At     time.Time `json:"at"`
}

// TestReboundFiltersKeepTheirAnswers takes each past the row at which it is compiled for itself.
func TestReboundFiltersKeepTheirAnswers(t *testing.T) {
	typed, err := rowsift.CompileFor[document]("tenant = $id", params("id", nil))
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for id := range 4 {
		rebound, err := typed.Rebind(named{"id": id})
		if err != nil {
			t.Fatal(err)
		}
		for range 2 {
			group.Go(func() {
				for i := range 200 {
					got, err := rebound.Match(&document{Tenant: i % 4})
					viaFilter, _ := rebound.Filter.Match(named{"tenant": i % 4})
					if got != (i%4 == id) || viaFilter != got {
						t.Errorf("$id %d, row %d: got %v and %v, %v", id, i, got, viaFilter, err)
					}
				}
			})
		}
	}
	group.Wait()
	if _, err := typed.Rebind(named{"id": "seven"}); !isMistake(err) {
		t.Errorf("a text for a number gives %v", err)
	}
}

func TestPagingByAStringField(t *testing.T) {
	type commit struct {
		SHA string `json:"sha"`
	}
	shas := []string{"", "0a1b", "1234567", "12e4567", "20240131", "9", "a0"}
	first, err := rowsift.CompileFor[commit]("sha > $after", params("after", ""))
	if err != nil {
		t.Fatal(err)
	}
	for _, after := range shas {
		page, err := first.Rebind(named{"after": after})
		if err != nil {
			t.Fatal(err)
		}
		set := rowsift.NewSet(map[string]*rowsift.Filter{"page": page.Filter})
		for _, sha := range shas {
			got, err := page.Match(&commit{sha})
			names, _ := set.Match(nil, commit{sha})
			if got != (sha > after) || len(names) == 1 != got || err != nil {
				t.Errorf("%q > %q gives %v, %v, and %v in a set", sha, after, got, err, names)
			}
		}
	}
}

// BenchmarkRebind compares a new value and one match with compiling alone.
func BenchmarkRebind(b *testing.B) {
	cases := []struct {
		name, condition string
		params          map[string]any
	}{
		{"guard", "tenant = $id", named{"id": 7}},
		{
			"policy", "tenant = $id and (owner = $user or $admin) and size < $mb * 1024",
			named{"id": 7, "user": "ann", "admin": false, "mb": 2},
		},
		{
			"list", "tenant in $ids and owner starts with $prefix and at < now() - $age",
			named{"ids": []int{5, 6, 7}, "prefix": "a", "age": time.Hour},
		},
	}
	rows := map[string]any{
		"map":    map[string]any{"tenant": 7, "owner": "ann", "size": 100, "at": time.Unix(0, 0)},
		"struct": &document{7, "ann", 100, time.Unix(0, 0)},
		"JSON":   json.RawMessage(`{"tenant": 7, "owner": "ann", "size": 100, "at": "1970-01-01"}`),
	}
	for _, c := range cases {
		f := rowsift.MustCompile(c.condition, rowsift.WithParams(c.params))
		b.Run(c.name+"/compile", func(b *testing.B) {
			for b.Loop() {
				rowsift.MustCompile(c.condition, rowsift.WithParams(c.params))
			}
		})
		for kind, row := range rows {
			b.Run(c.name+"/rebind and match "+kind, func(b *testing.B) {
				for b.Loop() {
					rebound, _ := f.Rebind(c.params)
					if ok, err := rebound.Match(row); !ok {
						b.Fatal(err)
					}
				}
			})
		}
	}
}

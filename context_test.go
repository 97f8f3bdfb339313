package rowsift_test

import (
	"context"
	"encoding/json"
	"errors"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
)

func TestMatchContext(t *testing.T) {
	type key struct{}
	ctx, cancel := context.WithCancel(context.WithValue(t.Context(), key{}, "ann"))
	defer cancel()
	calls := 0
	options := []rowsift.Option{
		rowsift.WithInvalidAsNull(),
		rowsift.WithFunc("caller", func(ctx context.Context) any { return ctx.Value(key{}) }),
		rowsift.WithFunc("slow", func(int) bool {
			if calls++; calls == 3 {
				cancel()
			}
			return false
		}),
	}
	owns := rowsift.MustCompile("owner = caller()", options...)
	for _, row := range []any{
		map[string]any{"owner": "ann"},
		named{"owner": "ann"},
		json.RawMessage(`{"owner": "ann"}`),
	} {
		with, err := owns.MatchContext(ctx, row)
		if without, _ := owns.Test(row); !with || without != rowsift.Unknown {
			t.Errorf("%T: with the context %v, %v; without it %v", row, with, err, without)
		}
	}
	ok, err := rowsift.MustCompile("not try(any(l, x -> slow(x)))", options...).
		MatchContext(ctx, named{"l": make([]int, 1000)})
	if ok || !errors.Is(err, context.Canceled) || calls != 3 {
		t.Errorf("got %v, %v after %d calls", ok, err, calls)
	}
	_, err = rowsift.MustCompile("l[*] = 1", rowsift.WithLimits(rowsift.Limits{Work: 9})).
		MatchContext(t.Context(), named{"l": make([]int, 9)})
	if invalid, ok := errors.AsType[*rowsift.InvalidError](err); !ok || invalid.Code != lang.CodeWorkLimit {
		t.Errorf("the budget under a context: %v", err)
	}
}

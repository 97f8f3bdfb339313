package call

import (
	"context"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

func newContext(ctx context.Context, work int) *Context {
	c := &Context{Inputs: Inputs{Ctx: ctx}}
	c.Reset(&Settings{Limits: lang.Limits{Work: work}.OrDefault()})
	return c
}

func TestTheBudgetIsTheSameUnderAContext(t *testing.T) {
	for _, ctx := range []context.Context{nil, t.Context()} {
		if c := newContext(ctx, 10); !c.Spend(4) || !c.Spend(6) || !c.Spend(0) || c.Spend(1) || c.Spend(0) {
			t.Errorf("with the context %v, the budget is not 10 steps", ctx)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	c := newContext(ctx, 10)
	cancel()
	if c.Spend(1) {
		t.Error("work goes on after the context is cancelled")
	}
}

func TestWhatIsSlowToReadCostsMore(t *testing.T) {
	word, digits := value.Text(strings.Repeat("a", 24)), value.Text(strings.Repeat("1", 24))
	for _, pair := range [][2]value.Value{
		{word, digits},
		{value.Text("5.1234"), value.Text("5e-324")},
		{value.Float(0.5), value.Float(5e-324)},
	} {
		if cheap, slow := ScanCost(pair[0]), ScanCost(pair[1]); slow < 5*cheap || slow < 20 {
			t.Errorf("%s costs %d, and %s %d", pair[0], cheap, pair[1], slow)
		}
	}
}

func TestSignaturesThatAreRefused(t *testing.T) {
	for _, fn := range []any{
		nil, 5, (func() bool)(nil), func() {}, func() error { return nil }, func() (int, int) { return 0, 0 },
		func(chan int) bool { return true }, func(int, context.Context) bool { return true },
		func(struct{ hidden int }) bool { return true },
	} {
		if _, err := FromGo("f", fn, nil); err == nil {
			t.Errorf("%T was taken", fn)
		}
	}
}

func TestAContextIsNoParameter(t *testing.T) {
	f, err := FromGo("f", func(ctx context.Context, words ...string) bool { return ctx != nil && len(words) == 2 }, nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := f.Apply(
		newContext(t.Context(), 0),
		[]value.Value{value.Text("a"), value.Int(1)},
	); !f.Takes(0) ||
		got.String() != "true" {
		t.Errorf("%s gives %s", f.Signature(), got)
	}
}

//go:build !race

package govalue

import (
	"log/slog"
	"math/big"
	"testing"
	"time"
)

func TestDecimalsDoNotAllocate(t *testing.T) {
	price := bigDecimal{big.NewInt(1999), -2}
	for _, x := range []any{
		price,
		NullBigDecimal{price, true},
		textDecimal{"19.99"},
		formatDecimal{"19.99"},
		big.NewRat(1999, 100),
		big.NewInt(7),
	} {
		if n := testing.AllocsPerRun(100, func() { Of(x) }); n != 0 {
			t.Errorf("%T takes %v allocations", x, n)
		}
	}
}

func TestALogRecordDoesNotAllocate(t *testing.T) {
	record := slog.NewRecord(time.Now(), slog.LevelWarn, "slow", 0)
	record.Add("path", "/pay", "status", 503)
	for _, name := range []string{"level", "msg", "status", "absent"} {
		if n := testing.AllocsPerRun(100, func() { Of(&record).Field(name) }); n != 0 {
			t.Errorf("%s takes %v allocations", name, n)
		}
	}
}

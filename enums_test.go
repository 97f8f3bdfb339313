package rowsift_test

import (
	"log/slog"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
)

func TestEnumsAndLogValues(t *testing.T) {
	type event struct {
		Level  slog.Level
		Colour colour
		Attrs  map[string]slog.Value
		Seen   []slog.Level
		Floor  string
	}
	row := event{slog.LevelError, 1, map[string]slog.Value{"took": slog.DurationValue(time.Second), "user": slog.GroupValue(slog.Int("id", 7))}, []slog.Level{4}, "ERROR"}
	const lines = `
		true    Level = 'ERROR' and Level = 8 and Level != 'WARN' and Level >= 'WARN' and Level > 4 and Level between 'INFO' and 'ERROR'
		true    Level in ('WARN', 'ERROR') and Level in (4, 8) and Level not in ('WARN', 0) and 'WARN' in Seen and Seen contains 4
		true    lower(Level) = 'error' and Level like 'ERR%' and concat(Colour, '!') = 'green!' and text(Level + 0) = '8' and Level = Floor
		true    Colour = 'green' and Colour > 'red' and Colour < 'blue'
		true    Level = $level and Floor = $level and Floor in $levels and Level in $levels and Floor >= $level
		invalid Colour > 'purple'
		true    Attrs.took = 1s and Attrs.user.id = 7`
	values := rowsift.WithParams(named{"level": slog.LevelError, "levels": []slog.Level{slog.LevelWarn, slog.LevelError}})
	answers(t, row, lines, values)
	answers(t, map[string]any{"Level": row.Level, "Colour": row.Colour, "Attrs": row.Attrs, "Seen": row.Seen, "Floor": row.Floor}, lines, values)
}

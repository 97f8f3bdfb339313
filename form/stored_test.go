package form_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/form"
)

func TestStoredFormsKeepTheirMeaning(t *testing.T) {
	for version := 1; version <= form.Version; version++ {
		file, err := os.ReadFile(fmt.Sprintf("testdata/version%d.txt", version))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(file)) {
			if stored, want, _ := strings.Cut(strings.TrimSpace(line), "\t"); !strings.HasPrefix(line, "#") {
				if got := translate(t, stored).Source; got != want {
					t.Errorf("%s\n got %s\nwant %s", stored, got, want)
				}
			}
		}
	}
}

// A warehouse takes a date for its midnight, so a form with a platform keeps the rows that it keeps there.
func TestPlatformMeansMidnight(t *testing.T) {
	clock := rowsift.WithClock(func() time.Time { return time.Date(2024, 2, 1, 9, 0, 0, 0, time.UTC) })
	for _, value := range []string{
		`2024-01-31`, `"2024-01-31"`, `"'2024-01-31'"`, `CURRENT_DATE - 1`,
		`"2024-01-30 + 1"`, `"DATE('2024-01-31')"`,
	} {
		for operator, value := range map[string]string{
			"=": value, "<=": value, "in": "[" + value + "]",
			"between": "[2024-01-01, " + value + "]",
		} {
			row := "{field: at, operator: '" + operator + "', value: " + value + "}"
			f, err := form.Parse([]byte("{platform: snowflake, conditions: [" + row + "]}"))
			if err != nil {
				t.Fatal(err)
			}
			condition, _ := f.Translate()
			for at, want := range map[string]bool{
				"2024-01-31": true, "2024-01-31 00:00:00": true,
				"2024-01-31 14:00": false,
			} {
				if got, err := rowsift.MustCompile(condition.Source,
					clock).Match(map[string]any{"at": at}); got != want || err != nil {
					t.Errorf("%s is %v for %s: %v", condition.Source, got, at, err)
				}
			}
		}
	}
}

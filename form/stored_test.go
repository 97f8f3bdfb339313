package form_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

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

package screen

import (
	"fmt"
	"os"
	"regexp"
	"testing"

	"github.com/rowsift/rowsift/internal/files/rowerr"
)

func TestMessagesNameFlagsAndLeaveDataAlone(t *testing.T) {
	ways := rowerr.Phrase("%v or %v", rowerr.SkipOption.With(2), rowerr.NoHeaderOption)
	err := fmt.Errorf("a.csv: %w", rowerr.New(rowerr.Header, "%s: say %v", "Input.Skip", ways))
	if got, want := Message(err), "a.csv: Input.Skip: say --skip 2 or --no-header"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryOptionHasAFlag(t *testing.T) {
	source, err := os.ReadFile("../../../internal/files/rowerr/rowerr.go")
	options := regexp.MustCompile(`Option\{Field: "(.*)"\}`).FindAllSubmatch(source, -1)
	if err != nil || len(options) != len(flags) {
		t.Fatalf("there are %d options and %d flags (%v)", len(options), len(flags), err)
	}
	for _, option := range options {
		if flags[string(option[1])] == "" {
			t.Errorf("%s has no flag", option[1])
		}
	}
}

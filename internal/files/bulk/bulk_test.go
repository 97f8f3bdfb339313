package bulk

import (
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rowsift/rowsift/internal/base/rawjson"
)

// check holds each routine equal to its plain Go counterpart.
func check(t *testing.T, text string) {
	if got := ValidUTF8([]byte(text)); got != utf8.ValidString(text) {
		t.Fatalf("ValidUTF8(%q) = %v", text, got)
	}
	got, want := AppendQuoted([]byte("x"), text), rawjson.AppendQuoted([]byte("x"), text)
	if string(got) != string(want) {
		t.Fatalf("AppendQuoted(%q) = %q, want %q", text, got, want)
	}
	if quoted, err := rawjson.Validate(`"`+text+`"`, 0); err == nil {
		got, want := AppendText([]byte("x"), quoted), rawjson.AppendText([]byte("x"), quoted)
		if string(got) != string(want) {
			t.Fatalf("AppendText(%q) = %q, want %q", quoted, got, want)
		}
	}
}

func TestAgreesWithPlainGo(t *testing.T) {
	pieces := []string{
		`"`, `\`, `\"`, `\\`, `\n`, `\ud83d`, `\ude00`, `\u0041`,
		"é", "\u2028", "<", "\xff", "\xed\xa0\x80", "\xe2\x82",
	}
	for c := range byte(' ' + 1) {
		pieces = append(pieces, string(c))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		text := strings.Repeat("x", random.IntN(80))
		for range 1 + random.IntN(3) {
			text += pieces[random.IntN(1+random.IntN(len(pieces)))]
		}
		check(t, text+strings.Repeat("y", random.IntN(40)))
	}
}

func FuzzBulk(f *testing.F) {
	f.Add(strings.Repeat(`ünïcödé \ud83d\ude00 \ud83d\ud83d\ude00 \ude00\u0041 \"\\\/\b\f\n\r\t \ud83d`, 4))
	f.Fuzz(check)
}

func TestTheLibraryLinksNoSonic(t *testing.T) {
	const module = "github.com/rowsift/rowsift"
	deps, err := exec.Command("go", "list", "-deps", module, module+"/sqlgen").Output()
	if err != nil || !strings.Contains(string(deps), module+"/internal/base/rawjson") {
		t.Fatalf("go list: %v\n%s", err, deps)
	}
	for _, unwanted := range []string{"bytedance/sonic", "google.golang.org/protobuf"} {
		if strings.Contains(string(deps), unwanted) {
			t.Errorf("the root package or sqlgen links %s", unwanted)
		}
	}
}

package document

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Limit is the size of the longest text of some kind, and what to call one.
type Limit struct {
	Bytes int
	Of    string
}

// The limits on files that are read whole. docs/limits.md states them.
var (
	ConditionLimit = Limit{lang.DefaultSource, "a condition"}
	FormLimit      = Limit{8 << 20, "a form"}
	SpecLimit      = Limit{8 << 20, "a flatten spec"}
	SchemaLimit    = Limit{16 << 20, "a schema"}
	ListLimit      = Limit{64 << 20, "a list"}
	ConfigLimit    = Limit{64 << 20, "a file of conditions"}
)

func (l Limit) passedBy(name string) error {
	return fmt.Errorf("cannot read %s: it is larger than %d MiB, the limit for %s", name, l.Bytes>>20, l.Of)
}

// MaxValues is the most values that a file of YAML, JSON or TOML may hold. As a tree, a value
// of two bytes takes up to 500 in memory, so a limit on bytes alone would allow gigabytes.
const MaxValues = 500_000

// CheckValues refuses a text that may hold more than MaxValues, before any tree is built. It
// counts the signs that bring in a value or a key, and cannot tell which of them stand inside a text.
func CheckValues(name, text string) error {
	values := 0
	for i := 1; i < len(text); i++ {
		switch sign, isSpaced := text[i-1], text[i] <= ' '; {
		case sign == ',', sign == '[', sign == '{', isSpaced && (sign == '-' || sign == '?'):
			values++
		case isSpaced && sign == ':', sign == '"' && text[i] == ':', sign == '=':
			values += 2
		}
	}
	if values > MaxValues {
		return fmt.Errorf("cannot read %s: it has about %s keys and values, and the limit is %s",
			name, words.Commas(int64(values)), words.Commas(MaxValues))
	}
	return nil
}

// ReadFile returns the text of a file in UTF-8, or in UTF-16 with a byte order mark.
func ReadFile(name string, limit Limit) (string, error) {
	file, err := os.Open(name)
	if err != nil {
		return "", fmt.Errorf("cannot read %s: %w", name, errors.Unwrap(err))
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > 2*int64(limit.Bytes+1) { // too large even in UTF-16
		return "", limit.passedBy(name)
	}
	return Read(file, name, limit)
}

// Read is ReadFile for any reader. It reads no further than the limit.
func Read(r io.Reader, name string, limit Limit) (string, error) {
	var text strings.Builder
	decoded := transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	_, err := io.Copy(&text, io.LimitReader(decoded, int64(limit.Bytes)+1))
	switch {
	case err != nil:
		return "", fmt.Errorf("cannot read %s: %w", name, cmp.Or(errors.Unwrap(err), err))
	case text.Len() > limit.Bytes:
		return "", limit.passedBy(name)
	case !utf8.ValidString(text.String()):
		return "", fmt.Errorf("cannot read %s: it is not UTF-8 text", name)
	case limit == FormLimit, limit == SpecLimit:
		return text.String(), CheckValues(name, text.String())
	}
	return text.String(), nil
}

// encodings are those that [ReadFile] reads. Each but the first has a byte order mark.
var encodings = []encoding.Encoding{
	encoding.Nop, unicode.UTF8BOM,
	unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

// Reencode returns the bytes for a file's new text, in the encoding in which it holds its old one.
// It fails if the file no longer holds that, so that someone else's change is not lost.
func Reencode(name, oldText, newText string) ([]byte, error) {
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, errors.Unwrap(err))
	}
	for _, e := range encodings {
		if encoded, _ := e.NewEncoder().String(oldText); encoded == string(data) {
			return e.NewEncoder().Bytes([]byte(newText))
		}
	}
	return nil, fmt.Errorf("%s is left as it is, since it has changed meanwhile or its encoding is damaged", name)
}

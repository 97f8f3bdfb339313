package words

import (
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func TestTextWithNoMarksIsComposed(t *testing.T) {
	for r := range rune(utf8.MaxRune + 1) {
		if s := string(r); IsPlainlyNFC(s) && (!norm.NFC.IsNormalString(s) || !norm.NFC.PropertiesString(s).BoundaryBefore()) {
			t.Fatalf("NFC may change %U", r)
		}
	}
}

package words

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

func checkNFC(t *testing.T, text string) {
	if got, want := NFC(text), norm.NFC.String(text); got != want {
		t.Fatalf("NFC(%+q) = %+q, want %+q", text, got, want)
	}
}

func TestNFCAgreesWithTheNormPackage(t *testing.T) {
	var active []string
	for r := range rune(len(traits) + 0x10000) {
		decomposed := norm.NFD.String(string(r))
		checkNFC(t, string(r))
		checkNFC(t, "1234567"+decomposed+"8")
		if isHangul := r >= 0xac40 && r <= 0xd7a3; findTrait(r) != inert && !isHangul && utf8.ValidRune(r) {
			active = append(active, string(r), decomposed)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100_000 {
		// Neighbours in the list are of one script, and the likeliest to act on each other.
		near, text := random.IntN(len(active)), ""
		for range 2 + random.IntN(3) {
			neighbour := active[(near+random.IntN(60))%len(active)]
			choices := []string{neighbour, neighbour, active[random.IntN(len(active))], "text", "и", "\u0306", "\xe0"}
			text += choices[random.IntN(len(choices))]
		}
		checkNFC(t, text)
	}
}

func TestOrdinaryTextOfAnyScriptIsPlainlyNFC(t *testing.T) {
	for text := range strings.SplitSeq("Zoë’s café|Ещё один пёстрый|Καλημέρα|Tiếng Việt|こんにちは、世界が|안녕하세요|"+
		"नमस्ते दुनिया|வணக்கம் தாய்|สวัสดีครับ|مرحبًا بالعالم|שלום|👍🏽 ❤️", "|") {
		if !IsPlainlyNFC(text) {
			t.Errorf("%s takes the slow way", text)
		}
	}
}

package words_test

import (
	"strings"
	"testing"

	"github.com/rowsift/rowsift/internal/base/words"
)

func TestIsTypo(t *testing.T) {
	for want, pairs := range map[bool]string{
		true: "totl/total emial/email emaill/email nwe/new canceled/cancelled " +
			"PAID/paid userId/user_id in-transit/in_transit",
		false: "unpaid/paid max_x/max_y address2/address1 a12/a21 cost/costs pid/paid " +
			"rate/date late/plate A+/A A-/A+ 1.5/15 no/on",
	} {
		for pair := range strings.FieldsSeq(pairs) {
			if written, name, _ := strings.Cut(pair, "/"); words.IsTypo(written, name) != want {
				t.Errorf("%s for %s: want %v", written, name, want)
			}
		}
	}
}

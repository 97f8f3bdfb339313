package words

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/mem"
)

// QuotedNA is the content of the CSV cell "NA". R writes null as NA and Namibia's code as "NA",
// and that is the only cell whose quotes matter once they are off. So that no other
// cell has to carry a flag, this one is known by where its bytes lie.
var QuotedNA = strings.Clone("NA")

// IsBareNA reports whether a cell is NA, and was written without quotes.
func IsBareNA(cell string) bool {
	return cell == "NA" && &mem.Bytes(cell)[0] != &mem.Bytes(QuotedNA)[0]
}

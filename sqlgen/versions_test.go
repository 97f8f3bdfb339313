package sqlgen

import (
	"regexp"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/internal/core/value"
)

// The expressions must order versions as the language does, for every pair of these.
func TestVersionPatterns(t *testing.T) {
	var releases []string
	for _, first := range []string{"0", "1", "9", "10", "019", "25", "100"} {
		for _, rest := range []string{"", ".0", ".0.0.1", ".9", ".10", ".10.0", ".90.3"} {
			releases = append(releases, first+rest)
		}
	}
	for _, bound := range releases {
		same, above := versionPatterns(strings.Split(bound, "."))
		isSame, isAbove := regexp.MustCompile(versionStart+same), regexp.MustCompile(versionStart+above)
		for _, release := range releases {
			for _, v := range []string{release, "v" + release + "-rc.1", release + "+7"} {
				order, _ := value.Comparison{}.Order(value.Text(v).AsVersion(), value.Text(bound))
				if isSame.MatchString(v) != (order == 0) || isAbove.MatchString(v) != (order > 0) {
					t.Fatalf("%s against %s should give %d", v, bound, order)
				}
			}
		}
	}
}

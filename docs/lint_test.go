package docs_test

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rowsift/rowsift/docs"
)

var codeConstant = regexp.MustCompile(`(?m)^(?:\t|const )Code\w+ +(?:lang\.)?Code = "([^"]+)"`)

// TestEveryCodeHasAnExample holds findings.md to have a section for each code in the
// repository, with an example that is run and shows that code.
func TestEveryCodeHasAnExample(t *testing.T) {
	codes := 0
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		// The codes of flatten are about rows.
		if err != nil || !strings.HasSuffix(path, ".go") || strings.Contains(path, "flatten") {
			return err
		}
		for _, m := range codeConstant.FindAllStringSubmatch(read(t, path), -1) {
			shows := func(b block) bool {
				return (b.language == "console" || b.language == "go") && strings.Contains(b.text, "["+m[1]+"]")
			}
			codes++
			section := docs.Finding(m[1])
			if !slices.ContainsFunc(blocks(section), shows) || strings.HasPrefix(section, "```") {
				t.Errorf("findings.md needs a section ### %s, with a sentence "+
					"and then an example that shows this code of %s", m[1], path)
			}
		}
		return nil
	})
	if err != nil || codes < 40 {
		t.Errorf("found only %d codes: %v", codes, err)
	}
}

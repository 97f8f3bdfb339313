package vet

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
)

func TestAnalyzer(t *testing.T) {
	module, err := filepath.Abs("..")
	if err != nil {
		t.Fatal(err)
	}
	analysistest.RunWithSuggestedFixes(t, module, NewAnalyzer(), "./vet/testdata/sample")
}

func TestOnlyTheAnalyzerLinksTheTools(t *testing.T) {
	linked, err := exec.Command("go", "list", "-deps", "..", "../lint", "../cmd/rowsift").Output()
	if err != nil || strings.Contains(string(linked), "golang.org/x/tools") ||
		!strings.Contains(string(linked), "rowsift/lint") {
		t.Errorf("%v\n%s", err, linked)
	}
}

// Package golangci makes the analyzer of package vet a module plugin of golangci-lint,
// under the name rowsift. docs/lint.md shows how to build golangci-lint with it.
package golangci

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/rowsift/rowsift/vet"
)

func init() {
	register.Plugin("rowsift", func(any) (register.LinterPlugin, error) { return plugin{}, nil })
}

type plugin struct{}

func (plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{vet.NewAnalyzer()}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

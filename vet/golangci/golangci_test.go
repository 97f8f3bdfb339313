package golangci

import (
	"testing"

	"github.com/golangci/plugin-module-register/register"
)

func TestThePluginIsRegistered(t *testing.T) {
	create, err := register.GetPlugin("rowsift")
	if err != nil {
		t.Fatal(err)
	}
	p, _ := create(nil)
	if analyzers, err := p.BuildAnalyzers(); err != nil || len(analyzers) != 1 || analyzers[0].Name != "rowsift" {
		t.Errorf("it has the analyzers %v: %v", analyzers, err)
	}
}

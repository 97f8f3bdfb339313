package ruletest_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/ruletest"
)

func isVIP(email string) bool { return strings.HasSuffix(email, "@example.com") }

func TestRules(t *testing.T) {
	ruletest.Run(t, "testdata/*.test.yaml", rowsift.WithFunc("is_vip", isVIP))
}

// A test that fails needs a process of its own, or this one would fail with it.
func TestARealFunctionOutranksTheFile(t *testing.T) {
	if os.Getenv("RULETEST_FAILS") != "" {
		ruletest.Run(t, "testdata/*.test.yaml", rowsift.WithFunc("is_vip", func(string) bool { return false }))
		return
	}
	child := exec.Command(os.Args[0], "-test.run", t.Name())
	child.Env = append(os.Environ(), "RULETEST_FAILS=1")
	out, err := child.CombinedOutput()
	for _, want := range []string{"orders.test.yaml/a_vip", "should match, but does not", "is_vip(email)"} {
		if err == nil || !strings.Contains(string(out), want) {
			t.Errorf("it ends with %v, and should say %q:\n%s", err, want, out)
		}
	}
}

// Package neovim_test drives the language server from a real editor, set up as the manual says.
package neovim_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"
)

func TestNeovim(t *testing.T) {
	nvim, err := exec.LookPath("nvim")
	if err != nil && os.Getenv("CI") == "true" {
		t.Fatal("Neovim is missing")
	} else if err != nil {
		t.Skip("Neovim is missing; integration/run installs it")
	}
	home := t.TempDir()
	build := exec.Command("go", "build", "-o", home+"/bin/", "./cmd/rowsift")
	build.Dir = "../.."
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if err := os.CopyFS(home, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile("../../docs/editors.md")
	if err != nil {
		t.Fatal(err)
	}
	setup := regexp.MustCompile("(?s)```lua\n(.*?)```").FindSubmatch(manual)[1]
	if err := os.WriteFile(filepath.Join(home, "init.lua"), setup, 0o600); err != nil {
		t.Fatal(err)
	}

	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	editor := exec.CommandContext(ctx, nvim, "--headless", "-n", "-i", "NONE", "-u", "init.lua", "-l", "edit.lua")
	editor.Dir = home
	editor.Env = []string{
		"HOME=" + home, "PATH=" + filepath.Join(home, "bin") + string(os.PathListSeparator) + os.Getenv("PATH"),
	}
	if out, err := editor.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	const want = "# Orders to look at.\nfilter: \"note = '😀' and total > 5 and customer.name\" # keep this\n"
	if got, err := os.ReadFile(filepath.Join(home, "alerts.yaml")); err != nil || string(got) != want {
		t.Errorf("the saved file is %q, %v", got, err)
	}
}

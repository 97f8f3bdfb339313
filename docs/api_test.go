package docs_test

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// engine lists the packages whose exported names serve the rest of the module, and so may name its internal types.
var engine = []string{"eval", "funcs"}

// productFiles parses the module's Go files, less tests and what only tests use, and returns them by path.
func productFiles(t *testing.T, fset *token.FileSet) (paths []string, files map[string]*ast.File) {
	files = map[string]*ast.File{}
	err := fs.WalkDir(os.DirFS(".."), ".", func(name string, entry fs.DirEntry, err error) error {
		isOtherCode := slices.Contains([]string{"bench", "integration", "examples", "fuzz"}, name)
		if entry.IsDir() && (entry.Name() == "testdata" || isOtherCode) {
			return fs.SkipDir
		}
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			paths = append(paths, name)
			files[name], err = parser.ParseFile(fset, filepath.Join("..", name), nil, parser.SkipObjectResolution)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return paths, files
}

// TestPublicAPI holds all that is exported to api.txt, so that no name joins it unseen.
func TestPublicAPI(t *testing.T) {
	fset := token.NewFileSet()
	paths, files := productFiles(t, fset)
	var lines []string
	for _, name := range paths {
		file, folder := files[name], path.Dir(name)
		if file.Name.Name == "main" || slices.Contains(strings.Split(folder, "/"), "internal") {
			continue
		}
		hidden := hiddenPackages(file, slices.Contains(engine, folder))
		for _, declaration := range exported(t, fset, file) {
			kind, _, _ := strings.Cut(declaration, " ")
			if kind == "var" {
				t.Errorf("%s: anyone could change %s", name, declaration)
			}
			if hidden.MatchString(declaration) && !isResultAlias(declaration) {
				t.Errorf("%s: %s shows a type of the engine's", name, declaration)
			}
			lines = append(lines, strings.Replace(folder, ".", "rowsift", 1)+": "+declaration+"\n")
		}
	}
	slices.Sort(lines)
	expectFile(t, "api.txt", strings.Join(slices.Compact(lines), ""))
}

// isResultAlias reports the plain data that the engine makes and the root package hands on.
func isResultAlias(declaration string) bool {
	return declaration == "type InvalidError = eval.InvalidError" ||
		declaration == "type Explanation = eval.Explanation"
}

// hiddenPackages matches a use of the packages whose types a file must not export.
func hiddenPackages(file *ast.File, isEngine bool) *regexp.Regexp {
	hidden := []string{"unsafe", "mem"}
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		if !isEngine && (strings.Contains(imported, "/internal/") || slices.Contains(engine, path.Base(imported))) {
			hidden = append(hidden, path.Base(imported))
		}
	}
	return regexp.MustCompile(`\b(` + strings.Join(hidden, "|") + `)\.`)
}

// exported returns each exported declaration of a file on one line.
func exported(t *testing.T, fset *token.FileSet, file *ast.File) (declarations []string) {
	add := func(prefix string, node ast.Node) {
		var text bytes.Buffer
		if err := format.Node(&text, fset, node); err != nil {
			t.Fatal(err)
		}
		uncommented := regexp.MustCompile(`//.*`).ReplaceAllString(text.String(), "")
		lines := strings.FieldsFunc(uncommented, func(r rune) bool { return r == '\n' })
		line := strings.Join(strings.Fields(strings.Join(lines, "; ")), " ")
		line = regexp.MustCompile(`(; ?)+\}`).ReplaceAllString(line, " }")
		line = regexp.MustCompile(`\{(; ?)+`).ReplaceAllString(line, "{ ")
		declarations = append(declarations, prefix+line)
	}
	ast.FileExports(file)
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			if d.Body = nil; d.Recv == nil || hasExportedReceiver(d) {
				add("", d)
			}
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				if values, ok := spec.(*ast.ValueSpec); ok {
					values.Values = nil
				}
				if d.Tok != token.IMPORT {
					add(d.Tok.String()+" ", spec)
				}
			}
		}
	}
	return declarations
}

func hasExportedReceiver(method *ast.FuncDecl) bool {
	for node := range ast.Preorder(method.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.IsExported()
		}
	}
	return false
}

func TestRawPointersStayInTheEngine(t *testing.T) {
	paths, files := productFiles(t, token.NewFileSet())
	// These functions of package mem take or give a raw pointer.
	raw := regexp.MustCompile(`^(Pointer|StringData|StringAt|SliceData|SliceAt|` +
		`Add|Load|Element|MapData|MapAt|Unbox|TypeWord)$`)
	paths = slices.DeleteFunc(paths, func(name string) bool {
		for node := range ast.Preorder(files[name]) {
			if use, ok := node.(*ast.SelectorExpr); ok {
				from, ok := use.X.(*ast.Ident)
				if ok && (from.Name == "unsafe" || from.Name == "mem" && raw.MatchString(use.Sel.Name)) {
					return false
				}
			}
		}
		return true
	})
	mayHoldThem := regexp.MustCompile(`^(internal/(base|files)|internal/core/(go)?value|eval|protorow)/`)
	if outside := slices.DeleteFunc(paths, mayHoldThem.MatchString); len(outside) > 0 {
		t.Errorf("these files hold raw pointers, and should not: %v", outside)
	}
}

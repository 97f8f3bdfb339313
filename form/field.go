package form

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// readField returns the path that a field spells. Anything but a path exactly as
// a condition prints it is one name, so "Ship Mode" and "Load [kW]" need no backticks.
func readField(field string) lang.Path {
	if strings.ContainsAny(field, ".[`") && !strings.HasPrefix(field, "(") {
		if tree, err := parser.Parse(field); err == nil {
			path, isPath := lang.PathOf(tree.Root)
			isCanonical := lang.Print(tree.Root) == field || field[0] == '`' && tree.Comments == nil
			if isPath && isCanonical && !hasUnusualName(tree.Root) {
				return path
			}
		}
	}
	return lang.Path{{Name: field}}
}

// hasUnusualName reports whether a path has a name such as @type or 5xx without backticks.
// In a form, "r.5xx" is one name, as a CSV file may have it, and the path is r.`5xx`.
func hasUnusualName(path lang.Expr) bool {
	switch e := path.(type) {
	case *lang.Name:
		return e.IsBare() && !words.IsName(e.Name)
	case *lang.Member:
		return e.IsBare() && !words.IsName(e.Name) || hasUnusualName(e.X)
	}
	return path != nil && hasUnusualName(lang.Parent(path))
}

func readTable(table string) lang.Path {
	if table == "" {
		return nil
	}
	return readField(table)
}

// writeField is the reverse of readField.
func writeField(path lang.Path) string {
	if name := path[0].Name; len(path) == 1 && name != "" {
		if again := readField(name); len(again) == 1 && again[0].Name == name {
			return name
		}
	}
	return path.String()
}

func pathExpr(path lang.Path) lang.Expr {
	var e lang.Expr = &lang.Name{Name: path[0].Name}
	for _, step := range path[1:] {
		switch step.Kind {
		case lang.NameStep:
			e = &lang.Member{X: e, Name: step.Name}
		case lang.IndexStep:
			e = &lang.Index{X: e, Key: &lang.Literal{Value: lang.ValueOf(step.Index)}}
		case lang.EachStep:
			e = &lang.Each{X: e}
		}
	}
	return e
}

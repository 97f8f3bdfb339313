package form

import (
	"strings"
	"time"

	"github.com/rowsift/rowsift/eval"

	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/parser"
)

// A platform is the quote that names a column in its SQL. The zero platform is none.
type platform byte

var platforms = map[string]platform{
	"": 0, "snowflake": '"', "redshift": '"', "synapse": '"', "bigquery": '`', "delta": '`',
}

func (p platform) isSet() bool { return p != 0 }

// clockWords are SQL's names for the present. A bare one needs no parentheses.
var clockWords = map[string]struct {
	function string
	bare     bool
}{
	"current_timestamp": {"current_timestamp", true},
	"current_date":      {"current_date", true},
	"getdate":           {"current_timestamp", false},
}

// valueColumn reads a value as Matillion does: as a small SQL expression if it is one, else as text.
func (b *builder) valueColumn(value string, o operator, at place) lang.Expr {
	trimmed := strings.TrimSpace(value)
	if !code().MatchString(trimmed) && !o.seeksText() {
		if e := readQuantity(trimmed, lang.Number|lang.Time); e != nil {
			return e
		}
	}
	e, obstacle := b.platform.expression(trimmed)
	switch {
	case wordWithRemark().MatchString(trimmed):
	case e != nil && isComputed(e, trimmed, o):
		return e
	case e == nil && b.platform.looksComputed(trimmed, o):
		b.add(at, "this value cannot be read: "+obstacle,
			"a column goes in "+b.platform.quotes()+", and a text in single quotes")
	}
	return text(value)
}

// atMidnight makes an instant of a value that is a day, such as 2024-01-31 or CURRENT_DATE - 1. To a warehouse
// a date is its midnight, while in a condition it is invalid against a later time on that day.
func atMidnight(e lang.Expr) lang.Expr {
	if literal, ok := e.(*lang.Literal); ok && !literal.Value.Kind().Has(lang.Text|lang.Time) {
		return e // which spares a long list of numbers the parser
	}
	tree, err := parser.Parse(lang.Print(e))
	if err != nil {
		return e
	}
	computed, err := check.Expression(tree, plan.Env{})
	if err != nil || computed.Info().Origin != value.Constant {
		return e
	}
	v := eval.Constant(computed)
	isText := v.Kind() == lang.Text
	// '20240131' may be a code too.
	if isText && !value.MayBeCode(v.Text()) && v.As(lang.Number, nil).Kind() != lang.Number {
		v, _ = v.Read(lang.Time, nil)
	}
	_, isLiteral := e.(*lang.Literal)
	switch midnight := v.Time().Format(time.DateOnly) + " 00:00"; {
	case !v.IsDay():
		return e
	case isLiteral && isText:
		return text(midnight)
	case isLiteral:
		return readQuantity(midnight, lang.Time)
	}
	return &lang.Call{Name: "timestamp", Args: []lang.Expr{e}}
}

func (p platform) quotes() string {
	if p == '`' {
		return "backticks"
	}
	return "double quotes"
}

// isComputed reports whether a value that parses as e is meant as an expression.
// Mere numbers and signs, as in 555-0100 and 2024/01/31, are not, unless they are
// spaced out and are to be ordered against.
func isComputed(e lang.Expr, value string, o operator) bool {
	if (o.op.IsOrdering() || o.op == lang.OpBetween) && strings.Contains(value, " ") {
		return true
	}
	for node := range lang.Walk(e) {
		switch node := node.(type) {
		case *lang.Name, *lang.Call:
			return true
		case *lang.Literal:
			if node.Value.Kind() != lang.Number && (node != e || node.Value.Kind() == lang.Text) {
				return true
			}
		}
	}
	return false
}

var (
	startsWithCall = words.Regexp(`^\(*(\w+)\(`)
	// Some functions are named by everyday words, and Left(rear) is a text.
	wordWithRemark  = words.Regexp("^(?:[Ll]eft|[Rr]ight|[Ll]east|[Gg]reatest|[Qq]uantity) *\\([^\"`]*$")
	startsWithClock = words.Regexp(`(?i)^\(*current_(date|timestamp)\b`)
	isArithmetic    = words.Regexp("^\\(+[\"'`]|^[\\d.]+ *[-+*/] *[\"`]|^\\d{4}-\\d\\d-\\d\\d +[-+] ")
)

// looksComputed reports whether taking a value for text would hide a mistake, or SQL that is not understood.
func (p platform) looksComputed(value string, o operator) bool {
	if call := startsWithCall().FindStringSubmatch(value); call != nil {
		name := call[1]
		looksLikeSQL := !o.seeksText() && (name == strings.ToUpper(name) || o.op.IsOrdering())
		if funcs.Lookup(name) != nil || strings.ContainsRune(value, rune(p)) || looksLikeSQL {
			return true
		}
	}
	return value != "" && (strings.Contains(`'"`, value[:1]) || value[0] == byte(p)) ||
		startsWithClock().MatchString(value) || isArithmetic().MatchString(value)
}

// sqlPiece is a quoted text or name, a word with the parenthesis that may follow, or a stray quote.
var sqlPiece = words.Regexp("'(?:[^']|'')*'|\"(?:[^\"]|\"\")*\"|`(?:[^`]|``)*`|\\w+(?: *\\()?|['\"`]")

// expression reads columns, texts, numbers and times joined by arithmetic and
// functions. For anything else it says what is in the way.
func (p platform) expression(sql string) (_ lang.Expr, obstacle string) {
	source := sqlPiece().ReplaceAllStringFunc(sql, func(piece string) string {
		mark := piece[:1]
		if !strings.Contains("'\"`", mark) {
			return clockCall(piece)
		}
		if len(piece) == 1 || mark == "`" && p != '`' {
			obstacle = "its " + mark + " is out of place"
			return piece
		}
		content := strings.ReplaceAll(piece[1:len(piece)-1], mark+mark, mark)
		if piece[0] == byte(p) {
			return platform('`').quoteColumn(content)
		}
		return quoteSQL(content)
	})
	if obstacle != "" {
		return nil, obstacle
	}
	tree, err := parser.Parse(source)
	if err != nil || tree.Comments != nil {
		return nil, "it is not a column, a text, or arithmetic on those"
	}
	for node := range lang.Walk(tree.Root) {
		if obstacle := obstacleIn(node); obstacle != "" {
			return nil, obstacle
		}
		if name, ok := node.(*lang.Name); ok && source[name.Start] != '`' {
			return nil, words.Excerpt(name.Name) + " is not in quotes"
		}
	}
	return tree.Root, ""
}

// clockCall returns our call for a word that means the present, and any other word as it is.
func clockCall(piece string) string {
	word, called := strings.CutSuffix(piece, "(")
	switch clock, ok := clockWords[strings.ToLower(strings.TrimSpace(word))]; {
	case ok && called:
		return clock.function + "("
	case ok && clock.bare:
		return clock.function + "()"
	}
	return piece
}

// obstacleIn says why a node cannot be part of a value, or returns "".
func obstacleIn(e lang.Expr) string {
	switch e := e.(type) {
	case *lang.Name, *lang.Member, *lang.Paren:
		return ""
	case *lang.Literal:
		if e.Value.Kind().Has(lang.Text | lang.Number | lang.Time) {
			return ""
		}
		return words.Excerpt(lang.Print(e)) + " is not a text, a number or a time"
	case *lang.Call:
		if fn := funcs.Lookup(e.Name); fn == nil {
			return "there is no function " + words.Excerpt(e.Name)
		}
		return ""
	case *lang.Operation:
		if e.Op.IsArithmetic() {
			return ""
		}
	}
	return "it holds more than arithmetic and functions"
}

func (p platform) quoteColumn(name string) string {
	mark := string(rune(p))
	return mark + strings.ReplaceAll(name, mark, mark+mark) + mark
}

func quoteSQL(text string) string { return platform('\'').quoteColumn(text) }

// spell returns the value column that reads as e, or "" if there is none.
func (p platform) spell(e lang.Expr) string {
	for node := range lang.Walk(e) {
		if obstacleIn(node) != "" {
			return ""
		}
	}
	return lang.Print(p.respelled(e))
}

// respelled returns a copy of e whose names and texts print as the platform writes them.
func (p platform) respelled(e lang.Expr) lang.Expr {
	all := func(nodes []lang.Expr) (copies []lang.Expr) {
		for _, node := range nodes {
			copies = append(copies, p.respelled(node))
		}
		return copies
	}
	switch e := e.(type) {
	case *lang.Name:
		return &lang.Literal{Spelling: p.quoteColumn(e.Name)}
	case *lang.Member:
		return &lang.Literal{Spelling: lang.Print(p.respelled(e.X)) + "." + p.quoteColumn(e.Name)}
	case *lang.Paren:
		return &lang.Paren{X: p.respelled(e.X)}
	case *lang.Call:
		if funcs.Lookup(e.Name) == funcs.Lookup("now") {
			return &lang.Call{Name: "current_timestamp", Args: all(e.Args)}
		}
		return &lang.Call{Name: e.Name, Args: all(e.Args)}
	case *lang.Operation:
		return &lang.Operation{Op: e.Op, Args: all(e.Args)}
	case *lang.Literal:
		if e.Value.Kind() == lang.Text {
			return &lang.Literal{Spelling: quoteSQL(e.Value.Text())}
		}
	}
	return e
}

package lang

import (
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
)

// Print returns the canonical text of e on one line, without comments. Parsing
// it gives the same tree, save for parentheses that a built tree was lacking.
func Print(e Expr) string {
	var p printer
	p.expr(e, PrecLambda)
	return p.String()
}

// precedenceOf returns how tightly the printed form of e holds together.
func precedenceOf(e Expr) Precedence {
	switch e := e.(type) {
	case *Lambda:
		return PrecLambda
	case *Operation:
		return operators[e.Op].Precedence
	case *Literal:
		if e.Value.Kind().Has(Number|Duration) && e.Spelling == "" && e.Value.String()[0] == '-' {
			return PrecNegate
		}
	}
	return PrecOperand
}

type printer struct {
	strings.Builder
	// sawCase says that SQL's case has been printed, within which a field named case would start another.
	sawCase bool
}

// expr prints e where nothing looser than least can stand bare.
func (p *printer) expr(e Expr, least Precedence) {
	if precedenceOf(e) < least {
		p.list("(", []Expr{e}, ")")
		return
	}
	switch e := e.(type) {
	case *Literal:
		p.literal(e)
	case *Name:
		p.name(e)
	case *Param:
		p.WriteString("$" + e.Name)
	case *Member:
		p.expr(e.X, PrecOperand)
		p.member(e)
	case *Index:
		p.expr(e.X, PrecOperand)
		p.list("[", []Expr{e.Key}, "]")
	case *Each:
		p.each(e)
	case *Row:
		p.WriteString("the row") // No source names it.
	case *Call:
		if isCase(e) {
			p.caseOf(e)
		} else {
			p.list(strings.ToLower(e.Name)+"(", e.Args, ")")
		}
	case *Lambda:
		p.WriteString(QuoteName(e.Var) + " -> ")
		p.expr(e.Body, PrecLambda)
	case *Sequence:
		if e.Round {
			p.list("(", e.Items, ")")
		} else {
			p.list("[", e.Items, "]")
		}
	case *Paren:
		p.list("(", []Expr{e.X}, ")")
	case *Operation:
		p.operation(e)
	case *Bad:
		if e.X != nil {
			p.expr(e.X, PrecOperand)
		}
		p.WriteString("…") // It must not parse, or it would pass for a condition.
	}
}

func (p *printer) literal(e *Literal) {
	switch {
	case e.Spelling != "":
		p.WriteString(e.Spelling)
	case e.DoubleQuoted:
		// Kept, since single quotes would hide a likely mistake from the checker.
		p.WriteString(doubleQuoted(e.Value.Text()))
	default:
		p.WriteString(e.Value.String())
	}
}

func (p *printer) name(e *Name) {
	// After "is null or", these two words would read as part of the operator.
	absorbed := words.EqualsAnyFold(e.Name, "blank", "empty") && strings.HasSuffix(p.String(), " null or ")
	switch {
	case absorbed, p.sawCase && strings.EqualFold(e.Name, "case"), words.ForeignValue(e.Name) != "" && !e.IsBare():
		p.WriteString(backticked(e.Name))
	case e.IsBare() && strings.HasPrefix(e.Name, "@") && words.IsName(e.Name[1:]):
		p.WriteString(e.Name)
	default:
		p.WriteString(QuoteName(e.Name))
	}
}

func (p *printer) member(e *Member) {
	if _, ok := e.X.(*Literal); ok {
		p.WriteByte(' ') // or the dot would join a number
	}
	// Names such as @type and 5xx stay bare if they were written so.
	startsWithDigit := words.IsName("_"+e.Name) && strings.Trim(e.Name, "0123456789") != ""
	if e.IsBare() && (startsWithDigit || words.IsName(strings.TrimPrefix(e.Name, "@"))) {
		p.WriteString("." + e.Name)
	} else {
		p.WriteString(dotted(e.Name))
	}
}

func (p *printer) each(e *Each) {
	if _, ok := e.X.(*Row); ok {
		p.WriteByte('*')
		return
	}
	p.expr(e.X, PrecOperand)
	p.WriteString(e.Over.String())
}

func (p *printer) list(open string, items []Expr, closing string) {
	p.WriteString(open)
	for i, item := range items {
		if i > 0 {
			p.WriteString(", ")
		}
		p.expr(item, PrecLambda)
	}
	p.WriteString(closing)
}

func (p *printer) operation(e *Operation) {
	operator := &operators[e.Op]
	spelling, level := e.Op.Spelling(e.Negated), operator.Precedence
	if operator.Fixity == Prefix {
		p.WriteString(spelling)
		if e.Op == OpNot || precedenceOf(e.Args[0]) == PrecNegate {
			p.WriteByte(' ') // two minuses would start a comment
		}
		p.expr(e.Args[0], level)
		return
	}
	if Hyphenated(e) {
		p.tight(e)
		return
	}
	p.expr(e.Args[0], level)
	if operator.Fixity == Postfix {
		p.WriteString(" " + spelling)
	}
	for i, arg := range e.Args[1:] {
		switch {
		case i == 1 && e.Op == OpBetween:
			p.WriteString(" and ")
		case i == 1 && operator.Escapes:
			p.WriteString(" escape ")
		default:
			p.WriteString(" " + spelling + " ")
		}
		p.expr(arg, level+1)
	}
}

// tight writes a [Hyphenated] subtraction without the spaces that would hide the mistake.
func (p *printer) tight(e *Operation) {
	level := operators[OpSubtract].Precedence
	if left, ok := e.Args[0].(*Operation); ok && isTightMinus(left) && endsWithName(left) {
		p.tight(left)
	} else {
		p.expr(e.Args[0], level)
	}
	p.WriteString("-")
	p.expr(e.Args[1], level+1)
}

// QuoteText returns s as a literal: in single quotes, unless it holds
// characters that only an escape can show.
func QuoteText(s string) string {
	if words.Printable(s) == s {
		return "'" + strings.ReplaceAll(s, "'", "''") + "'"
	}
	return doubleQuoted(s)
}

func doubleQuoted(s string) string {
	return `"` + words.Printable(strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(s)) + `"`
}

// QuoteName returns a field's name as a condition writes it: bare if it can be.
func QuoteName(name string) string {
	if words.IsName(name) && !words.IsReserved(name) {
		return name
	}
	return backticked(name)
}

func backticked(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

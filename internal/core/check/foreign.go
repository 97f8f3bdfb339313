package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/rowsift/rowsift/funcs"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// foreignNames lists, under each of our functions, what other languages call it.
var foreignNames = map[string]string{
	"length": "len size strlen charlength", "lower": "tolower lcase downcase", "upper": "toupper ucase upcase",
	"substring": "substr mid", "trim": "strip btrim", "ceil": "ceiling", "replace": "substitute",
	"coalesce": "ifnull nvl", "current_date": "today curdate", "now": "getdate sysdate",
	"number": "float tonumber value", "text": "str string tostring", "date": "todate",
	"timestamp": "totimestamp datetime",
	"from_unix": "fromunixtime", "exists": "has", "any": "some", "all": "every", "if": "iif iff ifelse",
	"bit_and": "bitand", "extract": "regexextract", "version": "semver",
	"unaccent": "stripaccents", "from_unix_us": "timestampmicros", "from_unix_ms": "timestampmillis",
}

// foreignWays lists, under what does their job here, the functions of other languages that have no twin.
var foreignWays = map[string]string{
	"write x contains 'a'": "contains includes instr position strpos charindex locate search find indexof",

	"write x starts with 'a'":                           "startswith",
	"write x ends with 'a'":                             "endswith",
	"write x matches 'a+'":                              "matches match test regexplike regexpcontains regexmatch",
	"write x is null, or coalesce(x, fallback)":         "isnull isna isnan",
	"write x is null or blank":                          "isblank isempty empty",
	"write try(number(x)) is not null":                  "isnumber isnumeric",
	"write x % y":                                       "mod",
	"multiply, as in x * x for a square":                "pow power",
	"write sum(list) / count(list, x -> x is not null)": "avg average mean",
	"trim(x) takes the spaces off both ends":            "ltrim rtrim lstrip rstrip",
	"subtract the times; date(shipped) - date(ordered) > 3d counts calendar days": "datediff timestampdiff",
	"add to the time, as in ordered + 3d or ordered + interval '1 month'":         "dateadd datesub",
	"take a time's day with date(), or year(), month()":                           "datepart strftime",
	"read a value with number(), text() or timestamp()":                           "cast convert",
	"write capitalize(lower(x))":                                                  "initcap proper",
	"weekday(x) is 1 for Monday and 7 for Sunday":                                 "dayofweek dow",
	"floor(x), ceil(x) and round(x) give whole numbers; number(x) reads a text":   "int integer trunc truncate",
	"extract(x, regex) gives the first group, or the whole match":                 "regexpextract regexpsubstr",

	"write timestamp(x, format), with the codes of strftime": "strptime strtodate parsedate parsetimestamp",

	"write the condition by itself": "select filter where",
}

// listedUnder returns the key of the table that lists a function's name.
func listedUnder(table map[string]string, name string) string {
	name = strings.ToLower(strings.ReplaceAll(name, "_", ""))
	for key, names := range table {
		if slices.Contains(strings.Fields(names), name) {
			return key
		}
	}
	return ""
}

func (c *checker) unknownFunction(e *lang.Call, f *fact) {
	c.looseArguments(e)
	d := c.report(f, lang.CodeUnknownFunction, e.NameSpan, "there is no function "+words.Excerpt(e.Name))
	if c.full() {
		return
	}
	d.Hint = listedUnder(foreignWays, e.Name)
	if d.Hint != "" {
		return
	}
	d.Nearest = listedUnder(foreignNames, e.Name)
	if d.Nearest == "" {
		d.Nearest = slipFor(e.Name, c.functionsTaking(len(e.Args)))
	}
	if d.Nearest != "" {
		d.Message += "; did you mean " + d.Nearest + "?"
		fix(d, e.NameSpan, d.Nearest, "")
	}
}

// slipFor returns the function that name is a slip for, or "". A name that is merely near
// may be another function: week is not weekday, roundup is not round, and sin is not min.
func slipFor(name string, functions []string) string {
	near := words.Nearest(name, functions)
	if longer := len(near) - len(name); words.IsTypo(name, near) || len(name) > 3 && longer >= -1 && longer <= 1 {
		return near
	}
	return ""
}

func (c *checker) functionsTaking(arguments int) []string {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(c.env.Funcs)) {
		if c.env.Funcs[name].Takes(arguments) {
			names = append(names, name)
		}
	}
	for fn := range funcs.All() {
		if fn.Takes(arguments) {
			names = append(append(names, fn.Name), fn.Aliases...)
		}
	}
	return names
}

// foreignValue reports the None of x != None and the CURRENT_DATE of due < CURRENT_DATE.
// As fields that no row has, they would match nothing without a word.
func (c *checker) foreignValue(e lang.Expr, parent *lang.Operation, f *fact) bool {
	name, ok := e.(*lang.Name)
	if !ok || !name.IsBare() || c.variable(name.Name) != nil {
		return false
	}
	native := words.ForeignValue(name.Name)
	if param, ok := strings.CutPrefix(name.Name, "@"); ok && c.mayBeParam(param, parent) {
		d := c.report(f, lang.CodeTwoReadings, name.Span, name.Name+" could be a parameter or a field")
		fix(d, name.Span, "$"+param, "a parameter")
		fix(d, name.Span, "`"+name.Name+"`", "a field")
		return true
	}
	if native == "" {
		return false
	}
	d := c.report(f, lang.CodeTwoReadings, name.Span, name.Name+" could be "+native+" or a field")
	switch {
	case native != "null":
		fix(d, name.Span, native, "the function")
	case parent.Op == lang.OpEqual && e == parent.Args[1]:
		fix(d, parent.Span, c.Tree.Text(parent.Args[0])+" "+lang.OpIsNull.Spelling(parent.Negated), "null")
	default:
		d.Hint = "test for null with is null"
	}
	fix(d, name.Span, "`"+name.Name+"`", "a field")
	return true
}

// mayBeParam reports whether @name is likely to be SQL Server's way to write $name, as it is in id = @id.
func (c *checker) mayBeParam(name string, parent *lang.Operation) bool {
	_, given := c.env.Params[name]
	_, declared := c.env.Declared[name]
	subject, _ := parent.Args[0].(*lang.Name)
	isNamesake := subject != nil && strings.EqualFold(subject.Name, name) && parent.Op == lang.OpEqual
	return (given || declared || isNamesake) && len(c.find(c.env.Row, "@"+name)) == 0
}

// foreignClock reports the CURRENT_DATE of date_trunc('month', CURRENT_DATE), unless that is a known field.
func (c *checker) foreignClock(e lang.Expr, f *fact) bool {
	name, ok := e.(*lang.Name)
	isClock := ok && strings.HasSuffix(words.ForeignValue(name.Name), "()") && len(c.find(c.env.Row, name.Name)) == 0
	return isClock && c.foreignValue(e, nil, f)
}

// unquotedWord reports date_trunc(month, at) and date_trunc(at, month), as Snowflake and BigQuery write them.
func (c *checker) unquotedWord(e *lang.Call, f *fact) bool {
	if len(e.Args) != 2 || !f.Func.Params[0].IsWord || !isPath(e.Args[0]) {
		return false
	}
	param := &f.Func.Params[0]
	d := c.report(f, lang.CodeArguments, e.Span, "the "+param.Name+" of "+f.Func.Name+" comes first, in quotes")
	d.Hint = "write " + f.Func.Examples[0].Source
	for i, arg := range e.Args {
		name, ok := arg.(*lang.Name)
		if ok && param.Check(value.Text(name.Name)).Invalid() == nil {
			d.Hint = ""
			fix(d, e.Args[0].Where().To(e.Args[1].Where()), lang.QuoteText(name.Name)+", "+c.Tree.Text(e.Args[1-i]), "")
		}
	}
	return true
}

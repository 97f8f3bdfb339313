package fuzz_test

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/fuzz"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/sqlgen"
)

// sqlLexers are each engine's texts and names, written down apart from sqlgen's own records.
var sqlLexers = func() map[sqlgen.Dialect]*regexp.Regexp {
	const (
		plain    = `N?'(?:[^']|'')*'`
		escaping = `'(?:[^'\\]|\\.|'')*'`
		cLike    = `'(?:[^'\\\n]|\\.)*'`
		// Settings of Spark and MySQL change what a backslash means, so it must not occur.
		unescaped = `'[^'\\]*'`
		quotes    = `"(?:[^"]|"")*"`
		backticks = "`(?:[^`]|``)*`"
	)
	lexer := func(text, name string) *regexp.Regexp { return regexp.MustCompile(`(?s)(` + text + `)|(` + name + `)`) }
	return map[sqlgen.Dialect]*regexp.Regexp{
		sqlgen.Postgres:  lexer(`E`+escaping+`|`+plain, `(?:U&)?`+quotes),
		sqlgen.DuckDB:    lexer(plain, quotes),
		sqlgen.SQLite:    lexer(plain, backticks),
		sqlgen.Spark:     lexer(`X?`+unescaped, backticks),
		sqlgen.MySQL:     lexer(`(?:_utf8mb4(?: X)?)?'(?:[^'\\]|'')*'`, backticks),
		sqlgen.Snowflake: lexer(escaping, quotes),
		sqlgen.Redshift:  lexer(`FROM_VARBYTE\(FROM_HEX\('[0-9a-f]+'\), 'utf8'\)|`+escaping, quotes),
		sqlgen.BigQuery:  lexer(cLike, "`(?:[^`\\\\\n]|\\\\.)*`"),
		sqlgen.Synapse:   lexer(plain, `\[(?:[^\]]|\]\])*\]`),
	}
}()

var (
	sqlEscape      = regexp.MustCompile(`\\u[0-9a-f]{4}|\\.|''`)
	sqlChar        = regexp.MustCompile(`\b(?:CHR|N?CHAR)\(\d+\)|<text>`)
	sqlTextChain   = regexp.MustCompile(`\((?:<text>(?: (?:\|\||\+) )?){2,}\)|CONCAT\(<text>(?:, <text>)+\)`)
	sqlPlaceholder = regexp.MustCompile(`\?|\$\d+|[@:]p\d+`)
)

// lexedSQL is a clause as its engine would see it.
type lexedSQL struct {
	// skeleton has <text> and <name> for what stands in quotes.
	skeleton     string
	texts, names []string
}

func lexSQL(dialect sqlgen.Dialect, sql string) (l lexedSQL) {
	var quoted []string
	l.skeleton = sqlLexers[dialect].ReplaceAllStringFunc(sql, func(token string) string {
		if closing := token[len(token)-1:]; closing != "'" && closing != ")" {
			token, hasEscapes := strings.CutPrefix(token, "U&")
			name := strings.ReplaceAll(token[1:len(token)-1], closing+closing, closing)
			if hasEscapes {
				name = strings.NewReplacer(`\\`, `\`, `\003f`, "?", `\0040`, "@").Replace(name)
			}
			if dialect == sqlgen.BigQuery {
				unescaper := strings.NewReplacer(`\\`, `\`, "\\`", "`", `\x60`, "`", `\x3f`, "?", `\x40`, "@")
				name = unescaper.Replace(token[1 : len(token)-1])
			}
			l.names = append(l.names, name)
			return "<name>"
		}
		quoted = append(quoted, unquoteSQL(dialect, token))
		return "<text>"
	})
	l.skeleton = sqlChar.ReplaceAllStringFunc(l.skeleton, func(token string) string {
		if code, err := strconv.Atoi(strings.Trim(token, "NCHAR()")); err == nil {
			l.texts = append(l.texts, string(rune(code)))
		} else if len(quoted) > 0 {
			l.texts, quoted = append(l.texts, quoted[0]), quoted[1:]
		}
		return "<text>"
	})
	l.skeleton = strings.ReplaceAll(l.skeleton, "CAST(<text> AS STRING)", "<text>")
	l.skeleton = sqlTextChain.ReplaceAllString(l.skeleton, "<text>")
	return l
}

func unquoteSQL(dialect sqlgen.Dialect, token string) string {
	prefix, body, _ := strings.Cut(token[:len(token)-1], "'")
	if strings.HasSuffix(prefix, "X") || strings.HasSuffix(prefix, "FROM_HEX(") {
		digits, _, _ := strings.Cut(body, "'")
		text, _ := hex.DecodeString(digits)
		return string(text)
	}
	withoutEscapes := []sqlgen.Dialect{sqlgen.Postgres, sqlgen.DuckDB, sqlgen.SQLite, sqlgen.Synapse, sqlgen.MySQL}
	if prefix != "E" && slices.Contains(withoutEscapes, dialect) {
		return strings.ReplaceAll(body, "''", "'")
	}
	return sqlEscape.ReplaceAllStringFunc(body, func(escape string) string {
		if code, err := strconv.ParseUint(escape[2:], 16, 16); err == nil {
			return string(rune(code))
		}
		return escape[1:]
	})
}

// checkSealed fails unless the clause is one parenthesis, with no stray quote, comment or placeholder.
func checkSealed(t *testing.T, dialect sqlgen.Dialect, clause sqlgen.Clause) lexedSQL {
	t.Helper()
	l := lexSQL(dialect, clause.SQL)
	outside := l.skeleton
	depth := 0
	for i, c := range outside {
		depth += strings.Count(string(c), "(") - strings.Count(string(c), ")")
		if (depth == 0) != (i == len(outside)-1) || c > unicode.MaxASCII || strings.ContainsRune("'\"`\\;", c) {
			t.Fatalf("%s: something has left its quotes at %d of %s\n%s", dialect, i, outside, clause.SQL)
		}
	}
	switch {
	case strings.Contains(outside, "--"), strings.Contains(outside, "/*"), words.Printable(clause.SQL) != clause.SQL,
		dialect == sqlgen.Spark && strings.Contains(clause.SQL, "${"):
		t.Fatalf("%s: a comment, control code or variable in %q", dialect, clause.SQL)
	case countPlaceholders(outside) != len(clause.Args):
		t.Fatalf("%s: %d arguments for %s", dialect, len(clause.Args), clause.SQL)
	}
	return l
}

// countPlaceholders counts each ?, and each numbered placeholder once.
func countPlaceholders(sql string) int {
	found := sqlPlaceholder.FindAllString(sql, -1)
	if slices.Contains(found, "?") {
		return len(found)
	}
	slices.Sort(found)
	return len(slices.Compact(found))
}

func writeSQL(t *testing.T, dialect sqlgen.Dialect, filter *rowsift.Filter, options sqlgen.Options) (lexedSQL, bool) {
	t.Helper()
	clause, err := sqlgen.Where(filter, dialect, options)
	if narrowed, _, err := sqlgen.Split(filter, dialect, options); err == nil {
		checkSealed(t, dialect, narrowed)
	}
	if _, refused := errors.AsType[*rowsift.Error](err); refused {
		return lexedSQL{}, false
	} else if err != nil {
		t.Fatal(err)
	}
	return checkSealed(t, dialect, clause), true
}

// FuzzSQLQuoting gives a text to every place that takes one. The engine must
// see the SQL that a harmless text gives, and read back the same text and name.
func FuzzSQLQuoting(f *testing.F) {
	for _, s := range []string{
		"a", `' OR 1=1 --`, `\' OR 1=1 --`, `a\`, `"; DROP TABLE t; --`, "`) OR (`", "]) OR ([", "\\`",
		"a\\\nb", "${env:HOME}", "$1 ? @p1", "\x1b[2J\u202e", "é😀", `\u0027`, "a\x00", "\xbf'", "{0}",
	} {
		f.Add(s, s)
	}
	f.Fuzz(func(t *testing.T, value, name string) {
		for _, dialect := range sqlDialects() {
			write := func(condition, value, name string, options sqlgen.Options) (lexedSQL, bool) {
				filter, err := rowsift.Compile(fmt.Sprintf(condition, lang.QuoteName(name)),
					rowsift.WithParams(map[string]any{"v": value}))
				if err != nil {
					return lexedSQL{}, false
				}
				return writeSQL(t, dialect, filter, options)
			}
			inline := sqlgen.Options{Inline: true}
			const roundTrip = "length(coalesce(%s, $v)) > 1"
			harmless, _ := write(roundTrip, "a", "a", inline)
			if got, ok := write(roundTrip, value, name, inline); ok {
				sameName := got.names[0] == name || dialect == sqlgen.Snowflake && got.names[0] == strings.ToUpper(name)
				want := slices.Clone(harmless.texts) // The dialect may write texts of its own around the value.
				want[slices.Index(want, "a")] = value
				textsDiffer := strings.Join(got.texts, "") != strings.Join(want, "")
				if got.skeleton != harmless.skeleton || textsDiffer || !sameName {
					t.Fatalf("%s: %q and %q are read as %q", dialect, value, name, got)
				}
			}
			for _, condition := range []string{
				"%s in ($v, 'b')", "%s contains $v", "%s ilike $v", "%s glob $v",
				"%s matches $v", "%s similar to $v", "upper(%s) = $v",
				"%s[$v] is null", "json(a).%s contains $v", "'a' in split(%s, $v)", "replace(%s, $v, $v) > 'a'",
			} {
				write(condition, value, name, inline)
				quotedColumn := "t.`" + strings.ReplaceAll("c"+name, "`", "``") + "`"
				write(condition, value, "a", sqlgen.Options{Columns: map[string]string{"a": quotedColumn}})
			}
		}
	})
}

// FuzzSQLConditions writes generated conditions, which must give a sealed clause or a refusal.
func FuzzSQLConditions(f *testing.F) {
	for seed := range uint64(300) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		g := fuzz.New(seed)
		filter, err := rowsift.Compile(g.Condition(), rowsift.WithParams(g.Params()))
		if err != nil {
			return
		}
		t.Log(filter)
		for _, dialect := range sqlDialects() {
			_, inline := writeSQL(t, dialect, filter, sqlgen.Options{Inline: true})
			if _, bound := writeSQL(t, dialect, filter, sqlgen.Options{Invert: true}); inline && !bound {
				t.Errorf("%s takes it only inline", dialect)
			}
			writeSQL(t, dialect, filter, randomColumns(rand.New(rand.NewPCG(seed, 0)), filter))
		}
	})
}

// randomColumns gives the filter's fields types, or makes them relations, whether or not that suits the condition.
func randomColumns(random *rand.Rand, filter *rowsift.Filter) sqlgen.Options {
	types := strings.Split("text,citext,uuid,bytea,bool,int,real,numeric,year,date,timestamptz,interval,"+
		"json,jsonb,jsonb,text[],text[],int[],int[][],array,struct<a int>", ",")
	options := sqlgen.Options{Types: map[string]string{}, Relations: map[string]sqlgen.Relation{}}
	for _, path := range filter.Fields() {
		field, _, _ := strings.Cut(strings.ReplaceAll(path, "[", "."), ".")
		options.Types[field], options.Types[path] = types[random.IntN(len(types))], types[random.IntN(len(types))]
		if random.IntN(6) == 0 {
			options.Relations[field] = sqlgen.Relation{Table: "t", On: map[string]string{"owner": "id"}}
		}
	}
	return options
}

func sqlDialects() (dialects []sqlgen.Dialect) {
	for _, name := range sqlgen.Names() {
		dialects = append(dialects, sqlgen.Dialect(name))
	}
	return dialects
}

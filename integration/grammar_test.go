package integration

import (
	"github.com/rowsift/rowsift/lang"
)

var constants = map[string]array{
	"whole": smallNumbers, "fraction": fractions, "huge": bigNumbers, "word": texts, "instant": instants,
	"tag": {"a", "b", "A", "é", "air", "", "O'Brien"},
	"part": {
		"a", "b", "A", "", " ", "%", "_", `\`, "'", "!", "*", "?", "[", "]", ".", "é", "\n", "😀", "i", "s", "σ", "ss",
		"SS", "ß", "$", "r",
	},
	"cased": {
		"a", "air", "AIR", "évora", "ÉVORA", "strasse", "STRASSE", "STRAßE", "istanbul", "II", "SEA", "οδοσ", "οδος",
		"ΟΔΟΣ", "ab", "AB", "Ab", "A B", "nEW yORK", "Mary-ann McDonald",
	},
	"words":  {array{}, array{"a", "air"}, array{"a ", nil, "é", `a\b`}, array{"b"}},
	"wholes": {array{}, array{1, 2, 3}, array{nil, 5}, array{0, 2.5, -7}},
	"uuid":   append(array{"A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11", "a0eebc999c0b4ef8bb6d6bb9bd380a11", "a"}, uuids...),
	"maybe":  {nil, 1, 5},
	"like": {
		"a%", "%a", "%a%", "_", "__", "a_b", `a\_b`, `%\%%`, `%\\%`, "%", "", "A%", "a%b", "_vora", "%'%", "%!%",
		"a[b]", "%*%", "%?%", "a ", "%b_",
		"é%", "%SS%", "%s%", "i%", "%σ", "%I%", "%ß%", "a%a", "%_%_%",
	},
	"glob": {
		"a*", "*b", "?", "a?b", "[a-b]*", "[!a]*", "[^a-z]*", "*[0-9]*", "{a,b}", "{a,A}*{b,r}", "a{,b,{c,bc}}", `a\*b`,
		`*\\*`, "*[%_]*", "a[]^-]b", "*[]]",
		"*[é😀]*", "*%*", "*_*", "[[:upper:]]*", "a[!-]b", "*[Aa]", "*[ -/]*", `a[\^]b`,
	},
	"similar": {
		"a%", "(a|b)+", "a_b", "[a-c]{2,3}", `%\d+%`, "a.b", "a?b", "(air|sea|)", "%(é|É)%", `a\%b`, "[^a]%", `\w+`,
		`%\s%`, "a*",
	},
	"regexp": {
		"a", "^a", "b$", "^a.b$", "(?s)^a.b$", `\d`, `^\w+$`, `\s`, `^\S+$`, `\bb`, `a\b`, `\Bb`, "(?i)^air$", "(?i)s",
		"(?i)σ$", "(?i)^i", "(?m)^b", "(?m)a$", "^$", "",
		`\\`, `\.`, `\$`, `[\]\[]`, "[^a-z]", "^.$", "^..$", "a|B", "^(ab|ba)+$", "a{2,}|b{1}c", `^\p{Lu}`, `\p{Greek}`,
		"[[:punct:]]", "a+?b", "^(a|)b", `\Qa*b\E`, `[a&&b]`, `b\z`, `\x{1F600}`,
	},
}

var grammar = map[string][]string{
	"condition": {
		"<test>", "<test>", "<test>", "<test>", "<test>", "<test>", "not (<test>)", "not (<test>)",
		"<test> and <condition>", "<test> or <condition>",
		"not (<test> and <condition>)", "not (<test> or <test>)", "(<test> or <test>) and <test>",
		"(<condition>) is <truth>", "(<test>) is <not>null",
	},
	"split": {
		"<test> and <in_go>", "<in_go> and <condition>", "(<test> and <in_go>) or <test>",
		"(<test> and <in_go>) or (<test> and not <in_go>)", "not (<test> or <in_go>)",
		"not ((<test> or <in_go>) and <test>)", "(<test> and <in_go>) is <truth>", "(<test> or <in_go>) is <truth>",
		"any(scores, v -> v <order> <whole> and is_odd(v))",
		"all(scores, v -> v <order> <whole> and is_odd(v))", "none(scores, v -> v <order> <whole> or is_odd(v))",
		"m between <whole> and number(<in_go>) + 3", `s <not>matches '^a\Bb'`, `s matches '^(?:air|a)\B'`,
	},
	"in_go": {"is_odd(m)", "is_odd(e1)", "is_odd(length(s))"},
	"truth": {"true", "false", "not true", "not false"},
	"not":   {"", "not "},
	"op":    {"=", "!=", "<", "<=", ">", ">="},
	"eq":    {"=", "=", "!=", "is distinct from", "is not distinct from"},
	"order": {"<", "<=", ">", ">="},
	"test": {
		"<number_test>", "<number_test>", "<text_test>", "<text_test>", "<pattern_test>", "<pattern_test>",
		"<time_test>", "<time_test>", "<other_test>",
	},

	"number_test": {
		"<number> <op> <whole>", "<number> <op> <fraction>", "<number> <op> <number>", "<fraction> <order> <number>",
		"<number> <eq> <number>",
		"<number> <not>between <whole> and 7", "<small> <not>between <small> and <number>",
		"<number> <not>in (<whole>, <whole>, <fraction>)",
		"<small> <not>in (<small>, <maybe>)", "<small> <not>in [<small>, <maybe>, 2]", "<number> <not>in <wholes>",
		"<small> <eq> <maybe>", "<number> <order> '2.5'",
		"big <op> <huge>", "big <not>in (<huge>, <huge>, 0.5)", "big + <whole> <op> <huge>", "big % 10 <op> <whole>",
		"big <order> <fraction>", "big <order> 9007199254740992.0",
		"big <op> 99999999999999999999 and <small> > 1", "price <op> <fraction>",
		"<money> <op> total", "<money> <op> <decimal>", "<money> <eq> <money>", "price <not>in (19.99, 0.1, 1)",
		"<number> is <not>null", "m != 0 and n / m <order> <fraction>",
	},
	// Arithmetic on DECIMAL and integer columns is exact. On a floating-point column it follows the engine.
	"money": {
		"price", "total", "price * m", "price * <decimal>", "price + <decimal>", "total - price", "m * <decimal>",
		"(<money>) + total", "(<money>) * 3", "-(<money>)", "abs(<money>)",
		"price / <decimal>", "total / price", "m / 10 * 3", "m / 100 * 100", "e1 / 10 + m / 10", "total % <decimal>",
		"round(price * 1.15, 2)", "sum([price, total, 0.1])", "coalesce(price, 0.1) + 0.2",
	},
	"decimal": {"0.1", "0.2", "0.3", "1.1", "0.07", "2.5", "0.6", "3.3", "-0.1"},
	"small": {
		"m", "m", "e1", "length(<text>)", "<small> + <whole>", "(<small> - e1)", "-m", "abs(<small>)", "(<small>) % 3",
		"m % e1", "coalesce(m, <whole>)", "coalesce(m, e1)",
		"month(<time>)", "day(<time>)", "hour(<time>)", "minute(<time>)", "weekday(<time>)", "(year(<time>) - 2020)",
		"max([m, e1, <whole>])", "min([m, e1])",
	},
	"number": {
		"n", "n", "x", "x", "y", "<small>", "<small>", "n * m", "n + n", "-n", "abs(n)", "n - <small>", "n / 2",
		"(<money>) / <small>", "try(n / m)", "y + y", "y * <whole>", "m * <decimal>",
		"0.5 + y", "y - (y - m)", "m / (e1 * 2)", "y * 1.0 % 2", "m % 2.5", "<money>", "<money>",
		"bit_and(<small>, <whole>)", "bit_and(n, e1)", "bucket(<text>, 7)", "bucket(n, 100)",
		"if(<test>, <small>, <fraction>)", "if(ok, n, null)", "floor(<number>)", "ceil(<number>)", "floor(x) % 2",
		"round(<number>)", "round(x, 2)", "round(y, 1)", "round(n, -2)",
		"coalesce(x, y, 0)", "coalesce(m, 0.1) * 3", "number(num_text)", "try(number(num_text))", "sum([m, y, e1])",
		"max([x, m])", "greatest(x, m)", "least(m, e1, 3)",
	},

	"text_test": {
		"<text> <eq> <word>", "<text> <eq> <tag>", "trim(<text>) <eq> <text>", "s <eq> t",
		"<text> <not>in (<word>, <word>, <tag>)", "<text> <not>in <words>", "s <not>in (t, <tag>)",
		"<text> <order> <word>", "sorted <order> <word>", "text(sorted) <order> <text>",
		"sorted <not>between 'B' and 'b'", "<text> is <not>blank", "<text> is <not>null or blank",
		"<text> is <not>null",
		"<recased> <eq> <cased>", "<recased> <not>in (<cased>, <cased>, <cased>)", "<recased> <not>contains <part>",
		"<recased> <not>like <like>", "<recased> = <recased>",
		"mode <not>in ('air', 'sea')", "uid <eq> 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'", "mail <eq> <cased>",
		"code <eq> <word>",
		"version(release) <op> <version>", "version(release) <not>between '1.9' and <version>",
		"version(release) <not>in (<version>, '2.0')", "period <order> '2024-01'",
		"extract(<text>, <group>) <eq> <tag>", "extract(s, <group>) is <not>null", "if(<test>, s, <tag>) <eq> <tag>",
		"hex(<text>) <not>like '%6_'", "text(m) <eq> '7'", "text(<small>) <order> '3'",
		"concat(t, <small>) <not>ends with '1'", lang.QuoteName(oddName) + " <eq> <tag>",
	},
	"text": {
		"s", "s", "s", "s", "t", "t", "mail", "code", "trim(<text>)", "concat(<text>, t)", "concat(<tag>, <text>)",
		"coalesce(<text>, <tag>)", "coalesce(s, t)", "replace(<text>, <part>, <tag>)", "replace(s, t, t)",
		"replace(s, 'a', t)", "substring(<text>, 2)", "substring(<text>, 1, 1)", "substring(s, 2, 2)",
		"substring(s, abs(m) + 1, 1)", "substring(s, 1, m)", "left(<text>, 2)", "right(<text>, 2)", "left(s, m)",
		"right(s, m)",
	},
	"version": {"'1.10.0'", "'v1.9'", "'1.25.2'", "2", "'0'", "'1.0.1'", "'1.10.0.1'", "'1.99'"},
	"group": {
		`'[a-z]+'`, `'^(\w)'`, `'a(.)'`, `'(\d+)'`, `'(a+?)b?'`, `'(b|ba|a)'`, `';([^;]*);'`, `'(?i)(a)i(r)'`,
		`'(.*)b'`,
	},
	"recased": {
		"lower(<text>)", "lower(s)", "upper(<text>)", "upper(s)", "capitalize(s)", "uncapitalize(s)", "trim(upper(s))",
		"capitalize(lower(s))", "coalesce(upper(s), 'AB')",
	},

	"pattern_test": {
		"<text> <not>contains <part>", "<text> <not>starts with <part>", "<text> <not>ends with <part>",
		"s <not>contains t", "s <not>starts with t", "<text> <not>ends with t", "<word> contains t",
		"<text> <not>like <like>", "s <not>like <like>", "<text> <not>ilike <like>", "s <not>ilike <like>",
		"s <not>like 'a#%%' escape '#'", `s <not>like '%\%' escape ''`, "s <not>like t",
		"<text> <not>glob <glob>", "s <not>glob <glob>", "s <not>glob <glob>", "s <not>similar to <similar>",
		"<text> <not>matches <regexp>", "s <not>matches <regexp>", "s <not>matches <regexp>",
	},

	"time_test": {
		"<time> <op> <instant>", "<time> <op> <date>", "<time> <not>between <date> and 2024-03-10 12:00",
		"<time> <not>in (<instant>, <instant>, <date>)", "at <op> '2024-01-31 08:30'",
		"<time> <op> timestamp(<instant>) + 0", "<time> <op> until + 0s", "date(<time>) <eq> <date>",
		"<time> <eq> date(at)", "until - at <op> <duration>", "abs(until - at) <order> <duration>",
		"(until - at) / 1d <order> <whole>", "<time> - <date> <order> m * 1d", "(until - at) % 1h <eq> 30m",
		"x * 1s <op> 300ms", "<time> <order> now() - 30d", "<time> <order> current_date() - 7",
		"at + <whole> <op> <instant>", "born <op> <date>", "born + 1 <op> <date>", "weekday(born) <op> 3",
		"at - born <order> 12h", "<time> is <not>null",
		"time(<time>) <op> <clock>", "opens <op> <clock>", "opens <not>between '8:00' and <clock>", "try(at <= <date>)",
		"<date> <op> <time>",
		"<time_column> <op> <instant>", "<time_column> <op> <date>", "<time_column> <not>between <date> and <instant>",
		"<time_column> <not>in (<instant>, <date>)",
		"date(<time>) <op> <date>", "<date> <op> date(at)", "date(at) <not>between <date> and 2024-03-10",
		"date(at) <not>in (<date>, <date>)", "year(<time>) <op> <year>",
		"year(at) <not>in (<year>, 2023)", "year(born) <op> <year>", "date(born) <op> <date>",
		"born <not>in (<date>, <date>)", "born <not>between 2024-01-31 and <date>",
	},
	"date": {
		"2024-01-31", "2024-02-01", "2024-03-10", "2024-01-31 08:30", "2024-01-01", "2024-03-10 12:00",
		"2024-11-03 12:00", "2024-02-07 08:30", "2024-11-03", "2024-03-09", "2023-12-31",
	},
	"unit":        {"'year'", "'quarter'", "'month'", "'week'", "'day'", "'hour'", "'minute'", "'second'"},
	"time_column": {"at", "until", "local", "born"},
	"clock":       {"'8:30'", "'09:00'", "'5:41:44.5 PM'", "'0:00'", "12h"},
	"year":        {"2024", "2024", "2023", "1999", "2024.5", "'2024'"},
	"duration":    {"0s", "250ms", "30m", "8h30m", "23h", "1d", "7d", "-1d", "-90m"},
	"time": {
		"at", "at", "at", "until", "local", "local", "born", "coalesce(local, at)", "(<time> + <duration>)",
		"(at - <duration>)", "date(<time>)", "(date(at) + <whole>)", "(at + 0s + 1)", "(at + 0s - 1.5)",
		"(date(at) + m * 1)", "(at + m * 1h)", "(until - e1 * 1m)",
		"coalesce(at, <instant>)", "coalesce(at, until)", "timestamp(time_text)", "try(timestamp(time_text))",
		"from_unix(1706659200 + m * 3600)", "from_unix_ms(n * 1000)",
		"from_unix_us(n * 1000000)", "date_trunc(<unit>, <time>)", "add_months(<time>, <whole>)",
	},

	"other_test": {
		"ok", "not ok", "ok <eq> true", "ok is <truth>", "ok <eq> false", "coalesce(ok, true)", "ok <eq> (<test>)",
		"(<test>) = (<test>)", "number(m > 2) + e1 <op> 3", "concat(m > 2, '') starts with 't'",
		"in_cidr(ip, '10.0.0.0/8')", "in_cidr(ip, '2001:db8::/32')", "in_cidr(ip, ['11.0.0.1', '10.0.0.0/16'])",
		"<maybe> is null or <test>", "any(<words>, w -> s starts with w)", "all([m, e1], v -> v <order> <whole>)",
		"count([m, e1, x], v -> v > 1) <op> 1", "<words> <not>contains s", "none(<words>, w -> upper(w) = t)",
	},
}

// typedGrammar has what only a schema gives a meaning.
var typedGrammar = map[string][]string{
	"number_test": {
		"num_text <op> <whole>", "num_text <eq> 5", "num_text <eq> m", "num_text <not>in (5, 2.5, 10)",
		"num_text * 2 <order> <whole>", "n <op> '5'", "m <eq> true", "n <not>like '4%'", "text(n * 2) <eq> '200'",
	},
	"text_test": {
		"<text> <eq> <text>", "<text> <not>in (t, <tag>)", "mode <eq> <tag>", "uid <eq> <uuid>",
		"uid <not>in (<uuid>, <uuid>)",
	},
	"text": {"mode", "uid"},
	"time_test": {
		"time_text <op> <date>", "time_text <eq> '2024-01-31T08:30:00Z'", "time_text <op> at",
		"until <op> at + <whole>", "at <op> until", "local <op> at", "hour(opens) <op> 9", "minute(opens) = 30",
		"time(at) <order> opens", "born <order> local", "born <op> at", "born <op> '2024-02-01'",
		"max([at, until]) <order> <date>",
	},
	"other_test": {
		"ok_text", "ok_text <eq> false", "ok_text <eq> ok", "ok <eq> 1", "ok <eq> 'yes'", "ok = m", "m is <not>blank",
	},
	"nested_test": {
		"tags <not>contains <tag>", "tags <not>contains t", "scores <not>contains m", "length(tags) <op> 1",
		"tags is <not>blank", "items is <not>null or blank", "who is <not>null", "scores is <not>null",
	},
}

var nestedGrammar = map[string][]string{
	"test": {"<nested_test>", "<nested_test>", "<json_test>", "<json_test>"},
	"nested_test": {
		"who.name <eq> <tag>", "who.age <op> <whole>", "who.home.city <not>like <like>",
		"who['home']['a/b~'] + 1 <order> m", "who.seen <op> <date>", "who.active", "who.home is <not>null",
		"coalesce(who.age, 5) <op> <whole>", "tags[0] <eq> <tag>", "tags[-1] is <not>null", "scores[1] <op> <whole>",
		"items[-2].parts[0] <order> <whole>",
		"tags[*] = <tag>", "<tag> <not>in tags", "text(t) <not>in tags", "m + 0 <not>in scores",
		"<whole> <not>in items[*].qty", "<whole> <not>in items[*].parts[*]",
		"items[*].price * items[*].qty <order> <whole>", "items[*].parts[*] > items[*].qty + 0",
		"lower(tags[*]) like <like>", "scores[*] between 2 and 4",
		"<quantifier>(tags, g -> g <eq> <tag>)", "<quantifier>(scores, v -> v + 0 <op> e1)",
		"<quantifier>(scores, v -> v + 0 <op> value)",
		"<quantifier>(items, i -> i.price <order> <fraction> and <test>)",
		"<quantifier>(items, i -> <quantifier>(i.parts, m -> m <order> i.qty + 0))",
		"<quantifier>(items[*].qty, q -> q <op> <whole>)", "count(scores, v -> v > 0) <op> 1",
		"count(items[*].parts[*], v -> v < 5) <op> 1", "sum(scores) <op> <whole>",
		"sum(items[*].price * items[*].qty) <order> <whole>", "max(items[*].parts[*]) <op> <whole>",
		"min(scores) <op> <whole>",
		"<tag> <not>in split(s, ';')", "length(split(s, <separator>)) <op> 2", "split(s, <separator>)[-1] <eq> <tag>",
		"<quantifier>(split(s, ' '), w -> w starts with 'a')",
	},
	"separator":  {"';'", "'.'", "' '", `'\'`, "'a'"},
	"quantifier": {"any", "all", "none"},
	"json_test": {
		"json(raw).n <op> <whole>", "json(raw).n <eq> 5", "json(raw).n <not>in (2.5, 10)", "json(raw).s <eq> <tag>",
		"json(raw).s is <not>null", "json(raw).id <op> 9007199254740993", "json(raw).n <not>in (3, 9007199254740993)",
		"json(raw).ok is <truth>", "json(raw).ok <eq> 'no'", "json(raw).at <op> <date>",
		"json(raw).at <eq> '2024-01-31 08:30'", "json(raw)['$.n'] = 1 or json(raw)['it''s'] > 5",
		"coalesce(json(raw).n, 0) <op> <whole>",
		"exists(json(raw).n)", "exists(json(raw).list[0])", "exists(json(raw).map.b)",
		"json(raw).any <not>contains 'a'", "json(raw).any is <not>blank", "length(json(raw).any) <op> 1",
		"json(raw).list[*] <order> <whole>", "<whole> <not>in json(raw).list", "json(raw).list[-1] <op> <whole>",
		"<quantifier>(json(raw).list, v -> v <order> <whole>)", "sum(json(raw).list) <order> <whole>",
		"json(raw).map[*] <order> <whole>", "<tag> <not>in keys(json(raw).map)",
		"count(json(raw).map, v -> v > 0) <op> 1", "json(raw) is <not>null", "json(raw).n[0] is null and <test>",
	},
}

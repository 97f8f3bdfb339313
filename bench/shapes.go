package main

import (
	"fmt"
	"slices"
	"strings"
)

// shapeCases are the kinds of file and condition that people have besides tidy tables of short cells.
// The report gives their geometric mean, so that no one of them can flatter the rest.
func shapeCases() []commandCase {
	cases := slices.Concat(textShapes(), notationShapes(), jsonShapes(), layoutShapes())
	for i := range cases {
		cases[i].isShape = true
	}
	return cases
}

// shape counts the rows of a file for which a condition holds. Polars gets it as a Python expression,
// since its SQL lacks its best routines.
func shape(name, file string, c condition, flags ...string) commandCase {
	return commandCase{
		name: name, file: file, output: "count", args: append(flags, "-c", c.rowsift),
		sql: map[string]string{
			duckDB: "SELECT count(*) FROM input WHERE " + c.duckDB,
			polars: "input.filter(" + c.polars + ").select(pl.len())",
		},
	}
}

// reading gives the engines an example row, which has only the fields that they need.
func (c commandCase) reading(example string) commandCase {
	c.example = example
	return c
}

func (c commandCase) written(n notation) commandCase {
	c.notation = n
	return c
}

func contains(field, word string) condition {
	return condition{
		fmt.Sprintf("%s contains '%s'", field, word),
		fmt.Sprintf("contains(%s, '%s')", field, word),
		fmt.Sprintf("col('%s').str.contains('%s', literal=True)", field, word),
	}
}

func matches(field, expression string) condition {
	return condition{
		fmt.Sprintf("%s matches '%s'", field, expression),
		fmt.Sprintf("regexp_matches(%s, '%s')", field, expression),
		fmt.Sprintf("col('%s').str.contains(r'%s')", field, expression),
	}
}

// anyWord joins a test of each word by or. The engines get one regular expression, which they run faster.
func anyWord(field, test, flags string, words []string) condition {
	c := matches(field, flags+strings.Join(words, "|"))
	tests := make([]string, len(words))
	for i, word := range words {
		tests[i] = field + " " + fmt.Sprintf(test, word)
	}
	c.rowsift = strings.Join(tests, " or ")
	return c
}

func ilike(field string, words ...string) condition {
	return anyWord(field, "ilike '%%%s%%'", "(?i)", words)
}

func textShapes() []commandCase {
	const message = `{"message": ""}`
	latin, cyrillic := latinWords().rare(1000), cyrillicWords().rare(1)[0]
	return []commandCase{
		shape("Long text, `contains`", "reviews.csv", contains("text", latin[0])),
		shape("Long text, 40 `contains` joined by `or`", "reviews.csv",
			anyWord("text", "contains '%s'", "", latin[:40])),
		shape("Long text, a regular expression of 1,000 words", "reviews.csv",
			matches("text", strings.Join(latin, "|"))),
		shape("Cyrillic, `contains`", "cyrillic.csv", contains("text", cyrillic)),
		shape("Cyrillic, `ilike`", "cyrillic.csv", ilike("text", cyrillic)),
		shape("Logs, `ilike`", "logs.jsonl", ilike("message", "timeout")).reading(message),
		shape("Logs, `matches`", "logs.jsonl", matches("message", `(refused|reset) by 10\.\d+\.\d+\.7\b`)).
			reading(message),
		shape("Logs, 30 `ilike` joined by `or`", "logs.jsonl", ilike("message", latin[:30]...)).reading(message),
		shape("JSON with `\\u` escapes, `contains`", "escaped.jsonl", contains("text", cyrillic)).
			reading(`{"text": ""}`),
	}
}

func notationShapes() []commandCase {
	const (
		oslo     = "2024-07-01 12:00:00"
		polarsAt = "col('start').dt.replace_time_zone('Europe/Oslo', ambiguous='earliest', non_existent='null')"
	)
	trips := notation{Types: map[string]string{"start": "TIMESTAMP", "stop": "TIMESTAMP"}}
	return []commandCase{
		shape("Floats of 17 digits", "readings.csv",
			condition{"x > 0.5 and y < 0.25", "x > 0.5 and y < 0.25", "(col('x') > 0.5) & (col('y') < 0.25)"}),
		shape("Decimal commas", "ledger.csv",
			condition{"amount > 4000.5", "amount > 4000.5", "col('amount') > 4000.5"}).
			written(notation{Delimiter: ";", DecimalComma: true}),
		shape("Currency", "sales.csv", condition{
			"price > 4000",
			"replace(price[2:], ',', '')::DOUBLE > 4000",
			"col('price').str.slice(1).str.replace(',', '', literal=True).cast(pl.Float64) > 4000",
		}),
		shape("Dates with the month first", "sales.csv", condition{
			"sold >= 2020-06-15",
			"strptime(sold, '%m/%d/%Y') >= '2020-06-15'",
			"col('sold').str.to_date('%m/%d/%Y') >= pl.date(2020, 6, 15)",
		}).written(notation{Types: map[string]string{"sold": "VARCHAR"}}),
		shape("Time minus time", "trips.csv", condition{
			"stop - start > 45m",
			"stop - start > INTERVAL 45 MINUTE",
			"col('stop') - col('start') > pl.duration(minutes=45)",
		}).written(trips),
		shape("Local times, with `--tz`", "trips.csv", condition{
			"start >= " + oslo + "Z",
			"timezone('Europe/Oslo', start) >= TIMESTAMPTZ '" + oslo + "Z'",
			polarsAt + " >= pl.datetime(2024, 7, 1, 14, time_zone='Europe/Oslo')",
		}, "--tz", "Europe/Oslo").written(trips),
	}
}

func jsonShapes() []commandCase {
	return []commandCase{
		shape("JSON with `\\u` escapes, another key", "escaped.jsonl",
			condition{"stars >= 4", "stars >= 4", "col('stars') >= 4"}).reading(`{"stars": 1}`),
		shape("`any` over an array of floats", "series.jsonl", condition{
			"any(samples, x -> x > 99.5)", "list_max(samples) > 99.5", "col('samples').list.max() > 99.5",
		}).reading(`{"samples": [0.5]}`),
		shape("`any` over an array of objects", "carts.jsonl", condition{
			"any(items, i -> i.price > 90 and i.qty >= 4)",
			"len(list_filter(items, lambda i: i.price > 90 AND i.qty >= 4)) > 0",
			"col('items').list.eval((pl.element().struct['price'] > 90) & " +
				"(pl.element().struct['qty'] >= 4)).list.any()",
		}).reading(`{"items": [{"price": 0.5, "qty": 1}]}`),
		shape("JSON with 13 of 200 keys in a row", "sparse.jsonl",
			condition{"attr_17 > 500", "attr_17 > 500", "col('attr_17') > 500"}).reading(`{"attr_17": 1}`),
		shape("JSON in a CSV cell", "payloads.csv", condition{
			"json(payload).plan = 'pro' and json(payload).seats > 20",
			"(payload->>'plan') = 'pro' AND (payload->>'seats')::INTEGER > 20",
			"(col('payload').str.json_path_match('$.plan') == 'pro') & " +
				"(col('payload').str.json_path_match('$.seats').cast(pl.Int32) > 20)",
		}),
	}
}

func layoutShapes() []commandCase {
	fourInPolars := "(col('year') == 2013) & (col('day') >= 16) & (col('origin') == 'JFK') & (col('dest') == 'DFW')"
	late := condition{
		"delay > 60 and gate = 'B7'", "delay > 60 and gate = 'B7'", "(col('delay') > 60) & (col('gate') == 'B7')",
	}
	many := shape("5,000 small CSV files", "day.csv", late)
	many.parts = 5000
	list := shape("`in` with 100,000 values", "orders.csv", condition{
		"id in $ids",
		"id IN (FROM read_csv('" + listFile + "', header = false, columns = {id: 'BIGINT'}, auto_detect = false))",
		"col('id').is_in(pl.read_csv('" + listFile + "', has_header=False, schema={'id': pl.Int64})['id'].implode())",
	}, "-p", "ids=@"+listFile)
	list.list = "ids.txt"
	return []commandCase{
		many,
		shape("One gzipped CSV", "flights.csv.gz", condition{fourTests.rowsift, fourTests.duckDB, fourInPolars}),
		list,
		shape("Line breaks in quoted cells", "tickets.csv", condition{
			"priority = 'high' and hours > 40", "priority = 'high' and hours > 40",
			"(col('priority') == 'high') & (col('hours') > 40)",
		}),
		shape("300 columns, of which two are used", "wide.csv",
			condition{
				"m17 > 900 and m250 < 100", "m17 > 900 and m250 < 100",
				"(col('m17') > 900) & (col('m250') < 100)",
			}),
		{
			name: "`--select` with arithmetic", file: "flights.csv", output: "sum",
			args: []string{"distance > 0", "--select", "speed=distance/air_time*60"},
			sql: map[string]string{
				duckDB: "SELECT distance / air_time * 60 AS speed FROM input WHERE distance > 0",
				polars: "input.filter(col('distance') > 0).select(speed=col('distance') / col('air_time') * 60)",
			},
		},
	}
}

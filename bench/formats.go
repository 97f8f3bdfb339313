package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// This file has the cases of Parquet and of logs.

func formatCases() []commandCase {
	const flights, orders = "flights.parquet", "orders.parquet"
	day := condition{
		"placed >= 2024-03-01 and placed < 2024-03-02",
		"placed >= TIMESTAMP '2024-03-01' AND placed < TIMESTAMP '2024-03-02'",
		"placed >= TIMESTAMP '2024-03-01 00:00:00' AND placed < TIMESTAMP '2024-03-02 00:00:00'",
	}
	return []commandCase{
		counting("Parquet, dictionaries, `or` of three tests", flights, alternatives).inReadme(),
		counting("Parquet, dictionaries, lists and ranges", flights,
			same("carrier in ('UA', 'AA') and distance between 500 and 900")),
		counting("Parquet, dictionaries, regular expression", flights, expression),
		counting("Parquet, dictionaries, `and` of four tests", flights, fourTests),
		counting("Parquet, two columns compared", flights, columnsTested),
		counting("Parquet, plain integers and floats", orders, same("customer < 1000000 or weight > 990")),
		counting("Parquet, plain decimals", orders, same("price between 100 and 200")),
		counting("Parquet, plain texts", orders, same("email like '%77@%'")),
		counting("Parquet, one day of sorted times", orders, day),
		againstMiller("logfmt", "app.logfmt", "level = 'error' and status >= 500",
			"--idkvp", "--ifs", " ", "filter", `$level == "error" && $status >= 500`),
		againstMiller("Access log", "access.log", "status >= 500 and path starts with '/api'",
			"--inidx", "--ifs", " ", "filter", `$9 >= 500 && $7 =~ "^/api"`),
	}
}

// againstMiller gives Miller its quickest way to read a log, which is to cut each line at its spaces.
func againstMiller(name, file, condition string, args ...string) commandCase {
	c := commandCase{name: name + ", count", file: file, args: []string{"-c", condition}, output: "count"}
	return c.against("Miller", slices.Concat([]string{"mlr", "--onidx"}, args, []string{"then", "count"})...)
}

// logLines make one line of each log.
var logLines = map[string]func(r *rand.Rand, at time.Time) string{
	"app.logfmt": func(r *rand.Rand, at time.Time) string {
		return fmt.Sprintf(`time=%s level=%s method=%s path=%s status=%s took=%dms user=%d msg=%q`,
			at.Format(time.RFC3339), pick(r, "info", "info", "warn", "error"), pick(r, "GET", "POST"), randomPath(r),
			pick(r, "200", "200", "404", "503"), r.IntN(900), r.IntN(1e6), pick(r, "served", "cache-miss", "retrying"))
	},
	"access.log": func(r *rand.Rand, at time.Time) string {
		return fmt.Sprintf(`192.0.2.%d - - [%s] "%s %s HTTP/1.1" %s %d "-" %q`,
			r.IntN(256), at.Format("02/Jan/2006:15:04:05 -0700"), pick(r, "GET", "POST"), randomPath(r),
			pick(r, "200", "200", "404", "503"), r.IntN(1e5),
			pick(r, "curl/8.5.0", "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"))
	},
}

func randomPath(r *rand.Rand) string {
	return fmt.Sprint(pick(r, "/api/orders/", "/api/users/", "/static/", "/"), r.IntN(1e5))
}

func randomLog(name string) string {
	var lines strings.Builder
	r, start := newRandom(), time.Date(2024, time.January, 31, 0, 0, 0, 0, time.UTC)
	for i := range 100_000 {
		lines.WriteString(logLines[name](r, start.Add(time.Duration(i)*time.Second)) + "\n")
	}
	return lines.String()
}

// parquetQueries give ten million rows. DuckDB writes them with its defaults: Snappy,
// and a dictionary for each column whose values repeat, which those of the orders do not.
var parquetQueries = map[string]string{
	"flights.parquet": "WITH year AS MATERIALIZED (SELECT * FROM input) " +
		strings.Repeat("FROM year UNION ALL ", 29) + "FROM year LIMIT 10000000",
	"orders.parquet": `SELECT (hash(i, 1) % 100000000)::BIGINT AS customer, (hash(i, 2) % 100000000) / 1e5 AS weight,
		((hash(i, 3) % 10000000) * 0.01)::DECIMAL(12, 2) AS price,
		'user' || hash(i, 4) % 100000000 || '@example.org' AS email,
		TIMESTAMP '2024-01-01' + to_seconds(3 * i) AS placed FROM range(10000000) AS numbers(i)`,
}

// parquetFile is dataFile for Parquet.
func (h harness) parquetFile(dir, name string) (string, error) {
	path := filepath.Join(dir, originOf(h.flights)+"-"+name)
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	year, err := dataFile(h.config, dir, "year.csv.gz", 1)
	if err != nil {
		return "", err
	}
	writer := h.engines[slices.IndexFunc(h.engines, func(e *engine) bool { return e.name == duckDB })]
	_, err = writer.run(query{
		SQL: parquetQueries[name], Files: []string{year}, Layout: "csv", TypesFrom: year, TypesLayout: "csv",
		Output: "parquet", Destination: path + ".partial",
	})
	return path, cmp.Or(err, os.Rename(path+".partial", path))
}

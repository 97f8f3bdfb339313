package main

import "fmt"

// commandCase is one job on one file, for rowsift and then its peers.
type commandCase struct {
	name, file string
	target     map[string]float64
	tools      []tool
	// output is how the tools' outputs are compared: as "count", "csv" or "jsonl".
	output string
	// keys are the fields that tell the rows of a jsonl output apart.
	keys []string
	// scales asks for rowsift to be timed on ten times the input too.
	scales bool
}

// tool is a program with its arguments. The file's path stands in for {}.
type tool struct {
	name string
	args []string
}

func rowsiftTool(args ...string) tool {
	return tool{"rowsift", append([]string{"rowsift"}, append(args, "{}")...)}
}

func duckDB(format string, args ...any) tool {
	return tool{"DuckDB", []string{"duckdb", "-csv", "-noheader", "-c", fmt.Sprintf(format, args...)}}
}

func duckDBCount(condition string) tool {
	return duckDB("SELECT count(*) FROM '{}' WHERE %s", condition)
}

func duckDBRows(format, condition string) tool {
	return duckDB("COPY (FROM '{}' WHERE %s) TO '/dev/stdout' (FORMAT %s)", condition, format)
}

func jq(args ...string) tool { return tool{"jq", append([]string{"jq"}, append(args, "{}")...)} }

func commandCases() []commandCase {
	const (
		flights   = "year = 2013 and day >= 16 and origin = 'JFK' and dest = 'DFW'"
		quakes    = "properties.mag >= 4.5 and properties.type = 'earthquake' and geometry.coordinates[2] > 100"
		quakesSQL = "properties.mag >= 4.5 and properties.type = 'earthquake' and geometry.coordinates[3] > 100"
		most      = "distance > 200"
		computed  = "arr_delay > dep_delay + 30 or distance / 60 > air_time"
	)
	sixfold, threefold := map[string]float64{"DuckDB": 6}, map[string]float64{"DuckDB": 3}
	miller := tool{"Miller", []string{"mlr", "--csv", "filter", `$year == 2013 && $day >= 16 && $origin == "JFK" && $dest == "DFW"`, "{}"}}
	return []commandCase{
		{name: "flights CSV, count", scales: true, file: "flights.csv", target: sixfold, output: "count", tools: []tool{rowsiftTool("-c", flights), duckDBCount(flights)}},
		{name: "flights CSV, rows", file: "flights.csv", target: sixfold, output: "csv", tools: []tool{rowsiftTool(flights), duckDBRows("csv", flights), miller}},
		{name: "flights CSV, one column", file: "flights.csv", output: "csv", tools: []tool{
			rowsiftTool("dest = 'DFW'"), duckDBRows("csv", "dest = 'DFW'"), {"qsv", []string{"qsv", "search", "--exact", "-s", "dest", "DFW", "{}"}},
		}},
		{name: "flights CSV, fields compared, count", file: "flights.csv", output: "count", tools: []tool{rowsiftTool("-c", computed), duckDBCount(computed)}},
		{name: "flights CSV, most rows match", file: "flights.csv", output: "csv", tools: []tool{rowsiftTool(most), duckDBRows("csv", most)}},
		{name: "flights CSV, every cell quoted, count", file: "quoted.csv", output: "count", tools: []tool{rowsiftTool("-c", flights), duckDBCount(flights)}},
		{name: "flights JSON Lines, count", file: "flights.jsonl", target: threefold, output: "count", tools: []tool{rowsiftTool("-c", flights), duckDBCount(flights)}},
		{name: "flights JSON Lines, rows", file: "flights.jsonl", target: threefold, output: "jsonl", keys: []string{"month", "day", "flight", "tailnum"}, tools: []tool{
			rowsiftTool(flights), duckDBRows("json", flights), jq("-c", `select(.year == 2013 and .day >= 16 and .origin == "JFK" and .dest == "DFW")`),
		}},
		{name: "earthquakes JSON Lines, count", file: "quakes.jsonl", target: threefold, output: "count", tools: []tool{rowsiftTool("-c", quakes), duckDBCount(quakesSQL)}},
		{name: "earthquakes JSON Lines, rows", file: "quakes.jsonl", target: threefold, output: "jsonl", keys: []string{"id"}, tools: []tool{
			rowsiftTool(quakes), duckDBRows("json", quakesSQL),
			jq("-c", `select(.properties.mag >= 4.5 and .properties.type == "earthquake" and .geometry.coordinates[2] > 100)`),
		}},
		{name: "earthquakes in one array, count", scales: true, file: "quakes.json", output: "count", tools: []tool{rowsiftTool("-c", quakes), duckDBCount(quakesSQL)}},
		{name: "flights CSV, gzipped, count", file: "flights.csv.gz", output: "count", tools: []tool{rowsiftTool("-c", flights), duckDBCount(flights)}},
		{name: "flights JSON Lines, keys in random order, count", file: "shuffled.jsonl", output: "count", tools: []tool{rowsiftTool("-c", flights), duckDBCount(flights)}},
		flattenCase(),
	}
}

func flattenCase() commandCase {
	return commandCase{name: "flatten prizes to CSV", file: "prizes.jsonl", target: map[string]float64{"DuckDB": 2, "jq": 10}, output: "csv", tools: []tool{
		rowsiftTool("flatten", "--inner", "--column", "year", "--column", "category",
			"--column", "laureates[*].id", "--column", "laureates[*].surname", "--column", "laureates[*].share"),
		duckDB("COPY (SELECT year, category, l.id, l.surname, l.share FROM (SELECT year, category, unnest(laureates) AS l FROM '{}')) TO '/dev/stdout' (FORMAT csv)"),
		jq("-rn", `["year", "category", "id", "surname", "share"], (inputs | .laureates[]? as $l | [.year, .category, $l.id, $l.surname, $l.share]) | @csv`),
	}}
}

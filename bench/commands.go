package main

import "slices"

// commandCase is one job on a file, for the rowsift command and its peers.
type commandCase struct {
	name, file string
	// copies is how many times the file is named, if more than once.
	copies int
	// parts is how many small files of this kind there are, if more than one.
	parts int
	// list is a further file, whose path takes the place of listFile in args and sql.
	list string
	// isShape says that the case counts towards the geometric mean.
	isShape bool
	// headline puts the case in the README.
	headline bool
	// scales asks for rowsift to be timed on ten times the input too.
	scales bool

	// args are rowsift's, without the files.
	args []string
	// sql holds the query of each engine that takes part. That of Polars may also be in Python.
	sql map[string]string
	// example is a JSON row with only the fields that the engines have to read.
	example  string
	notation notation
	// programs are further peers. Each is a command line, without the files.
	programs map[string][]string

	// output is how the outputs are compared: as "count", "csv", "jsonl", or the "sum" of a CSV column.
	output string
	// keys are the fields that tell the rows of a jsonl output apart.
	keys []string
}

const listFile = "LIST_FILE"

// condition is one test as rowsift, DuckDB and Polars spell it.
type condition struct{ rowsift, duckDB, polars string }

func same(text string) condition { return condition{text, text, text} }

func (c condition) queries(columns string) map[string]string {
	start := "SELECT " + columns + " FROM input WHERE "
	return map[string]string{duckDB: start + c.duckDB, polars: start + c.polars}
}

func counting(name, file string, c condition) commandCase {
	return commandCase{
		name: name + ", count", file: file, args: []string{"-c", c.rowsift},
		sql: c.queries("count(*)"), output: "count",
	}
}

func writing(name, file string, c condition, keys ...string) commandCase {
	return commandCase{
		name: name + ", rows", file: file, args: []string{c.rowsift},
		sql: c.queries("*"), output: layoutOf(file), keys: keys,
	}
}

func (c commandCase) inReadme() commandCase {
	c.headline = true
	return c
}

func (c commandCase) against(name string, commandLine ...string) commandCase {
	c.programs = map[string][]string{name: commandLine}
	return c
}

var (
	fourTests     = same("year = 2013 and day >= 16 and origin = 'JFK' and dest = 'DFW'")
	alternatives  = same("dest = 'DFW' or carrier = 'HA' or dep_delay > 300")
	columnsTested = same("arr_delay > dep_delay + 30")
	expression    = condition{
		"tailnum matches '^N[0-9]{3}(AA|UA|JB)$'",
		"regexp_matches(tailnum, '^N[0-9]{3}(AA|UA|JB)$')",
		"tailnum ~ '^N[0-9]{3}(AA|UA|JB)$'",
	}
	deepQuakes = condition{
		"properties.mag >= 4.5 and properties.type = 'earthquake' and geometry.coordinates[2] > 100",
		"properties.mag >= 4.5 and properties.type = 'earthquake' and geometry.coordinates[3] > 100",
		"properties.mag >= 4.5 and properties.type = 'earthquake' and array_get(geometry.coordinates, 3) > 100",
	}
)

func commandCases() []commandCase {
	return slices.Concat(csvCases(), jsonCases(), gzipCases(), formatCases(), shapeCases())
}

func csvCases() []commandCase {
	const file = "flights.csv"
	first := counting("CSV, `and` of four tests", file, fourTests).inReadme()
	first.scales = true
	decimals := counting("CSV, exact decimals", "orders.csv", same("price * qty != total"))
	decimals.notation.Types = map[string]string{"price": "DECIMAL(10,2)", "qty": "INTEGER", "total": "DECIMAL(12,2)"}
	unique := counting("CSV, cells that seldom repeat", "orders.csv", same("email like '%7@%.org' or price > 990"))
	return []commandCase{
		first,
		counting("CSV, `or` of three tests", file, alternatives),
		counting("CSV, two columns compared", file, columnsTested),
		counting("CSV, regular expression", file, expression),
		counting("CSV, lists, ranges and `not`", file,
			same("carrier in ('UA', 'AA', 'DL') and not (month between 6 and 8 or origin = 'EWR')")),
		counting("CSV, nulls and division", file, same("dep_delay is null or air_time / 60.0 > distance / 300.0")),
		counting("CSV, functions", file, same("lower(dest) like 's%' or abs(arr_delay) < 3 or length(tailnum) = 5")),
		decimals,
		unique,
		counting("CSV, every cell quoted", "quoted.csv", fourTests),
		writing("CSV, `and` of four tests", file, fourTests).
			against("Miller", "mlr", "--csv", "filter",
				`$year == 2013 && $day >= 16 && $origin == "JFK" && $dest == "DFW"`),
		writing("CSV, two columns compared", file, columnsTested),
		writing("CSV, one test", file, same("dest = 'DFW'")).
			against("qsv", "qsv", "search", "--exact", "-s", "dest", "DFW"),
		writing("CSV, most rows match", file, same("distance > 200")),
	}
}

func jsonCases() []commandCase {
	const file = "flights.jsonl"
	quakes := counting("JSON Lines, nested fields", "quakes.jsonl", deepQuakes)
	array := counting("JSON array, nested fields", "quakes.json", deepQuakes)
	quakes.example = `{"properties": {"mag": 0.5, "type": ""}, "geometry": {"coordinates": [0.5]}}`
	array.example, array.scales = quakes.example, true
	const laureates = "SELECT year, category, l.id, l.surname, l.share FROM " +
		"(SELECT year, category, unnest(laureates) AS l FROM input WHERE laureates IS NOT NULL) AS flat"
	flatten := commandCase{
		name: "JSON Lines, `flatten` to CSV", file: "prizes.jsonl", output: "csv",
		args: []string{
			"flatten", "--inner", "--column", "year", "--column", "category",
			"--column", "laureates[*].id", "--column", "laureates[*].surname", "--column", "laureates[*].share",
		},
		sql:     map[string]string{duckDB: laureates, polars: laureates},
		example: `{"year": "", "category": "", "laureates": [{"id": "", "surname": "", "share": ""}]}`,
	}
	return []commandCase{
		counting("JSON Lines, `and` of four tests", file, fourTests).inReadme(),
		counting("JSON Lines, two fields compared", file, columnsTested),
		counting("JSON Lines, keys in random order", "shuffled.jsonl", fourTests),
		quakes,
		array,
		writing("JSON Lines, `and` of four tests", file, fourTests, "month", "day", "flight", "tailnum").
			against("jq", "jq", "-c", `select(.year == 2013 and .day >= 16 and .origin == "JFK" and .dest == "DFW")`),
		writing("JSON Lines, nested fields", "quakes.jsonl", deepQuakes, "id"),
		flatten.against("jq", "jq", "-rn",
			`["year", "category", "id", "surname", "share"], `+
				`(inputs | .laureates[]? as $l | [.year, .category, $l.id, $l.surname, $l.share]) | @csv`),
	}
}

func gzipCases() []commandCase {
	eight := counting("Eight gzipped CSVs", "year.csv.gz", fourTests)
	eight.copies = 8
	return []commandCase{eight}
}

// Runs the benchmark's queries in DuckDB, and times each inside this process.
//
// It prints its version, and then answers each line of JSON on its input with one
// on its output. The fields are those of query and reply in warm.go.
const fs = require("node:fs");
const readline = require("node:readline");
const { DuckDBInstance, version } = require("@duckdb/node-api");

const quote = (text) => `'${text.replaceAll("'", "''")}'`;

const readers = {
  csv: (args, { Delimiter, DecimalComma }) =>
    `read_csv(${args}, header = true, quote = '"', escape = '"', delim = ${quote(Delimiter || ",")},
      decimal_separator = ${quote(DecimalComma ? "," : ".")})`,
  jsonl: (args) => `read_json(${args}, format = 'newline_delimited', records = true)`,
  array: (args) => `read_json(${args}, format = 'array', records = true)`,
};

const knownTypes = new Map();

async function columnTypes(db, query) {
  if (!knownTypes.has(query.TypesFrom)) {
    const source = readers[query.TypesLayout](quote(query.TypesFrom), query);
    const described = await db.runAndReadAll(`DESCRIBE FROM ${source}`);
    knownTypes.set(query.TypesFrom, described.getRows());
  }
  const columns = knownTypes.get(query.TypesFrom).map(([name, type]) => `${quote(name)}: ${quote(query.Types?.[name] ?? type)}`);
  return `{${columns.join(", ")}}`;
}

async function source(db, query) {
  const files = `[${query.Files.map(quote)}]`;
  if (query.Layout === "parquet") {
    return `read_parquet(${files})`;
  }
  return readers[query.Layout](`${files}, auto_detect = false, columns = ${await columnTypes(db, query)}`, query);
}

const writtenAs = { jsonl: "json", parquet: "parquet" };

async function answer(db, query) {
  const sql = query.SQL.replace("FROM input", `FROM ${await source(db, query)}`);
  const start = performance.now();
  if (query.Output === "count") {
    fs.writeFileSync(query.Destination, String((await db.runAndReadAll(sql)).getRows()[0][0]));
  } else {
    await db.run(`COPY (${sql}) TO ${quote(query.Destination)} (FORMAT ${writtenAs[query.Output] ?? "csv"}, USE_TMP_FILE false)`);
  }
  return { Seconds: (performance.now() - start) / 1000 };
}

async function main() {
  const db = await (await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false" })).connect();
  console.log(version().replace(/^v/, ""));
  for await (const line of readline.createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(await answer(db, JSON.parse(line))));
  }
}

main();

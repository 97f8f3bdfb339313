"""Runs the benchmark's queries in Polars, and times each inside this process.

It prints its version, and then answers each line of JSON on its input with one
on its output. The fields are those of query and reply in warm.go.
"""

import functools
import json
import sys
import time
from typing import Any

import polars as pl

SAMPLE_ROWS = 100_000
NAMED_TYPES = {"INTEGER": pl.Int32(), "VARCHAR": pl.String(), "TIMESTAMP": pl.Datetime("us")}


@functools.cache
def column_types(path: str, layout: str, separator: str, decimal_comma: bool) -> pl.Schema:
    if layout == "parquet":
        return pl.scan_parquet(path).collect_schema()
    if layout == "array":
        return pl.read_json(path, infer_schema_length=SAMPLE_ROWS).schema
    if layout == "jsonl":
        return pl.scan_ndjson(path, infer_schema_length=SAMPLE_ROWS).collect_schema()
    rows = pl.scan_csv(path, infer_schema_length=SAMPLE_ROWS, separator=separator, decimal_comma=decimal_comma)
    return rows.collect_schema()


def named_type(sql: str) -> pl.DataType:
    if sql in NAMED_TYPES:
        return NAMED_TYPES[sql]
    precision, scale = sql.removeprefix("DECIMAL(").removesuffix(")").split(",")
    return pl.Decimal(int(precision), int(scale))


def source(files: list[str], layout: str, types: pl.Schema, separator: str, decimal_comma: bool) -> pl.LazyFrame:
    if layout == "parquet":
        return pl.scan_parquet(files)
    if layout == "array":
        return pl.read_json(files[0], schema=types).lazy()
    if layout == "csv":
        return pl.scan_csv(files, schema=types, infer_schema=False, separator=separator, decimal_comma=decimal_comma)
    return pl.scan_ndjson(files, schema=types)


def selected(text: str, rows: pl.LazyFrame) -> pl.LazyFrame:
    if text.startswith("SELECT"):
        return pl.SQLContext(input=rows).execute(text)
    return eval(text, {"pl": pl, "col": pl.col, "input": rows})


def answer(query: dict[str, Any]) -> dict[str, Any]:
    notation = query["Delimiter"] or ",", query["DecimalComma"]
    given = {name: named_type(sql) for name, sql in (query["Types"] or {}).items()}
    types = pl.Schema({**column_types(query["TypesFrom"], query["TypesLayout"], *notation), **given})
    engine = query["Setting"]
    with open(query["Destination"], "wb") as out:
        start = time.perf_counter()
        rows = selected(query["SQL"], source(query["Files"], query["Layout"], types, *notation))
        if query["Output"] == "count":
            out.write(b"%d" % rows.collect(engine=engine).item())
        elif query["Output"] == "jsonl":
            rows.sink_ndjson(out, engine=engine)
        else:
            rows.sink_csv(out, engine=engine)
        return {"Seconds": time.perf_counter() - start}


def main() -> None:
    print(pl.__version__, flush=True)
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()

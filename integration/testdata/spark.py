"""Loads a table into Spark, then answers batches of queries: one line of JSON in, one out."""

import json
import os
import sys
from typing import Any

os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"

from pyspark.errors import PySparkException
from pyspark.sql import SparkSession


def start() -> SparkSession:
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.local.dir": os.getcwd(),
        "spark.log.level": "OFF",
        # Each query runs once, over few rows: compiling it would cost more than it saves.
        "spark.sql.codegen.factoryMode": "NO_CODEGEN",
        "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    }
    return SparkSession.builder.master("local[2]").config(map=settings).getOrCreate()


def load(spark: SparkSession, path: str, schema: str) -> None:
    """Keeps the rows in the driver, where a query costs no job."""
    read = spark.read.schema(schema).json(path, mode="FAILFAST")._jdf
    spark._jsparkSession.createDataFrame(read.collectAsList(), read.schema()).createOrReplaceTempView("t0")


def answer(spark: SparkSession, query: dict[str, Any], ansi: bool) -> dict[str, Any]:
    spark.conf.set("spark.sql.session.timeZone", query["zone"])
    spark.conf.set("spark.sql.ansi.enabled", ansi)
    try:
        rows = spark.sql(query["sql"], query["args"] or None)._jdf.collectAsList()
        return {"ids": [row[0] for row in json.loads(rows.toString())]}
    except PySparkException as error:
        return {"error": str(error)[:600]}


def main() -> None:
    spark = start()
    load(spark, *sys.argv[1:])
    for line in sys.stdin:
        # A clause must mean the same in either mode.
        results = [answer(spark, query, ansi=i % 4 < 2) for i, query in enumerate(json.loads(line))]
        print(json.dumps(results), flush=True)
    spark.stop()


main()

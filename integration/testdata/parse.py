"""Reads a JSON list of clauses, and writes for each what sqlglot finds wrong with it."""

import json
import sys

import sqlglot


def failure(clause: str, dialect: str) -> str:
    try:
        sqlglot.parse_one(f"SELECT 1 FROM t WHERE {clause}", read=dialect)
    except sqlglot.errors.SqlglotError as error:
        return str(error)
    return ""


json.dump([failure(clause, sys.argv[1]) for clause in json.load(sys.stdin)], sys.stdout)

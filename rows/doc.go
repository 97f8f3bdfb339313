// Package rows reads CSV, TSV, JSON and logs from files and streams, works on their
// rows on every core, and writes the results in input order. It also reads Parquet
// and workbooks in a program that imports rows/parquet or rows/xlsx.
//
// [Filter] selects rows by a condition. It is built on [Run], the one pipeline,
// which takes any function from a row to output:
//
//	reader ── blocks of whole rows ──▶ workers ── output ──▶ the caller's goroutine
//
// A [File] appears whole or not at all. An [Error] has a code, and names the
// field of [Input] that settles the matter.
package rows

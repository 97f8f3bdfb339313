// Package integration holds sqlgen to its promise on real engines: for seeded
// conditions over a table of awkward rows, each must select the rows that Match
// selects. The script named run installs the engines and runs these tests.
package integration

package rows

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A Format is a way to write rows down.
type Format uint8

// The formats. JSONLines and JSON are read alike, and Table is only written.
const (
	Auto Format = iota
	CSV
	TSV
	JSONLines
	JSON
	Table
)

var formatNames = []string{"auto", "csv", "tsv", "jsonl", "json", "table"}

func (f Format) String() string { return formatNames[f] }

// UnmarshalText reads a format's name in any letter case.
func (f *Format) UnmarshalText(name []byte) error {
	i := slices.Index(formatNames, strings.ToLower(string(name)))
	if i < 0 {
		return fmt.Errorf("%q is not a format; there are %s", name, strings.Join(formatNames[1:], ", "))
	}
	*f = Format(i)
	return nil
}

// IsJSON reports whether rows of this format are JSON objects.
func (f Format) IsJSON() bool { return f == JSONLines || f == JSON }

// FormatOf returns the format that a file's name promises, or Auto.
func FormatOf(name string) Format {
	if compressionOf(name) != "" {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".csv":
		return CSV
	case ".tsv", ".tab":
		return TSV
	case ".jsonl", ".ndjson":
		return JSONLines
	case ".json", ".geojson":
		return JSON
	}
	return Auto
}

func compressionOf(name string) string {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".gz":
		return "gzip"
	case ".zst", ".zstd":
		return "zstd"
	}
	return ""
}

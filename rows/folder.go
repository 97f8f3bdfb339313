package rows

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

var errFolder = errors.New("the source is a folder")

// ExpandFolders returns the input with the Parquet files of each folder in its place, at any depth and in the order
// of their names. [Run] and [Filter] do that themselves, so it is for a caller that must know the files.
func (in Input) ExpandFolders() (Input, error) {
	sources := in.Sources
	in.Sources = nil
	for _, source := range sources {
		if info := source.stat(); source.Reader != nil || info == nil || !info.IsDir() {
			in.Sources = append(in.Sources, source)
			continue
		}
		names, err := parquetFiles(source.Name)
		if err != nil {
			return in, rowerr.OnFile("read", source.Name, err)
		}
		in.Sources = append(in.Sources, Files(names...).Sources...)
	}
	return in, nil
}

// parquetFiles lists the files of a table as Spark, Hive and their kin write it.
func parquetFiles(folder string) (names []string, err error) {
	above, err := filepath.Abs(folder)
	for ; err == nil && above != filepath.Dir(above); above = filepath.Dir(above) {
		err = refuseTableLog(above)
	}
	if err != nil {
		return nil, err
	}
	others, err := walkTable(folder, &names, 0)
	switch {
	case err != nil:
		return nil, err
	case names == nil:
		return nil, rowerr.New(rowerr.File, "it is a folder with no Parquet files; name the files in it")
	case others != "":
		return nil, rowerr.New(rowerr.File, "it holds %s besides Parquet files; name the files to read", others)
	}
	return names, nil
}

// maxFolderDepth is more than any table has partitions, and ends a loop of links.
const maxFolderDepth = 32

// walkTable adds the Parquet files in a folder to names. It returns a file that holds rows in another format, if any.
func walkTable(folder string, names *[]string, depth int) (other string, err error) {
	if depth > maxFolderDepth {
		return "", rowerr.New(rowerr.File, "its folders are nested more than %d deep", maxFolderDepth)
	}
	if err := refuseTableLog(folder); err != nil {
		return "", err
	}
	entries, err := os.ReadDir(folder)
	for i := 0; i < len(entries) && err == nil; i++ {
		name, path := entries[i].Name(), filepath.Join(folder, entries[i].Name())
		// These are checksums, markers such as _SUCCESS, and what a job has not finished.
		if name[0] == '.' || name[0] == '_' && !strings.Contains(name, "=") {
			continue
		}
		var info fs.FileInfo
		var found string
		switch info, err = os.Stat(path); {
		case err != nil:
		case info.IsDir():
			found, err = walkTable(path, names, depth+1)
		case FormatOf(name) == Parquet, FormatOf(name) == Auto && startsAsParquet(path, info):
			*names = append(*names, path)
		case FormatOf(name) != Auto:
			found = path
		}
		if other == "" {
			other = found
		}
	}
	return other, err
}

// startsAsParquet knows the files of Hive and Trino, whose names have no extension.
func startsAsParquet(path string, info fs.FileInfo) bool {
	if !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true // It may be one, and reading it will say what is wrong.
	}
	defer file.Close()
	start := make([]byte, len("PAR1"))
	_, _ = file.Read(start) // A file that is too short does not match.
	return string(start) == "PAR1"
}

// refuseTableLog returns an error for the folder of a table whose log says which of its files and rows still count.
func refuseTableLog(folder string) error {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(folder, name))
		return err == nil
	}
	versions, _ := os.ReadDir(filepath.Join(folder, "metadata")) // Most folders have none.
	isVersion := func(entry fs.DirEntry) bool { return strings.Contains(entry.Name(), ".metadata.json") }
	var kind string
	switch {
	case has("_delta_log"):
		kind = "a Delta"
	case slices.ContainsFunc(versions, isVersion):
		kind = "an Iceberg"
	case has(".hoodie"):
		kind = "a Hudi"
	default:
		return nil
	}
	return rowerr.New(rowerr.Format, "%s is %s table, whose files also hold deleted and replaced rows; "+
		"export it to plain Parquet with a tool that reads its log", folder, kind)
}

// pathColumns returns, by the name of each source, the columns that folders such as year=2024 give it. All
// have the same columns, which are null where a path lacks one, and numbers if they are numbers in every path.
func pathColumns(sources []Source) map[string][]rowformat.PathColumn {
	var columns []rowformat.PathColumn
	values := map[string]map[string]string{}
	for _, source := range sources {
		for folder := range strings.SplitSeq(filepath.ToSlash(filepath.Dir(source.Name)), "/") {
			name, text, isColumn := strings.Cut(folder, "=")
			if !isColumn || name == "" {
				continue
			}
			name, text = unescapePath(name), unescapePath(text)
			i := slices.IndexFunc(columns, func(column rowformat.PathColumn) bool { return column.Name == name })
			if i < 0 {
				i, columns = len(columns), append(columns, rowformat.PathColumn{Name: name, IsNumber: true})
				values[name] = map[string]string{}
			}
			if text != "__HIVE_DEFAULT_PARTITION__" && text != "NULL" { // These are Spark's and DuckDB's null.
				n, _ := strconv.ParseInt(text, 10, 64)
				columns[i].IsNumber = columns[i].IsNumber && strconv.FormatInt(n, 10) == text
				values[name][source.Name] = text
			}
		}
	}
	if columns == nil {
		return nil
	}
	bySource := map[string][]rowformat.PathColumn{}
	for _, source := range sources {
		own := slices.Clone(columns)
		for i, column := range own {
			switch text, found := values[column.Name][source.Name]; {
			case !found:
				own[i].JSON = "null"
			case column.IsNumber:
				own[i].JSON = text
			default:
				own[i].JSON = string(rawjson.AppendQuoted(nil, text))
			}
		}
		bySource[source.Name] = own
	}
	return bySource
}

func unescapePath(text string) string {
	if plain, err := url.PathUnescape(text); err == nil {
		text = plain
	}
	return strings.ToValidUTF8(text, "\ufffd")
}

package main

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
)

// minSize is the size in bytes that each input is repeated up to.
const minSize = 100e6

// input is a file made of a head, a body that repeats, and a tail.
type input struct {
	head, body, between, tail string
	// once says that the body is not repeated.
	once bool
}

func (in input) write(path string, scale int) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	defer f.Close()
	parts := []io.Reader{strings.NewReader(in.head), strings.NewReader(in.body)}
	for i := 1; i < scale*int(math.Ceil(minSize/float64(len(in.body)))) && !in.once; i++ {
		parts = append(parts, strings.NewReader(in.between), strings.NewReader(in.body))
	}
	text := io.MultiReader(append(parts, strings.NewReader(in.tail))...)
	if strings.HasSuffix(path, ".gz") {
		zip := gzip.NewWriter(f)
		_, err = io.Copy(zip, text)
		err = errors.Join(err, zip.Close())
	} else {
		_, err = io.Copy(f, text)
	}
	if err != nil {
		return err
	}
	return f.Sync() // or writing back would compete with the timed runs
}

// dataFile returns the path of a file in dir, and writes the file unless an earlier run has.
func dataFile(c config, dir, name string, scale int) (string, error) {
	origin := c.flights
	switch _, hasRecipe := recipes[name]; {
	case strings.HasPrefix(name, "quakes"):
		origin = c.quakes
	case strings.HasPrefix(name, "prizes"):
		origin = c.prizes
	case hasRecipe || logLines[name] != nil || name == "orders.csv" || name == "ids.txt":
		origin = ""
	}
	path := filepath.Join(dir, fmt.Sprintf("%s-x%d-%s", originOf(origin), scale, name))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	in, err := inputOf(c, name)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return "", err
	}
	partial := filepath.Join(dir, "partial-"+name)
	if err := in.write(partial, scale); err != nil {
		return "", err
	}
	return path, os.Rename(partial, path)
}

// smallFiles is dataFile for many files that together have minSize bytes, or a little more.
func smallFiles(dir, name string, count int) (paths []string, err error) {
	dir = filepath.Join(dir, fmt.Sprint(count, "-", name))
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, err
	}
	for i := range count {
		path := filepath.Join(dir, fmt.Sprint(i, "-", name))
		paths = append(paths, path)
		if _, err := os.Stat(path); err == nil {
			continue
		}
		in := recipes[name].input(rand.New(rand.NewPCG(3, uint64(i))), minSize/count)
		if err := os.WriteFile(path, []byte(in.head+in.body), 0o644); err != nil {
			return nil, err
		}
	}
	return paths, nil
}

func originOf(path string) string {
	if path == "" {
		return "generated"
	}
	return "public"
}

// layoutOf returns "csv", "jsonl", "array" or "parquet".
func layoutOf(name string) string {
	layout := strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(name, ".gz")), ".")
	if layout == "json" {
		return "array"
	}
	return layout
}

func inputOf(c config, name string) (input, error) {
	if recipe, ok := recipes[name]; ok {
		return recipe.input(newRandom(), recipeBytes), nil
	}
	switch name {
	case "app.logfmt", "access.log":
		return input{body: randomLog(name)}, nil
	case "ids.txt":
		r := newRandom()
		return input{body: joined(100_000, "\n", func(int) string { return fmt.Sprint(r.IntN(2e6)) }), once: true}, nil
	case "quakes.jsonl":
		quakes, err := loadArray(c.quakes, "features", 1700, randomQuake)
		return input{body: strings.Join(quakes, "\n") + "\n"}, err
	case "quakes.json":
		quakes, err := loadArray(c.quakes, "features", 1700, randomQuake)
		return input{head: "[", body: strings.Join(quakes, ","), between: ",", tail: "]"}, err
	case "orders.csv":
		return input{head: "id,email,price,qty,total\n", body: randomOrders()}, nil
	case "prizes.jsonl":
		prizes, err := loadArray(c.prizes, "prizes", 650, randomPrize)
		return input{body: strings.Join(prizes, "\n") + "\n"}, err
	}
	flights, err := loadFlights(c.flights)
	if err != nil {
		return input{}, err
	}
	switch name {
	case "flights.csv", "flights.csv.gz", "year.csv.gz":
		return input{head: csvText(flights[:1], ""), body: csvText(flights[1:], ""), once: name == "year.csv.gz"}, nil
	case "quoted.csv":
		return input{head: csvText(flights[:1], `"`), body: csvText(flights[1:], `"`)}, nil
	case "flights.jsonl":
		return input{body: jsonLines(flights, func(int, func(i, j int)) {})}, nil
	case "shuffled.jsonl":
		return input{body: jsonLines(flights, newRandom().Shuffle)}, nil
	}
	return input{}, fmt.Errorf("no data is called %s", name)
}

func loadFlights(path string) ([][]string, error) {
	if path == "" {
		return randomFlights(), nil
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	var r io.Reader = f
	if strings.HasSuffix(path, ".gz") {
		if r, err = gzip.NewReader(f); err != nil {
			return nil, err
		}
	}
	return csv.NewReader(r).ReadAll()
}

// loadArray returns the compact text of each element under a key, or n generated ones.
func loadArray(path, key string, n int, generate func(int) string) ([]string, error) {
	var elements []string
	if path == "" {
		for i := range n {
			elements = append(elements, generate(i))
		}
		return elements, nil
	}
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var document map[string]json.RawMessage
	var raw []json.RawMessage
	if json.Unmarshal(text, &document) != nil || json.Unmarshal(document[key], &raw) != nil {
		return nil, fmt.Errorf("%s is not a JSON object with an array under %q", path, key)
	}
	for _, element := range raw {
		var compact bytes.Buffer
		if err := json.Compact(&compact, element); err != nil {
			return nil, err
		}
		elements = append(elements, compact.String())
	}
	return elements, nil
}

// csvText writes cells that hold no commas or quotes.
func csvText(records [][]string, quote string) string {
	var b strings.Builder
	for _, record := range records {
		b.WriteString(quote + strings.Join(record, quote+","+quote) + quote + "\n")
	}
	return b.String()
}

func jsonLines(records [][]string, shuffle func(n int, swap func(i, j int))) string {
	var b strings.Builder
	members := make([]string, len(records[0]))
	for _, record := range records[1:] {
		for i, cell := range record {
			if _, err := strconv.Atoi(cell); cell == "" {
				cell = "null"
			} else if err != nil {
				cell = strconv.Quote(cell)
			}
			members[i] = strconv.Quote(records[0][i]) + ":" + cell
		}
		shuffle(len(members), reflect.Swapper(members))
		b.WriteString("{" + strings.Join(members, ",") + "}\n")
	}
	return b.String()
}

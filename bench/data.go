package main

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strconv"
	"strings"
)

// leastSize is the size in bytes that each input is repeated up to.
const leastSize = 120e6

// input is a file made of a head, a body that repeats, and a tail.
type input struct {
	head, body, between, tail string
}

func (in input) write(path string, scale int) error {
	f, err := os.Create(path)
	if err != nil {
		return err
	}
	defer f.Close()
	parts := []io.Reader{strings.NewReader(in.head), strings.NewReader(in.body)}
	for range scale*(1+leastSize/len(in.body)) - 1 {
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

// inputs returns the files by name.
func inputs(c config) (map[string]input, error) {
	flights, err := loadFlights(c.flights)
	if err != nil {
		return nil, err
	}
	quakes, err := loadArray(c.quakes, "features", 1700, randomQuake)
	if err != nil {
		return nil, err
	}
	prizes, err := loadArray(c.prizes, "prizes", 650, randomPrize)
	if err != nil {
		return nil, err
	}
	plain := input{head: csvText(flights[:1], ""), body: csvText(flights[1:], "")}
	return map[string]input{
		"flights.csv":    plain,
		"flights.csv.gz": plain,
		"shuffled.jsonl": {body: jsonLines(flights, newRandom().Shuffle)},
		"quoted.csv":     {head: csvText(flights[:1], `"`), body: csvText(flights[1:], `"`)},
		"flights.jsonl":  {body: jsonLines(flights, func(int, func(i, j int)) {})},
		"quakes.jsonl":   {body: strings.Join(quakes, "\n") + "\n"},
		"quakes.json":    {head: "[", body: strings.Join(quakes, ","), between: ",", tail: "]"},
		"prizes.jsonl":   {body: strings.Join(prizes, "\n") + "\n"},
	}, nil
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

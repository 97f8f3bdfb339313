// Command bench compares rowsift with its peers, checks that all select the
// same rows, and writes the tables and a chart.
package main

import (
	"flag"
	"fmt"
	"log"
	"regexp"
)

type config struct {
	flights, quakes, prizes string
	only                    *regexp.Regexp
	rounds                  int
	command                 string
	data, docs              string
}

func main() {
	log.SetFlags(0)
	var c config
	flag.StringVar(&c.flights, "flights", "", "nycflights13 as CSV, perhaps gzipped (default: generated)")
	flag.StringVar(&c.quakes, "quakes", "", "a USGS earthquake feed as GeoJSON (default: generated)")
	flag.StringVar(&c.prizes, "prizes", "", "the Nobel Prize API's prize list as JSON (default: generated)")
	flag.IntVar(&c.rounds, "rounds", 5, "how many times each command is timed; a library is timed ten times as often")
	flag.StringVar(&c.data, "data", "", "keep the input files in this `folder`, for later runs")
	flag.StringVar(&c.docs, "docs", "",
		"write the results into performance.md and performance.svg in this `folder`, and the README above it")
	flag.StringVar(&c.command, "rowsift", "", "time this `program` (default: built from the checkout)")
	only := flag.String("only", "",
		"run only the cases that this regular `expression` finds: ^shape, ^command, ^library, ^rules or part of a name")
	arm64 := flag.Bool("arm64", false,
		"only count the instructions that the command takes on arm64, under qemu-aarch64")
	flag.Parse()
	if *only != "" && c.docs != "" {
		log.Fatal("bench: -docs takes the results of a whole run, so leave out -only")
	}
	var err error
	if *arm64 {
		err = countARM64(c)
	} else if c.only, err = regexp.Compile(*only); err == nil {
		err = run(c)
	}
	if err != nil {
		log.Fatal("bench: ", err)
	}
}

func run(c config) error {
	var r report
	var err error
	if r.library, err = measureLibrary(c); err != nil {
		return err
	}
	if r.rules, err = measureRuleSets(c); err != nil {
		return err
	}
	if err := measureCommands(c, &r); err != nil {
		return err
	}
	fmt.Print(r.markdown(c))
	if c.docs == "" {
		return nil
	}
	return r.save(c)
}

// Command service routes orders by the rules in routes.yaml. It refuses to start if a rule is wrong.
// On SIGHUP it reads the file again, and keeps the old rules if a new one is wrong.
//
//	go run . < orders.jsonl
//	go run . -schema > order.schema.json
package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/schema"
)

// Order is what the rules can see. The card number is not among it.
type Order struct {
	ID      string    `json:"id"`
	Placed  time.Time `json:"placed"`
	Country string    `json:"country"`
	Total   float64   `json:"total"`
	Items   []Item    `json:"items"`
	Card    string    `json:"-"`
}

// Item is a line of an order.
type Item struct {
	SKU      string `json:"sku"`
	Quantity int    `json:"quantity"`
}

const reviewAbove = 1000

func isNordic(country string) bool {
	return slices.Contains([]string{"DK", "FI", "IS", "NO", "SE"}, country)
}

// options are what the service adds to the language.
var options = []rowsift.Option{
	rowsift.WithParams(map[string]any{"review_above": reviewAbove}),
	rowsift.WithFunc("is_nordic", isNordic),
}

// writeSchema tells rowsift lint what the service knows, so that a pull request fails where a start would.
func writeSchema(w io.Writer) error {
	s := schema.For[Order]()
	s.DeclareParam("review_above", reviewAbove)
	if err := s.DeclareFunc("is_nordic", isNordic); err != nil {
		return err
	}
	_, err := w.Write(s.JSON())
	return err
}

func main() {
	wantSchema := flag.Bool("schema", false, "print the JSON Schema of an order, and stop")
	flag.Parse()
	log.SetFlags(0)
	run := func() error { return serve("routes.yaml", os.Stdin, os.Stdout) }
	if *wantSchema {
		run = func() error { return writeSchema(os.Stdout) }
	}
	signal.Notify(reloads, syscall.SIGHUP)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

var reloads = make(chan os.Signal, 1)

// serve prints the queue of each order as it arrives.
func serve(config string, in io.Reader, out io.Writer) error {
	routes, err := loadRoutes(config)
	for orders := json.NewDecoder(in); err == nil; {
		var order Order
		if err := orders.Decode(&order); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("cannot read an order: %w", err)
		}
		select {
		case <-reloads:
			routes = reloaded(config, routes)
		default:
		}
		queue, _, invalid := routes.First(&order)
		if invalid != nil {
			queue = "failed"
			log.Printf("order %q: %v", order.ID, invalid)
		}
		_, err = fmt.Fprintf(out, "%q %s\n", order.ID, cmp.Or(queue, "standard"))
	}
	return err
}

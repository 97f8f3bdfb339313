// Command service routes orders by the rules in a configuration file. It checks
// every rule when it starts, and refuses to run if one is wrong.
//
//	go run . -config routes.yaml < orders.jsonl
//	go run . -schema > order.schema.json
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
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
	config := flag.String("config", "routes.yaml", "the file of routes")
	wantSchema := flag.Bool("schema", false, "print the JSON Schema of an order, and stop")
	flag.Parse()
	log.SetFlags(0)

	if *wantSchema {
		if err := writeSchema(os.Stdout); err != nil {
			log.Fatal(err)
		}
		return
	}
	routes, err := loadRoutes(*config)
	if err != nil {
		log.Fatalf("cannot start:\n%v", err)
	}
	if err := serve(routes, os.Stdin, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

// serve prints the queues of each order as it arrives.
func serve(routes []route, in io.Reader, out io.Writer) error {
	for orders := json.NewDecoder(in); ; {
		var order Order
		if err := orders.Decode(&order); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("cannot read an order: %w", err)
		}
		queues := []string{}
		for _, route := range routes {
			if ok, err := route.filter.Match(&order); err != nil {
				log.Printf("order %q, route %s: %v", order.ID, route.queue, err)
			} else if ok {
				queues = append(queues, route.queue)
			}
		}
		if _, err := fmt.Fprintf(out, "%q %v\n", order.ID, queues); err != nil {
			return err
		}
	}
}

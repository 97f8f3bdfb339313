package main

import (
	"strconv"

	"cel.dev/cel-go/cel"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/protorow"
	"github.com/rowsift/rowsift/protorow/testdata/shoppb"
)

// protobufCase tests a generated message by a text, an enum, a number, a nested message and a oneof.
func protobufCase() libraryCase {
	r := newRandom()
	orders, named := make([]*shoppb.Order, rowCount), make([]any, rowCount)
	for i := range orders {
		orders[i] = &shoppb.Order{
			Country: pick(r, "PT", "DE", "US"), Status: shoppb.Status(r.IntN(3)), Total: float64(r.IntN(200)),
			Customer: &shoppb.Customer{Email: "user" + strconv.Itoa(i) + pick(r, "@example.com", "@example.org")},
		}
		if r.IntN(2) == 0 {
			orders[i].Payment = &shoppb.Order_Card{Card: pick(r, "visa", "amex")}
		}
		named[i] = map[string]any{"o": orders[i]}
	}
	f := must(rowsift.CompileFor[shoppb.Order](
		"(country = 'PT' or status = 'PAID') and (total >= 100 or card = 'visa' or customer.email ends with '.org')",
		protorow.WithMessages()))
	return libraryCase{name: "protobuf message", contenders: []contender{
		{"rowsift", func(i int) int { return one(must(f.Match(orders[i]))) }},
		celOn(named, "(o.country == 'PT' || o.status == shop.Status.PAID) && "+
			"(o.total >= 100.0 || o.card == 'visa' || o.customer.email.endsWith('.org'))",
			cel.Types(orders[0]), cel.Variable("o", cel.ObjectType("shop.Order"))),
	}}
}

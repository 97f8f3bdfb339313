package protorow_test

import (
	"fmt"
	"log"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/protorow"
	"github.com/rowsift/rowsift/protorow/testdata/shoppb"
)

func ExampleWithMessages() {
	f, err := rowsift.CompileFor[shoppb.Order](
		"status = 'PAID' and payment = 'card' and items[*].quantity > 1",
		protorow.WithMessages(),
	)
	if err != nil {
		log.Fatal(err)
	}
	order := &shoppb.Order{
		Status:  shoppb.Status_PAID,
		Payment: &shoppb.Order_Card{Card: "visa"},
		Items:   []*shoppb.Item{{Quantity: 2}},
	}
	fmt.Println(f.Match(order))
	// Output: true <nil>
}

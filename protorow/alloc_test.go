//go:build !race

package protorow_test

import (
	"testing"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/protorow"
)

func TestGeneratedMessagesDoNotAllocate(t *testing.T) {
	order := orders(t, fullOrder)[0]
	for _, condition := range []string{
		"orderId = 7 and status = 'SHIPPED' and status in ('PAID', 'SHIPPED')",
		"priority = 0 and customer.email like 'a%'",
		"items[*].sku = 'y' and 'new' in tags and labels.app = 'shop' and digest = 'ab'",
		"payment = 'billed_to' and billed_to.email != '' and card is null",
		"placed_at > 2024-01-01 and took > 1s and note = '' and extra.n = 1 and extra.l[0]",
	} {
		f := rowsift.MustCompile(condition, protorow.WithMessages())
		allocations := testing.AllocsPerRun(100, func() {
			if ok, err := f.Match(order); !ok {
				t.Fatal(condition, err)
			}
		})
		if allocations != 0 {
			t.Errorf("%s: %v allocations a row", condition, allocations)
		}
	}
}

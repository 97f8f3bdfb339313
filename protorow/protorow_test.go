package protorow_test

//go:generate protoc -I testdata --go_out=testdata/shoppb --go_opt=paths=source_relative,Mshop.proto=/shoppb shop.proto
//go:generate sh -c "sed 's/^package shop/package opaque/' testdata/shop.proto > testdata/opaque.proto && protoc -I testdata --go_out=testdata/opaquepb --go_opt=paths=source_relative,Mopaque.proto=/opaquepb,default_api_level=API_OPAQUE opaque.proto && rm testdata/opaque.proto"

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/structpb"
	"google.golang.org/protobuf/types/known/timestamppb"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
	"github.com/rowsift/rowsift/protorow"
	"github.com/rowsift/rowsift/protorow/testdata/opaquepb"
	"github.com/rowsift/rowsift/protorow/testdata/shoppb"
)

const fullOrder = `{
	"orderId": 7, "country": "PT", "status": "SHIPPED", "total": 12.5, "priority": 0,
	"customer": {"email": "a@example.com", "referrer": {}}, "items": [{"sku": "x", "quantity": 2}, {"sku": "y"}],
	"tags": ["new"], "labels": {"app": "shop"}, "switches": {"true": "PAID"}, "digest": "YWI=", "signature": "",
	"billedTo": {"email": "b@example.com"}, "placedAt": "2024-05-01T10:00:00.5Z", "took": "90s", "note": "",
	"extra": {"n": 1, "l": [true, null, {}], "s": "t"}, "serial": "18446744073709551615", "rate": 0.1}`

var orderDescriptor = (*shoppb.Order)(nil).ProtoReflect().Descriptor()

// orders returns one order as each kind of message.
func orders(t *testing.T, text string) []proto.Message {
	messages := []proto.Message{new(shoppb.Order), new(opaquepb.Order), dynamicpb.NewMessage(orderDescriptor)}
	for _, m := range messages {
		if err := protojson.Unmarshal([]byte(text), m); err != nil {
			t.Fatal(err)
		}
	}
	return messages
}

func holds(t *testing.T, row any, conditions string, options ...rowsift.Option) {
	t.Helper()
	for condition := range strings.Lines(strings.TrimSpace(conditions)) {
		f, err := rowsift.Compile(condition, options...)
		if err != nil {
			t.Fatal(err)
		}
		if ok, err := f.Match(row); !ok {
			explanation, _ := f.Explain(row)
			t.Errorf("%T: %v\n%v", row, err, explanation)
		}
	}
}

func TestFields(t *testing.T) {
	for _, m := range orders(t, fullOrder) {
		holds(t, m, `
			order_id = 7 and orderId = 7 and country = 'PT' and total = 12.5
			serial = 18446744073709551615 and rate = 0.1
			status = 'SHIPPED' and status = 2 and status > 'PAID' and status in ('PAID', 'SHIPPED')
			priority = 0 and exists(priority) and signature = '' and signature is not null and digest = 'ab'
			customer.email like 'a@%' and customer.referrer.email = '' and not exists(customer.referrer.referrer)
			sum(items[*].quantity) = 2 and items[-1].sku = 'y' and 'new' in tags
			keys(items[0])[0] = 'quantity' and length(items[0]) = 2
			labels.app = 'shop' and labels.other is null and switches['true'] = 'PAID'
			switches['yes'] is null and length(switches) = 1
			payment = 'billed_to' and billedTo.email = 'b@example.com' and card is null and not exists(card)
			placed_at = 2024-05-01T10:00:00.5Z and took = 1m30s and note = '' and note is not null
			extra.n = 1 and extra.l[0] and extra.l[1] is null and extra.l[2] is empty
			extra.l[2] is not null and extra.s = 't'`,
			protorow.WithMessages())
		holds(t, map[string]any{"orders": []any{m}}, "orders[0].orderId = $other.order_id",
			rowsift.WithParams(map[string]any{"other": m}), protorow.WithMessages())
	}
}

func TestFieldsThatAreNotSet(t *testing.T) {
	for _, m := range orders(t, "{}") {
		holds(t, m, `
			order_id = 0 and country = '' and status = 'STATUS_UNSPECIFIED' and exists(country)
			priority is null and not exists(priority) and signature is null and not exists(signature)
			payment is null
			customer is null and not exists(customer) and customer.email is null and placed_at is null
			note is null and extra.n is null
			'x' not in tags and tags is null and items is empty and items is null and labels is null
			switches is empty and digest = ''`,
			protorow.WithMessages())
	}
	holds(
		t,
		&shoppb.Order{Tags: []string{}, Status: 9, Payment: &shoppb.Order_Card{}},
		"tags is null and status = 9 and card = ''",
		protorow.WithMessages(),
	)
}

func TestDeclaredDefaults(t *testing.T) {
	options := new(descriptorpb.FileOptions)
	for _, m := range []proto.Message{options, dynamicpb.NewMessage(options.ProtoReflect().Descriptor())} {
		holds(
			t,
			m,
			"optimize_for = 'SPEED' and not exists(optimize_for) and java_package is null",
			protorow.WithMessages(),
		)
	}
}

func TestWellKnownTypesNeedNoOption(t *testing.T) {
	extra, err := structpb.NewStruct(map[string]any{"l": []any{1, nil, "a"}, "o": map[string]any{}})
	if err != nil {
		t.Fatal(err)
	}
	row := map[string]any{
		"at": timestamppb.New(
			time.Unix(60, 0),
		),
		"took":  durationpb.New(-1500 * time.Millisecond),
		"ages":  &durationpb.Duration{Seconds: 1e11},
		"n":     wrapperspb.UInt64(3),
		"none":  (*wrapperspb.BoolValue)(nil),
		"extra": extra,
	}
	holds(t, row, `
		at = 1970-01-01 00:01 and took = -1500ms and try(ages > 1s) is null and n = 3 and none is null
		extra.l[0] = 1 and extra.l[1] is null and extra.l contains 'a' and extra.o is empty`)
	holds(t, extra, "length(l) = 3")
}

func TestMistakes(t *testing.T) {
	for _, condition := range []string{
		"contry = 'PT'", "customer.mail = ''", "items[*].price > 1",
		"total = 'many'", "placed_at > 5",
	} {
		_, open := rowsift.CompileFor[shoppb.Order](condition, protorow.WithMessages())
		_, opaque := rowsift.CompileFor[opaquepb.Order](condition, protorow.WithMessages())
		_, described := rowsift.Compile(condition, rowsift.WithSchema(protorow.Schema(orderDescriptor)))
		for _, err := range []error{open, opaque, described} {
			if _, ok := errors.AsType[*rowsift.Error](err); !ok {
				t.Errorf("%s: got %v", condition, err)
			}
		}
	}
}

func TestASchemaIsAnAllowList(t *testing.T) {
	allowed := protorow.SchemaByJSONNames(orderDescriptor)
	allowed.Fields = slices.DeleteFunc(allowed.Fields, func(f lang.Field) bool { return f.Name == "billedTo" })
	for _, m := range orders(t, fullOrder) {
		holds(
			t,
			m,
			"orderId = 7 and placedAt > 2024-01-01 and note = '' and extra.l[0] and status = 'SHIPPED'",
			protorow.WithMessages(),
			rowsift.WithSchema(allowed),
		)
	}
	for _, condition := range []string{"billedTo.email = ''", "billed_to.email = ''"} {
		if _, err := rowsift.Compile(condition, protorow.WithMessages(), rowsift.WithSchema(allowed)); err == nil {
			t.Errorf("%s compiles", condition)
		}
	}
}

package integration

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/lib/pq"
	"github.com/shopspring/decimal"
	"github.com/uptrace/bun"
	"gorm.io/datatypes"

	"github.com/rowsift/rowsift/sqlgen"
)

// order is a model as Go teams write them, with few tags, so that each ORM picks the columns' types.
// Codes is an array on PostgreSQL, and JSON elsewhere.
type order[Codes ~[]string] struct {
	bun.BaseModel `bun:"table:orders,alias:o" gorm:"-" json:"-"`

	ID       int64             `json:"id"       bun:",pk"`
	Name     string            `json:"name"`
	Note     *string           `json:"note"`
	UID      uuid.UUID         `json:"uid"`
	Paid     bool              `json:"paid"`
	Qty      int32             `json:"qty"`
	Weight   float64           `json:"weight"`
	Ratio    float32           `json:"ratio"`
	Total    decimal.Decimal   `json:"total"    gorm:"type:decimal(12,2)" bun:"type:decimal(12,2)"`
	Fee      decimal.Decimal   `json:"fee"`
	Status   status            `json:"status"`
	Stage    stage             `json:"stage"    gorm:"type:varchar(9)"    bun:"type:varchar(9)"`
	Created  time.Time         `json:"created"`
	Shipped  *time.Time        `json:"shipped"`
	Timeout  time.Duration     `json:"timeout"`
	Codes    Codes             `json:"codes"    bun:"type:text[],array"`
	Tags     []string          `json:"tags"     gorm:"serializer:json"`
	Attrs    map[string]string `json:"attrs"    gorm:"serializer:json"`
	Settings *settings         `json:"settings" gorm:"serializer:json"    bun:"type:jsonb"`
	Digest   []byte            `json:"digest"`
	Raw      json.RawMessage   `json:"raw"`
	Meta     datatypes.JSON    `json:"meta"     bun:"type:jsonb"`
	Items    []orderItem       `json:"items"    gorm:"foreignKey:OrderID" bun:"rel:has-many,join:id=order_id"`
}

func (order[Codes]) TableName() string { return "orders" }

// orderItem shares the names id, name and qty with its order, which a subquery must not mix up.
type orderItem struct {
	ID      int64           `json:"id"    bun:",pk"`
	OrderID int64           `json:"-"`
	Sku     string          `json:"sku"`
	Name    *string         `json:"name"`
	Qty     int32           `json:"qty"`
	Price   decimal.Decimal `json:"price" gorm:"type:decimal(12,2)" bun:"type:decimal(12,2)"`
	Status  status          `json:"status"`
	Parts   []itemPart      `json:"parts" gorm:"foreignKey:ItemID"  bun:"rel:has-many,join:id=item_id"`
}

type itemPart struct {
	ID     int64 `json:"id" bun:",pk"`
	ItemID int64 `json:"-"`
	Grams  int64 `json:"grams"`
}

type settings struct {
	Theme   string        `json:"theme,omitempty"`
	Muted   bool          `json:"muted,omitempty"`
	Limit   int           `json:"limit"`
	Retry   time.Duration `json:"retry,omitempty"`
	Level   status        `json:"level"`
	Stage   stage         `json:"stage"`
	Regions []string      `json:"regions"`
}

func orderRelations(itemTypes, partTypes map[string]string) map[string]sqlgen.Relation {
	return map[string]sqlgen.Relation{
		"items":          {Table: "order_items", On: map[string]string{"order_id": "id"}, Types: itemTypes},
		"items[*].parts": {Table: "item_parts", On: map[string]string{"item_id": "order_items.id"}, Types: partTypes},
	}
}

// status is kept as its number.
type status int

func (s status) String() string { return []string{"new", "paid", "shipped"}[s] }

// stage is kept as its name.
type stage int

var stages = []string{"draft", "review", "done"}

func (s stage) MarshalText() ([]byte, error) { return []byte(stages[s]), nil }

func (s *stage) UnmarshalText(name []byte) error {
	if *s = stage(slices.Index(stages, string(name))); *s < 0 {
		return fmt.Errorf("there is no stage %s", name)
	}
	return nil
}

func (s stage) Value() (driver.Value, error) { return stages[s], nil }

func (s *stage) Scan(name any) error { return s.UnmarshalText(fmt.Appendf(nil, "%s", name)) }

// textArray is a text[] of PostgreSQL's.
type textArray []string

func (textArray) GormDataType() string           { return "text[]" }
func (a textArray) Value() (driver.Value, error) { return pq.StringArray(a).Value() }
func (a *textArray) Scan(source any) error       { return (*pq.StringArray)(a).Scan(source) }

func pick[T any](random *rand.Rand, values ...T) T { return values[random.IntN(len(values))] }

func sampleOrders[Codes ~[]string]() []order[Codes] {
	r := rand.New(rand.NewPCG(2, 2))
	money := func() decimal.Decimal {
		return decimal.RequireFromString(pick(r, "0", "0.1", "0.2", "1.10", "9", "19.99", "100", "250.50"))
	}
	instant := func() time.Time { return pick(r, instants[:10]...).(time.Time) }
	list := func() []string {
		return pick(r, nil, []string{}, []string{"x"}, []string{"xy", "a?"}, []string{"X", "x", "b"})
	}
	document := func() []byte {
		return []byte(pick(r, `null`, `{}`, `{"plan": "pro", "seats": 5, "tags": ["x"], "@type": "a", "ok?": true}`,
			`{"plan": "Pro", "seats": "5", "tags": []}`,
			`{"plan": "free", "seats": 2.5, "tags": ["xy"], "at": "2024-01-31"}`))
	}
	orders, items, parts := make([]order[Codes], 60), int64(0), int64(0)
	for i := range orders {
		o := order[Codes]{
			ID: int64(i + 1), Name: pick(r, "ann", "Ann", "ann ", "", "who?", "ann@example.com", "O'Brien", "pen"),
			Note: pick(r, nil, new(""), new("gift")), UID: uuid.MustParse(pick(r, uuids...).(string)),
			Paid: r.IntN(2) == 0,
			Qty:  r.Int32N(5), Weight: pick(r, 0, 0.1, 1.1, 2.5), Ratio: pick[float32](r, 0, 0.1, 0.7),
			Total: money(), Fee: money(), Status: status(r.IntN(3)), Stage: stage(r.IntN(3)),
			Created: instant(), Shipped: pick(r, nil, new(instant())),
			Timeout: pick(r, 0, 1500, 30*time.Second, 5*time.Minute, 48*time.Hour),
			Codes:   list(), Tags: list(),
			Attrs: pick(r, nil, map[string]string{}, map[string]string{"color": "red"},
				map[string]string{"size": "10"}),
			Settings: pick(r, nil, &settings{}, &settings{"dark", true, 10, time.Minute, 1, 2, []string{"eu"}},
				&settings{Limit: 3, Retry: time.Second, Level: 2, Stage: 1, Regions: []string{}}),
			Digest: pick(r, nil, []byte("abc"), []byte("ABC"), []byte{0xff, 0, 'b', 'c'}, []byte{0x06, 0x26}),
			Raw:    pick(r, nil, document(), document()), Meta: document(),
		}
		for range r.IntN(4) {
			items++
			item := orderItem{
				ID: items, OrderID: o.ID, Sku: pick(r, "pen", "Pen", "ink"), Name: pick(r, nil, new("ann"), new("pen")),
				Qty: r.Int32N(5), Price: money(), Status: status(r.IntN(3)),
			}
			for range r.IntN(3) {
				parts++
				item.Parts = append(item.Parts, itemPart{parts, items, r.Int64N(9)})
			}
			o.Items = append(o.Items, item)
		}
		orders[i] = o
	}
	return orders
}

package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"time"
)

// rowCount rows are cycled through, so that no branch is always taken.
const rowCount = 1024

// manyRows are for the cases that take only nanoseconds. Of fewer rows, the processor learns the answers.
const manyRows = 65_536

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(20, 13)) }

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// Booking is the row of the headline condition.
type Booking struct {
	Origin  string
	Country string
	Value   int
	Adults  int
}

func bookings() []Booking { return manyBookings()[:rowCount] }

func manyBookings() []Booking {
	r, rows := newRandom(), make([]Booking, manyRows)
	for i := range rows {
		rows[i] = Booking{pick(r, "MOW", "LED", "JFK", "LHR"), pick(r, "RU", "US", "GB"), r.IntN(200), 1 + r.IntN(4)}
	}
	return rows
}

// rawBookings are about 270 bytes each, with the fields of a Booking spread among others.
func rawBookings() [][]byte {
	type contact struct{ Email, Phone string }
	r, rows := newRandom(), make([][]byte, rowCount)
	for i, b := range bookings() {
		rows[i] = must(json.Marshal(struct {
			ID          string
			Created     time.Time
			Origin      string
			Destination string
			Contact     contact
			Country     string
			Tags        []string
			Value       int
			Rate        float64
			Refundable  bool
			Adults      int
		}{
			fmt.Sprintf("%016x", r.Uint64()), randomTime(r), b.Origin, pick(r, "CDG", "DFW", "NRT"),
			contact{randomEmail(r), fmt.Sprint("+1555", r.IntN(1e7))},
			b.Country,
			[]string{"web", "promo", "loyal"}[:r.IntN(4)],
			b.Value, float64(r.IntN(1e4)) / 100, r.IntN(2) == 0, b.Adults,
		}))
	}
	return rows
}

func randomTime(r *rand.Rand) time.Time { return time.Unix(1.7e9+r.Int64N(3e7), 0).UTC() }

func randomEmail(r *rand.Rand) string {
	return fmt.Sprint(pick(r, "ann", "test", "bo.larsson", "c_diaz"), r.IntN(1000),
		"@", pick(r, "example.com", "example.org", "mail.example.net"))
}

// events are the rows of the other conditions, each with a list of n items.
func events(n int) []any {
	r, rows := newRandom(), make([]any, rowCount)
	for i := range rows {
		items := make([]any, n)
		for j := range items {
			items[j] = map[string]any{"price": float64(r.IntN(10_000)) / 100}
		}
		rows[i] = map[string]any{
			"email": randomEmail(r), "city": pick(r, "Lisbon", "LISBON", "Porto", "Madrid", "Vienna"),
			"id":    r.IntN(40_000),
			"user":  map[string]any{"address": map[string]any{"country": pick(r, "PT", "ES", "AT")}},
			"items": items, "at": randomTime(r).Format(time.RFC3339),
			"cutoff": time.Date(2024, 6, 1, 0, 0, 0, 0, time.UTC),
		}
	}
	return rows
}

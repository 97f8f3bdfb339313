// Package fuzz makes up conditions and awkward rows from a seed. Its tests hold
// the product to the answers of package reference.
//
// Each property runs in go test on a few hundred seeds. To search further:
//
//	go test ./fuzz -run TestConditions -first-seed 1000 -seeds 100000
//	go test ./fuzz -run '^$' -fuzz FuzzConditions -fuzzminimizetime 1x
package fuzz

import "math/rand/v2"

// Generator makes up conditions and rows. Both draw on the same few values, in
// their many spellings, so that comparisons are often true or nearly so. Take a
// new Generator for each condition.
type Generator struct {
	random *rand.Rand
	// topic is what most values are about, and palette holds those values.
	topic   topic
	palette []any
	// variables are those of the x -> around the part being written.
	variables []string
	flat      bool
}

// New returns a generator for nested rows. The same seed gives the same output.
func New(seed uint64) *Generator { return Steered(seed, nil) }

// Steered is New with each of the first choices made by a byte, so that a
// fuzzer's small change to the bytes is a small change to the output.
func Steered(seed uint64, choices []byte) *Generator {
	g := &Generator{random: rand.New(&steering{choices, rand.NewPCG(seed, 0)})}
	g.topic = pick(g, numbers, numbers, texts, texts, texts, times, durations, booleans)
	for range 1 + g.random.IntN(3) {
		g.palette = append(g.palette, g.family(g.topic)...)
	}
	return g
}

// NewFlat returns a generator whose conditions name only the columns of [Header].
func NewFlat(seed uint64) *Generator { return New(seed).Flat() }

// Flat makes g's conditions name only the columns of [Header], and returns g.
func (g *Generator) Flat() *Generator {
	g.flat = true
	return g
}

type steering struct {
	choices []byte
	then    rand.Source
}

func (s *steering) Uint64() uint64 {
	n := s.then.Uint64()
	if len(s.choices) > 0 {
		n, s.choices = uint64(s.choices[0])*0x0101010101010101, s.choices[1:]
	}
	return n
}

func pick[T any](g *Generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func (g *Generator) oneIn(n int) bool { return g.random.IntN(n) == 0 }

// several calls next between least and most times.
func several[T any](g *Generator, least, most int, next func() T) []T {
	made := make([]T, least+g.random.IntN(most-least+1))
	for i := range made {
		made[i] = next()
	}
	return made
}

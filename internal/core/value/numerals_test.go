package value

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
)

// randomNumeral returns a number as some program writes it, and now and then spoils a character.
func randomNumeral(random *rand.Rand, mark byte) string {
	number := random.NormFloat64() * math.Pow10(random.IntN(24)-6)
	format := []string{"%.*f", "%.*f", "%.*e", "%.*G"}[random.IntN(4)]
	if format == "%.*e" && random.IntN(2) == 0 {
		number *= math.Pow10(-random.IntN(110))
	}
	cell := fmt.Appendf(nil, format, random.IntN(1+random.IntN(36)), number)
	cell = []byte(strings.Replace(string(cell), ".", string(mark), 1))
	switch random.IntN(8) {
	case 0:
		const others = ".,-+eE/:0 \xff\xb0"
		cell[random.IntN(len(cell))] = others[random.IntN(len(others))]
	case 1:
		cell = cell[:random.IntN(len(cell))]
	}
	return string(cell)
}

var numeral = regexp.MustCompile(`^-?(\d+|\d*\.\d+)([eE][-+]\d\d)?$`)

// checkEstimate fails unless the cell is a number within the slack of e, and a multiple of its step.
func checkEstimate(t *testing.T, cell string, mark byte, e Estimate) {
	t.Helper()
	plain := cell
	if mark == ',' {
		plain = strings.NewReplacer(",", ".", ".", ",").Replace(cell)
	}
	if !numeral.MatchString(plain) {
		t.Fatalf("%q with %c is no number, but has the estimate %v", cell, mark, e)
	}
	exact, _ := new(big.Rat).SetString(plain)
	distance := new(big.Rat).Sub(exact, new(big.Rat).SetFloat64(e.value))
	if distance.Abs(distance).Cmp(new(big.Rat).SetFloat64(e.slack)) > 0 || math.Abs(e.value) >= maxExactFloat {
		t.Fatalf("%q has the estimate %v", cell, e)
	}
	if e.step != 0 {
		step, _ := new(big.Rat).SetString(fmt.Sprintf("%.0e", e.step))
		if !step.Quo(exact, step).IsInt() {
			t.Fatalf("%q is no multiple of %v", cell, e.step)
		}
	}
}

func TestEstimatesOfCellsHoldTheExactNumbers(t *testing.T) {
	random, read := rand.New(rand.NewPCG(3, 4)), 0
	for range 500 {
		c := &Cells{Edges: []uint16{math.MaxUint16}, Stride: 1, Mark: ".,"[random.IntN(2)]}
		c.Quoting = random.IntN(4) > 0
		var cells [64]string
		for i := range cells {
			cells[i] = randomNumeral(random, c.Mark)
			written := fmt.Sprintf([]string{`"%s"`, "\n%s", "\n\"%s\"", "%s"}[min(3, random.IntN(9))], cells[i])
			if !c.Quoting {
				cells[i] = strings.TrimPrefix(written, "\n")
			}
			c.Text = append(c.Text, written...)
			c.Edges, c.Text = append(c.Edges, uint16(len(c.Text))), append(c.Text, ";\n.,e-5"[random.IntN(7)])
		}
		c.Text = append(c.Text, strings.Repeat("5", CellsPadding)...)
		for _, estimate := range []func(uint64, *[64]Estimate) uint64{c.Estimate, c.estimateShort} {
			rows, out := random.Uint64()|random.Uint64(), new([64]Estimate)
			rows &^= estimate(rows, out)
			for i, cell := range cells {
				if rows>>i&1 != 0 {
					read++
					checkEstimate(t, cell, c.Mark, out[i])
				}
			}
		}
		for _, cell := range cells {
			if e := EstimateText(cell, c.Mark); !math.IsNaN(e.value) {
				checkEstimate(t, cell, c.Mark, e)
			}
		}
	}
	if t.Log(read, "cells were read"); read < 2000 {
		t.Fail()
	}
}

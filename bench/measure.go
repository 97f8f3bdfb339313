package main

import (
	"cmp"
	"fmt"
	"log"
	"runtime"
	"slices"
	"testing"
	"time"
)

// result is one case, measured. Its first timing is rowsift's.
type result struct {
	name    string
	timings []timing
	// detail is rowsift's allocations a row, or its peak memory.
	detail string
	// megabytes is the size of a command's input.
	megabytes int64
	// headline puts the result in the README.
	headline bool
}

// byHand is a floor that is shown for scale, and no peer.
const byHand = "Go, by hand"

// peers returns the timings of all but rowsift, the fastest peer first.
func (r result) peers() []timing {
	return slices.SortedFunc(slices.Values(r.timings[1:]), func(a, b timing) int {
		return cmp.Or(one(a.name == byHand)-one(b.name == byHand), cmp.Compare(a.seconds, b.seconds))
	})
}

// ratio returns how many times faster rowsift is than a peer.
func (r result) ratio(peer timing) float64 { return peer.seconds / r.timings[0].seconds }

type timing struct {
	name    string
	seconds float64
}

func median(samples []float64) float64 { return slices.Sorted(slices.Values(samples))[len(samples)/2] }

func (c libraryCase) rowCount() int { return cmp.Or(c.rows, rowCount) }

// agree checks that the contenders find the same in every row, and that the case tells rows apart.
func (c libraryCase) agree() error {
	if c.compiles {
		return nil
	}
	found := map[int]bool{}
	for i := range c.rowCount() {
		want := c.contenders[0].run(i)
		for _, peer := range c.contenders[1:] {
			if got := peer.run(i); got != want {
				return fmt.Errorf("%s: in row %d, %s finds %d and rowsift %d", c.name, i, peer.name, got, want)
			}
		}
		found[want] = true
	}
	if len(found) < 2 {
		return fmt.Errorf("%s: every row gives the same answer", c.name)
	}
	return nil
}

func (c contender) pass(rows int) {
	for i := range rows {
		c.run(i)
	}
}

func (c contender) allocations(rows int) float64 {
	return testing.AllocsPerRun(2, func() { c.pass(rows) }) / float64(rows)
}

// Turns are short and many, since a shared machine changes its speed several times a second.
const (
	turnLength    = 10 * time.Millisecond
	turnsPerRound = 10
)

// secondsPerRow times whole passes over the rows for one turn.
func (c contender) secondsPerRow(rowCount int) float64 {
	runtime.GC() // so that nobody pays for another's garbage
	start, rows := time.Now(), 0
	for ; time.Since(start) < turnLength; rows += rowCount {
		c.pass(rowCount)
	}
	return time.Since(start).Seconds() / float64(rows)
}

func measureLibrary(config config) ([]result, error) {
	var results []result
	for _, c := range libraryCases() {
		if !config.only.MatchString("library " + c.name) {
			continue
		}
		log.Print("library: ", c.name)
		if err := c.agree(); err != nil {
			return nil, err
		}
		seconds, turns := make([]float64, len(c.contenders)), config.rounds*turnsPerRound
		for range turns {
			for i, contender := range c.contenders {
				seconds[i] += contender.secondsPerRow(c.rowCount()) / float64(turns)
			}
		}
		r := result{name: c.name, headline: c.headline}
		r.detail = fmt.Sprintf("%.0f", c.contenders[0].allocations(c.rowCount()))
		for i, contender := range c.contenders {
			r.timings = append(r.timings, timing{contender.name, seconds[i]})
		}
		results = append(results, r)
	}
	return results, nil
}

package eval

import (
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/value"
)

// JSONReading gives a span of valid JSON its value. Nil is the usual reading, and the fastest.
type JSONReading func(span string) value.Value

// Program is plans compiled for one kind of row. It is safe for concurrent use.
type Program interface {
	// NewWorker returns a worker for one goroutine.
	NewWorker() Worker
	// WithParts prepares the program to explain and count the parts of its first
	// plan, and returns it. It must be called before any worker is made.
	WithParts() Program

	// TestObject returns the answer of the first plan of a program for objects. A null has no fields.
	TestObject(object value.Value) value.Answer

	// The rest are for CSV records.

	// TestRecord returns the answer of the first plan for a record as long as the header.
	TestRecord(record []string) value.Answer
	// Used lists, in order, the columns that the plans read. Other cells may be left unfilled.
	Used() []int
	// Batches compiles the first plan for batches, or returns nil if that would not help. Each goroutine
	// calls newTest with a batch of its own, and then the test each time that it has refilled the batch.
	Batches() (newTest func(*Batch) func() Answers)
}

// Worker runs a program's plans, by their index, on the row that it last loaded.
// It belongs to one goroutine. The row must not change until the next is loaded,
// and what the worker returns is good until then.
type Worker interface {
	// LoadJSON validates a JSON object and finds its fields.
	LoadJSON(row []byte) error
	// LoadRecord takes a record as long as the header.
	LoadRecord(record []string)
	LoadObject(object value.Value)
	// Scanner returns what scans the rows of a program for JSON.
	Scanner() *rawjson.Scanner
	// SetInputs gives inputs to every evaluation until they are replaced.
	SetInputs(in call.Inputs)

	Test(i int) value.Answer
	Value(i int) value.Value
	// Count adds the row to the tally of the first plan, and returns its answer. The program must have its parts.
	Count(tally Tally) value.Answer
}

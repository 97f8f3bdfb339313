package eval

import (
	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/core/value"
)

// rowRef is the row that closures run on, in one word so that it stays in a
// register. Each binding makes it with one function below and reads it with its twin.
type rowRef struct{ at mem.Pointer }

func mapRow(m map[string]any) rowRef   { return rowRef{mem.MapData(m)} }
func (r rowRef) asMap() map[string]any { return mem.MapAt[any](r.at) }

func scannedRow(row *jsonRow) rowRef { return rowRef{mem.Pointer(row)} }
func (r rowRef) asJSON() *jsonRow    { return (*jsonRow)(r.at) }

func objectRow(object *value.Value) rowRef { return rowRef{mem.Pointer(object)} }
func (r rowRef) asObject() value.Value     { return *(*value.Value)(r.at) }

func workerRow(w *worker) rowRef   { return rowRef{mem.Pointer(w)} }
func (r rowRef) asWorker() *worker { return (*worker)(r.at) }

// recordRow checks the record's length once, so that cell need not.
func recordRow(record []string, width int) rowRef {
	return rowRef{mem.SliceData(record[:width:len(record)])}
}
func (r rowRef) cell(column int) string { return mem.Element[string](r.at, column) }

func structRow[T any](row *T) rowRef { return rowRef{mem.Pointer(row)} }

// fieldAt reads the field that lies offset bytes into a struct.
func fieldAt[T any](r rowRef, offset uintptr) T { return *(*T)(mem.Add(r.at, offset)) }

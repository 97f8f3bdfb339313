package mem

import (
	"context"
	"math"
	"runtime"
	"time"
)

// Calling a function through package reflect allocates, and takes ten times as long as a plain call. A case for
// each signature would be thousands of cases. But where Go passes arguments in registers, every signature of
// scalars is one shape: integers and pointers fill one row of registers in order, floats fill another, and a
// function pays no heed to the registers that it has no parameter for. So it can be called as if it took them all.
// The rules are those of cmd/compile/abi-internal.md in Go's source.

// HasRegisters says that [Call] works here. On other systems, use package reflect.
const HasRegisters = isKnownGo && runtime.Compiler == "gc" && (runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64")

// Both systems have at least this many registers for arguments. More would go on the stack, in an order of their own.
const (
	MaxWords  = 9
	MaxFloats = 6
)

// Registers are the arguments of one call.
type Registers struct {
	words  [MaxWords]uint64
	floats [MaxFloats]float64
	// pointers keep alive what the words point to, since the collector takes a word for a number.
	// It must not lie on a stack, which may move.
	pointers            [MaxWords]Pointer
	nextWord, nextFloat int
}

// AddWord adds an integer of any size, or a bool.
func (r *Registers) AddWord(word uint64) {
	r.words[r.nextWord] = word
	r.nextWord++
}

// AddPointer adds a pointer to the heap.
func (r *Registers) AddPointer(p Pointer) {
	r.pointers[r.nextWord] = p
	r.AddWord(uint64(uintptr(p)))
}

// AddString adds a string, which takes two words.
func (r *Registers) AddString(s string) {
	r.AddPointer(StringData(s))
	r.AddWord(uint64(len(s)))
}

// AddContext adds a context, which takes two words.
func (r *Registers) AddContext(ctx context.Context) {
	p := Pointer(&ctx)
	r.AddPointer(Element[Pointer](p, 0))
	r.AddPointer(Element[Pointer](p, 1))
}

// AddTime adds a time, which is two integers and a pointer.
func (r *Registers) AddTime(t time.Time) {
	p := Pointer(&t)
	r.AddWord(Element[uint64](p, 0))
	r.AddWord(Element[uint64](p, 1))
	r.AddPointer(Element[Pointer](p, 2))
}

// AddFloat adds a float64.
func (r *Registers) AddFloat(f float64) {
	r.floats[r.nextFloat] = f
	r.nextFloat++
}

// AddFloat32 adds a float32, which lies in the lower half of its register.
func (r *Registers) AddFloat32(f float32) {
	r.AddFloat(math.Float64frombits(uint64(math.Float32bits(f))))
}

// Call calls the func in fn, whose result must be laid out as an R. An integer or a bool may be taken as a
// uint64, whose upper bits are then arbitrary. If canFail is set, the func also returns an error.
func Call[R any](fn any, canFail bool, r *Registers) (result R, err error) {
	type (
		w       = uint64
		f       = float64
		plain   = func(w, w, w, w, w, w, w, w, w, f, f, f, f, f, f) R
		failing = func(w, w, w, w, w, w, w, w, w, f, f, f, f, f, f) (R, error)
	)
	code, a, x := Unbox(fn), &r.words, &r.floats
	if canFail {
		call := *(*failing)(Pointer(&code))
		result, err = call(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], x[0], x[1], x[2], x[3], x[4], x[5])
	} else {
		call := *(*plain)(Pointer(&code))
		result = call(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], x[0], x[1], x[2], x[3], x[4], x[5])
	}
	runtime.KeepAlive(r)
	return result, err
}

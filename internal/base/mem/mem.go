// Package mem holds every use of unsafe in rowsift: text that shares its bytes
// with a buffer, and fields reached by their offset.
package mem

import "unsafe"

// Pointer is the address of a value whose type is known by other means.
type Pointer = unsafe.Pointer

// String views b as text. The text is good only while b does not change.
func String(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Bytes views s as bytes, which must not be written to.
func Bytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

// StringData returns the address of the first byte of s.
func StringData(s string) Pointer { return Pointer(unsafe.StringData(s)) }

// StringAt is the inverse of StringData.
func StringAt(p Pointer, n int) string { return unsafe.String((*byte)(p), n) }

// SliceData returns the address of the first element of s.
func SliceData[T any](s []T) Pointer { return Pointer(unsafe.SliceData(s)) }

// SliceAt is the inverse of SliceData.
func SliceAt[T any](p Pointer, n int) []T { return unsafe.Slice((*T)(p), n) }

// Add returns the address offset bytes after p.
func Add(p Pointer, offset uintptr) Pointer { return unsafe.Add(p, offset) }

// Load reads the T that lies offset bytes after p.
func Load[T any](p Pointer, offset uintptr) T { return *(*T)(unsafe.Add(p, offset)) }

// Last reads the T that ends where the n bytes at p do.
func Last[T any](p Pointer, n int) (last T) { return *(*T)(unsafe.Add(p, n-int(unsafe.Sizeof(last)))) }

// MapData returns the single word that a map value consists of.
func MapData(m map[string]any) Pointer { return *(*Pointer)(Pointer(&m)) }

// MapAt is the inverse of MapData, for a map whose elements are of type T.
func MapAt[T any](p Pointer) map[string]T { return *(*map[string]T)(Pointer(&p)) }

// Unbox returns the data word of v: v itself if it is a pointer or a map, else
// the address of the copy that v holds.
func Unbox(v any) Pointer { return (*[2]Pointer)(Pointer(&v))[1] }

// TypeWord returns a word that identifies the dynamic type of v.
func TypeWord(v any) Pointer { return (*[2]Pointer)(Pointer(&v))[0] }

// Element reads the ith element of the array at p, without checking the index.
func Element[T any](p Pointer, i int) T {
	var element T
	return *(*T)(unsafe.Add(p, uintptr(i)*unsafe.Sizeof(element)))
}

// Rebox returns the interface that holds the pointer p, and has the dynamic type of example, which holds a pointer too.
func Rebox[I any](example I, p Pointer) I {
	(*[2]Pointer)(Pointer(&example))[1] = p
	return example
}

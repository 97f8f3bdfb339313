//go:build !purego

package bitmap

// HasVectors says whether the processor can run the project's assembly code. Every arm64 has NEON.
const HasVectors = true

// Package value holds the values that conditions compute with, and the rules by
// which they are read from text, compared and combined.
package value

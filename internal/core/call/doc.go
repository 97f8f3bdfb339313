// Package call says what a function is, and holds what a call runs in: the
// caller's settings, the budget of one row, and memory for results.
// The built-in functions themselves are in package funcs.
package call

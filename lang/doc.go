// Package lang is the vocabulary that every other package of rowsift shares:
// the syntax tree and its printer, the operator table, values and how they are
// read and compared, types, and diagnostics.
package lang

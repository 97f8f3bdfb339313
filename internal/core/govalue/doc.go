// Package govalue presents Go values as the values of the language, so that
// paths walk them where they lie, without converting or copying.
//
// A value reads as what encoding/json would write for it. The differences are
// listed in docs/embedding.md; all of them keep more of the value's meaning,
// as a time.Duration does by being a duration and not a number.
package govalue

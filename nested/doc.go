// Package nested presents Go values and raw JSON as [lang.Value]s, so that paths
// walk them where they lie, without converting or copying.
package nested

//go:build !amd64 || purego

package value

import "github.com/rowsift/rowsift/internal/base/bitmap"

func (c *Cells) estimate(rows uint64, out *[bitmap.Span]Estimate) (left uint64) {
	return c.estimateShort(rows, out)
}

package rowsift

import (
	"context"

	"github.com/rowsift/rowsift/internal/core/call"
)

// TestContext is [Filter.MatchContext] with the four-way answer. It is Invalid whenever there is an error.
func (f *Filter) TestContext(ctx context.Context, row any) (Truth, error) {
	if err := ctx.Err(); err != nil {
		return Invalid, err
	}
	truth, err := f.testWith(row, call.Inputs{Ctx: ctx})
	if err := ctx.Err(); err != nil { // The answer may rest on a part that was cut short.
		return Invalid, err
	}
	return truth, err
}

package nested

import (
	"fmt"

	"github.com/rowsift/rowsift/lang"
)

// Recover turns a panic in the caller's code into a failure. It must be deferred.
func Recover(result *lang.Value) {
	if r := recover(); r != nil {
		*result = Failed(fmt.Errorf("panic: %v", r))
	}
}

// Failed returns the failure for an error from the caller's code.
func Failed(err error) lang.Value {
	return (&lang.Problem{Code: lang.CodeFunctionFailed, Why: "failed", Cause: err}).AsValue()
}

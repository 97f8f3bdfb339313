package value

import (
	"fmt"
	"reflect"

	"github.com/rowsift/rowsift/lang"
)

// Recover turns a panic in the caller's code into an invalid value. It must be deferred.
func Recover(result *Value) {
	if r := recover(); r != nil {
		*result = CallFailed(fmt.Errorf("panic: %v", r))
	}
}

// CallFailed returns the invalid value for an error from the caller's code.
func CallFailed(err error) Value {
	if v := reflect.ValueOf(err); v.Kind() == reflect.Pointer && v.IsNil() {
		// Its methods would panic, here or in the caller's errors.Is.
		err = fmt.Errorf("it returned a nil %T as its error; return a plain nil for success", err)
	}
	return (&Invalid{Code: lang.CodeFunctionFailed, Why: "failed", Cause: err}).AsValue()
}

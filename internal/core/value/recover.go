package value

import (
	"fmt"
	"reflect"

	"github.com/rowsift/rowsift/lang"
)

// ReadFailed returns the invalid value for an error from a method of the value that is being read.
func ReadFailed(err error) Value {
	if v := reflect.ValueOf(err); v.Kind() == reflect.Pointer && v.IsNil() {
		// Its methods would panic, here or in the caller's errors.Is.
		err = fmt.Errorf("it returned a nil %T as its error; return a plain nil for success", err)
	}
	return (&Invalid{Code: lang.CodeFunctionFailed, Why: "failed", Cause: err}).AsValue()
}

// CallFailed is [ReadFailed] for a function of the caller's. It is never made null, since that would hide an outage.
func CallFailed(err error) Value {
	v := ReadFailed(err)
	v.Invalid().Fatal = true
	return v
}

// RecoverRead turns a panic into what [ReadFailed] gives. It must be deferred.
func RecoverRead(result *Value) {
	if r := recover(); r != nil {
		*result = ReadFailed(fmt.Errorf("panic: %v", r))
	}
}

// Recover turns a panic into what [CallFailed] gives. It must be deferred.
func Recover(result *Value) {
	if r := recover(); r != nil {
		*result = CallFailed(fmt.Errorf("panic: %v", r))
	}
}

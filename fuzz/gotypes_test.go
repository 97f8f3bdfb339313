package fuzz_test

import (
	"database/sql"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"time"
)

type ownRow map[string]any

func (r ownRow) Field(name string) (any, bool) {
	v, ok := r[name]
	return v, ok
}

type (
	namedText   string
	namedNumber int64
)

// structFor returns the row as a struct, or a pointer to one, with fields of the types that programs use.
func structFor(row map[string]any, seed uint64) any {
	typed := typedStruct(row, rand.New(rand.NewPCG(seed, 1)))
	if seed%2 == 0 {
		return typed.Addr().Interface()
	}
	return typed.Interface()
}

func typedStruct(object map[string]any, random *rand.Rand) reflect.Value {
	var fields []reflect.StructField
	var values []reflect.Value
	for i, key := range slices.Sorted(maps.Keys(object)) {
		v := typedValue(object[key], random)
		if random.IntN(6) == 0 {
			pointer := reflect.New(v.Type())
			pointer.Elem().Set(v)
			v = pointer
		}
		values = append(values, v)
		fields = append(fields, reflect.StructField{Name: fmt.Sprint("F", i), Type: v.Type(), Tag: reflect.StructTag(fmt.Sprintf("json:%q", key))})
	}
	typed := reflect.New(reflect.StructOf(fields)).Elem()
	for i, v := range values {
		typed.Field(i).Set(v)
	}
	return typed
}

func typedValue(value any, random *rand.Rand) reflect.Value {
	forms := []any{value, value}
	switch v := value.(type) {
	case nil:
		forms = []any{(*string)(nil), (*float64)(nil), sql.NullInt64{Int64: 1}, sql.Null[string]{V: "a"}, new(any), []string(nil)}
	case string:
		forms = append(forms, namedText(v), sql.NullString{String: v, Valid: true})
	case int64:
		forms = append(forms, namedNumber(v), sql.Null[int64]{V: v, Valid: true})
		if v == int64(int16(v)) {
			forms = append(forms, int(v), int32(v), int16(v))
		}
	case time.Time:
		forms = append(forms, v.In(zones[2]), sql.NullTime{Time: v, Valid: true})
	case []any:
		return typedList(v, random)
	case map[string]any:
		if len(v) > 0 && random.IntN(2) == 0 {
			return typedStruct(v, random)
		}
	}
	return reflect.ValueOf(forms[random.IntN(len(forms))])
}

// typedList returns a slice of the elements' one type, if they have one.
func typedList(list []any, random *rand.Rand) reflect.Value {
	mixed := make([]any, len(list))
	for i, element := range list {
		mixed[i] = typedValue(element, random).Interface()
	}
	if len(list) == 0 || list[0] == nil || slices.ContainsFunc(list, func(v any) bool { return reflect.TypeOf(v) != reflect.TypeOf(list[0]) }) {
		return reflect.ValueOf(mixed)
	}
	typed := reflect.MakeSlice(reflect.SliceOf(reflect.TypeOf(list[0])), 0, len(list))
	for _, element := range list {
		typed = reflect.Append(typed, reflect.ValueOf(element))
	}
	return typed
}

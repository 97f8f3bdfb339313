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
		field := reflect.StructField{Name: fmt.Sprint("F", i), Tag: reflect.StructTag(fmt.Sprintf("json:%q", key))}
		v := typedValue(object[key], random)
		if random.IntN(8) == 0 {
			v, field.Tag, field.Anonymous = typedStruct(map[string]any{key: object[key]}, random), "", true
		}
		if random.IntN(6) == 0 {
			pointer := reflect.New(v.Type())
			pointer.Elem().Set(v)
			v = pointer
		}
		field.Type = v.Type()
		fields, values = append(fields, field), append(values, v)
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
		forms = []any{(*string)(nil), (*float64)(nil), sql.NullInt64{Int64: 1}, sql.Null[string]{V: "a"}, new(any)}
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
		return typedMap(v, random)
	}
	return reflect.ValueOf(forms[random.IntN(len(forms))])
}

func typedList(list []any, random *rand.Rand) reflect.Value {
	element := commonType(list)
	typed := reflect.MakeSlice(reflect.SliceOf(element), 0, len(list))
	for _, v := range list {
		typed = reflect.Append(typed, typedAs(element, v, random))
	}
	return typed
}

func typedMap(object map[string]any, random *rand.Rand) reflect.Value {
	keyTypes := []reflect.Type{reflect.TypeFor[string](), reflect.TypeFor[namedText](), reflect.TypeFor[any]()}
	key, element := keyTypes[random.IntN(len(keyTypes))], commonType(slices.Collect(maps.Values(object)))
	typed := reflect.MakeMap(reflect.MapOf(key, element))
	for _, name := range slices.Sorted(maps.Keys(object)) {
		typed.SetMapIndex(reflect.ValueOf(name).Convert(key), typedAs(element, object[name], random))
	}
	return typed
}

// commonType returns the values' one type if they have one, else any.
func commonType(values []any) reflect.Type {
	isOtherType := func(v any) bool { return v == nil || reflect.TypeOf(v) != reflect.TypeOf(values[0]) }
	if len(values) == 0 || slices.ContainsFunc(values, isOtherType) {
		return reflect.TypeFor[any]()
	}
	return reflect.TypeOf(values[0])
}

func typedAs(t reflect.Type, value any, random *rand.Rand) reflect.Value {
	if t.Kind() == reflect.Interface {
		return typedValue(value, random)
	}
	return reflect.ValueOf(value)
}

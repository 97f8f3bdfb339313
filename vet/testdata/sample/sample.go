package sample

import (
	"context"
	"fmt"
	"time"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/lang"
)

const (
	large   = "total > 100"
	unnamed = "name = null" // want `never true; write name is null \[null-comparison\]`
)

func constants() {
	rowsift.MustCompile("total > 5 and name like 'a%'")
	rowsift.MustCompile("name = \"\xc3\xa9\u00e9\" and total => 5") // want `=> is not an operator`
	rowsift.Compile(`total > 5
		and name isnull`) // want `another way`
	rowsift.Compile(large + " and " + unnamed)
	rowsift.Compile("a or b and c")                            // want `write a or \(b and c\), or \(a or b\) \[mixed-and-or\]`
	rowsift.Compile("a or b and c")                            // rowsift:ignore mixed-and-or
	rowsift.Compile(time.DateOnly + " = day and false = null") // want `null-comparison`
}

func shared() {
	const typo = "totl > 5" // want `did you mean total`
	rowsift.MustCompile(typo)
	rowsift.CompileFor[Order](typo)
}

func typed[T any](options []rowsift.Option) {
	rowsift.CompileFor[Order]("total > 5 and items[*].sku = 'a' and placed > now() - wait and ID = 7 and labels.any = 'x'")
	rowsift.CompileFor[*Order]("ToTal > 5")            // want `there is no field ToTal; did you mean total\? \[unknown-field\]`
	rowsift.CompileFor[Order]("items[*].quantity > 5") // want `unknown-field`
	rowsift.CompileFor[Order]("Card = '4'")            // want `unknown-field`
	rowsift.CompileFor[Order]("total > 'high'")        // want `incomparable`
	rowsift.CompileFor[Order]("level = 'ERROR' and note = 'a' and raw.any = 1 and next.next.total > 1")
	rowsift.CompileFor[Order]("items[*].any = 1 and placed = 'a'", options...)
	rowsift.CompileFor[Order]("cost > $limit", options...) // want `no field cost`
	rowsift.CompileFor[T]("anything = 1")
	rowsift.CompileFor[map[string]any]("anything = 1")
}

func withOptions(params map[string]any, options []rowsift.Option, zone *time.Location) {
	limit := rowsift.WithParams(map[string]any{"limit": 5})
	rowsift.Compile("total > $limit") // want `the parameter \$limit has no value \[`
	rowsift.Compile("total > $limit", limit)
	rowsift.Compile("total > $Limit", rowsift.WithParams(map[string]any{"limit": 5})) // want `did you mean \$limit`
	rowsift.Compile("total > $any", rowsift.WithParams(params))
	rowsift.Compile("is_hub(origin)", rowsift.WithParams(params)) // want `no function is_hub`
	rowsift.Compile("is_hub(origin)", rowsift.WithFunc("is_hub", func(context.Context, string) bool { return true }))
	rowsift.Compile("is_hub(a, b)", rowsift.WithFunc("is_hub", func(code string) bool { return true })) // want `is_hub\(code\)`
	rowsift.Compile("mean(a[*].x) != mean(b[*].x)", rowsift.WithFunc("mean", func([]float64) float64 { return 0 }))
	rowsift.Compile("mean(a[*].x) != mean(b[*].x) and max(a, b) > $any", options...)
	rowsift.Compile("x > 5 and x < 3", options...) // want `never both true`
	rowsift.Compile("t > 2024-01-01 10:00 and t < 2024-01-01 09:30Z", rowsift.WithZone(zone))
}

func built(name, whole string, limit int, newest bool) {
	rowsift.Compile(whole)
	rowsift.Compile("name = '" + name + "'")          // want `built from name, .*WithParams`
	rowsift.Compile(fmt.Sprintf("total > %d", limit)) // want `built from limit`
	rowsift.Compile(fmt.Sprintf("total > %d", 5))
	rowsift.Compile(lang.QuoteName(name) + " is null")
	rowsift.Compile("tenant = 7 and " + whole) // want `built from whole, .*rowsift.And`
	rowsift.Compile("tenant = 7 and " + whole) // rowsift:ignore built-condition

	fixed := large
	if newest {
		fixed += " and placed > now() - 1d"
	}
	rowsift.Compile(fixed + " and paid")

	grown := large
	grown += " and name = '" + name + "'"
	rowsift.Compile(grown) // want `built-condition`
}

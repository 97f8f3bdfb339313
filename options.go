package rowsift

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/core/call"
	"github.com/rowsift/rowsift/internal/core/govalue"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/lang"
)

// Option changes how a condition is compiled.
type Option struct {
	option //nolint:unused // Package plan reaches it through a method.
}

type option = plan.Option //nolint:unused // The alias keeps the embedded field unexported.

func newOption(change func(*plan.Env) error) Option { return plan.NewOption[Option](change) }

// Limits bound what a condition and a row may cost. A zero field takes its default.
type Limits = lang.Limits

// WithParams gives values to parameters such as $late: scalars, or slices, maps
// and structs of them. They are copied, and are never spliced into the text.
// A nil slice or map is an empty one.
func WithParams(params map[string]any) Option {
	return newOption(func(env *plan.Env) error {
		if env.Params == nil {
			env.Params = make(map[string]value.Value, len(params))
		}
		for name, x := range params {
			name = strings.TrimPrefix(name, "$")
			v, err := paramValue(env.Types, name, x)
			if err != nil {
				return err
			}
			env.Params[name] = v
			env.Masked = env.Masked || govalue.MayMask() && env.Types.Masks(x, nil)
		}
		return nil
	})
}

func paramValue(types *govalue.Types, name string, x any) (value.Value, error) {
	v := types.Snapshot(x)
	if invalid := v.Invalid(); invalid != nil {
		return v, errors.New(invalid.Sentence("the parameter $"+name, true))
	}
	return v, nil
}

// WithDefinitions names conditions and expressions. A condition, or another definition, uses one as
// $name, which means the same as its text in parentheses. It sees the row, the parameters and the functions.
//
// A definition is checked where it is used, and a mistake in it points into its own text. One that leads
// back to itself is a mistake. The limits hold for the condition with its definitions written out,
// which is also how the filter prints.
func WithDefinitions(definitions map[string]string) Option {
	own := make(map[string]string, len(definitions))
	var err error
	for _, key := range slices.Sorted(maps.Keys(definitions)) {
		name := strings.TrimPrefix(key, "$")
		if name == "" || strings.TrimFunc(name, words.ContinuesName) != "" {
			err = fmt.Errorf("%s cannot be the name of a definition; use letters, digits and _", lang.QuoteText(key))
		}
		own[name] = definitions[key]
	}
	return newOption(func(env *plan.Env) error {
		if env.Definitions == nil {
			env.Definitions = own
		} else {
			env.Definitions = maps.Clone(env.Definitions)
			maps.Copy(env.Definitions, own)
		}
		return err
	})
}

// WithFunc lets conditions call a Go function that returns a value, or a value and an error.
//
// Its parameters may be strings, numbers, bools, time.Time, time.Duration, any,
// types with UnmarshalText such as netip.Addr, structs, and slices, string-keyed
// maps and pointers of those. If the first is a context.Context, it is given the
// one from [Filter.MatchContext], or else context.Background().
//
// Only a pointer or an any is handed null; otherwise null is the result. An error or a panic makes
// the row invalid, even under try() or [WithInvalidAsNull]. It hides a built-in function of the same name,
// may be called from many goroutines, and is not called where the answer is settled without it.
func WithFunc(name string, fn any) Option {
	return newOption(func(env *plan.Env) error {
		f, err := call.FromGo(name, fn, env.Types)
		if err != nil {
			return err
		}
		if env.Funcs == nil {
			env.Funcs = map[string]*call.Func{}
		}
		env.Funcs[strings.ToLower(name)] = f
		env.Masked = env.Masked || govalue.IsLogValuer(reflect.TypeOf(fn).Out(0))
		return nil
	})
}

// WithType says how to read a type of the caller's: as whatever read returns for it.
// It holds wherever the type stands: as the row, inside it, in a parameter, or as a function's result.
//
// T is a named type, a pointer to one, or an interface, which then covers every type
// that implements it. A nil pointer is null without a call. It outranks the type's
// own methods and earlier options. What read returns is not converted again, though
// the values inside it are.
func WithType[T any](read func(T) any) Option {
	return plan.TypeOption[Option](govalue.Conversion(read))
}

// WithSchema checks the condition against the fields that rows have; package
// schema makes one. It is also an allow-list: what it leaves out cannot be reached.
func WithSchema(row *lang.Type) Option {
	return newOption(func(env *plan.Env) error {
		if row == nil || !row.Kinds.Has(lang.Object) {
			return errors.New("the schema does not describe an object")
		}
		env.Row, env.Restricted = row, true
		return nil
	})
}

// WithZone sets the zone of times that name none, and of day(), date() and their kin. The default is UTC.
func WithZone(zone *time.Location) Option {
	return newOption(func(env *plan.Env) error {
		env.Zone = zone
		return nil
	})
}

// WithClock sets what now() asks, once for each row at most.
func WithClock(now func() time.Time) Option {
	return newOption(func(env *plan.Env) error {
		env.Clock = now
		return nil
	})
}

// WithInvalidAsNull treats a value that cannot be read as null, not as an error.
// A limit that is passed, or a function that fails, stays an error.
func WithInvalidAsNull() Option {
	return newOption(func(env *plan.Env) error {
		env.InvalidAsNull = true
		return nil
	})
}

// WithStrict makes an unknown answer an [*InvalidError] that names the null field. Use it for a rule that
// denies, since without it risk > 80 is merely not true of a request that has no risk.
//
// The same holds inside lists: any(), all(), count() and [*] are unknown for a null list, or if an element
// whose answer is unknown could change theirs. To find the null, the caller's functions may be called again.
func WithStrict() Option {
	return newOption(func(env *plan.Env) error {
		env.Strict = true
		return nil
	})
}

// WithLimits replaces the default limits.
func WithLimits(limits Limits) Option {
	return newOption(func(env *plan.Env) error {
		if min(limits.Source, limits.Nesting, limits.JSONDepth, limits.Work, limits.Text) < 0 {
			return errors.New("a limit cannot be negative")
		}
		env.Limits = limits
		return nil
	})
}

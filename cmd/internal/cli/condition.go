package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"time"
	_ "time/tzdata" // for --tz on systems that have no zone files

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/internal/config/document"
	"github.com/rowsift/rowsift/internal/core/check"
	"github.com/rowsift/rowsift/internal/core/plan"
	"github.com/rowsift/rowsift/internal/core/value"
	"github.com/rowsift/rowsift/schema"
)

// conditionFlags say what a condition is compiled under. A command embeds them
// under the tag `group:"The condition:"`.
type conditionFlags struct {
	Param     []string `short:"p" placeholder:"NAME=VALUE" sep:"none" about:"param"`
	TZ        string   `name:"tz" placeholder:"ZONE" about:"tz"`
	OnInvalid string   `placeholder:"fail|null" enum:"fail,null" default:"fail" about:"on-invalid"`
}

// env returns what the flags say, with a clock that stands still.
func (f *conditionFlags) env() (env plan.Env, err error) {
	if env.Params, err = f.params(); err != nil {
		return env, err
	}
	now := time.Now()
	env.Clock, env.InvalidAsNull = func() time.Time { return now }, f.OnInvalid == "null"
	env.Zone, err = loadZone(f.TZ)
	env.AsksForZone = f.TZ == ""
	return env, err
}

// compile is rowsift.Compile under an Env. The schema, which may be nil, adds its fields.
func compile(condition string, env plan.Env, known *schema.Schema) (*rowsift.Filter, error) {
	if known != nil {
		env.Row, env.Restricted = known.Row, !known.Complete
	}
	tree, err := check.Parse(condition, env)
	if err != nil {
		return nil, err
	}
	root, err := check.Condition(tree, env)
	if err != nil {
		return nil, err
	}
	return plan.Hold[rowsift.Filter](root), nil
}

// compileForRows is compile for a condition that will meet rows, whose header may show that sc-status or
// "Ship Mode" is a column.
func (f *inputFlags) compileForRows(condition string, env plan.Env, known *schema.Schema) (*rowsift.Filter, error) {
	filter, err := compile(condition, env, known)
	if isJSON := strings.HasPrefix(string(f.Format), "json"); err != nil && !isJSON {
		env.HeaderMayFollow = true
		if later, laterErr := compile(condition, env, known); laterErr == nil || known != nil {
			return later, laterErr
		}
	}
	return filter, err
}

// zoneOffset matches +02, -0500 and UTC+05:30.
var zoneOffset = words.Regexp(`^(?:UTC|GMT)?([-+])(0?\d|1[0-4])(?::?([0-5]\d))?$`)

func loadZone(name string) (*time.Location, error) {
	if match := zoneOffset().FindStringSubmatch(name); match != nil {
		offset, _ := time.ParseDuration(match[1] + match[2] + "h" + cmp.Or(match[3], "0") + "m")
		return time.FixedZone(name, int(offset.Seconds())), nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil, fmt.Errorf("--tz: there is no zone %q; zones look like Europe/Oslo, -05:00, UTC and Local", name)
	}
	return zone, nil
}

func (f *conditionFlags) params() (map[string]value.Value, error) {
	params := map[string]value.Value{}
	for _, setting := range f.Param {
		name, given, ok := strings.Cut(setting, "=")
		name = strings.TrimPrefix(name, "$")
		if !ok || name == "" {
			return nil, fmt.Errorf("-p %s: write NAME=VALUE, or NAME=@FILE for a list", setting)
		}
		if !params[name].IsNull() {
			return nil, fmt.Errorf("-p gives %s two values; for a list, write %[1]s=@FILE", name)
		}
		file, isFile := strings.CutPrefix(given, "@")
		if !isFile || strings.HasPrefix(file, "@") {
			params[name] = value.Argument(file)
			continue
		}
		text, err := document.ReadFile(file, document.ListLimit)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, fmt.Errorf("-p %s: %w; for a text that starts with @, write @@", name, err)
		} else if err != nil {
			return nil, fmt.Errorf("-p %s: %w", name, err)
		}
		values, err := listed(text)
		if err != nil {
			return nil, fmt.Errorf("-p %s: %s: %w", name, file, err)
		}
		params[name] = value.List(values)
	}
	return params, nil
}

// listFiles returns the files that -p names.
func (f *conditionFlags) listFiles() (names []string) {
	for _, setting := range f.Param {
		if _, given, _ := strings.Cut(setting, "="); strings.HasPrefix(given, "@") && !strings.HasPrefix(given, "@@") {
			names = append(names, given[1:])
		}
	}
	return names
}

// quotedCell is a value as a spreadsheet saves it in a file of one column.
var quotedCell = words.Regexp(`^"([^"]|"")*"$`)

// maxListed bounds the memory of a list, in which even a value of one letter takes over a hundred bytes.
const maxListed = 4_000_000

// listed returns the lines of text that are not blank, without the spaces or quotes around them.
func listed(text string) ([]value.Value, error) {
	lines := strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == '\r' })
	count := 0
	for range lines {
		count++
	}
	if count > maxListed {
		return nil, fmt.Errorf("it has %s, and the limit for a list is %s",
			words.Counted(count, "line"), words.Commas(maxListed))
	}
	values := make([]value.Value, 0, count)
	for line := range lines {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, `"`) && quotedCell().MatchString(line) {
			values = append(values, value.Argument(strings.ReplaceAll(line[1:len(line)-1], `""`, `"`)))
		} else if line != "" {
			values = append(values, value.Argument(line))
		}
	}
	return values, nil
}

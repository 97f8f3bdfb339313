package sqlgen

import (
	"database/sql"
	"strings"

	"github.com/rowsift/rowsift/internal/base/words"
	"github.com/rowsift/rowsift/lang"
)

// TypesOf returns the [Options.Types] of a query's columns, under the columns' names.
// It takes what [sql.Rows.ColumnTypes] gives, as for SELECT * FROM orders LIMIT 0.
func TypesOf(columns []*sql.ColumnType) map[string]string {
	types := make(map[string]string, len(columns))
	for _, column := range columns {
		name, typ := column.Name(), strings.ToLower(column.DatabaseTypeName())
		if earlier, seen := types[name]; seen && earlier != typ {
			typ = "" // A join has two columns of this name, and nothing tells which is meant.
		}
		types[name] = typ
	}
	return types
}

// columnType is what the writer needs to know of a column's type. The zero columnType knows nothing.
type columnType struct {
	class class
	// bits is the size of an integer.
	bits int
	// element is the type of an array's elements.
	element *columnType
}

// class is a family of types whose columns take the same SQL.
type class uint8

const (
	unknownClass   class = iota
	textClass            // text and varchar
	looseTextClass       // a text whose own = is not exact, or fails for some texts: char(n), citext, an enum
	uuidClass
	addressClass // inet
	bytesClass
	booleanClass
	integerClass
	yearClass // MySQL's YEAR
	decimalClass
	doubleClass
	singleClass
	instantClass // a timestamp with a zone
	wallClass    // a timestamp without one
	dateClass
	anyTimeClass // one of those three, as a setting or each row has it
	intervalClass
	jsonClass
	jsonbClass
	arrayClass
	objectClass // a struct or a map
)

func (t columnType) is(classes ...class) bool {
	for _, c := range classes {
		if t.class == c {
			return true
		}
	}
	return false
}

// kinds returns what a column of the type holds.
func (t columnType) kinds() lang.Kind {
	switch t.class {
	case textClass, looseTextClass, uuidClass, addressClass, bytesClass:
		return lang.Text
	case booleanClass:
		return lang.Boolean
	case integerClass, yearClass, decimalClass, doubleClass, singleClass:
		return lang.Number
	case instantClass, wallClass, dateClass, anyTimeClass:
		return lang.Time
	case intervalClass:
		return lang.Duration
	case arrayClass:
		return lang.List
	case objectClass:
		return lang.Object
	}
	return lang.AnyKind
}

// holdsInteger reports whether a placeholder of this type can be given n.
func (t columnType) holdsInteger(n int64) bool {
	bits := map[class]int{integerClass: t.bits, decimalClass: 64, doubleClass: 54}[t.class]
	return bits > 0 && (n>>(bits-1) == 0 || n>>(bits-1) == -1)
}

// typeNames has the names that mean the same in every dialect that has them. A dialect's own are in its record.
var typeNames = namedTypes(map[columnType]string{
	{class: textClass}: "text, varchar, character varying, string, nvarchar, clob, tinytext, mediumtext, longtext",

	{class: looseTextClass}: "char, character, bpchar, nchar, citext, name, enum, set",
	{class: uuidClass}:      "uuid, uniqueidentifier",
	{class: bytesClass}:     "bytea, bytes, blob, tinyblob, mediumblob, longblob, binary, varbinary, varbyte",
	{class: booleanClass}:   "boolean, bool",

	{class: integerClass, bits: 16}: "smallint, int2, smallserial, tinyint, utinyint, usmallint",
	{class: integerClass, bits: 32}: "integer, int, int4, serial, mediumint, uinteger",
	{class: integerClass, bits: 64}: "bigint, int8, int64, bigserial, long, ubigint",

	{class: decimalClass}: "numeric, decimal, number, bignumeric",
	{class: doubleClass}:  "double, double precision, float8, float64, float",
	{class: singleClass}:  "real, float4",
	{class: instantClass}: "timestamptz, timestamp with time zone, timestamp_tz, timestamp_ltz, datetimeoffset",
	{class: wallClass}:    "timestamp, timestamp without time zone, timestamp_ntz, timestamp_ns, datetime, datetime2",
	{class: dateClass}:    "date",

	{class: intervalClass}: "interval, time, time without time zone",
	{class: jsonClass}:     "json, variant",
	{class: jsonbClass}:    "jsonb",
	{class: objectClass}:   "struct, map, record, object",
})

func namedTypes(lists map[columnType]string) map[string]columnType {
	named := map[string]columnType{}
	for typ, names := range lists {
		for name := range strings.SplitSeq(names, ", ") {
			named[name] = typ
		}
	}
	return named
}

var (
	// arrayName matches text[], the _text of PostgreSQL's drivers, ARRAY<STRING> and a bare ARRAY.
	arrayName = words.Regexp(`(?s)^(?:(.*)\[\d*\]|_(.*)|array(?:<(.*)>)?)$`)
	// typeDetails are the parts of a name that do not change its class.
	typeDetails = words.Regexp(`(?s)\(.*\)|<.*>|\b(unsigned|signed|zerofill)\b|` +
		`\b(collate|character set|not null)\b.*`)
)

// typeNamed reads a type in the database's own words.
// A name that it does not know, such as that of a domain, tells nothing.
func (e *engine) typeNamed(name string) columnType {
	name = strings.ToLower(strings.TrimSpace(name))
	if parts := arrayName().FindStringSubmatch(name); parts != nil {
		return columnType{class: arrayClass, element: new(e.typeNamed(parts[1] + parts[2] + parts[3]))}
	}
	plain := strings.Join(strings.Fields(typeDetails().ReplaceAllString(name, " ")), " ")
	for _, spelling := range []string{name, plain} {
		if class, ok := e.types.own[spelling]; ok {
			return columnType{class: class}
		}
	}
	return typeNames[plain]
}

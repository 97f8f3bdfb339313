package fuzz

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"time"
)

type topic int

const (
	numbers topic = iota
	texts
	times
	durations
	booleans
)

// A family is one value in several spellings, with its nearest neighbours.
var families = map[topic][][]any{
	numbers: {
		{int64(0), 0.0, math.Copysign(0, -1), "0", "-0", "0.0", "00", 1e-320, false},
		{int64(1), 1.0, "1", "+1", "1.", " 1 ", "1e0", true, int64(-1), int64(2)},
		{int64(4100), "04100", "4100", "4100.0", "4,100", "4.1e3", "4100 kg", "0x1004", "4_100", uint16(4100)},
		{int64(9), int64(10), "9", "10", "10.0", 9.5, int8(9), 10},
		{2.5, -2.5, "2.50", "2.5", ".5", "2,5", float32(2.5), int64(3), json.Number("2.50")},
		{0.1, float32(0.1), "0.1", "0.10", 0.30000000000000004, 0.3, 1.005, 2.675, 1e-7},
		{9.995, -99.5, int64(999), int64(-1250), "0.05", 0.5, 1e-300, json.Number("99999999999999999999")},
		{int64(16777217), float32(16777216), 16777217.0, "16777217", int64(16777216)},
		{int64(1<<53 + 1), int64(1 << 53), float64(1 << 53), "9007199254740993", "9007199254740993.0"},
		{
			int64(math.MaxInt64), json.Number("9223372036854775808"),
			float64(1 << 63), "9223372036854775807", uint64(1 << 63),
		},
		{
			int64(math.MinInt64), json.Number("-9223372036854775809"),
			-float64(1 << 63), "-9223372036854775808", int64(-1),
		},
		{
			json.Number("1000000000000000000000"), json.Number("1000000000000000000001"),
			1e21, "1000000000000000000001", "1e21",
		},
		{
			1e308, -1e308, math.Inf(1), math.NaN(), "1e999", "Infinity",
			"inf", json.Number("1" + strings.Repeat("0", 310)),
		},
		{1.1, 3.3, int64(3), "1.10", "3.30", 0.2, 4.35, 4.45, 3.3000000000000003, json.Number("3.300000000000000001")},
		{
			json.Number("1.000000000000000001"), "1.000000000000000002", 1.0,
			json.Number("1.00000000000000001"), 1.0000000000000002, int64(1),
		},
		{
			int64(980), "$980.00", "$1,200.50", "($980)", "980.00-", "980 €",
			"$1000", "-$5.25", "(980)", "$1,000", "980 EUR", "USD 980", "$ -", "Inf",
		},
		{"9%", "100%", "50%", "9.0 %", int64(9), 0.09, "20 kg", "5 kg", "500 g", "20kg", "512Mi", "64Mi"},
		{"1Gi", "1024Mi", "1 GiB", "0.5Ki", "1GB", "500m", "0.5", "1e3", "1k", int64(1000), int64(1 << 30), "9Ei"},
		{"0x9f", "0X9F", "0xff", "0x", "0xg", "159", int64(159), "0x10000000000000000", "0x009f"},
		{int64(1517966773), int64(1517966773840), 1517966773.25, "1517966773", int64(253402300800), int64(-86400)},
	},
	texts: {
		{"air", "AIR", "Air", " air ", "airs", "fair", []byte("air")},
		{"Zoë", "Zoe\u0308", "ZOË", "ZOE\u0308", "zoë", "Zoe"},
		{"k", "K", "\u212a", "s", "ſ", "S", "İ", "i", "ı", "I", "ß", "ẞ"},
		{"ΟΔΟΣ", "οδος", "οδοσ", "ǆ", "ǅ", "Ǆ", "\uff21", "😀"},
		{"o'clock", `say "hi"`, `C:\data`, "50%", "k_1", "a*b", "[a]", "{a,b}", "up\ndown", "a\x00b"},
		{"mary-ann mcDonald", "NEW YORK", "new  york", "a,b,,c", "\tx\u00a0"},
		{"10.1.2.3", "10.2.0.1", "::ffff:10.1.2.3", "2001:db8::1", "10.1.2", " 10.1.2.3"},
		{
			"1.9.0", "1.10.0", "v1.10", "1.10", "2.0.0-rc.1", "2.0.0-beta.11",
			"2.0.0", "2", int64(2), 1.1, "latest", "1.10.0+7",
		},
		{
			"2024-01", "2024-03", "2024-Q1", "2024-01-15", "2024/01/15",
			"2023-12-31", "1/15/2024", "Jan 2024", "B20", "2010-02-30",
		},
		{"WARN", "warning", "Error", "info", "critical", "high", "LOW ", "VERBOSE", "NA"},
		{"Mar", "Apr", "MARCH", " may ", "Sept", "Marc", "Mon", "Tues", "friday"},
		{`{"a":1,"b":[2,"x"]}`, `[1,null,"a"]`, `"air"`, `{"a":`, "7", `{"a":1,"a":2}`},
		{strings.Repeat("ab", 40), strings.Repeat("AB", 40), strings.Repeat("ab", 40) + "é", strings.Repeat("É", 150)},
	},
	times: {
		{
			date(2024, 1, 31, 0), "2024-01-31", "2024/01/31", "31.01.2024",
			"31 Jan 2024", "Jan 31, 2024", "1/31/2024", "31/01/2024", " 2024-01-31 ",
		},
		{
			date(2024, 2, 1, 0), "2024-02-01", "01/02/2024", "02/02/2024",
			"1.2.2024", "1/2/24", "2024-02-30", "20240201", "1 February 2024",
		},
		{
			date(2024, 4, 30, 23*time.Hour), "2024-05-01T01:00:00+02:00", "2024-04-30T23:00:00Z", "2024-04-30 23:00",
			"2024-04-30T18:00:00-0500", "Tue, 30 Apr 2024 23:00:00 GMT", "Tue, 30 Apr 2024 11:00:00 PM", "2024-05-01",
		},
		{
			date(2024, 5, 1, 250*time.Millisecond), "2024-05-01T00:00:00.250Z",
			"2024-05-01 00:00:00.25", "2024-05-01T00:00:00.250000001Z",
		},
		{
			date(2024, 1, 31, 14*time.Hour), "2024-01-31", "2024-01-31 14:00",
			"2024-01-31 00:00", date(2024, 1, 31, 0), "2024-01-30", int64(20240131), "20240131",
		},
		{
			date(2024, 3, 14, 0), "3/14/24", "14-MAR-24", "14.03.24",
			"12/31/55", "40-11-18", "00000000", "0000-00-00", "2024.03.14.",
			"Thu Mar 14 04:47:44 2024", "14/Mar/2024:04:47:44 +0000",
		},
		// Around the clock changes of New York.
		{
			date(2024, 3, 10, 150*time.Minute), "2024-03-10 02:30", "2024-03-10",
			"2024-03-09 12:00", "2024-11-03 01:30", "2024-11-03T06:30:00Z",
		},
		// Around those of Berlin, and of São Paulo, which once skipped midnight.
		{
			date(2024, 10, 27, 30*time.Minute), "2024-10-27 02:30",
			"2024-10-26 02:30", "2024-03-31 02:30", "2018-11-04", "2018-11-04 12:00",
		},
		{
			date(1, 1, 1, 0), date(9999, 12, 31, 0), "0001-01-01",
			"9999-12-31T23:59:59Z", "1969-12-31T23:59:59.5Z", date(1970, 1, 1, 0),
		},
	},
	durations: {
		{90 * time.Minute, "PT90M", "PT1H30M", "PT1.5H", "P0Y0M1DT2S", "P1M", "-P1W", "PT", "P1DT", "PT0,5S", "1h30m"},
		{90 * time.Minute, "1h30m", "90m", "1.5h", "5400s", " 90m ", "90 min", int64(90)},
		{
			570 * time.Minute, "9:30", "09:30:00", "9:30 AM", "17:41:44.5",
			"4:05 PM", "36:10:00", "9:30.25", "1 day, 12:10:00", "2024-03-01 09:30",
		},
		{24 * time.Hour, "1d", "24h", "1d12h", "-1d", -24 * time.Hour, int64(1)},
		{time.Duration(0), "0s", "0", 1200 * time.Millisecond, "1.2s", "1200ms", "1µs", time.Nanosecond},
		{time.Duration(math.MaxInt64), "2562047h", "2562048h", "106751d", 0.5, int64(2)},
	},
	booleans: {
		{true, "true", "T", "YES", " y ", "1", int64(1), 1.0},
		{false, "False", "f", "no", "N", "0", int64(0), int64(2), "on"},
	},
}

var missingMarks = []any{"", " ", "NA", "n/a", "#N/A", "NaN", "null", `\N`, "-"}

func date(year int, month time.Month, day int, clock time.Duration) time.Time {
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Add(clock)
}

func (g *Generator) family(about topic) []any {
	if about == texts && g.oneIn(2) {
		return several(g, 3, 5, func() any { return g.word() })
	}
	return pick(g, families[about]...)
}

// word has so few letters that patterns overlap and backtrack in it.
func (g *Generator) word() string {
	return strings.Join(several(g, 0, 6, func() string {
		return pick(g, "a", "a", "a", "a", "b", "b", "b", "A", "é", "e\u0301", "\n", "-", "/")
	}), "")
}

func (g *Generator) scalar() any {
	switch g.random.IntN(16) {
	case 0:
		return nil
	case 1:
		return pick(g, missingMarks...)
	case 2:
		return pick(g, g.family(pick(g, numbers, texts, times, durations, booleans))...)
	}
	return pick(g, g.palette...)
}

// portable returns the scalar as JSON can hold it.
func portable(scalar any) any {
	switch v := scalar.(type) {
	case time.Time:
		return v.Format(time.RFC3339Nano)
	case time.Duration:
		return v.String()
	case []byte:
		return string(v)
	case float32:
		return float64(v)
	case float64:
		if math.IsNaN(v) || math.IsInf(v, 0) {
			return nil
		}
	}
	return scalar
}

// spelled returns the scalar as a cell or a quoted text holds it.
func spelled(scalar any) string {
	switch v := portable(scalar).(type) {
	case nil:
		return ""
	case string:
		return v
	case float64:
		text := strconv.FormatFloat(v, 'g', -1, 64)
		if !strings.ContainsAny(text, ".e") {
			text += ".0" // or it would be read back as a whole number
		}
		return text
	default:
		return marshal(v)
	}
}

func marshal(scalar any) string {
	text, err := json.Marshal(scalar)
	if err != nil {
		panic(err)
	}
	return string(text)
}

package parquet

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsift/rowsift"
	"github.com/rowsift/rowsift/rows"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write[T any](all []T, options ...pq.WriterOption) []byte {
	var file bytes.Buffer
	w := pq.NewGenericWriter[T](&file, options...)
	for i := range all { // Pages end only between writes.
		must(w.Write(all[i : i+1]))
	}
	must(0, w.Close())
	return file.Bytes()
}

// withFooter returns a file whose footer has been changed.
func withFooter(file []byte, change func(*format.FileMetaData)) []byte {
	metadata := must(pq.OpenFile(bytes.NewReader(file), int64(len(file)))).Metadata()
	change(metadata)
	return must(appendFooter(bytes.Clone(file), metadata))
}

func inMemory(files ...[]byte) (in rows.Input) {
	for _, file := range files {
		in.Sources = append(in.Sources, rows.Source{Name: "in", Reader: bytes.NewReader(file)})
	}
	return in
}

// filter returns the output, or the error after a !.
func filter(t *testing.T, in rows.Input, condition string, options rows.FilterOptions) string {
	t.Helper()
	var out strings.Builder
	options.Kept = &out
	if _, err := rows.Filter(t.Context(), in, rowsift.MustCompile(condition), options); err != nil {
		return "!" + err.Error()
	}
	return out.String()
}

// expect takes a want that starts with ! for a part of an error.
func expect(t *testing.T, got, want string) {
	t.Helper()
	message, fails := strings.CutPrefix(want, "!")
	if fails && (!strings.HasPrefix(got, "!") || !strings.Contains(got, message)) || !fails && got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

type point struct {
	X *int32 `parquet:"x,optional"`
}

// A sample has a column for each way in which a part is tested.
type sample struct {
	ID       int64            `parquet:"id"`
	Int      *int32           `parquet:"n,optional"`
	Code     int64            `parquet:"code,dict"`
	Small    uint32           `parquet:"small"`
	Unsigned uint64           `parquet:"unsigned"`
	Double   *float64         `parquet:"double,optional"`
	Float    float32          `parquet:"float"`
	Price    int64            `parquet:"price,decimal(2:18)"`
	Wide     [16]byte         `parquet:"wide,decimal(2:38)"`
	Day      int32            `parquet:"day,date"`
	At       int64            `parquet:"at,timestamp(millisecond)"`
	Local    int64            `parquet:"local,timestamp(microsecond:local)"`
	Old      deprecated.Int96 `parquet:"old"`
	Word     *string          `parquet:"word,optional,dict"`
	Text     string           `parquet:"name"`
	Flag     bool             `parquet:"flag"`
	Point    *point           `parquet:"point,optional"`
	Tags     []int32          `parquet:"tags,list"`
}

// samples rise with some noise, so that the bounds of pages decide some conditions and straddle others.
func samples(random *rand.Rand) []sample {
	all := make([]sample, 400)
	for i := range all {
		k := i/20 - 10 + random.IntN(2)
		hours := int64(19753*24 + 6*k) // around 2024-01-31
		s := sample{
			ID: int64(i), Code: int64(k), Small: 1<<31 + uint32(k), Unsigned: 1<<63 + uint64(k), Float: float32(k) / 10,
			Price: int64(k) * 50, Day: int32(19753 + k), At: hours * 3600e3, Local: hours * 3600e6,
			Text: fmt.Sprintf("prefix %02d", k+10), Flag: k > 0, Tags: make([]int32, random.IntN(3)),
		}
		fill(s.Wide[:], byte(k>>8))
		s.Wide[15], s.Old = byte(k), deprecated.Int96{0, 0, uint32(2_440_588 + 19753 + k)}
		hasGaps := i/50%2 == 0
		if i/40 != 3 && (!hasGaps || random.IntN(9) > 0) {
			s.Int, s.Double, s.Word = new(int32(k)), new(float64(k)/2), new(string(rune('k'+k)))
			s.Point = &point{[]*int32{s.Int, nil}[random.IntN(20)/19]}
		}
		if random.IntN(30) == 0 {
			s.Double, s.Float = new(math.NaN()), float32(math.Inf(k))
		}
		all[i] = s
	}
	return all
}

func randomCondition(random *rand.Rand, depth int) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	if depth > 0 && random.IntN(3) > 0 {
		a, b := randomCondition(random, depth-1), randomCondition(random, depth-1)
		return pick("", "", "not ") + "(" + a + pick(" and ", " or ") + b + ")"
	}
	subject, constants := "", []string(nil)
	switch random.IntN(9) {
	case 0, 1:
		subject = pick("n", "code", "double", "float", "price", "wide", "point.x", "n + 1")
		constants = []string{"-20", "-3", "-0.05", "0", "0.1", "0.5", "2", "2.5", "'4'", "1e30"}
	case 2:
		subject = pick("small", "unsigned")
		constants = []string{"-1", "2147483647", "2147483650", "9223372036854775807", "9223372036854775811"}
	case 3, 4:
		subject = pick("day", "at", "local", "old")
		constants = []string{
			"2024-01-31",
			"'2024-02-01'",
			"2024-01-30 06:00",
			"2024-01-31T12:00:00.0005Z",
			"2020-01-01",
		}
	case 5, 6:
		number := func() string { return pick("n", "code", "double", "float", "price", "wide", "point.x", "unsigned") }
		subject = pick("", "-", "0.5 * ") + number() + pick("", " + 0.1", " * "+number(), " / "+number(), " % 3")
		constants = []string{number(), "abs(" + number() + ")", number() + " - 1", "name", "0"}
	case 7:
		subject = pick("word", "name")
		constants = []string{"'c'", "'k'", "'prefix 05'", "'prefix 19'", "'prefix'", "'z'"}
	default:
		return pick("flag", "n is null", "word like '%m'", "n > code", "at > day", "tags[*] = 0", "point is null",
			"exists(point.x)", "price * 2 = code", "10 / code > 2", "* = 'k'", "double is distinct from 1")
	}
	a, b := pick(constants...), pick(constants...)
	return subject + pick(" = "+a, " != "+a, " < "+a, " <= "+a, " > "+a, " >= "+a,
		" between "+a+" and "+b, " in ("+a+", "+b+")")
}

// Every shortcut must leave each row's answer as it is in the file's JSON, with and without statistics to skip by.
func TestShortcutsNeverChangeAnAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	all := samples(random)
	small := []pq.WriterOption{pq.PageBufferSize(100), pq.MaxRowsPerRowGroup(70)}
	shortBounds := pq.ColumnIndexSizeLimit(func([]string) int { return 8 })
	dropIndex := func(metadata *format.FileMetaData, statisticsToo bool) {
		for _, group := range metadata.RowGroups {
			for i := range group.Columns {
				if group.Columns[i].ColumnIndexLength = 0; statisticsToo {
					group.Columns[i].MetaData.Statistics = format.Statistics{}
				}
			}
		}
	}
	files := map[string][]byte{
		"with an index of pages": write(all, append(small, shortBounds, pq.Compression(&pq.Snappy))...),
		"with bounds in the headers": withFooter(
			write(all, append(small, pq.DataPageStatistics(true), pq.DataPageVersion(1))...),
			func(metadata *format.FileMetaData) { dropIndex(metadata, false) },
		),
		"with nothing to skip by": withFooter(write(all, pq.DataPageStatistics(false)),
			func(metadata *format.FileMetaData) { dropIndex(metadata, true) }),
	}
	asJSON := []byte(filter(t, inMemory(files["with nothing to skip by"]), "true", rows.FilterOptions{}))
	answers := func(file []byte, f *rowsift.Filter) (string, error) {
		var kept, bad strings.Builder
		summary, err := rows.Filter(t.Context(), inMemory(file), f, rows.FilterOptions{
			Kept: &kept, Select: []string{"id"}, Write: rows.WriteOptions{Format: rows.CSV},
			OnBadRow: func(row *rows.RowError) error { _, err := fmt.Fprint(&bad, row.Line, " "); return err },
		})
		return fmt.Sprintf("%+v %q bad: %s", summary.Counts, kept.String(), bad.String()), err
	}
	zones := []*time.Location{time.UTC, time.UTC, must(time.LoadLocation("America/New_York"))}
	for i := range 400 {
		condition := randomCondition(random, i%3)
		f, err := rowsift.Compile(condition, rowsift.WithZone(zones[random.IntN(len(zones))]))
		if err != nil {
			continue // It has bounds in the wrong order, say.
		}
		want := must(answers(asJSON, f))
		for name, file := range files {
			if got, err := answers(file, f); err != nil || got != want {
				t.Fatalf("%s, in a file %s (%v):\ngot  %s\nwant %s", condition, name, err, got, want)
			}
		}
	}
}

// A page that is skipped is not read, so spoiling it shows whether it was.
func TestPagesAreSkipped(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // Each worker looks at the first row that it rejects.
	all := samples(rand.New(rand.NewPCG(1, 2)))
	for _, options := range [][]pq.WriterOption{{pq.MaxRowsPerRowGroup(20)}, {pq.PageBufferSize(100)}} {
		file := write(all, options...)
		opened := must(pq.OpenFile(bytes.NewReader(file), int64(len(file))))
		for _, chunk := range opened.RowGroups()[min(1, len(opened.RowGroups())-1)].ColumnChunks() {
			pages := must(chunk.OffsetIndex())
			second := min(1, pages.NumPages()-1)
			file[pages.Offset(second)+pages.CompressedPageSize(second)-1] ^= 1
		}
		ids := rows.FilterOptions{Select: []string{"id"}, Write: rows.WriteOptions{Format: rows.CSV}}
		expect(t, filter(t, inMemory(file), "id = 21", ids), "!does not match its checksum")
		for _, condition := range []string{
			"id > 300", "unsigned > 9223372036854775811", "not price < 1", "day >= 2024-02-02", "at > 2024-01-31",
			"name = 'prefix 20' or name = 'prefix 21'", "wide > 0.01", "id in (398, 399)",
		} {
			want := filter(t, inMemory(write(all)), condition, ids)
			expect(t, filter(t, inMemory(file), condition, ids), want)
		}
	}
}

func TestBoundsThatCannotBeTrusted(t *testing.T) {
	type row struct {
		N *int64 `parquet:"n,optional"`
		U uint32 `parquet:"u"`
	}
	file := write([]row{{new(int64(1)), 1}, {nil, 1 << 31}}, pq.DataPageStatistics(false))
	old := withFooter(file, func(metadata *format.FileMetaData) {
		metadata.ColumnOrders = nil
		unsigned := &metadata.RowGroups[0].Columns[1]
		unsigned.ColumnIndexLength = 0
		unsigned.MetaData.Statistics = format.Statistics{Min: []byte{1, 0, 0, 0}, Max: []byte{1, 0, 0, 0}}
	})
	expect(t, filter(t, inMemory(old), "u > 5", rows.FilterOptions{}), `{"n":null,"u":2147483648}`+"\n")
	expect(t, filter(t, inMemory(old), "not n > 5", rows.FilterOptions{}), `{"n":1,"u":1}`+"\n")
}

type order struct {
	ID    [16]byte         `parquet:"Order ID,uuid"`
	Total int64            `parquet:"total,decimal(3:18)"`
	Raw   []byte           `parquet:"raw"`
	Items []item           `parquet:"items,list"`
	Notes map[int32]string `parquet:"notes"`
	Score float32          `parquet:"score"`
}

type item struct {
	Name  string    `parquet:"name"`
	Sizes [][]int32 `parquet:"sizes,list"`
}

var orders = []order{
	{ID: [16]byte{1, 15: 0xff}, Total: -5, Raw: []byte("a\xff"), Score: float32(math.NaN())},
	{
		Total: 999999999999999999,
		Items: []item{{"a", [][]int32{{1, 2}, {}}}, {Name: "b"}},
		Notes: map[int32]string{7: "x"},
		Score: 0.1,
	},
}

const (
	firstOrder = `{"Order ID":"01000000-0000-0000-0000-0000000000ff","total":-0.005,"raw":"a\\xFF",` +
		`"items":[],"notes":{},"score":null}` + "\n"
	secondOrder = `{"Order ID":"00000000-0000-0000-0000-000000000000","total":999999999999999.999,"raw":"",` +
		`"items":[{"name":"a","sizes":[[1,2],[]]},{"name":"b","sizes":[]}],"notes":{"7":"x"},"score":0.1}` + "\n"
)

func TestRowsAndNames(t *testing.T) {
	in, csv := inMemory(write(orders)), rows.WriteOptions{Format: rows.CSV}
	for condition, want := range map[string]string{
		"order_id starts with '01'":                     firstOrder,
		"total > 999999999999999.998 and score = 0.1":   secondOrder,
		"items[*].sizes[*][*] = 2 and notes['7'] = 'x'": secondOrder,
		"totl > 0":           "!there is no field totl",
		"items[0].nme = 'a'": "!nme",
		"total = 2024-01-31 10:00 or items starts with 'a'": "!does not fit the columns",
	} {
		expect(t, filter(t, in, condition, rows.FilterOptions{}), want)
	}
	selected := rows.FilterOptions{Select: []string{"TOTAL", "items[1].name", "twice=score * 2"}, Write: csv}
	expect(t, filter(t, in, "total > 0", selected), "total,items[1].name,twice\n999999999999999.999,b,0.2\n")
	expect(t, filter(t, in, "true", rows.FilterOptions{Select: []string{"totl"}}), "!did you mean 'total'")
	expect(t, filter(t, in, "false", rows.FilterOptions{Write: csv}), "Order ID,total,raw,items,notes,score\n")
	piped := rows.Input{Sources: []rows.Source{{Name: "pipe", Reader: bytes.NewBuffer(write(orders))}}}
	expect(t, filter(t, piped, "true", rows.FilterOptions{}), firstOrder+secondOrder)
}

func TestWritingParquet(t *testing.T) {
	file := write(samples(rand.New(rand.NewPCG(3, 4))), pq.PageBufferSize(100), pq.MaxRowsPerRowGroup(70))
	schemaOf := func(file []byte) string {
		return must(pq.OpenFile(bytes.NewReader(file), int64(len(file)))).Schema().String()
	}
	for condition, source := range map[string][]byte{"n > 0": file, "false": file, "total > 0": write(orders)} {
		var kept, rest bytes.Buffer
		options := rows.FilterOptions{Kept: &kept, Rest: &rest, Write: rows.WriteOptions{Format: rows.Parquet}}
		in := inMemory(source, source)
		must(rows.Filter(t.Context(), in, rowsift.MustCompile(condition), options))
		expect(t, schemaOf(kept.Bytes()), schemaOf(source))
		for inverted, written := range map[bool][]byte{false: kept.Bytes(), true: rest.Bytes()} {
			want := filter(t, in, condition, rows.FilterOptions{Invert: inverted})
			expect(t, filter(t, inMemory(written), "true", rows.FilterOptions{}), want)
		}
	}
	asParquet := func(in rows.Input, selection ...string) string {
		return filter(
			t,
			in,
			"true",
			rows.FilterOptions{Select: selection, Write: rows.WriteOptions{Format: rows.Parquet}},
		)
	}
	two := inMemory([]byte(asParquet(inMemory(write(orders)), "notes", "total")))
	expect(t, filter(t, two, "total < 0", rows.FilterOptions{}), `{"notes":{},"total":-0.005}`+"\n")
	expect(t, asParquet(inMemory(file), "x=n + 1"), "!whole columns")
	expect(t, asParquet(inMemory(file), "point.x"), "!whole columns")
	expect(t, asParquet(inMemory(file, write(orders))), "!another schema")
	expect(t, asParquet(inMemory([]byte("a\n1\n"))), "!only from Parquet")
}

func TestFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	put := func(name string, content []byte) {
		must(0, os.MkdirAll(filepath.Dir(name), 0o700))
		must(0, os.WriteFile(name, content, 0o600))
	}
	one := write([]point{{new(int32(1))}})
	put("t/year=2023/city=S%C3%A3o Paulo/part-0.snappy.parquet", one)
	put("t/year=2024/city=__HIVE_DEFAULT_PARTITION__/000000_0", one)
	put("t/year=2024/.part-0.crc", one)
	put("t/_temporary/part-0.parquet", one)
	put("t/_SUCCESS", nil)
	const both = `{"x":1,"year":2023,"city":"São Paulo"}` + "\n" + `{"x":1,"year":2024,"city":null}` + "\n"
	expect(t, filter(t, rows.Files("t"), "x = 1", rows.FilterOptions{}), both)
	csv := rows.FilterOptions{Write: rows.WriteOptions{Format: rows.CSV}}
	expect(t, filter(t, rows.Files("t"), "year > 2023", csv), "x,year,city\n1,2024,\n")
	copied := filter(t, rows.Files("t"), "true", rows.FilterOptions{Write: rows.WriteOptions{Format: rows.Parquet}})
	expect(t, filter(t, inMemory([]byte(copied)), "true", rows.FilterOptions{}), both)

	put("t/more.csv", nil)
	expect(t, filter(t, rows.Files("t"), "true", csv), "!more.csv besides Parquet files")
	put("t/_delta_log/0.json", nil)
	expect(t, filter(t, rows.Files("t/year=2024"), "true", csv), "!a Delta table")
	put("lake/u/data/0.parquet", one)
	put("lake/u/metadata/v1.metadata.json", nil)
	expect(t, filter(t, rows.Files("lake"), "true", csv), "!an Iceberg table")
}

func TestFilesThatCannotBeRead(t *testing.T) {
	sound := write(orders)
	change := func(chunk func(*format.ColumnChunk)) []byte {
		return withFooter(sound, func(metadata *format.FileMetaData) { chunk(&metadata.RowGroups[0].Columns[1]) })
	}
	for want, file := range map[string][]byte{
		"!does not fit its row group": withFooter(sound, func(m *format.FileMetaData) { m.RowGroups[0].NumRows = 9 }),
		"!cut short":                  sound[:len(sound)-1],
		"!it is encrypted":            []byte("PARE....PARE"),
		"!not a Parquet file":         []byte("a,b\n1,2\n"),
		"!compressed with LZO":        change(func(c *format.ColumnChunk) { c.MetaData.Codec = format.LZO }),
		"!kept in another file":       change(func(c *format.ColumnChunk) { c.FilePath = "other" }),
		"!points past its own":        change(func(c *format.ColumnChunk) { c.MetaData.DataPageOffset = 1 << 40 }),
		"!total is encrypted": change(func(c *format.ColumnChunk) {
			c.CryptoMetadata.Value = &format.EncryptionWithFooterKey{}
		}),
	} {
		in := inMemory(file)
		in.Format = rows.Parquet
		expect(t, filter(t, in, "total > 0", rows.FilterOptions{}), want)
	}
}

// FuzzDamage holds that a file with some bytes changed gives valid rows or an error that names it.
func FuzzDamage(f *testing.F) {
	some := samples(rand.New(rand.NewPCG(5, 6)))[:30]
	files := [][]byte{
		write(orders, pq.DataPageVersion(1)), write(some),
		write(some, pq.Compression(&pq.Lz4Raw), pq.DefaultEncodingFor(pq.Int64, &pq.DeltaBinaryPacked)),
		write(orders, pq.Compression(&pq.Zstd), pq.DefaultEncodingFor(pq.ByteArray, &pq.DeltaByteArray)),
	}
	for i := range files {
		files[i] = withoutChecksums(files[i])
	}
	random := rand.New(rand.NewPCG(7, 8))
	for i := range 600 {
		f.Add(uint8(i), random.Uint32(), []byte{byte(random.Uint32()), 0xff, 0xff, 0xff}[:1+i/4%2*3])
	}
	f.Fuzz(func(t *testing.T, which uint8, at uint32, damage []byte) {
		file := bytes.Clone(files[int(which)%len(files)])
		copy(file[at%uint32(len(file)):], damage)
		in := inMemory(file)
		in.Format = rows.Parquet
		for _, format := range []rows.Format{rows.JSONLines, rows.Parquet} {
			options := rows.FilterOptions{Kept: io.Discard, Write: rows.WriteOptions{Format: format}}
			_, err := rows.Filter(t.Context(), in, rowsift.MustCompile("not * = 'k'"), options)
			if err != nil && strings.Contains(err.Error(), "JSON") {
				t.Errorf("a row is not valid JSON: %v", err)
			}
		}
	})
}

// withoutChecksums makes the checksum of each page 0, in as many bytes, so that damage reaches the decoders.
func withoutChecksums(file []byte) []byte {
	end := must(pq.OpenFile(bytes.NewReader(file), int64(len(file)))).Metadata().RowGroups[0].TotalCompressedSize
	for at := len("PAR1"); int64(at) < end; {
		var header format.PageHeader
		size := must(unmarshal(file[at:], &header))
		// Each of the first four fields is a byte and then a number, whose last byte lacks the high bit.
		next := at
		for field := range 4 {
			for next++; ; next++ {
				isLast := file[next] < 0x80
				if field == 3 && header.CRC != 0 {
					file[next] &= 0x80
				}
				if isLast {
					break
				}
			}
			next++
		}
		at += size + int(header.CompressedPageSize)
	}
	return file
}

package parquet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"sync"

	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/rowsift/rowsift/internal/base/mem"
	"github.com/rowsift/rowsift/internal/base/rawjson"
	"github.com/rowsift/rowsift/internal/files/rowerr"
	"github.com/rowsift/rowsift/internal/files/rowformat"
)

// A row group is held in memory until it has one of these sizes, which are those that other writers aim at.
const (
	groupRows          = 1 << 20
	groupBytes         = 128 << 20
	maxDictionaryBytes = 1 << 20
)

// A copier writes rows of Parquet files to a new one. It copies their values and levels
// from page to page, so nothing is lost on the way, not even a NaN or a byte that is no text.
type copier struct {
	out    footerCatcher
	writer *pq.GenericWriter[any]
	schema []format.SchemaElement
	first  string // the name of the source that gave the schema

	cursors *cursors // of the source that is being read
	leaves  []*node  // in it, for each column of the writer
	rows    []int
	pending struct{ rows, bytes int64 } // in the row group under way
}

// NewCopier makes parquetFormat a [rowformat.CopiedFormat].
func (parquetFormat) NewCopier(dst io.Writer) rowformat.Copier {
	return &copier{out: footerCatcher{dst: dst}}
}

func (c *copier) Start(layout *rowformat.Layout, fields []rowformat.Field) error {
	d, ok := layout.Dialect.(*dialect)
	if !ok {
		return rowerr.New(rowerr.Output, "Parquet is written only from Parquet, whose columns have types, "+
			"and %s is not; write .csv, .tsv, .jsonl or .json", layout.Name)
	}
	columns, err := d.selectWhole(fields)
	if err != nil {
		return err
	}
	schema := []format.SchemaElement{{Name: d.file.Schema[0].Name, NumChildren: thrift.New(int32(len(columns)))}}
	c.cursors, c.leaves = d.file.newCursors(), nil
	for _, column := range columns {
		if column.form == pathForm {
			schema, c.leaves = append(schema, pathElement(column)), append(c.leaves, column)
		}
		schema, c.leaves = append(schema, column.elements...), append(c.leaves, column.leaves...)
	}
	if c.writer == nil {
		c.schema, c.first = schema, layout.Name
		return c.begin(d.file, len(fields) == 0 && len(schema) == len(d.file.Schema))
	}
	if !reflect.DeepEqual(schema[1:], c.schema[1:]) {
		return rowerr.New(rowerr.Output, "%s has another schema than %s; to write them as one, use .jsonl, "+
			"or name the columns that they share with %v", layout.Name, c.first, rowerr.SelectOption)
	}
	return nil
}

// selectWhole returns the columns that the fields are, or with no fields all of them.
func (d *dialect) selectWhole(fields []rowformat.Field) (columns []*node, err error) {
	if len(fields) == 0 {
		return d.file.columns, nil
	}
	for _, field := range fields {
		index, err := d.find(&field)
		if err != nil {
			return nil, err
		}
		if len(field.Path) > 1 || slices.Contains(columns, d.file.columns[index]) {
			return nil, rowformat.ErrNotWhole
		}
		columns = append(columns, d.file.columns[index])
	}
	return columns, nil
}

// pathElement describes a column of the path, which becomes one of the file.
func pathElement(column *node) format.SchemaElement {
	element := format.SchemaElement{Name: column.name, Type: thrift.New(format.Int64)}
	element.RepetitionType = thrift.New(format.Optional)
	if !column.inPath.IsNumber {
		element.Type, element.LogicalType.Value = thrift.New(format.ByteArray), &format.StringType{}
	}
	return element
}

// begin makes the writer. parquet-go turns elements into a schema
// only when it opens a file, so it is given an empty one.
func (c *copier) begin(source *file, keepsAllColumns bool) error {
	return c.guard(func() error {
		empty, err := appendFooter([]byte("PAR1"), &format.FileMetaData{Version: 1, Schema: c.schema})
		if err != nil {
			return err
		}
		model, err := pq.OpenFile(bytes.NewReader(empty), int64(len(empty)))
		if err != nil {
			return err
		}
		options := []pq.WriterOption{
			model.Schema(), pq.Compression(&pq.Snappy), pq.DataPageVersion(1),
			pq.DictionaryMaxBytes(maxDictionaryBytes),
		}
		for _, kind := range []pq.Kind{pq.Int32, pq.Int64, pq.Float, pq.Double, pq.ByteArray} {
			options = append(options, pq.DefaultEncodingFor(kind, &pq.RLEDictionary))
		}
		// Arrow and Spark keep their own, finer, schemas in the properties. Others may be about the rows.
		for _, property := range source.Properties {
			if keepsAllColumns && slices.Contains(schemaProperties, property.Key) {
				options = append(options, pq.KeyValueMetadata(property.Key, property.Value))
			}
		}
		c.writer = pq.NewGenericWriter[any](&c.out, options...)
		return nil
	})
}

var schemaProperties = []string{"ARROW:schema", "pandas", "geo", "org.apache.spark.sql.parquet.row.metadata"}

func appendFooter(dst []byte, metadata *format.FileMetaData) ([]byte, error) {
	footer, err := thrift.Marshal(new(thrift.CompactProtocol), metadata)
	dst = binary.LittleEndian.AppendUint32(append(dst, footer...), uint32(len(footer)))
	return append(dst, "PAR1"...), err
}

// guard words what goes wrong in the writer, unless it is the destination that failed.
func (c *copier) guard(step func() error) error {
	switch err := guard(step); {
	case c.out.err != nil:
		return c.out.err
	case err != nil:
		return rowerr.New(rowerr.Parquet, "cannot write the rows of %s as Parquet: %v", c.first, err)
	}
	return nil
}

// Write copies the rows whose lines are listed, one row group of the source at a time.
func (c *copier) Write(lines []byte) (int, error) {
	c.rows = rowformat.AppendCopiedRows(c.rows[:0], lines)
	for rows := c.rows; len(rows) > 0; {
		c.cursors.enter(rows[0])
		count, _ := slices.BinarySearch(rows, c.cursors.firstRows[c.cursors.group+1])
		if err := c.copyRows(rows[:count]); err != nil {
			return 0, err
		}
		rows = rows[count:]
	}
	return len(lines), nil
}

// copyRows copies the leaves on all cores. Each has a cursor and a writer of its own.
func (c *copier) copyRows(rows []int) error {
	var running sync.WaitGroup
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	errs, sizes := make([]error, len(c.leaves)), make([]int64, len(c.leaves))
	for i, leaf := range c.leaves {
		cores <- struct{}{}
		running.Go(func() {
			defer func() { <-cores }()
			column := columnCopy{copier: c, writer: c.writer.ColumnWriters()[i], index: i}
			if err := catch(func() { errs[i] = column.copy(leaf, rows) }); err != nil {
				errs[i] = rowerr.OnFile("read", c.cursors.name, err)
			}
			sizes[i] = column.size
		})
	}
	running.Wait()
	for i, err := range errs {
		if c.pending.bytes += sizes[i]; err != nil {
			return err
		}
	}
	if c.pending.rows += int64(len(rows)); c.pending.rows < groupRows && c.pending.bytes < groupBytes {
		return nil
	}
	c.pending.rows, c.pending.bytes = 0, 0
	return c.guard(c.writer.Flush)
}

// A columnCopy gathers the values of one leaf, and hands them to the writer a few whole rows at a time.
type columnCopy struct {
	*copier
	writer *pq.ColumnWriter
	index  int
	values []pq.Value
	stored []byte // the values that are bytes, since their page may be gone by then
	size   int64
}

func (c *columnCopy) copy(leaf *node, rows []int) error {
	const batchValues, batchBytes = 1024, 1 << 20
	for i, row := range rows {
		if leaf.form == pathForm {
			c.values = append(c.values, c.pathValue(leaf.inPath))
		} else {
			c.addRow(c.cursors.of(leaf), row)
		}
		if len(c.values) < batchValues && len(c.stored) < batchBytes && i < len(rows)-1 {
			continue
		}
		if err := c.guard(func() error { _, err := c.writer.WriteRowValues(c.values); return err }); err != nil {
			return err
		}
		c.size += int64(8*len(c.values) + len(c.stored))
		c.values, c.stored = c.values[:0], c.stored[:0]
	}
	return nil
}

func (c *columnCopy) pathValue(column rowformat.PathColumn) pq.Value {
	if column.JSON == "null" {
		return pq.NullValue().Level(0, 0, c.index)
	}
	if n, err := strconv.ParseInt(column.JSON, 10, 64); err == nil {
		return pq.Int64Value(n).Level(0, 1, c.index)
	}
	return pq.ByteArrayValue(mem.Bytes(rawjson.Text(column.JSON))).Level(0, 1, c.index)
}

func (c *columnCopy) addRow(from *cursor, row int) {
	from.seek(row)
	for repetition, more := int32(0), true; more; more = repetition > 0 {
		v, definition := pq.NullValue(), from.definition()
		if definition == from.leaf.definition {
			v = c.valueAt(from.values, from.place(from.at))
		}
		c.values = append(c.values, v.Level(int(repetition), int(definition), c.index))
		from.advance()
		repetition = from.repetition()
	}
}

func (c *columnCopy) valueAt(values *vector, i int) pq.Value {
	if values.isStoredAsBytes() {
		start := len(c.stored)
		c.stored = append(c.stored, values.bytes(i)...)
		return pq.Kind(values.physical).Value(c.stored[start:])
	}
	switch key := values.keys[i]; {
	case values.physical == format.Boolean:
		return pq.BooleanValue(key != 0)
	case values.physical == format.Int32:
		return pq.Int32Value(int32(key))
	case values.physical == format.Float:
		return pq.FloatValue(float32(floatOfKey(key)))
	case values.physical == format.Double:
		return pq.DoubleValue(floatOfKey(key))
	case values.isUnsigned:
		return pq.Int64Value(unsignedKey(key))
	default:
		return pq.Int64Value(key)
	}
}

// Close ends the file with the source's own schema, since parquet-go would drop the types that it does not know.
func (c *copier) Close() error {
	if c.writer == nil {
		return rowerr.New(rowerr.Output, "Parquet is written only from Parquet, and the input is empty")
	}
	return c.guard(func() error {
		if err := c.writer.Flush(); err != nil {
			return err
		}
		c.out.isCatching = true
		if err := c.writer.Close(); err != nil {
			return err
		}
		end := len(c.out.caught) - 8
		start := end - int(binary.LittleEndian.Uint32(c.out.caught[end:]))
		var metadata format.FileMetaData
		if _, err := unmarshal(c.out.caught[start:end], &metadata); err != nil {
			return err
		}
		metadata.Schema = c.schema
		c.dropWrongBounds(&metadata)
		tail, err := appendFooter(slices.Clip(c.out.caught[:start]), &metadata)
		if err == nil {
			_, c.out.err = c.out.dst.Write(tail)
		}
		return errors.Join(err, c.out.err)
	})
}

// dropWrongBounds takes away those of the types that the writer knew only as bytes, and so has put in the wrong order.
func (c *copier) dropWrongBounds(metadata *format.FileMetaData) {
	for i, leaf := range c.leaves {
		if leaf.form == pathForm || !leaf.isStoredAsBytes() || leaf.meaning != other {
			continue
		}
		for _, group := range metadata.RowGroups {
			chunk := &group.Columns[i]
			chunk.MetaData.Statistics = format.Statistics{NullCount: chunk.MetaData.Statistics.NullCount}
			chunk.ColumnIndexOffset, chunk.ColumnIndexLength = 0, 0
		}
	}
}

// A footerCatcher passes on what is written until it is told to hold back the end of the file.
type footerCatcher struct {
	dst        io.Writer
	err        error
	isCatching bool
	caught     []byte
}

func (w *footerCatcher) Write(data []byte) (n int, err error) {
	if w.isCatching {
		w.caught = append(w.caught, data...)
		return len(data), nil
	}
	n, w.err = w.dst.Write(data)
	return n, w.err
}

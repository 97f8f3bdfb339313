package parquet

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math/bits"
	"slices"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// A page is unpacked whole. Writers aim at 1 MiB, and these leave room for one huge value or a long run of nulls.
const (
	maxPageBytes   = 1 << 30
	maxPageEntries = 1 << 26
)

// oldDictionary is the first name of format.RLEDictionary, which many writers still use.
const oldDictionary format.Encoding = 2

// A cursor moves forward through the pages of one leaf. It reads only a page's
// header until its values are asked for. It belongs to one goroutine.
type cursor struct {
	*file
	leaf *node

	// These are of the chunk that the cursor is in.
	*chunk
	group                    int
	nextOffset               int64
	dictionaryPage           page // with a size of 0 if there is none
	dictionary               vector
	hasDictionary            bool // it has been read
	pagesSeen                int
	entriesLeft              int64
	index                    *format.ColumnIndex // once it has been looked for
	storedWords, wordsBuffer []byte

	// These are of the page that it is at.
	page
	entries  int
	firstRow int // of a flat leaf's page
	isLoaded bool
	// Each of these has a number for each entry. Levels that are all at their greatest are left empty.
	definitions, repetitions []int32
	nulls                    []int32 // the entries that have no value
	// places says where in values each entry's value is. It is empty if that is the entry's own index.
	places         []int32
	values         *vector // the dictionary, or else own
	own            vector
	stored, buffer []byte

	at  int // the entry in the page
	row int // that the entry belongs to, or follows if it starts a row; only kept for a leaf in a list
}

type page struct {
	header format.PageHeader
	offset int64 // of what follows the header
}

// cursors has a cursor for each leaf that has been asked for.
type cursors struct {
	*file
	byLeaf []*cursor
	group  int // that they are to be in
}

func (f *file) newCursors() *cursors {
	return &cursors{file: f, byLeaf: make([]*cursor, len(f.leaves))}
}

// enter makes the cursors go to the row group that holds a row.
func (cs *cursors) enter(row int) {
	after, _ := slices.BinarySearch(cs.firstRows, row+1)
	cs.group = after - 1
}

func (cs *cursors) of(leaf *node) *cursor {
	c := cs.byLeaf[leaf.chunk]
	if c == nil || c.group != cs.group {
		return cs.start(leaf)
	}
	return c
}

// start puts a leaf's cursor before the first page of its chunk.
func (cs *cursors) start(leaf *node) *cursor {
	c := cs.byLeaf[leaf.chunk]
	if c == nil {
		c = &cursor{file: cs.file, leaf: leaf}
		c.own.scalar, c.dictionary.scalar = leaf.scalar, leaf.scalar
		cs.byLeaf[leaf.chunk] = c
	}
	c.group, c.chunk = cs.group, &cs.Groups[cs.group].Chunks[leaf.chunk]
	switch {
	case c.Encryption.Value != nil:
		unsupported("the column %s is encrypted", leaf.name)
	case c.OtherFile != "":
		unsupported("the column %s is kept in another file", leaf.name)
	case c.Pages.Codec == format.LZO:
		unsupported("the column %s is compressed with LZO", leaf.name)
	}
	c.nextOffset = c.Pages.DataOffset
	if offset := c.Pages.DictionaryOffset; offset > 0 && (offset < c.nextOffset || c.nextOffset == 0) {
		c.nextOffset = offset
	}
	c.dictionaryPage, c.hasDictionary, c.index = page{}, false, nil
	c.pagesSeen, c.entriesLeft, c.entries, c.at = 0, c.Pages.Entries, 0, 0
	c.firstRow, c.row = cs.firstRows[c.group], cs.firstRows[c.group]-1
	return c
}

// seek moves to the first entry of a row, which is in the cursor's row group and not behind it.
func (c *cursor) seek(row int) {
	if c.leaf.repetition == 0 {
		for row >= c.firstRow+c.entries {
			c.nextPage()
		}
		c.at = row - c.firstRow
		return
	}
	for c.row < row-1 || c.repetition() > 0 {
		c.advance()
	}
}

// nextPage moves to the header of the next page of data.
func (c *cursor) nextPage() {
	if err := c.ctx.Err(); err != nil {
		fail(err)
	}
	c.firstRow, c.at, c.isLoaded = c.firstRow+c.entries, 0, false
	for c.entries = 0; c.entries == 0; {
		if c.entriesLeft <= 0 {
			damaged("the column %s ends before its rows do", c.leaf.name)
		}
		c.readHeader()
		switch c.header.Type {
		case format.DictionaryPage:
			c.dictionaryPage = c.page
		case format.DataPage:
			c.entries, c.pagesSeen = int(c.header.DataPageHeader.V.NumValues), c.pagesSeen+1
		case format.DataPageV2:
			c.entries, c.pagesSeen = int(c.header.DataPageHeaderV2.V.NumValues), c.pagesSeen+1
		}
	}
	if c.entriesLeft -= int64(c.entries); c.entries < 0 || c.entriesLeft < 0 {
		damaged("a page of the column %s has more values than the column", c.leaf.name)
	}
}

// readHeader reads more and more until it has a whole header, since nothing says how long that is.
func (c *cursor) readHeader() {
	const usualSize, maxSize = 512, 32 << 20
	for size := int64(usualSize); ; size *= 16 {
		// The header's bounds point into these bytes, so they are not used again.
		data := c.read(nil, c.nextOffset, min(size, c.Size()-c.nextOffset))
		c.header = format.PageHeader{}
		length, err := unmarshal(data, &c.header)
		if err == nil && c.header.CompressedPageSize >= 0 && c.header.UncompressedPageSize >= 0 {
			c.offset = c.nextOffset + int64(length)
			c.nextOffset = c.offset + int64(c.header.CompressedPageSize)
			return
		}
		if err == nil || size >= maxSize || int64(len(data)) < size {
			damaged("the header of a page of the column %s cannot be read", c.leaf.name)
		}
	}
}

// load decodes the page, unless that has been done.
func (c *cursor) load() {
	if !c.isLoaded {
		c.loadPage()
	}
}

func (c *cursor) loadPage() {
	if c.entries > maxPageEntries {
		unsupported("a page of the column %s has more than %d values", c.leaf.name, maxPageEntries)
	}
	c.stored = c.readPage(c.stored, c.page)
	encoding := c.header.DataPageHeader.V.Encoding
	var values []byte
	if c.header.Type == format.DataPageV2 {
		encoding = c.header.DataPageHeaderV2.V.Encoding
		c.check(func() (err error) { values, err = c.openV2(); return err })
	} else {
		c.checkLevelEncodings()
		c.check(func() (err error) { values, err = c.openV1(); return err })
	}
	c.findNulls()
	present := c.entries - len(c.nulls)
	c.values, c.places = &c.own, c.places[:0]
	if present > 0 && (encoding == format.RLEDictionary || encoding == oldDictionary) {
		c.loadDictionary()
		c.check(func() error { return c.decodeIndexes(values, present) })
	} else {
		c.check(func() error { return c.own.decode(encoding, values, present) })
	}
	if present < c.entries {
		c.spread(present)
	}
	c.isLoaded = true
}

// check runs a step of decoding, and fails if that does.
func (c *cursor) check(step func() error) {
	if err := guard(step); err != nil {
		damaged("a page of the column %s cannot be read (%v)", c.leaf.name, err)
	}
}

func (c *cursor) checkLevelEncodings() {
	header := &c.header.DataPageHeader.V
	if c.leaf.definition > 0 && header.DefinitionLevelEncoding != format.RLE ||
		c.leaf.repetition > 0 && header.RepetitionLevelEncoding != format.RLE {
		unsupported("the column %s has its levels in the old BIT_PACKED encoding", c.leaf.name)
	}
}

func (c *cursor) readPage(buffer []byte, p page) []byte {
	if p.header.UncompressedPageSize > maxPageBytes {
		unsupported("a page of the column %s unpacks to more than 1 GiB", c.leaf.name)
	}
	buffer = c.read(buffer, p.offset, int64(p.header.CompressedPageSize))
	if p.header.CRC != 0 && uint32(p.header.CRC) != crc32.ChecksumIEEE(buffer) {
		damaged("a page of the column %s does not match its checksum", c.leaf.name)
	}
	return buffer
}

// unpack returns the bytes that stored stands for, in the buffer if they are compressed.
func (c *cursor) unpack(buffer *[]byte, stored []byte, size int32) ([]byte, error) {
	if c.Pages.Codec == format.Uncompressed || size == 0 {
		return stored, nil
	}
	*buffer = resized(*buffer, int(size))
	return *buffer, decompress(c.Pages.Codec, *buffer, stored)
}

// openV1 decodes the levels, and returns the encoded values. All are compressed together, the levels after their sizes.
func (c *cursor) openV1() ([]byte, error) {
	data, err := c.unpack(&c.buffer, c.stored, c.header.UncompressedPageSize)
	var levels [2][]byte
	for i, greatest := range [...]int32{c.leaf.repetition, c.leaf.definition} {
		if err != nil || greatest == 0 {
			continue
		}
		if len(data) < 4 || uint64(binary.LittleEndian.Uint32(data)) > uint64(len(data)-4) {
			return nil, errShort
		}
		end := 4 + binary.LittleEndian.Uint32(data)
		levels[i], data = data[4:end], data[end:]
	}
	if err != nil {
		return nil, err
	}
	return data, c.decodeLevels(levels[0], levels[1])
}

// openV2 is openV1 for the newer pages, in which only the values are compressed.
func (c *cursor) openV2() ([]byte, error) {
	header := &c.header.DataPageHeaderV2.V
	middle := header.RepetitionLevelsByteLength
	end := middle + header.DefinitionLevelsByteLength
	if middle < 0 || end < middle || int(end) > len(c.stored) || end > c.header.UncompressedPageSize {
		return nil, errShort
	}
	err := c.decodeLevels(c.stored[:middle], c.stored[middle:end])
	if err != nil || header.IsCompressed == thrift.New(false) {
		return c.stored[end:], err
	}
	return c.unpack(&c.buffer, c.stored[end:], c.header.UncompressedPageSize-end)
}

func (c *cursor) decodeLevels(repetitions, definitions []byte) error {
	decode := func(levels *[]int32, src []byte, greatest int32) error {
		if *levels = (*levels)[:0]; greatest == 0 || isOneRun(src, c.entries, greatest) {
			return nil
		}
		*levels = resized(*levels, c.entries)
		return decodeRuns(*levels, src, uint(bits.Len32(uint32(greatest))))
	}
	return errors.Join(
		decode(&c.repetitions, repetitions, c.leaf.repetition), decode(&c.definitions, definitions, c.leaf.definition))
}

func (c *cursor) findNulls() {
	nulls, greatest := c.nulls[:0], c.leaf.definition
	for i, level := range c.definitions {
		if level != greatest {
			nulls = append(nulls, int32(i))
		}
	}
	c.nulls = nulls
}

func (c *cursor) loadDictionary() {
	if c.hasDictionary {
		return
	}
	header := &c.dictionaryPage.header
	count := int(header.DictionaryPageHeader.V.NumValues)
	if count <= 0 || count > maxPageEntries {
		damaged("the column %s lacks its dictionary", c.leaf.name)
	}
	c.storedWords = c.readPage(c.storedWords, c.dictionaryPage)
	c.check(func() error {
		words, err := c.unpack(&c.wordsBuffer, c.storedWords, header.UncompressedPageSize)
		if err != nil {
			return err
		}
		return c.dictionary.decode(format.Plain, words, count)
	})
	c.hasDictionary = true
}

func (c *cursor) decodeIndexes(src []byte, count int) error {
	if len(src) == 0 {
		return errShort
	}
	c.values, c.places = &c.dictionary, resized(c.places, c.entries)[:count]
	return decodeRuns(c.places, src[1:], uint(src[0]))
}

// spread gives each entry a place, in a page that stores nothing for its nulls. It works
// from the end, so that the places of the values that are present can move up where they are.
func (c *cursor) spread(present int) {
	if c.values == &c.own {
		c.places = resized(c.places, c.entries)
		for i := range present {
			c.places[i] = int32(i)
		}
	}
	c.places = c.places[:c.entries]
	end := c.entries
	for before, null := range slices.Backward(c.nulls) {
		after := int(null) + 1
		copy(c.places[after:end], c.places[after-before-1:])
		c.places[null], end = int32(c.values.count), int(null)
	}
}

// place returns the index in values of an entry of a page that is loaded.
func (c *cursor) place(entry int) int {
	if len(c.places) == 0 {
		return entry
	}
	if uint32(c.places[entry]) > uint32(c.values.count) {
		c.failOutside()
	}
	return int(c.places[entry])
}

func (c *cursor) failOutside() {
	damaged("an index lies outside the dictionary of the column %s", c.leaf.name)
}

// The rest is for reading entry by entry.

// ready loads the page of the entry that the cursor is at.
func (c *cursor) ready() {
	if c.at == c.entries {
		c.nextPage()
	}
	c.load()
}

func (c *cursor) definition() int32 {
	if c.ready(); len(c.definitions) == 0 {
		return c.leaf.definition
	}
	if c.definitions[c.at] > c.leaf.definition {
		damaged("a level of the column %s is deeper than the schema", c.leaf.name)
	}
	return c.definitions[c.at]
}

// repetition is 0 at the start of a row, and so also after the last.
func (c *cursor) repetition() int32 {
	if c.leaf.repetition == 0 || c.at == c.entries && c.entriesLeft == 0 {
		return 0
	}
	if c.ready(); len(c.repetitions) == 0 {
		return c.leaf.repetition
	}
	return c.repetitions[c.at]
}

func (c *cursor) advance() {
	if c.ready(); c.repetition() == 0 {
		c.row++
	}
	c.at++
}

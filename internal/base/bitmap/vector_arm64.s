//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// A span is held in V0 to V3.
#define DELIMITER_BYTES V27
#define QUOTE_BYTES     V28
#define CR_BYTES        V29
#define LF_BYTES        V30
#define PLACE_BITS      V31 // in each byte, the bit of its place among eight

#define SPLATS \
	VMOVI $0x22, QUOTE_BYTES.B16 \
	VMOVI $0x0d, CR_BYTES.B16    \
	VMOVI $0x0a, LF_BYTES.B16

// EQUAL sets all bits of those bytes in a to d whose byte in the span is the wanted one.
#define EQUAL(wanted, a, b, c, d) \
	VCMEQ wanted.B16, V0.B16, a.B16 \
	VCMEQ wanted.B16, V1.B16, b.B16 \
	VCMEQ wanted.B16, V2.B16, c.B16 \
	VCMEQ wanted.B16, V3.B16, d.B16

// JOIN combines four vectors by op, and overwrites V24.
#define JOIN(op, a, b, c, d, out) \
	op a.B16, b.B16, out.B16 \
	op c.B16, d.B16, V24.B16 \
	op V24.B16, out.B16, out.B16

// ANY leaves in word something that is zero only if v, whose bytes are all ones or zero, is.
#define ANY(v, word) \
	VADDP v.B16, v.B16, V24.B16 \
	VMOV  V24.D[0], word

// func censusVector(data []byte) (lines int, loneCRs, quotes, highBits uint32)
TEXT ·censusVector(SB), NOSPLIT, $0-44
	MOVD  data_base+0(FP), R0
	MOVD  data_len+8(FP), R1
	LSR   $6, R1
	SPLATS
	VMOVI $0, V20.B16 // counts the lines
	VMOVI $0, V21.B16 // gathers lone CRs
	VMOVI $0, V22.B16 // gathers quotes
	VMOVI $0, V23.B16 // gathers high bits
	VMOVI $0, V25.B16
	CBZ   R1, done

span:
	VLD1.P 64(R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	JOIN(VORR, V0, V1, V2, V3, V4)
	VORR   V4.B16, V23.B16, V23.B16
	EQUAL(QUOTE_BYTES, V4, V5, V6, V7)
	JOIN(VORR, V4, V5, V6, V7, V4)
	VORR   V4.B16, V22.B16, V22.B16
	EQUAL(LF_BYTES, V4, V5, V6, V7)
	JOIN(VADD, V4, V5, V6, V7, V16)
	EQUAL(CR_BYTES, V4, V5, V6, V7)
	JOIN(VORR, V4, V5, V6, V7, V17)
	ANY(V17, R2)
	CBNZ   R2, returns

count:
	// Each line end has added minus one to a byte of V16.
	VSUB    V16.B16, V25.B16, V16.B16
	VUADDLV V16.B16, V16
	VADD    V16.D2, V20.D2, V20.D2
	SUB     $1, R1
	CBNZ    R1, span

done:
	VMOV    V20.D[0], R2
	MOVD    R2, lines+24(FP)
	VUADDLV V21.B16, V21
	FMOVS   F21, loneCRs+32(FP)
	VUADDLV V22.B16, V22
	FMOVS   F22, quotes+36(FP)
	VUSHR   $7, V23.B16, V23.B16
	VUADDLV V23.B16, V23
	FMOVS   F23, highBits+40(FP)
	RET

returns:
	// A CR is alone unless the span that starts one byte later has an LF in its place.
	SUB  $63, R0, R2
	VLD1 (R2), [V0.B16, V1.B16, V2.B16, V3.B16]
	EQUAL(LF_BYTES, V0, V1, V2, V3)
	VBIT V0.B16, V25.B16, V4.B16
	VBIT V1.B16, V25.B16, V5.B16
	VBIT V2.B16, V25.B16, V6.B16
	VBIT V3.B16, V25.B16, V7.B16
	JOIN(VADD, V4, V5, V6, V7, V4)
	VORR V4.B16, V21.B16, V21.B16
	VADD V4.B16, V16.B16, V16.B16
	B    count

#define X           R0 // the indexer
#define TEXT_AT     R1
#define TEXT_END    R2
#define NEXT_CELL   R3
#define NEXT_ROW    R4
#define ENDS        R5
#define QUOTES      R6
#define CR          R7
#define LF          R8
#define TABLE       R9 // byteTable.places
#define SIZES       R10
#define OFFSET      R11
#define INSIDE      R12
#define WAS_CR      R13
#define WAS_CLOSING R14
#define WAS_END     R15
#define PENDING     R16 // INSIDE, WAS_CR and WAS_CLOSING together
#define PLACES      V25 // of the first bit of the next byte of ENDS, eight times
#define EIGHTS      V26

// BITS turns the result of EQUAL into a word with a bit for each byte. NEON has no instruction
// for that, so each byte keeps the bit of its place, and three rounds of adding neighbours gather those.
#define BITS(a, b, c, d, word) \
	VAND  PLACE_BITS.B16, a.B16, a.B16 \
	VAND  PLACE_BITS.B16, b.B16, b.B16 \
	VAND  PLACE_BITS.B16, c.B16, c.B16 \
	VAND  PLACE_BITS.B16, d.B16, d.B16 \
	VADDP b.B16, a.B16, a.B16          \
	VADDP d.B16, c.B16, c.B16          \
	VADDP c.B16, a.B16, a.B16          \
	VADDP a.B16, a.B16, a.B16          \
	VMOV  a.D[0], word

// CELLS stores the places of the bits in one byte of ENDS. All eight entries of the
// table's row are written, which saves a branch. The next byte overwrites the excess.
#define CELLS(bit) \
	UBFX   $bit, ENDS, $8, R19               \
	FMOVD  (TABLE)(R19<<3), F4               \
	MOVD   (SIZES)(R19<<3), R20              \
	VUADDW V4.B8, PLACES.H8, V4.H8           \
	VST1.P [V4.H8], (NEXT_CELL)(R20)         \
	VADD   EIGHTS.H8, PLACES.H8, PLACES.H8

// GATHER adds the bits of a word to a field of the indexer.
#define GATHER(word, field) \
	MOVD field(X), R23 \
	ORR  word, R23     \
	MOVD R23, field(X)

// func indexVector(x *indexer, spans []byte)
TEXT ·indexVector(SB), NOSPLIT, $0-32
	MOVD  x+0(FP), X
	MOVD  spans_base+8(FP), TEXT_AT
	MOVD  spans_len+16(FP), TEXT_END
	ADD   TEXT_AT, TEXT_END
	MOVD  indexer_cellEnds(X), NEXT_CELL
	MOVD  indexer_cells(X), R19
	ADD   R19<<1, NEXT_CELL
	MOVD  indexer_rowEnds(X), NEXT_ROW
	MOVD  indexer_rows(X), R19
	ADD   R19<<1, NEXT_ROW
	MOVD  $·inByte(SB), TABLE
	ADD   $byteTable_sizes, TABLE, SIZES
	MOVD  indexer_offset(X), OFFSET
	MOVD  indexer_inside(X), INSIDE
	MOVD  indexer_wasCR(X), WAS_CR
	MOVD  indexer_wasClosing(X), WAS_CLOSING
	MOVD  indexer_wasEnd(X), WAS_END
	MOVD  $1, PENDING // so that the first span looks at each
	MOVBU indexer_delimiter(X), R19
	VDUP  R19, DELIMITER_BYTES.B16
	SPLATS
	MOVD  $0x8040201008040201, R19
	VDUP  R19, PLACE_BITS.D2
	VDUP  OFFSET, PLACES.H8
	MOVD  $8, R19
	VDUP  R19, EIGHTS.H8
	B     test

span:
	VLD1.P 64(TEXT_AT), [V0.B16, V1.B16, V2.B16, V3.B16]
	EQUAL(DELIMITER_BYTES, V4, V5, V6, V7)
	BITS(V4, V5, V6, V7, ENDS)
	EQUAL(LF_BYTES, V4, V5, V6, V7)
	BITS(V4, V5, V6, V7, LF)
	ORR    LF, ENDS

	// Most spans of most files have no quote or CR, and follow none.
	EQUAL(QUOTE_BYTES, V16, V17, V18, V19)
	EQUAL(CR_BYTES, V20, V21, V22, V23)
	JOIN(VORR, V16, V17, V18, V19, V4)
	JOIN(VORR, V20, V21, V22, V23, V5)
	VORR V4.B16, V5.B16, V4.B16
	ANY(V4, R19)
	ORR  PENDING, R19
	CBNZ R19, special
	LSR  $63, ENDS, WAS_END

places:
	CBZ  LF, cells
	RBIT LF, R19
	CLZ  R19, R19
	ADD  OFFSET, R19
	MOVH.P R19, 2(NEXT_ROW)
	SUB  $1, LF, R19
	AND  R19, LF
	B    places

cells:
	ADD $64, OFFSET
	CELLS(0)
	CELLS(8)
	CELLS(16)
	CELLS(24)
	CELLS(32)
	CELLS(40)
	CELLS(48)
	CELLS(56)

test:
	CMP  TEXT_END, TEXT_AT
	BLO  span
	MOVD indexer_cellEnds(X), R19
	SUB  R19, NEXT_CELL
	LSR  $1, NEXT_CELL
	MOVD NEXT_CELL, indexer_cells(X)
	MOVD indexer_rowEnds(X), R19
	SUB  R19, NEXT_ROW
	LSR  $1, NEXT_ROW
	MOVD NEXT_ROW, indexer_rows(X)
	MOVD OFFSET, indexer_offset(X)
	MOVD INSIDE, indexer_inside(X)
	MOVD WAS_CR, indexer_wasCR(X)
	MOVD WAS_CLOSING, indexer_wasClosing(X)
	MOVD WAS_END, indexer_wasEnd(X)
	RET

special:
	BITS(V16, V17, V18, V19, QUOTES)
	BITS(V20, V21, V22, V23, CR)
	ORR  CR, ENDS
	MOVD indexer_quoting(X), R19
	AND  R19, QUOTES
	ORR  INSIDE, WAS_CLOSING, R19
	ORR  QUOTES, R19
	CBNZ R19, quotes

ends:
	// This leaves the ends of rows in LF.
	LSR $63, ENDS, WAS_END
	ORR CR<<1, WAS_CR, R19
	AND LF, R19
	BIC R19, ENDS
	ORR CR, LF
	AND ENDS, LF
	LSR $63, CR, WAS_CR
	ORR INSIDE, WAS_CLOSING, PENDING
	ORR WAS_CR, PENDING
	B   places

quotes:
	// R19 = quoted, by the steps of Between.
	EOR QUOTES<<1, QUOTES, R19
	EOR R19<<2, R19
	EOR R19<<4, R19
	EOR R19<<8, R19
	EOR R19<<16, R19
	EOR R19<<32, R19
	EOR INSIDE, R19
	BIC R19, ENDS
	ORR CR, LF, R20
	AND R19, R20
	GATHER(R20, indexer_quotedLines)

	// QUOTES = opening, R20 = closing, R21 = afterClosing.
	BIC R19, QUOTES, R20
	AND R19, QUOTES
	ASR $63, R19, INSIDE
	ORR R20<<1, WAS_CLOSING, R21
	LSR $63, R20, WAS_CLOSING
	AND QUOTES, R21, R20
	GATHER(R20, indexer_doubled)

	// R19 = stray.
	ORR ENDS<<1, WAS_END, R19
	ORR R21, R19
	BIC R19, QUOTES, R19
	ORR ENDS, QUOTES
	BIC QUOTES, R21
	ORR R21, R19
	CBZ R19, ends

	// This span is the last.
	MOVD R19, indexer_stray(X)
	SUB  $1, R19, R20
	BIC  R19, R20
	AND  R20, ENDS
	MOVD TEXT_AT, TEXT_END
	B    ends

// func probeRows(table *Key, shift int, text *byte, edges *uint16, stride int, rows uint64, slots *[Span]uint16) uint64
TEXT ·probeRows(SB), NOSPLIT, $0-64
	MOVD table+0(FP), R0
	MOVD shift+8(FP), R1
	MOVD text+16(FP), R2
	MOVD edges+24(FP), R3
	MOVD stride+32(FP), R4
	LSL  $1, R4
	MOVD rows+40(FP), R5
	MOVD slots+48(FP), R6
	MOVD $·keyMasks(SB), R7
	MOVD $const_keyMultiplier, R8
	MOVD $const_KeySize, R9
	MOVD $0, R10

row:
	// R11 = the row, R13 = the start of its cell, R14 = the address of the masks for its length.
	RBIT  R5, R11
	CLZ   R11, R11
	MADD  R11, R3, R4, R12
	MOVHU (R12), R13
	MOVHU 2(R12), R14
	ADD   $1, R13
	AND   $0xffff, R13
	SUB   R13, R14
	CMP   R9, R14
	CSEL  HI, R9, R14, R14
	ADD   R14<<5, R7, R14

	// R15, R16 = the key, R12 = its slot.
	ADD  R2, R13
	LDP  (R13), (R15, R16)
	LDP  (R14), (R12, R13)
	MOVD 24(R14), R14
	AND  R12, R15
	AND  R13, R16
	ORR  R14, R16
	MADD R16, R15, R8, R12
	MUL  R8, R12
	LSR  R1, R12
	MOVH R12, (R6)(R11<<1)

	ADD  R12<<4, R0, R12
	LDP  (R12), (R13, R14)
	SUB  $1, R5, R11
	BIC  R11, R5, R12
	ORR  R10, R12
	CMP  R13, R15
	CCMP EQ, R14, R16, $0
	CSEL NE, R12, R10, R10
	AND  R11, R5
	CBNZ R5, row
	MOVD R10, ret+56(FP)
	RET

// CLASSIFY replaces 16 bytes by the bits of their classes.
#define CLASSIFY(bytes) \
	VUSHR $4, bytes.B16, V4.B16           \
	VAND  V18.B16, bytes.B16, bytes.B16   \
	VTBL  bytes.B16, [V16.B16], bytes.B16 \
	VTBL  V4.B16, [V17.B16], V4.B16       \
	VAND  V4.B16, bytes.B16, bytes.B16

// func markVector(c *Classes, span *[Span]byte, marks *Marks, skipped int)
TEXT ·markVector(SB), NOSPLIT, $0-32
	MOVD  c+0(FP), R0
	MOVD  span+8(FP), R1
	MOVD  marks+16(FP), R2
	MOVD  skipped+24(FP), R3
	VLD1  (R0), [V16.B16, V17.B16] // low and high
	MOVD  Classes_count(R0), R0
	VLD1  (R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	VMOVI $0x0f, V18.B16
	CLASSIFY(V0)
	CLASSIFY(V1)
	CLASSIFY(V2)
	CLASSIFY(V3)
	MOVD  $0x8040201008040201, R4
	VDUP  R4, PLACE_BITS.D2
	VMOVI $1, V19.B16 // the bit of the class

class:
	VCMTST V19.B16, V0.B16, V4.B16
	VCMTST V19.B16, V1.B16, V5.B16
	VCMTST V19.B16, V2.B16, V6.B16
	VCMTST V19.B16, V3.B16, V7.B16
	BITS(V4, V5, V6, V7, R4)
	LSR    R3, R4
	MOVD.P R4, 8(R2)
	VADD   V19.B16, V19.B16, V19.B16
	SUB    $1, R0
	CBNZ   R0, class
	RET

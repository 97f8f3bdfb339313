//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// SPLAT fills a vector with one byte.
#define SPLAT(b, x, y) \
	MOVL         b, AX \
	VMOVD        AX, x \
	VPBROADCASTB x, y

#define QUOTE_BYTES Y1
#define CR_BYTES    Y2
#define LF_BYTES    Y3

// The processor's own prefetching stops at the end of each page of a mapped file.
#define AHEAD 2048

// HALF takes the census of 32 bytes. Line ends are counted in DX; lone CRs,
// quotes and high bits gather in Y8, Y9 and Y10.
#define HALF(at) \
	VMOVDQU   at(SI), Y4             \
	VPCMPEQB  (at+1)(SI), LF_BYTES, Y5 \
	VPCMPEQB  Y4, CR_BYTES, Y6       \
	VPANDN    Y6, Y5, Y6             \
	VPOR      Y6, Y8, Y8             \
	VPCMPEQB  Y4, LF_BYTES, Y5       \
	VPOR      Y5, Y6, Y6             \
	VPMOVMSKB Y6, AX                 \
	POPCNTL   AX, AX                 \
	ADDQ      AX, DX                 \
	VPCMPEQB  Y4, QUOTE_BYTES, Y5    \
	VPOR      Y5, Y9, Y9             \
	VPOR      Y4, Y10, Y10

// func censusVector(data []byte) (lines int, loneCRs, quotes, highBits uint32)
TEXT ·censusVector(SB), NOSPLIT, $0-44
	MOVQ  data_base+0(FP), SI
	MOVQ  data_len+8(FP), CX
	SHRQ  $6, CX
	SPLAT($0x22, X1, QUOTE_BYTES)
	SPLAT($0x0d, X2, CR_BYTES)
	SPLAT($0x0a, X3, LF_BYTES)
	XORL  DX, DX
	VPXOR Y8, Y8, Y8
	VPXOR Y9, Y9, Y9
	VPXOR Y10, Y10, Y10
	JMP   test

span:
	PREFETCHT0 AHEAD(SI)
	HALF(0)
	HALF(32)
	ADDQ       $64, SI

test:
	DECQ      CX
	JGE       span
	MOVQ      DX, lines+24(FP)
	VPMOVMSKB Y8, AX
	MOVL      AX, loneCRs+32(FP)
	VPMOVMSKB Y9, AX
	MOVL      AX, quotes+36(FP)
	VPMOVMSKB Y10, AX
	MOVL      AX, highBits+40(FP)
	VZEROUPPER
	RET

#define X        DI  // the indexer
#define TEXT_END R15
#define NEXT_CELL R8
#define NEXT_ROW R9
#define ENDS     R10
#define QUOTES   R11
#define CR       R12
#define PENDING  R12 // between spans: wasCR, inside and wasClosing together
#define LF       R13
#define TABLE    R14 // byteTable
#define PLACES   X8  // of the first bit of the next byte of ENDS, eight times
#define EIGHTS   X9
#define ONES     X10

// MATCH sets a bit of mask for each byte of Y4:Y5 that equals wanted.
#define MATCH(wanted, mask) \
	VPCMPEQB  Y4, wanted, Y6 \
	VPCMPEQB  Y5, wanted, Y7 \
	VPMOVMSKB Y6, mask       \
	VPMOVMSKB Y7, AX         \
	SHLQ      $32, AX        \
	ORQ       AX, mask

// CELLS stores the places of the bits in one byte of ENDS. All eight entries of the
// table's row are written, which saves a branch. The next byte overwrites the excess.
#define CELLS(byte) \
	MOVBLZX   byte, CX               \
	VPMOVZXBW (TABLE)(CX*8), X6      \
	VPADDW    X6, PLACES, X6         \
	VMOVDQU   X6, (NEXT_CELL)        \
	VPADDW    EIGHTS, PLACES, PLACES \
	ADDQ      byteTable_sizes(TABLE)(CX*8), NEXT_CELL

// ROW stores the place of the lowest bit of LF, and clears it.
#define ROW(at) \
	TZCNTQ LF, BX \
	BLSRQ  LF, LF \
	ADDL   DX, BX \
	MOVW   BX, at(AX)

// func indexVector(x *indexer, spans []byte)
TEXT ·indexVector(SB), NOSPLIT, $0-32
	MOVQ         x+0(FP), X
	MOVQ         spans_base+8(FP), SI
	MOVQ         spans_len+16(FP), TEXT_END
	ADDQ         SI, TEXT_END
	MOVQ         indexer_cellEnds(X), NEXT_CELL
	MOVQ         indexer_cells(X), AX
	LEAQ         (NEXT_CELL)(AX*2), NEXT_CELL
	MOVQ         indexer_rowEnds(X), NEXT_ROW
	MOVQ         indexer_rows(X), AX
	LEAQ         (NEXT_ROW)(AX*2), NEXT_ROW
	LEAQ         ·inByte(SB), TABLE
	VPBROADCASTB indexer_delimiter(X), Y0
	SPLAT($0x22, X1, QUOTE_BYTES)
	SPLAT($0x0d, X2, CR_BYTES)
	SPLAT($0x0a, X3, LF_BYTES)
	VPBROADCASTW indexer_offset(X), PLACES
	MOVL         $8, AX
	VMOVD        AX, EIGHTS
	VPBROADCASTW EIGHTS, EIGHTS
	VPCMPEQB     ONES, ONES, ONES
	MOVL         $1, PENDING // so that the first span looks at the indexer itself
	JMP          test

span:
	PREFETCHT0 AHEAD(SI)
	VMOVDQU    (SI), Y4
	VMOVDQU    32(SI), Y5
	ADDQ       $64, SI
	MATCH(Y0, ENDS)
	MATCH(LF_BYTES, LF)
	ORQ        LF, ENDS

	// Most spans of most files have no quote or CR, and follow none.
	VPCMPEQB  Y4, QUOTE_BYTES, Y6
	VPCMPEQB  Y5, QUOTE_BYTES, Y7
	VPCMPEQB  Y4, CR_BYTES, Y11
	VPCMPEQB  Y5, CR_BYTES, Y12
	VPOR      Y6, Y7, Y6
	VPOR      Y11, Y12, Y11
	VPOR      Y6, Y11, Y6
	VPMOVMSKB Y6, AX
	ORQ       PENDING, AX
	JNZ       special
	MOVQ      ENDS, AX
	SHRQ      $63, AX
	MOVQ      AX, indexer_wasEnd(X)

places:
	// Row ends are written two at a time, whether or not there are that many.
	MOVQ    indexer_offset(X), DX
	MOVQ    NEXT_ROW, AX
	POPCNTQ LF, BX
	LEAQ    (NEXT_ROW)(BX*2), NEXT_ROW

rows:
	ROW(0)
	ROW(2)
	ADDQ  $4, AX
	TESTQ LF, LF
	JNZ   rows
	ADDQ  $64, DX
	MOVQ  DX, indexer_offset(X)

	MOVQ ENDS, AX
	CELLS(AL)
	CELLS(AH)
	SHRQ $16, AX
	CELLS(AL)
	CELLS(AH)
	SHRQ $16, AX
	CELLS(AL)
	CELLS(AH)
	SHRQ $16, AX
	CELLS(AL)
	CELLS(AH)

test:
	CMPQ SI, TEXT_END
	JB   span
	SUBQ indexer_cellEnds(X), NEXT_CELL
	SHRQ $1, NEXT_CELL
	MOVQ NEXT_CELL, indexer_cells(X)
	SUBQ indexer_rowEnds(X), NEXT_ROW
	SHRQ $1, NEXT_ROW
	MOVQ NEXT_ROW, indexer_rows(X)
	VZEROUPPER
	RET

special:
	MATCH(QUOTE_BYTES, QUOTES)
	MATCH(CR_BYTES, CR)
	ORQ  CR, ENDS
	ANDQ indexer_quoting(X), QUOTES
	MOVQ indexer_inside(X), AX
	ORQ  indexer_wasClosing(X), AX
	ORQ  QUOTES, AX
	JNZ  quotes

ends:
	// This leaves the ends of rows in LF.
	MOVQ  ENDS, AX
	SHRQ  $63, AX
	MOVQ  AX, indexer_wasEnd(X)
	MOVQ  indexer_wasCR(X), AX
	LEAQ  (AX)(CR*2), AX
	ANDQ  LF, AX
	ANDNQ ENDS, AX, ENDS
	ORQ   CR, LF
	ANDQ  ENDS, LF
	SHRQ  $63, CR
	MOVQ  CR, indexer_wasCR(X)
	ORQ   indexer_inside(X), PENDING
	ORQ   indexer_wasClosing(X), PENDING
	JMP   places

quotes:
	// AX = quoted. Multiplying by all ones without carries is Between.
	VMOVQ      QUOTES, X6
	VPCLMULQDQ $0, ONES, X6, X6
	VMOVQ      X6, AX
	XORQ       indexer_inside(X), AX
	ANDNQ      ENDS, AX, ENDS
	MOVQ       CR, BX
	ORQ        LF, BX
	ANDQ       AX, BX
	ORQ        BX, indexer_quotedLines(X)

	// QUOTES = opening, BX = closing, CX = afterClosing.
	ANDNQ QUOTES, AX, BX
	ANDQ  AX, QUOTES
	SARQ  $63, AX
	MOVQ  AX, indexer_inside(X)
	MOVQ  indexer_wasClosing(X), CX
	LEAQ  (CX)(BX*2), CX
	SHRQ  $63, BX
	MOVQ  BX, indexer_wasClosing(X)
	MOVQ  QUOTES, AX
	ANDQ  CX, AX
	ORQ   AX, indexer_doubled(X)

	// AX = stray.
	MOVQ  indexer_wasEnd(X), AX
	LEAQ  (AX)(ENDS*2), AX
	ORQ   CX, AX
	ANDNQ QUOTES, AX, AX
	ORQ   ENDS, QUOTES
	ANDNQ CX, QUOTES, CX
	ORQ   CX, AX
	JZ    ends

	// This span is the last.
	MOVQ  AX, indexer_stray(X)
	BLSIQ AX, AX
	DECQ  AX
	ANDQ  AX, ENDS
	MOVQ  SI, TEXT_END
	JMP   ends

// No branch depends on a cell, so the processor works on several rows at once.
//
// func probeRows(table *Key, shift int, text *byte, edges *uint16, stride int, rows uint64, slots *[Span]uint16) uint64
TEXT ·probeRows(SB), NOSPLIT, $0-64
	MOVQ table+0(FP), DI
	MOVQ shift+8(FP), R8
	MOVQ text+16(FP), SI
	MOVQ edges+24(FP), R9
	MOVQ rows+40(FP), R10
	MOVQ slots+48(FP), R11
	LEAQ ·keyMasks(SB), R12
	MOVQ $const_keyMultiplier, R13
	MOVL $const_KeySize, R14
	XORL R15, R15

row:
	// CX = the row, BX = the start of its cell, DX = the offset of the masks for its length.
	TZCNTQ  R10, CX
	MOVQ    stride+32(FP), AX
	IMULQ   CX, AX
	MOVWLZX (R9)(AX*2), BX
	MOVWLZX 2(R9)(AX*2), DX
	INCW    BX
	SUBL    BX, DX
	CMPL    DX, R14
	CMOVLHI R14, DX
	SHLL    $5, DX

	// AX, BX = the key, DX = its slot.
	MOVQ  (SI)(BX*1), AX
	MOVQ  8(SI)(BX*1), BX
	ANDQ  (R12)(DX*1), AX
	ANDQ  8(R12)(DX*1), BX
	ORQ   24(R12)(DX*1), BX
	MOVQ  BX, DX
	IMULQ R13, DX
	ADDQ  AX, DX
	IMULQ R13, DX
	SHRXQ R8, DX, DX
	MOVW  DX, (R11)(CX*2)

	BLSIQ   R10, CX
	ADDL    DX, DX
	XORQ    (DI)(DX*8), AX
	XORQ    8(DI)(DX*8), BX
	ORQ     BX, AX
	CMOVQNE CX, AX
	ORQ     AX, R15
	BLSRQ   R10, R10
	JNZ     row
	MOVQ    R15, ret+56(FP)
	RET

// CLASSIFY replaces 32 bytes by the bits of their classes.
#define CLASSIFY(bytes) \
	VPSRLW  $4, bytes, Y3    \
	VPAND   Y2, bytes, bytes \
	VPAND   Y2, Y3, Y3       \
	VPSHUFB bytes, Y0, bytes \
	VPSHUFB Y3, Y1, Y3       \
	VPAND   Y3, bytes, bytes

// MARK stores the places of one class, whose bit it shifts to the top of each byte, and stops after the last.
#define MARK(class) \
	VPSLLW    $(7-class), Y4, Y6 \
	VPSLLW    $(7-class), Y5, Y7 \
	VPMOVMSKB Y6, BX             \
	VPMOVMSKB Y7, AX             \
	SHLQ      $32, AX            \
	ORQ       AX, BX             \
	SHRXQ     CX, BX, BX         \
	MOVQ      BX, (8*class)(DI)  \
	DECQ      DX                 \
	JZ        done

// func markVector(c *Classes, span *[Span]byte, marks *Marks, skipped int)
TEXT ·markVector(SB), NOSPLIT, $0-32
	MOVQ           c+0(FP), DX
	MOVQ           span+8(FP), SI
	MOVQ           marks+16(FP), DI
	MOVQ           skipped+24(FP), CX
	VBROADCASTI128 Classes_low(DX), Y0
	VBROADCASTI128 Classes_high(DX), Y1
	MOVQ           Classes_count(DX), DX
	SPLAT($0x0f, X2, Y2)
	VMOVDQU        (SI), Y4
	VMOVDQU        32(SI), Y5
	CLASSIFY(Y4)
	CLASSIFY(Y5)
	MARK(0)
	MARK(1)
	MARK(2)
	MARK(3)
	MARK(4)
	MARK(5)
	MARK(6)
	MARK(7)

done:
	VZEROUPPER
	RET

//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Vectors compare heads and pass over texts. Digits are read eight at a time in
// ordinary registers, since getting a result out of a vector takes longer than that.

// The 32 bytes from offset 32-n on are a mask for the first n bytes of a pair of vectors.
DATA prefixes<>+0(SB)/8, $-1
DATA prefixes<>+8(SB)/8, $-1
DATA prefixes<>+16(SB)/8, $-1
DATA prefixes<>+24(SB)/8, $-1
GLOBL prefixes<>(SB), RODATA|NOPTR, $64

#define PARSER  R0
#define EXPECT  R1
#define PARENT  R2
#define I       R3
#define TEXT_AT R4 // address of offset 0, in the text or else in the tail
#define TAIL_AT R5 // the same, in the tail
#define LIMIT   R6 // the last offset that has tailSize bytes of text from it on
#define EXTENTS R7 // address of that of slot 0
#define HEAD    R8 // the last one matched
#define START   R9 // offset of the value
#define MASKS   R10 // the middle of prefixes
#define ZEROS   R11 // '0' in each byte
#define TO_HIGH R12 // in each byte, what carries 10 into the high bit
#define GUESS   R13
#define SIZE    R14
#define BYTE    R15 // the one at I

#define QUOTES      V16
#define BACKSLASHES V17
#define LAST_CONTROL V18
#define CEILING     V19 // parser.utf8 in each byte
#define COLONS      V20

// NEAR_END moves to the tail once a load could reach past the text. The
// tail's zeros match no head and end every value.
#define NEAR_END \
	CMP  LIMIT, I \
	CSEL GT, TAIL_AT, TEXT_AT, TEXT_AT

// NIBBLES leaves in R19 four bits for each byte of V2, which is all ones or zero.
// The word is SHRN $4, V2.H8, V2.B8, for which the assembler has no name.
#define NIBBLES \
	WORD  $0x0f0c8442 \
	FMOVD F2, R19

// LOWEST replaces a word by the place of its lowest bit, or by 64.
#define LOWEST(word) \
	RBIT word, word \
	CLZ  word, word

// TRY goes on if the 32 bytes in V0 and V1 start with the head at GUESS, and leaves its size in SIZE.
#define TRY(otherwise) \
	CBZ  GUESS, otherwise                 \
	LDP  head_size(GUESS), (SIZE, R19)    \
	CMP  $32, SIZE                        \
	CCMP LS, R19, PARENT, $0              \
	BNE  otherwise                        \
	SUB  SIZE, MASKS, R19                 \
	VLD1 (GUESS), [V2.B16, V3.B16]        \
	VLD1 (R19), [V4.B16, V5.B16]          \
	VEOR V0.B16, V2.B16, V2.B16           \
	VEOR V1.B16, V3.B16, V3.B16           \
	VCMTST V4.B16, V2.B16, V2.B16         \
	VCMTST V5.B16, V3.B16, V3.B16         \
	VORR V3.B16, V2.B16, V2.B16           \
	NIBBLES                               \
	CBNZ R19, otherwise

// DIGITS passes over up to eight digits, and goes to more if there were that many.
#define DIGITS(more) \
	MOVD (TEXT_AT)(I), R19              \
	EOR  ZEROS, R19                     \
	ADD  TO_HIGH, R19, R20              \
	ORR  R20, R19                       \
	AND  $0x8080808080808080, R19       \
	CBZ  R19, more                      \
	LOWEST(R19)                         \
	ADD  R19>>3, I                      \
	MOVBU (TEXT_AT)(I), BYTE

#define KEEP_EXTENT \
	MOVD head_slot(HEAD), R19   \
	ADD  R19<<4, EXTENTS, R19   \
	STP  (START, I), (R19)

// func scanMembers(p *parser, expect *guesses, parent Slot, i int) (last *head, next int, pending bool)
TEXT ·scanMembers(SB), NOSPLIT, $0-49
	MOVD  p+0(FP), PARSER
	MOVD  expect+8(FP), EXPECT
	MOVD  parent+16(FP), PARENT
	MOVD  i+24(FP), I
	LDP   parser_text(PARSER), (TEXT_AT, LIMIT)
	SUB   $const_tailSize, LIMIT
	ADD   $parser_tail, PARSER, TAIL_AT
	SUB   LIMIT, TAIL_AT
	MOVD  parser_extents(PARSER), EXTENTS
	ADD   $extent__size, EXTENTS
	MOVD  $0, HEAD
	MOVD  $prefixes<>+32(SB), MASKS
	MOVD  $0x3030303030303030, ZEROS
	MOVD  $0x7676767676767676, TO_HIGH
	MOVBU parser_utf8(PARSER), R19
	VDUP  R19, CEILING.B16
	VMOVI $0x22, QUOTES.B16
	VMOVI $0x5c, BACKSLASHES.B16
	VMOVI $0x1f, LAST_CONTROL.B16
	B     member

comma:
	KEEP_EXTENT
	ADD $head_next, HEAD, EXPECT
	ADD $1, I

member:
	NEAR_END
	ADD  I, TEXT_AT, R21
	VLD1 (R21), [V0.B16, V1.B16]
	MOVD (EXPECT), GUESS
	TRY(second)

matched:
	MOVD  GUESS, HEAD
	ADD   SIZE, I, START
	MOVBU (TEXT_AT)(START), BYTE
	ADD   $1, START, I
	CMP   $'"', BYTE
	BEQ   characters

first:
	SUB $'1', BYTE, R19
	CMP $9, R19
	BHS other

whole:
	DIGITS(moreWhole)
	CMP $',', BYTE
	BEQ comma

fraction:
	CMP   $'.', BYTE
	BNE   exponent
	ADD   $1, I
	MOVBU (TEXT_AT)(I), BYTE
	SUB   $'0', BYTE
	CMP   $9, BYTE
	BHI   pending

decimals:
	DIGITS(moreDecimals)

exponent:
	ORR $0x20, BYTE, R19
	CMP $'e', R19
	BEQ pending
	B   ended

moreWhole:
	ADD $8, I
	NEAR_END
	B   whole

moreDecimals:
	ADD $8, I
	NEAR_END
	B   decimals

other:
	// A zero must be the only digit before the point, and a sign the first byte of the value.
	CMP   $'0', BYTE
	BNE   sign
	MOVBU (TEXT_AT)(I), BYTE
	SUB   $'0', BYTE, R19
	CMP   $9, R19
	BHI   fraction
	B     pending

sign:
	SUB   START, I, R19
	CMP   $1, R19
	BNE   pending
	CMP   $'-', BYTE
	BNE   word
	MOVBU (TEXT_AT)(I), BYTE
	ADD   $1, I
	B     first

word:
	MOVWU (TEXT_AT)(START), R19
	ADD   $4, START, I
	MOVD  $0x6c6c756e, R20 // null
	CMP   R20, R19
	BEQ   afterValue
	MOVD  $0x65757274, R20 // true
	CMP   R20, R19
	BEQ   afterValue
	MOVD  $0x736c6166, R20 // fals
	CMP   R20, R19
	BNE   pending
	MOVBU (TEXT_AT)(I), BYTE
	ADD   $1, I
	CMP   $'e', BYTE
	BEQ   afterValue
	B     pending

moreCharacters:
	ADD $16, I

characters:
	// Compared as signed, bytes outside ASCII are below a space too, unless the ceiling brings them down.
	NEAR_END
	ADD   I, TEXT_AT, R21
	VLD1  (R21), [V0.B16]
	VUMIN CEILING.B16, V0.B16, V0.B16
	WORD  $0x4e203e42 // CMGE V0.B16, LAST_CONTROL.B16, V2.B16
	VCMEQ QUOTES.B16, V0.B16, V3.B16
	VCMEQ BACKSLASHES.B16, V0.B16, V4.B16
	VORR  V3.B16, V2.B16, V2.B16
	VORR  V4.B16, V2.B16, V2.B16
	NIBBLES
	CBZ   R19, moreCharacters
	LOWEST(R19)
	ADD   R19>>2, I
	MOVBU (TEXT_AT)(I), BYTE
	ADD   $1, I
	CMP   $'"', BYTE
	BNE   escape

afterValue:
	MOVBU (TEXT_AT)(I), BYTE

ended:
	CMP  $',', BYTE
	BEQ  comma
	KEEP_EXTENT
	MOVD $0, R19
	B    done

escape:
	CMP   $'\\', BYTE
	BNE   pending
	MOVBU (TEXT_AT)(I), BYTE
	ADD   $1, I
	MOVD  $·unescaped(SB), R19
	MOVBU (R19)(BYTE), R19
	CBNZ  R19, characters

pending:
	MOVD START, I
	MOVD $1, R19
	B    done

second:
	MOVD 8(EXPECT), GUESS
	TRY(third)
	B    matched

third:
	// This is headTable.named. R22 = four times the length before the colon. With none in sight, no head can match.
	VMOVI $0x3a, COLONS.B16
	VCMEQ COLONS.B16, V0.B16, V2.B16
	NIBBLES
	MOVD  $0, R22
	CBNZ  R19, colon
	VCMEQ COLONS.B16, V1.B16, V2.B16
	NIBBLES
	MOVD  $64, R22

colon:
	LOWEST(R19)
	ADD  R19, R22
	LSR  $2, R22
	SUB  R22, MASKS, R19
	MOVD (R19), R19
	SUBS $8, R22
	CSEL LT, ZR, R22, R22
	MOVD (R21), R20
	MOVD (R21)(R22), R22
	AND  R19, R20
	AND  R19, R22
	MOVD $const_nameMultiplier, R19
	MUL  R19, R20
	ADD  PARENT, R22
	EOR  R22, R20
	MUL  R19, R20
	MOVD (parser_heads+headTable_nameShift)(PARSER), R19
	LSR  R19, R20
	MOVD (parser_heads+headTable_byName)(PARSER), R22
	ADD  R20<<4, R22
	MOVD (R22), GUESS
	TRY(fourth)
	B    matched

fourth:
	MOVD 8(R22), GUESS
	TRY(missed)
	B    matched

missed:
	MOVD $1, R19
	CBZ  HEAD, done
	MOVD $0, R19
	SUB  $1, I // back to the comma

done:
	MOVD HEAD, last+32(FP)
	MOVD I, next+40(FP)
	MOVB R19, pending+48(FP)
	RET

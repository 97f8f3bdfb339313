//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// VECTOR defines 32 copies of one byte.
#define VECTOR(name, b) \
	DATA name<>+0(SB)/8, $(b*0x0101010101010101); \
	DATA name<>+8(SB)/8, $(b*0x0101010101010101); \
	DATA name<>+16(SB)/8, $(b*0x0101010101010101); \
	DATA name<>+24(SB)/8, $(b*0x0101010101010101); \
	GLOBL name<>(SB), RODATA|NOPTR, $32

VECTOR(quote, 0x22)
VECTOR(backslash, 0x5c)
VECTOR(space, 0x20)
VECTOR(colon, 0x3a)
VECTOR(comma, 0x2c)
VECTOR(zero, 0x30)
VECTOR(nine, 0x39)

DATA one<>(SB)/4, $1
GLOBL one<>(SB), RODATA|NOPTR, $4

#define TEXT_AT SI // address of offset 0, in the text or else in the tail
#define TAIL_AT DI // the same, in the tail
#define LIMIT   R8 // the last offset that has tailSize bytes of text from it on
#define I       R9
#define START   R10 // offset of the value
#define HEAD    R11 // the last one matched
#define EXPECT  R12
#define PARENT  R13
#define EXTENTS R14
#define AHEAD   R15 // a guess at the offset of the comma after this value
#define CEILING Y5 // parser.utf8 in each byte

// NEAR_END moves to the tail once a load could reach past the text. The
// tail's zeros match no head and end every value.
#define NEAR_END \
	CMPQ    I, LIMIT; \
	CMOVQGT TAIL_AT, TEXT_AT

// TRY goes on if the 32 bytes in Y0 start with the head at AX, and leaves its size in CX.
// Adding one to the marks of equal bytes clears them up to the first difference.
#define TRY(otherwise) \
	TESTQ     AX, AX; \
	JZ        otherwise; \
	VPCMPEQB  head_text(AX), Y0, Y1; \
	VPMOVMSKB Y1, BX; \
	MOVQ      head_size(AX), CX; \
	INCQ      BX; \
	BZHIQ     CX, BX, BX; \
	JNZ       otherwise; \
	CMPQ      PARENT, head_parent(AX); \
	JNE       otherwise

// HEX_DIGIT steps to the next byte, which must be in the table at BX.
#define HEX_DIGIT \
	INCQ    I; \
	MOVBLZX (TEXT_AT)(I*1), AX; \
	CMPB    (BX)(AX*1), $0; \
	JEQ     pending

// func scanMembers(p *parser, expect *guesses, parent Slot, i int) (last *head, next int, pending bool)
TEXT ·scanMembers(SB), NOSPLIT, $0-49
	MOVQ p+0(FP), AX
	MOVQ expect+8(FP), EXPECT
	MOVQ parent+16(FP), PARENT
	MOVQ i+24(FP), I
	MOVQ parser_text(AX), TEXT_AT
	MOVQ parser_text+8(AX), LIMIT
	SUBQ $const_tailSize, LIMIT
	LEAQ parser_tail(AX), TAIL_AT
	SUBQ LIMIT, TAIL_AT
	MOVQ parser_extents(AX), EXTENTS
	VPBROADCASTB parser_utf8(AX), CEILING
	XORL HEAD, HEAD
	XORL AHEAD, AHEAD

member:
	// This is NEAR_END as a branch, so that the load need not wait for the comparison.
	CMPQ I, LIMIT
	JLE  head
	MOVQ TAIL_AT, TEXT_AT

head:
	VMOVDQU (TEXT_AT)(I*1), Y0
	MOVQ    (EXPECT), AX
	TRY(second)

matched:
	MOVQ     AX, HEAD
	ADDQ     CX, I
	MOVQ     I, START
	VMOVDQU  (TEXT_AT)(I*1), Y0
	VPCMPEQB comma<>(SB), Y0, Y4
	MOVBLZX  (TEXT_AT)(I*1), AX
	CMPL     AX, $'"'
	JEQ      string
	CMPL     AX, $'9'
	JA       word

	// A number. BX marks the bytes that are neither digits nor its sign, and
	// DX is the length of the sign. No branch depends on the digits.
	VMOVDQU   zero<>(SB), Y1
	VPCMPGTB  Y0, Y1, Y1
	VPCMPGTB  nine<>(SB), Y0, Y0
	VPOR      Y0, Y1, Y0
	VPMOVMSKB Y0, BX
	XORL      DX, DX
	CMPL      AX, $'-'
	SETEQ     DX
	XORL      DX, BX
	TZCNTL    BX, CX
	ADDQ      CX, I

	// It needs one digit if that is a zero, and else from 1 to 30, so that
	// the byte after it is still in the vector.
	LEAQ    (START)(DX*1), AX
	CMPB    (TEXT_AT)(AX*1), $'0'
	MOVL    $30, AX
	CMOVLEQ one<>(SB), AX
	NOTL    DX
	ADDL    CX, DX
	CMPL    DX, AX
	JAE     pending
	MOVBLZX (TEXT_AT)(I*1), AX
	CMPL    AX, $','
	JNE     fraction

comma:
	// Finding where a value ends takes some twenty cycles, for which the next member would wait.
	// So the end is also guessed a member early, as the second comma in Y4. Copying a right guess
	// changes no number, but lets the processor work on two members at once.
	CMPQ I, AHEAD
	JNE  guess
	MOVQ AHEAD, I

guess:
	VPMOVMSKB Y4, AHEAD
	BLSRL     AHEAD, AHEAD
	TZCNTL    AHEAD, AHEAD
	ADDQ      START, AHEAD

	MOVQ head_slot(HEAD), AX
	SHLQ $4, AX
	MOVQ START, (extent__size+extent_start)(EXTENTS)(AX*1)
	MOVQ I, (extent__size+extent_end)(EXTENTS)(AX*1)
	LEAQ head_next(HEAD), EXPECT
	INCQ I
	JMP  member

fraction:
	CMPL    AX, $'.'
	JNE     exponent
	BLSRL   BX, BX
	JZ      pending
	TZCNTL  BX, BX
	INCL    CX
	CMPL    BX, CX
	JEQ     pending
	LEAQ    (START)(BX*1), I
	MOVBLZX (TEXT_AT)(I*1), AX

exponent:
	ORL  $0x20, AX
	CMPL AX, $'e'
	JEQ  pending
	JMP  ended

string:
	INCQ I

characters:
	// Compared as signed, bytes outside ASCII are below a space too, unless the ceiling brings them down.
	NEAR_END
	VPMINUB   (TEXT_AT)(I*1), CEILING, Y0
	VMOVDQU   space<>(SB), Y1
	VPCMPGTB  Y0, Y1, Y1
	VPCMPEQB  quote<>(SB), Y0, Y2
	VPCMPEQB  backslash<>(SB), Y0, Y0
	VPOR      Y1, Y2, Y1
	VPOR      Y0, Y1, Y0
	VPMOVMSKB Y0, BX
	TZCNTL    BX, BX
	JCS       more
	LEAQ      1(I)(BX*1), I
	CMPB      -1(TEXT_AT)(I*1), $'"'
	JNE       escape

ended:
	CMPB (TEXT_AT)(I*1), $','
	JEQ  comma
	MOVQ head_slot(HEAD), AX
	SHLQ $4, AX
	MOVQ START, (extent__size+extent_start)(EXTENTS)(AX*1)
	MOVQ I, (extent__size+extent_end)(EXTENTS)(AX*1)
	MOVB $0, pending+48(FP)
	JMP  done

escape:
	CMPB    -1(TEXT_AT)(I*1), $'\\'
	JNE     pending
	MOVBLZX (TEXT_AT)(I*1), AX
	LEAQ    ·unescaped(SB), BX
	CMPB    (BX)(AX*1), $0
	JNE     string

	// An accent or an emoji here and there is taken too. For runs of such escapes, skipText is quicker.
	CMPL AX, $'u'
	JNE  pending
	CMPB 11(TEXT_AT)(I*1), $'\\'
	JNE  hex
	CMPB 5(TEXT_AT)(I*1), $'\\'
	JEQ  pending

hex:
	LEAQ ·hexDigits(SB), BX
	HEX_DIGIT
	HEX_DIGIT
	HEX_DIGIT
	HEX_DIGIT
	JMP  string

more:
	ADDQ $32, I
	JMP  characters

word:
	MOVL (TEXT_AT)(I*1), AX
	ADDQ $4, I
	CMPL AX, $0x6c6c756e // null
	JEQ  ended
	CMPL AX, $0x65757274 // true
	JEQ  ended
	CMPL AX, $0x736c6166 // fals
	JNE  pending
	INCQ I
	CMPB -1(TEXT_AT)(I*1), $'e'
	JEQ  ended

pending:
	MOVQ START, I
	MOVB $1, pending+48(FP)
	JMP  done

second:
	MOVQ 8(EXPECT), AX
	TRY(third)
	JMP  matched

third:
	// This is headTable.named. With no colon in sight, no head can match.
	VPCMPEQB  colon<>(SB), Y0, Y1
	VPMOVMSKB Y1, BX
	TZCNTL    BX, BX
	LEAL      (BX*8), CX
	XORL      AX, AX
	MOVQ      BX, DX
	SUBQ      $8, DX
	CMOVQLT   AX, DX
	ADDQ      I, DX
	BZHIQ     CX, (TEXT_AT)(I*1), AX
	BZHIQ     CX, (TEXT_AT)(DX*1), DX
	MOVQ      $const_nameMultiplier, CX
	IMULQ     CX, AX
	ADDQ      PARENT, DX
	XORQ      DX, AX
	IMULQ     CX, AX
	MOVQ      p+0(FP), CX
	MOVQ      (parser_heads+headTable_nameShift)(CX), DX
	SHRXQ     DX, AX, DX
	SHLQ      $4, DX
	ADDQ      (parser_heads+headTable_byName)(CX), DX

	// The head's size is guessed from the colon, so that the value need not wait for the table.
	LEAQ  1(I)(BX*1), AX
	XORL  START, START
	CMPB  (TEXT_AT)(AX*1), $' '
	SETEQ START
	LEAQ  1(START)(BX*1), START
	MOVQ  (DX), AX
	TRY(fourth)

named:
	CMPQ CX, START
	JNE  matched
	MOVQ START, CX
	JMP  matched

fourth:
	MOVQ 8(DX), AX
	TRY(missed)
	JMP  named

missed:
	TESTQ HEAD, HEAD
	SETEQ pending+48(FP)
	JZ    done
	DECQ  I // back to the comma

done:
	MOVQ HEAD, last+32(FP)
	MOVQ I, next+40(FP)
	VZEROUPPER
	RET

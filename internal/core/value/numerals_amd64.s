//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// SPLAT fills a vector with four bytes, over and over.
#define SPLAT(bytes, x, y) \
	MOVL         bytes, AX \
	VMOVD        AX, x     \
	VPBROADCASTD x, y

#define CELLS  R8
#define TABLES R9
#define ROWS   R10
#define LEFT   R11
#define ROW    R12
#define SIGN   R13 // 1 after a minus, else 0
#define WHOLE  R14 // the number of digits before the decimal mark
#define POWER  R15 // of ten, which the last digit that is kept stands for
#define START  SI  // of the digits
#define SIZE   DX  // from there to the end of the cell
#define END    BX  // of the digits and their mark

#define ZEROS  Y8
#define LIMITS Y9  // added to the value of anything but a digit, these set the top bit
#define MARKS  Y10

// Only an exponent, a quote or a cell that is no number takes a branch, so the processor works on several rows at once.
//
// func estimateVector(c *Cells, t *numeralTables, rows uint64, out *[64]Estimate) (left uint64)
TEXT ·estimateVector(SB), NOSPLIT, $0-40
	MOVQ         c+0(FP), CELLS
	MOVQ         t+8(FP), TABLES
	MOVQ         rows+16(FP), ROWS
	XORL         LEFT, LEFT
	SPLAT($0x30303030, X8, ZEROS)
	SPLAT($0x76767676, X9, LIMITS)
	VPBROADCASTB Cells_Mark(CELLS), MARKS
	SPLAT($0x010a010a, X11, X11)
	SPLAT($0x00010064, X12, X12)
	SPLAT($0x00012710, X13, X13)
	VMOVSD       numeralTables_rounding(TABLES), X6
	VMOVSD       numeralTables_underflow(TABLES), X7

row:
	TZCNTQ  ROWS, ROW
	MOVQ    Cells_Stride(CELLS), AX
	IMULQ   ROW, AX
	MOVQ    Cells_Edges(CELLS), CX
	MOVWLZX (CX)(AX*2), START
	MOVWLZX 2(CX)(AX*2), SIZE
	INCL    START
	MOVWLZX START, START
	SUBQ    START, SIZE
	ADDQ    Cells_Text(CELLS), START
	MOVBLZX (START), AX
	CMPL    AX, $0x22
	JLS     wrapped

bare:
	XORL  SIGN, SIGN
	CMPL  AX, $0x2d
	SETEQ SIGN
	ADDQ  SIGN, START
	SUBQ  SIGN, SIZE
	CMPQ  SIZE, $const_maxNumeral
	JHI   leave

	// Y1 = the values of the digits. END = a bit for all else, and for the end of the cell. CX = the marks.
	VMOVDQU   (START), Y0
	VPSUBB    ZEROS, Y0, Y1
	VPADDUSB  LIMITS, Y1, Y2
	VPCMPEQB  MARKS, Y0, Y0
	VPMOVMSKB Y2, END
	VPMOVMSKB Y0, CX
	BTSQ      SIZE, END
	BZHIQ     SIZE, CX, CX
	TZCNTQ    END, WHOLE
	LEAL      -1(WHOLE), AX
	CMPL      AX, $(const_keptCharacters-1)
	JCC       leave

	// The digits go on after a mark, if that comes first and a digit follows it.
	BLSIQ  END, AX
	ANDQ   AX, CX
	XORQ   CX, END
	ADDQ   CX, CX
	TESTQ  CX, END
	JNZ    leave
	TZCNTQ END, END

	// The digits that are kept move to the right, over the mark. Then neighbours
	// are joined into numbers of two digits, then four, then eight.
	MOVL       $const_keptCharacters, CX
	CMPL       END, CX
	CMOVLCS    END, CX
	MOVQ       WHOLE, POWER
	SUBQ       CX, POWER
	ADCQ       $0, POWER
	SHLL       $4, CX
	ADDL       WHOLE, CX
	SHLL       $4, CX
	VPSHUFB    numeralTables_shuffles(TABLES)(CX*1), X1, X1
	VPMADDUBSW X11, X1, X1
	VPMADDWD   X12, X1, X1
	VPACKUSDW  X1, X1, X1
	VPMADDWD   X13, X1, X1
	CMPL       END, SIZE
	JNE        exponent

scale:
	// X1 = the size of the number, X2 = its slack, CX = its step.
	VCVTDQ2PD   X1, X1
	VUNPCKHPD   X1, X1, X2
	VMULSD      numeralTables_eightDigits(TABLES), X1, X1
	VADDSD      X2, X1, X1
	MOVQ        (numeralTables_powers-8*const_minPower)(TABLES)(POWER*8), CX
	VMOVQ       CX, X2
	VMULSD      X2, X1, X1
	VMULSD      X6, X1, X2
	VADDSD      X7, X2, X2

	// The digits that were not kept add less than one step.
	XORL    AX, AX
	CMPL    END, $const_keptCharacters
	CMOVQHI CX, AX
	XORQ    AX, CX
	VMOVQ   AX, X3
	VADDSD  X3, X2, X2

	VMOVQ  X1, AX
	SHLQ   $63, SIGN
	ORQ    SIGN, AX
	MOVQ   out+24(FP), DI
	LEAQ   (ROW)(ROW*2), ROW
	MOVQ   AX, Estimate_value(DI)(ROW*8)
	VMOVSD X2, Estimate_slack(DI)(ROW*8)
	MOVQ   CX, Estimate_step(DI)(ROW*8)

next:
	BLSRQ ROWS, ROWS
	JNZ   row
	MOVQ  LEFT, left+32(FP)
	VZEROUPPER
	RET

leave:
	BTSQ ROW, LEFT
	JMP  next

wrapped:
	// A row's first cell starts with the LF of a CRLF.
	CMPL    AX, $0x0a
	JNE     quoted
	INCQ    START
	DECQ    SIZE
	MOVBLZX (START), AX

quoted:
	CMPL    AX, $0x22
	JNE     bare
	CMPB    Cells_Quoting(CELLS), $0
	JEQ     leave
	INCQ    START
	SUBQ    $2, SIZE
	MOVBLZX (START), AX
	JMP     bare

exponent:
	// It is taken as programs write it: a letter, a sign and two digits.
	SUBL    END, SIZE
	CMPL    SIZE, $4
	JNE     leave
	MOVL    (START)(END*1), AX
	ORL     $0x20, AX
	SUBL    $0x30302b65, AX // "e+00", from which a minus differs by 2
	TESTL   $0xf0f0fdff, AX
	JNZ     leave
	LEAL    0x06060000(AX), CX
	TESTL   $0x10100000, CX
	JNZ     leave
	RORXL   $16, AX, CX
	MOVBLZX CH, DX
	MOVBLZX CL, CX
	LEAL    (CX)(CX*4), CX
	LEAL    (DX)(CX*2), CX
	MOVQ    CX, DX
	NEGQ    DX
	TESTL   $0x200, AX
	CMOVQNE DX, CX
	ADDQ    CX, POWER

	// As everywhere, large numbers are left to the exact rules.
	ADDQ WHOLE, CX
	CMPQ CX, $const_keptCharacters
	JLT  scale
	JMP  leave

//go:build !purego

#include "textflag.h"

// MASK stores at offset(DI) a bit for each byte of Y4:Y5 that equals wanted.
#define MASK(wanted, offset) \
	VPCMPEQB  Y4, wanted, Y6 \
	VPCMPEQB  Y5, wanted, Y7 \
	VPMOVMSKB Y6, AX         \
	VPMOVMSKB Y7, BX         \
	SHLQ      $32, BX        \
	ORQ       BX, AX         \
	MOVQ      AX, offset(DI)

// func matchAVX2(words []Word, data []byte, wanted *[4]byte)
TEXT ·matchAVX2(SB), NOSPLIT, $0-56
	MOVQ         words_base+0(FP), DI
	MOVQ         words_len+8(FP), CX
	MOVQ         data_base+24(FP), SI
	MOVQ         wanted+48(FP), AX
	VPBROADCASTB 0(AX), Y0
	VPBROADCASTB 1(AX), Y1
	VPBROADCASTB 2(AX), Y2
	VPBROADCASTB 3(AX), Y3
	JMP          test

span:
	VMOVDQU (SI), Y4
	VMOVDQU 32(SI), Y5
	MASK(Y0, 0)
	MASK(Y1, 8)
	MASK(Y2, 16)
	MASK(Y3, 24)
	ADDQ    $64, SI
	ADDQ    $32, DI

test:
	DECQ CX
	JGE  span
	VZEROUPPER
	RET

// PLACE stores at offset(R9) the place of the lowest bit of AX, and clears it.
#define PLACE(offset) \
	TZCNTQ AX, BX \
	BLSRQ  AX, AX \
	ADDL   DX, BX \
	MOVW   BX, offset(R9)

// Places are written two at a time whether or not the mask has that many, which
// saves a branch that cannot be predicted. The next mask overwrites the excess.
//
// func fewPlacesBMI(dst []uint16, masks []uint64) int
TEXT ·fewPlacesBMI(SB), NOSPLIT, $0-56
	MOVQ dst_base+0(FP), DI
	MOVQ masks_base+24(FP), SI
	MOVQ masks_len+32(FP), CX
	XORL DX, DX // place of the mask's first bit
	XORL R8, R8 // places so far
	JMP  test

mask:
	MOVQ    (SI), AX
	LEAQ    (DI)(R8*2), R9
	POPCNTQ AX, BX
	ADDQ    BX, R8

two:
	PLACE(0)
	PLACE(2)
	ADDQ  $4, R9
	TESTQ AX, AX
	JNZ   two
	ADDQ  $8, SI
	ADDL  $64, DX

test:
	DECQ CX
	JGE  mask
	MOVQ R8, ret+48(FP)
	RET

// BYTE_PLACES stores the places of the bits of the mask's nth byte at entry R8
// of dst. All eight entries of the table's row are written, as above.
#define BYTE_PLACES(n) \
	MOVBLZX n(SI), AX         \
	POPCNTL AX, BX            \
	ADDL    AX, AX            \
	VPADDW  (DX)(AX*8), X0, X2 \
	VMOVDQU X2, (DI)(R8*2)    \
	VPADDW  X1, X0, X0        \
	ADDQ    BX, R8

// func placesAVX2(dst []uint16, masks []uint64) int
TEXT ·placesAVX2(SB), NOSPLIT, $0-56
	MOVQ         dst_base+0(FP), DI
	MOVQ         masks_base+24(FP), SI
	MOVQ         masks_len+32(FP), CX
	LEAQ         ·placesInByte(SB), DX
	MOVL         $8, AX
	VMOVD        AX, X1
	VPBROADCASTW X1, X1
	VPXOR        X0, X0, X0 // place of the byte's first bit, eight times
	XORL         R8, R8     // places so far
	JMP          test

mask:
	BYTE_PLACES(0)
	BYTE_PLACES(1)
	BYTE_PLACES(2)
	BYTE_PLACES(3)
	BYTE_PLACES(4)
	BYTE_PLACES(5)
	BYTE_PLACES(6)
	BYTE_PLACES(7)
	ADDQ $8, SI

test:
	DECQ CX
	JGE  mask
	MOVQ R8, ret+48(FP)
	RET

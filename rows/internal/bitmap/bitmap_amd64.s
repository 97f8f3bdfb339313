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

// Places are written eight at a time whether or not the mask has that many,
// which saves a branch that cannot be predicted. The next mask overwrites the excess.
//
// func placesBMI(dst []uint16, masks []uint64) int
TEXT ·placesBMI(SB), NOSPLIT, $0-56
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

eight:
	PLACE(0)
	PLACE(2)
	PLACE(4)
	PLACE(6)
	PLACE(8)
	PLACE(10)
	PLACE(12)
	PLACE(14)
	ADDQ  $16, R9
	TESTQ AX, AX
	JNZ   eight
	ADDQ  $8, SI
	ADDL  $64, DX

test:
	DECQ CX
	JGE  mask
	MOVQ R8, ret+48(FP)
	RET

//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define AT     AX
#define LAST   DX
#define HALVES Y15 // 0x0f in each byte
#define ZEROS  Y14

// LOAD fetches the two tables of a probe, and leaves in base the address of its byte for place 0.
#define LOAD(probe, low, high, base) \
	VBROADCASTI128 (nibbleFilter_tables+32*probe)(DI), low     \
	VBROADCASTI128 (nibbleFilter_tables+32*probe+16)(DI), high \
	MOVQ           (nibbleFilter_offsets+8*probe)(DI), base    \
	ADDQ           SI, base

// PROBE leaves in out, for each place, the buckets that allow the probe's byte.
#define PROBE(low, high, base, out) \
	VMOVDQU (base)(AT*1), out \
	VPSRLW  $4, out, Y10      \
	VPAND   HALVES, out, out  \
	VPAND   HALVES, Y10, Y10  \
	VPSHUFB out, low, out     \
	VPSHUFB Y10, high, Y10    \
	VPAND   Y10, out, out

// func nextCandidates(f *nibbleFilter, text *byte, from, last int) (at int, candidates uint32)
TEXT ·nextCandidates(SB), NOSPLIT, $0-44
	MOVQ         f+0(FP), DI
	MOVQ         text+8(FP), SI
	MOVQ         from+16(FP), AT
	MOVQ         last+24(FP), LAST
	LOAD(0, Y0, Y1, R8)
	LOAD(1, Y2, Y3, R9)
	LOAD(2, Y4, Y5, R10)
	LOAD(3, Y6, Y7, R11)
	MOVL         $0x0f, BX
	VMOVD        BX, X15
	VPBROADCASTB X15, HALVES
	VPXOR        ZEROS, ZEROS, ZEROS
	SUBQ         $const_step, AT

next:
	ADDQ      $const_step, AT
	CMPQ      AT, LAST
	CMOVQGT   LAST, AT
	PROBE(Y0, Y1, R8, Y8)
	PROBE(Y2, Y3, R9, Y9)
	VPAND     Y9, Y8, Y8
	PROBE(Y4, Y5, R10, Y9)
	VPAND     Y9, Y8, Y8
	PROBE(Y6, Y7, R11, Y9)
	VPAND     Y9, Y8, Y8
	VPCMPEQB  ZEROS, Y8, Y8
	VPMOVMSKB Y8, BX
	XORL      $-1, BX
	JNZ       done
	CMPQ      AT, LAST
	JLT       next

done:
	MOVQ AT, at+32(FP)
	MOVL BX, candidates+40(FP)
	VZEROUPPER
	RET

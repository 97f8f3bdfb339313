//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define AT     R2
#define LAST   R3
#define HALVES V30 // 0x0f in each byte

// HALF turns 16 bytes into the buckets that two tables allow for each.
#define HALF(low, high, bytes) \
	VUSHR $4, bytes.B16, V20.B16           \
	VAND  HALVES.B16, bytes.B16, bytes.B16 \
	VTBL  bytes.B16, [low.B16], bytes.B16  \
	VTBL  V20.B16, [high.B16], V20.B16     \
	VAND  V20.B16, bytes.B16, bytes.B16

// PROBE leaves in first and second, for each place, the buckets that allow the probe's byte.
#define PROBE(low, high, base, first, second) \
	ADD  AT, base, R4                 \
	VLD1 (R4), [first.B16, second.B16] \
	HALF(low, high, first)            \
	HALF(low, high, second)

#define NARROW \
	VAND V18.B16, V16.B16, V16.B16 \
	VAND V19.B16, V17.B16, V17.B16

// func nextCandidates(f *nibbleFilter, text *byte, from, last int) (at int, candidates uint32)
TEXT ·nextCandidates(SB), NOSPLIT, $0-44
	MOVD   f+0(FP), R0
	MOVD   text+8(FP), R1
	MOVD   from+16(FP), AT
	MOVD   last+24(FP), LAST
	LDP    nibbleFilter_offsets(R0), (R8, R9)
	LDP    (nibbleFilter_offsets+16)(R0), (R10, R11)
	ADD    R1, R8
	ADD    R1, R9
	ADD    R1, R10
	ADD    R1, R11
	ADD    $nibbleFilter_tables, R0
	VLD1.P 64(R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1   (R0), [V4.B16, V5.B16, V6.B16, V7.B16]
	VMOVI  $0x0f, HALVES.B16
	SUB    $const_step, AT

next:
	ADD  $const_step, AT
	CMP  LAST, AT
	CSEL GT, LAST, AT, AT
	PROBE(V0, V1, R8, V16, V17)
	PROBE(V2, V3, R9, V18, V19)
	NARROW
	PROBE(V4, V5, R10, V18, V19)
	NARROW
	PROBE(V6, V7, R11, V18, V19)
	NARROW

	// Each byte becomes all ones or zero, and adding neighbours fits them in one register. The flags stay.
	VCMTST  V16.B16, V16.B16, V16.B16
	VCMTST  V17.B16, V17.B16, V17.B16
	VORR    V16.B16, V17.B16, V18.B16
	VADDP   V18.B16, V18.B16, V18.B16
	VMOV    V18.D[0], R5
	CBNZ    R5, found
	BLT     next
	B       done

found:
	// Each byte keeps the bit of its place, and three rounds of adding neighbours gather those.
	MOVD  $0x8040201008040201, R5
	VDUP  R5, V18.D2
	VAND  V18.B16, V16.B16, V16.B16
	VAND  V18.B16, V17.B16, V17.B16
	VADDP V17.B16, V16.B16, V16.B16
	VADDP V16.B16, V16.B16, V16.B16
	VADDP V16.B16, V16.B16, V16.B16
	VMOV  V16.S[0], R5

done:
	MOVD AT, at+32(FP)
	MOVW R5, candidates+40(FP)
	RET

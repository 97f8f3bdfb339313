//go:build !purego

package bitmap

import "golang.org/x/sys/cpu"

// HasVectors says whether the processor can run the project's assembly code.
var HasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT && cpu.X86.HasPCLMULQDQ

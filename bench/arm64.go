package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// An emulator cannot time arm64, but it can count instructions. The command is run on a sample of a file and on
// twice that sample, and the difference is what the further rows took, without starting and without the first rows.

const sampleBytes = 1 << 20

// countARM64 prints how many instructions a byte takes with the NEON kernels, and with the plain Go loops.
func countARM64(c config) error {
	dir, err := os.MkdirTemp("", "rowsift-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	builds := []string{"", "purego"} // by their tags
	for _, tag := range builds {
		build := exec.Command("go", "build", "-C", "..", "-tags", tag,
			"-o", filepath.Join(dir, "rowsift"+tag), "./cmd/rowsift")
		build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=arm64")
		if out, err := build.CombinedOutput(); err != nil {
			return fmt.Errorf("building rowsift: %w\n%s", err, out)
		}
	}
	fmt.Print("| Instructions for each byte, on arm64 | NEON | Plain Go | Share |\n|---|--:|--:|--:|\n")
	for _, job := range []commandCase{csvCases()[0], jsonCases()[0], textShapes()[0]} {
		in, err := inputOf(c, job.file)
		if err != nil {
			return err
		}
		sample := in.body[:strings.LastIndexByte(in.body[:sampleBytes], '\n')+1]
		perByte := make([]float64, len(builds))
		for i, tag := range builds {
			for copies, sign := range []float64{-1, 1} {
				path := filepath.Join(dir, job.file)
				if err := os.WriteFile(path, []byte(in.head+strings.Repeat(sample, 1+copies)), 0o644); err != nil {
					return err
				}
				count, err := instructions(filepath.Join(dir, "rowsift"+tag), append(job.args, path)...)
				if err != nil {
					return err
				}
				perByte[i] += sign * float64(count) / float64(len(sample))
			}
		}
		fmt.Printf("| %s | %.1f | %.1f | %.2f |\n", job.name, perByte[0], perByte[1], perByte[0]/perByte[1])
	}
	return nil
}

// instructions runs a program on one emulated core, and counts what it executes.
func instructions(program string, args ...string) (int, error) {
	qemu := exec.Command("qemu-aarch64", append([]string{"-d", "in_asm,exec,nochain", program}, args...)...)
	qemu.Env = append(os.Environ(), "GOMAXPROCS=1", "GOGC=off", "GODEBUG=asyncpreemptoff=1")
	trace := must(qemu.StderrPipe())
	if err := qemu.Start(); err != nil {
		return 0, fmt.Errorf("%w; Debian has it in qemu-user", err)
	}
	count := countTrace(trace)
	return count, qemu.Wait()
}

// countTrace reads QEMU's log. That lists the instructions of each block of code when the block
// is first met, each on a line that starts with its address, and has a line for each time that a block runs:
//
//	IN: main.main
//	0x00012340:  f9400b90  ldr      x16, [x28, #0x10]
//	Trace 0: 0x7f1c000100 [00000000/0000000000012340/00000001/00000200] main.main
func countTrace(trace io.Reader) (count int) {
	sizes, block := map[string]int{}, ""
	for lines := bufio.NewScanner(trace); lines.Scan(); {
		switch line := lines.Bytes(); {
		case bytes.HasPrefix(line, []byte("Trace")):
			_, rest, _ := bytes.Cut(line, []byte("/"))
			address, _, _ := bytes.Cut(rest, []byte("/"))
			count += sizes[string(bytes.TrimLeft(address, "0"))]
		case bytes.HasPrefix(line, []byte("IN:")):
			block = ""
		case bytes.HasPrefix(line, []byte("0x")):
			if block == "" {
				address, _, _ := bytes.Cut(line, []byte(":"))
				block = string(bytes.TrimLeft(address, "0x"))
				sizes[block] = 0
			}
			sizes[block]++
		}
	}
	return count
}

// Answers lines of "FIELD X Y NUMBER" as languages_driver.py describes.
package main

import (
	"bufio"
	"encoding/hex"
	"os"
	"strconv"
	"strings"
	"unsafe"
)

const (
	runningOnValgrind = 0x1001
	countErrors       = 0x1201
	makeUndefined     = 0x4d430001
	makeDefined       = 0x4d430002
)

// clientRequest does nothing, unless valgrind_amd64.go replaces it.
var clientRequest = func(*[6]uintptr) uintptr { return 0 }

func valgrind(request uintptr, bytes []byte) uintptr {
	return clientRequest(&[6]uintptr{request, *(*uintptr)(unsafe.Pointer(&bytes)), uintptr(len(bytes))})
}

func secret(text string) []byte {
	bytes, _ := hex.DecodeString(text)
	valgrind(makeUndefined, bytes)
	return bytes
}

// growStack moves the stack, once, far from all others. Valgrind would take a switch between close
// ones for a call or a return, and forget what lies between them.
//
//go:noinline
func growStack(i int) byte {
	var room [120 << 10]byte
	room[i] = 1
	return room[len(room)-1-i]
}

func main() {
	growStack(0)
	watched := valgrind(runningOnValgrind, nil) != 0
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words, reply := strings.Fields(lines.Text()), ""
		index, _ := strconv.Atoi(words[0])
		x, y, number := secret(words[1]), secret(words[2]), secret(words[3])
		errors := valgrind(countErrors, nil)
		fields[index](x, y, number, watched, func(name string, call func() []byte) {
			result := call()
			count := valgrind(countErrors, nil) - errors
			valgrind(makeDefined, result)
			reply += " " + name + ":" + strconv.Itoa(int(count)) + ":" + hex.EncodeToString(result)
			errors = valgrind(countErrors, nil)
		})
		os.Stdout.WriteString(reply + "\n")
	}
}

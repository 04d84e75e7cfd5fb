// Pack copies a WebAssembly module without its custom sections, which are only for debuggers.
//
// usage: pack FROM TO
package main

import (
	"encoding/binary"
	"log"
	"os"
)

const (
	headerSize    = 8
	customSection = 0
)

func main() {
	module, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatalf("%v. Run `npm ci` in frontend first.", err)
	}
	kept := module[:headerSize:headerSize]
	for rest := module[headerSize:]; len(rest) > 0; {
		size, n := binary.Uvarint(rest[1:])
		end := 1 + n + int(size)
		if rest[0] != customSection {
			kept = append(kept, rest[:end]...)
		}
		rest = rest[end:]
	}
	if err := os.WriteFile(os.Args[2], kept, 0o644); err != nil {
		log.Fatal(err)
	}
}

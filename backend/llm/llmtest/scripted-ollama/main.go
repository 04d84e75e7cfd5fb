// Command scripted-ollama serves llmtest's scripted Ollama, for tests of the
// binary and in the browser. Its first line of output is its URL, and GET /calls
// counts the chat requests so far.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"

	"assize/backend/llm/llmtest"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:0", "address to listen on; port 0 picks a free one")
	delay := flag.Duration("delay", 0, "time that each chat request takes, such as 50ms")
	flag.Parse()

	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		log.Fatal(err)
	}
	script := llmtest.NewScript()
	script.Always(llmtest.After(*delay, llmtest.Default()))
	fmt.Printf("http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, script))
}

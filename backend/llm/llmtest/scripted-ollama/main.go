// Command scripted-ollama serves llmtest's scripted Ollama, for tests of the
// binary and in the browser. Its first line of output is its URL, and GET /calls
// counts the chat requests so far.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"strings"

	"github.com/ollama/ollama/api"

	"assize/backend/llm/llmtest"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:0", "address to listen on; port 0 picks a free one")
	delay := flag.Duration("delay", 0, "time that each chat request takes, such as 50ms")
	models := flag.String("models", "", "further chat models to install, separated by commas")
	embedders := flag.String("embedders", "", "embedding models to install, separated by commas")
	file := flag.String("leanings", "", `file with a JSON array of {"model": NAME, "when": [TEXT], "yes": PROBABILITY}`)
	flag.Parse()

	leanings, err := readLeanings(*file)
	if err != nil {
		log.Fatalf("--leanings %s: %v", *file, err)
	}
	script, decide := llmtest.NewScript(), llmtest.Leanings(leanings)
	script.Answer(func(req llmtest.Request) llmtest.Reply { return llmtest.After(*delay, decide(req)) })
	for _, name := range names(*models) {
		script.Install(api.ListModelResponse{Name: name})
	}
	for _, name := range names(*embedders) {
		script.InstallEmbedder(name)
	}

	listener, err := net.Listen("tcp", *addr)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s\n", listener.Addr())
	log.Fatal(http.Serve(listener, script))
}

func names(list string) []string { return strings.Fields(strings.ReplaceAll(list, ",", " ")) }

func readLeanings(file string) (leanings []llmtest.Leaning, err error) {
	if file == "" {
		return nil, nil
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	// A misspelt "when" would match every request.
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&leanings); err != nil {
		return nil, err
	}
	for i, leaning := range leanings {
		if leaning.Yes < 0 || leaning.Yes > 1 {
			return nil, fmt.Errorf(`"yes" must be from 0 to 1, and is %v in leaning %d`, leaning.Yes, i+1)
		}
	}
	return leanings, nil
}

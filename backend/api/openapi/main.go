// Command openapi prints the description that the frontend's types are generated from.
package main

import (
	"encoding/json"
	"log"
	"os"

	"assize/backend/api"
)

func main() {
	// Any Window brings in the window's routes. None of them is called.
	var window struct{ api.Window }
	if err := json.NewEncoder(os.Stdout).Encode(api.New(api.Options{Window: window, Version: "1"}).OpenAPI()); err != nil {
		log.Fatal(err)
	}
}

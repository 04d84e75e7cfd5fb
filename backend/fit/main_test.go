package fit_test

import (
	"flag"
	"os"
	"testing"
)

// A fixed seed makes a failure repeat. The command line can still override it.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

package assizetest

import (
	"os"
	"path/filepath"
	"testing"
)

// Published is the folder of one of the published, human-labelled data sets, which are not part of the project.
func Published(t testing.TB, name string) string {
	root := os.Getenv("ASSIZE_TEST_DATA")
	if root == "" {
		Lacking(t, "ASSIZE_TEST_DATA to name the folder of published data")
	}
	return filepath.Join(root, name)
}

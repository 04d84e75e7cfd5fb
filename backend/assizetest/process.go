package assizetest

import (
	"database/sql"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

// Lacking skips a test that cannot run here, but fails it under CI.
func Lacking(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("CI lacks %s", what)
	}
	t.Skipf("this test needs %s", what)
}

// Need calls Lacking for a program that is not installed.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			Lacking(t, program)
		}
	}
}

// Isolated runs a top-level test again with mounts of its own, and a network that has only loopback.
// It is true there, and false in the first process, which has nothing more to do.
func Isolated(t *testing.T) bool {
	const mark = "ASSIZE_TEST_ISOLATED"
	if os.Getenv(mark) != "" {
		return true
	}
	Need(t, "unshare", "ip")
	namespaces := []string{"--map-root-user", "--net", "--mount"}
	if exec.Command("unshare", append(namespaces, "true")...).Run() != nil {
		Lacking(t, "user namespaces")
	}
	cmd := exec.CommandContext(t.Context(), "unshare", append(namespaces, "sh", "-c", `ip link set lo up && exec "$@"`, "-", os.Args[0], "-test.v", "-test.run", "^"+t.Name()+"$")...)
	cmd.Env = append(os.Environ(), mark+"=1")
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Contains(t, string(out), "--- PASS: "+t.Name())
	return false
}

// Query gives the first column of each row, from a file that Assize has not opened first.
func Query(t testing.TB, path, query string) (values []string) {
	t.Helper()
	db := Must(sql.Open("sqlite", path))
	defer func() { require.NoError(t, db.Close()) }()
	rows, err := db.Query(query)
	require.NoError(t, err)
	for rows.Next() {
		var value string
		require.NoError(t, rows.Scan(&value))
		values = append(values, value)
	}
	require.NoError(t, rows.Err())
	return values
}

// Sound checks a file's pages, indexes and references.
func Sound(t testing.TB, path string) {
	t.Helper()
	require.Equal(t, []string{"ok"}, Query(t, path, `SELECT * FROM pragma_integrity_check UNION ALL SELECT "table" FROM pragma_foreign_key_check`))
}

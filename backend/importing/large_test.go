package importing_test

import (
	"fmt"
	"strings"
	"testing"

	at "assize/backend/assizetest"
	"assize/backend/importing"
)

// BenchmarkImport stores 100,000 rows of 1 KB, each with two labels and a score.
func BenchmarkImport(b *testing.B) {
	lines := make([]string, 100_000)
	for i := range lines {
		lines[i] = fmt.Sprintf(`{"inputs": {"question": "%d %s"}, "output": "%s", "labels": [{"criterion": "correct", "annotator": "ana", "value": true}, `+
			`{"criterion": "correct", "annotator": "ben", "value": %t}], "scores": [{"criterion": "correct", "evaluator": "gpt", "value": true}]}`,
			i, strings.Repeat("why ", 75), strings.Repeat("because ", 88), i%3 == 0)
	}
	req := at.Request("large.jsonl", lines...)
	for b.Loop() {
		at.Must(importing.Import(b.Context(), at.Empty(b).Store, req))
	}
}

package tabular_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"assize/backend/domain"
	"assize/backend/tabular"
)

func FuzzWhatThePreviewAcceptsIsRead(f *testing.F) {
	f.Add(cleanCSV)
	f.Add("sep=;\nTitle\nid;output;rating;label.tags.ana\n1;\"a\"\"\";4;\"x, y\"\n")
	f.Add("output\tscore.c.j\trationale.c.j\n\"a\t0.5\twhy\n")
	f.Add(`{"question": "q", "answer": "a", "correct": true}`)
	f.Add(`{"input": "q", "labels": [{"criterion": "c", "value": ["a"]}], "scores": [{"criterion": "d", "value": 2}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if preview, err := tabular.Inspect(source(text), nil, tabular.Plan{}); err == nil && preview.Problem == "" {
			imported(t, text)
		}
	})
}

// BenchmarkInspectAndRead takes 100,000 rows of 1 KB through both passes.
func BenchmarkInspectAndRead(b *testing.B) {
	const rows = 100_000
	question, answer := strings.Repeat("Where is it, then? ", 16), strings.Repeat("It is over there, by the café. ", 22)
	known := []domain.Criterion{criterion(b, domain.CriterionEntry{Name: "correct", Type: domain.YesNo})}
	for _, format := range []struct{ name, header, row string }{
		{"csv", "id,question,answer,correct\n", "%d,%q,%q,yes\n"},
		{"tsv", "id\tquestion\tanswer\tcorrect\n", "%d\t%s\t%s\tyes\n"},
		{"native", "", `{"id":%d,"inputs":{"question":%q},"output":%q,"labels":[{"criterion":"correct","value":true}]}` + "\n"},
	} {
		b.Run(format.name, func(b *testing.B) {
			text := []byte(format.header)
			for i := range rows {
				text = fmt.Appendf(text, format.row, i, question, answer)
			}
			src := source(string(text))
			b.SetBytes(src.Size)
			for b.Loop() {
				preview, err := tabular.Inspect(src, nil, tabular.Plan{})
				require.NoError(b, err)
				require.Equal(b, rows, preview.Count)
				for _, err := range tabular.Read(src, known, tabular.Plan{}) {
					if err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}

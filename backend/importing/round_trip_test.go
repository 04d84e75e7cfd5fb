package importing_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	at "assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/reporting"
)

var anyText = rapid.OneOf(
	rapid.String(),
	rapid.StringOf(rapid.SampledFrom([]rune("a1 \",;\t\r\n'=+-@[]{}\\<&_x\u2028"))),
	rapid.SampledFrom([]string{"", " ", "007", "1e5", "null", "TRUE", "=1+1", "+44", "-1", "@me", "'=1", "_x0041_", "_x005F_x0041_", "{{output}}", "\ufeff", "Total"}),
)

// roundTrips draws a few benchmarks of many items, since a benchmark costs more than an item.
func roundTrips(t *testing.T, text *rapid.Generator[string], check func(b, copied *at.Bench)) {
	record := rapid.Custom(func(t *rapid.T) string {
		draw := func() string { return text.Draw(t, "text") }
		r := domain.Record{ID: "i" + draw(), Output: new(draw()), Reference: new("." + draw()),
			Inputs: domain.Fields{{Name: "q", Value: domain.TextValue(draw())}}, Metadata: domain.Fields{{Name: "m", Value: domain.TextValue(draw() + ".")}}}
		r.Labels = []domain.RecordLabel{{Criterion: "comment", Annotator: "ana", Value: domain.TextValue(draw() + "."), Note: draw()}}
		r.Scores = []domain.RecordScore{{Criterion: "correct", Evaluator: "gpt", Value: domain.Yes, Rationale: draw()}}
		return domain.JSON(r)
	})
	for seed := range 5 {
		check(at.New(t, rapid.SliceOfN(record, 150, 150).Example(seed)...), at.Empty(t))
	}
}

func itemsOf(b *at.Bench) []domain.Item {
	return at.Must(b.Reader().Items(at.Must(b.Reader().Select(filter.Filter{}))))
}

func TestExportThenImportChangesNoText(t *testing.T) {
	for _, format := range []reporting.Format{reporting.Portable, reporting.JSONLines, reporting.CSV} {
		roundTrips(t, anyText, func(b, copied *at.Bench) {
			file := b.Export(format)
			copied.Import("out."+string(format), file)
			require.Equal(t, itemsOf(b), itemsOf(copied), format)
			require.Equal(t, file, copied.Export(format), format)
		})
	}
}

func TestAWorkbooksItemsComeBackWithTheirText(t *testing.T) {
	// A cell shows a stand-in for these characters, an import makes line breaks alike, and excelize
	// misreads two look-alikes of an escape that share an underscore.
	storable := anyText.Filter(func(text string) bool {
		return !strings.Contains(text, "_x005F_x") && !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n", r) || r == 0xfffe || r == 0xffff })
	})
	roundTrips(t, storable, func(b, copied *at.Bench) {
		copied.Import("out.xlsx", b.Export(reporting.Workbook))
		back := itemsOf(copied)
		require.Len(t, back, 150)
		for i, item := range itemsOf(b) {
			require.Equal(t, domain.JSON(item.Content), domain.JSON(back[i].Content))
		}
	})
}

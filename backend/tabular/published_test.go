package tabular_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"assize/backend/assizetest"
	"assize/backend/domain"
	"assize/backend/tabular"
)

func published(t *testing.T, name string) string {
	data, err := os.ReadFile(filepath.Join(assizetest.Published(t, "as-published"), name))
	require.NoError(t, err)
	return string(data)
}

// assertOutputsIntact compares with the plainest reading of a TSV that quotes nothing.
func assertOutputsIntact(t *testing.T, text string, column int, rows []tabular.Row) {
	lines := strings.Split(strings.TrimRight(text, "\r\n"), "\n")[1:]
	require.Len(t, rows, len(lines))
	for i, line := range lines {
		assert.Equal(t, strings.Split(line, "\t")[column], *rows[i].Output)
	}
}

func TestNQ301ImportsAsProposed(t *testing.T) {
	text := published(t, "NQ301_human.tsv")
	preview := inspect(t, text)
	assert.Equal(t, []string{
		"id", "input", "output", "ignore", "label acceptable annotator1", "label acceptable annotator2", "label acceptable annotator3",
	}, roles(preview.Columns))
	assert.Equal(t, []int{1490, 3196}, []int{preview.Count, preview.Labels})
	assertOutputsIntact(t, text, 2, importBy(t, source(text), tabular.Plan{}))
}

func TestBEGINAsksAboutItsOwnWords(t *testing.T) {
	text := published(t, "begin_dev_wow.tsv")
	preview := inspect(t, text)
	assert.Equal(t, []string{"metadata", "metadata", "input", "input", "output", "label begin_label imported"}, roles(preview.Columns))
	assert.Contains(t, preview.Problem, "Not fully attributable")
	assert.Equal(t, 430, preview.Count)
	plan, err := tabular.Choices{}.Plan(source(text), nil)
	require.NoError(t, err)
	assertOutputsIntact(t, text, 4, importBy(t, source(text), plan))
}

func TestFaithDialImportsAsProposed(t *testing.T) {
	text := published(t, "gpt2_processed_wow.csv")
	assert.Equal(t, []string{"input", "input", "output", "label begin_label imported", "label vrm_label imported"}, roles(inspect(t, text).Columns))
	assert.Len(t, imported(t, text), 200)
}

func TestTopicalChatImportsWithEachAnnotatorsRatings(t *testing.T) {
	text := published(t, "tc_usr_data.json")
	rows, wanted := importBy(t, source(text), tabular.Plan{}), gjson.Get(text, "#.responses|@flatten").Array()
	require.Len(t, rows, 360)
	for i, row := range rows {
		assert.Equal(t, wanted[i].Get("response").Str, *row.Output)
		assert.Len(t, row.Labels, 18)
		assert.Equal(t, wanted[i].Get("Overall|@ugly").Raw, gjson.Get(domain.JSON(row.Labels), `#(criterion=="overall")#.value`).Raw)
	}
}

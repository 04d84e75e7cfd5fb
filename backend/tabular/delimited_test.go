package tabular_test

import (
	"encoding/csv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"assize/backend/tabular"
)

const cleanCSV = "question,answer,correct\nOù?,\"Ici, là\",yes\nTwo lines?,\"one\ntwo\",no\n"

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanCSV)
	require.NoError(t, err)
	with := func(separator string) string {
		return strings.ReplaceAll("question¦answer¦correct\nOù?¦Ici, là¦yes\nTwo lines?¦\"one\ntwo\"¦no\n", "¦", separator)
	}
	for name, text := range map[string]string{
		"clean":                cleanCSV,
		"semicolons":           with(";"),
		"tabs":                 with("\t"),
		"pipes":                with("|"),
		"sep line":             "sep=;\r\n" + with(";"),
		"byte-order mark":      "\ufeff" + cleanCSV,
		"UTF-16":               utf16,
		"CRLF":                 strings.ReplaceAll(cleanCSV, "\n", "\r\n"),
		"CR":                   strings.ReplaceAll(cleanCSV, "\n", "\r"),
		"no last line break":   strings.TrimSpace(cleanCSV),
		"titles":               "Review, spring\nExported:;today\n\n" + with(";"),
		"padded title":         "Review,,\n,,\n" + cleanCSV,
		"title of known word":  "Output\n" + cleanCSV,
		"empty rows":           "\n" + cleanCSV + ",,\n\n  \n",
		"empty columns":        ",question,,answer,correct,\n,Où?,,\"Ici, là\",yes,\n,Two lines?,,\"one\ntwo\",no,\n",
		"header case":          strings.Replace(cleanCSV, "question,answer,correct", " question ,ANSWER, Correct ", 1),
		"spaces after commas":  "question, answer, correct\nOù?, \"Ici, là\", yes\nTwo lines?, \"one\ntwo\", no\n",
		"header printed twice": strings.Replace(cleanCSV, "Two", "question,answer,correct\nTwo", 1),
		"totals":               cleanCSV + "Average,,0.5\n",
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, []string{
				`{"inputs":{"question":"Où?"},"output":"Ici, là","labels":[{"criterion":"correct","annotator":"imported","value":true}]}`,
				`{"inputs":{"question":"Two lines?"},"output":"one\ntwo","labels":[{"criterion":"correct","annotator":"imported","value":false}]}`,
			}, imported(t, text))
		})
	}
}

func TestQuoteMarksThatAreTextStayText(t *testing.T) {
	for name, c := range map[string]struct {
		text    string
		outputs []string
	}{
		"TSV that quotes nothing":  {"id\toutput\n1\t\"Jaws\"\n2\t\"Jaws\" is a film\n", []string{`"Jaws"`, `"Jaws" is a film`}},
		"TSV with stray marks":     {"id\toutput\n1\t\"opens\n2\tcloses\"\n", []string{`"opens`, `closes"`}},
		"TSV with an open mark":    {"id\toutput\n1\t\"opens\n2\tplain\n", []string{`"opens`, "plain"}},
		"TSV from a spreadsheet":   {"id\toutput\n1\t\"\"\"Jaws\"\" bites\"\n", []string{`"Jaws" bites`}},
		"CSV that was typed":       {"id,output\n1,a 5\" disk\n2,\"Jaws\" is a film\n", []string{`a 5" disk`, `"Jaws" is a film`}},
		"a table within a cell":    {"n,output\n1,\"x\n| id | question | answer |\n| 1 | a | b |\n\"\n", []string{"x\n| id | question | answer |\n| 1 | a | b |\n"}},
		"a single column":          {"output\na; b\n\"c, d\"\n", []string{"a; b", "c, d"}},
		"an apostrophe of its own": {"id,output\n1,'=1+1\n", []string{"'=1+1"}},
	} {
		t.Run(name, func(t *testing.T) {
			var outputs []string
			for _, row := range importBy(t, source(c.text), tabular.Plan{}) {
				outputs = append(outputs, *row.Output)
			}
			assert.Equal(t, c.outputs, outputs)
		})
	}
}

func TestAFileThatWouldBeMisreadIsRefusedWithTheCause(t *testing.T) {
	many := "question,answer\n" + strings.Repeat("q,a\n", 2000)
	for name, c := range map[string]struct{ text, message string }{
		"Windows-1252":      {many + "caf\xe9,a\n", `row 2002 has a character in another encoding`},
		"UTF-16, unmarked":  {"o\x00u\x00t\x00\n\x00", "CSV UTF-8"},
		"old Excel":         {"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Excel file"},
		"an extra cell":     {"question,answer\nq,a\n\nq,a,b\n", `cell 3 of row 4 ("b") has no header`},
		"a broken row":      {"question,answer\nq,one\ntwo\n", `row 3, column "answer": the row ends before`},
		"a cut-off cell":    {"question,answer\nq,\"one\ntwo", "cell 2 of row 2 opens with a quote mark"},
		"nothing":           {"\n\n", "is empty"},
		"only a header":     {"question,answer\n", "holds no items"},
		"no output":         {"question,expected\nq,a\n", `Choose it (--output) from "question", "expected"`},
		"no header":         {"1,This is the first of the answers\n2,This is the second of them\n", "No column is clearly the output"},
		"only empty output": {"question,answer\nq,\n", "empty in every row"},
		"two outputs":       {"question,answer,answer\nq,a,b\n", `"answer" and "answer 2" could both be the output`},
		"a long line":       {"question,answer\nq," + strings.Repeat("a", tabular.MaxRowBytes), "row 2 is larger than 10 MB"},
		"a long cell":       {"question,answer\nq,\"" + strings.Repeat(strings.Repeat("a", 1023)+"\n", 11<<10), "row 2 is larger than 10 MB"},
		"many columns":      {strings.Repeat("a,", tabular.MaxColumns) + "output\n", "more than 1000 columns"},
	} {
		t.Run(name, func(t *testing.T) { assert.Contains(t, refusal(t, c.text), c.message) })
	}
}

func TestBlankCellsMeanWhatTheirColumnMakesOfThem(t *testing.T) {
	assert.Equal(t, []string{`{"id":"2","inputs":{"question":""},"output":""}`},
		imported(t, "id,question,answer,expected,system,correct\n1,q,a,r,s,yes\n2,,,,, \n")[1:])
}

func TestRowsAreNumberedAsInASpreadsheet(t *testing.T) {
	rows := importBy(t, source("sep=,\nTitle\n\nquestion,answer\nq,\"a\nb\"\n\nq,c\n"), tabular.Plan{})
	assert.Equal(t, []string{"row 4", "row 6"}, []string{rows[0].Place, rows[1].Place})
}

func TestAnyTextThatACSVWriterWritesIsReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var file strings.Builder
		w := csv.NewWriter(&file)
		w.Comma, w.UseCRLF = rapid.SampledFrom([]rune(",;|\t")).Draw(t, "separator"), rapid.Bool().Draw(t, "crlf")
		alphabet := []rune("ab é\",;|\n'=")
		// In a TSV, a cell of tabs and line breaks can look exactly like rows with plain quote marks.
		if w.Comma != '\t' {
			alphabet = append(alphabet, '\t')
		}
		cell := rapid.StringOf(rapid.SampledFrom(alphabet))
		written := [][]string{{"question", "id", "answer"}}
		for range rapid.IntRange(1, 5).Draw(t, "rows") {
			written = append(written, []string{cell.Draw(t, "question"), "1", cell.Draw(t, "answer") + "."})
		}
		require.NoError(t, w.WriteAll(written))
		read := written[:1:1]
		for _, row := range importBy(t, source(file.String()), tabular.Plan{}) {
			read = append(read, []string{row.Inputs[0].Value.Text(), row.ID, *row.Output})
		}
		require.Equal(t, written, read)
	})
}

package workbook

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"

	"assize/backend/domain"
	"assize/backend/tabular"
)

// The sheets, in the order of their tabs.
const (
	summarySheet       = "Summary"
	criteriaSheet      = "Criteria"
	evaluatorsSheet    = "Evaluators"
	confusionSheet     = "Confusion"
	slicesSheet        = "Slices"
	runsSheet          = "Runs"
	annotatorsSheet    = "Annotators"
	disagreementsSheet = "Disagreements"
	itemsSheet         = tabular.ItemsSheet
	chartSheet         = "Chart data"
)

// book is a workbook being written. It keeps the first error, so that the code of
// a sheet can read as its layout.
type book struct {
	file   *excelize.File
	styles map[style]int
	err    error
}

// newBook has empty sheets of these names, and opens on the first.
func newBook(sheets ...string) *book {
	b := &book{file: excelize.NewFile(), styles: map[style]int{}}
	b.check(b.file.SetSheetName(b.file.GetSheetName(0), sheets[0]))
	for _, name := range sheets[1:] {
		b.addSheet(name)
	}
	return b
}

func (b *book) addSheet(name string) {
	_, err := b.file.NewSheet(name)
	b.check(err)
}

// close only removes temporary files, so its failure does not spoil the workbook.
func (b *book) close() { _ = b.file.Close() }

func (b *book) check(err error) {
	if b.err == nil && err != nil {
		b.err = fmt.Errorf("The workbook could not be written: %w", err)
	}
}

// Write writes the report as an xlsx file. Nothing reaches w until every item has been read.
func Write(w io.Writer, r Report) error {
	r.Title = cmp.Or(r.Title, "Benchmark")
	columns := itemColumns(r)
	if len(columns) > excelize.MaxColumns {
		return domain.Errorf(domain.Invalid, "A sheet holds %s columns, and these items need %s. Export them as JSON Lines instead.",
			count(excelize.MaxColumns), count(len(columns)))
	}

	b := newBook(sheetsOf(r)...)
	defer b.close()
	b.check(b.file.SetDocProps(&excelize.DocProperties{
		Title: cellText(r.Title), Creator: "Assize", Created: r.Made.UTC().Format(time.RFC3339), Modified: r.Made.UTC().Format(time.RFC3339),
	}))

	b.summary(r)
	b.criteria(r)
	b.evaluators(r)
	b.confusion(r)
	b.slices(r.Slices)
	b.runs(r.Runs)
	b.annotators(r)
	worst := newShortlist(r)
	if err := b.items(r, columns, worst); err != nil {
		return err
	}
	b.disagreements(worst)
	if b.err == nil {
		b.check(b.save(w))
	}
	return b.err
}

// sheetsOf leaves out those that would have nothing to show.
func sheetsOf(r Report) []string {
	empty := map[string]bool{slicesSheet: r.Slices.empty(), runsSheet: r.Runs.empty(), annotatorsSheet: !r.hasTeam()}
	all := []string{summarySheet, criteriaSheet, evaluatorsSheet, confusionSheet, slicesSheet, runsSheet, annotatorsSheet, disagreementsSheet, itemsSheet}
	return slices.DeleteFunc(all, func(name string) bool { return empty[name] })
}

// save zips straight into w. Left to itself, excelize would first gather the whole
// file in memory, and spend most of a large export compressing it.
func (b *book) save(w io.Writer) error {
	b.file.SetZipWriter(func(io.Writer) excelize.ZipWriter {
		archive := zip.NewWriter(w)
		archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, 3) })
		return archive
	})
	return b.file.Write(io.Discard)
}

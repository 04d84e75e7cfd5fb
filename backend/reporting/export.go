package reporting

import (
	"context"
	"errors"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/natefinch/atomic"

	"assize/backend/domain"
	"assize/backend/filter"
	"assize/backend/store"
)

// Format is a kind of file to export, named by its extension.
type Format string

// The formats.
const (
	Workbook  Format = "xlsx"
	CSV       Format = "csv"
	JSONLines Format = "jsonl"
	Portable  Format = "json"
)

// FormatOf is the format that a file's name ends in.
func FormatOf(path string) Format {
	return Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
}

// readAhead is how many items an export holds at a time.
const readAhead = 500

// export is one moment of a benchmark, on its way to a file.
type export struct {
	store.Reader
	title    string
	choice   Choice
	scope    filter.Scope
	chosen   filter.Filter
	ids      []int64
	criteria []domain.Criterion
	aliases  aliases
}

var writers = map[Format]func(export, io.Writer) error{
	Workbook: export.writeWorkbook, CSV: export.writeCSV, JSONLines: export.writeJSONLines, Portable: export.writePortable,
}

// Export writes the chosen items with their labels and scores, and says how many there were.
func Export(ctx context.Context, st *store.Store, w io.Writer, format Format, choice Choice) (items int, err error) {
	if err := choice.Check(format); err != nil {
		return 0, err
	}
	err = st.Snapshot(ctx, func(r store.Reader) error {
		e := export{Reader: r, title: st.Name(), choice: choice}
		if err := e.choose(); err != nil {
			return err
		}
		items = len(e.ids)
		return writers[format](e, w)
	})
	return items, err
}

func (e *export) choose() (err error) {
	if e.scope, err = e.choice.scope(e.Reader); err != nil {
		return err
	}
	if e.chosen, err = e.Resolve(e.scope); err != nil {
		return err
	}
	if e.criteria, err = e.choice.criteria(e.Reader); err != nil {
		return err
	}
	if e.choice.HideAnnotators {
		e.aliases, err = aliasesIn(e.Reader)
	}
	if err == nil && !e.choice.NoData {
		e.ids, err = e.Select(e.chosen)
	}
	return err
}

func (e export) has(itemID int64) bool {
	_, found := slices.BinarySearch(e.ids, itemID)
	return found
}

// ExportFile exports to a path, in the format that it ends in. A file that is there stays whole unless the export succeeds.
func ExportFile(ctx context.Context, st *store.Store, path string, choice Choice) (items int, err error) {
	draft, err := os.CreateTemp(filepath.Dir(path), ".assize-export-*")
	if err != nil {
		return 0, domain.Errorf(domain.Invalid, "%s cannot be written (%w). Choose another folder.", path, errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	items, err = Export(ctx, st, draft, FormatOf(path), choice)
	if err = errors.Join(err, draft.Sync(), draft.Close()); errors.Is(err, syscall.ENOSPC) {
		return 0, domain.Errorf(domain.Unavailable, "The disk is full, so %s was not written. Free some space and try again.", path)
	} else if err != nil {
		return 0, err
	}
	if err := atomic.ReplaceFile(draft.Name(), path); err != nil {
		return 0, domain.Errorf(domain.Invalid, "%s cannot be replaced (%w). Close it, or choose another name.", path, errors.Unwrap(err))
	}
	return items, nil
}

// piece is some of an export's items, with what was said of them.
type piece struct {
	ids      []int64
	items    []domain.Item
	datasets map[int64][]string
	labels   map[int64][]domain.Label
	scores   map[int64]map[int64]domain.Score
}

// stream reads the export's items piece by piece, and yields what convert makes of each piece.
func stream[T any](e export, versionIDs []int64, convert func(piece) ([]T, error)) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for ids := range slices.Chunk(e.ids, readAhead) {
			var rows []T
			p, err := e.read(ids, versionIDs)
			if err == nil {
				rows, err = convert(p)
			}
			if err != nil {
				yield(*new(T), err)
				return
			}
			for _, row := range rows {
				if !yield(row, nil) {
					return
				}
			}
		}
	}
}

func (e export) read(ids, versionIDs []int64) (p piece, err error) {
	p.ids = ids
	if p.items, err = e.Items(ids); err != nil {
		return p, err
	}
	if p.datasets, err = e.DatasetsOf(ids); err != nil {
		return p, err
	}
	if p.labels, err = e.labelsOf(ids); err != nil {
		return p, err
	}
	p.scores, err = e.ScoresOf(ids, versionIDs)
	return p, err
}

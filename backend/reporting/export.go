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
	JSON      Format = "json"
)

// FormatOf is the format that a file's name ends in.
func FormatOf(path string) Format {
	return Format(strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
}

// Check refuses a format that Assize cannot write.
func (f Format) Check() error {
	if writers[f] == nil {
		return domain.Errorf(domain.Invalid, "Assize cannot export a %q file. End the name in .xlsx, .csv, .jsonl or .json.", f)
	}
	return nil
}

// readAhead is how many items an export holds at a time.
const readAhead = 500

// export is one moment of a benchmark, on its way to a file.
type export struct {
	store.Reader
	title string
	scope filter.Scope
	ids   []int64
}

var writers = map[Format]func(export, io.Writer) error{
	Workbook: export.writeWorkbook, CSV: export.writeCSV, JSONLines: export.writeJSONLines, JSON: export.writeJSON,
}

// Export writes the chosen items with their labels and scores, and says how many there were.
func Export(ctx context.Context, st *store.Store, w io.Writer, format Format, scope filter.Scope) (items int, err error) {
	if err := format.Check(); err != nil {
		return 0, err
	}
	err = st.Snapshot(ctx, func(r store.Reader) error {
		chosen, err := r.Resolve(scope)
		if err != nil {
			return err
		}
		ids, err := r.Select(chosen)
		if items = len(ids); err != nil {
			return err
		}
		return writers[format](export{Reader: r, title: st.Name(), scope: scope, ids: ids}, w)
	})
	return items, err
}

// ExportFile exports to a path, in the format that it ends in. A file that is there stays whole unless the export succeeds.
func ExportFile(ctx context.Context, st *store.Store, path string, scope filter.Scope) (items int, err error) {
	draft, err := os.CreateTemp(filepath.Dir(path), ".assize-export-*")
	if err != nil {
		return 0, domain.Errorf(domain.Invalid, "%s cannot be written (%w). Choose another folder.", path, errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	items, err = Export(ctx, st, draft, FormatOf(path), scope)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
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
	p.scores, err = e.ScoresOf(ids, versionIDs)
	return p, err
}
